//! Starting, measuring, limiting and ending processes. Nothing here knows what they are for.

mod launch;
mod limits;
#[cfg(all(target_os = "linux", not(feature = "portable-processes")))]
mod linux;
#[cfg(any(not(target_os = "linux"), feature = "portable-processes"))]
mod portable;
mod sandbox;
mod start_error;
mod streams;
mod toolchain;

pub(crate) use launch::{Launch, split_command};
pub(crate) use limits::{Limits, LimitsUnsupported};
#[cfg(all(target_os = "linux", not(feature = "portable-processes")))]
pub(crate) use linux::{Launcher, Process, supervise_if_asked};
#[cfg(any(not(target_os = "linux"), feature = "portable-processes"))]
pub(crate) use portable::{Launcher, Process, supervise_if_asked};
pub(crate) use sandbox::{Access, Sandbox};
pub(crate) use start_error::{StartError, unquoted_space};
pub(crate) use streams::{Meter, OUTPUT_LIMIT, Streams};
pub(crate) use toolchain::find_tool;

/// Whether processes are measured here, and so can be held to [`Limits`].
pub(crate) fn can_measure() -> bool {
    cfg!(all(target_os = "linux", not(feature = "portable-processes")))
}
