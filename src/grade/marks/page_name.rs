//! The file name of a submission's feedback page.

use std::fmt;

use rustc_hash::FxHashSet;
use serde::{Serialize, Serializer};
use xxhash_rust::xxh3::xxh3_64;

/// A file name is then well under the usual limit of 255 bytes.
const MAX_READABLE_BYTES: usize = 180;

/// It shows as a path from the report folder, with nothing that HTML or a shell would misread.
#[derive(Clone)]
pub(crate) struct PageName {
    stem: String,
}

impl PageName {
    pub(crate) const FOLDER: &str = "feedback";

    /// The hash is of the whole `path`. It parts names that differ only in their folder, in letter
    /// case, in punctuation or in what is cut off.
    pub(crate) fn of(own_name: &str, path: &str) -> Self {
        let words = own_name.split(|character: char| !character.is_alphanumeric());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let readable = words.join("-");
        // A course system puts the student's name first.
        let start = &readable[..readable.floor_char_boundary(MAX_READABLE_BYTES)];
        let stem = format!("{start}-{:08x}", xxh3_64(path.as_bytes()) as u32);
        Self { stem: stem.trim_start_matches('-').to_owned() }
    }

    /// Numbers any of `pages` that would be the same file as an earlier one.
    pub(crate) fn keep_apart<'p>(pages: impl Iterator<Item = &'p mut Self>) {
        let mut taken = FxHashSet::default();
        for page in pages {
            let own = page.stem.clone();
            let mut number = 1;
            while !taken.insert(page.stem.to_lowercase()) {
                number += 1;
                page.stem = format!("{own}-{number}");
            }
        }
    }

    pub(crate) fn file_name(&self) -> String {
        format!("{}.html", self.stem)
    }
}

impl fmt::Display for PageName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", Self::FOLDER, self.file_name())
    }
}

impl Serialize for PageName {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}
