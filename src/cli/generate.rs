//! `holmgang gen`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use rustc_hash::FxHashSet;

use super::Exit;
use super::add::warn_if_unfindable;
use super::console::Console;
use super::flags::{JobsFlag, choice, set};
use crate::atomic::{Draft, folder_of};
use crate::author::{schema_comment_for, write_cases};
use crate::puzzle::{Distinct, Kind, Setup};
use crate::results::RunOutcome;
use crate::settings::{Count, Settings};
use crate::source::MAX_FILE_BYTES;
use crate::suite::{CaseFile, Identity, shown_path};
use crate::text::{counted, grouped, printable};

const DEFAULT_COUNT: u64 = 100;

/// Write distinct random cases, with their expectations
#[derive(Args)]
#[command(
    after_help = "Examples:\n  holmgang gen hydra --count 5\n  holmgang gen wall --seed 7 --out cases/random-walls.yaml"
)]
pub(super) struct GenCommand {
    /// The puzzle
    #[arg(ignore_case = true, value_parser = choice::<Kind>())]
    kind: Kind,

    /// How many cases to write [default: 100]
    #[arg(long, value_name = "N")]
    count: Option<Count>,

    /// Write every setup of the published puzzle; only `grid` has few enough
    #[arg(long, conflicts_with_all = ["count", "extended", "variants"])]
    all: bool,

    /// Make more setups beyond the published puzzle: open ranks, big maps, more heads
    #[arg(long)]
    extended: bool,

    /// Make setups with their own fighters, other swords, and wounds
    #[arg(long)]
    variants: bool,

    /// The same seed gives the same cases [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// A new file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    jobs: JobsFlag,
}

impl GenCommand {
    pub(super) fn execute(&self, settings: &mut Settings, console: &mut Console) -> Exit {
        set(&mut settings.seed, self.seed);
        settings.extended = (settings.extended || self.extended) && !self.all;
        settings.variants |= self.variants;
        self.jobs.apply(settings)?;
        let (name, scope, seed) = (self.kind.name(), settings.scope(), settings.seed);
        let listed = if scope.extended { Vec::new() } else { (self.kind.puzzle.every_setup)() };
        let count = if self.all {
            listed.len()
        } else {
            self.count.or(settings.count).map_or(DEFAULT_COUNT, |it| it.0) as usize
        };
        if count == 0 {
            return Err(format!("there are too many {name} setups for `--all`; use `--count`"));
        }
        if !listed.is_empty() && count > listed.len() {
            let (max, count) = (grouped(listed.len()), grouped(count));
            return Err(format!(
                "only {max} distinct {name} cases exist, not {count}; use `--all` for those, or `--extended` for larger ones"
            ));
        }

        let (command, setups): (_, Box<dyn Iterator<Item = Box<dyn Setup>>>) = match self.all {
            true => (format!("holmgang gen {name} --all"), Box::new(listed.into_iter())),
            false => (
                format!("holmgang gen {name} --count {count} --seed {seed}{}", scope.flags()),
                Box::new(Distinct::new(self.kind, scope, seed).take(count)),
            ),
        };
        if let Some(path) = self.out.as_deref().filter(|path| path.is_file()) {
            warn_of_twins(path, setups, console);
            return Err(already_exists(path));
        }
        let write = |out: &mut dyn Write| match write_cases(out, &command, setups, seed)? {
            written if written < count => Err(io::Error::other(format!(
                "only {} distinct cases could be made",
                grouped(written)
            ))),
            written => Ok(written),
        };
        match &self.out {
            Some(path) => write_new_file(path, write, console)?,
            None => console.data(|out| write(out).map(drop)),
        }
        Ok(RunOutcome::Passed)
    }
}

/// A file of the same name is most often the same command, run again.
fn warn_of_twins(path: &Path, setups: impl Iterator<Item = Box<dyn Setup>>, console: &mut Console) {
    let (entries, key) = (CaseFile::at(path).load(), |setup: &dyn Setup| Identity::of("", setup));
    let known: FxHashSet<_> =
        entries.iter().filter_map(|entry| Some(key(&*entry.case()?.setup))).collect();
    if let twins @ 1.. = setups.filter(|setup| known.contains(&key(&**setup))).count() {
        console.warn(&format!(
            "{} already has {} of these",
            shown_path(path),
            counted(twins, "setup")
        ));
    }
}

fn already_exists(path: &Path) -> String {
    format!("{} already exists, and is not overwritten; choose another name", shown_path(path))
}

pub(super) fn write_new_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<usize>,
    console: &mut Console,
) -> Result<(), String> {
    let file = shown_path(path);
    if path.symlink_metadata().is_ok() {
        return Err(already_exists(path));
    }
    let mut count = 0;
    let content = |out: &mut dyn Write| {
        out.write_all(schema_comment_for(path).unwrap_or_default().as_bytes())?;
        write(out).map(|written| count = written)
    };
    let written = std::fs::create_dir_all(folder_of(path))
        .and_then(|()| Draft::write(path, content)?.create());
    written.map_err(|error| format!("{file} can't be written: {error}"))?;

    console.say(&format!("wrote {} to {}", counted(count, "case"), printable(&file)));
    warn_if_unfindable(path, console);
    if path.metadata().is_ok_and(|metadata| metadata.len() > MAX_FILE_BYTES) {
        console.warn(&format!(
            "{file} is over the limit of {} MiB, so split it at its `---` lines before running it",
            MAX_FILE_BYTES >> 20
        ));
    }
    Ok(())
}
