//! What grading found. Its fields are those of `grades.json`.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use crate::data::Json;
use crate::results::{Diagnosis, ProgramOptions, Reason, RunOutcome, Signal};
use crate::text::{counted, grouped};

#[derive(Serialize)]
pub(crate) struct Grades {
    pub(crate) kind: &'static str,
    pub(crate) seed: u64,
    pub(crate) seconds: f64,
    pub(crate) options: ProgramOptions,
    pub(crate) fuzz: usize,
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

#[derive(Clone, Serialize)]
pub(crate) struct Grade {
    pub(crate) rank: usize,
    /// Its place among the submissions in its language.
    pub(crate) language_rank: usize,
    pub(crate) name: String,
    pub(crate) language: String,
    /// The counted code. With `uncounted_bytes`, it makes the size of the file.
    pub(crate) bytes: u64,
    pub(crate) uncounted_bytes: u64,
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
    #[serde(flatten)]
    pub(crate) diagnosis: Diagnosis,
    pub(crate) note: Option<String>,
    pub(crate) build_log: Option<String>,
}

#[derive(Clone, Serialize)]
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

    /// With nothing `expected`, only `Accepted` will do.
    pub(super) fn meets(self, expected: Option<Expected>) -> bool {
        let folder = match self {
            Self::Accepted => None,
            Self::BuildError => return false,
            Self::Failed(Reason::Wrong | Reason::Unreadable | Reason::OutputLimit) => {
                Some(Expected::WrongAnswer)
            }
            Self::Failed(Reason::Timeout) => Some(Expected::TimeLimitExceeded),
            Self::Failed(Reason::Crash | Reason::MemoryLimit) => Some(Expected::RunTimeError),
        };
        folder == expected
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
            .find(|expected| expected.folder() == name)
    }

    pub(crate) fn folder(self) -> &'static str {
        match self {
            Self::WrongAnswer => "wrong_answer",
            Self::TimeLimitExceeded => "time_limit_exceeded",
            Self::RunTimeError => "run_time_error",
        }
    }
}

/// What a submission is ranked by. The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Accepted { bytes: u64 },
    Failed { tenths_of_points: Reverse<u32> },
    BuildError,
}

impl Standing {
    fn of(grade: &Grade) -> Self {
        match grade.verdict {
            GradeVerdict::Accepted => Self::Accepted { bytes: grade.bytes },
            GradeVerdict::Failed(_) => {
                Self::Failed { tenths_of_points: Reverse((grade.points * 10.0) as u32) }
            }
            GradeVerdict::BuildError => Self::BuildError,
        }
    }
}

/// Gives out places to standings that come best first.
#[derive(Default)]
struct Ranking {
    entrants: usize,
    last_standing: Option<Standing>,
    last_place: usize,
}

impl Ranking {
    fn place(&mut self, standing: Standing) -> usize {
        self.entrants += 1;
        if self.last_standing != Some(standing) {
            self.last_standing = Some(standing);
            self.last_place = self.entrants;
        }
        self.last_place
    }
}

impl Grades {
    /// Accepted programs come first, shortest first, and the rest by their points. Equals share a rank.
    pub(super) fn rank(&mut self) {
        self.submissions.sort_by_cached_key(|grade| (Standing::of(grade), grade.name.clone()));
        let mut overall = Ranking::default();
        let mut by_language: BTreeMap<String, Ranking> = BTreeMap::new();
        for grade in &mut self.submissions {
            let standing = Standing::of(grade);
            let within_language = by_language.entry(grade.language.clone()).or_default();
            grade.rank = overall.place(standing);
            grade.language_rank = within_language.place(standing);
        }
    }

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
            .map(|Omission { name, reason }| format!("{name} was not graded: {reason}"));
        self.problems.iter().cloned().chain(not_graded)
    }

    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        self.left_out
            .iter()
            .map(|Omission { name, reason }| format!("{name} was left out: {reason}"))
    }

    /// `3 submissions: 2 accepted, 1 not graded`.
    pub(crate) fn tally(&self) -> String {
        let mut accepted = 0;
        let mut not_accepted = 0;
        let mut failed_as_expected = 0;
        let mut not_as_expected = 0;
        for grade in &self.submissions {
            match grade.expected {
                None if grade.as_expected => accepted += 1,
                None => not_accepted += 1,
                Some(_) if grade.as_expected => failed_as_expected += 1,
                Some(_) => not_as_expected += 1,
            }
        }

        let total = counted(self.submissions.len() + self.not_graded.len(), "submission");
        let mut tally = format!("{total}: {} accepted", grouped(accepted));
        let others = [
            (failed_as_expected, "failed as expected"),
            (not_as_expected, "not as expected"),
            (not_accepted, "not accepted"),
            (self.not_graded.len(), "not graded"),
        ];
        for (count, label) in others {
            if count > 0 {
                tally += &format!(", {} {label}", grouped(count));
            }
        }
        tally
    }
}
