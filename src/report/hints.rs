//! Advice for someone whose program fails for a reason that no single case shows.

use super::{CaseResult, Reason, Report, Status};
use crate::puzzle::KINDS;
use crate::text::{counted, joined};

/// How the message of a case starts when it is skipped for lack of `--extended`.
const BEYOND: &str = "beyond the published puzzle";

const FLUSH: &str = "under `--keep-alive` a program must answer each line as it comes, and flush its output \
                     (Python: `print(..., flush=True)`; C: `fflush(stdout)`)";

impl Reason {
    /// What to try when the very first case fails for this reason.
    pub(crate) fn first_case_hint(self, keep_alive: bool) -> Option<&'static str> {
        (keep_alive && self == Self::Timeout).then_some(FLUSH)
    }
}

impl CaseResult {
    pub(crate) fn beyond_puzzle_message(what: &str) -> String {
        format!("{BEYOND} ({what}); `--extended` includes it")
    }
}

impl Report {
    pub(crate) fn hints(&self) -> Vec<String> {
        let Some(options) = self.header.solver_options else { return Vec::new() };
        let judged =
            || self.cases().filter(|case| matches!(case.status, Status::Pass | Status::Fail));
        let mut hints = Vec::new();

        let is_lost =
            |case: &CaseResult| matches!(case.reason, Some(Reason::Crash | Reason::Unreadable));
        let of_kind =
            |name: &'static str| judged().filter(move |case| case.kind.as_deref() == Some(name));
        let tried =
            KINDS.iter().map(|kind| kind.name()).filter(|&name| of_kind(name).next().is_some());
        let (lost, known): (Vec<_>, Vec<_>) = tried.partition(|&name| of_kind(name).all(is_lost));
        if !lost.is_empty() {
            let advice = match &known[..] {
                [] => "check the command and `--protocol`, and choose its puzzle with `--kind`"
                    .to_owned(),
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
                .and_then(|reason| reason.first_case_hint(options.keep_alive))
                .map(String::from),
        );

        let is_beyond = |case: &&CaseResult| {
            case.status == Status::Skip && case.message().is_some_and(|it| it.starts_with(BEYOND))
        };
        match self.cases().filter(is_beyond).count() {
            0 => {}
            count => hints.push(format!(
                "skipped {} {BEYOND}; `--extended` includes them",
                counted(count, "case")
            )),
        }
        hints
    }
}
