//! What a program has printed, kept within bounds however much that is.

use std::process::{Command, Stdio};

pub(super) const OUTPUT_LIMIT: usize = 1 << 20;
const STDERR_BYTES: usize = 2000;
const STDERR_LINES: usize = 20;

/// The command that `words` spell, with all three streams as pipes.
pub(super) fn piped(words: &[String]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

#[derive(Clone, Copy)]
pub(super) enum Stream {
    Out,
    Err,
}

#[derive(Default)]
pub(super) struct Streams {
    /// Stops growing soon after the limit.
    pub(super) stdout: Vec<u8>,
    /// Only the end.
    pub(super) stderr: Vec<u8>,
}

impl Streams {
    pub(super) fn take_in(&mut self, stream: Stream, bytes: &[u8]) {
        match stream {
            Stream::Out if self.stdout.len() > OUTPUT_LIMIT => {}
            Stream::Out => self.stdout.extend_from_slice(bytes),
            Stream::Err => {
                self.stderr.extend_from_slice(bytes);
                self.stderr.drain(..self.stderr.len().saturating_sub(STDERR_BYTES));
            }
        }
    }

    pub(super) fn stderr_tail(&self) -> Option<String> {
        let text = String::from_utf8_lossy(&self.stderr);
        let lines: Vec<_> = text.trim_end().lines().collect();
        (!lines.is_empty()).then(|| lines[lines.len().saturating_sub(STDERR_LINES)..].join("\n"))
    }
}
