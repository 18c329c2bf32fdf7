//! `holmgang list`.

use clap::Args;

use super::Exit;
use super::console::Console;
use super::options::{Jobs, Output, Select};
use super::publish::show_trouble;
use crate::report::terminal::{DIM, bold_name, paint};
use crate::report::{RunOutcome, json};
use crate::runner::{Listed, Survey};
use crate::suite::discover;
use crate::text::{counted, printable, shown};

/// Load, validate and list cases without evaluating them
#[derive(Args)]
#[command(after_help = "Examples:\n  holmgang list\n  holmgang list --kind grid --format json")]
pub(super) struct ListCommand {
    /// With `json`, standard output holds an array of {file, line, name, kind, tags} alone
    #[arg(long = "format", value_name = "FORMAT", default_value = "human")]
    output: Output,

    #[command(flatten)]
    jobs: Jobs,

    #[command(flatten)]
    select: Select,
}

impl ListCommand {
    pub(super) fn execute(&self, console: &mut Console) -> Exit {
        self.jobs.start()?;
        let paths = self.select.paths();
        let found = discover(&paths);
        let Survey { cases, errors, problems } =
            Survey::take(&found.files, &self.select.selection(&paths));

        match self.output {
            Output::Human => cases.iter().for_each(|case| console.say(&line(case))),
            Output::Json => console.data(|out| json::print(&cases, out)),
        }
        show_trouble(&errors, &found.warnings, &problems, console);
        if found.files.is_empty() {
            return Err("no case file was found".to_owned());
        }
        console.aside(&paint(
            DIM,
            format!("{}, {}", counted(cases.len(), "case"), counted(errors.len(), "error")),
        ));
        Ok(if errors.is_empty() && problems.is_empty() {
            RunOutcome::Passed
        } else {
            RunOutcome::Broken
        })
    }
}

fn line(Listed { file, line, name, kind, tags }: &Listed) -> String {
    let tags = if tags.is_empty() {
        String::new()
    } else {
        paint(DIM, format!("  [{}]", shown(&tags.join(", "), 200)))
    };
    format!("{}:{line}  {kind}  {}{tags}", printable(file), bold_name(name))
}
