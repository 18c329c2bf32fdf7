//! What a man gets from his neighbours.

use std::ops::{Index, IndexMut};

use super::letters::Letters;
use super::line::{End, Man, State};

/// A gift, by who gives it in the right rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gift {
    Skald,
    Noble,
    Priest,
}

impl Gift {
    pub(super) const ALL: [Self; 3] = [Self::Skald, Self::Noble, Self::Priest];
    pub(super) const BONUSES: [Self; 2] = [Self::Skald, Self::Noble];
}

#[derive(Clone, Copy)]
pub(super) struct PerGift<T>([T; 3]);

impl PerGift<i32> {
    pub(super) const NOTHING: Self = Self([0; 3]);
}

impl<T> Index<Gift> for PerGift<T> {
    type Output = T;

    fn index(&self, gift: Gift) -> &T {
        &self.0[gift as usize]
    }
}

impl<T> IndexMut<Gift> for PerGift<T> {
    fn index_mut(&mut self, gift: Gift) -> &mut T {
        &mut self.0[gift as usize]
    }
}

pub(super) type GiftRules = PerGift<GiftRule>;

impl Default for GiftRules {
    fn default() -> Self {
        const SKALD: GiftRule = GiftRule::new("S", "JBCMS");
        const NOBLE: GiftRule = GiftRule::new("KE", "W");
        const PRIEST: GiftRule = GiftRule { reaches_unarmed: true, ..GiftRule::new("P", "EKWFP") };
        Self([SKALD, NOBLE, PRIEST])
    }
}

pub(super) struct GiftRule {
    pub(super) givers: Letters,
    pub(super) takers: Letters,
    /// Givers whose gift goes to every neighbour, and not only to the `takers`.
    pub(super) give_to_all: Letters,
    /// Whether a man with no damage gets it.
    pub(super) reaches_unarmed: bool,
    pub(super) amount: i32,
    pub(super) adds_up: bool,
    pub(super) min_givers: i32,
    pub(super) reach: Reach,
    pub(super) gives_to_himself: bool,
    pub(super) beyond_left_end: Beyond,
    pub(super) beyond_right_end: Beyond,
    pub(super) end_that_gives_nothing: Option<End>,
    pub(super) ends_that_get_nothing: &'static [End],
    /// Whether a man still gives it in the round when he falls.
    pub(super) falling_give: bool,
    pub(super) fallen_give: bool,
    pub(super) memory: Memory,
}

/// Where a giver may stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// At one of these offsets from the taker.
    Places(&'static [isize]),
    WholeWall,
}

/// Whom a program finds when it looks one place past the end of a wall.
#[derive(Clone, Copy)]
pub(super) enum Beyond {
    Nobody,
    OtherEnd,
    Giver,
}

/// What a program wrongly keeps of a gift from earlier rounds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Memory {
    None,
    FixedAtStart,
    NeverCleared,
    AddedEachRound,
    /// It is worked out for the next round before the ranks close.
    FromBeforeClosing,
    /// It is worked out only at the end of a round, so the first round has none.
    FromEndOfRound,
}

impl GiftRule {
    const fn new(givers: &str, takers: &str) -> Self {
        Self {
            givers: Letters::of(givers),
            takers: Letters::of(takers),
            give_to_all: Letters::NONE,
            reaches_unarmed: false,
            amount: 1,
            adds_up: false,
            min_givers: 1,
            reach: Reach::Places(&[-1, 1]),
            gives_to_himself: false,
            beyond_left_end: Beyond::Nobody,
            beyond_right_end: Beyond::Nobody,
            end_that_gives_nothing: None,
            ends_that_get_nothing: &[],
            falling_give: true,
            fallen_give: false,
            memory: Memory::None,
        }
    }

    /// Whether each man carries his share of it, which is worked out between rounds.
    pub(super) fn is_stored(&self) -> bool {
        self.memory != Memory::None || matches!(self.reach, Reach::WholeWall)
    }

    /// Works out again what each man carries of `gift`. Returns whether anything changed.
    pub(super) fn store(&self, gift: Gift, men: &mut [Man]) -> bool {
        let givers_in_wall = men.iter().filter(|man| self.is_giver(man)).count() as i32;
        let mut has_changed = false;
        for place in 0..men.len() {
            let fresh = match self.reach {
                Reach::Places(_) => self.share_from_neighbours(men, place),
                Reach::WholeWall => self.share_from_wall(&men[place], givers_in_wall),
            };
            let old = men[place].stored_gifts[gift];
            let new = match self.memory {
                Memory::NeverCleared => old.max(fresh),
                Memory::AddedEachRound => old.saturating_add(fresh),
                _ => fresh,
            };
            men[place].stored_gifts[gift] = new;
            has_changed |= new != old;
        }
        has_changed
    }

    pub(super) fn share_from_neighbours(&self, men: &[Man], place: usize) -> i32 {
        let Reach::Places(offsets) = self.reach else { return 0 };
        let taker = &men[place];
        if taker.damage == 0 && !self.reaches_unarmed {
            return 0;
        }
        if self.ends_that_get_nothing.iter().any(|end| end.is_at(place, men.len())) {
            return 0;
        }
        let mut givers = 0;
        for offset in offsets {
            givers += i32::from(self.is_given_from(men, place as isize + offset, taker));
        }
        if self.gives_to_himself && self.gives(taker, taker) {
            givers += 1;
        }
        self.share(givers)
    }

    fn share_from_wall(&self, taker: &Man, givers_in_wall: i32) -> i32 {
        if !self.takers.has(taker.letter) || (taker.damage == 0 && !self.reaches_unarmed) {
            return 0;
        }
        if self.is_giver(taker) && !self.gives_to_himself {
            return self.share(givers_in_wall - 1);
        }
        self.share(givers_in_wall)
    }

    fn share(&self, givers: i32) -> i32 {
        if givers < self.min_givers {
            0
        } else if self.adds_up {
            self.amount * givers
        } else {
            self.amount
        }
    }

    fn is_given_from(&self, men: &[Man], place: isize, taker: &Man) -> bool {
        let length = men.len() as isize;
        if (0..length).contains(&place) {
            let place = place as usize;
            let is_missed =
                self.end_that_gives_nothing.is_some_and(|end| end.is_at(place, men.len()));
            return !is_missed && self.gives(&men[place], taker);
        }
        let beyond = if place < 0 { self.beyond_left_end } else { self.beyond_right_end };
        match beyond {
            Beyond::Nobody => false,
            Beyond::OtherEnd => self.gives(&men[place.rem_euclid(length) as usize], taker),
            Beyond::Giver => self.takers.has(taker.letter),
        }
    }

    fn gives(&self, giver: &Man, taker: &Man) -> bool {
        self.is_giver(giver)
            && (self.takers.has(taker.letter) || self.give_to_all.has(giver.letter))
    }

    fn is_giver(&self, man: &Man) -> bool {
        if !self.givers.has(man.letter) {
            return false;
        }
        match man.state {
            State::Standing => true,
            State::Falling => self.falling_give,
            State::Fallen => self.fallen_give,
        }
    }
}
