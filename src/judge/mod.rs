//! Putting setups to a contestant, and reaching verdicts. Nothing here prints.

mod audit;
mod case;
mod contestant;
mod control;
mod fuzz;
mod in_order;
mod likely_faults;
mod program;
mod rerun;
mod run;
#[cfg(test)]
mod tests;

pub(crate) use audit::{Audit, Finding};
pub(crate) use case::{entry_error, load_errors};
pub(crate) use contestant::{Contestant, Failure, Verdict};
pub(crate) use control::Control;
pub(crate) use fuzz::{Counterexample, FuzzResult, Fuzzer, NEVER_VARIES};
pub(crate) use in_order::in_order;
pub(crate) use likely_faults::{Evidence, likely_faults};
pub(crate) use program::Program;
#[cfg(fuzzing)]
pub(crate) use program::read_reply;
pub(crate) use rerun::Rerun;
pub(crate) use run::Run;
