//! holmgang's ends of a program's pipes. Neither sort ever blocks.

use std::io::{self, PipeReader, PipeWriter};

use rustix::buffer::spare_capacity;
use rustix::io::{Errno, ioctl_fionbio};

use crate::process::streams::{Stream, Streams};

/// Enough reads to empty the largest pipe that a process may ask for.
const MAX_LAST_READS: usize = 128;

/// A program's standard input.
pub(super) struct InputPipe {
    /// `None` once it is closed.
    pipe: Option<PipeWriter>,
    unsent: Vec<u8>,
    closes_when_sent: bool,
}

impl InputPipe {
    pub(super) fn new(pipe: PipeWriter) -> io::Result<Self> {
        ioctl_fionbio(&pipe, true)?;
        Ok(Self { pipe: Some(pipe), unsent: Vec::new(), closes_when_sent: false })
    }

    /// The pipe, if anything is waiting to be written to it.
    pub(super) fn pending(&self) -> Option<&PipeWriter> {
        if self.unsent.is_empty() {
            return None;
        }
        self.pipe.as_ref()
    }

    pub(super) fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend_from_slice(bytes);
        self.write();
    }

    pub(super) fn close_when_sent(&mut self) {
        self.closes_when_sent = true;
        self.write();
    }

    /// Writes as much as the pipe has room for.
    pub(super) fn write(&mut self) {
        if let Some(pipe) = self.pending() {
            match rustix::io::write(pipe, &self.unsent) {
                Ok(count) => {
                    self.unsent.drain(..count);
                }
                Err(Errno::AGAIN | Errno::INTR) => {}
                // A program needn't read its input. What it prints is judged all the same.
                Err(_) => self.pipe = None,
            }
        }
        if self.closes_when_sent && self.unsent.is_empty() {
            self.pipe = None;
        }
        if self.pipe.is_none() {
            self.unsent.clear();
        }
    }
}

/// A program's standard output or standard error.
pub(super) struct OutputPipe {
    /// `None` once its end has been read.
    pipe: Option<PipeReader>,
    stream: Stream,
}

impl OutputPipe {
    pub(super) fn new(pipe: PipeReader, stream: Stream) -> io::Result<Self> {
        ioctl_fionbio(&pipe, true)?;
        Ok(Self { pipe: Some(pipe), stream })
    }

    /// The pipe, unless its end has been read.
    pub(super) fn if_open(&self) -> Option<&PipeReader> {
        self.pipe.as_ref()
    }

    /// Reads once, through `buffer`. Returns whether there may be more to read at once.
    pub(super) fn read(&mut self, buffer: &mut Vec<u8>, streams: &mut Streams) -> bool {
        let Some(pipe) = &self.pipe else {
            return false;
        };
        buffer.clear();
        match rustix::io::read(pipe, spare_capacity(buffer)) {
            Ok(1..) => {
                streams.take_in(self.stream, buffer);
                true
            }
            Err(Errno::INTR) => true,
            Err(Errno::AGAIN) => false,
            Ok(0) | Err(_) => {
                self.pipe = None;
                false
            }
        }
    }

    /// Reads what a program that has ended left in the pipe.
    pub(super) fn drain(&mut self, buffer: &mut Vec<u8>, streams: &mut Streams) {
        for _ in 0..MAX_LAST_READS {
            let may_have_more = self.read(buffer, streams);
            if !may_have_more {
                break;
            }
        }
    }
}
