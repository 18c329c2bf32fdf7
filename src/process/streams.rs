//! What a process has printed and used, kept within bounds however much that is.

use std::process::ExitStatus;
use std::time::Duration;

use super::ErrorLine;

pub(crate) const OUTPUT_LIMIT: usize = 1 << 20;
/// The most that is read from a pipe at once.
pub(super) const READ_BYTES: usize = 16 * 1024;
const SHOWN_BYTES: usize = 2000;
const SHOWN_LINES: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stream {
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

impl Meter {
    /// The times since `earlier`. The peak is still that of the whole life.
    pub(crate) fn since(self, earlier: Self) -> Self {
        Self {
            cpu: self.cpu.saturating_sub(earlier.cpu),
            starved: self.starved.saturating_sub(earlier.starved),
            peak_kib: self.peak_kib,
        }
    }
}

#[derive(Default)]
pub(crate) struct Streams {
    /// Stops growing soon after the limit.
    pub(crate) stdout: Vec<u8>,
    /// Only the end.
    pub(crate) stderr: Vec<u8>,
    pub(crate) error_line: ErrorLine,
    /// For a compiler, whose first words matter most: standard error goes into `stdout`.
    pub(crate) is_merged: bool,
    /// `None` where nothing is measured, or not yet.
    pub(crate) meter: Option<Meter>,
    pub(crate) exit: Option<ExitStatus>,
}

impl Streams {
    pub(crate) fn take_in(&mut self, stream: Stream, bytes: &[u8]) {
        if stream == Stream::Err && !self.is_merged {
            self.error_line.take_in(bytes);
            self.stderr.extend_from_slice(bytes);
            let excess = self.stderr.len().saturating_sub(SHOWN_BYTES);
            self.stderr.drain(..excess);
        } else if self.stdout.len() <= OUTPUT_LIMIT {
            self.stdout.extend_from_slice(bytes);
        }
    }

    pub(crate) fn clear_stderr(&mut self) {
        self.stderr.clear();
        self.error_line = ErrorLine::default();
    }

    /// The first lines of standard output, to show in a report.
    pub(crate) fn stdout_start(&self) -> Option<String> {
        let shown_bytes = self.stdout.len().min(SHOWN_BYTES);
        let text = String::from_utf8_lossy(&self.stdout[..shown_bytes]);
        let mut all_lines = text.trim_end().lines();
        let mut lines: Vec<&str> = all_lines.by_ref().take(SHOWN_LINES).collect();
        let is_cut = all_lines.next().is_some() || shown_bytes < self.stdout.len();
        if is_cut {
            lines.push("…");
        }
        if lines.is_empty() {
            return None;
        }
        Some(lines.join("\n"))
    }

    /// The last lines of standard error, to show in a report.
    pub(crate) fn stderr_end(&self) -> Option<String> {
        let text = String::from_utf8_lossy(&self.stderr);
        // holmgang set those options, so the JVM's note of them is no news to the program's author.
        let lines: Vec<&str> = text
            .trim_end()
            .lines()
            .filter(|line| !line.starts_with("Picked up JAVA_TOOL_OPTIONS"))
            .collect();
        if lines.is_empty() {
            return None;
        }
        let first_shown = lines.len().saturating_sub(SHOWN_LINES);
        Some(lines[first_shown..].join("\n"))
    }
}
