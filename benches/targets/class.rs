//! Grading a class of 30 on the shipped grids, in the sandbox.

use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::holmgang;
use crate::measure::{Target, row};

/// A process for each case is timed on one shard of this many, and scaled up.
const SHARDS: u32 = 20;

struct Sort {
    count: usize,
    extension: &'static str,
    /// What turns the example program into this sort.
    changes: Vec<(&'static str, &'static str)>,
    /// What makes it look only two places each way.
    slip: (&'static str, &'static str),
}

fn sorts() -> [Sort; 5] {
    let python_text = (
        "json.loads(line)",
        r#"{"directions": [int(line[0])], "map": [line[2:5], line[5:8], line[8:11]], "seed": None}"#,
    );
    let python =
        |count, changes| Sort { count, extension: "py", changes, slip: ("range(5)", "range(3)") };
    let slip = ("distance <= 4", "distance <= 2");
    let javascript_text =
        ("JSON.parse(line)", "{ directions: [Number(line[0])], map: line.slice(2).match(/.../g) }");
    [
        python(10, vec![python_text, ("in sys.stdin", "in [input()]")]),
        python(10, vec![python_text]),
        Sort { count: 5, extension: "js", changes: vec![javascript_text], slip },
        Sort { count: 3, extension: "c", changes: vec![("while (scanf", "if (scanf")], slip },
        Sort { count: 2, extension: "c", changes: Vec::new(), slip },
    ]
}

fn write_class() {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/solvers");
    fs::create_dir_all("class").unwrap();
    let mut number = 0;
    for Sort { count, extension, changes, slip } in sorts() {
        for _ in 0..count {
            number += 1;
            let mut source =
                fs::read_to_string(examples.join(format!("grid.{extension}"))).unwrap();
            let mut changes = changes.clone();
            if number % 3 == 0 {
                changes.push(slip);
            }
            for (old, new) in changes {
                assert!(source.contains(old), "{old}");
                source = source.replace(old, new);
            }
            fs::write(format!("class/{number:02}.{extension}"), source).unwrap();
        }
    }
}

/// It takes so long that it is timed once.
fn time_to_grade(flags: &str) -> Duration {
    let mut command = holmgang(&format!("grade grid class --protocol text -j 2 {flags}"));
    let started = Instant::now();
    let output = command.stderr(Stdio::inherit()).output().unwrap();
    let took = started.elapsed();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(printed.contains("30 submissions: 20 accepted"), "{printed}");
    took
}

pub fn class() {
    write_class();
    let quick = time_to_grade("--fuzz 0");
    let whole = time_to_grade("");
    let sample = time_to_grade(&format!("--fuzz 0 --process-per-case --shard 1/{SHARDS}"));
    let work = "`grade --fuzz 0`: a class of 30, the shipped grids";
    row(work, quick, "`--process-per-case`", sample * SHARDS, Target::Faster(20.0));
    row("the same with fuzzing, as by default", whole, "without", quick, Target::None);
}
