//! Standard output and standard error. No write to either can panic.

use std::io::{self, BufWriter, ErrorKind, Stdout, Write};

use anstream::adapter::strip_str;
use anstream::{AutoStream, ColorChoice};

use crate::report::github::neutralised;
use crate::report::terminal::{CYAN, RED, YELLOW, paint};
use crate::settings::Colour;
use crate::text::printable;

pub(super) struct Console {
    stdout: BufWriter<Stdout>,
    /// Whether standard output, and standard error, get colour.
    colours: [bool; 2],
    /// Set when standard output is kept for JSON, so that text for people goes to standard error.
    is_reserved: bool,
    failure: Option<io::Error>,
}

impl Console {
    pub(super) fn new(choice: Colour) -> Self {
        let colours = match choice {
            Colour::Auto => [AutoStream::choice(&io::stdout()), AutoStream::choice(&io::stderr())]
                .map(|it| it != ColorChoice::Never),
            choice => [choice == Colour::Always; 2],
        };
        // Making one switches a Windows console over to escape codes.
        let _ = AutoStream::always(io::stdout());
        Self {
            stdout: BufWriter::with_capacity(1 << 16, io::stdout()),
            colours,
            is_reserved: false,
            failure: None,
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
        let text = finished(text, self.colours[0]);
        self.data(|out| out.write_all(text.as_bytes()));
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
        self.write_stderr(&finished(text, self.colours[1]));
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

    pub(super) fn flush(&mut self) {
        self.data(|out| out.flush());
    }

    /// Whether all output arrived, or else its reader chose to stop, as `head` does.
    pub(super) fn finish(&mut self) -> Result<(), String> {
        self.flush();
        match self.failure.take() {
            Some(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(format!("standard output can't be written: {error}"))
            }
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
        let plain = strip_str(line).to_string();
        let safe = neutralised(&plain);
        finished += if has_colour && safe == plain { line } else { &safe };
        finished.push('\n');
    }
    finished
}
