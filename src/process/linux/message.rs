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

pub(super) enum Order {
    /// With the program's standard input, output and error.
    Start([OwnedFd; 3]),
    Stop,
}

impl Order {
    /// With no pipes, it is an order to stop.
    pub(super) fn send(socket: impl AsFd, pipes: &[BorrowedFd<'_>]) -> io::Result<()> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let mut extra = SendAncillaryBuffer::new(&mut space);
        if !pipes.is_empty() {
            extra.push(SendAncillaryMessage::ScmRights(pipes));
        }
        Ok(retry_on_intr(|| {
            sendmsg(&socket, &[IoSlice::new(&[0])], &mut extra, SendFlags::NOSIGNAL)
        })
        .map(drop)?)
    }

    /// `None` once holmgang is gone.
    pub(super) fn receive(socket: impl AsFd) -> Option<Self> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let mut extra = RecvAncillaryBuffer::new(&mut space);
        let received = retry_on_intr(|| {
            recvmsg(&socket, &mut [IoSliceMut::new(&mut [0])], &mut extra, RecvFlags::CMSG_CLOEXEC)
        });
        received.ok().filter(|received| received.bytes > 0)?;
        match extra.drain().next() {
            Some(RecvAncillaryMessage::ScmRights(pipes)) => {
                pipes.collect::<Vec<_>>().try_into().ok().map(Self::Start)
            }
            _ => Some(Self::Stop),
        }
    }
}

pub(super) enum News {
    /// With the system's error number.
    CannotStart(i32),
    /// With the program's process number.
    Running(i32, Meter),
    /// With its status as `wait` gives it. Nothing that it started is left.
    Ended(i32, Meter),
}

impl News {
    pub(super) fn send(&self, socket: impl AsFd) {
        let (tag, number, meter, flags) = match *self {
            Self::CannotStart(number) => (0, number, Meter::default(), SendFlags::empty()),
            // If nobody is reading, the next reading will do as well.
            Self::Running(number, meter) => (1, number, meter, SendFlags::DONTWAIT),
            Self::Ended(number, meter) => (2, number, meter, SendFlags::empty()),
        };
        let words = [
            tag,
            number as u64,
            meter.cpu.as_micros() as u64,
            meter.starved.as_micros() as u64,
            meter.peak_kib,
        ];
        // If holmgang is gone, the next order says so.
        let _ = retry_on_intr(|| {
            send(&socket, words.map(u64::to_ne_bytes).as_flattened(), flags | SendFlags::NOSIGNAL)
        });
    }

    /// Waits for some. `None` if the supervisor is gone.
    pub(super) fn receive(socket: impl AsFd) -> Option<Self> {
        let mut words = [[0; 8]; 5];
        retry_on_intr(|| recv(&socket, words.as_flattened_mut(), RecvFlags::empty()))
            .ok()
            .filter(|(length, _)| *length > 0)?;
        let [tag, number, cpu, starved, peak_kib] = words.map(u64::from_ne_bytes);
        let meter = Meter {
            cpu: Duration::from_micros(cpu),
            starved: Duration::from_micros(starved),
            peak_kib,
        };
        Some(match tag {
            0 => Self::CannotStart(number as i32),
            1 => Self::Running(number as i32, meter),
            _ => Self::Ended(number as i32, meter),
        })
    }
}
