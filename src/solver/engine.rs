//! The engine as a solver. Its answer is right, so the verdict is on the case's `expect`.

use super::{Failure, Halted, Question, Solver, Verdict};
use crate::base::control::Control;
use crate::puzzle::{Author, Scope};

pub(crate) struct Engine;

impl Solver for Engine {
    fn scope(&self) -> Scope {
        Scope::EVERYTHING
    }

    fn answer(&self, question: &Question<'_>, _: &Control) -> Result<Verdict, Halted> {
        let solution = question.solution();
        let mut failure = None;
        if let Some(asked) = question.request.case
            && let Some(expect) = &asked.case.expect
            && let Err(mismatch) = question.check(&*expect.answer, Author::Case)
        {
            failure = Some(Failure::from(mismatch));
        }
        Ok(Verdict { answer: Some(solution.pick(question.request.rng())), failure })
    }

    fn judges_expectations(&self) -> bool {
        true
    }
}
