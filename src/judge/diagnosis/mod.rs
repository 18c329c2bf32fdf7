//! Saying what a solver got wrong, from all of its answers.

mod evidence;
mod pattern;
mod stored;
mod suspects;
#[cfg(test)]
mod tests;

use evidence::Evidence;
pub(crate) use stored::diagnose_report;
pub(super) use suspects::Suspect;

use crate::puzzle::{Answer, Kind, Scope, Setup};
use crate::results::{Diagnosis, Reason};
use crate::solver::Verdict;

/// How a solver did on one setup.
#[derive(Clone, Copy)]
pub(crate) struct Observation<'o> {
    setup: &'o dyn Setup,
    answer: Option<&'o dyn Answer>,
    /// `None` for a pass.
    reason: Option<Reason>,
    /// Whether it failed only after other setups.
    is_right_alone: bool,
}

impl<'o> Observation<'o> {
    pub(crate) fn new(setup: &'o dyn Setup, verdict: &'o Verdict) -> Self {
        let is_right_alone =
            verdict.failure.as_ref().is_some_and(|failure| failure.details.right_alone);
        Self { setup, answer: verdict.answer.as_deref(), reason: verdict.reason(), is_right_alone }
    }

    pub(super) fn wrong(setup: &'o dyn Setup, answer: &'o dyn Answer) -> Self {
        Self { setup, answer: Some(answer), reason: Some(Reason::Wrong), is_right_alone: false }
    }
}

/// All of `observations` are of `kind`.
pub(crate) fn diagnose(kind: Kind, scope: Scope, observations: &[Observation<'_>]) -> Diagnosis {
    conclude(kind, &suspects(kind, scope, observations), observations)
}

/// The faults, or groups of faults, that explain every answer. The most specific come first.
pub(super) fn suspects(kind: Kind, scope: Scope, observations: &[Observation<'_>]) -> Vec<Suspect> {
    let has_wrong =
        observations.iter().any(|observation| observation.reason == Some(Reason::Wrong));
    if !has_wrong || shows_kept_state(observations) {
        return Vec::new();
    }
    suspects::find(kind, scope, &Evidence::new(observations))
}

pub(super) fn conclude(
    kind: Kind,
    suspects: &[Suspect],
    observations: &[Observation<'_>],
) -> Diagnosis {
    if shows_kept_state(observations) {
        return Diagnosis::of_kept_state();
    }
    let mut diagnosis = Diagnosis::default();
    for suspect in suspects {
        let mut ids: Vec<_> = suspect.faults.iter().map(|fault| fault.id.clone()).collect();
        ids.sort_unstable();
        for id in &ids {
            if !diagnosis.likely_faults.contains(id) {
                diagnosis.likely_faults.push(id.clone());
            }
        }
        if ids.len() > 1 && !diagnosis.likely_together.contains(&ids) {
            diagnosis.likely_together.push(ids);
        }
    }
    if diagnosis.singled_out(kind).is_empty() {
        diagnosis.failure_pattern = pattern::find(kind, observations);
    }
    diagnosis
}

fn shows_kept_state(observations: &[Observation<'_>]) -> bool {
    observations.iter().any(|observation| observation.is_right_alone)
}
