//! `holmgang add`.

use std::fs::File;
use std::path::{Path, PathBuf};

use clap::Args;

use super::Exit;
use super::console::Console;
use super::flags::set;
use super::setup::SetupFlags;
use crate::atomic::folder_of;
use crate::author::{NewCase, append, lock_folder};
use crate::puzzle::{Author, Expect, Setup};
use crate::report::terminal::{GREEN, bold_name, paint};
use crate::results::RunOutcome;
use crate::settings::Settings;
use crate::suite::{CaseFile, Entry, is_case_file, is_hidden, shown_path};
use crate::text::{joined, printable, quoted, shorten};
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

    /// Picks among right answers [default: 0]
    #[arg(long, global = true, value_name = "N", display_order = 100)]
    seed: Option<u64>,
}

impl AddCommand {
    pub(super) fn execute(&self, settings: &mut Settings, console: &mut Console) -> Exit {
        set(&mut settings.seed, self.seed);
        let trimmed = |text: &String| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        let (setup, name) = (self.setup.read(console)?, self.name.as_ref().and_then(trimmed));
        let mut case = match &self.expect {
            Some(text) => {
                let expect = checked_expect(&*setup, text, console)?;
                NewCase::expecting(setup, name, &expect)
            }
            None => NewCase::new(setup, name, settings.seed)
                .map_err(|undecided| undecided.to_string())?,
        };
        case.description = self.description.as_ref().and_then(trimmed);
        case.tags = self.tag.iter().filter_map(trimmed).collect();

        let yaml = case.to_yaml(2);
        let twin =
            case.twin(&CaseFile::at(&self.file).load()).map(|twin| (twin.line, quoted(&twin.name)));
        add_to_file(&self.file, &[case], console)?;
        let lines = yaml.lines().take(MAX_LINES_SHOWN).map(|line| shorten(line, 200));
        console.say(&joined(
            lines.chain(yaml.lines().nth(MAX_LINES_SHOWN).map(|_| "  …".into())),
            "\n",
        ));
        if let Some((line, name)) = twin {
            console.warn(&format!(
                "{}:{line} already has this setup, as {name}",
                shown_path(&self.file)
            ));
        }
        Ok(RunOutcome::Passed)
    }
}

fn checked_expect(setup: &dyn Setup, text: &str, console: &mut Console) -> Result<Expect, String> {
    let tree = Tree::of_value(text);
    let answer = setup.read_expect(tree.root()).map_err(|error| format!("--expect: {error}"))?;
    let solution = setup.solve().map_err(|undecided| undecided.to_string())?;
    solution.check(&*answer, Author::Case).map_err(|mismatch| {
        mismatch.detail.inspect(|detail| console.aside(detail));
        format!("--expect is wrong: {}. Nothing was written", mismatch.message)
    })?;
    Ok(Expect::read(answer, tree.root().is_map()))
}

/// Keeps other edits out of `path`'s folder, and says so if it has to wait for one.
pub(super) fn lock(path: &Path, console: &mut Console) -> Option<File> {
    lock_folder(path, || {
        console.aside(&format!(
            "waiting for another process to unlock {}",
            printable(&shown_path(folder_of(path)))
        ))
    })
}

/// Appends `cases`, and says so.
pub(super) fn add_to_file(
    path: &Path,
    cases: &[NewCase],
    console: &mut Console,
) -> Result<Vec<Entry>, String> {
    let file = shown_path(path);
    // The folder must be there to be locked. If it can't be made, saving fails and says why.
    let _ = std::fs::create_dir_all(folder_of(path));
    let _lock = lock(path, console);
    let added = append(path, cases).map_err(|error| {
        let place =
            error.position.map_or_else(String::new, |(line, column)| format!(":{line}:{column}"));
        format!("{file}{place}: {}. The file was left alone", error.message())
    })?;
    for entry in &added {
        console.say(&format!(
            "{} {}:{}  {}",
            paint(GREEN, "added"),
            printable(&file),
            entry.line,
            bold_name(&entry.name)
        ));
    }
    warn_if_unfindable(path, console);
    Ok(added)
}

pub(super) fn warn_if_unfindable(path: &Path, console: &mut Console) {
    let from_here = std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok());
    // The folders of a path outside this one may be hidden for reasons of their own.
    let folders =
        from_here.or(path.is_relative().then_some(path)).into_iter().flat_map(Path::ancestors);
    let why = match path {
        _ if !is_case_file(path) => "doesn't end in .yaml or .yml",
        _ if folders.chain([path]).any(is_hidden) => "is hidden by a name that starts with a dot",
        _ => return,
    };
    console.warn(&format!("{} {why}, so a run of its directory won't find it", shown_path(path)));
}
