//! The data that `picture.js` draws. Numbers go as text, since JavaScript would round them.

use serde_json::{Value, json};

use super::check::{HydraAnswer, why_illegal};
use super::course::{Course, conclusion};
use crate::base::text::{counted, grouped, joined, shorten};
use crate::engine::hydra::{
    Action, Goal, Progress, Repeat, VariantHydra, VariantPlan, VariantSword,
};
use crate::puzzle::comparison::Comparison;

/// About as much of a plan as its table has room for.
const MAX_PLAN_CHARACTERS: usize = 20_000;

pub(super) fn data(
    hydra: &VariantHydra,
    right: Option<&HydraAnswer>,
    wrong: Option<&HydraAnswer>,
) -> Value {
    let course = |answer: Option<&HydraAnswer>| Some(course(hydra, answer?.plan.as_ref()?));
    let swords = hydra.swords.iter().map(|&sword| [sword.to_string(), effect(hydra, sword)]);
    let verdict = right.map(|answer| match answer.plan {
        Some(_) => format!("killed in {}", summary(hydra, answer)),
        None if answer.is_impossible() => conclusion(hydra, answer),
        None => summary(hydra, answer),
    });
    // Only a count is wrong then, so its own plan is drawn as the right one.
    let has_best_plan =
        wrong.zip(right).is_some_and(|(wrong, right)| has_best_plan(hydra, wrong, right));
    json!({
        "heads": hydra.heads.to_string(),
        "goal": hydra.goal.noun(),
        "swords": swords.collect::<Vec<_>>(),
        "verdict": verdict,
        "right": course(if has_best_plan { wrong } else { right }),
        "wrong": if has_best_plan { None } else { course(wrong) },
        "hasBestPlan": has_best_plan,
        "comparison": wrong.zip(right).map(|(wrong, right)| comparison(hydra, wrong, right)),
    })
}

/// What the plan of `answer` costs in `unit`, if it kills.
fn cost(hydra: &VariantHydra, answer: &HydraAnswer, unit: Goal) -> Option<u128> {
    let end = hydra.replay(answer.plan.as_ref()?, |_, _| {}).ok()?;
    if end.heads == 0 { Some(end.cost(unit)) } else { None }
}

fn has_best_plan(hydra: &VariantHydra, answer: &HydraAnswer, right: &HydraAnswer) -> bool {
    let own = cost(hydra, answer, hydra.goal);
    own.is_some() && own == cost(hydra, right, hydra.goal)
}

/// A row for each field that `wrong` has.
fn comparison(hydra: &VariantHydra, wrong: &HydraAnswer, right: &HydraAnswer) -> Vec<Comparison> {
    if wrong.is_impossible() || right.is_impossible() {
        return vec![Comparison::of_values("result", summary(hydra, wrong), summary(hydra, right))];
    }
    let mut rows = Vec::new();
    for (unit, count) in [(Goal::Moves, wrong.moves), (Goal::Wounds, wrong.wounds)] {
        // A count that is not the goal's must be that of its own plan.
        let source = if unit == hydra.goal { right } else { wrong };
        if let Some((count, due)) = count.zip(cost(hydra, source, unit)) {
            let name = format!("{}s", unit.noun());
            rows.push(Comparison::of_values(&name, grouped(count), grouped(due)));
        }
    }
    if wrong.plan.is_some() {
        let [given, best] =
            [wrong, right].map(|answer| summary(hydra, &HydraAnswer::only(answer.plan.clone())));
        rows.push(Comparison::new("plan", given, best, !has_best_plan(hydra, wrong, right)));
    }
    rows
}

fn course(hydra: &VariantHydra, plan: &VariantPlan) -> Value {
    let Course { steps, illegal } = Course::new(hydra, plan);
    let point = |(repeat, now): &(Repeat, Progress)| -> Value {
        let wounds = (hydra.goal == Goal::Wounds).then(|| now.wounds.to_string());
        [now.moves.to_string(), now.heads.to_string(), repeat.word()]
            .into_iter()
            .chain(wounds)
            .collect()
    };
    let illegal = illegal.map(|(sword, now)| {
        [(now.moves + 1).to_string(), sword.to_string(), why_illegal(hydra, sword, now.heads)]
    });
    json!({
        "plan": shorten(&joined(plan.repeats.iter().map(|it| it.word()), ","), MAX_PLAN_CHARACTERS),
        "points": steps.iter().map(point).collect::<Value>(),
        "illegal": illegal,
    })
}

/// The counts that `answer` gives or implies, and what keeps its plan from killing.
fn summary(hydra: &VariantHydra, answer: &HydraAnswer) -> String {
    if answer.is_impossible() {
        return "impossible".to_owned();
    }
    let plan = answer.plan.as_ref();
    let moves = answer.moves.or(plan.map(VariantPlan::moves));
    let wounds =
        answer.wounds.or_else(|| hydra.wounds(plan.filter(|_| hydra.goal == Goal::Wounds)?));
    let flaw = plan.and_then(|plan| match hydra.replay(plan, |_, _| {}) {
        Ok(end) => (end.heads > 0).then(|| format!("{} left", counted(end.heads, "head"))),
        Err((_, now)) => Some(format!("move {} is illegal", grouped(now.moves + 1))),
    });
    let parts = [moves.map(|it| counted(it, "move")), wounds.map(|it| counted(it, "wound")), flaw];
    joined(parts.into_iter().flatten(), ", ")
}

fn effect(hydra: &VariantHydra, sword: VariantSword) -> String {
    let action = match sword.action {
        Action::Cut(0) => "cuts nothing".to_owned(),
        Action::Cut(cut) => format!("cuts {}", grouped(cut)),
        Action::Divide(by) => format!("divides by {}", grouped(by)),
    };
    match hydra.regrowth(sword) {
        0 => format!("{action}, none grow back"),
        1 => format!("{action}, 1 grows back"),
        heads => format!("{action}, {} grow back", grouped(heads)),
    }
}
