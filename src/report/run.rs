//! The result of a whole run, and the one rule that says how it went.

use serde::{Deserialize, Serialize};

use super::case::{CaseResult, Status};
use crate::suite::Selection;
use crate::text::{grouped, joined};

/// The result of a run.
#[derive(Clone, Debug)]
pub struct Report {
    pub(crate) header: Header,
    pub(crate) summary: Summary,
    /// One list for each file that has any results, sorted by file and then by line.
    pub(crate) files: Vec<Vec<CaseResult>>,
}

/// The fields of `report.json` that describe the run as a whole.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) seed: u64,
    pub(crate) seconds: f64,
    pub(crate) selection: Selection,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) shard: Option<ShardRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) solver: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) solver_options: Option<SolverOptions>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) interrupted: Option<Signal>,
    /// What was wrong with the run itself, as against any case. Each one makes it exit 2.
    pub(crate) problems: Vec<String>,
    pub(crate) warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ShardRecord {
    pub(crate) index: u32,
    pub(crate) count: u32,
    /// How many entries all the shards hold between them.
    pub(crate) total: usize,
    /// A hash of those entries.
    pub(crate) digest: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SolverOptions {
    pub(crate) protocol: Protocol,
    pub(crate) keep_alive: bool,
    pub(crate) timeout: f64,
    pub(crate) extended: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Protocol {
    Json,
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Signal {
    #[serde(rename = "SIGHUP")]
    Hangup = 1,
    #[serde(rename = "SIGINT")]
    Interrupt = 2,
    #[serde(rename = "SIGTERM")]
    Terminate = 15,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RunOutcome {
    Passed,
    Failed,
    /// Something couldn't be checked.
    Broken,
    Interrupted(Signal),
}

impl RunOutcome {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Broken => "error",
            Self::Interrupted(_) => "interrupted",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Summary {
    pub(crate) total: usize,
    pass: usize,
    fail: usize,
    error: usize,
    xfail: usize,
    skip: usize,
    cancelled: usize,
}

impl Summary {
    pub(crate) fn of<'c>(cases: impl IntoIterator<Item = &'c CaseResult>) -> Self {
        let mut summary = Self::default();
        for case in cases {
            summary.total += 1;
            *summary.slot(case.status) += 1;
        }
        summary
    }

    pub(crate) fn count(mut self, status: Status) -> usize {
        *self.slot(status)
    }

    fn slot(&mut self, status: Status) -> &mut usize {
        match status {
            Status::Pass => &mut self.pass,
            Status::Fail => &mut self.fail,
            Status::Error => &mut self.error,
            Status::Xfail => &mut self.xfail,
            Status::Skip => &mut self.skip,
            Status::Cancelled => &mut self.cancelled,
        }
    }

    /// `2 passed, 1 failed`, with `paint` applied to each part.
    pub(crate) fn tally(self, paint: impl Fn(Status, String) -> String) -> String {
        let errors = if self.error == 1 { "error" } else { "errors" };
        let parts = [
            (Status::Pass, "passed"),
            (Status::Fail, "failed"),
            (Status::Error, errors),
            (Status::Xfail, "xfail"),
            (Status::Skip, "skipped"),
            (Status::Cancelled, "cancelled"),
        ];
        let shown = parts
            .into_iter()
            .filter(|&(status, _)| status == Status::Pass || self.count(status) > 0);
        joined(
            shown.map(|(status, word)| {
                paint(status, format!("{} {word}", grouped(self.count(status))))
            }),
            ", ",
        )
    }
}

impl Report {
    pub(crate) fn new(header: Header, mut files: Vec<Vec<CaseResult>>) -> Self {
        files.retain(|cases| !cases.is_empty());
        Self { header, summary: Summary::of(files.iter().flatten()), files }
    }

    /// Whether `holmgang run` would exit 0: some case was evaluated, and nothing failed or erred.
    pub fn passed(&self) -> bool {
        self.outcome() == RunOutcome::Passed
    }

    /// Every result, sorted by file and then by line.
    pub fn cases(&self) -> impl Iterator<Item = &CaseResult> {
        self.files.iter().flatten()
    }

    /// What was wrong with the run as a whole, such as that it evaluated no case.
    pub fn problems(&self) -> &[String] {
        &self.header.problems
    }

    pub(crate) fn outcome(&self) -> RunOutcome {
        let has = |status| self.summary.count(status) > 0;
        if let Some(signal) = self.header.interrupted {
            RunOutcome::Interrupted(signal)
        } else if has(Status::Error) || !self.header.problems.is_empty() {
            RunOutcome::Broken
        } else if has(Status::Fail) {
            RunOutcome::Failed
        } else if has(Status::Cancelled) {
            // No run stops for no reason, but a report that says so must still not be green.
            RunOutcome::Broken
        } else {
            RunOutcome::Passed
        }
    }

    /// Each reason, beyond its cases, why this run is not green.
    pub(crate) fn complaints(&self) -> impl Iterator<Item = &str> {
        let interruption = self.header.interrupted.map(|_| "the run was interrupted");
        self.header.problems.iter().map(String::as_str).chain(interruption)
    }
}
