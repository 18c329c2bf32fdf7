//! Advice for someone whose program fails for a reason that no single case shows.

use crate::base::text::{counted, joined};
use crate::puzzle::{Exclusion, KINDS, Kind};
use crate::results::{CaseResult, Diagnosis, Reason, Report, Status};
use crate::solver::CLOSURE_NAME;

const KEEPS_STATE: &str = "it fails after other cases, but is right in a fresh process: it keeps state between calls, \
                           as in a global or a default argument, or else it is wrong at random";

pub(crate) const FLUSH: &str = "under `--keep-alive` a program must answer each line as it comes, and flush its output \
                     (Python: `print(..., flush=True)`; C: `fflush(stdout)`)";

/// What to try when the very first case fails for this reason.
pub(crate) fn for_first_case(reason: Reason, keep_alive: bool) -> Option<&'static str> {
    (keep_alive && reason == Reason::Timeout).then_some(FLUSH)
}

/// One sentence of a diagnosis.
pub(crate) struct Conclusion {
    pub(crate) text: String,
    /// The puzzle whose wrong answers it is about, if it names a known fault.
    pub(crate) fault_in: Option<Kind>,
}

/// One for each puzzle with a likely fault, and then any pattern. `reasons` are those of the failures.
pub(crate) fn conclusions(
    diagnosis: &Diagnosis,
    mut reasons: impl Iterator<Item = Reason>,
) -> Vec<Conclusion> {
    let general = |text: &str| Conclusion { text: text.to_owned(), fault_in: None };
    if diagnosis.keeps_state {
        return vec![general(KEEPS_STATE)];
    }
    let has_other_failures = reasons.any(|reason| reason != Reason::Wrong);
    let mut conclusions = Vec::new();
    for &kind in KINDS {
        let faults = diagnosis.singled_out(kind);
        if faults.is_empty() {
            continue;
        }
        let summary = joined(faults.iter().map(|fault| &fault.summary), ", and also ");
        let text = if has_other_failures {
            format!(
                "its wrong answers are those of a program that {summary}; that doesn't explain its other failures"
            )
        } else {
            format!("its answers are those of a program that {summary}")
        };
        conclusions.push(Conclusion { text, fault_in: Some(kind) });
    }
    conclusions.extend(diagnosis.failure_pattern.as_deref().map(general));
    conclusions
}

/// The texts of [`conclusions`].
pub(crate) fn for_diagnosis(
    diagnosis: &Diagnosis,
    reasons: impl Iterator<Item = Reason>,
) -> Vec<String> {
    conclusions(diagnosis, reasons).into_iter().map(|conclusion| conclusion.text).collect()
}

pub(crate) fn reasons(report: &Report) -> impl Iterator<Item = Reason> {
    report.cases().filter_map(CaseResult::reason)
}

/// The diagnosis of a run, if it judged a solver.
pub(crate) fn run_diagnosis(report: &Report) -> Vec<String> {
    if report.header.likely_faults.is_none() {
        return Vec::new();
    }
    for_diagnosis(&report.header.diagnosis(), reasons(report))
}

/// What to try in asking the solver of a run, or in answering. The diagnosis is not among these.
pub(crate) fn run_advice(report: &Report) -> Vec<String> {
    let Some(options) = report.header.solver_options else { return Vec::new() };
    let mut hints = Vec::from_iter(for_skipped_cases(report));
    // A function's failures show how it was called, and it is never asked several kinds.
    if !options.function {
        hints.extend(for_kinds_never_answered(report));
    }
    if let Some(reason) = judged(report).next().and_then(|first| first.reason) {
        hints.extend(for_first_case(reason, options.keep_alive).map(String::from));
    }
    if let Some(case) = report.cases().find(|case| case.reason == Some(Reason::OutputLimit))
        && let Some(kind) = case.kind.as_deref().and_then(Kind::named)
    {
        hints.extend(kind.puzzle.too_long_help.map(String::from));
    }
    // A closure can't give more than it does.
    if report.header.solver.as_deref() != Some(CLOSURE_NAME) && !report.header.keeps_state {
        hints.extend(for_wrong_answers(report).map(String::from));
    }
    hints
}

fn for_skipped_cases(report: &Report) -> Option<String> {
    let mut parts = Vec::new();
    for exclusion in Exclusion::ALL {
        let count = report.cases().filter(|case| case.needs == Some(exclusion)).count();
        if count > 0 {
            parts.push(format!("`{}` adds {}", exclusion.flag(), counted(count, "skipped case")));
        }
    }
    if parts.is_empty() {
        return None;
    }
    Some(parts.join("; "))
}

/// The advice of the first wrong answer to any puzzle.
fn for_wrong_answers(report: &Report) -> Option<&'static str> {
    KINDS.iter().find_map(|kind| {
        let is_wrong = |case: &&CaseResult| {
            case.reason == Some(Reason::Wrong) && case.kind.as_deref() == Some(kind.name())
        };
        let case = report.cases().find(is_wrong)?;
        case.restore_setup()?.ok()?.restore_answer(case.answer.as_ref()?).ok()?.advice()
    })
}

fn judged(report: &Report) -> impl Iterator<Item = &CaseResult> {
    report.cases().filter(|case| matches!(case.status, Status::Pass | Status::Fail))
}

fn for_kinds_never_answered(report: &Report) -> Option<String> {
    let is_lost = |case: &CaseResult| {
        case.answer.is_none() && matches!(case.reason, Some(Reason::Crash | Reason::Unreadable))
    };
    let mut lost = Vec::new();
    let mut answered = Vec::new();
    for name in KINDS.iter().map(|kind| kind.name()) {
        let mut own = judged(report).filter(|case| case.kind.as_deref() == Some(name)).peekable();
        if own.peek().is_none() {
            continue;
        }
        if own.all(is_lost) { lost.push(name) } else { answered.push(name) }
    }
    if lost.is_empty() {
        return None;
    }
    let advice = if answered.is_empty() {
        "check the command and `--protocol`, and choose its puzzle with `--kind`".to_owned()
    } else {
        format!("if it doesn't solve those, add `--kind {}`", joined(answered, " --kind "))
    };
    Some(format!(
        "the program crashed or was unreadable on every {} case; {advice}",
        lost.join(" and ")
    ))
}
