//! Writing a finished run's reports and showing it, for `run` and `merge` alike.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use super::console::Console;
use crate::atomic::RemoveOnAbort;
use crate::report::folder::{self, Written};
use crate::report::terminal::{self, DIM, Verbosity, paint};
use crate::report::{Format, github, hints, json};
use crate::results::{Baseline, CaseResult, Change, Report, RunOutcome};
use crate::settings::{Output, Settings};
use crate::suite::shown_path;
use crate::text::{counted, printable};

const MAX_WARNINGS: usize = 20;

pub(super) struct Publisher<'p> {
    settings: &'p Settings,
    formats: Vec<Format>,
    /// Whether the folder's `report.json` is an input, which this only draws again.
    is_redrawing: bool,
    /// If the process is ended before the new reports are there, the old ones must not stay.
    outdated: Vec<RemoveOnAbort>,
}

impl<'p> Publisher<'p> {
    /// `inputs` are the reports that are being merged.
    pub(super) fn new(
        settings: &'p Settings,
        inputs: &[PathBuf],
        console: &mut Console,
    ) -> Result<Self, crate::settings::Conflict> {
        if settings.verbose {
            let file = settings.file.as_deref().map(shown_path);
            file.inspect(|file| {
                console.aside(&paint(DIM, format!("settings from {}", printable(file))))
            });
        }
        let formats = settings.formats()?;
        let is_among = |format: Format, paths: &[PathBuf]| {
            let real = settings.report_dir.join(format.file_name()).canonicalize().ok();
            real.is_some() && paths.iter().any(|path| path.canonicalize().ok() == real)
        };
        let kept = [inputs, settings.baseline.as_slice()].concat();
        let outdated = formats.iter().filter(|&&format| !is_among(format, &kept));
        let outdated = outdated
            .map(|format| RemoveOnAbort::new(settings.report_dir.join(format.file_name())))
            .collect();
        Ok(Self { settings, is_redrawing: is_among(Format::Json, inputs), formats, outdated })
    }

    pub(super) fn is_redrawing(&self) -> bool {
        self.is_redrawing
    }

    pub(super) fn baseline(&self) -> Result<Option<Baseline>, String> {
        let Some(path) = &self.settings.baseline else { return Ok(None) };
        let report =
            json::read(path).map_err(|error| format!("the baseline can't be used: {error}"))?;
        Ok(Some(Baseline::new(shown_path(path), report, self.settings.allow_known)))
    }

    /// For a run that has nothing to write, but whose caller may still want JSON.
    pub(super) fn print_json(&self, report: &Report, console: &mut Console) {
        if self.settings.format == Output::Json {
            console.data(|out| Format::Json.write(report, out));
        }
    }

    pub(super) fn publish(mut self, report: &Report, console: &mut Console) -> RunOutcome {
        // The files come first, so that nothing which happens to the terminal can lose them.
        let (settings, folder) = (self.settings, &self.settings.report_dir);
        let mut writes = folder::write_all(report, &self.formats, folder);
        self.outdated.clear();
        if !self.is_redrawing {
            writes.extend(folder::mark_json(folder, self.formats.contains(&Format::Json)));
        }
        writes.extend(append_job_summary(|out| Format::Markdown.write(report, out)));

        let verbosity = settings.verbosity();
        self.print_json(report, console);
        let is_new = |case: &&CaseResult| case.change == Some(Change::NewFailure);
        let new = report
            .cases()
            .filter(is_new)
            .take(report.header.comparison.as_ref().map_or(0, |it| it.new_failures.len()));
        terminal::cases(
            new.chain(report.cases().filter(|case| !is_new(case))),
            verbosity,
            |text| console.say(text),
        );
        if is_github() {
            let workspace = std::env::var_os("GITHUB_WORKSPACE").map(PathBuf::from);
            github::annotations(report, workspace.as_deref())
                .iter()
                .for_each(|line| console.workflow_command(line));
        }
        complain(
            &[self.left_behind(), report.header.warnings.clone()].concat(),
            report.problems(),
            console,
        );
        let outcome = show_writes(writes, report.outcome(), settings.quiet, console);
        for hint in hints::for_run(report) {
            if settings.quiet { console.warn(&hint) } else { console.hint(&hint) }
        }
        if let Some(usage) = report.header.usage.filter(|_| !settings.quiet) {
            console.say(&paint(
                DIM,
                format!(
                    "worst answer: {:.3} s of CPU, {:.1} MiB",
                    usage.cpu_seconds, usage.peak_mib
                ),
            ));
        }
        report
            .header
            .comparison
            .iter()
            .flat_map(|it| terminal::comparison(it, verbosity))
            .for_each(|line| console.say(&line));
        console.say(&terminal::summary(report, outcome));
        outcome
    }

    /// A warning for each older report that now stands beside the new ones.
    fn left_behind(&self) -> Vec<String> {
        let others = Format::ALL.into_iter().filter(|it| {
            !self.is_redrawing && !self.formats.is_empty() && !self.formats.contains(it)
        });
        let paths =
            others.map(|format| (self.settings.report_dir.join(format.file_name()), format.name()));
        paths
            .filter(|(path, _)| path.is_file())
            .map(|(path, name)| {
                format!(
                    "{} is from an earlier run; delete it, or add `{name}` to `--report`",
                    shown_path(&path)
                )
            })
            .collect()
    }
}

/// Says what was written and what couldn't be. The outcome is an error if anything couldn't.
pub(super) fn show_writes(
    writes: Vec<Written>,
    mut outcome: RunOutcome,
    is_quiet: bool,
    console: &mut Console,
) -> RunOutcome {
    let mut written = Vec::new();
    for (path, result) in writes {
        let path = shown_path(&path);
        match result {
            Ok(()) => written.push(path),
            Err(error) => {
                console.error(&format!("{path} can't be written: {error}"));
                outcome = if matches!(outcome, RunOutcome::Interrupted(_)) {
                    outcome
                } else {
                    RunOutcome::Error
                };
            }
        }
    }
    if !is_quiet && !written.is_empty() {
        console.say(&paint(DIM, format!("wrote {}", printable(&written.join(", ")))));
    }
    outcome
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
    warnings.iter().take(MAX_WARNINGS).for_each(|warning| console.warn(warning));
    if warnings.len() > MAX_WARNINGS {
        console.warn(&format!("… and {}", counted(warnings.len() - MAX_WARNINGS, "more warning")));
    }
    problems.iter().for_each(|problem| console.error(problem));
}

fn is_github() -> bool {
    std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

/// On GitHub, adds to the job's summary. Returns only a failure.
pub(super) fn append_job_summary(
    content: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
) -> Option<Written> {
    let path = PathBuf::from(
        std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| is_github() && !path.is_empty())?,
    );
    // A blank line keeps it apart from whatever the step has already written.
    let mut summary = b"\n".to_vec();
    let written = content(&mut summary)
        .and_then(|()| File::options().append(true).create(true).open(&path)?.write_all(&summary));
    written.is_err().then_some((path, written))
}
