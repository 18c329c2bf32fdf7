//! `holmgang list`.

use clap::Args;
use serde::Serialize;

use super::console::Console;
use super::show::show_errors;
use super::{Exit, input};
use crate::data::Json;
use crate::report::json;
use crate::report::terminal::{DIM, bold_name, paint};
use crate::results::{RunOutcome, load_errors};
use crate::settings::{Output, Settings};
use crate::suite::{LoadedSuite, SuiteCase, Tags, discover};
use crate::text::{counted, printable, shown};

/// Load, validate and list cases without evaluating them
#[derive(Args)]
#[command(after_help = "Examples:\n  holmgang list\n  holmgang list --kind grid --format json")]
pub(super) struct ListCommand {}

#[derive(Debug, thiserror::Error)]
#[error("no case file was found")]
struct NoCaseFile;

#[derive(Serialize)]
struct Listed<'s> {
    file: &'s str,
    line: u32,
    name: &'s str,
    kind: &'static str,
    tags: &'s Tags,
    setup: Json,
}

impl ListCommand {
    pub(super) fn execute(&self, settings: &Settings, console: &mut Console) -> Exit {
        let paths = settings.paths();
        input::wait_for_cases(&paths, console);
        let suite = LoadedSuite::load(discover(&paths), &settings.selection(&paths));
        match settings.format {
            Output::Human => {
                for case in suite.cases() {
                    console.say(&line(case));
                }
            }
            Output::Json => {
                let cases: Vec<_> = suite.cases().map(listed).collect();
                console.data(|out| json::print(&cases, out));
            }
        }
        let errors = load_errors(&suite, true);
        show_errors(&errors, &suite.warnings, &suite.problems, console);
        if suite.files.is_empty() {
            return Err(NoCaseFile.into());
        }
        let cases = counted(suite.cases().count(), "case");
        console.aside(&paint(DIM, format!("{cases}, {}", counted(errors.len(), "error"))));
        if !errors.is_empty() || !suite.problems.is_empty() {
            return Ok(RunOutcome::Error);
        }
        Ok(RunOutcome::Passed)
    }
}

fn listed(SuiteCase { file, entry, case }: SuiteCase<'_>) -> Listed<'_> {
    Listed {
        file: &file.shown,
        line: entry.line,
        name: &entry.name,
        kind: case.setup.kind().name(),
        tags: &entry.tags,
        setup: case.setup.write().to_json(),
    }
}

fn line(SuiteCase { file, entry, case }: SuiteCase<'_>) -> String {
    let place = format!("{}:{}", printable(&file.shown), entry.line);
    let mut line = format!("{place}  {}  {}", case.setup.kind().name(), bold_name(&entry.name));
    if !entry.tags.is_empty() {
        line += &paint(DIM, format!("  [{}]", shown(&entry.tags.join(", "), 200)));
    }
    line
}
