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

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_128;

use super::json::ReadError;
use super::{Format, grades, json};
use crate::atomic::{Draft, RemoveOnAbort, folder_of, follow_links};
use crate::grade::Grades;
use crate::results::Report;
use crate::suite::shown_path;

/// It holds a fingerprint of the `report.json` that is stale, so a newer one is not affected.
const STALE_MARKER: &str = ".report.json.outdated";

#[derive(Clone, Copy)]
pub(crate) struct ReportFolder<'f>(pub(crate) &'f Path);

/// What came of writing reports.
#[derive(Default)]
pub(crate) struct Saved {
    pub(crate) written: Vec<PathBuf>,
    pub(crate) errors: Vec<WriteError>,
    pub(crate) stale: Vec<StaleReport>,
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

pub(crate) struct PendingGrades<'f> {
    folder: ReportFolder<'f>,
    _old_reports: Vec<RemoveOnAbort>,
}

impl<'f> ReportFolder<'f> {
    /// The report of the latest run into this folder.
    pub(crate) fn latest_run(self) -> Result<Report, ReadError> {
        let path = self.path_of(Format::Json);
        if self.is_json_stale() {
            return Err(ReadError::Stale(shown_path(&path)));
        }
        json::read(&path)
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
        let old = formats.iter().map(|&format| self.path_of(format)).filter(|path| !is_input(path));
        let _old_reports = old.map(RemoveOnAbort::new).collect();
        PendingRun { folder: self, formats, is_redrawing, _old_reports }
    }

    pub(crate) fn begin_grades(self) -> PendingGrades<'f> {
        let old = grades::FILES.iter().map(|(name, _)| self.0.join(name));
        PendingGrades { folder: self, _old_reports: old.map(RemoveOnAbort::new).collect() }
    }

    fn path_of(self, format: Format) -> PathBuf {
        self.0.join(format.file_name())
    }

    fn is_json_stale(self) -> bool {
        let marked = fs::read_to_string(self.0.join(STALE_MARKER)).ok();
        marked.is_some() && marked == self.json_fingerprint()
    }

    fn mark_json_stale(self) -> Result<(), WriteError> {
        if let Some(fingerprint) = self.json_fingerprint() {
            write_file(self.0.join(STALE_MARKER), |out| out.write_all(fingerprint.as_bytes()))?;
        }
        Ok(())
    }

    /// Of its length and its start, which has the run's counts and its exact time.
    fn json_fingerprint(self) -> Option<String> {
        let file = fs::File::open(self.path_of(Format::Json)).ok()?;
        let length = file.metadata().ok()?.len();
        let mut start = Vec::new();
        file.take(4096).read_to_end(&mut start).ok()?;
        Some(format!("{length} {:032x}\n", xxh3_128(&start)))
    }
}

impl PendingRun<'_> {
    pub(crate) fn save(self, report: &Report) -> Saved {
        let folder = self.folder;
        let write =
            |&format: &Format| write_file(folder.path_of(format), |out| format.write(report, out));
        let mut saved = Saved::of(self.formats.par_iter().map(write).collect());
        if self.is_redrawing {
            return saved;
        }
        if self.formats.contains(&Format::Json) {
            // A marker that stays has another report's fingerprint, and so counts for nothing.
            let _ = fs::remove_file(folder.0.join(STALE_MARKER));
        } else if let Err(error) = folder.mark_json_stale() {
            saved.errors.push(error);
        }
        // Whoever asks for no report at all doesn't expect the folder to be current.
        if self.formats.is_empty() {
            return saved;
        }
        for format in Format::ALL {
            let path = folder.path_of(format);
            if !self.formats.contains(&format) && path.is_file() {
                saved.stale.push(StaleReport { path, format });
            }
        }
        saved
    }
}

impl PendingGrades<'_> {
    pub(crate) fn save(self, grades: &Grades) -> Saved {
        let write = |(name, write): &(&str, grades::Writer)| {
            write_file(self.folder.0.join(name), |out| write(grades, out))
        };
        Saved::of(grades::FILES.iter().map(write).collect())
    }
}

impl Saved {
    fn of(results: Vec<Result<PathBuf, WriteError>>) -> Self {
        let mut saved = Self::default();
        for result in results {
            match result {
                Ok(path) => saved.written.push(path),
                Err(error) => saved.errors.push(error),
            }
        }
        saved
    }
}

/// If the new copy can't be written, the old one is removed.
fn write_file(
    path: PathBuf,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<PathBuf, WriteError> {
    let written = fs::create_dir_all(folder_of(&path))
        .and_then(|()| Draft::write(&path, content))
        .and_then(Draft::replace);
    let Err(error) = written else { return Ok(path) };
    if path.is_file() {
        // If it can't go, the exit code tells.
        let _ = fs::remove_file(follow_links(&path));
    }
    Err(WriteError { path, error })
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    matches!((a.canonicalize(), b.canonicalize()), (Ok(a), Ok(b)) if a == b)
}
