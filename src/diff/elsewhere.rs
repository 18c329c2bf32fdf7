//! Places under the old side's paths whose cases are kept elsewhere, so that it doesn't have them.
//!
//! They can't be compared. But a run that no longer reads one checks less.

use std::path::{Path, PathBuf};

use super::DiffError;
use super::change::{ChangeKind, SuiteChange};
use crate::base::paths::shown_path;
use crate::suite::is_empty_folder;

/// Its paths start at the current folder.
#[derive(Clone, PartialEq)]
pub(super) struct Elsewhere {
    pub(super) place: PathBuf,
    pub(super) way_out: WayOut,
}

#[derive(Clone, PartialEq)]
pub(super) enum WayOut {
    /// The place is this submodule, or in it.
    Submodule(PathBuf),
    /// It is a link with this target, which is in a submodule or outside the repository.
    Link(PathBuf),
    /// It is a path that leaves the old side, perhaps through a link.
    Path,
}

impl Elsewhere {
    /// Whether the working tree has it as it was, under one of `paths`.
    pub(super) fn is_still_read(&self, paths: &[PathBuf]) -> bool {
        let is_under = |path: &PathBuf| path == Path::new(".") || self.place.starts_with(path);
        if !paths.iter().any(is_under) {
            return false;
        }
        match &self.way_out {
            WayOut::Submodule(top) => top.join(".git").exists() || is_empty_folder(top),
            WayOut::Link(target) => self.place.read_link().is_ok_and(|now| now == *target),
            WayOut::Path => true,
        }
    }

    pub(super) fn why_not_compared(&self) -> DiffError {
        match &self.way_out {
            WayOut::Submodule(top) => DiffError::Submodule(shown_path(top)),
            WayOut::Link(_) | WayOut::Path => DiffError::OutsideRepository(shown_path(&self.place)),
        }
    }

    pub(super) fn removal(&self) -> SuiteChange {
        let name = "(cases that are kept elsewhere)".to_owned();
        let change = SuiteChange::new(ChangeKind::Removed, name, shown_path(&self.place).into());
        change.weakening(&self.place.file_name().map(|name| name.to_string_lossy()))
    }
}
