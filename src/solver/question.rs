//! A setup on its way to a solver.

use crate::base::diagnostic::Diagnostic;
use crate::base::rng::Rng;
use crate::puzzle::{Answer, Author, Mismatch, Setup, Solution};
use crate::suite::{Identity, SuiteCase};

/// A setup that somebody wants asked.
#[derive(Clone, Copy)]
pub(crate) struct Request<'r> {
    pub(crate) setup: &'r dyn Setup,
    /// The case that it is from, unless it was generated.
    pub(crate) case: Option<SuiteCase<'r>>,
    /// For a caller that puts one setup to many solvers, and solves it only once.
    pub(crate) solution: Option<&'r dyn Solution>,
    pub(crate) identity: Identity,
    pub(crate) seed: u64,
}

impl<'r> Request<'r> {
    pub(crate) fn of_case(case: SuiteCase<'r>, identity: Identity, seed: u64) -> Self {
        Self { setup: &*case.case.setup, case: Some(case), solution: None, identity, seed }
    }

    /// It is asked just as a case with no name would be.
    pub(crate) fn of_setup(setup: &'r dyn Setup, seed: u64) -> Self {
        Self { setup, case: None, solution: None, identity: Identity::unnamed(setup), seed }
    }

    /// The stream for its tie-breaks, from the start.
    pub(crate) fn rng(&self) -> Rng {
        self.identity.rng(self.seed)
    }
}

/// Which question a late failure belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ticket {
    pub(crate) worklist: usize,
    pub(crate) index: usize,
}

/// A request that the engine has solved, so that an answer to it can be judged.
pub(crate) struct Question<'q> {
    pub(crate) request: Request<'q>,
    pub(crate) ticket: Ticket,
    solution: Solved<'q>,
}

enum Solved<'s> {
    Here(Box<dyn Solution + 's>),
    Earlier(&'s dyn Solution),
}

impl<'q> Question<'q> {
    /// The error says why the engine can't decide the setup.
    pub(crate) fn new(request: Request<'q>, ticket: Ticket) -> Result<Self, Diagnostic> {
        let solution = match request.solution {
            Some(solution) => Solved::Earlier(solution),
            None => Solved::Here(request.setup.solve()?),
        };
        Ok(Self { request, ticket, solution })
    }

    pub(crate) fn setup(&self) -> &'q dyn Setup {
        self.request.setup
    }

    /// With all the help that the puzzle has for a wrong answer.
    pub(super) fn check(&self, answer: &dyn Answer, author: Author) -> Result<(), Mismatch> {
        let Err(mut mismatch) = self.solution().check(answer, author) else { return Ok(()) };
        self.solution().elaborate(&mut mismatch, answer, self.request.rng());
        Err(mismatch)
    }

    pub(crate) fn solution(&self) -> &dyn Solution {
        match &self.solution {
            Solved::Here(solution) => &**solution,
            Solved::Earlier(solution) => *solution,
        }
    }
}
