//! The shipped suite, built in, since an installed holmgang has no `cases` folder.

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
    "hydra/variants.yaml",
    "wall/audit.yaml",
    "wall/generated-extended.yaml",
    "wall/generated-variants.yaml",
    "wall/generated.yaml",
    "wall/open-ranks.yaml",
    "wall/published.yaml",
    "wall/rules.yaml",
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

pub(crate) fn discover_shipped(kind: Kind) -> Discovery {
    let file = |(path, text)| CaseFile {
        shown: format!("cases/{path}").into(),
        built_in: Some(text),
        ..CaseFile::default()
    };
    Discovery { files: shipped_files(Some(kind)).map(file).collect(), warnings: Vec::new() }
}
