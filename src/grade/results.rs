//! What grading found. Its fields are those of `grades.json`.

use std::cmp::Reverse;

use serde::{Serialize, Serializer};

use crate::data::Json;
use crate::results::{ProgramOptions, Reason, RunOutcome, Signal};
use crate::text::{counted, grouped};

#[derive(Serialize)]
pub(crate) struct Grades {
    pub(crate) kind: &'static str,
    pub(crate) seed: u64,
    pub(crate) seconds: f64,
    pub(crate) options: ProgramOptions,
    pub(crate) fuzz: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) interrupted: Option<Signal>,
    pub(crate) problems: Vec<String>,
    pub(crate) not_graded: Vec<Omission>,
    pub(crate) left_out: Vec<Omission>,
    /// Best first.
    pub(crate) submissions: Vec<Grade>,
}

#[derive(Serialize)]
pub(crate) struct Omission {
    name: String,
    reason: String,
}

impl Omission {
    pub(super) fn new(name: &str, reason: String) -> Self {
        Self { name: name.to_owned(), reason }
    }
}

#[derive(Serialize)]
pub(crate) struct Grade {
    pub(crate) rank: usize,
    pub(crate) name: String,
    pub(crate) language: String,
    pub(crate) bytes: u64,
    pub(crate) verdict: GradeVerdict,
    /// What its folder says of it, if that is not to be accepted.
    pub(crate) expected: Option<Expected>,
    pub(crate) as_expected: bool,
    pub(crate) passed: usize,
    pub(crate) total: usize,
    pub(crate) points: f64,
    pub(crate) cpu_seconds: Option<f64>,
    pub(crate) peak_mib: Option<f64>,
    pub(crate) counterexample: Option<StoredCounterexample>,
    pub(crate) likely_faults: Vec<String>,
    pub(crate) note: Option<String>,
    pub(crate) build_log: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct StoredCounterexample {
    pub(crate) name: String,
    pub(crate) setup: Json,
    pub(crate) answer: Option<Json>,
    pub(crate) right_answer: Option<Json>,
    pub(crate) reason: Reason,
    pub(crate) message: String,
    pub(crate) input: Option<String>,
    pub(crate) stdout: Option<String>,
    pub(crate) stderr: Option<String>,
}

impl StoredCounterexample {
    /// `fuzz --format json` gives the same.
    pub(crate) fn new(found: &crate::judge::Counterexample, seed: u64) -> Self {
        let (setup, details) = (&*found.setup, &found.failure.details);
        let rng = crate::suite::Identity::unnamed(setup).rng(seed);
        Self {
            name: crate::suite::default_name(setup),
            setup: setup.write().to_json(),
            answer: found.answer.as_ref().map(|answer| answer.write().to_json()),
            right_answer: setup.solve().ok().map(|solution| solution.pick(rng).write().to_json()),
            reason: found.failure.reason,
            message: found.failure.message.clone(),
            input: details.input.clone(),
            stdout: details.stdout.clone(),
            stderr: details.stderr.clone(),
        }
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

    pub(super) fn meets(self, expected: Option<Expected>) -> bool {
        let class = match self {
            Self::Accepted => None,
            Self::BuildError => return false,
            Self::Failed(Reason::Wrong | Reason::Unreadable | Reason::OutputLimit) => {
                Some(Expected::WrongAnswer)
            }
            Self::Failed(Reason::Timeout) => Some(Expected::TimeLimitExceeded),
            Self::Failed(Reason::Crash | Reason::MemoryLimit) => Some(Expected::RunTimeError),
        };
        class == expected
    }
}

impl Serialize for GradeVerdict {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.word())
    }
}

/// The folders of a Kattis problem package.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Expected {
    WrongAnswer,
    TimeLimitExceeded,
    RunTimeError,
}

impl Expected {
    pub(super) fn of_folder(name: &str) -> Option<Self> {
        [Self::WrongAnswer, Self::TimeLimitExceeded, Self::RunTimeError]
            .into_iter()
            .find(|it| it.folder() == name)
    }

    pub(crate) fn folder(self) -> &'static str {
        match self {
            Self::WrongAnswer => "wrong_answer",
            Self::TimeLimitExceeded => "time_limit_exceeded",
            Self::RunTimeError => "run_time_error",
        }
    }
}

impl Grades {
    /// Accepted programs come first, shortest first, and the rest by their points. Equals share a rank.
    pub(super) fn rank(&mut self) {
        let merit = |it: &Grade| match it.verdict {
            GradeVerdict::Accepted => (0, Reverse(0), it.bytes),
            GradeVerdict::Failed(_) => (1, Reverse((it.points * 10.0) as u32), 0),
            GradeVerdict::BuildError => (2, Reverse(0), 0),
        };
        self.submissions.sort_by(|a, b| (merit(a), &a.name).cmp(&(merit(b), &b.name)));
        let mut rank = 1;
        for equals in self.submissions.chunk_by_mut(|a, b| merit(a) == merit(b)) {
            equals.iter_mut().for_each(|grade| grade.rank = rank);
            rank += equals.len();
        }
    }

    pub(crate) fn outcome(&self) -> RunOutcome {
        match self.interrupted {
            Some(signal) => RunOutcome::Interrupted(signal),
            None if self.errors().next().is_some() => RunOutcome::Error,
            None if self.submissions.iter().all(|grade| grade.as_expected) => RunOutcome::Passed,
            None => RunOutcome::Failed,
        }
    }

    pub(crate) fn errors(&self) -> impl Iterator<Item = String> {
        let not_graded =
            self.not_graded.iter().map(|it| format!("{} was not graded: {}", it.name, it.reason));
        self.problems.iter().cloned().chain(not_graded)
    }

    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        self.left_out.iter().map(|it| format!("{} was left out: {}", it.name, it.reason))
    }

    pub(crate) fn tally(&self) -> String {
        let count = |wanted: fn(&Grade) -> bool| {
            self.submissions.iter().filter(|grade| wanted(grade)).count()
        };
        let parts = [
            (count(|it| it.as_expected && it.expected.is_some()), "failed as expected"),
            (count(|it| !it.as_expected && it.expected.is_some()), "not as expected"),
            (count(|it| !it.as_expected && it.expected.is_none()), "not accepted"),
            (self.not_graded.len(), "not graded"),
        ];
        let parts: String = parts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, what)| format!(", {} {what}", grouped(count)))
            .collect();
        let all = counted(self.submissions.len() + self.not_graded.len(), "submission");
        format!(
            "{all}: {} accepted{parts}",
            grouped(count(|it| it.as_expected && it.expected.is_none()))
        )
    }
}
