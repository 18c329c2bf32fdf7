//! Reaping a child, with what it used.

use std::time::Duration;

const ANY_CHILD: libc::pid_t = -1;

pub(super) enum Reaped {
    /// The figures include the descendants that it waited for.
    Child {
        pid: i32,
        status: i32,
        cpu: Duration,
        peak_kib: u64,
    },
    NoneHasExited,
    NoChildren,
}

/// Takes any child that has exited, without waiting.
#[expect(
    unsafe_code,
    reason = "only `wait4` gives one child's peak memory, and std and rustix lack it"
)]
pub(super) fn reap() -> Reaped {
    let mut status = 0;
    // SAFETY: `rusage` is all integers, so zeroes are valid, and both pointers are to live locals.
    let (pid, usage) = unsafe {
        let mut usage = std::mem::zeroed::<libc::rusage>();
        let pid = libc::wait4(ANY_CHILD, &mut status, libc::WNOHANG | libc::__WALL, &mut usage);
        (pid, usage)
    };
    match pid {
        ..0 => Reaped::NoChildren,
        0 => Reaped::NoneHasExited,
        _ => Reaped::Child {
            pid,
            status,
            cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
            peak_kib: usage.ru_maxrss as u64,
        },
    }
}

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}
