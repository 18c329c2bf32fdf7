//! Which cases of an earlier run this run would have taken, if they were still there.

use std::path::{Component, Path, PathBuf};

use rustc_hash::FxHashSet;

use super::{CaseResult, Report};
use crate::suite::{Identity, Selection, Shard};

/// Where a file of the earlier run is, as seen from this one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// Under this run's paths, so whatever is left of it was loaded.
    Loaded,
    /// In a part of the same suite that this run didn't load.
    NotLoaded,
    /// The two runs share no path, and it is there: in another checkout, or in another suite.
    Elsewhere,
    /// The two runs share no path, and it is not there: the suite was moved.
    Gone,
}

pub(super) struct Coverage<'r> {
    selection: &'r Selection,
    shard: Option<Shard>,
    paths: Vec<PathBuf>,
    shares_a_path: bool,
    /// Whether none of the earlier run's paths is left.
    was_moved: bool,
    /// Files that couldn't be read, so that nobody knows what they hold.
    unread: FxHashSet<&'r str>,
}

impl<'r> Coverage<'r> {
    pub(super) fn new(now: &'r Report, before: &Report) -> Self {
        let paths = resolved_paths(now);
        let old_paths = resolved_paths(before);
        let is_shared =
            |old: &PathBuf| paths.iter().any(|new| new.starts_with(old) || old.starts_with(new));
        let shares_a_path = old_paths.iter().any(is_shared);
        let unread = now.cases().filter(|case| case.is_of_whole_file()).map(CaseResult::file);
        Self {
            selection: &now.header.selection,
            shard: now
                .header
                .shard
                .as_ref()
                .map(|shard| Shard { index: shard.index, count: shard.count }),
            was_moved: !shares_a_path && !old_paths.iter().any(|old| old.exists()),
            shares_a_path,
            paths,
            unread: unread.collect(),
        }
    }

    pub(super) fn reach(&self, old_file: &str) -> Reach {
        let file = resolved(old_file);
        if self.paths.iter().any(|path| file.starts_with(path)) {
            Reach::Loaded
        } else if self.shares_a_path {
            Reach::NotLoaded
        } else if file.exists() {
            Reach::Elsewhere
        } else {
            Reach::Gone
        }
    }

    pub(super) fn holds(&self, old: &CaseResult, reach: Reach) -> bool {
        let is_in_shard = |shard: Shard| {
            old.canonical_setup().is_none_or(|setup| shard.holds(Identity::new(&old.name, &setup)))
        };
        // If the whole suite was moved, its old paths say nothing.
        (reach == Reach::Loaded || self.was_moved)
            && !self.selection.rerun_failed
            && !self.unread.contains(old.file())
            && self.selection.holds(old.kind.as_deref(), &old.name, &old.tags)
            && self.shard.is_none_or(is_in_shard)
    }
}

fn resolved_paths(report: &Report) -> Vec<PathBuf> {
    report.header.selection.paths.iter().map(|path| resolved(path)).collect()
}

/// An absolute path with no `..`. It need not exist, so links are not followed.
fn resolved(path: &str) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(path).as_deref().unwrap_or(Path::new(path)).components() {
        if part == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(part);
        }
    }
    resolved
}
