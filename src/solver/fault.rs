//! A known fault as a solver.

use super::{Halted, Question, Solver, Verdict};
use crate::control::Control;
use crate::puzzle::{Fault, Scope};

pub(crate) struct KnownFault {
    pub(crate) fault: &'static Fault,
    pub(crate) scope: Scope,
}

impl Solver for KnownFault {
    fn scope(&self) -> Scope {
        self.scope
    }

    fn answer(&self, question: &Question<'_>, _: &Control) -> Result<Verdict, Halted> {
        let solution = question.solution();
        Ok(match solution.faulty_answer(self.fault) {
            Some(answer) => Verdict::on(answer, solution),
            // A setup is not said to catch a fault whose answer can't be worked out.
            None => Verdict { answer: None, failure: None },
        })
    }
}
