//! A child in a process group of its own, driven by `poll` from the worker's own thread.

use std::io::{self, ErrorKind};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, ExitStatus};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

use super::streams::{Stream, Streams, piped};

/// Enough reads to empty the largest pipe that a process may ask for, and no more, in case
/// something that left the group is still writing.
const MAX_LAST_READS: usize = 128;

pub(super) struct Process {
    child: Child,
    is_ended: bool,
    stdin: Option<OwnedFd>,
    unsent: Vec<u8>,
    closes_input: bool,
    outputs: [(Stream, Option<OwnedFd>); 2],
    /// Readable once the child has exited, on systems that have such a thing.
    exit_notice: Option<OwnedFd>,
    buffer: Vec<u8>,
}

impl Process {
    pub(super) fn start(words: &[String]) -> io::Result<Self> {
        let mut child = piped(words).process_group(0).spawn()?;
        #[cfg(target_os = "linux")]
        let exit_notice =
            process::pidfd_open(Pid::from_child(&child), process::PidfdFlags::empty()).ok();
        #[cfg(not(target_os = "linux"))]
        let exit_notice = None;
        let process = Self {
            stdin: child.stdin.take().map(Into::into),
            outputs: [
                (Stream::Out, child.stdout.take().map(Into::into)),
                (Stream::Err, child.stderr.take().map(Into::into)),
            ],
            child,
            is_ended: false,
            unsent: Vec::new(),
            closes_input: false,
            exit_notice,
            buffer: vec![0; 16 << 10],
        };
        for pipe in
            [&process.stdin, &process.outputs[0].1, &process.outputs[1].1].into_iter().flatten()
        {
            rustix::io::ioctl_fionbio(pipe, true)?;
        }
        Ok(process)
    }

    pub(super) fn send(&mut self, bytes: Vec<u8>) {
        self.unsent.extend(bytes);
        self.write();
    }

    /// Closes the input once all that was sent has been taken.
    pub(super) fn close_input(&mut self) {
        self.closes_input = true;
        self.write();
    }

    /// Waits up to `patience` for something to happen. Once the child has exited, ends its group,
    /// takes in the rest of its output and returns its status.
    pub(super) fn pump(
        &mut self,
        mut patience: Duration,
        streams: &mut Streams,
    ) -> io::Result<Option<ExitStatus>> {
        let stdin = self.stdin.as_ref().filter(|_| !self.unsent.is_empty());
        let sources = [
            self.outputs[0].1.as_ref(),
            self.outputs[1].1.as_ref(),
            self.exit_notice.as_ref(),
            stdin,
        ];
        if sources.iter().all(Option::is_none) {
            // Only the exit is left to wait for, and nothing will announce it.
            patience = patience.min(Duration::from_millis(1));
        }
        let wanted =
            sources.iter().zip([PollFlags::IN, PollFlags::IN, PollFlags::IN, PollFlags::OUT]);
        let mut watched: Vec<_> = wanted
            .filter_map(|(fd, flags)| Some(PollFd::from_borrowed_fd((*fd)?.as_fd(), flags)))
            .collect();
        match poll(&mut watched, Timespec::try_from(patience).ok().as_ref()) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let mut events = watched.iter().map(|fd| !fd.revents().is_empty());
        let [stdout, stderr, exited, writable] =
            sources.map(|fd| fd.is_some() && events.next() == Some(true));

        if writable {
            self.write();
        }
        for (index, _) in [stdout, stderr].into_iter().enumerate().filter(|(_, is_ready)| *is_ready)
        {
            self.read(index, streams);
        }
        if !(exited || (self.exit_notice.is_none() && self.has_exited()?)) {
            return Ok(None);
        }
        let status = self.end()?;
        for index in 0..self.outputs.len() {
            (0..MAX_LAST_READS).all(|_| self.read(index, streams));
        }
        Ok(Some(status))
    }

    fn write(&mut self) {
        if let Some(stdin) = self.stdin.as_ref().filter(|_| !self.unsent.is_empty()) {
            match rustix::io::write(stdin, &self.unsent) {
                Ok(count) => drop(self.unsent.drain(..count)),
                Err(Errno::AGAIN | Errno::INTR) => {}
                // A program needn't read its input. What it prints is judged all the same.
                Err(_) => self.stdin = None,
            }
        }
        if self.stdin.is_none() || (self.closes_input && self.unsent.is_empty()) {
            self.stdin = None;
            self.unsent.clear();
        }
    }

    /// Returns whether there may be more to read at once.
    fn read(&mut self, index: usize, streams: &mut Streams) -> bool {
        let (stream, pipe) = &mut self.outputs[index];
        match pipe
            .as_ref()
            .map(|pipe| rustix::io::read(pipe, &mut self.buffer[..]).map_err(Errno::kind))
        {
            Some(Ok(count @ 1..)) => streams.take_in(*stream, &self.buffer[..count]),
            Some(Err(ErrorKind::Interrupted)) => {}
            Some(Err(ErrorKind::WouldBlock)) => return false,
            _ => *pipe = None,
        }
        pipe.is_some()
    }

    /// Leaves the child unreaped, so that its number can't pass to another group before `end`.
    fn has_exited(&self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(process::waitid(WaitId::Pid(Pid::from_child(&self.child)), options)?.is_some())
    }

    fn end(&mut self) -> io::Result<ExitStatus> {
        self.is_ended = true;
        let group = Pid::from_child(&self.child);
        // Each fails only if there is nothing left to kill. The child may have left its group.
        let _ = process::kill_process_group(group, Signal::KILL);
        let _ = self.child.kill();
        let status = self.child.wait();
        // Where this process adopts orphans, the rest of the group would stay as its zombies.
        while let Ok(Some(_)) = process::waitpgid(group, WaitOptions::empty()) {}
        status
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.is_ended {
            // There is nobody left to tell.
            let _ = self.end();
        }
    }
}
