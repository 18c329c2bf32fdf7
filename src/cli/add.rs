//! `holmgang add`.

use std::path::PathBuf;

use clap::Args;

use super::Exit;
use super::case_files::add_to_file;
use super::console::Console;
use super::setup::SetupFlags;
use crate::base::diagnostic::Diagnostic;
use crate::base::parallel;
use crate::base::rng::Rng;
use crate::base::text::{quoted, shorten};
use crate::puzzle::{Author, Expect, Mismatch, Setup};
use crate::results::RunOutcome;
use crate::settings::Settings;
use crate::suite::{CaseFile, NewCase, check_lone_tag, discover};
use crate::yaml::Tree;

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

    /// A tag for it; repeat for several
    #[arg(long, global = true, display_order = 100)]
    tag: Vec<String>,

    /// What it shows
    #[arg(
        long,
        global = true,
        value_name = "TEXT",
        allow_hyphen_values = true,
        display_order = 100
    )]
    description: Option<String>,

    /// Your own answer, as under `expect`. If the engine disagrees, nothing is written
    #[arg(
        long,
        global = true,
        value_name = "ANSWER",
        allow_hyphen_values = true,
        display_order = 100
    )]
    expect: Option<String>,
}

#[derive(Debug, thiserror::Error)]
enum ExpectError {
    #[error("--expect: {0}")]
    Unreadable(Diagnostic),
    #[error("--expect is wrong: {}. Nothing was written", .0.message)]
    Wrong(Mismatch),
    #[error(transparent)]
    Undecided(Diagnostic),
}

#[derive(Debug, thiserror::Error)]
#[error(
    "--tag: {0}; give `--tag` once for each, as in `--tag slow --tag published`. Nothing was written"
)]
struct AmbiguousTag(Diagnostic);

impl AddCommand {
    pub(super) fn execute(&self, settings: &Settings, console: &mut Console) -> Exit {
        let tags: Vec<_> = self.tag.iter().filter_map(|tag| unless_blank(tag)).collect();
        for tag in &tags {
            check_lone_tag(tag).map_err(AmbiguousTag)?;
        }
        let setup = self.setup.read(console)?;
        let name = self.name.as_deref().and_then(unless_blank);
        let mut case = match &self.expect {
            Some(text) => {
                let expect = checked_expect(&*setup, text, console)?;
                NewCase::expecting(setup, name, &expect)
            }
            None => NewCase::new(setup, name, settings.seed)?,
        };
        case.description = self.description.as_deref().and_then(unless_blank);
        case.tags = tags;

        let repeat_in_own_file = repeat_in(&CaseFile::at(&self.file), &case);
        add_to_file(&self.file, std::slice::from_ref(&case), console)?;
        show_start(&case.to_yaml(2), console);
        if let Some(warning) = repeat_in_own_file.or_else(|| self.repeat_elsewhere(&case, settings))
        {
            console.warn(&warning);
        }
        Ok(RunOutcome::Passed)
    }

    /// Whatever can't be read in the suite is passed over.
    fn repeat_elsewhere(&self, case: &NewCase, settings: &Settings) -> Option<String> {
        let own_path = self.file.canonicalize().unwrap_or_default();
        let mut files = discover(&settings.paths()).files;
        files.retain(|file| file.real_path != own_path);
        parallel::filter_map(&files, |file| repeat_in(file, case)).into_iter().next()
    }
}

/// The warning that `file` already has the setup of `case`.
fn repeat_in(file: &CaseFile, case: &NewCase) -> Option<String> {
    let entries = file.load();
    let twin = case.twin(&entries)?;
    Some(format!("{}:{} already has this setup, as {}", file.shown, twin.line, quoted(&twin.name)))
}

fn unless_blank(text: &str) -> Option<String> {
    match text.trim() {
        "" => None,
        text => Some(text.to_owned()),
    }
}

fn show_start(yaml: &str, console: &mut Console) {
    for line in yaml.lines().take(MAX_LINES_SHOWN) {
        console.say(&shorten(line, 200));
    }
    if yaml.lines().count() > MAX_LINES_SHOWN {
        console.say("  …");
    }
}

fn checked_expect(
    setup: &dyn Setup,
    text: &str,
    console: &mut Console,
) -> Result<Expect, ExpectError> {
    let tree = Tree::of_value(text);
    let answer = setup.read_expect(tree.root()).map_err(ExpectError::Unreadable)?;
    let solution = setup.solve().map_err(ExpectError::Undecided)?;
    if let Err(mut mismatch) = solution.check(&*answer, Author::Case) {
        solution.elaborate(&mut mismatch, &*answer, Rng::new(0, 0));
        if let Some(detail) = &mismatch.detail {
            console.aside(detail);
        }
        return Err(ExpectError::Wrong(mismatch));
    }
    Ok(Expect::read(answer, tree.root().is_map()))
}
