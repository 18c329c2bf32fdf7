//! The supervisor's side. Its standard input is the socket to holmgang.

use std::ffi::OsString;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{self, Pid, PidfdFlags, Signal};

use super::descendants::{Descendants, Stat};
use super::message::{News, Order};
use super::wait::{Reaped, reap};
use crate::process::Meter;

/// The first argument. The memory limit in KiB follows, or 0 for none, and then the command.
pub(super) const ROLE: &str = "--internal-supervisor";

const SAMPLE_EVERY: Duration = Duration::from_millis(10);
/// Each process takes memory in the kernel, which no figure of its own shows.
const KIB_A_PROCESS: u64 = 128;
/// A process that belongs to another user can't be killed.
const MAX_TIME_TO_END: Duration = Duration::from_secs(5);

/// Returns whether this process was started as a supervisor. If so, its work is done.
pub(crate) fn supervise_if_asked() -> bool {
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    let [role, limit, program, arguments @ ..] = &arguments[..] else { return false };
    let Some(limit_kib) =
        limit.to_str().and_then(|limit| limit.parse().ok()).filter(|_| role == ROLE)
    else {
        return false;
    };
    // Where any of these is refused, the rest still works. The last has the kernel kill the
    // program before anything else if memory runs out.
    let _ = rustix::thread::set_name(c"supervisor");
    let _ = process::set_child_subreaper(Some(process::getpid()));
    let _ = std::fs::write("/proc/self/oom_score_adj", "1000");

    let (stdin, mut descendants) = (std::io::stdin(), Descendants::default());
    let socket = stdin.as_fd();
    while let Some(order) = Order::receive(socket) {
        let Order::Start([input, output, error]) = order else { continue };
        let started = Command::new(program)
            .args(arguments)
            .stdin(input)
            .stdout(output)
            .stderr(error)
            .process_group(0)
            .spawn();
        match started.map(|child| Pid::from_child(&child)) {
            Ok(pid) => Watch::new(pid, limit_kib, &mut descendants).run(socket).send(socket),
            Err(error) => {
                News::CannotStart(error.raw_os_error().unwrap_or(libc::EINVAL)).send(socket)
            }
        }
    }
    true
}

/// One program, from its start until nothing of it is left.
struct Watch<'w> {
    pid: Pid,
    limit_kib: u64,
    descendants: &'w mut Descendants,
    meter: Meter,
    reaped_cpu: Duration,
    status: Option<i32>,
    is_paused: bool,
}

impl<'w> Watch<'w> {
    fn new(pid: Pid, limit_kib: u64, descendants: &'w mut Descendants) -> Self {
        let (meter, reaped_cpu) = Default::default();
        Self { pid, limit_kib, descendants, meter, reaped_cpu, status: None, is_paused: false }
    }

    fn run(mut self, socket: BorrowedFd<'_>) -> News {
        let exit_notice: Option<OwnedFd> = process::pidfd_open(self.pid, PidfdFlags::empty()).ok();
        // Without a notice, the exit is only seen by looking.
        let patience = if exit_notice.is_some() { SAMPLE_EVERY } else { Duration::from_millis(1) };
        let mut next_sample = Instant::now() + SAMPLE_EVERY;
        while self.status.is_none()
            && (self.limit_kib == 0 || self.meter.peak_kib <= self.limit_kib)
        {
            let sources =
                [Some(socket), exit_notice.as_ref().map(AsFd::as_fd)].into_iter().flatten();
            let mut watched: Vec<_> =
                sources.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN)).collect();
            let _ = poll(&mut watched, Timespec::try_from(patience).ok().as_ref());
            if !watched[0].revents().is_empty() {
                // It is an order to stop, or holmgang is gone.
                break;
            }
            self.reap_all();
            if self.status.is_none() && Instant::now() >= next_sample {
                let started = Instant::now();
                if self.sample() {
                    News::Running(self.pid.as_raw_pid(), self.meter).send(socket);
                }
                // Looking must not take the core from the program, unless its memory needs watching.
                next_sample = started
                    + if self.limit_kib == 0 { 10 * started.elapsed() } else { Duration::ZERO };
            }
        }
        self.end_all();
        News::Ended(self.status.unwrap_or(libc::SIGKILL), self.meter)
    }

    /// Returns whether any child is left.
    fn reap_all(&mut self) -> bool {
        loop {
            match reap() {
                Reaped::NoChildren => return false,
                Reaped::NoneHasExited => return true,
                Reaped::Child { pid, status, cpu, peak_kib } => {
                    self.status = self.status.or((pid == self.pid.as_raw_pid()).then_some(status));
                    self.reaped_cpu += cpu;
                    self.meter.cpu = self.meter.cpu.max(self.reaped_cpu);
                    self.meter.peak_kib = self.meter.peak_kib.max(peak_kib);
                }
            }
        }
    }

    /// Returns whether the meter has moved.
    fn sample(&mut self) -> bool {
        let (before, living) = (self.meter, self.descendants.list());
        let total = |size: fn(&Stat) -> u64| {
            living.iter().map(size).sum::<u64>() + KIB_A_PROCESS * living.len() as u64
        };
        let largest = living.iter().map(|it| it.resident_kib).max().unwrap_or(0);
        let mut held = total(|it| it.resident_kib);
        if living.len() > 1 && held > before.peak_kib {
            // Adding up would count what forked processes share once for each of them.
            held = if held - largest < 8 << 10 {
                held
            } else {
                total(Stat::proportional_kib).max(largest)
            };
        }
        self.meter = Meter {
            cpu: before.cpu.max(self.reaped_cpu + living.iter().map(|it| it.cpu).sum::<Duration>()),
            starved: living.iter().map(Stat::starved).fold(before.starved, Duration::max),
            peak_kib: before.peak_kib.max(held),
        };
        // Ctrl-Z reaches only holmgang, so the program follows it from here.
        let is_paused = process::getppid()
            .and_then(|it| Stat::of(it.as_raw_pid()))
            .is_some_and(|it| it.is_stopped);
        if std::mem::replace(&mut self.is_paused, is_paused) != is_paused {
            signal(&living, if is_paused { Signal::STOP } else { Signal::CONT });
        }
        self.meter != before
    }

    /// Ending a process hands its children to this one, so it can take several rounds.
    fn end_all(&mut self) {
        let (started, mut pause) = (Instant::now(), Duration::from_micros(50));
        while self.reap_all() && started.elapsed() < MAX_TIME_TO_END {
            let _ = process::kill_process_group(self.pid, Signal::KILL);
            signal(&self.descendants.list(), Signal::KILL);
            std::thread::sleep(pause);
            pause = (2 * pause).min(SAMPLE_EVERY);
        }
    }
}

fn signal(processes: &[Stat], signal: Signal) {
    for pid in processes.iter().filter_map(|it| Pid::from_raw(it.pid)) {
        // It fails only if the process has just exited.
        let _ = process::kill_process(pid, signal);
    }
}
