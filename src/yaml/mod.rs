//! Text to a tree that knows where each value was written, and edits that keep the rest.
//!
//! Nothing here knows of puzzles.

mod build;
mod documents;
mod emit;
mod equal;
mod fields;
mod patch;
mod respell;
mod scalar;
mod spaces;
mod syntax;
#[cfg(test)]
mod tests;
mod tokens;
mod tree;

pub(crate) use emit::{inline, list_item};
pub(crate) use fields::{Pair, is_word};
pub(crate) use patch::Patch;
pub(crate) use scalar::{switch, whole_number};
pub(crate) use spaces::{MisplacedSpaces, is_odd_space, odd_space_error};
pub(crate) use tree::{Node, Shape, Style, Tree};
