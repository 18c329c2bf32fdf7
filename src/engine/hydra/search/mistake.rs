//! Finding the first move of a plan that no best plan makes.
//!
//! The start of a plan is *sound* if its cost, and the least cost from where it ends, add up to the
//! least cost of all. Every shorter start of a sound one is sound, so the end of them is found by
//! doubling and halving, with one search for each try.

use super::BestPlans;
use crate::base::rng::Rng;
use crate::engine::hydra::{Action, HEADS, Progress, VariantHydra, VariantPlan, VariantSword};

/// The steps that one plan may take in all, which is a few milliseconds.
const BUDGET: usize = 200_000;

pub(crate) struct Mistake {
    pub(crate) before: Progress,
    pub(crate) sword: VariantSword,
    /// What a best plan uses there.
    pub(crate) better: VariantSword,
}

impl Mistake {
    /// `plan` kills `hydra`, and `best` is a best plan. `None` if `plan` is one too, or the budget
    /// is spent.
    pub(crate) fn first_in(
        plan: &VariantPlan,
        best: &VariantPlan,
        hydra: &VariantHydra,
    ) -> Option<Self> {
        let least = hydra.replay(best, |_, _| {}).ok()?.cost(hydra.goal);
        let end = hydra.replay(plan, |_, _| {}).ok()?;
        if end.heads > 0 || end.cost(hydra.goal) == least {
            return None;
        }
        let mut search = Search { hydra, plan, least, budget: BUDGET };
        let mut sound = shared_moves(plan, best);
        let mut better = sword_after(best, sound)?;
        let mut unsound = end.moves;
        let mut stride = 1;
        while unsound - sound > 1 {
            let moves = sound + stride.min((unsound - sound) / 2);
            match search.try_start(moves)? {
                Start::Sound { next } => {
                    sound = moves;
                    better = next;
                    stride *= 2;
                }
                Start::Unsound => unsound = moves,
            }
        }
        Some(Self {
            before: search.progress_after(sound)?,
            sword: sword_after(plan, sound)?,
            better,
        })
    }
}

enum Start {
    Sound { next: VariantSword },
    Unsound,
}

struct Search<'s> {
    hydra: &'s VariantHydra,
    plan: &'s VariantPlan,
    least: u128,
    budget: usize,
}

impl Search<'_> {
    /// `None` if the budget is spent.
    fn try_start(&mut self, moves: u128) -> Option<Start> {
        let now = self.progress_after(moves)?;
        let spent = now.cost(self.hydra.goal);
        if spent > self.least {
            return Some(Start::Unsound);
        }
        let heads = u64::try_from(now.heads).ok().filter(|heads| HEADS.contains(heads))?;
        let rest = VariantHydra { heads, ..self.hydra.clone() };
        self.spend(self.plan.repeats.len() + steps_to_set_up(&rest))?;
        let plans = BestPlans::within(&rest, self.budget).ok()?;
        self.spend(plans.states_reached())?;
        if spent + u128::from(plans.fewest()?) > self.least {
            return Some(Start::Unsound);
        }
        let next = sword_after(&plans.pick(&rest, &mut Rng::new(0, 0))?, 0)?;
        Some(Start::Sound { next })
    }

    fn spend(&mut self, steps: usize) -> Option<()> {
        self.budget = self.budget.checked_sub(steps)?;
        Some(())
    }

    fn progress_after(&self, mut moves: u128) -> Option<Progress> {
        let mut start = VariantPlan::default();
        for (sword, count) in self.plan.runs() {
            let taken = moves.min(count.into());
            start.push(sword, taken as u64);
            moves -= taken;
        }
        self.hydra.replay(&start, |_, _| {}).ok()
    }
}

/// A search first makes tables that are about as long as the cuts are large.
fn steps_to_set_up(hydra: &VariantHydra) -> usize {
    let size = |sword: &VariantSword| match sword.action {
        Action::Cut(cut) => cut as usize,
        Action::Divide(_) => 1,
    };
    hydra.swords.iter().map(size).sum()
}

fn sword_after(plan: &VariantPlan, mut moves: u128) -> Option<VariantSword> {
    for (sword, count) in plan.runs() {
        match moves.checked_sub(count.into()) {
            Some(left) => moves = left,
            None => return Some(sword),
        }
    }
    None
}

/// How many moves at their start are the same. It may count too few if a run is split in two.
fn shared_moves(plan: &VariantPlan, other: &VariantPlan) -> u128 {
    let mut shared = 0;
    for ((sword, count), (other_sword, other_count)) in plan.runs().zip(other.runs()) {
        if sword == other_sword {
            shared += u128::from(count.min(other_count));
        }
        if sword != other_sword || count != other_count {
            break;
        }
    }
    shared
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::hydra::Goal;
    use crate::plain;

    /// Each plan is a few random moves, and then a best plan from where they end.
    #[test]
    fn the_first_mistake_is_that_of_a_plain_search() {
        let mut rng = Rng::new(5, 0);
        let mut mistakes = 0;
        for _ in 0..1500 {
            let regrow = rng.within(0..=3);
            let mut swords = vec![VariantSword::divide(2)];
            swords.extend((0..3).map(|_| VariantSword::cut(rng.within(1..=9))));
            let goal = rng.pick(&[Goal::Moves, Goal::Wounds]);
            let hydra = VariantHydra::new(rng.within(5..=60), Some(regrow), &swords, goal).unwrap();
            let plainly = |sword: VariantSword| plain::Sword::spelt(&sword.to_string(), regrow);
            let plain_swords: Vec<_> = swords.iter().copied().map(plainly).collect();
            let least = |heads| plain::least_cost(heads, &plain_swords, goal == Goal::Wounds, 400);
            let keeps_to_a_best_plan = |heads, sword| {
                let after = plainly(sword).strike(heads).unwrap();
                least(after).map(|rest| rest + plain::price(after, goal == Goal::Wounds))
                    == least(heads)
            };

            let mut plan = VariantPlan::default();
            let mut heads = hydra.heads;
            let mut expected = None;
            for _ in 0..rng.within(1..=8) {
                let sword = rng.pick(&swords);
                let Some(after @ 1..) = plainly(sword).strike(heads) else { continue };
                if expected.is_none() && !keeps_to_a_best_plan(heads, sword) {
                    expected = Some((plan.moves(), u128::from(heads), sword));
                }
                plan.push(sword, 1);
                heads = after;
            }
            let rest = VariantHydra { heads, ..hydra.clone() }.best_plan(0).unwrap();
            let Some(rest) = rest else { continue };
            rest.runs().for_each(|(sword, count)| plan.push(sword, count));

            let found = Mistake::first_in(&plan, &hydra.best_plan(1).unwrap().unwrap(), &hydra);
            let place =
                found.as_ref().map(|found| (found.before.moves, found.before.heads, found.sword));
            assert_eq!(place, expected, "{hydra:?}, {plan}");
            if let Some(Mistake { before, better, .. }) = found {
                assert!(keeps_to_a_best_plan(before.heads as u64, better), "{hydra:?}, {plan}");
                mistakes += 1;
            }
        }
        assert!(mistakes > 500, "{mistakes}");
    }

    #[test]
    fn a_mistake_is_found_after_very_many_moves() {
        let [one, two] = [1, 2].map(VariantSword::cut);
        let hydra =
            VariantHydra::new(1_000_000_000_001, Some(0), &[one, two], Goal::Moves).unwrap();
        let mut plan = VariantPlan::default();
        for (sword, count) in [(two, 7), (one, 1), (two, 400_000_000_000), (one, 199_999_999_986)] {
            plan.push(sword, count);
        }
        let found =
            Mistake::first_in(&plan, &hydra.best_plan(0).unwrap().unwrap(), &hydra).unwrap();
        assert_eq!((found.before.moves, found.sword, found.better), (400_000_000_008, one, two));
    }
}
