//! Holding a plan, a count or `impossible` against the search.

use super::plan_notation;
use crate::base::diagnostic::Diagnostic;
use crate::base::rng::Rng;
use crate::base::text::{counted, grouped, shorten};
use crate::engine::hydra::{
    Action, BestPlans, Goal, Mistake, Progress, VariantHydra, VariantPlan, VariantSword,
};
use crate::puzzle::{Answer, Author, Expect, Mismatch, Solution, Solve};

/// With no field at all, it says `impossible`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct HydraAnswer {
    pub(super) wounds: Option<u128>,
    pub(super) moves: Option<u128>,
    pub(super) plan: Option<VariantPlan>,
}

impl HydraAnswer {
    pub(super) fn only(plan: Option<VariantPlan>) -> Self {
        Self { plan, ..Self::default() }
    }

    pub(super) fn is_impossible(&self) -> bool {
        *self == Self::default()
    }
}

impl Goal {
    /// The unit that it counts.
    pub(super) fn noun(self) -> &'static str {
        if self == Self::Wounds { "wound" } else { "move" }
    }
}

pub(super) struct HydraSolution<'h> {
    pub(super) hydra: &'h VariantHydra,
    pub(super) best: BestPlans,
}

impl Solve for VariantHydra {
    fn solve(&self) -> Result<Box<dyn Solution + '_>, Diagnostic> {
        Ok(Box::new(HydraSolution { hydra: self, best: BestPlans::of(self)? }))
    }
}

impl HydraSolution<'_> {
    /// A fixed stream keeps this the same under every seed.
    pub(super) fn some_plan(&self) -> Option<VariantPlan> {
        self.best.pick(self.hydra, &mut Rng::new(0, 0))
    }

    fn answer(&self, mut rng: Rng) -> HydraAnswer {
        let plan = self.best.pick(self.hydra, &mut rng);
        let wounds = self.best.fewest().filter(|_| self.hydra.goal == Goal::Wounds).map(u128::from);
        HydraAnswer { wounds, moves: plan.as_ref().map(VariantPlan::moves), plan }
    }

    fn flaw(&self, answer: &HydraAnswer, author: Author) -> Option<String> {
        let (says, goal, fewest) =
            (author.says(), self.hydra.goal, self.best.fewest().map(u128::from));
        if answer.is_impossible() {
            let fewest = counted(fewest?, goal.noun());
            return Some(format!("{says} `impossible`, but it can be killed with {fewest}"));
        }
        let mut end = None;
        if let Some(plan) = &answer.plan {
            match self.hydra.replay(plan, |_, _| {}) {
                Ok(last) if last.heads == 0 => end = Some(last),
                Ok(last) => return Some(no_kill(last, author)),
                Err((sword, now)) => return Some(illegal_move(self.hydra, sword, now, author)),
            }
        }
        let Some(fewest) = fewest else {
            return Some(format!("{says} a kill, but it is impossible to kill this hydra"));
        };
        let taken = |unit: Goal| end.map(|end| end.cost(unit));
        if let Some(taken) = taken(goal).filter(|&taken| taken != fewest) {
            let (whose, verb) = (author.adjective(), if fewest == 1 { "is" } else { "are" });
            let (taken, fewest) = (counted(taken, goal.noun()), grouped(fewest));
            return Some(format!(
                "the {whose} plan is legal, but takes {taken} where {fewest} {verb} enough"
            ));
        }
        [(Goal::Wounds, answer.wounds), (Goal::Moves, answer.moves)].into_iter().find_map(
            |(unit, given)| {
                let (right, source) = if unit == goal {
                    (fewest, "the right answer")
                } else {
                    (taken(unit)?, "its plan")
                };
                let (given, key) = (given.filter(|&given| given != right)?, unit.noun());
                Some(format!("{says} `{key}s: {given}`, but {source} has `{key}s: {right}`"))
            },
        )
    }
}

fn no_kill(end: Progress, author: Author) -> String {
    let heads = counted(end.heads, "head");
    let moves = counted(end.moves, "move");
    format!("the {} plan doesn't kill: it leaves {heads} after {moves}", author.adjective())
}

fn illegal_move(
    hydra: &VariantHydra,
    sword: VariantSword,
    now: Progress,
    author: Author,
) -> String {
    let number = grouped(now.moves + 1);
    let why = why_illegal(hydra, sword, now.heads);
    format!("in the {} plan, move {number} (`{sword}`) is illegal: {why}", author.adjective())
}

pub(super) fn why_illegal(hydra: &VariantHydra, sword: VariantSword, heads: u128) -> String {
    let has = counted(heads, "head");
    match sword.action {
        _ if heads == 0 => "the hydra is already dead".to_owned(),
        _ if !hydra.swords.contains(&sword) => {
            format!("this case has no such sword (the hydra has {has})")
        }
        Action::Divide(2) => format!("the hydra has {has}, which is odd"),
        Action::Divide(by) => format!("the hydra has {has}, which is not a multiple of {by}"),
        Action::Cut(_) => format!("the hydra has only {has}"),
    }
}

impl Solution for HydraSolution<'_> {
    fn pick(&self, rng: Rng) -> Box<dyn Answer> {
        Box::new(self.answer(rng))
    }

    fn check(&self, answer: &dyn Answer, author: Author) -> Result<(), Mismatch> {
        match self.flaw(answer.typed(), author) {
            Some(message) => Err(Mismatch { message, detail: None }),
            None => Ok(()),
        }
    }

    fn elaborate(&self, mismatch: &mut Mismatch, answer: &dyn Answer, rng: Rng) {
        let Some(best) = self.answer(rng).plan else {
            mismatch.detail = Some("no plan kills this hydra".to_owned());
            return;
        };
        let which = if self.hydra.goal == Goal::Moves { "shortest" } else { "best" };
        mismatch.detail = Some(format!("a {which} plan: {}", shorten(&best.to_string(), 400)));
        if let Some(plan) = &answer.typed::<HydraAnswer>().plan
            && let Some(Mistake { before, sword, better }) =
                Mistake::first_in(plan, &best, self.hydra)
        {
            mismatch.message += &format!(
                "; its first mistake is move {}, `{sword}` at {}, where `{better}` is better",
                grouped(before.moves + 1),
                counted(before.heads, "head"),
            );
        }
    }

    fn expectation(&self, rng: Rng, old: Option<&Expect>) -> Expect {
        let mut answer = self.answer(rng);
        let asserted =
            old.map(|old| old.answer.typed::<HydraAnswer>()).filter(|old| !old.is_impossible());
        if let Some(old) = asserted {
            let wounds = || self.hydra.wounds(answer.plan.as_ref()?);
            answer.wounds = old.wounds.and_then(|_| wounds());
            answer.moves = old.moves.and(answer.moves);
            answer.plan = old.plan.as_ref().and(answer.plan);
        }
        let spelling = match &answer.plan {
            Some(plan) if asserted.is_some() && old.is_some_and(|old| !old.is_mapping) => {
                plan_notation::write(plan)
            }
            _ => answer.write_as_given(),
        };
        Expect::spelt(answer, spelling)
    }
}
