//! Grading many programs on one suite. Nothing here prints.

mod build;
mod builds;
mod confirm;
mod findings;
mod golf;
mod grader;
mod java;
mod language;
mod marking;
mod points;
mod results;
mod submission;
#[cfg(test)]
mod tests;
mod trial;
mod ways;

pub(crate) use grader::{Event, Grader};
pub(crate) use language::Language;
pub(crate) use points::Weight;
pub(crate) use results::{Grade, Grades, StoredCounterexample};
pub(crate) use submission::find_submissions;
pub(crate) use ways::Slowness;
