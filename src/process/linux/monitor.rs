//! A supervisor's work on one program, from its start until nothing of it is left.

use std::os::fd::{BorrowedFd, OwnedFd};
use std::time::{Duration, Instant};

use rustix::event::PollFlags;
use rustix::process::{self, Pid, PidfdFlags, Signal};

use super::descendants::Descendants;
use super::message::Event;
use super::poll::PollSet;
use super::seen_cpu::SeenCpu;
use super::stat::Stat;
use super::wait::{Reaped, reap};
use crate::process::Meter;

const SAMPLE_EVERY: Duration = Duration::from_millis(10);
/// Without a pidfd, the exit is only seen by looking.
const LOOK_FOR_EXIT_EVERY: Duration = Duration::from_millis(1);
/// Each process takes memory in the kernel, which no figure of its own shows.
const KERNEL_KIB_A_PROCESS: u64 = 128;
/// Counting up to this much memory twice is better than the slow search for what is shared.
const MAX_OVERCOUNT_KIB: u64 = 8 * 1024;
/// A process that belongs to another user can't be killed.
const MAX_TIME_TO_END: Duration = Duration::from_secs(5);

pub(super) struct Monitor<'d> {
    pid: Pid,
    limit_kib: Option<u64>,
    descendants: &'d mut Descendants,
    meter: Meter,
    reaped_cpu: Duration,
    seen_cpu: SeenCpu,
    /// The program's own, as `wait` gives it, once it has exited.
    status: Option<i32>,
    is_paused: bool,
}

impl<'d> Monitor<'d> {
    pub(super) fn new(pid: Pid, limit_kib: Option<u64>, descendants: &'d mut Descendants) -> Self {
        Self {
            pid,
            limit_kib,
            descendants,
            meter: Meter::default(),
            reaped_cpu: Duration::ZERO,
            seen_cpu: SeenCpu::default(),
            status: None,
            is_paused: false,
        }
    }

    /// Reports the program's usage on `socket` as it runs. Returns how it ended.
    pub(super) fn run(mut self, socket: BorrowedFd<'_>) -> Event {
        let pidfd = process::pidfd_open(self.pid, PidfdFlags::empty()).ok();
        let mut next_sample = Instant::now() + SAMPLE_EVERY;
        while self.status.is_none() && !self.is_over_memory_limit() {
            let must_stop = wait_briefly(socket, pidfd.as_ref());
            if must_stop {
                break;
            }
            self.reap_all();
            if self.status.is_none() && Instant::now() >= next_sample {
                let started = Instant::now();
                self.sample(socket);
                next_sample = self.time_of_next_sample(started);
            }
        }
        self.kill_all();
        Event::Ended { status: self.status.unwrap_or(libc::SIGKILL), meter: self.meter }
    }

    fn is_over_memory_limit(&self) -> bool {
        self.limit_kib.is_some_and(|limit| self.meter.peak_kib > limit)
    }

    /// Sampling must not take the core from the program, unless its memory needs watching.
    fn time_of_next_sample(&self, latest_started: Instant) -> Instant {
        if self.limit_kib.is_some() {
            return latest_started;
        }
        latest_started + 10 * latest_started.elapsed()
    }

    /// Returns whether any child is left.
    fn reap_all(&mut self) -> bool {
        loop {
            match reap() {
                Reaped::NoChildren => return false,
                Reaped::NoneHasExited => return true,
                Reaped::Child { pid, status, cpu, peak_kib } => {
                    if self.status.is_none() && pid == self.pid.as_raw_pid() {
                        self.status = Some(status);
                    }
                    self.reaped_cpu += cpu;
                    self.meter.cpu = self.meter.cpu.max(self.reaped_cpu);
                    self.meter.peak_kib = self.meter.peak_kib.max(peak_kib);
                }
            }
        }
    }

    /// Measures all that is running, and tells holmgang if the meter has moved.
    fn sample(&mut self, socket: BorrowedFd<'_>) {
        let before = self.meter;
        let living = self.descendants.list();

        for stat in &living {
            let threads = stat.thread_times();
            self.meter.starved = self.meter.starved.max(threads.starved);
            self.seen_cpu.note(stat, stat.own_cpu.max(threads.running));
        }
        self.seen_cpu.forget_exited(&living);

        // The kernel's count lacks children that nobody waited for, and the samples lack short ones.
        let living_cpu: Duration = living.iter().map(|stat| stat.cpu).sum();
        self.meter.cpu = before.cpu.max(self.reaped_cpu + living_cpu).max(self.seen_cpu.total());
        self.meter.peak_kib = before.peak_kib.max(memory_held_kib(&living, before.peak_kib));

        self.pause_with_holmgang(&living);
        if self.meter != before {
            Event::Running { pid: self.pid.as_raw_pid(), meter: self.meter }.send(socket);
        }
    }

    /// Ctrl-Z reaches only holmgang, so the program follows it from here.
    fn pause_with_holmgang(&mut self, living: &[Stat]) {
        let should_pause = is_parent_stopped();
        if should_pause == self.is_paused {
            return;
        }
        self.is_paused = should_pause;
        let signal = if should_pause { Signal::STOP } else { Signal::CONT };
        signal_each(living, signal);
    }

    /// Killing a process hands its children to this one, so it can take several rounds.
    fn kill_all(&mut self) {
        let started = Instant::now();
        let mut pause = Duration::from_micros(50);
        while self.reap_all() && started.elapsed() < MAX_TIME_TO_END {
            let _ = process::kill_process_group(self.pid, Signal::KILL);
            signal_each(&self.descendants.list(), Signal::KILL);
            std::thread::sleep(pause);
            pause = (2 * pause).min(SAMPLE_EVERY);
        }
    }
}

/// Waits until the program exits or it is time to look at it again. Returns whether holmgang has
/// asked for a stop, or is gone.
fn wait_briefly(socket: BorrowedFd<'_>, pidfd: Option<&OwnedFd>) -> bool {
    let timeout = if pidfd.is_some() { SAMPLE_EVERY } else { LOOK_FOR_EXIT_EVERY };
    let mut files = PollSet::new();
    let request = files.add(Some(&socket), PollFlags::IN);
    files.add(pidfd, PollFlags::IN);
    // A wait that fails only brings the next look forward.
    let _ = files.wait(timeout);
    files.is_ready(request)
}

/// What `living` hold between them. It may be too high where it can't raise `peak_kib` anyway.
fn memory_held_kib(living: &[Stat], peak_kib: u64) -> u64 {
    let kernel = KERNEL_KIB_A_PROCESS * living.len() as u64;
    let resident: u64 = living.iter().map(|stat| stat.resident_kib).sum();
    let largest = living.iter().map(|stat| stat.resident_kib).max().unwrap_or(0);
    let total = resident + kernel;
    if living.len() <= 1 || total <= peak_kib || total - largest < MAX_OVERCOUNT_KIB {
        return total;
    }
    // That total counts what forked processes share once for each of them.
    let proportional: u64 = living.iter().map(Stat::proportional_kib).sum();
    (proportional + kernel).max(largest)
}

fn is_parent_stopped() -> bool {
    let Some(parent) = process::getppid() else {
        return false;
    };
    Stat::of(parent.as_raw_pid()).is_some_and(|stat| stat.is_stopped)
}

fn signal_each(processes: &[Stat], signal: Signal) {
    for stat in processes {
        if let Some(pid) = Pid::from_raw(stat.pid) {
            // It fails only if the process has just exited.
            let _ = process::kill_process(pid, signal);
        }
    }
}
