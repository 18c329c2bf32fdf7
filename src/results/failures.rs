//! What has gone wrong in runs into one report folder, and has not been run again since.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{CaseResult, Report, Status};
use crate::puzzle::SetupKey;
use crate::suite::{path_shown_as, shown_path, stdin};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Failures {
    /// What the last run judged, unless it was the cases' expectations.
    pub(crate) solver: Option<String>,
    pub(crate) is_function: bool,
    /// The paths of the suite, where a case that has left its file is looked for.
    pub(crate) suite: Vec<String>,
    /// One file may be here several times.
    pub(crate) files: Vec<FailedFile>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct FailedFile {
    /// As a report shows it.
    pub(crate) path: String,
    /// Set where an error hid the names, so that there is no telling which cases it stood for.
    pub(crate) is_whole: bool,
    pub(crate) cases: Vec<FailedCase>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct FailedCase {
    pub(crate) name: String,
    /// `None` if it couldn't be read.
    pub(crate) setup: Option<SetupKey>,
}

impl Failures {
    /// The failures, errors and cancelled cases of one run.
    pub(crate) fn of(report: &Report) -> Self {
        Self {
            solver: report.header.solver.clone(),
            is_function: report.header.solver_options.is_some_and(|options| options.function),
            suite: report.header.selection.paths.clone(),
            files: report.files.par_iter().filter_map(|cases| FailedFile::of(cases)).collect(),
        }
    }

    /// Makes paths that start at `folder` start at the current folder.
    pub(crate) fn move_from(&mut self, folder: &Path) {
        let Ok(here) = Path::new(".").canonicalize() else { return };
        let Ok(folder) = folder.canonicalize() else { return };
        if folder == here {
            return;
        }
        let files = self.files.iter_mut().map(|file| &mut file.path);
        for path in files.chain(&mut self.suite) {
            if Path::new(path).is_relative() && path != stdin::NAME {
                let whole =
                    with_real_folder(path_shown_as(&format!("{}/{path}", shown_path(&folder))));
                *path = shown_path(&pathdiff::diff_paths(&whole, &here).unwrap_or(whole));
            }
        }
    }
}

/// `path` with no `..` in it. The file itself may be gone, or a link whose own name is wanted.
fn with_real_folder(path: PathBuf) -> PathBuf {
    match (path.parent().and_then(|folder| folder.canonicalize().ok()), path.file_name()) {
        (Some(folder), Some(name)) => folder.join(name),
        _ => path.canonicalize().unwrap_or(path),
    }
}

impl FailedFile {
    /// `None` if nothing went wrong in `cases`, which are of one file.
    fn of(cases: &[CaseResult]) -> Option<Self> {
        let went_wrong =
            |case: &&CaseResult| case.status.is_red() || case.status == Status::Cancelled;
        let first = cases.iter().find(went_wrong)?;
        let mut file = Self { path: first.file().to_owned(), ..Self::default() };
        for case in cases.iter().filter(went_wrong) {
            if case.has_stand_in_name() {
                file.is_whole = true;
            } else {
                file.cases.push(FailedCase { name: case.name.clone(), setup: case.setup_key() });
            }
        }
        Some(file)
    }

    /// The same however the file is reached, as long as it is there.
    pub(crate) fn real_path(&self) -> PathBuf {
        real_path_of(&self.path)
    }
}

pub(crate) fn real_path_of(shown: &str) -> PathBuf {
    let path = path_shown_as(shown);
    path.canonicalize().unwrap_or(path)
}
