//! One question to a running program, and how it ends.

use std::io;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use super::Process;
use super::streams::{OUTPUT_LIMIT, Streams};
use crate::report::{Reason, SolverOptions};
use crate::runner::Control;

/// How often a waiting worker looks at the clock and for a signal.
const TICK: Duration = Duration::from_millis(20);
/// How long kept processes get to finish once their input has closed.
const GRACE: Duration = Duration::from_millis(200);

pub(super) enum Ending {
    Answered(Vec<u8>),
    Faulted(Reason, String),
    Interrupted,
}

/// A process and what it has printed. Dropping it ends the process and all that it started.
pub(super) struct Dialogue {
    process: Process,
    streams: Streams,
    exit: Option<ExitStatus>,
}

impl Dialogue {
    pub(super) fn start(words: &[String]) -> io::Result<Self> {
        Ok(Self { process: Process::start(words)?, streams: Streams::default(), exit: None })
    }

    fn is_running(&self) -> bool {
        self.exit.is_none()
    }

    fn pump(&mut self, patience: Duration) -> io::Result<()> {
        if self.is_running() {
            self.exit = self.process.pump(patience, &mut self.streams)?;
        }
        Ok(())
    }

    /// Whether anything has been printed since the last answer, which would pass for the next.
    pub(super) fn has_stray_output(&mut self) -> io::Result<bool> {
        self.streams.stderr.clear();
        self.pump(Duration::ZERO)?;
        Ok(!self.streams.stdout.is_empty())
    }

    /// Closes the input, and sees whether the program prints anything more before it ends.
    pub(super) fn has_more_to_say(
        &mut self,
        options: SolverOptions,
        control: &Control,
    ) -> io::Result<bool> {
        let started = Instant::now();
        self.process.close_input();
        while self.is_running()
            && self.streams.stdout.is_empty()
            && control.signal().is_none()
            && started.elapsed().as_secs_f64() < options.timeout
        {
            self.pump(TICK)?;
        }
        Ok(!self.streams.stdout.is_empty())
    }

    pub(super) fn stderr(&mut self) -> Option<String> {
        // If this fails, what has been read so far is still worth showing.
        let _ = self.pump(Duration::ZERO);
        self.streams.stderr_tail()
    }

    pub(super) fn exchange(
        &mut self,
        input: &str,
        options: SolverOptions,
        control: &Control,
    ) -> io::Result<Ending> {
        let started = Instant::now();
        self.process.send([input.as_bytes(), b"\n"].concat());
        if !options.keep_alive {
            self.process.close_input();
        }
        loop {
            let left = options.timeout - started.elapsed().as_secs_f64();
            self.pump(Duration::from_secs_f64(left.clamp(0.0, TICK.as_secs_f64())))?;
            let stdout = &mut self.streams.stdout;
            let line_end = options.keep_alive.then(|| memchr::memchr(b'\n', stdout)).flatten();
            if control.signal().is_some() {
                return Ok(Ending::Interrupted);
            } else if line_end.unwrap_or(stdout.len()) > OUTPUT_LIMIT {
                return Ok(Ending::Faulted(
                    Reason::OutputLimit,
                    "the program printed more than 1 MiB".to_owned(),
                ));
            } else if let Some(end) = line_end {
                return Ok(Ending::Answered(stdout.drain(..=end).collect()));
            } else if let Some(exit) = self.exit {
                return Ok(match exit.success() {
                    true => Ending::Answered(std::mem::take(stdout)),
                    false => {
                        Ending::Faulted(Reason::Crash, format!("the program crashed ({exit})"))
                    }
                });
            } else if left <= 0.0 {
                let what = if stdout.is_empty() || options.keep_alive {
                    "gave no answer"
                } else {
                    "printed, but didn't end,"
                };
                return Ok(Ending::Faulted(
                    Reason::Timeout,
                    format!("timed out: the program {what} within {} s", options.timeout),
                ));
            }
        }
    }
}

/// Lets kept processes end by themselves, as a profiler or a coverage tool needs, then ends them.
/// Returns whether any printed something that answered no case.
pub(super) fn dismiss(mut dialogues: Vec<Dialogue>) -> bool {
    let started = Instant::now();
    dialogues.iter_mut().for_each(|dialogue| dialogue.process.close_input());
    for dialogue in &mut dialogues {
        while dialogue.is_running() && started.elapsed() < GRACE && dialogue.pump(TICK).is_ok() {}
    }
    dialogues.iter().any(|dialogue| !dialogue.streams.stdout.is_empty())
}
