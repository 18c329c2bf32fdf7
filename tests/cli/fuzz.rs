//! `fuzz`, against the project's own right and faulty programs.

use crate::project::*;

/// Fuzzes with several seeds, and returns the setup of each counterexample.
fn finds(kind: &str) -> Vec<serde_json::Value> {
    let project = Project::new();
    for seed in 0..4 {
        let flags = format!("--seed {seed} --count 1500 --keep-alive --out cases/a.yaml");
        project.run(&format!("fuzz {kind} {flags} {}", test_solver("faulty")), 1);
    }
    project.run("run", 0);
    let setups: Vec<_> =
        timeless_cases(&project.report()).into_iter().map(|case| case["setup"].clone()).collect();
    assert!(!project.column("name").contains(" (2)"), "a find was saved twice");
    project.run(&format!("run {}", test_solver("faulty")), 1);
    assert_eq!(project.count("pass"), 0);
    setups
}

#[test]
fn finds_the_skald_on_the_flank_and_shrinks_it() {
    for setup in finds("wall") {
        assert!(
            setup["vikings"].as_str().unwrap().len() + setup["saxons"].as_str().unwrap().len() <= 9,
            "{setup}"
        );
    }
}

#[test]
fn finds_the_capped_search_and_shrinks_it() {
    for setup in finds("hydra") {
        assert!(
            setup["swords"].as_array().unwrap().iter().filter(|&sword| sword != "/2").count() <= 3,
            "{setup}"
        );
    }
}

#[test]
fn finds_the_straight_line() {
    // A straight line misleads only when the cell asked for and both beside it are walls.
    for setup in finds("grid") {
        let walls = setup["map"].to_string().matches('#').count();
        assert!((3..=6).contains(&walls), "{setup}");
    }
}

#[test]
fn a_right_program_is_never_accused() {
    let project = Project::new();
    for kind in ["wall", "grid", "hydra"] {
        project
            .run(
                &format!(
                    "fuzz {kind} --count 2304 --keep-alive --out found.yaml {}",
                    test_solver("right")
                ),
                0,
            )
            .stdout_has("2,304")
            .has_no_stderr();
    }
    project
        .run(&format!("fuzz grid --keep-alive {}", test_solver("predictable")), 0)
        .stderr_has("`--strict`");
    assert!(!project.path("found.yaml").exists());
}

#[test]
fn a_find_is_a_case_file_and_its_command_repeats_it() {
    let project = Project::new();
    let found = project
        .run(&format!("fuzz wall --seed 9 --count 1000 --keep-alive {}", test_solver("faulty")), 1)
        .stdout;
    project.write("cases/a.yaml", &found);
    project.run("run", 0);
    let command = found.lines().find_map(|line| line.strip_prefix("# to repeat this: ")).unwrap();
    assert_eq!(project.shell(&format!("{command} -j 1")).exited(1).stdout, found);
}

#[test]
fn shrinking_keeps_the_reason() {
    let project = Project::new();
    // The first setup that it is sent crashes it, and so does any with a jarl. The rest are unreadable.
    project.write(
        "solver.sh",
        "read line; if mkdir asked 2>/dev/null; then exit 1; fi; case $line in *J*) exit 1;; esac",
    );
    project
        .run("fuzz wall -j 1 --count 1 --seed 4 --protocol text --solver 'sh solver.sh'", 1)
        .stdout_has("(crash)");
}

#[test]
fn a_flaky_or_missing_program_is_named_as_such() {
    snapshot_messages!();
    let project = Project::new();
    project.write("solver.sh", "if mkdir asked 2>/dev/null; then exit 1; fi; echo vikings");
    project.run("fuzz wall -j 1 --count 50 --solver 'sh solver.sh'", 1).record_notes();
    project.run("fuzz wall --count 5 --solver ./missing", 2).record_notes();
}

#[test]
fn a_find_says_what_it_was_shrunk_from_only_if_it_was() {
    snapshot_messages!();
    let project = Project::new();
    project.run("fuzz wall --count 1 --solver false", 1).record_output();
    project.write("solver.sh", "if mkdir asked 2>/dev/null; then exit 1; fi; echo vikings");
    project.run("fuzz wall --count 1 --solver 'sh solver.sh'", 1).record_output();
}

#[test]
fn only_a_program_with_no_answer_to_the_first_setup_is_told_to_check_its_command() {
    const HINT: &str = "`--protocol`";
    let project = Project::new();
    project.run("fuzz wall --count 1 --solver false", 1).stderr_has(HINT);
    project.run("fuzz wall --count 1 --solver 'echo stalemate'", 1).output_lacks(HINT);
}

#[test]
fn only_a_kept_program_that_times_out_is_told_to_flush() {
    let project = Project::new();
    let fuzz = "fuzz grid --count 1 --timeout 0.01 --solver 'sleep 100'";
    project.run(&format!("{fuzz} --keep-alive"), 1).stderr_has("flush=True");
    project.run(fuzz, 1).output_lacks("flush=True");
}

#[test]
fn strict_fails_a_program_that_never_varies() {
    snapshot_messages!();
    let project = Project::new();
    let fuzz = "fuzz grid --strict --keep-alive --format json";
    let found = project.run(&format!("{fuzz} {}", test_solver("predictable")), 1);
    assert_eq!(found.json()["never_varies"], true);
    assert_eq!(found.json()["counterexample"]["never_varies"], true);
    found.record_notes();
    project.run(&format!("{fuzz} {}", test_solver("right")), 0);
}

#[test]
fn json_has_the_verdict_the_counterexample_and_the_likely_faults() {
    let project = Project::new();
    let flags = "fuzz grid --format json --keep-alive";
    let found = project.run(&format!("{flags} {}", test_solver("faulty")), 1).json();
    assert_eq!(found["verdict"], "failed");
    assert_ne!(found["counterexample"]["answer"], found["counterexample"]["right_answer"]);
    assert!(found["likely_faults"].to_string().contains("grid-straight-line"), "{found}");
    let passed = project.run(&format!("{flags} {}", test_solver("right")), 0).json();
    assert_eq!((&passed["verdict"], &passed["counterexample"]), (&"passed".into(), &().into()));
}
