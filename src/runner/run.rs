//! One run: load, select and evaluate, across files and across the cases of each.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use rayon::prelude::*;
use xxhash_rust::xxh3::Xxh3;

use super::verdict::{Judge, seconds_since};
use super::{Control, Rerun, Solver};
use crate::report::{CaseResult, Header, Report, ShardRecord};
use crate::suite::{CaseFile, Discovery, Entry, Identity, Selection, Selector, Shard};

#[derive(Default)]
pub(crate) struct Run<'r> {
    pub(crate) seed: u64,
    pub(crate) selection: Selection,
    pub(crate) shard: Option<Shard>,
    pub(crate) max_fail: Option<u64>,
    pub(crate) explain: bool,
    pub(crate) solver: Option<&'r Solver>,
    pub(crate) rerun: Option<&'r Rerun>,
}

/// What a file adds to the whole selection, in every shard alike.
#[derive(Clone, Copy, Default)]
struct Share {
    entries: usize,
    digest: u128,
}

impl Run<'_> {
    pub(crate) fn execute(&self, found: Discovery, control: &Control) -> Report {
        let started = Instant::now();
        let selector = Selector::new(&self.selection);
        let judge = Judge { run: self, control };
        let has_work = AtomicBool::new(false);
        control.work.store(found.files.iter().map(|file| control.work_of(file)).sum(), Relaxed);

        let run_file = |file: &CaseFile| {
            let mut entries = file.load();
            let is_wanted_again = self.rerun.map(|rerun| rerun.chooser(file));
            entries.retain(|entry| {
                // Both are always asked, since each keeps track of what it has met.
                selector.admits(entry)
                    & is_wanted_again.as_ref().is_none_or(|is_wanted| is_wanted(entry))
            });
            // This is asked before sharding, as one shard of a good selection may well be empty.
            if !has_work.load(Relaxed) && entries.iter().any(|entry| judge.would_evaluate(entry)) {
                has_work.store(true, Relaxed);
            }
            let share = self
                .shard
                .map_or_else(Share::default, |shard| keep_shard(shard, file, &mut entries));
            let work = control.work_of_each(file, entries.len());
            let results = entries.into_par_iter().map(|entry| judge.result(file, entry));
            let results = results.inspect(|result| control.note_case(work, result.status.is_red()));
            (results.collect::<Vec<CaseResult>>(), share)
        };
        // One file a job, so that a thread that runs out of work can always take a whole file.
        let (files, shares): (Vec<_>, Vec<_>) =
            found.files.par_iter().with_max_len(1).map(run_file).unzip();

        let mut header = Header {
            seed: self.seed,
            seconds: seconds_since(started),
            selection: self.selection.clone(),
            shard: self.shard.map(|shard| record(shard, &shares)),
            solver: self.solver.map(|solver| solver.command.clone()),
            solver_options: self.solver.map(|solver| solver.options),
            interrupted: control.signal(),
            problems: selector.problems(),
            warnings: found.warnings,
        };
        header.problems.extend(self.solver.and_then(Solver::breakdown));
        header.warnings.extend(self.solver.and_then(Solver::finish));
        header.warnings.extend(self.rerun.into_iter().flat_map(Rerun::warnings));
        if !has_work.into_inner() {
            header.problems.push(self.why_nothing_ran(&found.files).to_owned());
        }
        Report::new(header, files)
    }

    fn why_nothing_ran(&self, files: &[CaseFile]) -> &'static str {
        if files.is_empty() {
            "no case was evaluated, as no case file was found"
        } else if self.selection.is_narrowed() {
            "no case was evaluated: check the selection with `holmgang list`, and note that `--filter` minds letter case"
        } else {
            "no case was evaluated"
        }
    }
}

/// Keeps the entries of `shard`, and sums up all of them.
fn keep_shard(shard: Shard, file: &CaseFile, entries: &mut Vec<Entry>) -> Share {
    let (count, mut digest) = (entries.len(), Xxh3::new());
    entries.retain(|entry| {
        let case = entry.case();
        let identity = case.map(|case| Identity::of(&entry.name, &*case.task));
        let case = case.map(|case| (case.task.expect(), &case.skip, &case.xfail));
        let gist =
            (&file.shown, entry.line, entry.index, &entry.tags, identity.map(|it| it.0), case);
        digest.update(&serde_json::to_vec(&gist).unwrap_or_default());
        identity.is_none_or(|identity| shard.holds(identity))
    });
    Share { entries: count, digest: digest.digest128() }
}

fn record(Shard { index, count }: Shard, shares: &[Share]) -> ShardRecord {
    let mut digest = Xxh3::new();
    for share in shares.iter().filter(|share| share.entries > 0) {
        digest.update(&share.digest.to_le_bytes());
    }
    let total = shares.iter().map(|share| share.entries).sum();
    ShardRecord { index, count, total, digest: format!("{:032x}", digest.digest128()) }
}
