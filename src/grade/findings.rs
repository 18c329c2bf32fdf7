//! What a trial found out about one submission.

use crate::judge::{Counterexample, Outcome};
use crate::results::{Diagnosis, RequestFormat, Usage};

pub(super) struct Findings {
    /// One for each case. `None` if it was not asked.
    pub(super) outcomes: Vec<Option<Outcome>>,
    pub(super) stop: Option<EarlyStop>,
    pub(super) fuzzing: Fuzzing,
    /// There is one unless it passed everything.
    pub(super) counterexample: Option<Counterexample>,
    pub(super) diagnosis: Diagnosis,
    /// Whether it had to answer each line as it came, under `--keep-alive`.
    pub(super) is_kept_alive: bool,
    pub(super) usage: Option<Usage>,
    /// The other `--protocol`, if it passed no case and would do better with that one.
    pub(super) better_protocol: Option<RequestFormat>,
}

/// Why some cases were not asked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EarlyStop {
    /// It kept going over the limit on time or memory.
    OverLimits,
    /// It crashed or was unreadable on each of some cases spread over the suite.
    NoAnswers,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fuzzing {
    /// It failed a case, or `--fuzz` is 0.
    NotRun,
    Passed,
    Failed,
}
