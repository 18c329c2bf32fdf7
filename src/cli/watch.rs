//! `holmgang run --watch`.
//!
//! This looks again for the very files that a run would read, and compares them. Unlike file
//! system events, that sees through renames, links and network mounts, and never sees a report.

use std::fs::Metadata;
use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use super::Exit;
use super::console::Console;
use crate::control::Control;
use crate::report::terminal::{DIM, paint};
use crate::results::RunOutcome;
use crate::suite::{Discovery, discover};

const TICK: Duration = Duration::from_millis(50);
const LEAST_PAUSE: Duration = Duration::from_millis(150);
/// In a huge suite the pause grows, so that looking takes at most a tenth of a core.
const PAUSE_A_LOOK: u32 = 10;

#[derive(PartialEq)]
struct Snapshot(Discovery, Vec<Option<Stamp>>);

#[derive(PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// This changes even when a save keeps the length and the modification time.
    #[cfg(unix)]
    inode: (u64, i64, i64),
}

impl Stamp {
    fn of(metadata: &Metadata) -> Self {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        Self {
            length: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            inode: (metadata.ino(), metadata.ctime(), metadata.ctime_nsec()),
        }
    }
}

/// Calls `run` now and after each change to the cases in `paths` or to `other_files`, until a signal.
pub(super) fn repeat(
    paths: &[PathBuf],
    other_files: &[PathBuf],
    control: &Control,
    console: &mut Console,
    run: impl Fn(&mut Console) -> Exit,
) -> Exit {
    let look = || {
        let found = discover(paths);
        let files = found.files.iter().map(|file| &file.path).chain(other_files);
        let stamps = files
            .map(|path| path.metadata().ok().filter(Metadata::is_file).as_ref().map(Stamp::of))
            .collect();
        Snapshot(found, stamps)
    };
    // Taken before the run, so that a save during it is not missed.
    let mut latest = look();
    loop {
        if let Err(error) = run(console) {
            console.error(&error.to_string());
        }
        if control.signal().is_none() {
            console.say(&paint(DIM, "watching for changes; Ctrl-C stops"));
        }
        console.flush();

        let (mut has_changed, mut pause) = (false, LEAST_PAUSE);
        loop {
            let paused = Instant::now();
            while paused.elapsed() < pause {
                if let Some(signal) = control.signal() {
                    return Ok(RunOutcome::Interrupted(signal));
                }
                std::thread::sleep(TICK);
            }
            let looked = Instant::now();
            let is_still = std::mem::replace(&mut latest, look()) == latest;
            pause = LEAST_PAUSE.max(looked.elapsed() * PAUSE_A_LOOK);
            // Waiting for a quiet moment makes one run of a save that takes several writes.
            if is_still && has_changed {
                break;
            }
            has_changed |= !is_still;
        }
        if std::io::stdout().is_terminal() {
            console.say(&paint(DIM, format!("\n{}\n", "─".repeat(60))));
        }
    }
}
