//! Whether one answer is right, and if not, why.

use super::{Question, Ticket};
use crate::base::rng::Rng;
use crate::base::text::shorten;
use crate::process::Exceeded;
use crate::puzzle::{Answer, Author, Mismatch, Solution};
use crate::results::{Details, Reason};

/// An answer up to this [size](Answer::size) is kept, whatever the setup.
const ALWAYS_KEPT_SIZE: usize = 2500;
const MAX_MESSAGE_CHARS: usize = 2500;

pub(crate) struct Verdict {
    /// `None` if there was none that could be read, or it was too long to keep.
    pub(crate) answer: Option<Box<dyn Answer>>,
    pub(crate) failure: Option<Failure>,
}

#[derive(Clone)]
pub(crate) struct Failure {
    pub(crate) reason: Reason,
    pub(crate) message: String,
    pub(crate) details: Box<Details>,
    /// Whether it comes of what else the process was asked, so that the setup alone won't show it.
    pub(crate) depends_on_others: bool,
    /// Whether no real process has shown it, so that its details lack what the program printed.
    pub(crate) is_from_a_runner: bool,
}

/// Something that a kept process did wrong after it had answered a question.
pub(crate) struct LateFailure {
    pub(crate) ticket: Ticket,
    pub(crate) failure: Failure,
}

impl Verdict {
    /// The whole answer is judged, even if it is then too long to keep.
    pub(crate) fn on(answer: Box<dyn Answer>, question: &Question<'_>) -> Self {
        let mut failure = question.check(&*answer, Author::Program).err().map(Failure::from);
        if !is_too_long_to_keep(&*answer, question.solution()) {
            return Self { answer: Some(answer), failure };
        }
        if let Some(failure) = &mut failure {
            failure.message += " (the reports leave out so long an answer)";
        }
        Self { answer: None, failure }
    }

    pub(crate) fn failed(failure: Failure) -> Self {
        Self { answer: None, failure: Some(failure) }
    }

    pub(crate) fn reason(&self) -> Option<Reason> {
        self.failure.as_ref().map(|failure| failure.reason)
    }

    /// If it has failed already, the message gains this failure's.
    pub(crate) fn add_failure(&mut self, failure: Failure) {
        match &mut self.failure {
            Some(first) => {
                first.message = failure.message_after(&first.message);
                first.depends_on_others |= failure.depends_on_others;
            }
            None => self.failure = Some(failure),
        }
    }
}

/// A run holds every answer until its end, so what a solver prints must not decide its memory.
fn is_too_long_to_keep(answer: &dyn Answer, solution: &dyn Solution) -> bool {
    let size = answer.size();
    size > ALWAYS_KEPT_SIZE && size > 2 * solution.pick(Rng::new(0, 0)).size()
}

impl Failure {
    pub(crate) fn new(reason: Reason, message: impl Into<String>) -> Self {
        let message = shorten(&message.into(), MAX_MESSAGE_CHARS).into_owned();
        Self {
            reason,
            message,
            details: Box::default(),
            depends_on_others: false,
            is_from_a_runner: false,
        }
    }

    /// `noun` is what to call the solver.
    pub(super) fn over_a_limit(exceeded: Exceeded, noun: &str) -> Self {
        match exceeded {
            Exceeded::Memory { mib } => Self::new(
                Reason::MemoryLimit,
                format!("the {noun} used more than {mib} MiB of memory"),
            ),
            Exceeded::Cpu { seconds } => Self::new(
                Reason::Timeout,
                format!("timed out: the {noun} used more than {seconds} s of CPU time"),
            ),
        }
    }

    /// The message for an answer that failed first with `earlier`, and then with this.
    pub(crate) fn message_after(&self, earlier: &str) -> String {
        format!("{earlier}; also, {}", self.message)
    }
}

impl From<Mismatch> for Failure {
    fn from(Mismatch { message, detail }: Mismatch) -> Self {
        let mut failure = Self::new(Reason::Wrong, message);
        failure.details.text = detail;
        failure
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_failure_keeps_the_first_reason_and_adds_what_it_knows() {
        let mut verdict = Verdict::failed(Failure::new(Reason::Wrong, "it lost"));
        let late = Failure { depends_on_others: true, ..Failure::new(Reason::Crash, "it died") };
        verdict.add_failure(late);
        let failure = verdict.failure.unwrap();
        assert_eq!(failure.reason, Reason::Wrong);
        assert!(failure.message.starts_with("it lost") && failure.message.ends_with("it died"));
        assert!(failure.depends_on_others);
    }
}
