//! The processes below this one, as `/proc` shows them.

use std::fs;
use std::os::unix::fs::DirEntryExt;

use rustc_hash::{FxHashMap, FxHashSet};

use super::stat::Stat;

/// What `/proc` gives as the parent of a process that has none.
const NO_PARENT: i32 = 0;

/// Process numbers are reused, so the inode of the folder in `/proc` goes with each.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ProcessKey {
    pid: i32,
    inode: u64,
}

type ChildrenByParent = FxHashMap<i32, Vec<(ProcessKey, Stat)>>;

#[derive(Default)]
pub(super) struct Descendants {
    /// Processes that were seen not to descend from this one. They never come to, so they are not
    /// read again.
    unrelated: FxHashSet<ProcessKey>,
}

impl Descendants {
    pub(super) fn list(&mut self) -> Vec<Stat> {
        let mut children = self.read_possible_descendants();
        let descendants = take_descendants(&mut children, std::process::id() as i32);
        self.remember_unrelated(children);
        descendants
    }

    /// Reads each process that is not known to be unrelated, and forgets those that have exited.
    fn read_possible_descendants(&mut self) -> ChildrenByParent {
        let mut still_unrelated = FxHashSet::default();
        let mut unknown = Vec::new();
        for key in all_processes() {
            if self.unrelated.contains(&key) {
                still_unrelated.insert(key);
            } else {
                unknown.push(key);
            }
        }
        self.unrelated = still_unrelated;

        let mut children = ChildrenByParent::default();
        for key in unknown {
            if let Some(stat) = Stat::of(key.pid) {
                children.entry(stat.parent).or_default().push((key, stat));
            }
        }
        children
    }

    /// Only what descends from an unrelated process is unrelated. One whose parent exited during
    /// the look may still be ours, so it is read again next time.
    fn remember_unrelated(&mut self, mut children: ChildrenByParent) {
        let unrelated_pids: FxHashSet<i32> = self.unrelated.iter().map(|key| key.pid).collect();
        let mut parents = Vec::new();
        for &parent in children.keys() {
            if parent == NO_PARENT || unrelated_pids.contains(&parent) {
                parents.push(parent);
            }
        }
        while let Some(parent) = parents.pop() {
            for (key, _) in children.remove(&parent).unwrap_or_default() {
                self.unrelated.insert(key);
                parents.push(key.pid);
            }
        }
    }
}

fn all_processes() -> impl Iterator<Item = ProcessKey> {
    let readable_entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    readable_entries.filter_map(|entry| {
        let pid = entry.file_name().to_str()?.parse().ok()?;
        Some(ProcessKey { pid, inode: entry.ino() })
    })
}

/// Moves all that descends from `ancestor` out of `children`.
fn take_descendants(children: &mut ChildrenByParent, ancestor: i32) -> Vec<Stat> {
    let mut descendants = Vec::new();
    let mut parents = vec![ancestor];
    while let Some(parent) = parents.pop() {
        for (_, stat) in children.remove(&parent).unwrap_or_default() {
            parents.push(stat.pid);
            descendants.push(stat);
        }
    }
    descendants
}
