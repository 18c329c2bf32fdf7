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

impl Progress {
    pub(crate) fn cost(self, unit: Goal) -> u128 {
        match unit {
            Goal::Moves => self.moves,
            Goal::Wounds => self.wounds,
        }
    }
}

impl VariantHydra {
    /// The wounds that `plan` costs; `None` if it has an illegal move or doesn't kill.
    pub fn wounds(&self, plan: &VariantPlan) -> Option<u128> {
        let end = self.replay(plan, |_, _| {}).ok()?;
        if end.heads == 0 { Some(end.wounds) } else { None }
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
        let mut remaining = u128::from(count);
        while remaining > 0 && now.heads > 0 {
            let Some(after) = heads_after(sword.action, regrow, now.heads) else { break };
            let moves = 1 + similar_moves(sword.action, now.heads, after, remaining - 1);
            if after > now.heads {
                now.heads += moves * (after - now.heads);
            } else {
                now.heads -= moves * (now.heads - after);
            }
            now.moves += moves;
            now.wounds += moves * u128::from(Goal::Wounds.cost(after));
            remaining -= moves;
        }
    }
}

/// How many more moves, up to `limit`, can be taken in one step with the move from `before` to
/// `after`. Each is legal, doesn't kill, changes the heads by as much, and costs as many wounds.
fn similar_moves(action: Action, before: u128, after: u128, limit: u128) -> u128 {
    if limit == 0 || after == 0 {
        return 0;
    }
    if after == before {
        return limit;
    }
    let Action::Cut(cut) = action else { return 0 };

    // The wounds stay the same from just above one power of two up to the next.
    let most_heads = after.next_power_of_two();
    let room = if after > before {
        most_heads - after
    } else {
        let fewest_heads = (most_heads / 2 + 1).max(cut.into());
        after.saturating_sub(fewest_heads)
    };
    limit.min(room / after.abs_diff(before))
}
