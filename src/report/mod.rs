//! One file for each way of writing results down.

#[cfg(feature = "cli")]
pub(crate) mod audit;
mod brief;
pub(crate) mod folder;
mod format;
pub(crate) mod github;
pub(crate) mod hints;
pub(crate) mod html;
pub(crate) mod json;
mod junit;
pub(crate) mod markdown;
pub(crate) mod order;
pub(crate) mod set_aside;
mod stream;
mod tap;
pub(crate) mod terminal;

pub(crate) use format::Format;
