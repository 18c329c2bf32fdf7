//! Measures holmgang beside its peers, and prints the table in `docs/benchmarks.md`.
//!
//! The peers and the trivial program are this same binary, started in another role, so that they
//! share holmgang's allocator and build settings.

mod measure;
mod peers;

use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};

use holmgang::hydra::{Hydra, Sword};
use holmgang::wall::Battle;
use measure::{Target, medians, peak_mebibytes, row, run};
use rayon::prelude::*;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const CASES_A_FILE: usize = 100;

fn main() -> ExitCode {
    if let Ok(role) = std::env::var(peers::ROLE) {
        return peers::play(&role);
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bench");
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    std::env::set_current_dir(&folder).unwrap();

    let parts: [(&str, fn()); 4] = [
        ("loading", loading),
        ("start-up", start_up),
        ("programs", programs),
        ("engines", engines),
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

/// Generated cases, a third of each kind, mixed within every file.
fn write_suite(folder: &str, files: usize) {
    const KINDS: [&str; 3] = ["wall", "grid", "hydra"];
    const FILES_A_SEED: usize = 3;
    fs::create_dir_all(folder).unwrap();
    (0..files.div_ceil(FILES_A_SEED)).into_par_iter().for_each(|seed| {
        let texts = KINDS.map(|kind| {
            holmgang(&format!("gen {kind} --count {CASES_A_FILE} --seed {seed} -j 1"))
                .output()
                .unwrap()
                .stdout
        });
        let cases = texts.each_ref().map(|text| {
            str::from_utf8(text).unwrap().trim_end().split("\n  - ").skip(1).collect::<Vec<_>>()
        });
        let mixed: Vec<_> = (0..CASES_A_FILE)
            .flat_map(|index| cases.each_ref().map(|cases| cases[index]))
            .collect();
        for (file, cases) in (seed * FILES_A_SEED..files).zip(mixed.chunks(CASES_A_FILE)) {
            fs::write(
                format!("{folder}/{file:05}.yaml"),
                format!("cases:\n  - {}\n", cases.join("\n  - ")),
            )
            .unwrap();
        }
    });
}

fn loading() {
    write_suite(peers::SUITE, 1000);
    let [ours, parsing, scanning, harness, one_thread] = medians(
        15,
        [
            &|| run(holmgang("run suite -j 2")),
            &|| run(peers::command("parse")),
            &|| run(peers::command("scan")),
            &|| run(peers::command("datatest").args(["--test-threads", "2", "--quiet"])),
            &|| run(holmgang("run suite -j 1")),
        ],
    );
    let work = "`run`: 100,000 cases in 1,000 files, 2 threads";
    row(work, ours, "serde_yaml parsing to `Value`", parsing, Target::AtMost(1.5));
    row("the same", ours, "serde_yaml parsing and keeping nothing", scanning, Target::AtMost(1.5));
    row("the same", ours, "a datatest-stable harness", harness, Target::AtMost(1.0));
    row("the same", ours, "itself on 1 thread", one_thread, Target::Faster(1.7));

    write_suite("million", 10_000);
    let million = || holmgang("run million -j 2 --report-dir million-reports");
    let [large, small] = medians(5, [&|| run(million()), &|| run(holmgang("run suite -j 2"))]);
    row("`run`: 1,000,000 cases in 10,000 files", large, "100,000", small, Target::AtMost(11.0));
    if let Some(peak) = peak_mebibytes(million()) {
        println!(
            "| the same, peak memory | {peak} MiB | | | | under 600 MiB | {} |",
            measure::verdict(peak < 600)
        );
    }
    fs::remove_dir_all("million-reports").unwrap();
}

fn start_up() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("cases");
    let [time] = medians(31, [&|| run(holmgang("run").arg(&cases))]);
    println!("| `run` on the shipped suite, start to exit | {time:.1?} | | | | feels instant | |");
}

fn programs() {
    let case = "- wall: {vikings: J, saxons: E}\n";
    fs::write("thousand.yaml", case.repeat(1000)).unwrap();
    fs::create_dir_all("many").unwrap();
    (0..100).for_each(|file| fs::write(format!("many/{file}.yaml"), case.repeat(1000)).unwrap());
    peers::prepare_programs(1000);

    let judge = |arguments: &str| {
        run(holmgang(&format!("run -j 2 --solver {} {arguments}", peers::PROGRAM)))
    };
    let xargs = || {
        run(Command::new("xargs")
            .args(["-P2", "-n1", peers::PROGRAM])
            .stdin(fs::File::open("numbers").unwrap()))
    };
    let [ours, trycmd, xargs, kept] = medians(
        9,
        [&|| judge("thousand.yaml"), &|| run(peers::command("trycmd")), &xargs, &|| {
            judge("many --keep-alive")
        }],
    );
    row("`--solver`: 1,000 cases", ours, "trycmd", trycmd, Target::AtMost(1.0));
    row("the same", ours, "`xargs -P2`", xargs, Target::AtMost(1.3));
    row(
        "`--keep-alive`: 100,000 cases, each",
        kept / 100_000,
        "a process for each",
        ours / 1000,
        Target::Faster(30.0),
    );
}

fn engines() {
    let slay = |heads: u64| {
        let armouries: [(u64, &[u64]); 4] = [
            (0, &[1]),
            (7, &[3, 19, 44]),
            (23, &[1, 8, 32, 49]),
            (41, &[2, 9, 17, 30, 43, 46, 49]),
        ];
        for (regrow, cuts) in armouries {
            let swords: Vec<_> =
                cuts.iter().copied().map(Sword::Cut).chain([Sword::Bisector]).collect();
            assert!(
                Hydra::new(heads, regrow, &swords).unwrap().shortest_plan(0).unwrap().is_some()
            );
        }
    };
    let [huge, large] = medians(101, [&|| slay(10_u64.pow(18)), &|| slay(10_u64.pow(9))]);
    row("four hydras of 10^18 heads", huge, "10^9 heads", large, Target::AtMost(3.0));

    let fight = |priests: usize| {
        assert!(Battle::new("J", &"P".repeat(priests)).unwrap().fight().rounds() > priests as u64)
    };
    let [long, short] = medians(101, [&|| fight(10_000), &|| fight(1000)]);
    row("one jarl against 10,000 priests", long, "1,000 priests", short, Target::AtMost(12.0));
}
