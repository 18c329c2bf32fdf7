//! Running programs on Linux, each under a supervisor.
//!
//! A supervisor is holmgang itself, started again as a small process that does nothing else. It
//! starts the program when asked, adopts all that the program leaves behind, measures them, and
//! ends them: when the program exits, when told to, or when holmgang is gone, however that died.
//! Being small matters too, as a child's peak memory starts at its parent's.

mod descendants;
mod message;
mod monitor;
mod pipes;
mod poll;
mod pool;
mod process;
mod seen_cpu;
mod stack;
mod stat;
mod supervisor;
mod wait;

pub(super) use process::{Launcher, Process};
pub(super) use supervisor::supervise_if_asked;
