//! Saying why a solver's process ended before its time.

use std::process::ExitStatus;

use super::Failure;
use crate::process::{ErrorLine, Exceeded};
use crate::results::{ProgramOptions, Reason};

/// bubblewrap passes on a signal as an exit code, which is this plus the signal's number.
const SIGNAL_BASE: i32 = 128;

/// `event` is how the message starts, such as "the program crashed".
pub(super) fn crash(
    event: &str,
    exit: ExitStatus,
    error_line: &ErrorLine,
    options: ProgramOptions,
) -> Failure {
    let mut message = format!("{event} ({})", describe_exit(exit, options));
    if let Some(line) = error_line.text() {
        message += &format!(": {line}");
    }
    Failure::new(Reason::Crash, message)
}

/// Java and Node are told the memory limit, so they give up just before they would pass it.
pub(super) fn full_heap(error_line: &ErrorLine, options: ProgramOptions) -> Option<Exceeded> {
    let mib = options.memory_limit?;
    if !error_line.has_full_heap() {
        return None;
    }
    Some(Exceeded::Memory { mib })
}

/// It doesn't say whether a core was dumped, as that depends on the host.
fn describe_exit(exit: ExitStatus, options: ProgramOptions) -> String {
    let signal = match exit.code() {
        Some(code) if options.sandbox => Some(code - SIGNAL_BASE),
        _ => signal_of(exit),
    };
    if let Some(signal) = signal
        && let Some(name) = signal_hook::low_level::signal_name(signal)
    {
        return format!("signal: {signal}, {name}");
    }
    exit.to_string()
}

#[cfg(unix)]
fn signal_of(exit: ExitStatus) -> Option<i32> {
    std::os::unix::process::ExitStatusExt::signal(&exit)
}

#[cfg(not(unix))]
fn signal_of(_: ExitStatus) -> Option<i32> {
    None
}
