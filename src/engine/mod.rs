//! The rules of the puzzles, on typed values that their constructors validate.
//!
//! Nothing here knows of YAML, JSON or reports. Each engine's wording is in its `error.rs`.

mod error;
pub mod grid;
pub mod hydra;
pub mod wall;

pub use error::Error;
