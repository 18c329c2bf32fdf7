//! What a run found. Every report is made from this.

mod case;
mod comparison;
mod coverage;
mod entry;
mod merge;
mod options;
mod run;
#[cfg(test)]
mod tests;

pub use case::{CaseResult, Reason, Status};
pub(crate) use case::{Details, Position};
pub(crate) use comparison::{Baseline, CaseId, Change, Comparison};
pub(crate) use entry::load_errors;
pub(crate) use merge::{MergeError, merge};
pub(crate) use options::{ProgramOptions, RequestFormat};
pub use run::Report;
pub(crate) use run::{Header, RunOutcome, ShardRecord, Signal, Summary, Usage};
