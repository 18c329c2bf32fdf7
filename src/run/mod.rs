//! What a run means. Nothing here prints.

mod case;
mod choose;
mod evaluate;
mod rerun;

pub(crate) use evaluate::Run;
pub(crate) use rerun::Rerun;
