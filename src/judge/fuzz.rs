//! Looking for a setup that a contestant gets wrong, and shrinking it.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::{Contestant, Control, Evidence, Failure, Verdict, in_order};
use crate::puzzle::{Answer, Distinct, Kind, Scope, Setup};
use crate::results::Reason;
use crate::suite::Identity;

/// Setups are made this many at a time and tried smallest first, so a counterexample starts small.
const SORTED_TOGETHER: usize = 5000;

/// For a program that is slow. A known fault has no such limit, so that an audit never varies.
const MAX_SHRINK_TIME: Duration = Duration::from_secs(30);

/// A program that tosses a fair coin answers this many ties twice alike once in 2^48.
const TIES_ASKED_TWICE: usize = 48;
/// A program that seeds its coin from the clock's seconds is given this many to show it.
const SECONDS_TO_VARY: u64 = 10;

/// How many more setups a program is asked, to tell apart the faults that fit its answers.
const MAX_PROBES: usize = 40;

pub(crate) struct Fuzzer<'f> {
    pub(crate) kind: Kind,
    pub(crate) count: usize,
    pub(crate) seed: u64,
    pub(crate) max_shrink_attempts: u64,
    /// Whether it is a failure never to vary the choice on a tie.
    pub(crate) is_strict: bool,
    pub(crate) contestant: Contestant<'f>,
    pub(crate) control: &'f Control,
}

pub(crate) enum FuzzResult {
    Passed {
        tried: usize,
        never_varies: bool,
    },
    Failed(Box<Counterexample>),
    /// A signal came, or the program couldn't be started.
    Halted,
}

pub(crate) struct Counterexample {
    pub(crate) setup: Box<dyn Setup>,
    pub(crate) answer: Option<Box<dyn Answer>>,
    pub(crate) failure: Failure,
    /// Which setup first failed, counted from 1, and what it was before shrinking.
    pub(crate) number: usize,
    pub(crate) original: String,
    /// Whether the contestant failed in the same way when it was asked again.
    pub(crate) repeats: bool,
    pub(crate) likely_faults: Vec<String>,
}

impl Counterexample {
    pub(crate) fn new(
        setup: Box<dyn Setup>,
        answer: Option<Box<dyn Answer>>,
        failure: Failure,
        number: usize,
    ) -> Self {
        Self {
            original: setup.label(),
            setup,
            answer,
            failure,
            number,
            repeats: true,
            likely_faults: Vec::new(),
        }
    }
}

/// Every setup of the published puzzle if they can be listed, then random ones, in sorted blocks.
pub(super) fn blocks(
    kind: Kind,
    scope: Scope,
    seed: u64,
    count: usize,
) -> impl Iterator<Item = Vec<Box<dyn Setup>>> {
    let mut random = Distinct::new(kind, scope, seed);
    let mut listed = (kind.puzzle.every_setup)();
    listed.retain(|setup| random.admit(&**setup));
    Identity(0).rng(seed).shuffle(&mut listed);
    let count = if listed.is_empty() || scope.extended { count } else { count.min(listed.len()) };
    let mut setups =
        listed.into_iter().chain(random).filter(move |setup| scope.holds(&**setup)).take(count);
    std::iter::from_fn(move || {
        let mut block: Vec<_> = setups.by_ref().take(SORTED_TOGETHER).collect();
        block.sort_by_cached_key(|setup| setup.size());
        Some(block).filter(|block| !block.is_empty())
    })
}

impl Fuzzer<'_> {
    pub(crate) fn run(&self) -> FuzzResult {
        let mut tried = 0;
        for mut block in blocks(self.kind, self.contestant.scope(), self.seed, self.count) {
            let is_last = block.len() < SORTED_TOGETHER;
            self.control
                .work
                .store(if is_last { tried + block.len() } else { self.count } as u64, Relaxed);
            let ask = |index: usize| {
                let verdict = self.ask(&*block[index], self.seed, index as u64);
                self.control.note_case(1, false);
                verdict.filter(|_| !self.is_halted())
            };
            let mut verdicts = in_order(block.len(), ask, |done| {
                done.last().is_some_and(|it| it.failure.is_some())
            });
            // After a line too many, a kept process's answers belong to other questions.
            let late =
                self.contestant.settle(self.control).into_iter().min_by_key(|late| late.ticket);
            if self.is_halted() {
                return FuzzResult::Halted;
            }
            if let Some(late) = late {
                let index = late.ticket as usize;
                let answer = verdicts.get_mut(index).and_then(|verdict| verdict.answer.take());
                let found = Counterexample::new(
                    block.swap_remove(index),
                    answer,
                    late.failure,
                    tried + index + 1,
                );
                return FuzzResult::Failed(Box::new(found));
            }
            if let Some(Verdict { answer, failure: Some(failure) }) = verdicts.pop() {
                let index = verdicts.len();
                let mut found =
                    Counterexample::new(block.remove(index), answer, failure, tried + index + 1);
                self.shrink(&mut found);
                found.likely_faults = self.likely_faults(&found, &block, &verdicts);
                return FuzzResult::Failed(Box::new(found));
            }
            tried += block.len();
        }
        self.check_ties(tried)
    }

    fn is_halted(&self) -> bool {
        self.contestant.is_halted(self.control)
    }

    fn ask(&self, setup: &dyn Setup, seed: u64, ticket: u64) -> Option<Verdict> {
        self.contestant.ask_setup(setup, (Identity::unnamed(setup), seed), ticket, self.control)
    }

    /// A counterexample is worth more than a clean exit, so a signal only cuts this short.
    pub(crate) fn shrink(&self, found: &mut Counterexample) {
        let (reason, scope, started) =
            (found.failure.reason, self.contestant.scope(), Instant::now());
        let is_late = || self.contestant.program().is_some() && started.elapsed() > MAX_SHRINK_TIME;
        // One at a time, so that the same seed shrinks the same way on any machine.
        let (mut asked, mut attempts) = (FxHashSet::default(), 0);
        'smaller: loop {
            let (mut smaller, size) = (found.setup.neighbours(), found.setup.size());
            smaller.retain(|setup| setup.size() < size);
            smaller.sort_by_cached_key(|setup| setup.size());
            for setup in smaller
                .into_iter()
                .filter(|it| scope.holds(&**it) && asked.insert(Identity::unnamed(&**it)))
            {
                if attempts == self.max_shrink_attempts || is_late() || self.is_halted() {
                    break;
                }
                attempts += 1;
                self.control.shrink_attempts.store(attempts, Relaxed);
                if let Some(Verdict { answer, failure: Some(failure) }) =
                    self.ask(&*setup, self.seed, 0)
                    && failure.reason == reason
                {
                    (found.setup, found.answer, found.failure) = (setup, answer, failure);
                    continue 'smaller;
                }
            }
            break;
        }
        found.repeats = self
            .ask(&*found.setup, self.seed, 0)
            .is_none_or(|again| again.reason() == Some(reason));
    }

    /// `passed` has the verdicts on the first of `setups`. The rest may be asked now.
    fn likely_faults(
        &self,
        found: &Counterexample,
        setups: &[Box<dyn Setup>],
        passed: &[Verdict],
    ) -> Vec<String> {
        let Some(answer) = found.answer.as_ref().filter(|_| found.failure.reason == Reason::Wrong)
        else {
            return Vec::new();
        };
        let mut evidence = Evidence::new(self.kind, self.contestant.scope());
        evidence.add(&*found.setup, &**answer, true);
        for (setup, verdict) in setups.iter().zip(passed) {
            verdict.answer.iter().for_each(|answer| evidence.add(&**setup, &**answer, false));
        }
        let mut probes = 0;
        for setup in setups[passed.len()..].iter().map(Box::as_ref) {
            if probes == MAX_PROBES || evidence.suspects.is_empty() || self.is_halted() {
                break;
            }
            let Ok(solution) = setup.solve() else { continue };
            let guesses =
                evidence.suspects.iter().filter_map(|fault| solution.faulty_answer(fault));
            let are_wrong: Vec<_> =
                guesses.map(|guess| Verdict::on(guess, &*solution).failure.is_some()).collect();
            // The last suspect is put to the test too, since the fault may be none of them.
            if are_wrong.contains(&true) && (are_wrong.len() == 1 || are_wrong.contains(&false)) {
                probes += 1;
                match self.ask(setup, self.seed, 0) {
                    Some(Verdict { answer: Some(answer), failure }) => {
                        evidence.add(setup, &*answer, failure.is_some())
                    }
                    _ => break,
                }
            }
        }
        evidence.ids()
    }

    /// Asks about ties under several seeds, to see whether the choice ever changes.
    fn check_ties(&self, tried: usize) -> FuzzResult {
        let mut ties = (self.kind.puzzle.every_setup)();
        ties.retain(|setup| setup.solve().is_ok_and(|solution| solution.asks_for_chance()));
        Identity(0).rng(self.seed).shuffle(&mut ties);
        ties.truncate(TIES_ASKED_TWICE);
        let round = |step: u64| {
            let ask =
                |index: usize| self.ask(&*ties[index], self.seed.wrapping_add(step), index as u64);
            in_order(ties.len(), ask, |done| done.last().is_some_and(|it| it.failure.is_some()))
        };
        let spelt = |verdicts: &[Verdict]| {
            verdicts.iter().map(|it| it.answer.as_ref().map(|it| it.write())).collect::<Vec<_>>()
        };

        let mut verdicts = round(1);
        let mut never_varies = !ties.is_empty();
        for step in 2..=2 + if self.is_strict { SECONDS_TO_VARY } else { 0 } {
            if never_varies
                && !self.is_halted()
                && verdicts.iter().all(|verdict| verdict.failure.is_none())
            {
                std::thread::sleep(Duration::from_secs(u64::from(step > 2)));
                let earlier = std::mem::replace(&mut verdicts, round(step));
                never_varies = spelt(&earlier) == spelt(&verdicts);
            }
        }
        let late = self
            .contestant
            .settle(self.control)
            .pop()
            .map(|late| (late.ticket as usize, late.failure));
        let last = verdicts.pop().map(|verdict| (verdicts.len(), verdict));
        let (index, answer, failure) = match (late, last) {
            _ if self.is_halted() => return FuzzResult::Halted,
            (Some((index, failure)), _) => (index, None, failure),
            (_, Some((index, Verdict { answer, failure: Some(failure) }))) => {
                (index, answer, failure)
            }
            (_, Some((index, Verdict { answer, .. }))) if never_varies && self.is_strict => {
                (index, answer, Failure::new(Reason::Wrong, NEVER_VARIES))
            }
            _ => return FuzzResult::Passed { tried, never_varies },
        };
        FuzzResult::Failed(Box::new(Counterexample::new(
            ties.swap_remove(index),
            answer,
            failure,
            tried,
        )))
    }
}

pub(crate) const NEVER_VARIES: &str =
    "the program never varies its choice on a tie, where the puzzle asks for a random one";
