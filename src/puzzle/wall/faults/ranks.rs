//! Taking the fallen out of a wall.

use super::gift::Memory;
use super::line::{Line, State};
use super::side::PerSide;
use super::wounds::Total;

/// Moving this many men along costs about as much as one look at a man.
const MOVES_PER_STEP: usize = 16;

#[derive(Default)]
pub(super) struct RankRules {
    pub(super) closing: PerSide<Closing>,
    pub(super) removal: Removal,
    /// Whether a fallen man whom the removal misses is a gap. If not, he fights on.
    pub(super) missed_men_are_gaps: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) enum Closing {
    #[default]
    AsAsked,
    Never,
    Always,
}

/// Which men are taken out after a round.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Removal {
    #[default]
    All,
    OnlyTheFirst,
    /// The loop steps over the man who moves into the place of one who is taken out.
    SkipsTheNext,
    /// The places of the fallen are listed first, and go out of date as men are taken out.
    ByOldPlaces,
}

impl Line<'_> {
    /// Does all that comes between two rounds. `is_asked` is the setup's `close_ranks`.
    pub(super) fn end_round(&mut self, is_asked: bool) {
        self.store_gifts(|memory| memory == Memory::FromBeforeClosing);
        self.close_ranks(is_asked);
        self.store_gifts(|memory| {
            !matches!(memory, Memory::FixedAtStart | Memory::FromBeforeClosing)
        });
    }

    pub(super) fn close_ranks(&mut self, is_asked: bool) {
        let rules = &self.rules.ranks;
        if !self.events.has_fallen && !rules.missed_men_are_gaps {
            return;
        }
        let closes = match rules.closing[self.side] {
            Closing::AsAsked => is_asked,
            Closing::Never => false,
            Closing::Always => true,
        };
        if closes {
            self.mark_leavers();
            self.take_out_leavers();
        }
        let missed_men_fight_on = closes && !rules.missed_men_are_gaps;
        for man in &mut self.men[self.front.clone()] {
            if man.state != State::Falling {
                continue;
            }
            if missed_men_fight_on {
                man.state = State::Standing;
                self.standing += 1;
            } else {
                man.state = State::Fallen;
            }
        }
    }

    fn mark_leavers(&mut self) {
        let mut marked = 0;
        for place in self.front.clone() {
            if self.men[place].state == State::Standing {
                continue;
            }
            let leaver = match self.rules.ranks.removal {
                Removal::OnlyTheFirst if marked > 0 => break,
                Removal::SkipsTheNext if place > 0 && self.men[place - 1].is_leaving => continue,
                Removal::ByOldPlaces => place + marked,
                _ => place,
            };
            if let Some(man) = self.men.get_mut(leaver) {
                man.is_leaving = true;
                marked += 1;
            }
        }
    }

    fn take_out_leavers(&mut self) {
        let mut free = self.front.start;
        for place in self.front.clone() {
            let mut man = self.men[place];
            if man.is_leaving {
                self.standing -= usize::from(man.state == State::Standing);
                continue;
            }
            if self.rules.wounds.total == Total::KeptByPlace {
                man.blows = self.men[free].blows;
            }
            self.men[free] = man;
            free += 1;
        }
        if free < self.front.end {
            self.steps += (self.men.len() - self.front.end) / MOVES_PER_STEP;
            self.men.drain(free..self.front.end);
            self.front.end = free;
            self.events.has_closed = true;
        }
    }
}
