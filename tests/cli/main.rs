//! Black-box tests of the binary. They are one program, since linking is most of a test's build.

mod audit;
mod authoring;
mod baseline;
mod browser;
mod diff;
#[cfg(unix)]
mod docs;
#[cfg(unix)]
mod failing_solver;
mod frozen;
#[cfg(all(target_os = "linux", not(feature = "portable-processes")))]
mod function_processes;
#[cfg(all(target_os = "linux", not(feature = "portable-processes")))]
mod functions;
#[cfg(unix)]
mod fuzz;
mod gates;
#[cfg(all(target_os = "linux", not(feature = "portable-processes")))]
mod grade;
#[cfg(all(target_os = "linux", not(feature = "portable-processes")))]
mod grade_feedback;
#[cfg(all(target_os = "linux", not(feature = "portable-processes")))]
mod grade_hand_ins;
#[cfg(all(target_os = "linux", not(feature = "portable-processes")))]
mod grade_quick;
mod input;
#[cfg(unix)]
mod judging;
#[cfg(unix)]
mod keep_alive;
mod layers;
mod library;
#[cfg(all(target_os = "linux", not(feature = "portable-processes")))]
mod limits;
#[path = "../support/messages.rs"]
mod messages;
#[cfg(all(target_os = "linux", not(feature = "portable-processes")))]
mod own_files;
#[path = "../support/plain.rs"]
mod plain;
mod project;
#[cfg(unix)]
mod recipes;
mod reports;
mod reruns;
#[cfg(unix)]
mod runners;
mod running;
#[cfg(all(target_os = "linux", not(feature = "portable-processes")))]
mod runtimes;
mod schema;
mod screens;
mod settings;
mod shards;
mod shipped;
#[cfg(unix)]
mod signals;
mod slips;
mod stdin;
mod tools;
mod upkeep;
#[cfg(all(target_os = "linux", not(feature = "portable-processes")))]
mod ways;
// A program of its own, which `project.rs` compiles. It is named here for clippy and rustfmt.
#[path = "../support/solver.rs"]
mod solver;
