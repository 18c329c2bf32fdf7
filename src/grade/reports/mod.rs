//! The results of `grade`, in each format.

mod feedback_folder;
mod html;
mod notes;
mod spreadsheet;
mod table;
mod written;

use std::io::{self, Write};
use std::path::Path;

use feedback_folder::FeedbackFolder;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
pub(crate) use table::terminal;

use super::marks::grades::Grades;
use crate::report::folder::{Saved, write_file};
use crate::report::json;
use crate::report::set_aside::WhyKept;
use std::fs;
use written::Written;

/// Raise this only for a change that an older reader would misread.
const FORMAT: u64 = 1;

type Writer = fn(&Grades, &mut dyn Write) -> io::Result<()>;

const FILES: [(&str, Writer); 4] = [
    ("grades.json", write_json),
    ("grades.csv", table::csv),
    ("grades.md", table::markdown),
    ("grades.html", html::write_grades),
];

/// Replaces the files of the last grading. `None` if they stay, since this one has graded nobody.
pub(crate) fn save(grades: &Grades, folder: &Path) -> Option<Saved> {
    if grades.submissions.is_empty() && holds_marks(folder) {
        return None;
    }
    let keeps_earlier_marks = grades.interrupted.is_some() && holds_marks(folder);
    let written = Written::read(folder);
    let mut saved = Saved::default();
    for (name, write) in FILES {
        let path = folder.join(name);
        let has_room = if !written.is_unedited(&path) {
            saved.make_room(&path, WhyKept::NotAsWritten)
        } else if keeps_earlier_marks {
            saved.make_room(&path, WhyKept::EarlierMarks)
        } else {
            true
        };
        if has_room {
            saved.add(write_file(path, |out| write(grades, out)));
        }
    }
    let mut files = saved.written.clone();
    files.extend(FeedbackFolder::within(folder).save(grades, &written, &mut saved));
    if !files.is_empty() {
        saved.errors.extend(written.replace(&files).err());
    }
    Some(saved)
}

/// Whether it has a grading's files, unless `grades.json` shows that they have no row.
fn holds_marks(folder: &Path) -> bool {
    #[derive(Deserialize)]
    struct Rows {
        submissions: Vec<IgnoredAny>,
    }
    let stored = fs::read(folder.join(FILES[0].0)).unwrap_or_default();
    match serde_json::from_slice::<Rows>(&stored) {
        Ok(rows) => !rows.submissions.is_empty(),
        Err(_) => {
            let has_pages = FeedbackFolder::within(folder).exists();
            has_pages || FILES.iter().any(|(name, _)| folder.join(name).is_file())
        }
    }
}

pub(crate) fn write_json(grades: &Grades, out: &mut dyn Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct StoredGrades<'g> {
        format: u64,
        version: &'static str,
        outcome: &'static str,
        #[serde(flatten)]
        grades: &'g Grades,
    }
    let version = env!("CARGO_PKG_VERSION");
    let outcome = grades.outcome().word();
    json::print(&StoredGrades { format: FORMAT, version, outcome, grades }, out)
}
