//! Bytes to a tree that knows where each value was written, and edits that keep the rest.
//!
//! serde_yaml is used nowhere else, and nothing here knows of puzzles.

mod build;
mod data;
mod diff;
mod emit;
mod encoding;
mod fault;
mod fields;
mod lines;
mod patch;
mod scalar;
mod syntax;
#[cfg(test)]
mod tests;
mod tokens;
mod tree;

pub(crate) use data::{Data, Json};
pub(crate) use emit::{inline, list_item};
pub(crate) use encoding::{Encoding, MAX_FILE_BYTES, Source};
pub(crate) use fault::{Fault, Span};
pub(crate) use fields::{Entry, is_word};
pub(crate) use lines::Lines;
pub(crate) use patch::Patch;
pub(crate) use scalar::{switch, whole_number, words};
pub(crate) use tree::{Node, Shape, Style, Tree};
