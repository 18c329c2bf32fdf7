//! Dijkstra's search within a variant's zones.

use rustc_hash::FxHashMap;

use super::costs::Costs;
use super::frontier::Frontier;
use super::variant_zones::{Jump, variant_zones};
use crate::base::rng::Rng;
use crate::engine::Error;
use crate::engine::hydra::strike::{heads_after, heads_before};
use crate::engine::hydra::{Action, Goal, VariantHydra, VariantPlan, VariantSword, error};

/// How many states a search may reach. With 1,000,000 heads, 8 swords and numbers up to 100, the
/// zones hold fewer than 1,100,000.
pub(super) const BUDGET: usize = 7_000_000;

/// Once a plan has this many repeats, it keeps to its sword while it can, to stay readable.
const MAX_FREE_REPEATS: usize = 8;

/// Every best plan of one hydra that stays in its zones.
pub(crate) struct VariantSearch {
    goal: Goal,
    /// The cost of 0 heads is that of the kill.
    costs: Costs<u64>,
    jump: Option<Jump>,
    /// Where the cheapest jump to each number of heads starts.
    jump_starts: FxHashMap<u64, u64>,
}

impl VariantSearch {
    pub(super) fn run(hydra: &VariantHydra, budget: usize) -> Result<Self, Error> {
        let undecided = match Self::for_goal(hydra, hydra.goal, budget) {
            Ok(search) => return Ok(search),
            Err(undecided) => undecided,
        };
        // Whether a plan exists doesn't depend on the goal, and moves have tighter zones.
        if hydra.goal != Goal::Moves
            && let Ok(by_moves) = Self::for_goal(hydra, Goal::Moves, budget)
            && by_moves.fewest().is_none()
        {
            return Ok(by_moves);
        }
        Err(undecided)
    }

    pub(super) fn states_reached(&self) -> usize {
        self.costs.reached()
    }

    fn for_goal(hydra: &VariantHydra, goal: Goal, budget: usize) -> Result<Self, Error> {
        let (zones, jump) = variant_zones(hydra, goal);
        // Two lists spare the loop below a branch on each sword's action.
        let mut cuts = Vec::new();
        let mut divisors = Vec::new();
        for &sword in &hydra.swords {
            match sword.action {
                Action::Cut(cut) => cuts.push((cut, hydra.regrowth(sword))),
                Action::Divide(by) => divisors.push((by, hydra.regrowth(sword))),
            }
        }
        let mut costs = Costs::new(zones.low_top);
        let mut jump_starts = FxHashMap::default();
        let mut frontier = Frontier::new();
        let mut ends = vec![0; hydra.swords.len()];
        if can_ever_kill(hydra) {
            costs.insert_if_lower(hydra.heads, 0);
            frontier.push(0, hydra.heads);
        }

        while let Some((cost, heads)) = frontier.pop() {
            if costs.get(0).is_some_and(|kill| cost > kill) {
                break;
            }
            // Nothing follows a kill, and an entry is stale if a cheaper way was found since.
            if heads == 0 || costs.get(heads) != Some(cost) {
                continue;
            }
            // A move's cost depends only on where it ends, so the first to get there is the
            // cheapest. Only a jump can get there sooner and yet cost more.
            let is_new = |after| jump.is_some() || !costs.is_in_array(after);
            // Whether a move is new is a coin toss to the processor, so this takes no branch on it:
            // every end is written, and the next overwrites one that is not new.
            let mut count = 0;
            let mut note = |after: u64| {
                ends[count] = after;
                count += usize::from(is_new(after));
            };
            for &(cut, regrow) in &cuts {
                if let Some(after) = heads_after(Action::Cut(cut), regrow, heads) {
                    note(after);
                }
            }
            for &(by, regrow) in &divisors {
                if let Some(after) = heads_after(Action::Divide(by), regrow, heads) {
                    note(after);
                }
            }
            for &after in &ends[..count] {
                let cost = cost + u64::from(goal.cost(after.into()));
                if zones.contains(after) && costs.insert_if_lower(after, cost) {
                    frontier.push(cost, after);
                }
            }
            if let Some(jump) = jump
                && let Some(moves) = jump.moves_from(heads)
            {
                let after = heads - moves * jump.net;
                if costs.insert_if_lower(after, cost + moves) {
                    frontier.push(cost + moves, after);
                    jump_starts.insert(after, heads);
                }
            }
            if costs.reached() > budget {
                return Err(error::undecided_variant(budget));
            }
        }
        Ok(Self { goal, costs, jump, jump_starts })
    }

    pub(super) fn fewest(&self) -> Option<u64> {
        self.costs.get(0)
    }

    /// One best plan, built from its end back to its start.
    pub(super) fn pick(&self, hydra: &VariantHydra, rng: &mut Rng) -> Option<VariantPlan> {
        let mut backwards = VariantPlan::default();
        let mut heads = 0;
        let mut choices = Vec::new();
        while heads != hydra.heads {
            choices.clear();
            if backwards.repeats.len() >= MAX_FREE_REPEATS
                && let Some(latest) = backwards.repeats.last()
            {
                choices.extend(self.step_back(hydra, latest.sword, heads));
            }
            if choices.is_empty() {
                for &sword in &hydra.swords {
                    choices.extend(self.step_back(hydra, sword, heads));
                }
            }
            if choices.is_empty() {
                // No single move leads here at the best cost, so a jump does, or else nothing.
                let jump = self.jump?;
                let before = *self.jump_starts.get(&heads)?;
                backwards.push(jump.sword, (before - heads) / jump.net);
                heads = before;
            } else {
                let (sword, before) = rng.pick(&choices);
                backwards.push(sword, 1);
                heads = before;
            }
        }
        backwards.repeats.reverse();
        Some(backwards)
    }

    /// `sword` and the heads before it, if it is the last move of a cheapest way to `after`.
    fn step_back(
        &self,
        hydra: &VariantHydra,
        sword: VariantSword,
        after: u64,
    ) -> Option<(VariantSword, u64)> {
        let before = heads_before(sword.action, hydra.regrowth(sword), after)?;
        let cost = self.costs.get(before)? + u64::from(self.goal.cost(after.into()));
        if self.costs.get(after) == Some(cost) { Some((sword, before)) } else { None }
    }
}

/// A move that doesn't kill leaves more heads than it regrows, and a kill needs exactly a cut.
fn can_ever_kill(hydra: &VariantHydra) -> bool {
    let regrowths = hydra.swords.iter().map(|&sword| hydra.regrowth(sword));
    let Some(least_regrowth) = regrowths.min() else { return false };
    hydra.swords.iter().any(|sword| match sword.action {
        Action::Cut(cut) => cut == hydra.heads || cut > least_regrowth,
        Action::Divide(_) => false,
    })
}
