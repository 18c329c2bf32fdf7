//! The limit on a program's stack.

use std::io;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// The usual default on Linux.
const STACK_BYTES: u64 = 8 << 20;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum StackLimit {
    /// The same on any host.
    Fixed,
    /// That of whoever started holmgang.
    Inherited,
}

impl StackLimit {
    /// How a supervisor is told it.
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Fixed => "fixed-stack",
            Self::Inherited => "inherited-stack",
        }
    }
}

/// Makes sure that a child of this process will be allowed to call [`fix_limit`].
pub(super) fn allow_fixed_limit() -> io::Result<()> {
    let limit = getrlimit(Resource::Stack);
    if limit.maximum.is_none_or(|maximum| maximum >= STACK_BYTES) {
        return Ok(());
    }
    match setrlimit(Resource::Stack, Rlimit { maximum: Some(STACK_BYTES), ..limit }) {
        Ok(()) => Ok(()),
        Err(_) => Err(io::Error::new(
            io::ErrorKind::QuotaExceeded,
            "it must get a stack of 8 MiB, but the hard limit here is lower; \
             start holmgang where `ulimit -Hs` is at least 8192",
        )),
    }
}

/// Sets the limit for all that this process starts.
pub(super) fn fix_limit() {
    let limit = Rlimit { current: Some(STACK_BYTES), ..getrlimit(Resource::Stack) };
    // holmgang has checked the hard limit, which is all that could refuse this.
    let _ = setrlimit(Resource::Stack, limit);
}
