//! Which cases of an earlier run this run would have taken, if they were still there.

use std::path::{Component, Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{CaseResult, Report};
use crate::suite::{Identity, Selection, Shard};

pub(super) struct Coverage<'r> {
    selection: &'r Selection,
    shard: Option<Shard>,
    /// `None` covers every file.
    paths: Option<Vec<PathBuf>>,
    /// Files that couldn't be read, so that nobody knows what they hold.
    unread: FxHashSet<&'r str>,
    known_files: FxHashMap<String, bool>,
}

impl<'r> Coverage<'r> {
    pub(super) fn new(now: &'r Report, before: &Report) -> Self {
        let [paths, old_paths] = [now, before].map(|report| {
            report.header.selection.paths.iter().map(|path| resolved(path)).collect::<Vec<_>>()
        });
        let is_still_there = |old: &PathBuf| {
            old.exists() || paths.iter().any(|new| new.starts_with(old) || old.starts_with(new))
        };
        // If the whole suite was moved, its old paths say nothing.
        let paths = old_paths.iter().any(is_still_there).then_some(paths);
        let unread =
            now.cases().filter(|case| case.is_of_whole_file()).map(CaseResult::file).collect();
        let shard = now.header.shard.as_ref().map(|it| Shard { index: it.index, count: it.count });
        Self {
            selection: &now.header.selection,
            shard,
            paths,
            unread,
            known_files: FxHashMap::default(),
        }
    }

    pub(super) fn holds(&mut self, old: &CaseResult) -> bool {
        let is_in_shard = |shard: Shard| {
            old.canonical_setup().is_none_or(|setup| shard.holds(Identity::new(&old.name, &setup)))
        };
        !self.selection.rerun_failed
            && !self.unread.contains(old.file())
            && self.selection.holds(old.kind.as_deref(), &old.name, &old.tags)
            && self.shard.is_none_or(is_in_shard)
            && *self.known_files.entry(old.file().to_owned()).or_insert_with(|| {
                let file = resolved(old.file());
                self.paths
                    .as_ref()
                    .is_none_or(|paths| paths.iter().any(|path| file.starts_with(path)))
            })
    }
}

/// An absolute path with no `..`. It need not exist, so links are not followed.
fn resolved(path: &str) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(path).as_deref().unwrap_or(Path::new(path)).components() {
        match part {
            Component::ParentDir => drop(resolved.pop()),
            part => resolved.push(part),
        }
    }
    resolved
}
