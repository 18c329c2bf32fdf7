//! What holmgang and a supervisor say to each other, over a socket that keeps messages whole.

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::time::Duration;

use rustix::io::retry_on_intr;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recv, recvmsg, send, sendmsg,
};

use crate::process::Meter;

/// The room that three pipes take beside a message.
const PIPES_BYTES: usize = rustix::cmsg_space!(ScmRights(3));

/// From holmgang to a supervisor. On the wire it is one byte, with three pipes or with none.
pub(super) enum Request {
    Start { stdin: OwnedFd, stdout: OwnedFd, stderr: OwnedFd },
    Stop,
}

impl Request {
    /// `pipes` are the program's standard input, output and error.
    pub(super) fn send_start(socket: impl AsFd, pipes: [BorrowedFd<'_>; 3]) -> io::Result<()> {
        let mut space = [MaybeUninit::uninit(); PIPES_BYTES];
        let mut ancillary = SendAncillaryBuffer::new(&mut space);
        ancillary.push(SendAncillaryMessage::ScmRights(&pipes));
        Self::send(socket, &mut ancillary)
    }

    pub(super) fn send_stop(socket: impl AsFd) -> io::Result<()> {
        Self::send(socket, &mut SendAncillaryBuffer::default())
    }

    fn send(socket: impl AsFd, ancillary: &mut SendAncillaryBuffer<'_, '_, '_>) -> io::Result<()> {
        // An empty message would look like a closed socket.
        let body = [IoSlice::new(&[0])];
        retry_on_intr(|| sendmsg(&socket, &body, ancillary, SendFlags::NOSIGNAL))?;
        Ok(())
    }

    /// Waits for one. `None` once holmgang is gone.
    pub(super) fn receive(socket: impl AsFd) -> Option<Self> {
        let mut space = [MaybeUninit::uninit(); PIPES_BYTES];
        let mut ancillary = RecvAncillaryBuffer::new(&mut space);
        let mut byte = [0];
        let mut body = [IoSliceMut::new(&mut byte)];
        let received =
            retry_on_intr(|| recvmsg(&socket, &mut body, &mut ancillary, RecvFlags::CMSG_CLOEXEC));
        if received.ok()?.bytes == 0 {
            return None;
        }
        match ancillary.drain().next() {
            Some(RecvAncillaryMessage::ScmRights(mut pipes)) => Some(Self::Start {
                stdin: pipes.next()?,
                stdout: pipes.next()?,
                stderr: pipes.next()?,
            }),
            _ => Some(Self::Stop),
        }
    }
}

/// From a supervisor to holmgang. On the wire it is five `u64`s: a tag, a number and a meter.
pub(super) enum Event {
    CannotStart {
        errno: i32,
    },
    Running {
        pid: i32,
        meter: Meter,
    },
    /// `status` is as `wait` gives it. Nothing that the program started is left.
    Ended {
        status: i32,
        meter: Meter,
    },
}

const CANNOT_START: u64 = 0;
const RUNNING: u64 = 1;
const ENDED: u64 = 2;

type EncodedEvent = [[u8; 8]; 5];

impl Event {
    pub(super) fn send(&self, socket: impl AsFd) {
        let flags = match self {
            // If nobody is reading, the next sample will do as well.
            Self::Running { .. } => SendFlags::NOSIGNAL | SendFlags::DONTWAIT,
            Self::CannotStart { .. } | Self::Ended { .. } => SendFlags::NOSIGNAL,
        };
        let encoded = self.encode();
        // If holmgang is gone, the wait for its next request shows that.
        let _ = retry_on_intr(|| send(&socket, encoded.as_flattened(), flags));
    }

    /// Waits for one. `None` if the supervisor is gone.
    pub(super) fn receive(socket: impl AsFd) -> Option<Self> {
        let mut encoded = EncodedEvent::default();
        match retry_on_intr(|| recv(&socket, encoded.as_flattened_mut(), RecvFlags::empty())) {
            Ok((0, _)) | Err(_) => None,
            Ok(_) => Some(Self::decode(encoded)),
        }
    }

    fn encode(&self) -> EncodedEvent {
        let (tag, number, meter) = match *self {
            Self::CannotStart { errno } => (CANNOT_START, errno, Meter::default()),
            Self::Running { pid, meter } => (RUNNING, pid, meter),
            Self::Ended { status, meter } => (ENDED, status, meter),
        };
        let cpu_micros = meter.cpu.as_micros() as u64;
        let starved_micros = meter.starved.as_micros() as u64;
        [tag, number as u64, cpu_micros, starved_micros, meter.peak_kib].map(u64::to_ne_bytes)
    }

    fn decode(encoded: EncodedEvent) -> Self {
        let [tag, number, cpu_micros, starved_micros, peak_kib] = encoded.map(u64::from_ne_bytes);
        let number = number as i32;
        let meter = Meter {
            cpu: Duration::from_micros(cpu_micros),
            starved: Duration::from_micros(starved_micros),
            peak_kib,
        };
        match tag {
            CANNOT_START => Self::CannotStart { errno: number },
            RUNNING => Self::Running { pid: number, meter },
            _ => Self::Ended { status: number, meter },
        }
    }
}
