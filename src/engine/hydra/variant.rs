//! Any hydra, with or without variants, and what a plan does to it.

use std::ops::RangeInclusive;

use super::best_plans::BestPlans;
use super::error;
use super::plan::{Repeat, VariantPlan};
use super::rules::Hydra;
use super::sword::{Action, VariantSword};
use crate::Error;
use crate::engine::error::in_range;
use crate::rng::Rng;

pub(crate) const HEADS: RangeInclusive<u64> = 1..=1_000_000_000_000_000_000;
pub(crate) const REGROW: RangeInclusive<u64> = 0..=MAX_CUT;
pub(super) const MAX_CUT: u64 = 1_000_000;
pub(super) const DIVISORS: RangeInclusive<u64> = 2..=1000;
pub(super) const MAX_SWORDS: usize = 32;

/// What a best plan has fewest of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Moves.
    #[default]
    Moves,
    /// A move that leaves the hydra alive costs 1 + ⌈log₂ heads⌉ wounds, counted after regrowth.
    Wounds,
}

impl Goal {
    /// What one move costs, if it leaves `heads`.
    pub(super) fn cost(self, heads: u128) -> u32 {
        match (self, heads) {
            (Self::Moves, _) => 1,
            (Self::Wounds, 0) => 0,
            (Self::Wounds, _) => 1 + u128::BITS - (heads - 1).leading_zeros(),
        }
    }
}

/// A hydra that may have any divisors, swords with their own regrowth, and either goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariantHydra {
    pub(crate) heads: u64,
    /// `None` only if every sword has its own.
    pub(crate) regrow: Option<u64>,
    /// As written, but each only once.
    pub(crate) swords: Vec<VariantSword>,
    pub(crate) goal: Goal,
}

/// How far a plan has got. A wrong plan may grow the hydra past 64 bits.
#[derive(Clone, Copy)]
pub(crate) struct Progress {
    pub(crate) moves: u128,
    pub(crate) heads: u128,
    pub(crate) wounds: u128,
}

impl VariantHydra {
    /// A hydra with `heads`. It grows `regrow` after each sword that has no regrowth of its own.
    ///
    /// # Errors
    ///
    /// If [`Hydra::new`] would refuse it, if a divisor is not from 2 to 1,000, or if `regrow` is
    /// needed and is `None`.
    pub fn new(
        heads: u64,
        regrow: Option<u64>,
        swords: &[VariantSword],
        goal: Goal,
    ) -> Result<Self, Error> {
        let mut hydra = Self::unarmed(heads, regrow, goal)?;
        swords.iter().try_for_each(|&sword| hydra.arm(sword))?;
        Ok(hydra)
    }

    pub(crate) fn unarmed(heads: u64, regrow: Option<u64>, goal: Goal) -> Result<Self, Error> {
        let heads = in_range("heads", heads, HEADS)?;
        let regrow = regrow.map(|regrow| in_range("regrow", regrow, REGROW)).transpose()?;
        Ok(Self { heads, regrow, swords: Vec::new(), goal })
    }

    /// Adds `sword`, unless it is there already.
    pub(crate) fn arm(&mut self, sword: VariantSword) -> Result<(), Error> {
        match (sword.action, sword.regrow.or(self.regrow)) {
            (Action::Cut(cut), _) if cut > MAX_CUT => Err(error::cut_too_large(sword)),
            (Action::Divide(by), _) if !DIVISORS.contains(&by) => Err(error::bad_divisor(sword)),
            (_, None) => Err(error::no_regrowth(sword)),
            (_, Some(regrow)) if regrow > MAX_CUT => Err(error::regrowth_too_large(sword)),
            _ if self.swords.contains(&sword) => Ok(()),
            _ if self.swords.len() == MAX_SWORDS => Err(error::too_many_swords()),
            _ => {
                self.swords.push(sword);
                Ok(())
            }
        }
    }

    /// The heads at the start.
    pub fn heads(&self) -> u64 {
        self.heads
    }

    /// How many heads grow after a sword that has no regrowth of its own. It can be `None` only if
    /// every sword has its own.
    pub fn regrow(&self) -> Option<u64> {
        self.regrow
    }

    /// The swords in the order given, each only once.
    pub fn swords(&self) -> &[VariantSword] {
        &self.swords
    }

    /// What a best plan has fewest of.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// How many heads grow after `sword`, unless it kills: its own regrowth, or else the hydra's.
    /// With neither it is 0, but none of this hydra's swords is like that.
    pub fn regrowth(&self, sword: VariantSword) -> u64 {
        sword.regrow.or(self.regrow).unwrap_or(0)
    }

    /// A best plan for the goal, chosen by `seed`, or `None` if it is proven that there is no plan.
    ///
    /// # Errors
    ///
    /// If the search spends its budget, which can't happen with up to 1,000,000 heads, 8 swords,
    /// and numbers up to 100.
    pub fn best_plan(&self, seed: u64) -> Result<Option<VariantPlan>, Error> {
        Ok(BestPlans::of(self)?.pick(self, &mut Rng::new(seed, 0)))
    }

    /// The wounds that `plan` costs; `None` if it has an illegal move or doesn't kill.
    pub fn wounds(&self, plan: &VariantPlan) -> Option<u128> {
        let end = self.replay(plan, |_, _| {}).ok()?;
        (end.heads == 0).then_some(end.wounds)
    }

    pub(crate) fn is_standard(&self) -> bool {
        self.goal == Goal::Moves
            && self.regrow.is_some()
            && self.swords.iter().all(|sword| sword.standard().is_some())
    }

    /// This hydra as one without variants, if it is one.
    pub(crate) fn standard(&self) -> Option<Hydra> {
        let regrow = self.regrow.filter(|_| self.is_standard())?;
        let swords = self.swords.iter().filter_map(|sword| sword.standard()).collect();
        Some(Hydra { heads: self.heads, regrow, swords })
    }

    /// Plays `plan`, showing `watch` each repeat as far as it is legal. An error has the first
    /// illegal sword, and the progress before it.
    pub(crate) fn replay(
        &self,
        plan: &VariantPlan,
        mut watch: impl FnMut(Repeat, Progress),
    ) -> Result<Progress, (VariantSword, Progress)> {
        let mut now = Progress { moves: 0, heads: self.heads.into(), wounds: 0 };
        for &Repeat { sword, count } in &plan.repeats {
            let before = now.moves;
            if self.swords.contains(&sword) {
                self.strike_often(&mut now, sword, count);
            }
            let made = (now.moves - before) as u64;
            if made > 0 {
                watch(Repeat { sword, count: made }, now);
            }
            if made < count {
                return Err((sword, now));
            }
        }
        Ok(now)
    }

    /// Uses `sword` up to `count` times, stopping at a kill or before an illegal move, in time
    /// that grows only with the number of digits in `count`.
    pub(super) fn strike_often(&self, now: &mut Progress, sword: VariantSword, count: u64) {
        let mut left = u128::from(count);
        while left > 0 && now.heads > 0 {
            let Some(rest) = sword.action.apply(now.heads) else { break };
            let after = if rest == 0 { 0 } else { rest + u128::from(self.regrowth(sword)) };
            let wounds = Goal::Wounds.cost(after);
            // Leap over the later moves that are legal, leave the hydra alive, and cost the same.
            let step = after.abs_diff(now.heads);
            let leap = (left - 1).min(match sword.action {
                _ if step == 0 => left,
                _ if left == 1 || after == 0 => 0,
                Action::Divide(_) => 0,
                Action::Cut(_) if after > now.heads => (after.next_power_of_two() - after) / step,
                Action::Cut(cut) => {
                    let lowest = (after.next_power_of_two() / 2 + 1).max(cut.into());
                    after.saturating_sub(lowest) / step
                }
            });
            now.heads = if after > now.heads { after + leap * step } else { after - leap * step };
            now.moves += 1 + leap;
            now.wounds += (1 + leap) * u128::from(wounds);
            left -= 1 + leap;
        }
    }
}

impl From<Hydra> for VariantHydra {
    fn from(Hydra { heads, regrow, swords }: Hydra) -> Self {
        let swords = swords.into_iter().map(VariantSword::from).collect();
        Self { heads, regrow: Some(regrow), swords, goal: Goal::Moves }
    }
}
