//! `holmgang list`.

use clap::Args;
use serde::Serialize;

use super::Exit;
use super::console::Console;
use super::flags::{FormatFlag, JobsFlag, SelectFlags};
use super::publish::show_errors;
use crate::data::Json;
use crate::judge::load_errors;
use crate::report::json;
use crate::report::terminal::{DIM, bold_name, paint};
use crate::results::RunOutcome;
use crate::settings::{Output, Settings};
use crate::suite::{LoadedSuite, SuiteCase, Tags, discover};
use crate::text::{counted, printable, shown};

/// Load, validate and list cases without evaluating them
#[derive(Args)]
#[command(after_help = "Examples:\n  holmgang list\n  holmgang list --kind grid --format json")]
pub(super) struct ListCommand {
    #[command(flatten)]
    format: FormatFlag,

    #[command(flatten)]
    jobs: JobsFlag,

    #[command(flatten)]
    select: SelectFlags,
}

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
    pub(super) fn execute(&self, settings: &mut Settings, console: &mut Console) -> Exit {
        self.format.apply(settings, console);
        self.select.apply(settings);
        self.jobs.apply(settings)?;
        let paths = settings.paths();
        let suite = LoadedSuite::load(discover(&paths), &settings.selection(&paths));
        match settings.format {
            Output::Human => suite.cases().for_each(|case| console.say(&line(case))),
            Output::Json => {
                console.data(|out| json::print(&suite.cases().map(listed).collect::<Vec<_>>(), out))
            }
        }
        let errors = load_errors(&suite, true);
        show_errors(&errors, &suite.warnings, &suite.problems, console);
        if suite.files.is_empty() {
            return Err("no case file was found".to_owned());
        }
        console.aside(&paint(
            DIM,
            format!(
                "{}, {}",
                counted(suite.cases().count(), "case"),
                counted(errors.len(), "error")
            ),
        ));
        Ok(if errors.is_empty() && suite.problems.is_empty() {
            RunOutcome::Passed
        } else {
            RunOutcome::Error
        })
    }
}

fn listed(SuiteCase { file, entry, case }: SuiteCase<'_>) -> Listed<'_> {
    let (kind, setup) = (case.setup.kind().name(), case.setup.write().to_json());
    Listed {
        file: &file.shown,
        line: entry.line,
        name: &entry.name,
        kind,
        tags: &entry.tags,
        setup,
    }
}

fn line(SuiteCase { file, entry, case }: SuiteCase<'_>) -> String {
    let tags = if entry.tags.is_empty() {
        String::new()
    } else {
        paint(DIM, format!("  [{}]", shown(&entry.tags.join(", "), 200)))
    };
    format!(
        "{}:{}  {}  {}{tags}",
        printable(&file.shown),
        entry.line,
        case.setup.kind().name(),
        bold_name(&entry.name)
    )
}
