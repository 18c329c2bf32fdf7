//! The result of a whole run, and the one rule that says how it went.

use std::ops::Not;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{CaseResult, Change, Comparison, Diagnosis, PathId, ProgramOptions, Status};
use crate::base::control::Signal;
use crate::base::text::{counted, grouped, joined, quoted};
use crate::suite::Selection;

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
    /// The holmgang that wrote a stored report. A new one is always given this holmgang's.
    #[serde(default, skip_serializing)]
    pub(crate) version: String,
    pub(crate) seed: u64,
    pub(crate) seconds: f64,
    pub(crate) selection: Selection,
    /// One for each of the selection's paths, by which a run from another folder knows it again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) path_ids: Vec<PathId>,
    /// How many cases were loaded and left out, those of other shards included.
    #[serde(default)]
    pub(crate) not_selected: usize,
    /// Each setting of the file that left one out, such as `kind: [grid]`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) not_selected_by: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) shard: Option<ShardRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) solver: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) solver_options: Option<ProgramOptions>,
    /// The worst of any answer of the program.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) usage: Option<Usage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) likely_faults: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) likely_together: Vec<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) failure_pattern: Option<String>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) keeps_state: bool,
    /// How many generated setups were asked after the cases.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) fuzzed: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) min_cases: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) interrupted: Option<Signal>,
    /// What was wrong with the run itself, as against any case. Each one makes it exit 2.
    pub(crate) problems: Vec<String>,
    pub(crate) warnings: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) comparison: Option<Comparison>,
}

impl Header {
    /// It is kept as separate fields: to flatten it, serde would copy all the cases as it reads.
    pub(crate) fn diagnosis(&self) -> Diagnosis {
        Diagnosis {
            likely_faults: self.likely_faults.clone().unwrap_or_default(),
            likely_together: self.likely_together.clone(),
            failure_pattern: self.failure_pattern.clone(),
            keeps_state: self.keeps_state,
        }
    }

    /// Such as "4 not selected, because of the setting `kind: [grid]`". `None` if all were.
    pub(crate) fn what_was_not_selected(&self) -> Option<String> {
        if self.not_selected == 0 {
            return None;
        }
        let count = format!("{} not selected", grouped(self.not_selected));
        let settings = joined(self.not_selected_by.iter().map(|text| quoted(text)), " and ");
        Some(match self.not_selected_by.len() {
            0 => count,
            1 => format!("{count}, because of the setting {settings}"),
            _ => format!("{count}, because of the settings {settings}"),
        })
    }

    pub(crate) fn set_diagnosis(&mut self, diagnosis: Diagnosis) {
        self.likely_faults = Some(diagnosis.likely_faults);
        self.likely_together = diagnosis.likely_together;
        self.failure_pattern = diagnosis.failure_pattern;
        self.keeps_state = diagnosis.keeps_state;
    }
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

/// What a program used. Either may be the worst of several answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Usage {
    pub(crate) cpu_seconds: f64,
    pub(crate) peak_mib: f64,
}

impl Usage {
    /// Rounded to the millisecond, and to a tenth of a MiB.
    pub(crate) fn new(cpu: Duration, peak_kib: u64) -> Self {
        Self {
            cpu_seconds: cpu.as_millis() as f64 / 1e3,
            peak_mib: (peak_kib as f64 / 102.4).round() / 10.0,
        }
    }

    pub(crate) fn worst(a: Option<Self>, b: Option<Self>) -> Option<Self> {
        match (a, b) {
            (Some(a), Some(b)) => Some(Self {
                cpu_seconds: a.cpu_seconds.max(b.cpu_seconds),
                peak_mib: a.peak_mib.max(b.peak_mib),
            }),
            _ => a.or(b),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RunOutcome {
    Passed,
    Failed,
    /// Something couldn't be checked.
    Error,
    Interrupted(Signal),
}

impl RunOutcome {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Error => "error",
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

    pub(crate) fn evaluated(self) -> usize {
        self.pass + self.fail + self.xfail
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

    pub(crate) fn push(&mut self, case: CaseResult) {
        let mut cases: Vec<_> = self.files.drain(..).flatten().collect();
        cases.push(case);
        self.summary = Summary::of(&cases);
        self.files = Self::by_file(cases);
    }

    /// A run that couldn't start. Its red reports take the place of any old green ones.
    pub(crate) fn of_problem(problem: String) -> Self {
        Self::new(Header { problems: vec![problem], ..Header::default() }, Vec::new())
    }

    /// Whether `holmgang run` would exit 0: some case was evaluated, and no case failed or was an error.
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
            RunOutcome::Error
        } else if self.summary.fail > self.header.comparison.as_ref().map_or(0, Comparison::allowed)
        {
            RunOutcome::Failed
        } else if has(Status::Cancelled) {
            // No run stops for no reason, but a report that says so must still not be green.
            RunOutcome::Error
        } else {
            RunOutcome::Passed
        }
    }

    /// Whether `case` fails without counting toward the exit code.
    pub(crate) fn allows(&self, case: &CaseResult) -> bool {
        (case.status, case.change) == (Status::Fail, Some(Change::KnownFailure))
            && self.header.comparison.as_ref().is_some_and(|comparison| comparison.allow_known)
    }

    /// One shard can't tell, so it leaves this to `merge`. `advice` follows any problem.
    pub(crate) fn check_min_cases(&mut self, advice: Option<String>) {
        let Some(min) = self.header.min_cases else { return };
        let is_whole = self.header.shard.as_ref().is_none_or(|shard| shard.count == 1)
            && self.summary.cancelled == 0;
        if !is_whole || self.summary.evaluated() as u64 >= min {
            return;
        }
        let cases = counted(self.summary.evaluated(), "case");
        let problem =
            format!("the run evaluated {cases}, but `--min-cases` asks for {}", grouped(min));
        if !self.header.problems.contains(&problem) {
            self.header.problems.push(problem);
            self.header.problems.extend(advice);
        }
    }

    /// Whether a problem kept it from starting, as when its program can't be run.
    pub(crate) fn was_refused(&self) -> bool {
        let has_left_all = self.summary.total == 0
            || (self.summary.evaluated() == 0 && self.summary.cancelled > 0);
        has_left_all && !self.header.problems.is_empty() && self.header.interrupted.is_none()
    }

    /// Sorts `cases` as a run does, and groups them by file.
    pub(crate) fn by_file(mut cases: Vec<CaseResult>) -> Vec<Vec<CaseResult>> {
        cases.sort_by(|a, b| (&a.file, a.line, a.index).cmp(&(&b.file, b.line, b.index)));
        let mut files: Vec<Vec<CaseResult>> = Vec::new();
        for case in cases {
            match files.last_mut() {
                Some(file) if file[0].file == case.file => file.push(case),
                _ => files.push(vec![case]),
            }
        }
        files
    }

    /// Each reason, beyond its cases, why this run is not green.
    pub(crate) fn complaints(&self) -> impl Iterator<Item = &str> {
        let interruption = self.header.interrupted.map(|_| "the run was interrupted");
        self.header.problems.iter().map(String::as_str).chain(interruption)
    }
}
