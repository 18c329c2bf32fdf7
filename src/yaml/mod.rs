//! Text to a tree that knows where each value was written, and edits that keep the rest.
//!
//! Nothing here knows of puzzles.
//!
//! serde_yaml parses and decodes. It is archived, gives no places, takes quadratic time on deep
//! nesting, expands aliases without bound, and can follow a reused anchor name to the wrong value.
//!
//! So `tokens.rs` first makes one quick pass to find where each token lies, and refuses deep
//! nesting. `build.rs` then walks those tokens in step with serde_yaml's values. That gives each
//! node its span, keeps each scalar's text, and lets aliases be resolved and weighed without being
//! expanded. If the two ever fall out of step, the file is an error; a test compares them on random
//! text. The documents of a large file are parsed in parallel.
//!
//! Edits are splices at those spans. They are trusted only after the new text has been loaded again
//! and compared with what was intended.
//!
//! Only case files, the settings file, programs' replies and flag values are parsed as YAML.

mod build;
mod conflict;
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
