//! holmgang's side: the program's pipes and its supervisor's socket, driven by `poll` from the
//! worker's own thread.

use std::io::{self, ErrorKind};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::net::{AddressFamily, Shutdown, SocketFlags, SocketType};
use rustix::process::{self, Pid, Signal};

use super::message::{News, Order};
use super::supervisor::ROLE;
use crate::process::Launch;
use crate::process::streams::{Stream, Streams};

/// Enough reads to empty the largest pipe that a process may ask for.
const MAX_LAST_READS: usize = 128;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Supervisor {
    child: Child,
    socket: OwnedFd,
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        // It exits when its socket closes. There is nobody left to tell of an error.
        let _ = rustix::net::shutdown(&self.socket, Shutdown::Both);
        let _ = self.child.wait();
    }
}

pub(crate) struct Launcher {
    launch: Launch,
    memory_limit: Option<u32>,
    /// Those that have no program now. A new one is started only if there is none.
    spare: Arc<Mutex<Vec<Supervisor>>>,
}

impl Launcher {
    pub(crate) fn new(launch: Launch, memory_limit: Option<u32>) -> Self {
        Self { launch, memory_limit, spare: Arc::default() }
    }

    fn supervisor(&self) -> io::Result<Supervisor> {
        let (socket, theirs) = rustix::net::socketpair(
            AddressFamily::UNIX,
            SocketType::SEQPACKET,
            SocketFlags::CLOEXEC,
            None,
        )?;
        let limit_kib = u64::from(self.memory_limit.unwrap_or(0)) << 10;
        // This path still works after the binary has been replaced. With its own name and group,
        // the supervisor outlives whatever is aimed at holmgang.
        let mut command = self.launch.command("/proc/self/exe", self.memory_limit);
        command
            .arg0("supervisor")
            .args([ROLE, &limit_kib.to_string()])
            .args(&self.launch.words)
            .process_group(0);
        let child = command.stdin(theirs).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        Ok(Supervisor {
            child: child
                .map_err(|error| io::Error::other(format!("its supervisor failed: {error}")))?,
            socket,
        })
    }

    pub(crate) fn start(&self) -> io::Result<Process> {
        let spare = lock(&self.spare).pop();
        let supervisor = spare.map_or_else(|| self.supervisor(), Ok)?;
        let ((their_input, input), (output, their_output), (error, their_error)) =
            (io::pipe()?, io::pipe()?, io::pipe()?);
        Order::send(
            &supervisor.socket,
            &[their_input.as_fd(), their_output.as_fd(), their_error.as_fd()],
        )?;
        let [input, output, error]: [OwnedFd; 3] = [input.into(), output.into(), error.into()];
        [&input, &output, &error]
            .into_iter()
            .try_for_each(|pipe| rustix::io::ioctl_fionbio(pipe, true))?;
        Ok(Process {
            supervisor: Some(supervisor),
            spare: Arc::clone(&self.spare),
            group: None,
            stdin: Some(input),
            unsent: Vec::new(),
            closes_input: false,
            outputs: [(Stream::Out, Some(output)), (Stream::Err, Some(error))],
            buffer: Vec::with_capacity(16 << 10),
        })
    }
}

/// Dropping one that still runs drops its supervisor, which ends it.
pub(crate) struct Process {
    /// `None` once the program has ended.
    supervisor: Option<Supervisor>,
    spare: Arc<Mutex<Vec<Supervisor>>>,
    group: Option<Pid>,
    stdin: Option<OwnedFd>,
    unsent: Vec<u8>,
    closes_input: bool,
    outputs: [(Stream, Option<OwnedFd>); 2],
    buffer: Vec<u8>,
}

impl Process {
    pub(crate) fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend_from_slice(bytes);
        self.write();
    }

    /// Closes the input once all that was sent has been taken.
    pub(crate) fn close_input(&mut self) {
        self.closes_input = true;
        self.write();
    }

    /// Waits up to `patience` for something to happen, and notes it in `streams`.
    pub(crate) fn pump(&mut self, patience: Duration, streams: &mut Streams) -> io::Result<()> {
        let Some(supervisor) = &self.supervisor else { return Ok(()) };
        let stdin = self.stdin.as_ref().filter(|_| !self.unsent.is_empty());
        let sources = [self.outputs[0].1.as_ref(), self.outputs[1].1.as_ref(), stdin];
        let wanted = sources.iter().zip([PollFlags::IN, PollFlags::IN, PollFlags::OUT]);
        let mut watched = vec![PollFd::new(&supervisor.socket, PollFlags::IN)];
        watched.extend(wanted.filter_map(|(fd, flags)| Some(PollFd::new((*fd)?, flags))));
        match poll(&mut watched, Timespec::try_from(patience).ok().as_ref()) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let mut events = watched.iter().map(|fd| !fd.revents().is_empty());
        let has_news = events.next() == Some(true);
        let [stdout, stderr, is_writable] =
            sources.map(|fd| fd.is_some() && events.next() == Some(true));

        if is_writable {
            self.write();
        }
        for (index, _) in [stdout, stderr].into_iter().enumerate().filter(|(_, is_ready)| *is_ready)
        {
            self.read(index, streams);
        }
        if has_news { self.take_news(streams) } else { Ok(()) }
    }

    /// Ends the program and all that it started, and takes in the rest of its output.
    pub(crate) fn stop(&mut self, streams: &mut Streams) {
        // If either fails, the supervisor is gone or the program never started.
        let _ = self.supervisor.as_ref().map(|supervisor| Order::send(&supervisor.socket, &[]));
        while self.supervisor.is_some() && self.take_news(streams).is_ok() {}
    }

    fn take_news(&mut self, streams: &mut Streams) -> io::Result<()> {
        let status = match self.supervisor.as_ref().and_then(|it| News::receive(&it.socket)) {
            Some(News::CannotStart(number)) => {
                self.supervisor = None;
                return Err(io::Error::from_raw_os_error(number));
            }
            Some(News::Running(pid, meter)) => {
                (self.group, streams.meter) = (Pid::from_raw(pid), Some(meter));
                return Ok(());
            }
            Some(News::Ended(status, meter)) => {
                streams.meter = Some(meter);
                lock(&self.spare).extend(self.supervisor.take());
                status
            }
            // The program has killed its supervisor, which counts as its own death.
            None => {
                self.supervisor = None;
                let _ = self.group.map(|group| process::kill_process_group(group, Signal::KILL));
                libc::SIGKILL
            }
        };
        for index in 0..self.outputs.len() {
            (0..MAX_LAST_READS).all(|_| self.read(index, streams));
        }
        streams.exit = Some(ExitStatus::from_raw(status));
        Ok(())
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
        self.buffer.clear();
        let read = pipe
            .as_ref()
            .map(|pipe| rustix::io::read(pipe, rustix::buffer::spare_capacity(&mut self.buffer)));
        match read.map(|read| read.map_err(Errno::kind)) {
            Some(Ok(1..)) => streams.take_in(*stream, &self.buffer),
            Some(Err(ErrorKind::Interrupted)) => {}
            Some(Err(ErrorKind::WouldBlock)) => return false,
            _ => *pipe = None,
        }
        pipe.is_some()
    }
}
