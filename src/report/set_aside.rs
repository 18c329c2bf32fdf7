//! Keeping a file that is in a report's way, and is not holmgang's to replace.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::base::paths::shown_path;

#[derive(Debug, thiserror::Error)]
#[error("{} {cause}, so it is kept as {}", shown_path(.from), shown_path(.to))]
pub(crate) struct SetAside {
    from: PathBuf,
    to: PathBuf,
    cause: WhyKept,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum WhyKept {
    #[error("was not written by holmgang")]
    NotOurs,
    #[error("was edited, or was not written by holmgang")]
    NotAsWritten,
    #[error("has marks that this interrupted grading may lack")]
    EarlierMarks,
}

/// Renames `grades.csv` to `grades.kept.csv`, or else to `grades.kept-2.csv` and so on. `None` if
/// there is nothing at `path` that could be lost.
pub(crate) fn set_aside(path: &Path, cause: WhyKept) -> io::Result<Option<SetAside>> {
    if !path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0) {
        return Ok(None);
    }
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let mut to = path.with_extension(format!("kept.{extension}"));
    let mut number = 1;
    while to.symlink_metadata().is_ok() {
        number += 1;
        to = path.with_extension(format!("kept-{number}.{extension}"));
    }
    fs::rename(path, &to)?;
    Ok(Some(SetAside { from: path.to_owned(), to, cause }))
}
