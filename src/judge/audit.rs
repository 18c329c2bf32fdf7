//! Which known faults a suite would catch.

use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::contestant::Question;
use super::fuzz::blocks;
use super::{Contestant, Control, Counterexample, Fuzzer, Verdict};
use crate::puzzle::{Fault, KINDS, Kind, Scope, Setup};
use crate::rng::Rng;
use crate::suite::{Identity, LoadedSuite, SuiteCase};

/// Cases are tried this many at a time, on the faults that no earlier case has caught.
const BLOCK: usize = 32;

/// How many setups are searched for one that catches a missed fault.
const MAX_SEARCHED: usize = 50_000;
const MAX_SHRINK_ATTEMPTS: u64 = 3000;

pub(crate) struct Audit<'a> {
    scope: Scope,
    control: &'a Control,
    kinds: Vec<Kind>,
    /// The cases that a program would be asked.
    pub(crate) cases: Vec<SuiteCase<'a>>,
}

pub(crate) struct Finding<'a> {
    pub(crate) kind: Kind,
    pub(crate) fault: &'static Fault,
    /// The first case that catches it.
    pub(crate) caught_by: Option<SuiteCase<'a>>,
    /// If none does, a small setup that would.
    pub(crate) suggestion: Option<Box<dyn Setup>>,
}

impl<'a> Audit<'a> {
    pub(crate) fn new(suite: &'a LoadedSuite, scope: Scope, control: &'a Control) -> Self {
        let kinds = KINDS
            .iter()
            .copied()
            .filter(|&kind| suite.cases().any(|it| it.entry.kind == Some(kind)));
        let cases =
            suite.cases().filter(|it| it.case.skip.is_none() && scope.holds(&*it.case.setup));
        Self { scope, control, kinds: kinds.collect(), cases: cases.collect() }
    }

    /// One for each fault of each kind that the suite has. They are not whole after a signal.
    pub(crate) fn findings(&self) -> Vec<Finding<'a>> {
        self.control.work.store(self.cases.len() as u64, Relaxed);
        self.kinds.par_iter().flat_map_iter(|&kind| self.findings_of(kind)).collect()
    }

    fn findings_of(&self, kind: Kind) -> Vec<Finding<'a>> {
        let cases: Vec<_> =
            self.cases.iter().copied().filter(|it| it.entry.kind == Some(kind)).collect();
        let setups: Vec<_> = cases.iter().map(|it| &*it.case.setup).collect();
        let faults: Vec<_> = kind.faults(self.scope).collect();
        let mut findings: Vec<_> =
            (self.first_catches(&setups, &faults, 1).into_iter().zip(faults))
                .map(|(index, fault)| Finding {
                    kind,
                    fault,
                    caught_by: index.map(|index| cases[index]),
                    suggestion: None,
                })
                .collect();

        let mut blocks = blocks(kind, self.scope, 0, MAX_SEARCHED);
        loop {
            let mut missed: Vec<_> = findings
                .iter_mut()
                .filter(|it| it.caught_by.is_none() && it.suggestion.is_none())
                .collect();
            let is_needed = !missed.is_empty() && self.control.signal().is_none();
            let Some(block) = is_needed.then(|| blocks.next()).flatten() else { return findings };
            let setups: Vec<_> = block.iter().map(Box::as_ref).collect();
            let catches = self.first_catches(
                &setups,
                &missed.iter().map(|it| it.fault).collect::<Vec<_>>(),
                0,
            );
            missed.par_iter_mut().zip(catches).for_each(|(finding, index)| {
                finding.suggestion =
                    index.and_then(|index| self.shrunk(setups[index], finding.fault));
            });
        }
    }

    /// For each fault, the index of the first setup that catches it.
    fn first_catches(
        &self,
        setups: &[&dyn Setup],
        faults: &[&'static Fault],
        work: u64,
    ) -> Vec<Option<usize>> {
        let mut first = vec![None; faults.len()];
        for (block, setups) in setups.chunks(BLOCK).enumerate() {
            let (indices, missed): (Vec<_>, Vec<_>) =
                faults.iter().enumerate().filter(|(index, _)| first[*index].is_none()).unzip();
            let rows: Vec<_> =
                setups.par_iter().map(|&setup| self.catches(setup, &missed)).collect();
            for (column, index) in indices.into_iter().enumerate() {
                first[index] =
                    rows.iter().position(|row| row[column]).map(|row| block * BLOCK + row);
            }
            self.control.work_done.fetch_add(work * setups.len() as u64, Relaxed);
        }
        first
    }

    /// Whether `setup` catches each of `faults`.
    fn catches(&self, setup: &dyn Setup, faults: &[&'static Fault]) -> Vec<bool> {
        let is_needed = !faults.is_empty() && self.control.signal().is_none();
        let Some(Ok(solution)) = is_needed.then(|| setup.solve()) else {
            return vec![false; faults.len()];
        };
        let is_caught = |&fault: &&'static Fault| {
            let question = Question {
                setup,
                solution: &*solution,
                expect: None,
                rng: Rng::new(0, 0),
                ticket: 0,
            };
            Contestant::Fault(fault, self.scope)
                .ask(question, self.control)
                .is_some_and(|it| it.failure.is_some())
        };
        faults.iter().map(is_caught).collect()
    }

    fn shrunk(&self, setup: &dyn Setup, fault: &'static Fault) -> Option<Box<dyn Setup>> {
        let (contestant, control) = (Contestant::Fault(fault, self.scope), self.control);
        let Verdict { answer, failure } =
            contestant.ask_setup(setup, (Identity(0), 0), 0, control)?;
        let mut found = Counterexample::new(setup.duplicate(), answer, failure?, 0);
        let (kind, max_shrink_attempts) = (setup.kind(), MAX_SHRINK_ATTEMPTS);
        Fuzzer {
            kind,
            count: 0,
            seed: 0,
            max_shrink_attempts,
            is_strict: false,
            contestant,
            control,
        }
        .shrink(&mut found);
        Some(found.setup)
    }

    /// A few cases that catch all that the suite catches, in the suite's order.
    pub(crate) fn minimal(&self) -> Vec<SuiteCase<'a>> {
        self.control.work_done.store(0, Relaxed);
        let caught_by = |it: &SuiteCase<'_>| {
            let faults: Vec<_> = it.case.setup.kind().faults(self.scope).collect();
            let catches = self.catches(&*it.case.setup, &faults);
            self.control.note_case(1, false);
            faults
                .into_iter()
                .zip(catches)
                .filter(|(_, is_caught)| *is_caught)
                .map(|(fault, _)| &*fault.id)
                .collect()
        };
        let mut uncovered: Vec<Vec<&str>> = self.cases.par_iter().map(caught_by).collect();
        let mut chosen = Vec::new();
        // Each time, the case that catches the most of what is left; of those, the smallest.
        while let Some(best) =
            (0..uncovered.len()).filter(|&index| !uncovered[index].is_empty()).min_by_key(
                |&index| (usize::MAX - uncovered[index].len(), self.cases[index].case.setup.size()),
            )
        {
            let covered = std::mem::take(&mut uncovered[best]);
            uncovered.par_iter_mut().for_each(|ids| ids.retain(|id| !covered.contains(id)));
            chosen.push(best);
        }
        chosen.sort_unstable();
        chosen.into_iter().map(|index| self.cases[index]).collect()
    }
}

impl LoadedSuite {
    /// Each case that has the same setup as an earlier one, with the first of those.
    pub(crate) fn repeats(&self) -> Vec<[SuiteCase<'_>; 2]> {
        let mut first = FxHashMap::default();
        let repeats = self.cases().filter_map(|it| {
            let original = *first
                .entry(Identity::of(it.case.setup.kind().name(), &*it.case.setup))
                .or_insert(it);
            (!std::ptr::eq(original.entry, it.entry)).then_some([it, original])
        });
        repeats.collect()
    }
}
