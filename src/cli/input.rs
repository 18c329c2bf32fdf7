//! Waiting for cases on standard input.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use super::console::Console;
use crate::report::terminal::{DIM, paint};
use crate::suite::stdin;

const END_KEYS: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// Reads standard input to its end, if it is among `paths`.
///
/// Call it before `signals::control`, so that one Ctrl-C ends the wait, and before any progress bar.
pub(super) fn wait_for_cases(paths: &[PathBuf], console: &mut Console) {
    if !stdin::is_among(paths) {
        return;
    }
    if io::stdin().is_terminal() {
        let notice = format!("waiting for cases on standard input; {END_KEYS} ends the input");
        console.aside(&paint(DIM, notice));
    }
    stdin::wait_for_end();
}
