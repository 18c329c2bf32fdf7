//! `holmgang bless`.

use clap::Args;

use super::Exit;
use super::add::lock;
use super::console::Console;
use super::flags::{JobsFlag, SelectFlags, set};
use super::publish::show_errors;
use crate::author::{Bless, Blessing};
use crate::report::terminal::{BOLD, CYAN, GREEN, RED, bold_name, paint};
use crate::results::RunOutcome;
use crate::settings::Settings;
use crate::suite::{Selector, discover};
use crate::text::{counted, printable, shorten};
use crate::yaml::inline;

const MAX_CHANGES_SHOWN: usize = 50;

/// Fill in each missing `expect` with the engine's answer
#[derive(Args)]
#[command(after_help = "Examples:\n  holmgang bless\n  holmgang bless cases --overwrite --dry-run")]
pub(super) struct BlessCommand {
    /// Also replace failing expectations, keeping to the fields that they assert
    #[arg(long)]
    overwrite: bool,

    /// Change nothing, but show the diff, and exit 1 if there is one
    #[arg(long)]
    dry_run: bool,

    /// Picks among right answers [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    jobs: JobsFlag,

    #[command(flatten)]
    select: SelectFlags,
}

impl BlessCommand {
    pub(super) fn execute(&self, settings: &mut Settings, console: &mut Console) -> Exit {
        set(&mut settings.seed, self.seed);
        settings.overwrite |= self.overwrite;
        settings.dry_run |= self.dry_run;
        self.select.apply(settings);
        self.jobs.apply(settings)?;
        let (paths, &Settings { seed, overwrite, dry_run, .. }) = (settings.paths(), &*settings);
        let (found, selection) = (discover(&paths), settings.selection(&paths));
        let selector = Selector::new(&selection);
        let bless = Bless { selector: &selector, seed, overwrite, dry_run };

        let (mut changes, mut changed_files, mut selected, mut failing) = (0, 0, 0, 0);
        let (mut errors, mut problems) = (Vec::new(), Vec::new());
        // One file at a time, as each holds its folder's lock.
        for file in &found.files {
            let held = lock(&file.path, console);
            let blessing = bless.file(file);
            drop(held);
            show(
                dry_run,
                &printable(&file.shown),
                &blessing,
                MAX_CHANGES_SHOWN.saturating_sub(changes),
                console,
            );
            changes += blessing.changes.len();
            changed_files += usize::from(!blessing.changes.is_empty());
            selected += blessing.selected;
            failing += blessing.failing;
            errors.extend(blessing.errors);
            problems.extend(
                blessing.refusal.map(|error| format!("{} was left alone: {error}", file.shown)),
            );
        }
        problems.extend(selector.problems());
        problems.extend((selected == 0).then(|| "no case was selected".to_owned()));

        show_errors(&errors, &[found.warnings, selector.warnings()].concat(), &problems, console);
        if failing > 0 {
            console.warn(&format!(
                "left {} as written; `--overwrite` replaces those",
                counted(failing, "failing expectation")
            ));
        }
        let verb = if dry_run { "would bless" } else { "blessed" };
        console.say(&match changes {
            0 => "changed nothing".to_owned(),
            _ => {
                format!("{verb} {} in {}", counted(changes, "case"), counted(changed_files, "file"))
            }
        });
        if !errors.is_empty() || !problems.is_empty() {
            return Ok(RunOutcome::Error);
        }
        Ok(if dry_run && changes > 0 { RunOutcome::Failed } else { RunOutcome::Passed })
    }
}

fn show(dry_run: bool, file: &str, blessing: &Blessing, room: usize, console: &mut Console) {
    if !dry_run {
        for change in blessing.changes.iter().take(room) {
            let verb = paint(GREEN, if change.replaces { "replaced" } else { "filled in" });
            let (name, expect) = (bold_name(&change.name), inline(&change.expect));
            console.say(&format!(
                "{verb} {file}:{}  {name}: {}",
                change.line,
                shorten(&expect, 100)
            ));
        }
    } else if !blessing.diff.is_empty() {
        console.say(
            &[paint(BOLD, format!("--- {file}")), paint(BOLD, format!("+++ {file}"))].join("\n"),
        );
        for line in blessing.diff.iter().map(|line| printable(line)) {
            console.say(&match line.as_bytes().first() {
                Some(b'+') => paint(GREEN, line),
                Some(b'-') => paint(RED, line),
                Some(b'@') => paint(CYAN, line),
                _ => line.into_owned(),
            });
        }
    }
}
