//! A known fault as a solver that is right wherever a program with that fault could be.

use super::{Halted, Question, Solver, Verdict};
use crate::base::control::Control;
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
        if self.fault.is_caught_by(solution)
            && let Some(answers) = solution.faulty_answers(&self.fault.forms[..1])
            && let Some(answer) = answers.into_iter().next()
        {
            return Ok(Verdict::on(answer, question));
        }
        Ok(Verdict { answer: None, failure: None })
    }
}
