//! What grading found. Its fields are those of `grades.json`.

use serde::{Serialize, Serializer};

use super::failures::Failures;
use super::page_name::PageName;
use super::points::{Score, WeightedPart};
use crate::base::control::Signal;
use crate::base::text::{counted, grouped};
use crate::grade::hand_ins::expected::Expected;
use crate::grade::hand_ins::omission::Omission;
use crate::grade::trials::ways::Way;
use crate::judge::StoredCounterexample;
use crate::results::{Diagnosis, ProgramOptions, Reason, RequestFormat, RunOutcome};

#[derive(Serialize)]
pub(crate) struct Grades {
    pub(crate) kind: &'static str,
    pub(crate) seed: u64,
    pub(crate) seconds: f64,
    pub(crate) options: ProgramOptions,
    pub(crate) fuzz: usize,
    pub(crate) all_or_nothing: bool,
    pub(crate) weights: Vec<WeightedPart>,
    /// The name of the function, if Python and JavaScript were judged as functions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) functions: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) interrupted: Option<Signal>,
    pub(crate) problems: Vec<String>,
    pub(crate) not_graded: Vec<Omission>,
    pub(crate) left_out: Vec<Omission>,
    /// Best first.
    pub(crate) submissions: Vec<Grade>,
}

#[derive(Clone, Serialize)]
pub(crate) struct Grade {
    pub(crate) rank: usize,
    /// Its place among the submissions in its language.
    pub(crate) language_rank: usize,
    pub(crate) name: String,
    /// As its author may be told it.
    #[serde(skip)]
    pub(crate) own_name: String,
    pub(crate) language: String,
    /// The counted code. With `uncounted_bytes`, it makes the size of the file.
    pub(crate) bytes: u64,
    pub(crate) uncounted_bytes: u64,
    pub(crate) verdict: GradeVerdict,
    /// What its folder says of it.
    pub(crate) expected: Option<Expected>,
    pub(crate) as_expected: bool,
    pub(crate) passed: usize,
    pub(crate) total: usize,
    pub(crate) points: f64,
    /// `None` if it was never asked.
    pub(crate) way: Option<Way>,
    pub(crate) cpu_seconds: Option<f64>,
    pub(crate) peak_mib: Option<f64>,
    pub(crate) counterexample: Option<StoredCounterexample>,
    /// For the pages: the counterexample, and the smallest failure of each other reason.
    #[serde(skip)]
    pub(crate) examples: Vec<Example>,
    #[serde(flatten)]
    pub(crate) diagnosis: Diagnosis,
    pub(crate) note: Option<String>,
    pub(crate) build_log: Option<String>,
    pub(crate) feedback: PageName,
    pub(crate) scores: Vec<Score>,
    #[serde(flatten)]
    pub(crate) failures: Failures,
    /// Whether it gave no first answer in time, in a process that was to be kept.
    pub(crate) may_not_flush: bool,
    pub(crate) better_protocol: Option<RequestFormat>,
}

#[derive(Clone)]
pub(crate) struct Example {
    pub(crate) found: StoredCounterexample,
    /// The command with which its author can see the failure again.
    pub(crate) replay: Option<String>,
}

impl Grade {
    /// Whether it did what its folder expects. With nothing expected, it must be accepted.
    pub(crate) fn meets_expectation(&self) -> bool {
        let expected = match self.expected {
            None | Some(Expected::Accepted) => return self.verdict == GradeVerdict::Accepted,
            Some(Expected::PartiallyAccepted) => return self.passed > 0 && self.points < 100.0,
            Some(expected) => expected,
        };
        let mut reasons: Vec<_> =
            self.failures.by_reason.iter().map(|count| count.reason).collect();
        // A failure in fuzzing shows only here.
        if let GradeVerdict::Failed(reason) = self.verdict {
            reasons.push(reason);
        }
        expected.is_met_by(&reasons)
    }

    pub(crate) fn has_failed_as_expected(&self) -> bool {
        self.as_expected && self.verdict != GradeVerdict::Accepted
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum GradeVerdict {
    Accepted,
    BuildError,
    Failed(Reason),
}

impl GradeVerdict {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::BuildError => "build_error",
            Self::Failed(reason) => reason.word(),
        }
    }
}

impl Serialize for GradeVerdict {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.word())
    }
}

impl Grades {
    pub(crate) fn has_uncounted_bytes(&self) -> bool {
        self.submissions.iter().any(|grade| grade.uncounted_bytes > 0)
    }

    pub(crate) fn has_several_languages(&self) -> bool {
        self.submissions.windows(2).any(|pair| pair[0].language != pair[1].language)
    }

    pub(crate) fn outcome(&self) -> RunOutcome {
        if let Some(signal) = self.interrupted {
            RunOutcome::Interrupted(signal)
        } else if self.errors().next().is_some() {
            RunOutcome::Error
        } else if self.submissions.iter().all(|grade| grade.as_expected) {
            RunOutcome::Passed
        } else {
            RunOutcome::Failed
        }
    }

    pub(crate) fn errors(&self) -> impl Iterator<Item = String> {
        let not_graded = self
            .not_graded
            .iter()
            .filter(|omission| !omission.is_cut_short)
            .map(|Omission { name, reason, .. }| format!("{name} was not graded: {reason}"));
        self.problems.iter().cloned().chain(not_graded)
    }

    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        self.left_out
            .iter()
            .map(|Omission { name, reason, .. }| format!("{name} was left out: {reason}"))
    }

    /// `4 submissions: 2 accepted, 1 not accepted, 1 not graded; 1 failed as expected`.
    ///
    /// Before the semicolon each submission counts once, by its verdict.
    pub(crate) fn tally(&self) -> String {
        let mut accepted = 0;
        let mut failed_as_expected = 0;
        let mut not_as_expected = 0;
        for grade in &self.submissions {
            if grade.verdict == GradeVerdict::Accepted {
                accepted += 1;
            }
            if grade.has_failed_as_expected() {
                failed_as_expected += 1;
            } else if grade.expected.is_some() && !grade.as_expected {
                not_as_expected += 1;
            }
        }

        let total = counted(self.submissions.len() + self.not_graded.len(), "submission");
        let mut tally = format!("{total}: {} accepted", grouped(accepted));
        let not_accepted = self.submissions.len() - accepted;
        for part in
            labelled([(not_accepted, "not accepted"), (self.not_graded.len(), "not graded")])
        {
            tally += &format!(", {part}");
        }
        let by_folder = labelled([
            (failed_as_expected, "failed as expected"),
            (not_as_expected, "not as expected"),
        ]);
        if !by_folder.is_empty() {
            tally += &format!("; {}", by_folder.join(", "));
        }
        tally
    }
}

/// Each count that is not 0, with its label.
fn labelled(counts: [(usize, &str); 2]) -> Vec<String> {
    let mut parts = Vec::new();
    for (count, label) in counts {
        if count > 0 {
            parts.push(format!("{} {label}", grouped(count)));
        }
    }
    parts
}
