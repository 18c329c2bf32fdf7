//! The results of `grade`, in each format.

mod notes;
mod spreadsheet;
mod table;

use std::io::{self, Write};

pub(super) use notes::other_reasons;
use serde::Serialize;
pub(crate) use table::terminal;

use super::{html, json};
use crate::grade::Grades;

/// Raise this only for a change that an older reader would misread.
const FORMAT: u64 = 1;

pub(super) type Writer = fn(&Grades, &mut dyn Write) -> io::Result<()>;

pub(super) const FILES: [(&str, Writer); 4] = [
    ("grades.json", write_json),
    ("grades.csv", table::csv),
    ("grades.md", table::markdown),
    ("grades.html", html::write_grades),
];

pub(crate) fn write_json(grades: &Grades, out: &mut dyn Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct StoredGrades<'g> {
        format: u64,
        version: &'static str,
        outcome: &'static str,
        #[serde(flatten)]
        grades: &'g Grades,
    }
    let (version, outcome) = (env!("CARGO_PKG_VERSION"), grades.outcome().word());
    json::print(&StoredGrades { format: FORMAT, version, outcome, grades }, out)
}
