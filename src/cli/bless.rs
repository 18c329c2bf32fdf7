//! `holmgang bless`.

use clap::Args;

use super::Exit;
use super::case_files::lock;
use super::console::Console;
use super::show::{show_errors, show_narrowing};
use crate::author::{Bless, Blessing};
use crate::base::text::{counted, from_the_difference, printable, shown};
use crate::report::terminal::{BOLD, CYAN, GREEN, RED, bold_name, paint};
use crate::results::RunOutcome;
use crate::settings::{CommandName, Settings};
use crate::suite::{Selector, discover, stdin};
use crate::yaml::inline;

const MAX_CHANGES_SHOWN: usize = 50;
const MAX_CHARACTERS: usize = 100;

/// Fill in each missing `expect` with the engine's answer
#[derive(Args)]
#[command(after_help = "Examples:\n  holmgang bless\n  holmgang bless cases --overwrite --dry-run")]
pub(super) struct BlessCommand {}

#[derive(Debug, thiserror::Error)]
#[error("`bless` can't write to standard input (`-`); save the cases in a file, and bless that")]
struct BlessOfStdin;

/// What all the files add up to.
#[derive(Default)]
struct Totals {
    changes: usize,
    changed_files: usize,
    selected: usize,
    failing: usize,
}

impl BlessCommand {
    pub(super) fn execute(&self, settings: &Settings, console: &mut Console) -> Exit {
        let &Settings { seed, overwrite, dry_run, .. } = settings;
        let paths = settings.paths();
        if stdin::is_among(&paths) {
            return Err(BlessOfStdin.into());
        }
        let found = discover(&paths);
        let selection = settings.selection(&paths);
        let selector = Selector::new(&selection);
        let bless = Bless { selector: &selector, seed, overwrite, dry_run };

        let mut totals = Totals::default();
        let mut errors = Vec::new();
        let mut problems = Vec::new();
        // One file at a time, as each holds its folder's lock.
        for file in &found.files {
            let held = lock(&file.path, console);
            let blessing = bless.file(file);
            drop(held);
            if dry_run {
                show_diff(&printable(&file.shown), &blessing.diff, console);
            } else {
                let room = MAX_CHANGES_SHOWN.saturating_sub(totals.changes);
                show_changes(&printable(&file.shown), &blessing, room, console);
            }
            totals.changes += blessing.changes.len();
            totals.changed_files += usize::from(!blessing.changes.is_empty());
            totals.selected += blessing.selected;
            totals.failing += blessing.failing;
            errors.extend(blessing.errors);
            if let Some(error) = blessing.refusal {
                problems.push(format!("{} was left alone: {error}", file.shown));
            }
        }
        problems.extend(selector.problems());
        let falls_short =
            totals.selected == 0 || !selector.problems().is_empty() || found.has_bad_path();
        if totals.selected == 0 {
            problems.push("no case was selected".to_owned());
        }

        show_errors(&errors, &[found.warnings, selector.warnings()].concat(), &problems, console);
        if falls_short {
            show_narrowing(settings, CommandName::Bless, console);
        }
        show_totals(&totals, dry_run, console);
        if !errors.is_empty() || !problems.is_empty() {
            Ok(RunOutcome::Error)
        } else if dry_run && totals.changes > 0 {
            Ok(RunOutcome::Failed)
        } else {
            Ok(RunOutcome::Passed)
        }
    }
}

fn show_totals(totals: &Totals, dry_run: bool, console: &mut Console) {
    if totals.failing > 0 {
        let failing = counted(totals.failing, "failing expectation");
        console.warn(&format!("left {failing} as written; `--overwrite` replaces those"));
    }
    if totals.changes == 0 {
        return console.say("changed nothing");
    }
    let verb = if dry_run { "would bless" } else { "blessed" };
    let cases = counted(totals.changes, "case");
    console.say(&format!("{verb} {cases} in {}", counted(totals.changed_files, "file")));
}

fn show_changes(file: &str, blessing: &Blessing, room: usize, console: &mut Console) {
    for change in blessing.changes.iter().take(room) {
        let case = format!("{file}:{}  {}", change.line, bold_name(&change.name));
        let new = inline(&change.expect);
        let Some(old) = &change.old else {
            console.say(&format!(
                "{} {case}: {}",
                paint(GREEN, "filled in"),
                shown(&new, MAX_CHARACTERS)
            ));
            continue;
        };
        let [old, new] = from_the_difference([&inline(old), &new], MAX_CHARACTERS)
            .map(|text| shown(&text, MAX_CHARACTERS));
        console.say(&format!("{} {case}", paint(GREEN, "replaced")));
        console.say(&format!("  was {}\n  now {}", paint(RED, old), paint(GREEN, new)));
    }
}

fn show_diff(file: &str, diff: &[String], console: &mut Console) {
    if diff.is_empty() {
        return;
    }
    console.say(&paint(BOLD, format!("--- {file}")));
    console.say(&paint(BOLD, format!("+++ {file}")));
    for line in diff {
        let line = printable(line);
        console.say(&match line.chars().next() {
            Some('+') => paint(GREEN, line),
            Some('-') => paint(RED, line),
            Some('@') => paint(CYAN, line),
            _ => line.into_owned(),
        });
    }
}
