//! Whoever answers a setup, and the verdict on one answer.

use super::{Control, Program};
use crate::puzzle::{Answer, Author, Expect, Fault, Mismatch, Scope, Setup, Solution};
use crate::results::{Details, Reason};
use crate::rng::Rng;
use crate::suite::Identity;

#[derive(Clone, Copy, Default)]
pub(crate) enum Contestant<'c> {
    /// Its answers are right, so it is the case's expectation that is judged.
    #[default]
    Engine,
    Program(&'c Program),
    Fault(&'static Fault, Scope),
}

pub(super) struct Question<'q> {
    pub(super) setup: &'q dyn Setup,
    pub(super) solution: &'q dyn Solution,
    pub(super) expect: Option<&'q Expect>,
    pub(super) rng: Rng,
    /// The asker's own number for it, which a [`LateFailure`] gives back.
    pub(super) ticket: u64,
}

pub(crate) struct Verdict {
    /// `None` if there was none that could be read.
    pub(crate) answer: Option<Box<dyn Answer>>,
    pub(crate) failure: Option<Failure>,
}

#[derive(Clone)]
pub(crate) struct Failure {
    pub(crate) reason: Reason,
    pub(crate) message: String,
    pub(crate) details: Box<Details>,
}

/// Something that a kept process did wrong after it had answered a question.
pub(crate) struct LateFailure {
    pub(crate) ticket: u64,
    pub(crate) failure: Failure,
}

impl Failure {
    pub(crate) fn new(reason: Reason, message: impl Into<String>) -> Self {
        Self { reason, message: message.into(), details: Box::default() }
    }

    fn wrong(Mismatch { message, detail }: Mismatch) -> Self {
        Self {
            reason: Reason::Wrong,
            message,
            details: Box::new(Details { text: detail, ..Details::default() }),
        }
    }
}

impl Verdict {
    pub(super) fn on(answer: Box<dyn Answer>, solution: &dyn Solution) -> Self {
        let failure = solution.check(&*answer, Author::Program).err().map(Failure::wrong);
        Self { answer: Some(answer), failure }
    }

    pub(crate) fn reason(&self) -> Option<Reason> {
        self.failure.as_ref().map(|failure| failure.reason)
    }
}

impl<'c> Contestant<'c> {
    pub(super) fn program(self) -> Option<&'c Program> {
        if let Self::Program(program) = self { Some(program) } else { None }
    }

    /// The setups that it may be asked.
    pub(super) fn scope(self) -> Scope {
        match self {
            Self::Engine => Scope { extended: true, variants: true },
            Self::Program(program) => program.options.scope(),
            Self::Fault(_, scope) => scope,
        }
    }

    /// Whether nothing more can be asked: a signal came, or the program can't be started.
    pub(crate) fn is_halted(self, control: &Control) -> bool {
        control.signal().is_some()
            || self.program().is_some_and(|program| program.start_error().is_some())
    }

    /// `None` if it was halted.
    pub(super) fn ask(self, question: Question<'_>, control: &Control) -> Option<Verdict> {
        let solution = question.solution;
        match self {
            Self::Engine => {
                let checked =
                    question.expect.map(|expect| solution.check(&*expect.answer, Author::Case));
                let failure = checked.and_then(Result::err).map(Failure::wrong);
                Some(Verdict { answer: Some(solution.pick(question.rng)), failure })
            }
            Self::Program(program) => program.ask(question, control),
            Self::Fault(fault, _) => Some(match solution.faulty_answer(fault) {
                Some(answer) => Verdict::on(answer, solution),
                None => Verdict { answer: None, failure: None },
            }),
        }
    }

    /// Solves `setup`, and asks it as `run` would ask a case of that identity. A setup that the
    /// engine can't decide gets no verdict.
    pub(crate) fn ask_setup(
        self,
        setup: &dyn Setup,
        (identity, seed): (Identity, u64),
        ticket: u64,
        control: &Control,
    ) -> Option<Verdict> {
        let solution = &*setup.solve().ok()?;
        self.ask(
            Question { setup, solution, expect: None, rng: identity.rng(seed), ticket },
            control,
        )
    }

    /// Ends any kept processes, and returns what they did wrong since this was last called.
    pub(crate) fn settle(self, control: &Control) -> Vec<LateFailure> {
        self.program().map_or_else(Vec::new, |program| program.settle(control))
    }
}
