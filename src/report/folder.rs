//! The folder of reports, in which an old file must never pass for a new one.
//!
//! From the moment that a command [begins](ReportFolder::begin_run), the old reports are stale:
//!
//! | if the command | then |
//! |---|---|
//! | ends as usual | they are replaced, and any that it leaves out is named |
//! | can't write one | the old copy is removed |
//! | is ended at once by a signal | they are removed |
//! | is killed, or leaves out `json` | a marker says that `report.json` is not the latest |
//!
//! A file that holmgang didn't write is never replaced or removed. It is set aside.
//!
//! A report holds one run, so the folder also notes the failures that no run has cleared yet.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use super::Format;
use super::json::{self, ReadError};
use super::set_aside::{SetAside, WhyKept, set_aside};
use crate::base::atomic::{Draft, RemoveOnAbort};
use crate::base::parallel;
use crate::base::paths::{
    folder_of, follow_links, is_same_file, path_shown_as, relative, shown_path,
};
use crate::results::{RememberedFailures, Report};

pub(crate) const DEFAULT_REPORT_DIR: &str = "reports";

/// It holds a fingerprint of the `report.json` that is stale, so a newer one is not affected.
const STALE_MARKER: &str = ".report.json.outdated";

const FAILURES: &str = ".failures.json";

#[derive(Serialize, Deserialize)]
struct StoredFailures {
    /// The fingerprint of the `report.json` that they go with.
    report: Option<String>,
    /// The folder that their paths start at, as a path from the report folder.
    ran_in: String,
    failures: RememberedFailures,
}

#[derive(Clone, Copy)]
pub(crate) struct ReportFolder<'f>(pub(crate) &'f Path);

/// What came of writing reports.
#[derive(Default)]
pub(crate) struct Saved {
    pub(crate) written: Vec<PathBuf>,
    pub(crate) errors: Vec<WriteError>,
    pub(crate) stale: Vec<StaleReport>,
    pub(crate) set_aside: Vec<SetAside>,
}

#[derive(Debug, thiserror::Error)]
#[error("{} can't be written: {error}", shown_path(.path))]
pub(crate) struct WriteError {
    pub(crate) path: PathBuf,
    pub(crate) error: io::Error,
}

/// An older report that now stands beside the new ones.
#[derive(Debug, thiserror::Error)]
#[error("{} is from an earlier run; delete it, or add `{}` to `--report`", shown_path(.path), .format.name())]
pub(crate) struct StaleReport {
    path: PathBuf,
    format: Format,
}

/// Reports that are about to be written.
pub(crate) struct PendingRun<'f> {
    folder: ReportFolder<'f>,
    formats: Vec<Format>,
    /// Whether the folder's `report.json` is an input, which is only drawn again.
    pub(crate) is_redrawing: bool,
    _old_reports: Vec<RemoveOnAbort>,
}

impl<'f> ReportFolder<'f> {
    /// The report of the latest run into this folder.
    pub(crate) fn latest_run(self) -> Result<Report, ReadError> {
        read_unless_stale(&self.path_of(Format::Json))
    }

    /// `None` if there are none, or `report.json` was put there by somebody else.
    pub(crate) fn failures(self) -> Option<RememberedFailures> {
        let text = fs::read(self.0.join(FAILURES)).ok()?;
        let StoredFailures { report, ran_in, mut failures } = serde_json::from_slice(&text).ok()?;
        let latest = fingerprint(&self.path_of(Format::Json));
        if latest.is_some() && latest != report {
            return None;
        }
        failures.move_from(&self.0.join(path_shown_as(&ran_in)));
        Some(failures)
    }

    fn save_failures(self, failures: RememberedFailures) -> Result<(), WriteError> {
        let path = self.0.join(FAILURES);
        if failures.files.is_empty() {
            // If it stays, it goes with another report, and so counts for nothing.
            let _ = fs::remove_file(path);
            return Ok(());
        }
        let write = |out: &mut dyn Write| {
            let here = Path::new(".").canonicalize()?;
            let ran_in = relative(&here, &self.0.canonicalize()?);
            let report = fingerprint(&self.path_of(Format::Json));
            let stored = StoredFailures { report, ran_in: shown_path(&ran_in), failures };
            Ok(serde_json::to_writer(out, &stored)?)
        };
        write_file(path, write).map(drop)
    }

    /// `merged` and `baseline` are inputs, which are kept whatever happens.
    pub(crate) fn begin_run(
        self,
        formats: Vec<Format>,
        merged: &[PathBuf],
        baseline: Option<&Path>,
    ) -> PendingRun<'f> {
        let is_merged = |path: &Path| merged.iter().any(|input| is_same_file(input, path));
        let is_input = |path: &Path| {
            is_merged(path) || baseline.is_some_and(|input| is_same_file(input, path))
        };
        let is_redrawing = is_merged(&self.path_of(Format::Json));
        if !is_redrawing {
            // If the folder can't be written, saving will say so.
            let _ = self.mark_json_stale();
        }
        let own = formats.iter().filter(|&&format| self.holds(format));
        let old = own.map(|&format| self.path_of(format)).filter(|path| !is_input(path));
        let _old_reports = old.map(RemoveOnAbort::new).collect();
        PendingRun { folder: self, formats, is_redrawing, _old_reports }
    }

    fn path_of(self, format: Format) -> PathBuf {
        self.0.join(format.file_name())
    }

    fn holds(self, format: Format) -> bool {
        format.has_written(&self.path_of(format))
    }

    fn mark_json_stale(self) -> Result<(), WriteError> {
        if let Some(fingerprint) = fingerprint(&self.path_of(Format::Json)) {
            write_file(self.0.join(STALE_MARKER), |out| out.write_all(fingerprint.as_bytes()))?;
        }
        Ok(())
    }

    fn unmark_json(self) {
        // A marker that stays beside a new report has another's fingerprint, and counts for nothing.
        let _ = fs::remove_file(self.0.join(STALE_MARKER));
    }
}

/// The report at `path`, unless its folder says that a later run has begun there.
pub(crate) fn read_unless_stale(path: &Path) -> Result<Report, ReadError> {
    let is_marked = |path: &Path| {
        let marked = fs::read_to_string(folder_of(path).join(STALE_MARKER)).ok();
        path.ends_with(Format::Json.file_name()) && marked.is_some() && marked == fingerprint(path)
    };
    if is_marked(path) || is_marked(&follow_links(path)) {
        return Err(ReadError::Stale(shown_path(path)));
    }
    json::read(path)
}

/// Of a `report.json`'s length and its start, which has the run's counts and its exact time.
fn fingerprint(path: &Path) -> Option<String> {
    let file = fs::File::open(path).ok()?;
    let length = file.metadata().ok()?.len();
    let mut start = Vec::new();
    file.take(4096).read_to_end(&mut start).ok()?;
    Some(format!("{length} {:032x}\n", xxh3_128(&start)))
}

impl PendingRun<'_> {
    /// For a run that turned out to have nothing to do, so that the last one is still the latest.
    pub(crate) fn cancel(self) {
        self.folder.unmark_json();
    }

    pub(crate) fn save(self, report: &Report, failures: RememberedFailures) -> Saved {
        let folder = self.folder;
        let write =
            |&format: &Format| write_file(folder.path_of(format), |out| format.write(report, out));
        let mut saved = Saved::default();
        let mut formats = self.formats.clone();
        formats.retain(|&format| {
            folder.holds(format) || saved.make_room(&folder.path_of(format), WhyKept::NotOurs)
        });
        for result in parallel::map(&formats, write) {
            saved.add(result);
        }
        // `--report none` makes no folder, but one that is there must not miss this run's failures.
        // Where the reports can't be written, one more error would say nothing new.
        if folder.0.is_dir() && saved.errors.is_empty() {
            saved.errors.extend(folder.save_failures(failures).err());
        }
        if self.is_redrawing {
            return saved;
        }
        if self.formats.contains(&Format::Json) {
            folder.unmark_json();
        } else if let Err(error) = folder.mark_json_stale() {
            saved.errors.push(error);
        }
        // Whoever asks for no report at all doesn't expect the folder to be current.
        if self.formats.is_empty() {
            return saved;
        }
        for format in Format::ALL {
            let path = folder.path_of(format);
            if !self.formats.contains(&format) && folder.holds(format) {
                saved.stale.push(StaleReport { path, format });
            }
        }
        saved
    }
}

impl Saved {
    pub(crate) fn add(&mut self, result: Result<PathBuf, WriteError>) {
        match result {
            Ok(path) => self.written.push(path),
            Err(error) => self.errors.push(error),
        }
    }

    /// Sets aside any file at `path`. Returns whether it may be written now.
    pub(crate) fn make_room(&mut self, path: &Path, why: WhyKept) -> bool {
        match set_aside(path, why) {
            Ok(moved) => {
                self.set_aside.extend(moved);
                true
            }
            Err(cause) => {
                let error = io::Error::other(format!(
                    "the file that is there can't be moved aside: {cause}"
                ));
                self.errors.push(WriteError { path: path.to_owned(), error });
                false
            }
        }
    }

    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        let set_aside = self.set_aside.iter().map(ToString::to_string);
        set_aside.chain(self.stale.iter().map(ToString::to_string))
    }
}

/// If the new copy can't be written, the old one is removed.
pub(crate) fn write_file(
    path: PathBuf,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<PathBuf, WriteError> {
    let written = make_folder(folder_of(&path))
        .and_then(|()| Draft::write(&path, content))
        .and_then(Draft::replace);
    let Err(error) = written else { return Ok(path) };
    if path.is_file() {
        // If it can't go, the exit code tells.
        let _ = fs::remove_file(follow_links(&path));
    }
    Err(WriteError { path, error })
}

/// Git is told to ignore a new folder of the default name. Any other may be meant to be committed,
/// as a baseline is.
pub(crate) fn make_folder(folder: &Path) -> io::Result<()> {
    let new_default =
        folder.ancestors().find(|path| path.ends_with(DEFAULT_REPORT_DIR) && !path.exists());
    fs::create_dir_all(folder)?;
    match new_default {
        Some(default) => fs::write(default.join(".gitignore"), "*\n"),
        None => Ok(()),
    }
}
