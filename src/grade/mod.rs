//! Grading many programs on one suite. Nothing here prints.

mod build;
mod builds;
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

pub(crate) use grader::Grader;
pub(crate) use language::Language;
pub(crate) use points::Weight;
pub(crate) use results::{Grade, Grades, StoredCounterexample};
pub(crate) use submission::find_submissions;
