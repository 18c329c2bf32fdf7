//! How blows become lost health.

use std::ops::Range;

use super::gift::Gift;
use super::letters::PerLetter;
use super::line::{Line, Man, State};

#[derive(Default)]
pub(super) struct WoundRules {
    pub(super) total: Total,
    pub(super) protects_from_each_blow: bool,
    pub(super) least_loss: LeastLoss,
    pub(super) protection_time: ProtectionTime,
    /// Whether protection is given back after the blows, and so only to a man who outlives them.
    pub(super) protects_only_survivors: bool,
    pub(super) heals_past_full_health: bool,
    pub(super) unhurt_men_recover: bool,
    /// Whether all men of one letter have one health between them.
    pub(super) shares_health: bool,
    /// A man falls at this much health or less.
    pub(super) falls_at: i32,
}

/// What a program makes of several blows on one man.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Total {
    #[default]
    Sum,
    Last,
    First,
    Largest,
    /// The sum is never cleared, and moves with the man when the ranks close.
    KeptByMan,
    /// The sum is never cleared, and stays in its place when the ranks close.
    KeptByPlace,
}

/// How far protection can bring down a loss.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum LeastLoss {
    #[default]
    Zero,
    One,
    HealsIfStruck,
    Heals,
}

/// When a program looks for the priests.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum ProtectionTime {
    #[default]
    BeforeTheBlows,
    /// As it takes off each man's loss, from left to right.
    DuringTheLosses,
    AfterTheLosses,
}

impl WoundRules {
    pub(super) fn change_men_who_are_not_struck(&self) -> bool {
        self.least_loss == LeastLoss::Heals
            || self.unhurt_men_recover
            || self.shares_health
            || self.carry_blows_over()
    }

    /// Whether the same blows change each man's health in the same way in every round.
    pub(super) fn repeat_exactly(&self) -> bool {
        let priests_heal = matches!(self.least_loss, LeastLoss::Heals | LeastLoss::HealsIfStruck);
        // With two of these, what a man loses depends on how much he has lost before.
        let twists = [priests_heal, self.unhurt_men_recover, self.shares_health];
        !self.carry_blows_over() && twists.into_iter().filter(|&is_on| is_on).count() < 2
    }

    fn carry_blows_over(&self) -> bool {
        matches!(self.total, Total::KeptByMan | Total::KeptByPlace)
    }

    pub(super) fn add_blow(&self, man: &mut Man, mut damage: i32) {
        let is_first = !man.is_struck;
        man.is_struck = true;
        if self.protects_from_each_blow {
            damage = self.after_protection(man, damage);
        }
        man.blows = match self.total {
            Total::Sum | Total::KeptByMan | Total::KeptByPlace => man.blows.saturating_add(damage),
            Total::Last => damage,
            Total::First if is_first => damage,
            Total::First => man.blows,
            Total::Largest => man.blows.max(damage),
        };
    }

    fn after_protection(&self, man: &Man, damage: i32) -> i32 {
        let rest = damage.saturating_sub(man.protection);
        match self.least_loss {
            LeastLoss::Heals => rest,
            LeastLoss::HealsIfStruck if man.is_struck => rest,
            _ if damage == 0 => 0,
            LeastLoss::One => rest.max(1),
            LeastLoss::Zero | LeastLoss::HealsIfStruck => rest.max(0),
        }
    }

    /// What `man` loses in this round, by the blows so far.
    fn loss(&self, man: &Man, full_health: i32) -> i32 {
        let health_before = man.health.saturating_add(man.loss);
        let is_deadly = health_before.saturating_sub(man.blows) <= self.falls_at;
        let is_protected_already = self.protects_from_each_blow && man.is_struck;
        if is_protected_already || (self.protects_only_survivors && is_deadly) {
            return man.blows;
        }
        let loss = self.after_protection(man, man.blows);
        let loss_at_full_health = health_before.saturating_sub(full_health);
        if loss == 0 && self.unhurt_men_recover && health_before > self.falls_at {
            loss_at_full_health
        } else if loss < 0 && !self.heals_past_full_health {
            loss.max(loss_at_full_health)
        } else {
            loss
        }
    }
}

impl Line<'_> {
    /// Makes the men at `front` ready for the blows of a new round.
    pub(super) fn brace(&mut self, front: Range<usize>) {
        self.steps += front.len();
        self.front = front.clone();
        for place in front {
            let protection = self.share_of(Gift::Priest, place);
            let man = &mut self.men[place];
            man.protection = protection;
            man.is_struck = false;
            man.loss = 0;
            if !self.rules.wounds.carry_blows_over() {
                man.blows = 0;
            }
        }
    }

    /// Takes the round's blows off every man's health.
    pub(super) fn take_losses(&mut self) {
        if self.rules.wounds.shares_health {
            self.take_shared_losses();
            return;
        }
        let time = self.rules.wounds.protection_time;
        for place in self.front.clone() {
            if time == ProtectionTime::DuringTheLosses {
                self.men[place].protection = self.share_of(Gift::Priest, place);
            }
            self.take_loss(place);
        }
        if time == ProtectionTime::AfterTheLosses {
            for place in self.front.clone() {
                self.men[place].protection = self.share_of(Gift::Priest, place);
            }
            for place in self.front.clone() {
                self.take_loss(place);
            }
        }
    }

    /// Takes the blows so far off one man's health. No blow is taken off twice.
    pub(super) fn take_loss(&mut self, place: usize) {
        let loss = self.loss_at(place);
        self.set_loss(place, loss);
    }

    fn take_shared_losses(&mut self) {
        let mut losses = PerLetter::<i32>::default();
        for place in self.front.clone() {
            let letter = self.men[place].letter;
            losses[letter] = losses[letter].saturating_add(self.loss_at(place));
        }
        for place in self.front.clone() {
            self.set_loss(place, losses[self.men[place].letter]);
        }
    }

    fn loss_at(&self, place: usize) -> i32 {
        let man = &self.men[place];
        if man.state == State::Fallen {
            return 0;
        }
        self.rules.wounds.loss(man, self.rules.table.0[man.letter].health)
    }

    fn set_loss(&mut self, place: usize, loss: i32) {
        let man = &mut self.men[place];
        if man.state == State::Fallen {
            return;
        }
        man.health = man.health.saturating_add(man.loss).saturating_sub(loss);
        man.loss = loss;
        self.events.is_hurt |= loss > 0;
        if man.state == State::Standing && man.health <= self.rules.wounds.falls_at {
            man.state = State::Falling;
            self.standing -= 1;
            self.events.has_fallen = true;
        }
    }

    /// How many more rounds with the same losses every man is sure to outlive.
    pub(super) fn rounds_without_a_fall(&self) -> i32 {
        let rules = &self.rules.wounds;
        let mut rounds = i32::MAX;
        for man in &self.men[self.front.clone()] {
            if man.loss <= 0 {
                continue;
            }
            let mut least_health = rules.falls_at + 1;
            if rules.protects_only_survivors {
                least_health = least_health.saturating_add(man.protection.max(0));
            }
            rounds = rounds.min(man.health.saturating_sub(least_health) / man.loss);
        }
        rounds.max(0)
    }

    pub(super) fn repeat_losses(&mut self, rounds: i32) {
        for man in &mut self.men[self.front.clone()] {
            man.health = man.health.saturating_sub(man.loss.saturating_mul(rounds));
            if !self.rules.wounds.heals_past_full_health {
                man.health = man.health.min(self.rules.table.0[man.letter].health);
            }
        }
    }
}
