//! `holmgang run --watch`.
//!
//! This looks again for the very files that a run would read, and compares them. Unlike file
//! system events, that sees through renames, links and network mounts, and never sees a report.

use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use super::Exit;
use super::console::Console;
use super::invocation::Invocation;
use crate::base::control::{Control, Signal};
use crate::report::terminal::{DIM, paint};
use crate::results::RunOutcome;
use crate::run::files_named_in;
use crate::settings::Settings;
use crate::suite::{CaseFile, discover, stdin};

const TICK: Duration = Duration::from_millis(50);
const LEAST_PAUSE: Duration = Duration::from_millis(150);
/// In a huge suite the pause grows, so that looking takes at most a tenth of a core.
const PAUSE_A_LOOK: u32 = 10;

#[derive(PartialEq)]
struct Snapshot {
    settings_file: SettingsStamp,
    cases: Vec<CaseFile>,
    stamps: Vec<Option<Stamp>>,
}

#[derive(PartialEq)]
enum SettingsStamp {
    NoFile,
    File {
        path: PathBuf,
        stamp: Option<Stamp>,
    },
    /// The search for the file ended with this error.
    InDoubt(String),
}

#[derive(PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// This changes even when a save keeps the length and the modification time.
    #[cfg(unix)]
    inode: (u64, i64, i64),
}

impl Stamp {
    /// `None` if there is no such file.
    fn of(path: &Path) -> Option<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        let metadata = path.metadata().ok().filter(Metadata::is_file)?;
        Some(Self {
            length: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            inode: (metadata.ino(), metadata.ctime(), metadata.ctime_nsec()),
        })
    }
}

/// What a run with some settings reads, apart from the settings file.
pub(super) struct Watched {
    paths: Vec<PathBuf>,
    solver_files: Vec<PathBuf>,
}

impl Watched {
    pub(super) fn of(settings: &Settings) -> Self {
        Self { paths: settings.paths(), solver_files: files_named_in(settings) }
    }

    fn snapshot(&self, settings_file: SettingsStamp) -> Snapshot {
        let cases = discover(&self.paths).files;
        let files = cases.iter().map(|file| &file.path).chain(&self.solver_files);
        let stamps = files.map(|path| Stamp::of(path)).collect();
        Snapshot { settings_file, cases, stamps }
    }
}

fn settings_stamp(invocation: &Invocation<'_>) -> SettingsStamp {
    match invocation.settings_file() {
        Ok(None) => SettingsStamp::NoFile,
        Ok(Some(path)) => SettingsStamp::File { stamp: Stamp::of(&path), path },
        Err(error) => SettingsStamp::InDoubt(error.to_string()),
    }
}

/// Calls `run` now and after each change, until a signal. While the settings can't be read, it
/// watches what the last good ones named.
pub(super) fn repeat(
    invocation: &Invocation<'_>,
    mut watched: Watched,
    control: &Control,
    console: &mut Console,
    run: impl Fn(Settings, &mut Console) -> Exit,
) -> Exit {
    loop {
        // Each stamp is taken before its file is read, so that a save during the run is not missed.
        let settings_file = settings_stamp(invocation);
        let settings = invocation.settings();
        if let Ok(settings) = &settings
            && !stdin::is_among(&settings.paths)
        {
            watched = Watched::of(settings);
        }
        let mut latest = watched.snapshot(settings_file);
        if let Err(error) = settings.and_then(|settings| run(settings, console)) {
            console.error(&error.to_string());
        }
        if !control.is_interrupted() {
            console.say(&paint(DIM, "watching for changes; Ctrl-C stops"));
        }
        console.flush();
        let look = || watched.snapshot(settings_stamp(invocation));
        if let Err(signal) = wait_for_change(&mut latest, look, control) {
            return Ok(RunOutcome::Interrupted(signal));
        }
        console.clear();
    }
}

/// It also waits for a quiet moment, which makes one run of a save that takes several writes.
fn wait_for_change(
    latest: &mut Snapshot,
    look: impl Fn() -> Snapshot,
    control: &Control,
) -> Result<(), Signal> {
    let mut has_changed = false;
    let mut pause = LEAST_PAUSE;
    loop {
        sleep(pause, control)?;
        let started = Instant::now();
        let now = look();
        pause = LEAST_PAUSE.max(started.elapsed() * PAUSE_A_LOOK);
        if now != *latest {
            has_changed = true;
            *latest = now;
        } else if has_changed {
            return Ok(());
        }
    }
}

fn sleep(pause: Duration, control: &Control) -> Result<(), Signal> {
    let started = Instant::now();
    while started.elapsed() < pause {
        if let Some(signal) = control.signal() {
            return Err(signal);
        }
        std::thread::sleep(TICK);
    }
    Ok(())
}
