//! What a plan does to a hydra.

use super::goal::Goal;
use super::plan::{Repeat, VariantPlan};
use super::strike::heads_after;
use super::sword::{Action, VariantSword};
use super::variant::VariantHydra;

/// How far a plan has got. A wrong plan may grow the hydra past 64 bits.
#[derive(Clone, Copy)]
pub(crate) struct Progress {
    pub(crate) moves: u128,
    pub(crate) heads: u128,
    pub(crate) wounds: u128,
}

impl VariantHydra {
    /// The wounds that `plan` costs; `None` if it has an illegal move or doesn't kill.
    pub fn wounds(&self, plan: &VariantPlan) -> Option<u128> {
        let end = self.replay(plan, |_, _| {}).ok()?;
        (end.heads == 0).then_some(end.wounds)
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
        let regrow = self.regrowth(sword);
        let mut left = u128::from(count);
        while left > 0 && now.heads > 0 {
            let Some(after) = heads_after(sword.action, regrow, now.heads) else { break };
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
