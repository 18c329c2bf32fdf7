//! The data that `picture.js` draws.

use serde_json::{Value, json};

use super::check::{HydraAnswer, why_illegal};
use super::course::{Course, conclusion};
use crate::hydra::{VariantHydra, VariantPlan};
use crate::puzzle::Notation;
use crate::text::{counted, shorten};

pub(super) fn data(
    hydra: &VariantHydra,
    right: Option<&HydraAnswer>,
    wrong: Option<&HydraAnswer>,
) -> Value {
    // Numbers go as text, since JavaScript would round them.
    let line = |answer: Option<&HydraAnswer>| {
        let Course { steps, illegal } = Course::new(hydra, answer?.plan.as_ref()?);
        let points = steps
            .iter()
            .map(|(repeat, now)| [now.moves.to_string(), now.heads.to_string(), repeat.word()]);
        let flaw = illegal.map(|(sword, now)| why_illegal(hydra, sword, now.heads));
        Some(json!({"points": points.collect::<Vec<_>>(), "flaw": flaw}))
    };
    let summary = |answer: &HydraAnswer| {
        let count = counted(
            answer.moves.or(answer.plan.as_ref().map(VariantPlan::moves)).unwrap_or(0),
            "move",
        );
        match &answer.plan {
            _ if answer.is_impossible() => "impossible".to_owned(),
            Some(plan) => format!("{count}: {}", shorten(&plan.to_string(), 200)),
            None => count,
        }
    };
    json!({
        "heads": hydra.heads.to_string(),
        "setup": hydra.label(),
        "verdict": right.map(|answer| conclusion(hydra, answer)),
        "right": line(right),
        "wrong": line(wrong),
        "summaries": wrong.map(|wrong| [Some(summary(wrong)), right.map(summary)]),
    })
}
