//! A look at a few cases in real processes, beside a runner.
//!
//! No verdict rests on it, as a runner's starts are clean by the way that it is built. It measures
//! time and memory, gets what a failing program printed, and would show a runner that is wrong.

use super::over_limits::is_over_a_limit;
use super::trial::spread;
use crate::base::control::Control;
use crate::base::parallel;
use crate::judge::{Counterexample, Outcome, ask_list};
use crate::results::Reason;
use crate::solver::{Request, Solver, Unfit, Verdict};

/// The last case is among them. It is the largest, so the worst time is likely to be measured.
const CASES_LOOKED_AT: usize = 4;
/// A program that is wrong at random gets this many tries to do as it did under the runner.
const TRIES: usize = 8;

pub(super) struct RealLook<'r> {
    pub(super) real: &'r dyn Solver,
    pub(super) control: &'r Control,
}

impl RealLook<'_> {
    /// Replaces a few of `outcomes`, and the first wrong answer, by those of real processes.
    pub(super) fn at_cases(
        &self,
        requests: &[Request<'_>],
        outcomes: &mut [Outcome],
    ) -> Result<(), Unfit> {
        let mut indexes = spread(outcomes.len(), CASES_LOOKED_AT);
        // Any other failure is that of a real process already.
        let is_from_a_runner =
            |outcome: &Outcome| outcome.failure().is_some_and(|failure| failure.is_from_a_runner);
        indexes.extend(outcomes.iter().position(is_from_a_runner));
        indexes.sort_unstable();
        indexes.dedup();
        indexes.retain(|&index| match outcomes[index].failure() {
            Some(failure) => failure.is_from_a_runner,
            None => outcomes[index].is_pass(),
        });
        let ask = |&index: &usize| {
            self.ask(requests[index], outcomes[index].failure().map(|failure| failure.reason))
        };
        for (&index, verdict) in indexes.iter().zip(parallel::map(&indexes, ask)) {
            outcomes[index] = Outcome::Answered(verdict?);
        }
        Ok(())
    }

    pub(super) fn at_counterexample(
        &self,
        found: &mut Counterexample,
        seed: u64,
    ) -> Result<(), Unfit> {
        if !found.failure.is_from_a_runner {
            return Ok(());
        }
        let verdict =
            self.ask(Request::of_setup(&*found.setup, seed), Some(found.failure.reason))?;
        if let Some(failure) = verdict.failure {
            found.answer = verdict.answer;
            found.failure = failure;
        }
        Ok(())
    }

    /// Asks until a real process ends for this `reason`, or passes if there is none. A failure on
    /// the way is never lost.
    fn ask(&self, request: Request<'_>, reason: Option<Reason>) -> Result<Verdict, Unfit> {
        let mut first_failure = None;
        for _ in 0..TRIES {
            let outcome = ask_list(self.real, self.control, &[request], |_| false).pop();
            // That is no matter of chance, and each try would be slow.
            if outcome.as_ref().is_some_and(is_over_a_limit) {
                break;
            }
            let Some(verdict) = outcome.and_then(Outcome::into_verdict) else { break };
            if verdict.reason() == reason {
                return Ok(first_failure.unwrap_or(verdict));
            }
            if verdict.failure.is_some() {
                first_failure.get_or_insert(verdict);
            }
        }
        Err(Unfit("answers differently in a quicker way".to_owned()))
    }
}
