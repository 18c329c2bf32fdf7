//! Which known faults explain every answer that a solver gave.

use rayon::prelude::*;

use crate::puzzle::{Answer, Fault, Fit, KINDS, Kind, Scope, Setup};
use crate::results::{CaseResult, Reason, Report, Status};
use crate::solver::Verdict;

/// The faults that fit the answers seen so far.
pub(crate) struct Evidence {
    suspects: Vec<&'static Fault>,
    has_wrong_answer: bool,
}

impl Evidence {
    pub(crate) fn new(kind: Kind, scope: Scope) -> Self {
        Self { suspects: kind.faults(scope).collect(), has_wrong_answer: false }
    }

    /// It is quickest to add the wrong answers first, as they rule out the most.
    pub(crate) fn add(&mut self, setup: &dyn Setup, answer: &dyn Answer, is_wrong: bool) {
        self.has_wrong_answer |= is_wrong;
        if self.suspects.is_empty() {
            return;
        }
        let Ok(solution) = setup.solve() else { return };
        // Where a fault's answer can't be worked out, it explains no wrong one.
        self.suspects.retain(|fault| match solution.fit(&fault.forms[..1], answer) {
            Fit::Exact | Fit::Open => true,
            Fit::No => false,
            Fit::Unknown => !is_wrong,
        });
    }

    pub(crate) fn add_verdict(&mut self, setup: &dyn Setup, verdict: &Verdict) {
        if let Some(answer) = &verdict.answer {
            self.add(setup, &**answer, verdict.failure.is_some());
        }
    }

    pub(super) fn has_suspects(&self) -> bool {
        !self.suspects.is_empty()
    }

    /// Whether some suspects get `setup` wrong and others right. The last suspect is put to the
    /// test too, since the fault may be none of them.
    pub(super) fn would_learn_from(&self, setup: &dyn Setup) -> bool {
        let Ok(solution) = setup.solve() else { return false };
        let mut right = 0;
        let mut wrong = 0;
        for fault in &self.suspects {
            if fault.is_caught_by(&*solution) { wrong += 1 } else { right += 1 }
        }
        wrong == 1 || (wrong > 0 && right > 0)
    }

    pub(crate) fn ids(&self) -> Vec<String> {
        if !self.has_wrong_answer {
            return Vec::new();
        }
        self.suspects.iter().map(|fault| fault.id.clone()).collect()
    }
}

/// The ids for a report; `None` if it judged no program.
pub(crate) fn likely_faults(report: &Report) -> Option<Vec<String>> {
    let scope = report.header.solver_options?.scope();
    let of_kind = |&kind: &Kind| faults_of_kind(report, kind, scope).unwrap_or_default();
    Some(KINDS.par_iter().flat_map_iter(of_kind).collect())
}

/// `None` if none fits, or the report was changed so that a case can't be read back.
fn faults_of_kind(report: &Report, kind: Kind, scope: Scope) -> Option<Vec<String>> {
    let own = || report.cases().filter(|case| case.kind.as_deref() == Some(kind.name()));
    let wrong: Vec<&CaseResult> = own().filter(|case| case.reason == Some(Reason::Wrong)).collect();
    if wrong.is_empty() {
        return None;
    }
    let right = own().filter(|case| case.status == Status::Pass);

    let mut evidence = Evidence::new(kind, scope);
    for case in wrong.into_iter().chain(right) {
        let setup = case.restore_setup()?.ok()?;
        let answer = setup.restore_answer(case.answer.as_ref()?).ok()?;
        evidence.add(&*setup, &*answer, case.status != Status::Pass);
        if !evidence.has_suspects() {
            return None;
        }
    }
    Some(evidence.ids())
}
