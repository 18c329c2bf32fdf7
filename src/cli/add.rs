//! `holmgang add`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::Exit;
use super::console::Console;
use super::setup::SetupFlags;
use crate::author::{NewCase, append};
use crate::report::RunOutcome;
use crate::report::terminal::{GREEN, bold_name, paint};
use crate::suite::{is_case_file, shown_path};
use crate::text::{joined, printable, shorten};

const MAX_LINES_SHOWN: usize = 30;

/// Append a case to a file, with its `expect` filled in
#[derive(Args)]
pub(super) struct AddCommand {
    /// The case file; it is made if need be
    file: PathBuf,

    #[command(subcommand)]
    setup: SetupFlags,

    /// The case's name [default: made from the setup]
    #[arg(long, global = true, allow_hyphen_values = true, display_order = 100)]
    name: Option<String>,

    /// Picks among right answers
    #[arg(long, global = true, value_name = "N", default_value_t = 0, display_order = 100)]
    seed: u64,
}

impl AddCommand {
    pub(super) fn execute(&self, console: &mut Console) -> Exit {
        let name =
            self.name.as_deref().map(str::trim).filter(|name| !name.is_empty()).map(String::from);
        let case = NewCase::new(self.setup.task()?, name, self.seed)
            .map_err(|undecided| undecided.to_string())?;
        let yaml = case.to_yaml(2);
        add_to_file(&self.file, case, console)?;
        let lines = yaml.lines().take(MAX_LINES_SHOWN).map(|line| shorten(line, 200));
        console.say(&joined(
            lines.chain(yaml.lines().nth(MAX_LINES_SHOWN).map(|_| "  …".into())),
            "\n",
        ));
        Ok(RunOutcome::Passed)
    }
}

/// Appends `case`, and says so.
pub(super) fn add_to_file(path: &Path, case: NewCase, console: &mut Console) -> Result<(), String> {
    let file = shown_path(path);
    let added = append(path, case).map_err(|error| {
        let place =
            error.position.map_or_else(String::new, |(line, column)| format!(":{line}:{column}"));
        format!("{file}{place}: {}. The file was left alone", error.message())
    })?;
    let name = bold_name(&added.name);
    console.say(&format!("{} {}:{}  {name}", paint(GREEN, "added"), printable(&file), added.line));
    warn_if_unfindable(path, console);
    Ok(())
}

pub(super) fn warn_if_unfindable(path: &Path, console: &mut Console) {
    if !is_case_file(path) {
        console.warn(&format!(
            "{} doesn't end in .yaml or .yml, so a run of its directory won't find it",
            shown_path(path)
        ));
    }
}
