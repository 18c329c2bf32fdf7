//! Advice for someone whose program fails for a reason that no single case shows.

use crate::puzzle::{Exclusion, Fault, KINDS};
use crate::results::{CaseResult, Reason, Report, Status};
use crate::text::{counted, joined};

/// A longer list of likely faults says too little to be worth reading.
const MAX_FAULTS_NAMED: usize = 6;

const FLUSH: &str = "under `--keep-alive` a program must answer each line as it comes, and flush its output \
                     (Python: `print(..., flush=True)`; C: `fflush(stdout)`)";

/// What to try when the very first case fails for this reason.
pub(crate) fn for_first_case(reason: Reason, keep_alive: bool) -> Option<&'static str> {
    (keep_alive && reason == Reason::Timeout).then_some(FLUSH)
}

/// One sentence for each puzzle among `ids`.
pub(crate) fn for_likely_faults(ids: &[String]) -> Vec<String> {
    let of_kind = |prefix: &str| {
        let faults =
            ids.iter().filter(|id| id.starts_with(prefix)).filter_map(|id| Fault::with_id(id));
        match &faults.map(|fault| &*fault.summary).collect::<Vec<_>>()[..] {
            [] => None,
            few if few.len() <= MAX_FAULTS_NAMED => {
                Some(format!("its answers are those of a program that {}", few.join("; or that ")))
            }
            many => Some(format!(
                "{} fit its {prefix} answers; more cases would tell them apart",
                counted(many.len(), "known fault")
            )),
        }
    };
    KINDS.iter().filter_map(|kind| of_kind(kind.name())).collect()
}

pub(crate) fn for_run(report: &Report) -> Vec<String> {
    let Some(options) = report.header.solver_options else { return Vec::new() };
    let judged =
        || report.cases().filter(|case| matches!(case.status, Status::Pass | Status::Fail));
    let mut hints = for_likely_faults(report.header.likely_faults.as_deref().unwrap_or_default());

    let is_lost = |case: &CaseResult| {
        case.answer.is_none() && matches!(case.reason, Some(Reason::Crash | Reason::Unreadable))
    };
    let of_kind =
        |name: &'static str| judged().filter(move |case| case.kind.as_deref() == Some(name));
    let tried = KINDS.iter().map(|kind| kind.name()).filter(|&name| of_kind(name).next().is_some());
    let (lost, known): (Vec<_>, Vec<_>) = tried.partition(|&name| of_kind(name).all(is_lost));
    if !lost.is_empty() {
        let advice = match &known[..] {
            [] => {
                "check the command and `--protocol`, and choose its puzzle with `--kind`".to_owned()
            }
            known => {
                format!("if it doesn't solve those, add `--kind {}`", joined(known, " --kind "))
            }
        };
        hints.push(format!(
            "the program crashed or was unreadable on every {} case; {advice}",
            lost.join(" and ")
        ));
    }

    let first_reason = judged().next().and_then(|case| case.reason);
    hints.extend(
        first_reason
            .and_then(|reason| for_first_case(reason, options.keep_alive))
            .map(String::from),
    );

    for exclusion in Exclusion::ALL {
        if let count @ 1.. = report.cases().filter(|case| case.needs == Some(exclusion)).count() {
            let (cases, flag) = (counted(count, "case"), exclusion.flag());
            hints.push(format!(
                "skipped {cases} {}; `{flag}` includes them",
                exclusion.description()
            ));
        }
    }
    hints
}
