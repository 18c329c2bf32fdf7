//! Hunting for a setup that a program gets wrong, and shrinking it.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::solver::{Failure, Judgement};
use super::{Control, Solver};
use crate::puzzle::{Distinct, Kind, Reach, Task};
use crate::suite::Identity;

/// Setups are made this many at a time and tried smallest first, so a find starts out small.
const SORTED_TOGETHER: usize = 5000;

// Bounds on shrinking, for a program that is slow or fails at random.
const MAX_SHRINK_ATTEMPTS: u64 = 2000;
const MAX_SHRINK_TIME: Duration = Duration::from_secs(30);

/// A program that tosses a fair coin answers this many ties twice alike once in 2^48.
const TIES_ASKED_TWICE: usize = 48;

pub(crate) struct Hunt<'h> {
    pub(crate) kind: Kind,
    pub(crate) count: usize,
    pub(crate) seed: u64,
    pub(crate) solver: &'h Solver,
    pub(crate) control: &'h Control,
}

pub(crate) enum Catch {
    Nothing {
        tried: usize,
        never_varies: bool,
    },
    Found(Box<Find>),
    /// A signal came, or the program couldn't be run.
    Halted,
}

pub(crate) struct Find {
    pub(crate) task: Box<dyn Task>,
    pub(crate) failure: Failure,
    /// Which setup first failed, counted from 1, and what it was before shrinking.
    pub(crate) number: usize,
    pub(crate) original: String,
    /// Whether the program failed in the same way when it was asked again.
    pub(crate) repeats: bool,
}

impl Hunt<'_> {
    pub(crate) fn run(&self) -> Catch {
        let reach = if self.solver.options.extended { Reach::Extended } else { Reach::Ordinary };
        let mut random = Distinct::new(self.kind, reach, self.seed);
        let mut listed = self.kind.every_setup();
        listed.retain(|task| random.admit(&**task));
        Identity(0).draw(self.seed).shuffle(&mut listed);
        let is_finite = reach == Reach::Ordinary && !listed.is_empty();
        let count = if is_finite { self.count.min(listed.len()) } else { self.count };
        self.control.work.store(count as u64, Relaxed);

        let mut setups =
            listed.into_iter().chain(random).filter(|task| self.is_fair(&**task)).take(count);
        let (mut tried, mut ties) = (0, Vec::new());
        loop {
            let mut block: Vec<_> = setups.by_ref().take(SORTED_TOGETHER).collect();
            if block.is_empty() {
                let never_varies = self.never_varies(&ties);
                return if self.is_halted() {
                    Catch::Halted
                } else {
                    Catch::Nothing { tried, never_varies }
                };
            }
            block.sort_by_key(|task| task.size());
            let found = self.first_failure(&block);
            match found {
                _ if self.is_halted() => return Catch::Halted,
                Some((index, failure)) => {
                    return self.shrink(block.swap_remove(index), failure, tried + index + 1);
                }
                None => tried += block.len(),
            }
            let more_ties = block
                .into_iter()
                .filter(|task| task.solve().is_ok_and(|solved| solved.asks_for_chance()));
            ties.extend(more_ties.take(TIES_ASKED_TWICE - ties.len()));
        }
    }

    fn is_fair(&self, task: &dyn Task) -> bool {
        self.solver.options.extended || task.beyond_puzzle().is_none()
    }

    fn is_halted(&self) -> bool {
        self.control.signal().is_some() || self.solver.breakdown().is_some()
    }

    /// The program is sent what `run --solver --seed` would send for this setup as a case.
    fn ask(&self, task: &dyn Task, seed: u64) -> Option<Judgement> {
        let solved = task.solve().ok()?;
        self.solver.judge(task, &*solved, Identity::unnamed(task).draw(seed), self.control)
    }

    /// The first of `tasks` that fails, whatever the number of threads.
    fn first_failure(&self, tasks: &[Box<dyn Task>]) -> Option<(usize, Failure)> {
        let width = 8 * rayon::current_num_threads();
        tasks.chunks(width).enumerate().take_while(|_| !self.is_halted()).find_map(
            |(chunk, tasks)| {
                tasks.par_iter().enumerate().find_map_first(|(index, task)| {
                    let failure = self.ask(&**task, self.seed)?.failure;
                    self.control.note_case(1, false);
                    Some((chunk * width + index, failure?))
                })
            },
        )
    }

    fn shrink(&self, mut task: Box<dyn Task>, mut failure: Failure, number: usize) -> Catch {
        let (original, reason, started) = (task.label(), failure.reason, Instant::now());
        let attempts = &self.control.shrink_attempts;
        let is_spent =
            || attempts.load(Relaxed) >= MAX_SHRINK_ATTEMPTS || started.elapsed() > MAX_SHRINK_TIME;
        // One at a time, so that the same seed shrinks the same way on any machine.
        let mut passed = FxHashSet::default();
        loop {
            let untried = task
                .simpler()
                .into_iter()
                .filter(|task| self.is_fair(&**task) && passed.insert(Identity::unnamed(&**task)));
            let smaller =
                untried.take_while(|_| !is_spent() && !self.is_halted()).find_map(|task| {
                    attempts.fetch_add(1, Relaxed);
                    let failure = self
                        .ask(&*task, self.seed)?
                        .failure
                        .filter(|failure| failure.reason == reason)?;
                    Some((task, failure))
                });
            let Some(smaller) = smaller else { break };
            (task, failure) = smaller;
        }
        let again = self.ask(&*task, self.seed);
        // A find is worth more than a clean exit, so a signal here only cuts the shrinking short.
        let repeats =
            again.is_none_or(|again| again.failure.is_some_and(|again| again.reason == reason));
        Catch::Found(Box::new(Find { task, failure, number, original, repeats }))
    }

    /// Whether each tie gets the same answer under two seeds.
    fn never_varies(&self, ties: &[Box<dyn Task>]) -> bool {
        ties.len() == TIES_ASKED_TWICE
            && ties.par_iter().all(|task| {
                let [first, second] = [1, 2].map(|step| {
                    self.ask(&**task, self.seed.wrapping_add(step)).and_then(|it| it.answer)
                });
                first == second
            })
    }
}
