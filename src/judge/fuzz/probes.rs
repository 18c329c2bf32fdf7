//! Asking a solver that has failed some more setups, to learn what its mistake is.

use super::{Counterexample, Fuzzer};
use crate::base::parallel;
use crate::judge::Outcome;
use crate::judge::diagnosis::{Observation, Suspect, conclude, suspects};
use crate::judge::list::probe;
use crate::puzzle::{Setup, is_always_wrong};
use crate::results::{Diagnosis, Reason};
use crate::solver::Request;

/// First this many setups are asked, spread over the smaller half.
const SPREAD: usize = 100;

/// Then, a few times, some on which the suspects differ.
const ROUNDS: usize = 3;
const PROBES_A_ROUND: usize = 16;

/// The search for those looks at this many suspects, and takes this many steps, at most.
const MAX_COMPARED: usize = 24;
const MAX_WORK_A_ROUND: u64 = 30_000_000;

impl Fuzzer<'_> {
    /// `before` has the outcomes of the first of `requests`, and the next one failed. The rest may
    /// be asked now.
    pub(super) fn diagnose(
        &self,
        found: &Counterexample,
        requests: &[Request<'_>],
        before: Vec<Outcome>,
    ) -> Diagnosis {
        if found.failure.details.right_alone {
            return Diagnosis::of_kept_state();
        }
        if found.failure.reason != Reason::Wrong || found.failure.depends_on_others {
            return Diagnosis::default();
        }
        let mut unasked = requests[before.len() + 1..].to_vec();
        let mut asked: Vec<_> = requests.iter().map(|request| request.setup).zip(before).collect();

        let step = (unasked.len() / (2 * SPREAD)).max(1);
        let mut chosen: Vec<_> = (0..unasked.len()).step_by(step).take(SPREAD).collect();
        let mut rounds_left = ROUNDS;
        loop {
            let mut probes: Vec<_> = chosen.iter().rev().map(|&at| unasked.remove(at)).collect();
            probes.reverse();
            let outcomes = probe(self.solver, self.control, &probes, ends_without_answer);
            let is_answering = !ends_without_answer(&outcomes);
            asked.extend(probes.iter().map(|request| request.setup).zip(outcomes));

            let observations = observations(found, &asked);
            let suspects = suspects(self.kind, self.solver.scope(), &observations);
            chosen = if is_answering && rounds_left > 0 {
                telling_setups(&suspects, &unasked)
            } else {
                Vec::new()
            };
            if chosen.is_empty() {
                return conclude(self.kind, &suspects, &observations);
            }
            rounds_left -= 1;
        }
    }
}

/// Asking on after a time-out or a crash could take long, and would name no fault.
fn ends_without_answer(so_far: &[Outcome]) -> bool {
    let Some(last) = so_far.last() else { return false };
    last.verdict().is_none_or(|verdict| verdict.answer.is_none())
}

fn observations<'o>(
    found: &'o Counterexample,
    asked: &'o [(&'o dyn Setup, Outcome)],
) -> Vec<Observation<'o>> {
    let mut observations = Vec::new();
    if let Some(answer) = &found.answer {
        observations.push(Observation::wrong(&*found.setup, &**answer));
    }
    for (setup, outcome) in asked {
        if let Some(verdict) = outcome.verdict() {
            observations.push(Observation::new(*setup, verdict));
        }
    }
    observations
}

/// The indexes, in order, of some of `unasked` that split the suspects, each in another way.
/// Those that all of them get wrong count too, since the fault may be none of them.
fn telling_setups(suspects: &[Suspect], unasked: &[Request<'_>]) -> Vec<usize> {
    const TRIES_OF_A_SPLIT: usize = 4;
    const GROUP: usize = 64;

    let suspects = &suspects[..suspects.len().min(MAX_COMPARED)];
    if suspects.is_empty() {
        return Vec::new();
    }
    let mut chosen = Vec::new();
    let mut splits = Vec::new();
    let mut work = 0;
    for (number, group) in unasked.chunks(GROUP).enumerate() {
        let tried = parallel::map(group, |one| split(suspects, one.setup));
        for (index, (split, cost)) in tried.into_iter().enumerate() {
            work += cost;
            let earlier = splits.iter().filter(|&earlier| *earlier == split).count();
            if split.contains(&true) && earlier < TRIES_OF_A_SPLIT {
                chosen.push(number * GROUP + index);
                splits.push(split);
            }
        }
        if chosen.len() >= PROBES_A_ROUND || work > MAX_WORK_A_ROUND {
            break;
        }
    }
    chosen.truncate(PROBES_A_ROUND);
    chosen
}

/// Whether each suspect is wrong on `setup`, and the steps that it took to tell.
fn split(suspects: &[Suspect], setup: &dyn Setup) -> (Vec<bool>, u64) {
    let Ok(solution) = setup.solve() else { return (Vec::new(), 0) };
    let are_wrong = suspects.iter().map(|suspect| is_always_wrong(&suspect.changes, &*solution));
    (are_wrong.collect(), solution.cost().saturating_mul(suspects.len() as u64))
}
