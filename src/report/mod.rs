//! One model of a run's results, and one file for each way of writing it down.

mod case;
mod format;
pub(crate) mod github;
mod hints;
mod html;
pub(crate) mod json;
mod junit;
mod markdown;
mod merge;
mod run;
mod tap;
pub(crate) mod terminal;

pub use case::{CaseResult, Status};
pub(crate) use case::{Details, Position, Reason};
pub(crate) use format::{Format, write_all};
pub(crate) use merge::merge;
pub use run::Report;
pub(crate) use run::{Header, Protocol, RunOutcome, ShardRecord, Signal, SolverOptions};
