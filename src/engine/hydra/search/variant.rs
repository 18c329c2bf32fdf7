//! Dijkstra's search within a variant's zones.

use rustc_hash::FxHashMap;

use super::costs::Costs;
use super::frontier::Frontier;
use super::variant_zones::{Jump, variant_zones};
use crate::Error;
use crate::engine::hydra::strike::{heads_after, heads_before};
use crate::engine::hydra::{Action, Goal, VariantHydra, VariantPlan, VariantSword, error};
use crate::rng::Rng;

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
        Self::for_goal(hydra, hydra.goal, budget).or_else(|undecided| {
            // Whether a plan exists doesn't depend on the goal, and moves have tighter zones.
            let by_moves =
                (hydra.goal != Goal::Moves).then(|| Self::for_goal(hydra, Goal::Moves, budget));
            by_moves
                .and_then(Result::ok)
                .filter(|search| search.fewest().is_none())
                .ok_or(undecided)
        })
    }

    fn for_goal(hydra: &VariantHydra, goal: Goal, budget: usize) -> Result<Self, Error> {
        let (zones, jump) = variant_zones(hydra, goal);
        let (mut cuts, mut divisors) = (Vec::new(), Vec::new());
        for &sword in &hydra.swords {
            match sword.action {
                Action::Cut(cut) => cuts.push((cut, hydra.regrowth(sword))),
                Action::Divide(by) => divisors.push((by, hydra.regrowth(sword))),
            }
        }
        let (mut costs, mut jump_starts) = (Costs::new(zones.low_top), FxHashMap::default());
        let (mut frontier, mut ends) = (Frontier::new(), vec![0; hydra.swords.len()]);
        if can_ever_kill(hydra) {
            costs.insert_if_lower(hydra.heads, 0);
            frontier.push(0, hydra.heads);
        }

        while let Some((cost, heads)) = frontier.pop() {
            if costs.get(0).is_some_and(|kill| cost > kill) {
                break;
            }
            if heads == 0 || costs.get(heads) != Some(cost) {
                continue;
            }
            // A move's cost depends only on where it ends, so the first to get there is the
            // cheapest. Only a jump can get there sooner and yet cost more.
            let is_new = |after| jump.is_some() || !costs.is_in_array(after);
            // Whether a move is new is a coin toss to the processor, so this takes no branch on it.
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
            if let Some((jump, moves)) = jump.and_then(|it| Some((it, it.moves_from(heads)?))) {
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
        let (mut plan, mut heads, mut choices) = (VariantPlan::default(), 0, Vec::new());
        while heads != hydra.heads {
            let cost_before =
                self.costs.get(heads)?.checked_sub(self.goal.cost(heads.into()).into());
            let is_best = |before| cost_before.is_some() && self.costs.get(before) == cost_before;
            let step = |sword: VariantSword| {
                let before = heads_before(sword.action, hydra.regrowth(sword), heads)?;
                is_best(before).then_some((sword, before))
            };
            let latest = plan.repeats.last().filter(|_| plan.repeats.len() >= MAX_FREE_REPEATS);
            choices.clear();
            match latest.and_then(|latest| step(latest.sword)) {
                Some(same) => choices.push(same),
                None => choices.extend(hydra.swords.iter().copied().filter_map(step)),
            }
            if choices.is_empty() {
                let (jump, &before) = self.jump.zip(self.jump_starts.get(&heads))?;
                plan.push(jump.sword, (before - heads) / jump.net);
                heads = before;
            } else {
                let (sword, before) = rng.pick(&choices);
                plan.push(sword, 1);
                heads = before;
            }
        }
        plan.repeats.reverse();
        Some(plan)
    }
}

/// A move that doesn't kill leaves more heads than it regrows, and a kill needs exactly a cut.
fn can_ever_kill(hydra: &VariantHydra) -> bool {
    let least_regrowth = hydra.swords.iter().map(|&sword| hydra.regrowth(sword)).min();
    hydra.swords.iter().any(|sword| {
        matches!(sword.action, Action::Cut(cut) if cut == hydra.heads || Some(cut) > least_regrowth)
    })
}
