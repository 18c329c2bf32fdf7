//! What a run means: which cases, against which gates, into which reports. Nothing here prints.

mod builder;
mod case;
mod choose;
mod error;
mod evaluate;
mod merge;
mod rerun;

use std::path::PathBuf;

pub(crate) use error::RunError;
use evaluate::Run;
pub(crate) use merge::merge_reports;
use rerun::Rerun;

use crate::control::Control;
use crate::report::folder::{ReportFolder, Saved};
use crate::report::json;
use crate::results::{Baseline, Header, Report};
use crate::settings::{Key, Origin, Settings};
use crate::solver::{self, Engine, Solver};
use crate::suite::{Discovery, Selection, discover, discover_shipped, shown_path};
use crate::threads;

/// Cases to run, and how to run them. The [crate's page](crate) has examples.
#[derive(Clone, Debug)]
pub struct Suite {
    cases: Cases,
    settings: Settings,
    uses_report_folder: bool,
    /// The first value given to a method that it couldn't take.
    mistake: Option<error::Mistake>,
}

#[derive(Clone, Debug)]
enum Cases {
    Given(Vec<PathBuf>),
    /// Nobody asked for just these, so a rerun may go elsewhere.
    Default(Vec<PathBuf>),
    Shipped,
}

/// A report, and what became of its files.
pub(crate) struct Finished {
    pub(crate) report: Report,
    pub(crate) saved: Saved,
}

pub(crate) enum RunResult {
    Finished(Finished),
    /// Nothing failed in the last run, whose reports were left alone.
    NothingToRerun {
        report: Report,
        was_partial: bool,
    },
}

impl Suite {
    /// As `holmgang run` makes it.
    pub(crate) fn from_settings(settings: Settings) -> Self {
        let cases = match settings.origin(Key::paths) {
            Some(Origin::Flag) => Cases::Given(settings.paths()),
            _ => Cases::Default(settings.paths()),
        };
        Self { cases, settings, uses_report_folder: true, mistake: None }
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Whether the settings make sense. If not, nothing is run and no report is touched.
    pub(crate) fn check(&self) -> Result<(), RunError> {
        if let Some(mistake) = &self.mistake {
            return Err(mistake.clone().into());
        }
        self.settings.check_baseline()?;
        self.settings.formats()?;
        Ok(solver::check_named_in(&self.settings)?)
    }

    pub(crate) fn execute(&self, control: &Control) -> Result<RunResult, RunError> {
        self.check()?;
        threads::pool(self.settings.jobs)?.install(|| self.execute_in_pool(control))
    }

    fn execute_in_pool(&self, control: &Control) -> Result<RunResult, RunError> {
        let folder = ReportFolder(&self.settings.report_dir);
        let mut rerun = None;
        if self.settings.rerun_failed {
            let last = folder.latest_run().map_err(RunError::NoLastRun)?;
            rerun = Rerun::of(&last);
            if rerun.is_none() {
                return self.nothing_to_rerun(&last);
            }
            // The engine would pass them all, and so turn the program's report green.
            if let Some(judged) = last.header.solver
                && self.solver_name().is_none()
            {
                return Err(RunError::SolverMissing(judged));
            }
        }
        if !self.uses_report_folder {
            let report = self.report(rerun.as_ref(), control);
            return Ok(RunResult::Finished(Finished { report, saved: Saved::default() }));
        }
        let pending =
            folder.begin_run(self.settings.formats()?, &[], self.settings.baseline.as_deref());
        let report = self.report(rerun.as_ref(), control);
        let saved = pending.save(&report);
        Ok(RunResult::Finished(Finished { report, saved }))
    }

    /// A run with no failure must not clear the way to a green one unless it checked the same thing.
    fn nothing_to_rerun(&self, last: &Report) -> Result<RunResult, RunError> {
        if let Some(problem) = last.complaints().next() {
            return Err(RunError::LastRunBroken(problem.to_owned()));
        }
        if self.solver_name().is_some() && self.solver_name() != last.header.solver {
            return Err(RunError::OtherSolver);
        }
        let selection = self.selection(&self.paths(None));
        let header = Header { seed: self.settings.seed, selection, ..Header::default() };
        Ok(RunResult::NothingToRerun {
            report: Report::new(header, Vec::new()),
            was_partial: last.header.selection.is_narrowed() || last.header.shard.is_some(),
        })
    }

    /// Any error goes into the report, so that an old green one is not left in its place.
    fn report(&self, rerun: Option<&Rerun>, control: &Control) -> Report {
        let paths = self.paths(rerun);
        let solver = match self.solver(&paths) {
            Ok(solver) => solver,
            Err(error) => return Report::of_problem(error.to_string()),
        };
        let baseline = read_baseline(&self.settings);
        let run = Run {
            solver: &*solver,
            settings: &self.settings,
            selection: self.selection(&paths),
            rerun,
            baseline: baseline.as_ref().ok().and_then(Option::as_ref),
            control,
        };
        let mut report = run.evaluate(self.discover(&paths));
        if let Err(error) = baseline {
            report.header.problems.push(error.to_string());
        }
        report
    }

    fn solver(&self, paths: &[PathBuf]) -> Result<Box<dyn Solver>, RunError> {
        Ok(solver::named_in(&self.settings, paths)?.unwrap_or_else(|| Box::new(Engine)))
    }

    /// As the report will give it; `None` for the engine.
    fn solver_name(&self) -> Option<String> {
        self.settings.solver.clone()
    }

    fn paths(&self, rerun: Option<&Rerun>) -> Vec<PathBuf> {
        match (&self.cases, rerun) {
            (Cases::Default(_), Some(rerun)) => rerun.paths(),
            (Cases::Given(paths) | Cases::Default(paths), _) => paths.clone(),
            (Cases::Shipped, _) => Vec::new(),
        }
    }

    fn selection(&self, paths: &[PathBuf]) -> Selection {
        Selection { rerun_failed: self.settings.rerun_failed, ..self.settings.selection(paths) }
    }

    fn discover(&self, paths: &[PathBuf]) -> Discovery {
        match self.cases {
            Cases::Shipped => discover_shipped(&self.settings.kind),
            Cases::Given(_) | Cases::Default(_) => discover(paths),
        }
    }
}

fn read_baseline(settings: &Settings) -> Result<Option<Baseline>, RunError> {
    let Some(path) = &settings.baseline else { return Ok(None) };
    let report = json::read(path).map_err(RunError::Baseline)?;
    Ok(Some(Baseline::new(shown_path(path), report, settings.allow_known)))
}
