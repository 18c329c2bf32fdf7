//! Questions to one running process, and how each ends.

use std::io;
use std::time::Duration;

use crate::judge::{Control, Failure};
use crate::process::{
    Exceeded, Launcher, Meter, OUTPUT_LIMIT, Process, Starvation, Stopwatch, Streams, TICK,
};
use crate::results::{Details, ProgramOptions, Reason, Usage};

/// How long a kept process may follow a blank line with silence, before its input is closed to
/// see whether an answer is coming.
const BLANK_PATIENCE: Duration = Duration::from_millis(250);

pub(super) enum Response {
    Reply(Vec<u8>),
    Failed(Failure),
    Interrupted,
}

/// A process and what it has printed. Dropping it ends the process and all that it started.
pub(super) struct Dialogue {
    process: Process,
    options: ProgramOptions,
    /// Its `stdout` has all that was printed since the latest question.
    streams: Streams,
    /// How much of that was the reply, or blank lines before it.
    read_to: usize,
    is_open: bool,
    /// The latest question, and the meter when it was asked.
    input: String,
    pub(super) ticket: u64,
    before: Meter,
}

impl Dialogue {
    pub(super) fn start(launcher: &Launcher, options: ProgramOptions) -> io::Result<Self> {
        let (streams, before) = Default::default();
        let process = launcher.start()?;
        Ok(Self {
            process,
            options,
            streams,
            read_to: 0,
            is_open: true,
            input: String::new(),
            ticket: 0,
            before,
        })
    }

    pub(super) fn is_running(&self) -> bool {
        self.streams.exit.is_none()
    }

    /// Whether it can be asked another question.
    pub(super) fn is_open(&self) -> bool {
        self.is_open
    }

    pub(super) fn printed(&self) -> &[u8] {
        &self.streams.stdout
    }

    fn pump(&mut self, patience: Duration) -> io::Result<()> {
        if self.is_running() { self.process.pump(patience, &mut self.streams) } else { Ok(()) }
    }

    fn close_input(&mut self) {
        self.is_open = false;
        self.process.close_input();
    }

    fn unread(&self) -> &[u8] {
        self.streams.stdout[self.read_to..].trim_ascii_start()
    }

    /// Whether anything but blank lines came with the latest reply. What comes later is found at
    /// the latest by [`close`](Self::close).
    pub(super) fn has_surplus(&self) -> bool {
        !self.unread().is_empty()
    }

    /// With `--keep-alive` the reply is the next line that is not blank, and otherwise all output.
    pub(super) fn ask(
        &mut self,
        input: &str,
        ticket: u64,
        control: &Control,
    ) -> io::Result<Response> {
        let mut clock = Stopwatch::start();
        self.streams.stdout.clear();
        if self.is_running() {
            self.streams.stderr.clear();
        }
        input.clone_into(&mut self.input);
        (self.ticket, self.read_to, self.before) =
            (ticket, 0, self.streams.meter.unwrap_or_default());
        self.process.send([input.as_bytes(), b"\n"].concat());
        if !self.options.keep_alive {
            self.close_input();
        }
        loop {
            let elapsed = clock.elapsed();
            let left = self.options.timeout - elapsed.as_secs_f64();
            self.pump(Duration::from_secs_f64(left.clamp(0.0, TICK.as_secs_f64())))?;
            let (stdout, text) = (&self.streams.stdout, self.unread());
            let line_end = memchr::memchr(b'\n', text).filter(|_| self.options.keep_alive);
            let line_end = line_end.map(|end| stdout.len() - text.len() + end);
            if control.signal().is_some() {
                return Ok(Response::Interrupted);
            } else if let Some(failure) = self.over_a_limit(line_end.unwrap_or(stdout.len())) {
                return Ok(Response::Failed(failure));
            } else if let Some(failure) = self.crash().filter(|_| line_end.is_none()) {
                return Ok(Response::Failed(failure));
            } else if line_end.is_some() || !self.is_running() {
                let reply = if text.is_empty() {
                    Vec::new()
                } else {
                    stdout[..line_end.unwrap_or(stdout.len())].to_vec()
                };
                self.read_to = line_end.unwrap_or(stdout.len());
                return Ok(Response::Reply(reply));
            } else if left <= 0.0 {
                return Ok(Response::Failed(self.timed_out()));
            } else if self.is_open
                && !stdout.is_empty()
                && text.is_empty()
                && elapsed > BLANK_PATIENCE
            {
                self.close_input();
            }
        }
    }

    /// Closes the input and waits for the exit. Returns what the process did wrong after its reply.
    pub(super) fn close(&mut self, control: &Control) -> io::Result<Option<Failure>> {
        let mut clock = Stopwatch::start();
        self.close_input();
        while self.is_running()
            && control.signal().is_none()
            && self.printed().len() <= OUTPUT_LIMIT
            && clock.elapsed().as_secs_f64() < self.options.timeout
        {
            self.pump(TICK)?;
        }
        // Time spent after the last answer is no answer's.
        let limit = self
            .over_a_limit(self.printed().len() - self.read_to)
            .filter(|it| it.reason != Reason::Timeout);
        let surplus = (!self.unread().is_empty()).then(|| Failure::new(Reason::Unreadable, ""));
        Ok(limit.or_else(|| self.crash()).or(surplus))
    }

    /// Ends the process, and takes in what it had printed and used.
    pub(super) fn stop(&mut self) {
        self.process.stop(&mut self.streams);
    }

    /// What the latest answer took.
    pub(super) fn usage(&self) -> Option<Usage> {
        self.streams.meter.map(|now| Usage {
            cpu_seconds: now.cpu.saturating_sub(self.before.cpu).as_millis() as f64 / 1e3,
            peak_mib: (now.peak_kib as f64 / 102.4).round() / 10.0,
        })
    }

    /// Adds the question, and what the process really printed.
    pub(super) fn describe(&mut self, details: &mut Details) {
        // If this fails, what has been read so far is still worth showing.
        let _ = self.pump(Duration::ZERO);
        (details.stdout, details.stderr) = (self.streams.stdout_start(), self.streams.stderr_end());
        details.input = Some(self.input.clone());
    }

    fn over_a_limit(&self, printed: usize) -> Option<Failure> {
        let Meter { cpu, peak_kib, .. } = self.streams.meter.unwrap_or_default();
        let cpu = cpu.saturating_sub(self.before.cpu);
        let exceeded = super::limits(self.options).exceeded(cpu, peak_kib);
        if let Some(Exceeded::Memory { mib }) = exceeded {
            Some(Failure::new(
                Reason::MemoryLimit,
                format!("the program used more than {mib} MiB of memory"),
            ))
        } else if let Some(Exceeded::Cpu { seconds: limit }) = exceeded {
            Some(Failure::new(
                Reason::Timeout,
                format!("timed out: the program used more than {limit} s of CPU time"),
            ))
        } else {
            (printed > OUTPUT_LIMIT)
                .then(|| Failure::new(Reason::OutputLimit, "the program printed more than 1 MiB"))
        }
    }

    fn crash(&self) -> Option<Failure> {
        let exit = self.streams.exit.filter(|exit| !exit.success())?;
        Some(Failure::new(Reason::Crash, format!("the program crashed ({exit})")))
    }

    fn timed_out(&self) -> Failure {
        let what = match (self.unread().is_empty(), self.options.keep_alive) {
            (true, _) => "gave no answer",
            (false, true) => "printed, but didn't end its line,",
            (false, false) => "printed, but didn't end,",
        };
        let mut message =
            format!("timed out: the program {what} within {} s", self.options.timeout);
        let now = self.streams.meter.unwrap_or_default();
        let cpu = now.cpu.saturating_sub(self.before.cpu);
        let starved = now.starved.saturating_sub(self.before.starved);
        let timeout = Duration::from_secs_f64(self.options.timeout);
        if let Some(starvation) = Starvation::detect(cpu, starved, timeout) {
            message += &format!("; {starvation}");
        }
        Failure::new(Reason::Timeout, message)
    }
}
