//! holmgang runs YAML test cases for three puzzles: a shield-wall battle, a step on a grid, and a
//! hydra to slay. Most people want the `holmgang` command. The library has two things:
//!
//! - the engines, in [`wall`], [`grid`] and [`hydra`];
//! - [`Suite`], which runs case files as the command does, and can judge your own function.
//!
//! ```
//! use holmgang::wall::{Battle, Winner};
//!
//! fn who_wins(battle: &Battle) -> Winner {
//!     battle.fight().winner() // Put your own code here.
//! }
//!
//! holmgang::Suite::shipped().wall(who_wins).fuzz(100).run().assert_passed();
//! ```
//!
//! With no function, each case's `expect` is checked:
//!
//! ```
//! use holmgang::{Status, Suite};
//!
//! let report = Suite::new(["cases/hydra"]).seed(7).run();
//! for case in report.cases().filter(|case| case.status() != Status::Pass) {
//!     println!("{}:{} {}: {:?}", case.file(), case.line(), case.name(), case.message());
//! }
//! assert!(report.passed());
//! ```
//!
//! Both features are on by default. A test needs neither, and builds sooner with
//! `default-features = false`.
//!
//! | feature | adds |
//! |---|---|
//! | `cli` | The `holmgang` command, and `command_line`. It needs a C compiler. |
//! | `run-as-tests` | `Suite::run_as_tests` |

// Some of what the folders offer is only for a feature. A build with both checks that all is used.
#![cfg_attr(not(all(feature = "cli", feature = "run-as-tests")), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod author;
mod base;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod diff;
mod engine;
#[cfg(fuzzing)]
pub mod fuzzing;
#[cfg(feature = "cli")]
mod grade;
mod judge;
#[cfg(test)]
#[path = "../tests/support/messages.rs"]
mod messages;
#[cfg(test)]
#[path = "../tests/support/plain.rs"]
mod plain;
mod process;
mod puzzle;
mod report;
mod results;
mod run;
mod settings;
mod solver;
mod suite;
mod yaml;

#[cfg(feature = "cli")]
pub use cli::command_line;
pub use engine::{Error, grid, hydra, wall};
pub use results::{CaseResult, Reason, Report, Status};
pub use run::Suite;
