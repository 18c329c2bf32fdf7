//! `--function`: which process answers which case, and what each is charged and blamed for.

use crate::project::*;

/// Battles that the Vikings win, with 1 to `count` jarls.
fn walls(count: usize) -> String {
    (1..=count)
        .map(|jarls| format!("- wall: {{vikings: {}, saxons: E}}\n", "J".repeat(jarls)))
        .collect()
}

/// A function that notes the number of jarls in the first battle of each process.
fn noting_first_calls(winner: &str) -> String {
    format!(
        "seen = []\ndef solve(v, s):\n    seen.append(v)\n    \
         if len(seen) == 1: print(len(v), file=open('firsts', 'a'))\n    return '{winner}'"
    )
}

fn first_calls(project: &Project) -> Vec<usize> {
    project.read("firsts").lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn blocks_are_cut_from_all_the_files_with_or_without_a_memory_limit() {
    needs!("python3");
    for flags in ["", "--memory-limit 500"] {
        let project = Project::new();
        for file in ["a", "b", "c"] {
            let small = "- wall: {vikings: J, saxons: E}\n".repeat(100);
            project.write(&format!("cases/{file}.yaml"), small);
        }
        project.write("f.py", noting_first_calls("vikings"));
        project.run(&format!("run --function f.py {flags}"), 0);
        // A block has at least 128 battles.
        assert_eq!(first_calls(&project).len(), 2, "{flags}");
    }
}

#[test]
fn the_first_8_failures_after_earlier_calls_are_asked_again_and_then_the_16th() {
    needs!("python3");
    let project = Project::with(&walls(20));
    project.write("f.py", noting_first_calls("saxons"));
    project.run("run --function f.py", 1);
    // The first battle has no earlier call, so the count starts at the second.
    assert_eq!(first_calls(&project), [1, 2, 3, 4, 5, 6, 7, 8, 9, 17]);
}

#[test]
fn a_call_is_charged_for_its_children() {
    needs!("python3");
    let project = Project::with(&walls(2));
    for (child, limit, reasons, words) in [
        ("while :; do :; done", "--cpu-limit 0.5", "null, timeout", "0.5 s"),
        (
            "(head -c 100m /dev/zero; sleep 5) | tail -c 100m > /dev/null",
            "--memory-limit 60",
            "null, memory_limit",
            "60 MiB",
        ),
    ] {
        let source = format!(
            "import os\ndef solve(v, s):\n    if v == 'JJ': os.system('{child}')\n    return 'V'"
        );
        project.write("f.py", source);
        project.run(&format!("run --function f.py --timeout 30 {limit}"), 1).stdout_has(words);
        assert_eq!(project.column("reason"), reasons);
        let usage = &project.report()["usage"];
        let has_passed_a_limit =
            usage["cpu_seconds"].as_f64() >= Some(0.5) || usage["peak_mib"].as_f64() >= Some(60.0);
        assert!(has_passed_a_limit, "{usage}");
    }
}

#[test]
fn a_child_that_passes_the_memory_limit_between_two_samples_is_counted() {
    needs!("python3");
    let project = Project::with(&walls(1));
    let child = "dd if=/dev/zero of=/dev/null bs=32M count=1";
    project.write(
        "f.py",
        format!("import os\ndef solve(v, s):\n    os.system('{child}')\n    return 'V'"),
    );
    // A sample may happen to see the child, so one run proves little.
    for _ in 0..10 {
        project.run("run --function f.py --memory-limit 32", 1);
        assert_eq!(project.column("reason"), "memory_limit");
    }
}

#[test]
fn what_bypasses_pythons_standard_error_is_shown_only_when_the_process_dies() {
    needs!("python3");
    let project = Project::with(&walls(2));
    let source = "import os\nos.write(2, b'from below')\n\
                  def solve(v, s):\n    return 'saxons' if v == 'J' else os._exit(3)";
    project.write("f.py", source);
    project.run("run --function f.py", 1);
    let cases = &project.report()["cases"];
    assert!(cases[0]["details"]["stderr"].is_null(), "{cases}");
    assert_eq!(cases[1]["details"]["stderr"], "from below");
}

#[test]
fn a_file_that_cannot_be_loaded_is_blamed_for_no_more_than_it_did() {
    needs!("python3");
    snapshot_messages!();
    let project = Project::with(PASSING);
    project.write("f.py", "import nowhere");
    project.run("run --function f.py", 2).stderr_has("nowhere").record_notes();
    project.write("f.py", "import os\nos.write(2, b'last words')\nos._exit(3)");
    let ran = project.run("run --function f.py", 2);
    assert_eq!(ran.stderr.matches("last words").count(), 1, "{}", ran.stderr);
}

#[test]
fn a_green_run_leaves_nothing_to_rerun_only_for_the_same_function() {
    needs!("python3");
    let project = Project::with(PASSING);
    project.write("f.py", "solve = other = lambda v, s: 'vikings'");
    project.run("run --function f.py", 0);
    project.run("run --rerun-failed --function f.py:solve", 0);
    project.run("run --rerun-failed --function f.py:other", 2);
}
