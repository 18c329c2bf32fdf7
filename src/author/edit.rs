//! Changing a user's file without losing anything in it.
//!
//! An edit is checked by what it means, not by how it was made: the new text is loaded as a run
//! would load it, and must give just the cases intended.

use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use crate::atomic::{Draft, folder_of, follow_links};
use crate::data::Data;
use crate::diagnostic::Diagnostic;
use crate::puzzle::Task;
use crate::source::{Encoding, MAX_FILE_BYTES};
use crate::suite::{Body, Entry, Loaded, Tags, read_bytes};
use crate::text::quoted;
use crate::yaml::Tree;

/// All that a run can tell about an entry, apart from where it is.
#[derive(PartialEq)]
enum Meaning {
    Case { name: String, tags: Tags, setup: Data, expect: Option<Data>, marks: [Option<String>; 2] },
    BrokenCase,
    BrokenFile,
}

impl Meaning {
    fn of(entry: &Entry) -> Self {
        match &entry.body {
            Body::BrokenCase(_) => Self::BrokenCase,
            Body::BrokenFile(_) => Self::BrokenFile,
            Body::Case(case) => Self::Case {
                name: entry.name.clone(),
                tags: Arc::clone(&entry.tags),
                setup: case.task.setup(),
                expect: case.task.expect(),
                marks: [case.skip.clone(), case.xfail.clone()],
            },
        }
    }
}

/// Gives `task` the expectation that `expect` has when it is read back.
pub(super) fn set_expect(task: &mut dyn Task, expect: &Data) -> Result<(), Diagnostic> {
    task.read_expect(Tree::parse(expect.to_json().get())?.root())
}

/// Loads `text`, and makes sure that it has every comment of `old` and starts with `intended`.
/// Returns the entries that follow those.
pub(super) fn confirm(
    old: &Tree<'_>,
    text: &str,
    intended: &Loaded<'_>,
) -> Result<Vec<Entry>, Diagnostic> {
    let tree = Tree::parse(text).map_err(|_| unsafe_edit())?;
    let Loaded { mut entries, nodes } = Loaded::new(&tree, text);
    if entries.len() < intended.entries.len() {
        return Err(unsafe_edit());
    }
    for (index, entry) in intended.entries.iter().enumerate() {
        let meaning = Meaning::of(entry);
        // A broken case will be fixed one day, and must then say what it does now.
        let is_kept = meaning != Meaning::BrokenCase || intended.nodes[index].equals(nodes[index]);
        if meaning != Meaning::of(&entries[index]) || !is_kept {
            return Err(reaches_through_alias(entry));
        }
    }
    let [mut before, mut after] = [old, &tree].map(|tree| tree.comments().collect::<Vec<_>>());
    before.sort_unstable();
    after.sort_unstable();
    if before.iter().any(|comment| after.binary_search(comment).is_err())
        || after.len() < before.len()
    {
        return Err(unsafe_edit());
    }
    Ok(entries.split_off(intended.entries.len()))
}

pub(super) fn unsafe_edit() -> Diagnostic {
    Diagnostic::new("its layout can't be edited without changing something else")
        .help("make this change by hand; `holmgang solve` gives the answer")
}

pub(super) fn reaches_through_alias(entry: &Entry) -> Diagnostic {
    Diagnostic::new(format!(
        "the edit would reach {} on line {} through an alias",
        quoted(&entry.name),
        entry.line
    ))
    .help("write that case out in full, or make the change by hand")
}

/// Keeps other holmgang processes from editing in `path`'s folder until it is dropped.
///
/// The file itself can't hold the lock, as each edit replaces it. Where folders can't be locked,
/// the check in [`save`] still catches all but the closest of races.
pub(super) fn lock_folder(path: &Path) -> Option<File> {
    File::open(folder_of(&follow_links(path))).ok().filter(|folder| folder.lock().is_ok())
}

/// Replaces the file's bytes with `text`, if they are still `original`. `None` makes a new file.
pub(super) fn save(
    path: &Path,
    original: Option<&[u8]>,
    text: &str,
    encoding: Encoding,
) -> Result<(), Diagnostic> {
    let bytes = encoding.encode(text);
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Diagnostic::new(format!(
            "the edit would take it over the limit of {} MiB",
            MAX_FILE_BYTES >> 20
        ))
        .help("split it first"));
    }
    let changed =
        || Diagnostic::new("it changed on disk while it was being edited").help("try again");
    let unwritable = |error: std::io::Error| match error.kind() {
        ErrorKind::AlreadyExists => changed(),
        _ => Diagnostic::new(format!("it can't be written: {error}")),
    };
    let draft = || Draft::write(path, |out| out.write_all(&bytes)).and_then(Draft::synced);
    let Some(original) = original else {
        return draft().and_then(Draft::create).map_err(unwritable);
    };
    // Renaming would get round a read-only file, which its owner did not mean to allow.
    File::options().append(true).open(path).map_err(unwritable)?;
    let draft = draft().map_err(unwritable)?;
    if read_bytes(path)? != original {
        return Err(changed());
    }
    draft.replace().map_err(unwritable)
}
