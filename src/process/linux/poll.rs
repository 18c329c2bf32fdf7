//! Waiting until any of a few files is ready.

use std::io;
use std::os::fd::AsFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

/// A socket and three pipes.
const MOST_FILES: usize = 4;

pub(super) struct PollSet<'f> {
    files: Vec<PollFd<'f>>,
}

/// A file's place in a [`PollSet`]. An absent file has none, and is never ready.
#[derive(Clone, Copy)]
pub(super) struct Token(Option<usize>);

impl<'f> PollSet<'f> {
    pub(super) fn new() -> Self {
        Self { files: Vec::with_capacity(MOST_FILES) }
    }

    pub(super) fn add(&mut self, file: Option<&'f impl AsFd>, interest: PollFlags) -> Token {
        let Some(file) = file else {
            return Token(None);
        };
        self.files.push(PollFd::new(file, interest));
        Token(Some(self.files.len() - 1))
    }

    /// A signal ends the wait early, with nothing ready.
    pub(super) fn wait(&mut self, timeout: Duration) -> io::Result<()> {
        let timeout = Timespec::try_from(timeout).ok();
        match poll(&mut self.files, timeout.as_ref()) {
            Ok(_) | Err(Errno::INTR) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    /// A file whose other end is closed counts as ready.
    pub(super) fn is_ready(&self, token: Token) -> bool {
        match token.0 {
            Some(index) => !self.files[index].revents().is_empty(),
            None => false,
        }
    }
}
