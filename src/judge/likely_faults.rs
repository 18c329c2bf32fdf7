//! Which known faults explain every answer that a program gave.

use rayon::prelude::*;

use crate::puzzle::{Answer, Fault, KINDS, Kind, Scope, Setup};
use crate::results::{CaseResult, Reason, Report, Status};

/// The faults that fit the answers seen so far.
pub(crate) struct Evidence {
    pub(super) suspects: Vec<&'static Fault>,
    has_wrong_answer: bool,
}

impl Evidence {
    pub(crate) fn new(kind: Kind, scope: Scope) -> Self {
        Self { suspects: kind.faults(scope).collect(), has_wrong_answer: false }
    }

    /// It is quickest to add the wrong answers first, as they rule out the most.
    pub(crate) fn add(&mut self, setup: &dyn Setup, answer: &dyn Answer, is_wrong: bool) {
        self.has_wrong_answer |= is_wrong;
        if let Some(Ok(solution)) = (!self.suspects.is_empty()).then(|| setup.solve()) {
            // Where a fault's answer can't be worked out, it explains no wrong one.
            self.suspects.retain(|fault| solution.could_answer(fault, answer).unwrap_or(!is_wrong));
        }
    }

    pub(crate) fn ids(&self) -> Vec<String> {
        self.suspects
            .iter()
            .filter(|_| self.has_wrong_answer)
            .map(|fault| fault.id.clone())
            .collect()
    }
}

/// The ids for a report; `None` if it judged no program.
pub(crate) fn likely_faults(report: &Report) -> Option<Vec<String>> {
    let scope = report.header.solver_options?.scope();
    let of_kind = |&kind: &Kind| {
        let cases = || report.cases().filter(move |case| case.kind.as_deref() == Some(kind.name()));
        let wrong = || cases().filter(|case| case.reason == Some(Reason::Wrong));
        let mut evidence = Evidence::new(kind, scope);
        let right = cases().filter(|case| case.status == Status::Pass);
        for case in wrong().chain(wrong().next().map(|_| right).into_iter().flatten()) {
            if evidence.suspects.is_empty() || add_result(&mut evidence, case).is_none() {
                return Vec::new();
            }
        }
        evidence.ids()
    };
    Some(KINDS.par_iter().flat_map_iter(of_kind).collect())
}

/// `None` if the report was changed, so that the case can't be read back.
fn add_result(evidence: &mut Evidence, case: &CaseResult) -> Option<()> {
    let setup = case.restore_setup()?.ok()?;
    let answer = setup.restore_answer(case.answer.as_ref()?).ok()?;
    evidence.add(&*setup, &*answer, case.status != Status::Pass);
    Some(())
}
