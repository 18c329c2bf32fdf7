//! Reading a solver's answers back from a report, which may have been merged from shards.

use super::{Observation, diagnose};
use crate::base::parallel;
use crate::puzzle::{Answer, KINDS, Kind, Scope, Setup};
use crate::results::{CaseResult, Diagnosis, Reason, Report, Status};

struct Restored {
    setup: Box<dyn Setup>,
    answer: Option<Box<dyn Answer>>,
    reason: Option<Reason>,
    is_right_alone: bool,
}

/// Fills in the diagnosis of a report that judged a program.
pub(crate) fn diagnose_report(report: &mut Report) {
    let Some(options) = report.header.solver_options else { return };
    let of_kind = |&kind: &Kind| diagnose_kind(report, kind, options.scope());
    let parts = parallel::filter_map(KINDS, of_kind);
    let mut diagnosis = Diagnosis::default();
    for part in parts {
        diagnosis.append(part);
    }
    report.header.set_diagnosis(diagnosis);
}

/// `None` if nothing failed, or the report was changed so that a case can't be read back.
fn diagnose_kind(report: &Report, kind: Kind, scope: Scope) -> Option<Diagnosis> {
    let is_judged = |case: &&CaseResult| {
        case.kind.as_deref() == Some(kind.name())
            && (case.status == Status::Pass || case.reason.is_some())
    };
    if !report.cases().filter(is_judged).any(|case| case.reason.is_some()) {
        return None;
    }
    let cases: Vec<_> = report.cases().filter(is_judged).collect();
    let restored: Vec<_> =
        parallel::map(&cases, |case| restore(case)).into_iter().collect::<Option<_>>()?;
    let mut observations = Vec::new();
    for &Restored { ref setup, ref answer, reason, is_right_alone } in &restored {
        let answer = answer.as_deref();
        observations.push(Observation { setup: &**setup, answer, reason, is_right_alone });
    }
    Some(diagnose(kind, scope, &observations))
}

fn restore(case: &CaseResult) -> Option<Restored> {
    let setup = case.restore_setup()?.ok()?;
    let answer = match &case.answer {
        Some(answer) => setup.restore_answer(answer).ok(),
        None => None,
    };
    let is_right_alone = case.details.as_ref().is_some_and(|details| details.right_alone);
    Some(Restored { setup, answer, reason: case.reason, is_right_alone })
}
