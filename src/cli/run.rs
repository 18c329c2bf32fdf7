//! `holmgang run`.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use clap::Args;

use super::console::Console;
use super::flags::{JobsFlag, ReportFlags, SelectFlags, SolverFlags, set};
use super::publish::Publisher;
use super::{Exit, progress, signals, watch};
use crate::judge::{Contestant, Rerun, Run};
use crate::process::split_command;
use crate::report::folder;
use crate::results::{Header, Report, RunOutcome};
use crate::settings::{Count, Settings};
use crate::suite::{Selection, Shard, discover};
use crate::text::{counted, grouped, quoted};

/// Evaluate cases and write reports
#[derive(Args)]
#[command(
    after_help = "Examples:\n  holmgang run\n  holmgang run cases --kind hydra --explain\n  holmgang run --shard 1/2 --report json,tap"
)]
pub(super) struct RunCommand {
    /// Picks among right answers; no verdict depends on it [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    jobs: JobsFlag,

    /// Show each case's working
    #[arg(long)]
    explain: bool,

    /// Stop after this many failures and errors
    #[arg(long, value_name = "N")]
    max_fail: Option<Count>,

    /// The same as --max-fail 1
    #[arg(long, conflicts_with = "max_fail")]
    fail_fast: bool,

    /// Run again whenever a case file changes
    #[arg(long)]
    watch: bool,

    #[command(flatten)]
    select: SelectFlags,

    /// Only the failures, errors and cancelled cases of the last run
    #[arg(long, help_heading = "Selecting")]
    rerun_failed: bool,

    /// Only part I of N; `holmgang merge` joins the parts' reports
    #[arg(long, value_name = "I/N", help_heading = "Selecting")]
    shard: Option<Shard>,

    #[command(flatten)]
    report: ReportFlags,

    #[command(flatten)]
    solver: SolverFlags,
}

impl RunCommand {
    pub(super) fn execute(&self, settings: &mut Settings, console: &mut Console) -> Exit {
        set(&mut settings.seed, self.seed);
        settings.explain |= self.explain;
        settings.max_fail =
            self.max_fail.or(self.fail_fast.then_some(Count(1))).or(settings.max_fail);
        settings.watch |= self.watch;
        settings.rerun_failed |= self.rerun_failed;
        settings.shard = self.shard.or(settings.shard);
        self.select.apply(settings);
        self.report.apply(settings, console)?;
        self.solver.apply(settings)?;
        self.jobs.apply(settings)?;

        if !settings.watch {
            return self.once(settings, console);
        }
        let words = settings
            .solver
            .as_deref()
            .map(split_command)
            .transpose()
            .map_err(|error| error.to_string())?;
        let solver_files: Vec<_> = words.into_iter().flatten().map(PathBuf::from).collect();
        watch::repeat(&settings.paths(), &solver_files, &signals::control(), console, |console| {
            self.once(settings, console)
        })
    }

    fn once(&self, settings: &Settings, console: &mut Console) -> Exit {
        let control = &signals::control();
        let last = settings.rerun_failed.then(|| last_report(settings)).transpose()?;
        let rerun = last.as_ref().and_then(Rerun::of);
        let paths = match &rerun {
            Some(rerun) if self.select.paths.is_empty() => rerun.paths(),
            _ => settings.paths(),
        };
        let selection =
            Selection { rerun_failed: settings.rerun_failed, ..settings.selection(&paths) };
        let publisher = Publisher::new(settings, &[], console)?;
        if let (Some(last), None) = (last, &rerun) {
            nothing_to_rerun(&last, settings, console)?;
            publisher.print_json(
                &Report::new(
                    Header { seed: settings.seed, selection, ..Header::default() },
                    Vec::new(),
                ),
                console,
            );
            return Ok(RunOutcome::Passed);
        }

        // If this run is killed, the next must not take the old report for its own. Should the
        // folder not be writable, publishing says so.
        folder::mark_json(&settings.report_dir, false);

        // These errors go into the reports, so that old green ones are not left in their place.
        let mut problems = Vec::new();
        let baseline =
            publisher.baseline().map_err(|problem| problems.push(problem)).ok().flatten();
        let program = match super::program(settings, &paths) {
            Ok(program) => program,
            Err(problem) => return Ok(publisher.publish(&Report::of_problem(problem), console)),
        };
        let run = Run {
            contestant: program.as_ref().map_or(Contestant::Engine, Contestant::Program),
            seed: settings.seed,
            selection,
            shard: settings.shard,
            max_fail: settings.max_fail(),
            min_cases: settings.min_cases,
            explain: settings.explain,
            rerun: rerun.as_ref(),
            baseline: baseline.as_ref(),
        };
        let describe = || {
            format!(
                "{}, {} failed",
                counted(control.cases_done.load(Relaxed), "case"),
                grouped(control.failures.load(Relaxed))
            )
        };
        let mut report =
            progress::showing(control, describe, || run.execute(discover(&paths), control));
        drop(program);
        report.header.problems.append(&mut problems);

        let outcome = publisher.publish(&report, console);
        if !settings.watch {
            // The process is about to end, and freeing a million results one by one is slow.
            std::mem::forget((report, baseline));
        }
        Ok(outcome)
    }
}

fn last_report(settings: &Settings) -> Result<Report, String> {
    let last = folder::read_latest(&settings.report_dir)
        .map_err(|error| format!("`--rerun-failed` needs the last run's report, but {error}"))?;
    match (&last.header.solver, &settings.solver) {
        // The engine would pass them all, and so turn the program's report green.
        (Some(judged), None) if Rerun::of(&last).is_some() => {
            Err(format!("the last run judged {}; give `--solver` again", quoted(judged)))
        }
        _ => Ok(last),
    }
}

/// A run with no failure must not clear the way to a green one unless it checked the same thing.
fn nothing_to_rerun(
    last: &Report,
    settings: &Settings,
    console: &mut Console,
) -> Result<(), String> {
    const AFRESH: &str = "run without `--rerun-failed`";
    if let Some(problem) = last.complaints().next() {
        return Err(format!("the last run didn't go through ({problem}); {AFRESH}"));
    }
    if settings.solver.is_some() && settings.solver != last.header.solver {
        return Err(format!("the last run didn't judge this program; {AFRESH}"));
    }
    console.say("nothing failed in the last run, so there is nothing to run again");
    if last.header.selection.is_narrowed() || last.header.shard.is_some() {
        console.hint(&format!("that run took only part of the suite; {AFRESH} to check it all"));
    }
    Ok(())
}
