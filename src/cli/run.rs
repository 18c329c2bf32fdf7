//! `holmgang run`.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use clap::Args;

use super::console::Console;
use super::publish::Publisher;
use super::{Exit, progress, signals, watch};
use crate::process::split_command;
use crate::report::folder;
use crate::results::{Header, Report, RunOutcome};
use crate::run::{Rerun, Run};
use crate::settings::{Key, Origin, Settings};
use crate::solver::{self, Engine};
use crate::suite::{Selection, discover};
use crate::text::{counted, grouped, quoted};

/// Evaluate cases and write reports
#[derive(Args)]
#[command(
    after_help = "Examples:\n  holmgang run\n  holmgang run cases --kind hydra --explain\n  holmgang run --shard 1/2 --report json,tap"
)]
pub(super) struct RunCommand {}

impl RunCommand {
    pub(super) fn execute(&self, settings: Settings, console: &mut Console) -> Exit {
        let settings = &settings;
        settings.check_baseline()?;
        settings.formats()?;
        settings.check_solver_flags()?;
        if let Some(command) = &settings.solver {
            split_command(command)?;
            settings.program_options()?;
        }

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
            Some(rerun) if settings.origin(Key::paths) != Some(Origin::Flag) => rerun.paths(),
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
        let program = match solver::named_in(settings, &paths) {
            Ok(program) => program,
            Err(problem) => {
                return Ok(publisher.publish(&Report::of_problem(problem.to_string()), console));
            }
        };
        let run = Run {
            solver: program.as_deref().unwrap_or(&Engine),
            settings,
            control,
            selection,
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
        let mut report = progress::showing(control, describe, || run.evaluate(discover(&paths)));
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
