//! One built submission: its answers to the cases, and then to the fuzzer.

use super::Grader;
use super::findings::{EarlyStop, Findings, Fuzzing};
use crate::judge::{Counterexample, FuzzResult, Fuzzer, Observation, Outcome, ask_list, diagnose};
use crate::results::{Diagnosis, Reason};
use crate::solver::{Request, Solver};

/// A submission is stopped once it has hit the time or memory limit this often in a row, or in all.
const MAX_OVER_LIMIT_IN_A_ROW: usize = 3;
const MAX_OVER_LIMIT: usize = 10;

const MAX_SHRINK_ATTEMPTS: usize = 150;

pub(super) struct Trial<'t> {
    pub(super) grader: &'t Grader<'t>,
    pub(super) solver: &'t dyn Solver,
    /// One for each case.
    pub(super) requests: &'t [Request<'t>],
}

impl Trial<'_> {
    pub(super) fn run(&self) -> Findings {
        let grader = self.grader;
        let outcomes = ask_list(self.solver, grader.control, self.requests, |so_far| {
            grader.control.note_case(0);
            keeps_going_over_a_limit(so_far)
        });
        let stop = (outcomes.len() < self.requests.len()).then_some(EarlyStop::OverLimits);

        // The fuzzer has its own measure of progress, which is not this display's.
        let control = grader.control.with_own_progress();
        let fuzzer = Fuzzer {
            solver: self.solver,
            control: &control,
            kind: grader.kind,
            count: grader.fuzz,
            seed: grader.seed,
            max_shrink_attempts: MAX_SHRINK_ATTEMPTS,
            is_strict: true,
        };
        let mut diagnosis = self.diagnose(&outcomes);
        let mut counterexample = self.first_failure(&outcomes, &fuzzer);
        let mut fuzzing = Fuzzing::NotRun;
        if counterexample.is_none() && grader.fuzz > 0 {
            fuzzing = Fuzzing::Passed;
            if let FuzzResult::Failed(found) = fuzzer.run() {
                fuzzing = Fuzzing::Failed;
                diagnosis = found.diagnosis.clone();
                counterexample = Some(*found);
            }
        }
        let mut outcomes: Vec<_> = outcomes.into_iter().map(Some).collect();
        outcomes.resize_with(self.requests.len(), || None);
        let usage = self.solver.summary().usage;
        Findings {
            outcomes,
            stop,
            fuzzing,
            counterexample,
            diagnosis,
            usage,
            better_protocol: None,
        }
    }

    fn first_failure(&self, outcomes: &[Outcome], fuzzer: &Fuzzer<'_>) -> Option<Counterexample> {
        let mut pairs = self.requests.iter().zip(outcomes);
        let mut found = pairs
            .find_map(|(request, outcome)| Counterexample::copied_from(request.setup, outcome))?;
        if self.grader.fuzz > 0 && found.failure.reason == Reason::Wrong {
            fuzzer.shrink(&mut found);
        }
        Some(found)
    }

    fn diagnose(&self, outcomes: &[Outcome]) -> Diagnosis {
        let mut observations = Vec::new();
        for (request, outcome) in self.requests.iter().zip(outcomes) {
            if let Some(verdict) = outcome.verdict() {
                observations.push(Observation::new(request.setup, verdict));
            }
        }
        diagnose(self.grader.kind, self.solver.scope(), &observations)
    }
}

fn keeps_going_over_a_limit(so_far: &[Outcome]) -> bool {
    let is_over = |outcome: &&Outcome| {
        let reason = outcome.failure().map(|failure| failure.reason);
        matches!(reason, Some(Reason::Timeout | Reason::MemoryLimit))
    };
    let in_a_row = so_far.iter().rev().take_while(is_over).count();
    if in_a_row == 0 {
        return false;
    }
    in_a_row == MAX_OVER_LIMIT_IN_A_ROW || so_far.iter().filter(is_over).count() == MAX_OVER_LIMIT
}
