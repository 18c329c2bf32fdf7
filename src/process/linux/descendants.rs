//! The processes below this one, as `/proc` shows them.

use std::fs;
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};
use rustix::param::{clock_ticks_per_second, page_size};

/// One line of `/proc/PID/stat`.
pub(super) struct Stat {
    pub(super) pid: i32,
    pub(super) is_stopped: bool,
    parent: i32,
    /// With that of the children that it has waited for.
    pub(super) cpu: Duration,
    pub(super) resident_kib: u64,
}

impl Stat {
    pub(super) fn of(pid: i32) -> Option<Self> {
        // The line is "PID (NAME) STATE PARENT …", and the name may hold any bytes.
        let line = fs::read(format!("/proc/{pid}/stat")).ok()?;
        let rest = str::from_utf8(&line[memchr::memrchr(b')', &line)? + 1..]).ok()?;
        let fields: Vec<_> = rest.split_whitespace().collect();
        let number = |index: usize| fields.get(index)?.parse::<u64>().ok();
        let ticks: u64 = (11..15).map(number).sum::<Option<_>>()?;
        Some(Self {
            pid,
            is_stopped: fields[0] == "T",
            parent: number(1)? as i32,
            cpu: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
            resident_kib: number(21)? * (page_size() as u64 >> 10),
        })
    }

    /// Its share of the memory that it has in common with others. This is slow to find.
    pub(super) fn proportional_kib(&self) -> u64 {
        let rollup =
            fs::read_to_string(format!("/proc/{}/smaps_rollup", self.pid)).unwrap_or_default();
        let share = rollup
            .lines()
            .find_map(|line| line.strip_prefix("Pss:")?.split_whitespace().next()?.parse().ok());
        share.unwrap_or(self.resident_kib)
    }

    /// The longest that any of its threads has waited for a core.
    pub(super) fn starved(&self) -> Duration {
        let threads = fs::read_dir(format!("/proc/{}/task", self.pid))
            .into_iter()
            .flatten()
            .flatten()
            .take(64);
        let waited = |thread: fs::DirEntry| {
            fs::read_to_string(thread.path().join("schedstat"))
                .ok()?
                .split(' ')
                .nth(1)?
                .parse()
                .ok()
        };
        Duration::from_nanos(threads.filter_map(waited).max().unwrap_or(0))
    }
}

#[derive(Default)]
pub(super) struct Descendants {
    /// Processes that were seen not to descend from this one, by number and by their folder's
    /// inode, as numbers are reused. They never come to, so they are not read again.
    others: FxHashSet<(i32, u64)>,
}

impl Descendants {
    pub(super) fn list(&mut self) -> Vec<Stat> {
        use std::os::unix::fs::DirEntryExt;
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let all = entries
            .filter_map(|entry| Some((entry.file_name().to_str()?.parse().ok()?, entry.ino())));
        let (others, new): (FxHashSet<_>, FxHashSet<_>) =
            all.partition(|key| self.others.contains(key));
        let mut outside: FxHashSet<i32> = others.iter().map(|(pid, _)| *pid).chain([0]).collect();
        self.others = others;

        let mut children = FxHashMap::<i32, Vec<_>>::default();
        for (stat, key) in new.into_iter().filter_map(|key| Some((Stat::of(key.0)?, key))) {
            children.entry(stat.parent).or_default().push((stat, key));
        }
        let (mut found, mut waiting) = (Vec::new(), vec![std::process::id() as i32]);
        while let Some(parent) = waiting.pop() {
            let own = children.remove(&parent).unwrap_or_default();
            waiting.extend(own.iter().map(|(stat, _)| stat.pid));
            found.extend(own.into_iter().map(|(stat, _)| stat));
        }
        // One whose parent exited during the look may still be ours, so it is read again next time.
        waiting.extend(children.keys().filter(|parent| outside.contains(parent)));
        while let Some(parent) = waiting.pop() {
            for (stat, key) in children.remove(&parent).unwrap_or_default() {
                self.others.insert(key);
                waiting.extend(outside.insert(stat.pid).then_some(stat.pid));
            }
        }
        found
    }
}
