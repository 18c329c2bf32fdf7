//! The supervisor's side. Its standard input is the socket to holmgang.

use std::ffi::OsString;
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::{Pid, getpid, set_child_subreaper};

use super::descendants::Descendants;
use super::message::{Event, Request};
use super::monitor::Monitor;
use super::stack::{self, StackLimit};

/// The first argument. The memory limit in KiB follows, or 0 for none, then the word for the stack
/// limit, and then the command.
pub(super) const SUPERVISOR_FLAG: &str = "--internal-supervisor";

/// Returns whether this process was started as a supervisor. If so, its work is done.
pub(crate) fn supervise_if_asked() -> bool {
    let words: Vec<OsString> = std::env::args_os().skip(1).collect();
    let [flag, limit, stack_limit, program, arguments @ ..] = &words[..] else {
        return false;
    };
    if flag != SUPERVISOR_FLAG {
        return false;
    }
    let limit_kib = match limit.to_string_lossy().parse::<u64>() {
        Ok(0) => None,
        Ok(kib) => Some(kib),
        Err(_) => return false,
    };
    become_supervisor();
    if stack_limit == StackLimit::Fixed.word() {
        stack::fix_limit();
    }
    serve(program, arguments, limit_kib);
    true
}

/// Where any of these steps is refused, the rest still works.
fn become_supervisor() {
    let _ = rustix::thread::set_name(c"supervisor");
    let _ = set_child_subreaper(Some(getpid()));
    // If memory runs out, the kernel kills the program before anything else.
    let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
}

/// Runs the program each time that holmgang asks, until holmgang is gone.
fn serve(program: &OsString, arguments: &[OsString], limit_kib: Option<u64>) {
    let own_stdin = std::io::stdin();
    let socket = own_stdin.as_fd();
    let mut descendants = Descendants::default();
    while let Some(request) = Request::receive(socket) {
        let Request::Start { stdin, stdout, stderr } = request else {
            // The program that was to be stopped has ended already.
            continue;
        };
        let spawned = Command::new(program)
            .args(arguments)
            .stdin(stdin)
            .stdout(stdout)
            .stderr(stderr)
            .process_group(0)
            .spawn();
        let event = match spawned {
            Ok(child) => {
                Monitor::new(Pid::from_child(&child), limit_kib, &mut descendants).run(socket)
            }
            Err(error) => {
                Event::CannotStart { errno: error.raw_os_error().unwrap_or(libc::EINVAL) }
            }
        };
        event.send(socket);
    }
}
