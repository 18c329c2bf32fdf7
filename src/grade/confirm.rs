//! Holding a quick way to the verdicts of a process for each case.

use rayon::prelude::*;

use super::trial::spread;
use crate::control::Control;
use crate::judge::{Counterexample, Outcome, ask_list};
use crate::results::Reason;
use crate::solver::{Failure, Request, Solver, Verdict};

/// This many of the first failures are asked again, and as many more spread over the rest.
const FAILURES_CHECKED: usize = 6;
/// The last case is among them. It is the largest, so the worst time is likely to be measured.
const PASSES_CHECKED: usize = 6;
/// A program that is wrong at random gets this many tries to do as it did in a batch.
const TRIES: usize = 8;

/// A fresh process doesn't do as a batch did, so nothing that the batches said counts.
pub(super) struct WaysDiffer;

pub(super) struct Confirmer<'c> {
    pub(super) fresh: &'c dyn Solver,
    pub(super) control: &'c Control,
}

impl Confirmer<'_> {
    /// Asks some of `requests` again, and puts the fresh verdicts in their places. A fresh
    /// process has failed on those that are `doubtful`, so any pass of them is checked.
    pub(super) fn outcomes(
        &self,
        requests: &[Request<'_>],
        outcomes: &mut [Outcome],
        doubtful: &[usize],
    ) -> Result<(), WaysDiffer> {
        let mut passes = Vec::new();
        let mut failures = Vec::new();
        let mut chosen = Vec::new();
        for (index, outcome) in outcomes.iter().enumerate() {
            if outcome.is_pass() && doubtful.contains(&index) {
                chosen.push(index);
            } else if outcome.is_pass() {
                passes.push(index);
            } else if outcome.failure().is_some_and(Failure::is_from_a_batch) {
                failures.push(index);
            }
        }
        let later_failures = failures.split_off(FAILURES_CHECKED.min(failures.len()));
        chosen.extend(failures);
        for (indexes, count) in [(later_failures, FAILURES_CHECKED), (passes, PASSES_CHECKED)] {
            chosen.extend(spread(indexes.len(), count).into_iter().map(|place| indexes[place]));
        }

        let repeat = |&index: &usize| {
            let reason = outcomes[index].failure().map(|failure| failure.reason);
            self.repeat(requests[index], reason).ok()
        };
        let verdicts: Option<Vec<_>> = chosen.par_iter().map(repeat).collect();
        for (index, verdict) in chosen.into_iter().zip(verdicts.ok_or(WaysDiffer)?) {
            outcomes[index] = Outcome::Answered(verdict);
        }
        Ok(())
    }

    /// Makes sure that `found` is what a fresh process does.
    pub(super) fn counterexample(
        &self,
        found: &mut Counterexample,
        seed: u64,
    ) -> Result<(), WaysDiffer> {
        if found.never_varies || !found.failure.is_from_a_batch() {
            return Ok(());
        }
        let verdict =
            self.repeat(Request::of_setup(&*found.setup, seed), Some(found.failure.reason))?;
        found.answer = verdict.answer;
        found.failure = verdict.failure.ok_or(WaysDiffer)?;
        Ok(())
    }

    /// Asks until a fresh process ends for the same `reason`. A failure on the way is never lost.
    fn repeat(&self, request: Request<'_>, reason: Option<Reason>) -> Result<Verdict, WaysDiffer> {
        let mut first_failure = None;
        for _ in 0..TRIES {
            let outcome = ask_list(self.fresh, self.control, &[request], |_| false).pop();
            let verdict = outcome.and_then(Outcome::into_verdict).ok_or(WaysDiffer)?;
            if verdict.reason() == reason {
                return Ok(first_failure.unwrap_or(verdict));
            }
            // That is no matter of chance, and each try would be slow.
            if matches!(verdict.reason(), Some(Reason::Timeout | Reason::MemoryLimit)) {
                break;
            }
            if verdict.failure.is_some() {
                first_failure.get_or_insert(verdict);
            }
        }
        Err(WaysDiffer)
    }
}
