//! Measures holmgang beside its peers. `docs/benchmarks.md` has the rows that matter most to a user.
//!
//! The peers and the trivial program are this same binary, started in another role, so that they
//! share holmgang's allocator and build settings.

mod class;
mod engines;
mod functions;
mod library;
mod loading;
mod measure;
mod peers;
#[path = "../../tests/support/plain.rs"]
#[expect(dead_code, reason = "only its search is measured against")]
mod plain;
mod programs;

use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    if let Ok(role) = std::env::var(peers::ROLE) {
        return peers::play(&role);
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bench");
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    std::env::set_current_dir(&folder).unwrap();

    let parts: [(&str, fn()); 13] = [
        ("loading", loading::many_files),
        ("million", loading::million),
        ("one-file", loading::one_file),
        ("shipped", loading::shipped),
        ("diff", loading::diff),
        ("library", library::closures),
        ("diagnosis", library::diagnosis),
        ("programs", programs::judging),
        ("functions", functions::functions),
        ("grading", programs::grading),
        ("class", class::class),
        ("ways", class::ways),
        ("engines", engines::engines),
    ];
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    println!(
        "| work | time | beside | its time | ratio | target | |\n|---|---|---|---|---|---|---|"
    );
    for (_, part) in
        parts.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name))
    {
        part();
    }
    ExitCode::SUCCESS
}

fn holmgang(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_holmgang"));
    command.args(shlex::split(arguments).unwrap());
    command
}
