//! The folder of feedback pages. No old page may stay to be sent, and no other file may be lost.
//!
//! A page holds its own file name, so a copy under another name is no longer taken for one.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::html;
use super::written::Written;
use crate::base::parallel;
use crate::base::paths::start_of_file;
use crate::grade::marks::grades::{Grade, Grades};
use crate::grade::marks::page_name::PageName;
use crate::report::folder::{Saved, WriteError, make_folder, write_file};
use crate::report::set_aside::WhyKept;

/// A page's mark is within this many bytes of its start.
const MARKED_BYTES: u64 = 1024;

pub(super) struct FeedbackFolder(PathBuf);

impl FeedbackFolder {
    pub(super) fn within(report_folder: &Path) -> Self {
        Self(report_folder.join(PageName::FOLDER))
    }

    pub(super) fn exists(&self) -> bool {
        self.0.is_dir()
    }

    /// Replaces all the pages, and returns the new ones. The folder stands for them in `saved`, as
    /// there may be hundreds.
    pub(super) fn save(
        &self,
        grades: &Grades,
        written: &Written<'_>,
        saved: &mut Saved,
    ) -> Vec<PathBuf> {
        let errors_before = saved.errors.len();
        if let Err(error) = self.clear(written, saved) {
            saved.errors.push(WriteError { path: self.0.clone(), error });
        }
        if grades.submissions.is_empty() {
            return Vec::new();
        }
        if let Err(error) = make_folder(&self.0) {
            saved.errors.push(WriteError { path: self.0.clone(), error });
            return Vec::new();
        }
        let path_of = |grade: &Grade| self.0.join(grade.feedback.file_name());
        let mut rows: Vec<_> = grades.submissions.iter().collect();
        rows.retain(|grade| saved.make_room(&path_of(grade), WhyKept::NotAsWritten));
        let write = |grade: &&Grade| {
            write_file(path_of(grade), |out| html::write_feedback(grade, grades, out))
        };
        let mut pages = Vec::new();
        for result in parallel::map(&rows, write) {
            match result {
                Ok(page) => pages.push(page),
                Err(error) => saved.errors.push(error),
            }
        }
        if saved.errors.len() == errors_before {
            saved.written.push(self.0.clone());
        }
        pages
    }

    /// Removes the earlier pages, and sets aside those that were edited.
    fn clear(&self, written: &Written<'_>, saved: &mut Saved) -> io::Result<()> {
        if !self.exists() {
            return Ok(());
        }
        let entries = fs::read_dir(&self.0)?.map(|entry| Ok(entry?.path()));
        let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
        paths.sort();
        for path in paths {
            if written.is_unedited(&path) {
                if let Err(cause) = fs::remove_file(&path) {
                    let error = io::Error::other(format!(
                        "it is from an earlier grading, and can't be removed: {cause}"
                    ));
                    saved.errors.push(WriteError { path, error });
                }
            } else if written.lists(&path) || is_page(&path) {
                saved.make_room(&path, WhyKept::NotAsWritten);
            }
        }
        Ok(())
    }
}

fn is_page(path: &Path) -> bool {
    let Some(name) = path.file_name().and_then(|name| name.to_str()) else {
        return false;
    };
    if path.is_symlink() {
        return false;
    }
    let Some(start) = start_of_file(path, MARKED_BYTES) else { return false };
    String::from_utf8_lossy(&start).contains(&html::feedback_mark(name))
}
