//! The shipped suite, built in, since an installed holmgang has no `cases` folder.

use std::path::Path;

use super::{CaseFile, Discovery};
use crate::puzzle::Kind;

macro_rules! files {
    ($($path:literal),* $(,)?) => { &[$(($path, include_str!(concat!("../../cases/", $path)))),*] };
}

/// Each file's path under `cases`, and its text. A test checks that none is missing.
const FILES: &[(&str, &str)] = files![
    "grid/audit.yaml",
    "grid/generated.yaml",
    "grid/published.yaml",
    "grid/rules.yaml",
    "hydra/edges.yaml",
    "hydra/generated-extended.yaml",
    "hydra/generated-variants.yaml",
    "hydra/generated.yaml",
    "hydra/huge.yaml",
    "hydra/published.yaml",
    "hydra/rules.yaml",
    "hydra/twins.yaml",
    "hydra/variants.yaml",
    "wall/audit.yaml",
    "wall/edges.yaml",
    "wall/generated-extended.yaml",
    "wall/generated-variants.yaml",
    "wall/generated.yaml",
    "wall/open-ranks.yaml",
    "wall/published.yaml",
    "wall/rules.yaml",
    "wall/twins.yaml",
    "wall/variants.yaml",
];

/// The files of one puzzle, or of all.
pub(crate) fn shipped_files(
    kind: Option<Kind>,
) -> impl Iterator<Item = (&'static str, &'static str)> {
    FILES
        .iter()
        .copied()
        .filter(move |(path, _)| kind.is_none_or(|kind| path.starts_with(kind.name())))
}

/// The files of `kinds`, or with none, of every puzzle.
pub(crate) fn discover_shipped(kinds: &[Kind]) -> Discovery {
    let mut files = Vec::new();
    for (path, text) in shipped_files(None) {
        if kinds.is_empty() || kinds.iter().any(|kind| path.starts_with(kind.name())) {
            let shown = format!("cases/{path}");
            files.push(CaseFile {
                // A rerun knows a file by this, and finds it from the report in the same way.
                real_path: Path::new(&shown)
                    .canonicalize()
                    .unwrap_or_else(|_| shown.clone().into()),
                shown: shown.into(),
                content: Some(text.as_bytes()),
                ..CaseFile::default()
            });
        }
    }
    Discovery { files, warnings: Vec::new() }
}
