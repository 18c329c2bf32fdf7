//! `holmgang run`.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use clap::{Args, value_parser};

use super::console::Console;
use super::options::{Jobs, Judging, Select};
use super::publish::Publish;
use super::{Exit, progress, signals, watch};
use crate::report::{Header, Report, RunOutcome, json};
use crate::runner::{Control, Orphans, Rerun, Run};
use crate::suite::{Selection, Shard, discover};
use crate::text::{counted, grouped, quoted};

/// Evaluate cases and write reports
#[derive(Args)]
#[command(
    after_help = "Examples:\n  holmgang run\n  holmgang run cases --kind hydra --explain\n  holmgang run --shard 1/2 --report json,tap"
)]
pub(super) struct RunCommand {
    /// Picks among right answers; no verdict depends on it
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    jobs: Jobs,

    /// Show each case's working
    #[arg(long)]
    explain: bool,

    /// Stop after this many failures and errors
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    max_fail: Option<u64>,

    /// The same as --max-fail 1
    #[arg(long, conflicts_with = "max_fail")]
    fail_fast: bool,

    /// Run again whenever a case file changes
    #[arg(long)]
    watch: bool,

    #[command(flatten)]
    select: Select,

    /// Only what failed, erred or was cancelled in the last report.json
    #[arg(long, help_heading = "Selecting")]
    rerun_failed: bool,

    /// Only part I of N; `holmgang merge` joins the parts' reports
    #[arg(long, value_name = "I/N", help_heading = "Selecting")]
    shard: Option<Shard>,

    #[command(flatten)]
    publish: Publish,

    #[command(flatten)]
    judging: Judging,
}

impl RunCommand {
    pub(super) fn execute(&self, console: &mut Console) -> Exit {
        self.publish.prepare(console)?;
        let solver_words = self.judging.solver()?.map(|solver| solver.words().to_vec());
        self.jobs.start()?;
        let signal = signals::catch()?;
        let control = || Control::new(Arc::clone(&signal));
        if self.watch {
            let solver_files: Vec<_> =
                solver_words.into_iter().flatten().map(PathBuf::from).collect();
            return watch::repeat(
                &self.select.paths(),
                &solver_files,
                &control(),
                console,
                |console| self.once(&control(), console),
            );
        }
        self.once(&control(), console)
    }

    fn once(&self, control: &Control, console: &mut Console) -> Exit {
        let solver = self.judging.solver()?;
        let last = self.rerun_failed.then(|| self.last_report()).transpose()?;
        let rerun = last.as_ref().and_then(Rerun::of);
        let paths = match &rerun {
            Some(rerun) if self.select.paths.is_empty() => rerun.paths(),
            _ => self.select.paths(),
        };
        let selection =
            Selection { rerun_failed: self.rerun_failed, ..self.select.selection(&paths) };
        match (last, &rerun) {
            (Some(last), None) => return self.nothing_to_rerun(&last, selection, console),
            // The engine would pass them all, and so turn the program's report green.
            (Some(Report { header: Header { solver: Some(judged), .. }, .. }), _)
                if solver.is_none() =>
            {
                return Err(format!(
                    "the last run judged {}; give `--solver` again",
                    quoted(&judged)
                ));
            }
            _ => {}
        }

        let orphans = solver.is_some().then(Orphans::adopt);
        let run = Run {
            seed: self.seed,
            selection,
            shard: self.shard,
            max_fail: self.max_fail.or(self.fail_fast.then_some(1)),
            explain: self.explain,
            solver: solver.as_ref(),
            rerun: rerun.as_ref(),
        };
        let describe = || {
            format!(
                "{}, {} failed",
                counted(control.cases_done.load(Relaxed), "case"),
                grouped(control.red.load(Relaxed))
            )
        };
        let report =
            progress::showing(control, describe, || run.execute(discover(&paths), control));
        drop((solver, orphans));

        let outcome = self.publish.report(&report, console);
        if !self.watch {
            // The process is about to end, and freeing a million results one by one is slow.
            std::mem::forget(report);
        }
        Ok(outcome)
    }

    fn last_report(&self) -> Result<Report, String> {
        json::read(&self.publish.json_path())
            .map_err(|error| format!("`--rerun-failed` needs the last run's report, but {error}"))
    }

    fn nothing_to_rerun(&self, last: &Report, selection: Selection, console: &mut Console) -> Exit {
        // A run of nothing has no failure either, and must not clear the way to a green one.
        if let Some(problem) = last.problems().first() {
            return Err(format!(
                "the last run didn't go through ({problem}); run without `--rerun-failed`"
            ));
        }
        let header = Header { seed: self.seed, selection, ..Header::default() };
        self.publish.print_json(&Report::new(header, Vec::new()), console);
        console.say("nothing failed in the last run, so there is nothing to run again");
        if last.header.selection.is_narrowed() || last.header.shard.is_some() {
            console.hint("that run took only part of the suite; run without `--rerun-failed` to check it all");
        }
        Ok(RunOutcome::Passed)
    }
}
