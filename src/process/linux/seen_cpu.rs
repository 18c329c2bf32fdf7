//! The CPU time of every process that has been seen, whether or not anyone waits for it.
//!
//! The kernel adds a child's time to its parent's only when the parent waits for it. If the parent
//! ignores SIGCHLD, the time is lost when the child exits, so the last sample of it is kept here.

use std::time::Duration;

use rustc_hash::FxHashMap;

use super::stat::Stat;

/// Process numbers are reused, so the time of the start goes with each.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Identity {
    pid: i32,
    start_ticks: u64,
}

impl Identity {
    fn of(stat: &Stat) -> Self {
        Self { pid: stat.pid, start_ticks: stat.start_ticks }
    }

    fn exists(self) -> bool {
        Stat::of(self.pid).is_some_and(|stat| Self::of(&stat) == self)
    }
}

#[derive(Default)]
pub(super) struct SeenCpu {
    living: FxHashMap<Identity, Duration>,
    total: Duration,
}

impl SeenCpu {
    /// `own_cpu` is what the process has used so far, without its children.
    pub(super) fn note(&mut self, stat: &Stat, own_cpu: Duration) {
        let seen = self.living.entry(Identity::of(stat)).or_default();
        let added = own_cpu.saturating_sub(*seen);
        *seen += added;
        self.total += added;
    }

    /// A sample can miss a process whose parent has just exited. It must not then count twice.
    pub(super) fn forget_exited(&mut self, sample: &[Stat]) {
        if self.living.len() > 2 * sample.len() {
            self.living.retain(|identity, _| identity.exists());
        }
    }

    pub(super) fn total(&self) -> Duration {
        self.total
    }
}
