//! What holmgang is measured against.

use std::fs;
use std::process::{Command, ExitCode};

use rayon::prelude::*;
use serde::de::{DeserializeOwned, IgnoredAny};

pub const ROLE: &str = "HOLMGANG_BENCH_ROLE";
pub const SUITE: &str = "suite";
pub const PROGRAM: &str = "./trivial";

pub fn command(role: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.env(ROLE, role).env("RAYON_NUM_THREADS", "2");
    command
}

pub fn play(role: &str) -> ExitCode {
    match role {
        "parse" => parse::<serde_yaml::Value>(),
        "scan" => parse::<IgnoredAny>(),
        "trycmd" => drop(
            trycmd::TestCases::new()
                .default_bin_path(std::path::absolute(PROGRAM).unwrap())
                .case("trycmd/*.toml"),
        ),
        _ => return harness::run(),
    }
    ExitCode::SUCCESS
}

fn parse<T: DeserializeOwned>() {
    let files: Vec<_> = fs::read_dir(SUITE).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.par_iter().for_each(|file| {
        std::hint::black_box(
            serde_yaml::from_str::<T>(&fs::read_to_string(file).unwrap()).unwrap(),
        );
    });
}

/// Builds the trivial program, and gives trycmd and xargs `count` reasons to start it.
pub fn prepare_programs(count: usize) {
    let source = "#include <stdio.h>\nint main(void) { char line[999]; while (fgets(line, 999, stdin)) { puts(\"vikings\"); fflush(stdout); } }";
    fs::write("trivial.c", source).unwrap();
    crate::measure::run(Command::new("cc").args(["-O2", "-o", PROGRAM, "trivial.c"]));
    fs::write("numbers", "1\n".repeat(count)).unwrap();
    fs::create_dir_all("trycmd").unwrap();
    for index in 0..count {
        fs::write(format!("trycmd/{index}.toml"), "stdin = \"J E\\n\"\nstdout = \"vikings\\n\"\n")
            .unwrap();
    }
}

/// What someone would write with datatest-stable, serde_yaml and holmgang's engines: one test a
/// file, the canonical spelling only, and no report.
mod harness {
    use std::path::Path;

    use holmgang::grid::Walk;
    use holmgang::hydra::{Hydra, Sword};
    use holmgang::wall::Battle;
    use serde::Deserialize;
    use serde_yaml::Value;

    #[derive(Deserialize)]
    struct File {
        cases: Vec<Case>,
    }

    #[derive(Deserialize)]
    struct Case {
        wall: Option<WallSetup>,
        grid: Option<GridSetup>,
        hydra: Option<HydraSetup>,
        expect: Value,
    }

    #[derive(Deserialize)]
    struct WallSetup {
        vikings: String,
        saxons: String,
        close_ranks: Option<bool>,
    }

    #[derive(Deserialize)]
    struct GridSetup {
        direction: u8,
        map: String,
    }

    #[derive(Deserialize)]
    struct HydraSetup {
        heads: u64,
        regrow: u64,
        swords: Vec<String>,
    }

    fn check(_: &Path, text: String) -> datatest_stable::Result<()> {
        for Case { wall, grid, hydra, expect } in serde_yaml::from_str::<File>(&text)?.cases {
            if let Some(WallSetup { vikings, saxons, close_ranks }) = wall {
                let outcome = Battle::new(&vikings, &saxons)?
                    .close_ranks(close_ranks.unwrap_or(true))
                    .fight();
                assert!(expect["winner"] == format!("{:?}", outcome.winner()).to_lowercase());
                assert!(expect["rounds"] == outcome.rounds());
                assert_eq!(expect["survivors"].as_str().unwrap_or_default(), outcome.survivors());
                assert!(expect["health"].as_sequence().into_iter().flatten().eq(outcome.health()));
            } else if let Some(GridSetup { direction, map }) = grid {
                let expected = expect["outcomes"]
                    .as_sequence()
                    .map_or(std::slice::from_ref(&expect), Vec::as_slice);
                let outcomes = Walk::new(&map, &[direction])?.outcomes();
                assert!(
                    expected.iter().cloned().eq(outcomes.iter().map(|rows| rows.join("\n") + "\n"))
                );
            } else if let Some(HydraSetup { heads, regrow, swords }) = hydra {
                let sword = |word: &String| {
                    if word == "/2" {
                        Sword::Bisector
                    } else {
                        Sword::Cut(word[1..].parse().unwrap_or(0))
                    }
                };
                let plan =
                    Hydra::new(heads, regrow, &swords.iter().map(sword).collect::<Vec<_>>())?
                        .shortest_plan(0)?;
                assert_eq!(plan.map(|plan| plan.moves()), expect["moves"].as_u64().map(u128::from));
            }
        }
        Ok(())
    }

    datatest_stable::harness! { { test = check, root = super::SUITE, pattern = r"\.yaml$" } }

    pub fn run() -> std::process::ExitCode {
        main()
    }
}
