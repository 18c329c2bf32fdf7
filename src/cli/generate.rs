//! `holmgang gen`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, value_parser};

use super::add::warn_if_unfindable;
use super::console::Console;
use super::options::Jobs;
use super::{Exit, signals};
use crate::atomic::{Draft, folder_of};
use crate::author::{schema_comment_for, write_cases};
use crate::puzzle::{Distinct, Kind, Reach};
use crate::report::RunOutcome;
use crate::runner::Control;
use crate::source::MAX_FILE_BYTES;
use crate::suite::shown_path;
use crate::text::{counted, grouped, printable};

/// Write distinct random cases, with their expectations
#[derive(Args)]
#[command(
    after_help = "Examples:\n  holmgang gen hydra --count 5\n  holmgang gen wall --seed 7 --out cases/random-walls.yaml"
)]
pub(super) struct GenCommand {
    /// The puzzle
    #[arg(ignore_case = true)]
    kind: Kind,

    /// How many cases to write
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    count: u32,

    /// Write every setup of the published puzzle; only `grid` has few enough
    #[arg(long, conflicts_with_all = ["count", "extended"])]
    all: bool,

    /// Make larger setups too: long walls, big maps with several directions, more heads
    #[arg(long)]
    extended: bool,

    /// The same seed gives the same cases
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// A new file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    jobs: Jobs,
}

impl GenCommand {
    pub(super) fn execute(&self, console: &mut Console) -> Exit {
        self.jobs.start()?;
        let (name, count) = (self.kind.name(), self.count as usize);
        let listed = if self.extended { Vec::new() } else { self.kind.every_setup() };
        if self.all && listed.is_empty() {
            return Err(format!("there are too many {name} setups for `--all`; use `--count`"));
        }
        if !listed.is_empty() && count > listed.len() {
            let (most, count) = (grouped(listed.len()), grouped(count));
            return Err(format!(
                "only {most} distinct {name} cases exist, not {count}; use `--all` for those, or `--extended` for larger ones"
            ));
        }

        // Stopping by ourselves leaves no temporary file behind.
        let control =
            Control::new(if self.out.is_some() { signals::catch()? } else { Arc::default() });
        let write = |out: &mut dyn Write| {
            if self.all {
                return write_cases(
                    out,
                    &format!("holmgang gen {name} --all"),
                    listed.into_iter(),
                    self.seed,
                );
            }
            let (reach, flag) = if self.extended {
                (Reach::Extended, " --extended")
            } else {
                (Reach::Ordinary, "")
            };
            let command = format!("holmgang gen {name} --count {count} --seed {}{flag}", self.seed);
            match write_cases(
                out,
                &command,
                Distinct::new(self.kind, reach, self.seed)
                    .take(count)
                    .take_while(|_| control.signal().is_none()),
                self.seed,
            )? {
                written if written < count => Err(io::Error::other(format!(
                    "only {} distinct cases could be made",
                    grouped(written)
                ))),
                written => Ok(written),
            }
        };
        match &self.out {
            Some(path) => match (write_new_file(path, write, console), control.signal()) {
                (Err(_), Some(signal)) => return Ok(RunOutcome::Interrupted(signal)),
                (written, _) => written?,
            },
            None => console.data(|out| write(out).map(drop)),
        }
        Ok(RunOutcome::Passed)
    }
}

fn write_new_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<usize>,
    console: &mut Console,
) -> Result<(), String> {
    let file = shown_path(path);
    if path.symlink_metadata().is_ok() {
        return Err(format!(
            "{file} already exists, and `gen` overwrites nothing; choose another name"
        ));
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
