//! What a process has printed and used, kept within bounds however much that is.

use std::process::ExitStatus;
use std::time::Duration;

pub(crate) const OUTPUT_LIMIT: usize = 1 << 20;
/// The most that is read from a pipe at once.
pub(super) const READ_BYTES: usize = 16 * 1024;
const SHOWN_BYTES: usize = 2000;
const SHOWN_LINES: usize = 20;

#[derive(Clone, Copy)]
pub(super) enum Stream {
    Out,
    Err,
}

/// What a process and its descendants have used since it started.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Meter {
    pub(crate) cpu: Duration,
    /// How long they were ready to run while every core was busy.
    pub(crate) starved: Duration,
    pub(crate) peak_kib: u64,
}

#[derive(Default)]
pub(crate) struct Streams {
    /// Stops growing soon after the limit.
    pub(crate) stdout: Vec<u8>,
    /// Only the end.
    pub(crate) stderr: Vec<u8>,
    /// For a compiler, whose first words matter most: standard error goes into `stdout`.
    pub(crate) is_merged: bool,
    /// `None` where nothing is measured, or not yet.
    pub(crate) meter: Option<Meter>,
    pub(crate) exit: Option<ExitStatus>,
}

impl Streams {
    pub(super) fn take_in(&mut self, stream: Stream, bytes: &[u8]) {
        match stream {
            Stream::Err if !self.is_merged => {
                self.stderr.extend_from_slice(bytes);
                self.stderr.drain(..self.stderr.len().saturating_sub(SHOWN_BYTES));
            }
            _ if self.stdout.len() > OUTPUT_LIMIT => {}
            _ => self.stdout.extend_from_slice(bytes),
        }
    }

    pub(crate) fn stdout_start(&self) -> Option<String> {
        let text = String::from_utf8_lossy(&self.stdout[..self.stdout.len().min(SHOWN_BYTES)]);
        let mut lines: Vec<_> = text.trim_end().lines().take(SHOWN_LINES + 1).collect();
        if lines.len() > SHOWN_LINES || self.stdout.len() > SHOWN_BYTES {
            lines.truncate(SHOWN_LINES);
            lines.push("…");
        }
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    pub(crate) fn stderr_end(&self) -> Option<String> {
        let text = String::from_utf8_lossy(&self.stderr);
        // holmgang set those options, so the JVM's note of them is no news to the program's author.
        let lines: Vec<_> = text
            .trim_end()
            .lines()
            .filter(|line| !line.starts_with("Picked up JAVA_TOOL_OPTIONS"))
            .collect();
        (!lines.is_empty()).then(|| lines[lines.len().saturating_sub(SHOWN_LINES)..].join("\n"))
    }
}
