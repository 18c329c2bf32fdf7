//! Changing a user's file without losing anything in it.
//!
//! An edit is checked by what it means, not by how it was made: the new text is loaded as a run
//! would load it, and must give just the cases intended.

use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;

use crate::base::atomic::Draft;
use crate::base::data::Data;
use crate::base::diagnostic::Diagnostic;
use crate::base::parallel;
use crate::base::paths::{folder_of, follow_links};
use crate::base::source::{Encoding, MAX_FILE_BYTES};
use crate::base::text::quoted;
use crate::suite::{Entry, ReadTree, read_bytes};
use crate::yaml::{Node, Tree, is_word};

/// Loads `text`, and makes sure that it has every comment and value of `old`, apart from the
/// expectations in `new_expects`. Returns the entries that follow the old ones.
pub(super) fn confirm(
    old: &Tree<'_>,
    before: &ReadTree<'_>,
    text: &str,
    new_expects: &[Option<Data>],
) -> Result<Vec<Entry>, Diagnostic> {
    let tree = Tree::parse(text).map_err(|_| unsafe_edit())?;
    let ReadTree { mut entries, nodes } = ReadTree::new(&tree, text);
    if entries.len() < before.entries.len() {
        return Err(unsafe_edit());
    }
    let is_as_intended = |index: usize| {
        let (old, new, expect) = (
            &before.entries[index],
            &entries[index],
            new_expects.get(index).and_then(Option::as_ref),
        );
        let found = || Some(new.case()?.expect.as_ref()?.answer.write());
        let is_ignored = |key: &str| {
            (expect.is_some() && is_word(key, "expect"))
                || (old.is_of_file() && is_word(key, "cases"))
        };
        (old.case().is_some(), &old.tags) == (new.case().is_some(), &new.tags)
            && (old.name == new.name || old.case().is_none())
            && before.nodes[index].equals(nodes[index], is_ignored)
            && expect.is_none_or(|expect| found().as_ref() == Some(expect))
    };
    let checks = parallel::map_numbers(before.entries.len(), is_as_intended);
    if let Some(index) = checks.iter().position(|is_as_intended| !is_as_intended) {
        return Err(reaches_through_alias(&before.entries[index]));
    }
    // What a document has beside its cases: a description, tags, and `x-` keys.
    let is_kept = |(old, new): (Node<'_>, Node<'_>)| {
        old.get("cases").or(new.get("cases")).is_none()
            || old.is_blank()
            || old.equals(new, |key| is_word(key, "cases"))
    };
    let [mut comments, mut kept] = [old, &tree].map(|tree| tree.comments().collect::<Vec<_>>());
    comments.sort_unstable();
    kept.sort_unstable();
    let mut kept = kept.into_iter();
    if !old.documents().zip(tree.documents()).all(is_kept)
        || !comments.into_iter().all(|comment| kept.any(|it| it == comment))
    {
        return Err(unsafe_edit());
    }
    Ok(entries.split_off(before.entries.len()))
}

pub(super) fn unsafe_edit() -> Diagnostic {
    Diagnostic::new("its layout can't be edited without changing something else")
        .help("make this change by hand; `holmgang solve` gives the answer")
}

pub(super) fn reaches_through_alias(entry: &Entry) -> Diagnostic {
    Diagnostic::new(format!(
        "the edit would change more than it should in {} on line {}, as it does through an alias",
        quoted(&entry.name),
        entry.line
    ))
    .help("write that case out in full, or make the change by hand")
}

/// Keeps other holmgang processes from editing in `path`'s folder until it is dropped.
///
/// The file itself can't hold the lock, as each edit replaces it. Where folders can't be locked,
/// the check in [`save`] still catches all but the closest of races.
pub(crate) fn lock_folder(path: &Path, before_waiting: impl FnOnce()) -> Option<File> {
    let folder = File::open(folder_of(&follow_links(path))).ok()?;
    if let Err(std::fs::TryLockError::WouldBlock) = folder.try_lock() {
        before_waiting();
        folder.lock().ok()?;
    }
    Some(folder)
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
        // To write it in place would lose it if the write were cut short.
        ErrorKind::ResourceBusy => {
            Diagnostic::new("it is mounted on its own, so it can't be replaced safely")
                .help("mount its folder, and not the file")
        }
        _ => Diagnostic::new(format!("it can't be written: {error}")),
    };
    let draft = || Draft::write(path, |out| out.write_all(&bytes)).and_then(Draft::lossless);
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
