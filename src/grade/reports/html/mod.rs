//! `grades.html` and the feedback pages.

mod feedback;
mod grades;
mod plain_feedback;
mod submission;

pub(super) use feedback::{mark as feedback_mark, write as write_feedback};
pub(super) use grades::write as write_grades;
