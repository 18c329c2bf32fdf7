//! A folder with a name such as `build`. A tool may have made it, or it may be the student's own.

use std::path::PathBuf;

use walkdir::WalkDir;

use super::handed_file::HandedFile;
use super::language::Language;
use super::place::Place;
use super::source_text;

const IMPORT_WORDS: [&str; 5] = ["import", "include", "mod", "require", "require_relative"];
/// What is left out counts toward no limit, so the search in it has its own.
const MOST_ENTRIES_SEARCHED: usize = 2_000;

pub(super) struct BuildFolder {
    pub(super) place: Place,
    /// No link may lead out of this.
    pub(super) root: PathBuf,
    /// Its path within the submission.
    pub(super) relative: PathBuf,
}

impl BuildFolder {
    pub(super) fn holds_source(&self, languages: &[Language]) -> bool {
        let entries = WalkDir::new(&self.place.path).sort_by_file_name().into_iter().flatten();
        entries
            .take(MOST_ENTRIES_SEARCHED)
            .any(|entry| Language::of(entry.path(), languages).is_some())
    }
}

/// The names that may be folders: each word on a line that imports, and each part of a quoted path.
pub(super) fn names_used_by(file: &HandedFile) -> Vec<String> {
    let mut names = Vec::new();
    for line in source_text::read(file).split(['\n', '\r']) {
        let words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
        if words.clone().any(|word| IMPORT_WORDS.contains(&word)) {
            names.extend(words.map(str::to_owned));
        }
        for quoted in line.split(['"', '\'']).skip(1).step_by(2) {
            names.extend(quoted.split('/').map(str::to_owned));
        }
    }
    names
}
