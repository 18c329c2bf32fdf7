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
}

impl<'o> Observation<'o> {
    pub(crate) fn new(setup: &'o dyn Setup, verdict: &'o Verdict) -> Self {
        Self { setup, answer: verdict.answer.as_deref(), reason: verdict.reason() }
    }

    pub(super) fn wrong(setup: &'o dyn Setup, answer: &'o dyn Answer) -> Self {
        Self { setup, answer: Some(answer), reason: Some(Reason::Wrong) }
    }
}

/// All of `observations` are of `kind`.
pub(crate) fn diagnose(kind: Kind, scope: Scope, observations: &[Observation<'_>]) -> Diagnosis {
    conclude(kind, &suspects(kind, scope, observations), observations)
}

/// The faults, or groups of faults, that explain every answer. The most specific come first.
pub(super) fn suspects(kind: Kind, scope: Scope, observations: &[Observation<'_>]) -> Vec<Suspect> {
    if !observations.iter().any(|observation| observation.reason == Some(Reason::Wrong)) {
        return Vec::new();
    }
    suspects::find(kind, scope, &Evidence::new(observations))
}

pub(super) fn conclude(
    kind: Kind,
    suspects: &[Suspect],
    observations: &[Observation<'_>],
) -> Diagnosis {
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
    if suspects.is_empty() {
        diagnosis.failure_pattern = pattern::find(kind, observations);
    }
    diagnosis
}
