//! What `/proc` says of one process.

use std::fs;
use std::path::Path;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};

// Places among the fields that follow the name in `/proc/PID/stat`.
const STATE: usize = 0;
const PARENT: usize = 1;
/// User and system time: its own, and that of the children that it has waited for.
const CPU_TICKS: [usize; 4] = [11, 12, 13, 14];
const RESIDENT_PAGES: usize = 21;

const MAX_THREADS_READ: usize = 64;

/// One line of `/proc/PID/stat`.
pub(super) struct Stat {
    pub(super) pid: i32,
    pub(super) is_stopped: bool,
    pub(super) parent: i32,
    /// With that of the children that it has waited for.
    pub(super) cpu: Duration,
    pub(super) resident_kib: u64,
}

impl Stat {
    /// `None` if the process is gone.
    pub(super) fn of(pid: i32) -> Option<Self> {
        // The line is "PID (NAME) STATE PARENT …", and the name may hold any bytes.
        let line = fs::read(format!("/proc/{pid}/stat")).ok()?;
        let name_end = memchr::memrchr(b')', &line)?;
        let after_name = str::from_utf8(&line[name_end + 1..]).ok()?;
        let fields: Vec<&str> = after_name.split_whitespace().collect();
        let number = |index: usize| fields.get(index)?.parse::<u64>().ok();

        let mut ticks = 0;
        for index in CPU_TICKS {
            ticks += number(index)?;
        }
        let page_kib = page_size() as u64 / 1024;
        Some(Self {
            pid,
            is_stopped: fields[STATE] == "T",
            parent: number(PARENT)? as i32,
            cpu: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
            resident_kib: number(RESIDENT_PAGES)? * page_kib,
        })
    }

    /// Its memory, with only its share of what it has in common with others. This is slow to find.
    pub(super) fn proportional_kib(&self) -> u64 {
        read_pss_kib(self.pid).unwrap_or(self.resident_kib)
    }

    /// The longest that any of its threads has waited for a core.
    pub(super) fn starved(&self) -> Duration {
        let Ok(threads) = fs::read_dir(format!("/proc/{}/task", self.pid)) else {
            return Duration::ZERO;
        };
        let threads = threads.flatten().take(MAX_THREADS_READ);
        let waits = threads.filter_map(|thread| read_run_queue_wait(&thread.path()));
        waits.max().unwrap_or(Duration::ZERO)
    }
}

/// The proportional set size, from a line such as "Pss:   412 kB".
fn read_pss_kib(pid: i32) -> Option<u64> {
    let rollup = fs::read_to_string(format!("/proc/{pid}/smaps_rollup")).ok()?;
    let size = rollup.lines().find_map(|line| line.strip_prefix("Pss:"))?;
    size.split_whitespace().next()?.parse().ok()
}

/// A thread's `schedstat` is "RUNNING WAITING SLICES", with the times in nanoseconds.
fn read_run_queue_wait(thread_folder: &Path) -> Option<Duration> {
    let schedstat = fs::read_to_string(thread_folder.join("schedstat")).ok()?;
    let nanoseconds = schedstat.split(' ').nth(1)?.parse().ok()?;
    Some(Duration::from_nanos(nanoseconds))
}
