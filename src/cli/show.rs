//! Showing what a command found, in the terminal and on GitHub.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::console::Console;
use super::next::next_command;
use crate::base::paths::shown_path;
use crate::base::text::{counted, joined, printable};
use crate::report::folder::{Saved, WriteError};
use crate::report::terminal::{self, CYAN, DIM, Verbosity, paint};
use crate::report::{Format, github, hints};
use crate::results::{CaseResult, Report, RunOutcome};
use crate::run::Finished;
use crate::settings::{CommandName, Output, Settings};

const MAX_WARNINGS: usize = 20;

pub(super) fn show_settings_file(settings: &Settings, console: &mut Console) {
    if let Some(file) = &settings.file
        && settings.verbose
    {
        console.aside(&paint(DIM, format!("settings from {}", printable(&shown_path(file)))));
    }
}

/// For a command that found fewer cases than it was meant to.
pub(super) fn show_narrowing(settings: &Settings, command: CommandName, console: &mut Console) {
    if let Some(narrowing) = settings.narrowing(command) {
        console.hint_aside(&narrowing);
    }
}

pub(super) fn show_json(report: &Report, settings: &Settings, console: &mut Console) {
    if settings.format == Output::Json {
        console.data(|out| Format::Json.write(report, out));
    }
}

/// For `run` and `merge` alike. The outcome is an error if any report couldn't be written.
pub(super) fn show_run(
    finished: &Finished,
    settings: &Settings,
    console: &mut Console,
) -> RunOutcome {
    let Finished { report, saved } = finished;
    let verbosity = settings.verbosity();
    // Files come first, so that nothing which happens to the terminal can lose them.
    let job_summary = append_job_summary(|out| Format::Markdown.write(report, out));

    show_json(report, settings, console);
    terminal::run_cases(report, verbosity, |text| console.say(text));
    annotate(|workspace| github::annotations(report, workspace), console);
    let mut warnings: Vec<_> = saved.warnings().collect();
    warnings.extend_from_slice(&report.header.warnings);
    complain(&warnings, report.problems(), console);

    let errors = saved.errors.iter().chain(job_summary.as_ref().err());
    let outcome = show_write_errors(errors, report.outcome(), console);
    if verbosity != Verbosity::Quiet {
        show_written(saved, console);
    }
    if let Some(usage) = report.header.usage
        && verbosity != Verbosity::Quiet
    {
        console.say(&paint(DIM, terminal::worst_answer(usage)));
    }
    for hint in [hints::run_advice(report), hints::run_diagnosis(report)].concat() {
        match verbosity {
            Verbosity::Quiet => console.hint_aside(&hint),
            Verbosity::Normal | Verbosity::Verbose => console.hint(&hint),
        }
    }
    if verbosity != Verbosity::Quiet
        && let Some(command) = next_command(report, settings)
    {
        console.say(&format!("{} {}", paint(CYAN, "next:"), printable(&command)));
    }
    if let Some(comparison) = &report.header.comparison {
        console.say_all(terminal::comparison(comparison, verbosity));
    }
    console.say(&terminal::summary(report, outcome));
    outcome
}

/// Returns `outcome`, made an error if there are any.
pub(super) fn show_write_errors<'e>(
    errors: impl IntoIterator<Item = &'e WriteError>,
    mut outcome: RunOutcome,
    console: &mut Console,
) -> RunOutcome {
    for error in errors {
        console.error(&error.to_string());
        if !matches!(outcome, RunOutcome::Interrupted(_)) {
            outcome = RunOutcome::Error;
        }
    }
    outcome
}

pub(super) fn show_written(saved: &Saved, console: &mut Console) {
    if !saved.written.is_empty() {
        let paths = joined(saved.written.iter().map(|path| shown_path(path)), ", ");
        console.say(&paint(DIM, format!("wrote {}", printable(&paths))));
    }
}

/// What a command found wrong with its cases, on standard error and in the order that a run shows it.
pub(super) fn show_errors(
    errors: &[CaseResult],
    warnings: &[String],
    problems: &[String],
    console: &mut Console,
) {
    terminal::cases(errors.iter(), Verbosity::Normal, |text| console.aside(text));
    complain(warnings, problems, console);
}

fn complain(warnings: &[String], problems: &[String], console: &mut Console) {
    for warning in warnings.iter().take(MAX_WARNINGS) {
        console.warn(warning);
    }
    if warnings.len() > MAX_WARNINGS {
        console.warn(&format!("… and {}", counted(warnings.len() - MAX_WARNINGS, "more warning")));
    }
    for problem in problems {
        console.error(problem);
    }
}

fn is_github() -> bool {
    std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

/// It does nothing unless this is a job on GitHub. `lines` is given the root of the checkout.
pub(super) fn annotate(lines: impl FnOnce(Option<&Path>) -> Vec<String>, console: &mut Console) {
    if !is_github() {
        return;
    }
    let workspace = std::env::var_os("GITHUB_WORKSPACE").map(PathBuf::from);
    for line in lines(workspace.as_deref()) {
        console.workflow_command(&line);
    }
}

/// It does nothing unless this is a job on GitHub.
pub(super) fn append_job_summary(
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), WriteError> {
    let path = PathBuf::from(std::env::var_os("GITHUB_STEP_SUMMARY").unwrap_or_default());
    if !is_github() || path.as_os_str().is_empty() {
        return Ok(());
    }
    let append = || {
        // A blank line keeps it apart from whatever the step has already written.
        let mut summary = b"\n".to_vec();
        content(&mut summary)?;
        File::options().append(true).create(true).open(&path)?.write_all(&summary)
    };
    append().map_err(|error| WriteError { path, error })
}
