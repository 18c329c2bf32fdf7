//! Black-box tests of the binary. They are one program, since linking is most of a test's build.

mod authoring;
mod browser;
#[cfg(unix)]
mod docs;
mod frozen;
#[cfg(unix)]
mod fuzz;
mod input;
#[cfg(unix)]
mod judging;
mod library;
mod project;
mod reports;
mod running;
mod schema;
mod shards;
#[cfg(unix)]
mod signals;
