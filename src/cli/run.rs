//! `holmgang run`.

use std::sync::atomic::Ordering::Relaxed;

use clap::Args;

use super::console::Console;
use super::invocation::Invocation;
use super::show::{show_json, show_run, show_settings_file};
use super::watch::{self, Watched};
use super::{Exit, input, progress, signals};
use crate::base::text::{counted, grouped};
use crate::results::{Report, RunOutcome, Status};
use crate::run::{RunResult, Suite};
use crate::settings::{CommandName, Key, Settings};

/// Evaluate cases and write reports
#[derive(Args)]
#[command(
    after_help = "Examples:\n  holmgang run\n  holmgang run cases --kind hydra --explain\n  holmgang run --shard 1/2 --report json,tap"
)]
pub(super) struct RunCommand {}

impl RunCommand {
    pub(super) fn execute(
        &self,
        invocation: &Invocation<'_>,
        settings: Settings,
        console: &mut Console,
    ) -> Exit {
        settings.check_solver_flags()?;
        let suite = Suite::from_settings(settings);
        let settings = suite.settings();
        if suite.reads_stdin() {
            let _pending = suite.begin_waiting()?;
            input::wait_for_cases(&settings.paths(), console);
        }
        if !settings.watch {
            return run_once(&suite, console);
        }
        suite.check()?;
        watch::repeat(invocation, Watched::of(settings), &signals::control(), console, run_afresh)
    }
}

/// One run of a watch, whose settings may have been edited since the last.
fn run_afresh(mut settings: Settings, console: &mut Console) -> Exit {
    settings.check_solver_flags()?;
    console.follow(&settings);
    // The watch goes on even if the file no longer asks for it.
    settings.watch = true;
    run_once(&Suite::from_settings(settings), console)
}

fn run_once(suite: &Suite, console: &mut Console) -> Exit {
    let settings = suite.settings();
    show_settings_file(settings, console);
    let control = &signals::control();
    let describe = || {
        let cases = counted(control.cases_done.load(Relaxed), "case");
        format!("{cases}, {} failed", grouped(control.failures.load(Relaxed)))
    };
    match progress::showing(control, describe, || suite.execute(control))? {
        RunResult::Finished(finished) => {
            warn_of_empty_shard(&finished.report, settings, console);
            if finished.report.header.selection.rerun_failed
                && settings.is_from_file(Key::rerun_failed)
            {
                console.warn(
                    "the setting `rerun-failed` chose only the earlier failures; `--no-rerun-failed` runs every case",
                );
            }
            let outcome = show_run(&finished, settings, console);
            if !settings.watch {
                // The process is about to end, and freeing a million results one by one is slow.
                std::mem::forget(finished);
            }
            Ok(outcome)
        }
        RunResult::NothingToRerun { report, was_partial } => {
            console.say("nothing failed in the last run, so there is nothing to run again");
            if was_partial {
                console.hint(
                    "that run took only part of the suite; run without `--rerun-failed` to check it all",
                );
            }
            show_json(&report, settings, console);
            Ok(RunOutcome::Passed)
        }
    }
}

/// It passes, so it has no error that would name the settings.
fn warn_of_empty_shard(report: &Report, settings: &Settings, console: &mut Console) {
    if let Some(shard) = settings.shard
        && report.passed()
        && report.cases().all(|case| case.status == Status::Skip)
        && let Some(narrowing) = settings.narrowing(CommandName::Run)
    {
        console.warn(&format!("shard {shard} has no case to evaluate: {narrowing}"));
    }
}
