//! One run: load, select and evaluate, across files and across the cases of each.
//!
//! A file's cases are dropped once they are judged, so that only results add up in memory.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use rayon::prelude::*;
use xxhash_rust::xxh3::Xxh3;

use super::case::{Judge, seconds_since};
use super::contestant::LateFailure;
use super::{Contestant, Control, Rerun, likely_faults};
use crate::results::{Baseline, CaseId, CaseResult, Header, Report, ShardRecord, setup_key};
use crate::suite::{CaseFile, Discovery, Entry, Identity, Selection, Selector, Shard};

#[derive(Default)]
pub(crate) struct Run<'r> {
    pub(crate) contestant: Contestant<'r>,
    pub(crate) seed: u64,
    pub(crate) selection: Selection,
    pub(crate) shard: Option<Shard>,
    pub(crate) max_fail: Option<u64>,
    pub(crate) min_cases: Option<u64>,
    pub(crate) explain: bool,
    pub(crate) rerun: Option<&'r Rerun>,
    pub(crate) baseline: Option<&'r Baseline>,
}

/// What a file tells about the run, beyond its results.
#[derive(Default)]
struct FileNotes {
    /// How many entries are selected in all the shards, and a hash of them.
    selected: usize,
    digest: u128,
    warnings: Vec<String>,
    /// Only with a baseline, which must not take these for removed.
    left_out: Vec<CaseId>,
}

impl Run<'_> {
    pub(crate) fn execute(&self, found: Discovery, control: &Control) -> Report {
        let started = Instant::now();
        let selector = Selector::new(&self.selection);
        let judge = Judge { run: self, control };
        let has_work = AtomicBool::new(false);
        control.work.store(found.files.iter().map(|file| control.work_of(file)).sum(), Relaxed);

        let run_file = |(number, file): (usize, &CaseFile)| {
            let (mut entries, mut notes) = (file.load(), FileNotes::default());
            let is_wanted_again = self.rerun.map(|rerun| rerun.choose(file, &entries));
            self.keep(file, &mut entries, &mut notes, |index, entry| {
                selector.admits(entry)
                    && is_wanted_again.as_ref().is_none_or(|is_wanted| is_wanted[index])
            });
            // This is asked before sharding, as one shard of a good selection may well be empty.
            let would_evaluate = |entry: &Entry| {
                entry.case().is_some_and(|case| judge.reason_to_skip(case).is_none())
            };
            if !has_work.load(Relaxed) && entries.iter().any(would_evaluate) {
                has_work.store(true, Relaxed);
            }
            if let Some(shard) = self.shard {
                self.keep_shard(shard, file, &mut entries, &mut notes);
            }
            notes.warnings = file.warnings(&entries).collect();
            let work = control.work_of_each(file, entries.len());
            let results = entries.into_par_iter().map(|entry| {
                let result =
                    judge.result(file, &entry, ((number as u64) << 32) + u64::from(entry.index));
                let is_allowed =
                    || self.baseline.is_some_and(|baseline| baseline.may_allow(&result));
                control.note_case(work, result.status.is_red() && !is_allowed());
                result
            });
            (results.collect::<Vec<CaseResult>>(), notes)
        };
        // One file a job, so that a thread that runs out of work can always take a whole file.
        let (mut files, notes): (Vec<_>, Vec<_>) =
            found.files.par_iter().enumerate().with_max_len(1).map(run_file).unzip();
        for LateFailure { ticket, failure } in self.contestant.settle(control) {
            let results = &mut files[(ticket >> 32) as usize];
            results
                .iter_mut()
                .filter(|it| it.index == ticket as u32)
                .for_each(|it| it.set_failure(failure.clone()));
        }

        let mut header = Header {
            seed: self.seed,
            seconds: seconds_since(started),
            selection: self.selection.clone(),
            shard: self.shard.map(|shard| record(shard, &notes)),
            min_cases: self.min_cases,
            interrupted: control.signal(),
            problems: selector.problems(),
            warnings: found.warnings,
            ..Header::default()
        };
        header.warnings.extend(notes.iter().flat_map(|notes| notes.warnings.iter().cloned()));
        header.warnings.extend(selector.warnings().into_iter().filter(|_| self.rerun.is_none()));
        if let Some(program) = self.contestant.program() {
            (header.solver, header.solver_options) =
                (Some(program.command.clone()), Some(program.options));
            header.usage = program.worst_usage();
            header.problems.extend(program.start_error().map(String::from));
            header.warnings.extend(program.warnings());
        }
        if !has_work.into_inner() {
            header.problems.push(self.why_nothing_ran(&found.files).to_owned());
        }
        let mut report = Report::new(header, files);
        self.conclude(&mut report, notes.into_iter().flat_map(|notes| notes.left_out).collect());
        report
    }

    fn conclude(&self, report: &mut Report, left_out: Vec<CaseId>) {
        self.rerun.inspect(|rerun| rerun.review(report));
        report.check_min_cases();
        report.header.likely_faults = likely_faults(report);
        self.baseline.inspect(|baseline| baseline.compare(report, &left_out));
    }

    fn keep(
        &self,
        file: &CaseFile,
        entries: &mut Vec<Entry>,
        notes: &mut FileNotes,
        mut is_kept: impl FnMut(usize, &Entry) -> bool,
    ) {
        let mut indices = 0..;
        entries.retain(|entry| {
            let is_kept = indices.next().is_some_and(|index| is_kept(index, entry));
            if let Some(case) = entry.case().filter(|_| !is_kept && self.baseline.is_some()) {
                let key = setup_key(case.setup.kind().name(), &case.setup.write().to_json());
                notes.left_out.push(CaseId::new(&file.shown, &entry.name, Some(key)));
            }
            is_kept
        });
    }

    /// Keeps the entries of `shard`, and sums up all of them.
    fn keep_shard(
        &self,
        shard: Shard,
        file: &CaseFile,
        entries: &mut Vec<Entry>,
        notes: &mut FileNotes,
    ) {
        let mut digest = Xxh3::new();
        notes.selected = entries.len();
        self.keep(file, entries, notes, |_, entry| {
            let case = entry.case();
            let identity = case.map(|case| Identity::of(&entry.name, &*case.setup));
            let case = case.map(|case| {
                (case.expect.as_ref().map(|it| it.answer.write()), &case.skip, &case.xfail)
            });
            let gist =
                (&file.shown, entry.line, entry.index, &entry.tags, identity.map(|it| it.0), case);
            digest.update(&serde_json::to_vec(&gist).unwrap_or_default());
            identity.is_none_or(|identity| shard.holds(identity))
        });
        notes.digest = digest.digest128();
    }

    fn why_nothing_ran(&self, files: &[CaseFile]) -> &'static str {
        if files.is_empty() {
            "no case was evaluated, as no case file was found"
        } else if self.selection.is_narrowed() {
            "no case was evaluated: check the selection with `holmgang list`, and note that letter case matters to `--filter`"
        } else {
            "no case was evaluated"
        }
    }
}

fn record(Shard { index, count }: Shard, notes: &[FileNotes]) -> ShardRecord {
    let mut digest = Xxh3::new();
    for notes in notes.iter().filter(|notes| notes.selected > 0) {
        digest.update(&notes.digest.to_le_bytes());
    }
    let total = notes.iter().map(|notes| notes.selected).sum();
    ShardRecord { index, count, total, digest: format!("{:032x}", digest.digest128()) }
}
