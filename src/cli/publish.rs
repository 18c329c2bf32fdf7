//! Writing a finished run's reports and showing it, for `run` and `merge` alike.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::console::Console;
use super::options::Output;
use crate::report::terminal::{self, DIM, Verbosity, paint};
use crate::report::{CaseResult, Format, Report, RunOutcome, github, write_all};
use crate::suite::shown_path;
use crate::text::{counted, printable};

const MAX_WARNINGS: usize = 20;

#[derive(Args)]
#[command(next_help_heading = "Reporting")]
pub(super) struct Publish {
    /// Which reports to write, separated by commas
    #[arg(long = "report", value_name = "LIST", value_delimiter = ',', default_value = "json,junit,html", ignore_case = true, value_parser = format_parser())]
    formats: Vec<Option<Format>>,

    /// Where to write them
    #[arg(long, value_name = "DIR", default_value = "reports")]
    report_dir: PathBuf,

    /// With `json`, standard output holds the report alone
    #[arg(long = "format", value_name = "FORMAT", default_value = "human")]
    output: Output,

    /// Show a line for each case, and every failure in full
    #[arg(short, long)]
    verbose: bool,

    /// Show the summary alone
    #[arg(short, long, conflicts_with = "verbose")]
    quiet: bool,
}

/// `none` is `None`.
fn format_parser() -> impl TypedValueParser<Value = Option<Format>> {
    let names =
        PossibleValuesParser::new(Format::ALL.map(Format::name).into_iter().chain(["none"]));
    names.map(|name| {
        Format::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(&name))
    })
}

impl Publish {
    /// Call this before the work, so that a bad flag doesn't waste it.
    pub(super) fn prepare(&self, console: &mut Console) -> Result<(), String> {
        if self.output == Output::Json {
            console.reserve_stdout();
        }
        if self.formats.contains(&None) && self.formats.iter().any(Option::is_some) {
            return Err(
                "`--report none` can't go with other reports; give one or the other".to_owned()
            );
        }
        Ok(())
    }

    pub(super) fn json_path(&self) -> PathBuf {
        self.report_dir.join(Format::Json.file_name())
    }

    /// For a run that has nothing to write, but whose caller may still want JSON.
    pub(super) fn print_json(&self, report: &Report, console: &mut Console) {
        if self.output == Output::Json {
            console.data(|out| Format::Json.write(report, out));
        }
    }

    pub(super) fn report(&self, report: &Report, console: &mut Console) -> RunOutcome {
        // The files come first, so that nothing which happens to the terminal can lose them.
        let formats: Vec<_> = Format::ALL
            .into_iter()
            .filter(|&format| self.formats.contains(&Some(format)))
            .collect();
        let mut writes = write_all(report, &formats, &self.report_dir);
        let is_github = std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true");
        if let Some(path) =
            std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| is_github && !path.is_empty())
        {
            writes.extend(
                append_summary(report, path.as_ref()).err().map(|error| (path.into(), Err(error))),
            );
        }

        let verbosity = match (self.quiet, self.verbose) {
            (true, _) => Verbosity::Quiet,
            (_, true) => Verbosity::Verbose,
            _ => Verbosity::Normal,
        };
        self.print_json(report, console);
        terminal::cases(report.cases(), verbosity, |text| console.say(text));
        if is_github {
            github::annotations(report)
                .for_each(|annotation| console.workflow_command(&annotation));
        }
        complain(&report.header.warnings, report.problems(), console);

        let (mut outcome, mut written) = (report.outcome(), Vec::new());
        for (path, result) in writes {
            let path = shown_path(&path);
            match result {
                Ok(()) => written.push(path),
                Err(error) => {
                    console.error(&format!("{path} can't be written: {error}"));
                    outcome = if matches!(outcome, RunOutcome::Interrupted(_)) {
                        outcome
                    } else {
                        RunOutcome::Broken
                    };
                }
            }
        }
        if !self.quiet && !written.is_empty() {
            console.say(&paint(DIM, format!("wrote {}", printable(&written.join(", ")))));
        }
        for hint in report.hints() {
            if self.quiet { console.warn(&hint) } else { console.hint(&hint) }
        }
        console.say(&terminal::summary(report, outcome));
        outcome
    }
}

/// What `list` and `bless` found wrong, on standard error and in the order that a run shows it.
pub(super) fn show_trouble(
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

fn append_summary(report: &Report, path: &std::path::Path) -> io::Result<()> {
    // A blank line keeps it apart from whatever the step has already written.
    let mut summary = b"\n".to_vec();
    Format::Markdown.write(report, &mut summary)?;
    File::options().append(true).create(true).open(path)?.write_all(&summary)
}
