//! The folder of reports, in which an old file must never pass for a new one.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_128;

use super::{Format, json};
use crate::atomic::{Draft, follow_links};
use crate::results::Report;
use crate::suite::shown_path;

/// There while a run goes on, and after one that wrote no `report.json`.
/// It holds a hash of the one that it outdates.
const OUTDATED: &str = ".report.json.outdated";

pub(crate) type Written = (PathBuf, io::Result<()>);

/// Writes one report. If that fails, its old copy is removed.
pub(crate) fn write_file(
    path: PathBuf,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Written {
    let written = fs::create_dir_all(crate::atomic::folder_of(&path))
        .and_then(|()| Draft::write(&path, content))
        .and_then(Draft::replace);
    if written.is_err() && path.is_file() {
        // If it can't go, the exit code tells.
        let _ = fs::remove_file(follow_links(&path));
    }
    (path, written)
}

pub(crate) fn write_all(report: &Report, formats: &[Format], folder: &Path) -> Vec<Written> {
    let write = |&format: &Format| {
        write_file(folder.join(format.file_name()), |out| format.write(report, out))
    };
    formats.par_iter().map(write).collect()
}

/// Notes whether the folder's `report.json`, if it has one, is of the latest run.
pub(crate) fn mark_json(folder: &Path, is_current: bool) -> Option<Written> {
    let marker = folder.join(OUTDATED);
    if is_current {
        // One that stays has another report's hash, and so counts for nothing.
        let _ = fs::remove_file(marker);
        return None;
    }
    let hash = json_hash(folder)?;
    Some(write_file(marker, |out| out.write_all(hash.as_bytes())))
        .filter(|(_, written)| written.is_err())
}

/// Of its length and its start, which has the run's counts and its exact time.
fn json_hash(folder: &Path) -> Option<String> {
    let file = fs::File::open(folder.join(Format::Json.file_name())).ok()?;
    let (length, mut start) = (file.metadata().ok()?.len(), Vec::new());
    file.take(4096).read_to_end(&mut start).ok()?;
    Some(format!("{length} {:032x}\n", xxh3_128(&start)))
}

/// The report of the latest run into `folder`. The error is a sentence.
pub(crate) fn read_latest(folder: &Path) -> Result<Report, String> {
    let path = folder.join(Format::Json.file_name());
    if fs::read_to_string(folder.join(OUTDATED)).is_ok_and(|hash| Some(hash) == json_hash(folder)) {
        return Err(format!(
            "{} is older than the last run, which was killed or left `json` out of `--report`",
            shown_path(&path)
        ));
    }
    json::read(&path)
}
