//! One built submission: its answers to the cases, and then to the fuzzer.

use super::Grader;
use super::points::points;
use super::results::{Grade, GradeVerdict, StoredCounterexample};
use crate::judge::{Counterexample, FuzzResult, Fuzzer, Observation, Outcome, ask_list, diagnose};
use crate::results::{Diagnosis, Reason};
use crate::solver::{Request, Solver};
use crate::suite::SuiteCase;
use crate::text::counted;

/// A submission is stopped once it has hit the time or memory limit this often in a row, or in all.
const MAX_OVER_LIMIT_IN_A_ROW: usize = 3;
const MAX_OVER_LIMIT: usize = 10;

const MAX_SHRINK_ATTEMPTS: usize = 150;

pub(super) struct Trial<'t> {
    pub(super) grader: &'t Grader<'t>,
    pub(super) solver: &'t dyn Solver,
    pub(super) cases: &'t [SuiteCase<'t>],
    /// One for each case.
    pub(super) requests: &'t [Request<'t>],
}

impl Trial<'_> {
    /// Fills in all of `grade` that comes of running the submission.
    pub(super) fn run(&self, grade: &mut Grade) {
        let grader = self.grader;
        let outcomes = ask_list(self.solver, grader.control, self.requests, |so_far| {
            grader.control.note_case(0);
            keeps_going_over_a_limit(so_far)
        });
        let is_passed: Vec<_> = outcomes.iter().map(Outcome::is_pass).collect();
        grade.passed = outcomes.iter().filter(|outcome| outcome.is_pass()).count();
        grade.points = points(self.cases, &is_passed, grader.weights);
        if outcomes.len() < self.cases.len() {
            let rest = counted(self.cases.len() - outcomes.len(), "case");
            grade.note =
                Some(format!("stopped early, as it kept going over a limit; {rest} not asked"));
        }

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
        let mut found = self.first_failure(outcomes, &fuzzer);
        if found.is_none()
            && grader.fuzz > 0
            && let FuzzResult::Failed(in_fuzzing) = fuzzer.run()
        {
            grade.note = Some("it passed every case, and then failed in fuzzing".to_owned());
            found = Some(*in_fuzzing);
        }

        if let Some(usage) = self.solver.summary().usage {
            grade.cpu_seconds = Some(usage.cpu_seconds);
            grade.peak_mib = Some(usage.peak_mib);
        }
        match found {
            None => grade.verdict = GradeVerdict::Accepted,
            Some(found) => {
                grade.verdict = GradeVerdict::Failed(found.failure.reason);
                grade.counterexample = Some(StoredCounterexample::new(&found, grader.seed));
                grade.diagnosis = found.diagnosis;
            }
        }
    }

    fn first_failure(&self, outcomes: Vec<Outcome>, fuzzer: &Fuzzer<'_>) -> Option<Counterexample> {
        let diagnosis = self.diagnose(&outcomes);
        let mut pairs = self.requests.iter().zip(outcomes);
        let mut found =
            pairs.find_map(|(request, outcome)| Counterexample::of(request.setup, outcome, 0))?;
        if self.grader.fuzz > 0 && found.failure.reason == Reason::Wrong {
            fuzzer.shrink(&mut found);
        }
        found.diagnosis = diagnosis;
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
