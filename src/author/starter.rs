//! The files that start a new suite, or a new program.

use super::schema::{SCHEMA_FILE, schema, schema_comment};
use crate::puzzle::{KINDS, Kind};
use crate::suite::shipped_files;

/// Each file's path under `cases`, and its text.
pub(crate) fn starter_cases() -> Vec<(String, String)> {
    let cases = KINDS
        .iter()
        .map(|kind| (format!("{}.yaml", kind.name()), schema_comment(0) + kind.puzzle.starter));
    cases.chain([(SCHEMA_FILE.to_owned(), schema())]).collect()
}

/// As [`starter_cases`], for the shipped suite of one puzzle or of all.
pub(crate) fn shipped_cases(kind: Option<Kind>) -> Vec<(String, String)> {
    let cases = shipped_files(kind).map(|(path, text)| (path.to_owned(), text.to_owned()));
    cases.chain([(SCHEMA_FILE.to_owned(), schema())]).collect()
}

/// A language that there are starter programs in.
#[derive(Clone, Copy)]
pub(crate) struct StarterLanguage {
    pub(crate) name: &'static str,
    pub(crate) extension: &'static str,
    /// `None` if it is compiled.
    pub(crate) interpreter: Option<&'static str>,
}

/// In the order of a puzzle's `programs`.
pub(crate) const STARTER_LANGUAGES: [StarterLanguage; 3] = [
    StarterLanguage { name: "python", extension: "py", interpreter: Some("python3") },
    StarterLanguage { name: "javascript", extension: "js", interpreter: Some("node") },
    StarterLanguage { name: "c", extension: "c", interpreter: None },
];
