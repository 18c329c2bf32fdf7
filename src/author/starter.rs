//! The files that start a new suite.

use super::schema::{SCHEMA_FILE, schema, schema_comment};
use crate::puzzle::KINDS;

/// Each file's name and text.
pub(crate) fn starter_files() -> Vec<(String, String)> {
    let cases = KINDS
        .iter()
        .map(|kind| (format!("{}.yaml", kind.name()), schema_comment(0) + kind.guide.starter));
    cases.chain([(SCHEMA_FILE.to_owned(), schema())]).collect()
}
