//! Standard output and standard error. No write to either can panic.

use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stdout, Write};

use anstream::{AutoStream, ColorChoice};

use crate::base::text::printable;
use crate::report::github::neutralised;
use crate::report::terminal::{self, CYAN, RED, YELLOW, paint};
use crate::settings::{Colour, Output, Settings};

#[derive(Debug, thiserror::Error)]
#[error("standard output can't be written: {0}")]
pub(super) struct OutputError(io::Error);

pub(super) struct Console {
    stdout: BufWriter<Stdout>,
    stdout_has_colour: bool,
    stderr_has_colour: bool,
    /// Set when standard output is kept for JSON, so that text for people goes to standard error.
    is_reserved: bool,
    failure: Option<io::Error>,
}

impl Console {
    pub(super) fn new(choice: Colour) -> Self {
        let has_colour = |by_default: ColorChoice| match choice {
            Colour::Auto => by_default != ColorChoice::Never,
            Colour::Always => true,
            Colour::Never => false,
        };
        // Making one switches a Windows console over to escape codes.
        let _ = AutoStream::always(io::stdout());
        Self {
            stdout: BufWriter::with_capacity(1 << 16, io::stdout()),
            stdout_has_colour: has_colour(AutoStream::choice(&io::stdout())),
            stderr_has_colour: has_colour(AutoStream::choice(&io::stderr())),
            is_reserved: false,
            failure: None,
        }
    }

    /// Takes up the colour and the format of settings that were read again.
    pub(super) fn follow(&mut self, settings: &Settings) {
        let Self { stdout_has_colour, stderr_has_colour, .. } = Self::new(settings.color);
        self.stdout_has_colour = stdout_has_colour;
        self.stderr_has_colour = stderr_has_colour;
        self.is_reserved = settings.format == Output::Json;
    }

    /// It does nothing unless standard output is a terminal. What has scrolled off it stays.
    pub(super) fn clear(&mut self) {
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        if io::stdout().is_terminal() && !is_dumb {
            self.data(|out| out.write_all(b"\x1b[H\x1b[2J"));
            self.flush();
        }
    }

    pub(super) fn reserve_stdout(&mut self) {
        self.is_reserved = true;
    }

    /// Writes to standard output as it is.
    pub(super) fn data(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        if self.failure.is_none() {
            self.failure = write(&mut self.stdout).err();
        }
    }

    /// Prints a result for a person. Users' text in it must have been made printable.
    pub(super) fn say(&mut self, text: &str) {
        if self.is_reserved {
            return self.aside(text);
        }
        let text = finished(text, self.stdout_has_colour);
        self.data(|out| out.write_all(text.as_bytes()));
    }

    pub(super) fn say_all(&mut self, texts: Vec<String>) {
        for text in texts {
            self.say(&text);
        }
    }

    /// Prints a line that CI is meant to obey. GitHub reads both streams.
    pub(super) fn workflow_command(&mut self, command: &str) {
        if self.is_reserved {
            return self.write_stderr(&format!("{command}\n"));
        }
        self.data(|out| writeln!(out, "{command}"));
    }

    /// As `say`, but always to standard error.
    pub(super) fn aside(&mut self, text: &str) {
        self.write_stderr(&finished(text, self.stderr_has_colour));
    }

    pub(super) fn error(&mut self, message: &str) {
        self.aside(&format!("{} {}", paint(RED, "error:"), printable(message)));
    }

    pub(super) fn warn(&mut self, message: &str) {
        self.aside(&format!("{} {}", paint(YELLOW, "warning:"), printable(message)));
    }

    pub(super) fn hint(&mut self, message: &str) {
        self.say(&format!("{} {}", paint(CYAN, "hint:"), printable(message)));
    }

    /// As `hint`, but always to standard error.
    pub(super) fn hint_aside(&mut self, message: &str) {
        self.aside(&format!("{} {}", paint(CYAN, "hint:"), printable(message)));
    }

    pub(super) fn flush(&mut self) {
        self.data(|out| out.flush());
    }

    /// Whether all output arrived, or else its reader chose to stop, as `head` does.
    pub(super) fn finish(&mut self) -> Result<(), OutputError> {
        self.flush();
        match self.failure.take() {
            Some(error) if error.kind() != ErrorKind::BrokenPipe => Err(OutputError(error)),
            _ => Ok(()),
        }
    }

    fn write_stderr(&mut self, text: &str) {
        // The two keep their order where they share a terminal or a log.
        self.flush();
        // If standard error is gone, there is nowhere to say so.
        let _ = io::stderr().write_all(text.as_bytes());
    }
}

fn finished(text: &str, has_colour: bool) -> String {
    let mut finished = String::new();
    for line in text.split('\n') {
        let plain = terminal::plain(line);
        let safe = neutralised(&plain);
        finished += if has_colour && safe == plain { line } else { &safe };
        finished.push('\n');
    }
    finished
}
