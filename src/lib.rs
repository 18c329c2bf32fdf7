//! x
#![allow(dead_code, unused_imports)]
mod draw;
mod error;
pub use error::Error;
mod puzzle;
mod text;
mod yaml;
pub use puzzle::{grid, hydra, wall};
