//! Whom a man strikes.

use super::line::{End, Line, State};
use super::side::{PerSide, Side};

/// No blow goes further to one side than this, unless it wraps or comes from an idle man.
pub(super) const MAX_REACH: isize = 2;

#[derive(Default)]
pub(super) struct AimRules {
    pub(super) diagonals: PerSide<Diagonals>,
    pub(super) targets: Targets,
    pub(super) choice: Choice,
    pub(super) idle: Idle,
    pub(super) wrap: Wrap,
    pub(super) diagonal_damage: DiagonalDamage,
    pub(super) end_that_never_strikes: PerSide<Option<End>>,
    /// Whether a man who has just been struck down loses his own blow.
    pub(super) falling_men_are_idle: bool,
    /// Whether a man with no damage strikes a blow of 0.
    pub(super) unarmed_men_aim: bool,
    pub(super) boosts_empty_places: bool,
}

/// The offsets at which a man looks for a diagonal target. The first group that has one is used.
#[derive(Clone, Copy)]
pub(super) struct Diagonals(pub(super) &'static [&'static [isize]]);

impl Default for Diagonals {
    fn default() -> Self {
        Self(&[&[-1, 1]])
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Targets {
    #[default]
    FacingOrOneDiagonal,
    FacingOrBothDiagonals,
    OneOfThree,
    AllThree,
    /// The first that he finds, from the left.
    LeftmostOfThree,
    OneDiagonalOrFacing,
}

/// Which of several enemies a man takes.
#[derive(Clone, Copy, Default)]
pub(super) enum Choice {
    #[default]
    Weaker,
    Stronger,
    IgnoresHealth,
    IgnoresEnds,
    NearerTheMiddle,
    RightOnTie,
}

/// What a man does when no enemy is in reach.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Idle {
    #[default]
    Waits,
    StrikesNearest,
    /// He strikes the target of the man before him.
    StrikesLastTarget,
}

/// Which places off the enemy wall a program takes for places on it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Wrap {
    #[default]
    Never,
    /// A man who faces the place just past the left end strikes the right end.
    FacingMinusOne,
    /// Places below 0 count from the right end, as in Python.
    NegativePlaces,
    /// Every place is taken modulo the length.
    Modulo,
}

#[derive(Clone, Copy, Default)]
pub(super) enum DiagonalDamage {
    #[default]
    Full,
    Doubled,
    Halved,
    OneLess,
    WithoutBonus,
}

/// The enemies that one man strikes.
#[derive(Default)]
pub(super) struct Aim {
    pub(super) facing: Option<usize>,
    pub(super) diagonal: [Option<usize>; 2],
    /// Whether he had to choose, so that he may aim elsewhere when the health of the enemies changes.
    pub(super) was_a_choice: bool,
}

impl AimRules {
    /// The aim of a man of `side` who faces the place `facing` of the enemy wall.
    pub(super) fn aim(&self, side: Side, enemies: &Line<'_>, facing: isize) -> Aim {
        let last = enemies.men.len() as isize - 1;
        let facing = if self.wrap == Wrap::FacingMinusOne && facing == -1 {
            last
        } else if self.idle == Idle::StrikesNearest {
            facing.min(last).max(0)
        } else {
            facing
        };
        let enemy_at = |offset| self.enemy_at(enemies, facing + offset);
        let ahead = Aim { facing: enemy_at(0), ..Aim::default() };
        match self.targets {
            Targets::FacingOrOneDiagonal | Targets::FacingOrBothDiagonals
                if ahead.facing.is_some() =>
            {
                ahead
            }
            Targets::FacingOrOneDiagonal => self.diagonal_aim(side, enemies, facing),
            Targets::FacingOrBothDiagonals | Targets::AllThree => {
                Aim { diagonal: [enemy_at(-1), enemy_at(1)], ..ahead }
            }
            Targets::OneOfThree => self.choose(enemies, facing, &[-1, 0, 1]),
            Targets::LeftmostOfThree => {
                Aim { facing: [-1, 0, 1].into_iter().find_map(enemy_at), ..Aim::default() }
            }
            Targets::OneDiagonalOrFacing => {
                let aim = self.diagonal_aim(side, enemies, facing);
                if aim.is_idle() { ahead } else { aim }
            }
        }
    }

    fn diagonal_aim(&self, side: Side, enemies: &Line<'_>, facing: isize) -> Aim {
        for offsets in self.diagonals[side].0 {
            let aim = self.choose(enemies, facing, offsets);
            if !aim.is_idle() {
                return aim;
            }
        }
        Aim::default()
    }

    fn choose(&self, enemies: &Line<'_>, facing: isize, offsets: &[isize]) -> Aim {
        let mut best = None;
        let mut was_a_choice = false;
        for offset in offsets {
            let Some(place) = self.enemy_at(enemies, facing + offset) else { continue };
            if let Some(rival) = best {
                was_a_choice = true;
                if self.rank(enemies, rival) <= self.rank(enemies, place) {
                    continue;
                }
            }
            best = Some(place);
        }
        if best.is_some_and(|place| place as isize == facing) {
            return Aim { facing: best, diagonal: [None, None], was_a_choice };
        }
        Aim { facing: None, diagonal: [best, None], was_a_choice }
    }

    /// The enemy with the lowest rank is chosen.
    fn rank(&self, enemies: &Line<'_>, place: usize) -> (i64, isize, isize) {
        let health = i64::from(enemies.men[place].health);
        let from_end = place.min(enemies.men.len() - 1 - place) as isize;
        let from_left = place as isize;
        match self.choice {
            Choice::Weaker => (health, from_end, from_left),
            Choice::Stronger => (-health, from_end, from_left),
            Choice::IgnoresHealth => (0, from_end, from_left),
            Choice::IgnoresEnds => (health, 0, from_left),
            Choice::NearerTheMiddle => (health, -from_end, from_left),
            Choice::RightOnTie => (health, from_end, -from_left),
        }
    }

    /// Where the enemy stands that a program finds at `place`, if he can be struck.
    fn enemy_at(&self, enemies: &Line<'_>, place: isize) -> Option<usize> {
        let length = enemies.men.len();
        let place = match self.wrap {
            Wrap::NegativePlaces if place < 0 => place + length as isize,
            Wrap::Modulo => place.checked_rem_euclid(length as isize)?,
            _ => place,
        };
        if enemies.at(place)?.state != State::Standing {
            return None;
        }
        Some(place as usize)
    }
}

impl Aim {
    pub(super) fn is_idle(&self) -> bool {
        self.facing.is_none() && self.diagonal == [None, None]
    }
}
