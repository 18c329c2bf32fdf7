//! What `/proc` says of one process.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};

// Places among the fields that follow the name in `/proc/PID/stat`.
const STATE: usize = 0;
const PARENT: usize = 1;
/// User and system time.
const OWN_TICKS: [usize; 2] = [11, 12];
/// Those of the children that it has waited for.
const CHILDREN_TICKS: [usize; 2] = [13, 14];
const THREADS: usize = 17;
const START_TICKS: usize = 19;
const RESIDENT_PAGES: usize = 21;

const MAX_THREADS_READ: usize = 64;

/// One line of `/proc/PID/stat`.
pub(super) struct Stat {
    pub(super) pid: i32,
    pub(super) is_stopped: bool,
    pub(super) parent: i32,
    pub(super) start_ticks: u64,
    pub(super) own_cpu: Duration,
    /// With that of the children that it has waited for.
    pub(super) cpu: Duration,
    pub(super) resident_kib: u64,
    /// A thread that still has the process's memory.
    live_thread: i32,
    has_outlived_main_thread: bool,
}

/// What the scheduler says of some threads. It is finer than the ticks of a [`Stat`].
#[derive(Default)]
pub(super) struct ThreadTimes {
    /// Of all of them together.
    pub(super) running: Duration,
    /// The longest that any has waited for a core.
    pub(super) starved: Duration,
}

impl Stat {
    /// `None` if the process is gone.
    pub(super) fn of(pid: i32) -> Option<Self> {
        let mut stat = Self::read(pid, Path::new(&format!("/proc/{pid}")))?;
        // A main thread that has exited shows no memory, whatever the others hold.
        if stat.has_outlived_main_thread
            && let Some(thread) = stat.thread_with_memory()
        {
            stat.resident_kib = thread.resident_kib;
            stat.live_thread = thread.pid;
        }
        Some(stat)
    }

    fn read(pid: i32, folder: &Path) -> Option<Self> {
        // The line is "PID (NAME) STATE PARENT …", and the name may hold any bytes.
        let line = fs::read(folder.join("stat")).ok()?;
        let name_end = memchr::memrchr(b')', &line)?;
        let after_name = str::from_utf8(&line[name_end + 1..]).ok()?;
        let fields: Vec<&str> = after_name.split_whitespace().collect();
        let number = |index: usize| fields.get(index)?.parse::<u64>().ok();
        let time = |[user, system]: [usize; 2]| {
            let ticks = number(user)? + number(system)?;
            Some(Duration::from_millis(ticks * 1000 / clock_ticks_per_second()))
        };

        let own_cpu = time(OWN_TICKS)?;
        let page_kib = page_size() as u64 / 1024;
        Some(Self {
            pid,
            is_stopped: fields[STATE] == "T",
            parent: number(PARENT)? as i32,
            start_ticks: number(START_TICKS)?,
            own_cpu,
            cpu: own_cpu + time(CHILDREN_TICKS)?,
            resident_kib: number(RESIDENT_PAGES)? * page_kib,
            live_thread: pid,
            has_outlived_main_thread: fields[STATE] == "Z" && number(THREADS)? > 1,
        })
    }

    fn thread_with_memory(&self) -> Option<Self> {
        for folder in self.thread_folders() {
            let id = folder.file_name()?.to_str()?.parse().ok()?;
            if let Some(thread) = Self::read(id, &folder)
                && thread.resident_kib > 0
            {
                return Some(thread);
            }
        }
        None
    }

    /// Its memory, with only its share of what it has in common with others. This is slow to find.
    pub(super) fn proportional_kib(&self) -> u64 {
        read_pss_kib(self.live_thread).unwrap_or(self.resident_kib)
    }

    pub(super) fn thread_times(&self) -> ThreadTimes {
        let mut all = ThreadTimes::default();
        for thread in self.thread_folders().filter_map(|folder| read_schedstat(&folder)) {
            all.running += thread.running;
            all.starved = all.starved.max(thread.starved);
        }
        all
    }

    fn thread_folders(&self) -> impl Iterator<Item = PathBuf> {
        let threads = fs::read_dir(format!("/proc/{}/task", self.pid)).into_iter().flatten();
        threads.flatten().take(MAX_THREADS_READ).map(|thread| thread.path())
    }
}

/// The proportional set size, from a line such as "Pss:   412 kB".
fn read_pss_kib(pid: i32) -> Option<u64> {
    let rollup = fs::read_to_string(format!("/proc/{pid}/smaps_rollup")).ok()?;
    let size = rollup.lines().find_map(|line| line.strip_prefix("Pss:"))?;
    size.split_whitespace().next()?.parse().ok()
}

/// A thread's `schedstat` is "RUNNING WAITING SLICES", with the times in nanoseconds.
fn read_schedstat(thread_folder: &Path) -> Option<ThreadTimes> {
    let schedstat = fs::read_to_string(thread_folder.join("schedstat")).ok()?;
    let mut nanoseconds = schedstat.split(' ');
    let running = Duration::from_nanos(nanoseconds.next()?.parse().ok()?);
    let starved = Duration::from_nanos(nanoseconds.next()?.parse().ok()?);
    Some(ThreadTimes { running, starved })
}
