//! The answers that known faults are tested against.

use super::Observation;
use crate::base::parallel;
use crate::puzzle::{Answer, Fit, Form, Solution};
use crate::results::Reason;

/// Of more answers than these, an even sample is taken.
const MAX_WRONG: usize = 1000;
const MAX_RIGHT: usize = 3000;

/// A wrong answer rules out about this many times as many faults as a right one.
const WORTH_OF_WRONG: u64 = 30;

/// A setup that costs more than this would fill the memory, and no fault could be tried on it.
const MAX_COST: u64 = 10_000_000;

pub(super) struct Clue<'c> {
    solution: Box<dyn Solution + 'c>,
    answer: &'c dyn Answer,
    pub(super) is_wrong: bool,
    pub(super) cost: u64,
}

impl<'c> Clue<'c> {
    fn of(observation: &Observation<'c>) -> Option<Self> {
        let solution = observation.setup.solve().ok()?;
        let cost = solution.cost().max(1);
        if cost > MAX_COST {
            return None;
        }
        let answer = observation.answer?;
        // The faults have no log, so an answer that is wrong only in that speaks for none of them.
        let is_wrong = observation.reason.is_some() && solution.fit(&[], answer) != Fit::Exact;
        Some(Self { solution, answer, is_wrong, cost })
    }

    pub(super) fn fit(&self, changes: &[Form]) -> Fit {
        self.solution.fit(changes, self.answer)
    }
}

pub(super) struct Evidence<'e> {
    /// Those that rule out the most for the least work come first.
    pub(super) clues: Vec<Clue<'e>>,
    /// How many wrong answers were taken, with those that were too large to be clues.
    pub(super) wrong: usize,
}

impl<'e> Evidence<'e> {
    pub(super) fn new(observations: &[Observation<'e>]) -> Self {
        let wrong_answers = sample(observations, Some(Reason::Wrong), MAX_WRONG);
        let mut clues = parallel::filter_map(&wrong_answers, Clue::of);
        let wrong = wrong_answers.len() - clues.iter().filter(|clue| !clue.is_wrong).count();
        clues.extend(parallel::filter_map(&sample(observations, None, MAX_RIGHT), Clue::of));
        clues
            .sort_by_key(|clue| if clue.is_wrong { clue.cost } else { clue.cost * WORTH_OF_WRONG });
        Self { clues, wrong }
    }
}

fn sample<'o>(
    observations: &[Observation<'o>],
    reason: Option<Reason>,
    most: usize,
) -> Vec<Observation<'o>> {
    let all: Vec<_> = observations.iter().filter(|one| one.reason == reason).collect();
    let step = all.len().div_ceil(most).max(1);
    all.into_iter().step_by(step).copied().collect()
}
