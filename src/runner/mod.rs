//! Turning cases into verdicts, in parallel. Nothing here prints.

mod control;
mod hunt;
mod library;
mod rerun;
mod run;
mod solver;
mod survey;
mod verdict;

pub(crate) use control::Control;
pub(crate) use hunt::{Catch, Find, Hunt};
pub use library::Suite;
pub(crate) use rerun::Rerun;
pub(crate) use run::Run;
#[cfg(fuzzing)]
pub(crate) use solver::check_reply;
pub(crate) use solver::{Orphans, Solver};
pub(crate) use survey::{Listed, Survey};
pub(crate) use verdict::entry_error;
