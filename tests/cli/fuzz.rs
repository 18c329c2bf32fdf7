//! `fuzz`, against the project's own right and faulty programs.

use crate::project::*;

/// Hunts with 20 seeds, and returns the setup of each find.
fn finds(kind: &str) -> Vec<serde_json::Value> {
    let project = Project::new();
    let is_found = |seed: &u32| {
        project
            .command(&format!(
                "fuzz {kind} --seed {seed} --keep-alive --out cases/a.yaml {}",
                test_solver("faulty")
            ))
            .output()
            .unwrap()
            .status
            .code()
            == Some(1)
    };
    let found = (0..20).filter(is_found).count();
    assert!(found >= 19, "only {found} of 20 seeds found the fault");
    project.run("run", 0);
    let setups: Vec<_> =
        timeless_cases(&project.report()).into_iter().map(|case| case["setup"].clone()).collect();
    assert!(!project.column("name").contains(" (2)"), "a find was saved twice");
    project.run(&format!("run {}", test_solver("faulty")), 1).says(" 0 passed");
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
    assert!(finds("grid").iter().all(|setup| setup["map"].as_array().unwrap().len() == 3));
}

#[test]
fn a_right_program_is_never_accused() {
    let project = Project::new();
    for (kind, tried) in [("wall", "5,000"), ("grid", "2,304"), ("hydra", "5,000")] {
        project
            .run(&format!("fuzz {kind} --keep-alive --out found.yaml {}", test_solver("right")), 0)
            .says(tried)
            .never_says("warning");
    }
    project
        .run(&format!("fuzz grid --keep-alive {}", test_solver("predictable")), 0)
        .says("never varies");
    assert!(!project.path("found.yaml").exists());
}

#[test]
fn a_find_is_a_case_file_and_its_command_repeats_it() {
    let project = Project::new();
    let found = project
        .run(&format!("fuzz wall --seed 9 --keep-alive {}", test_solver("faulty")), 1)
        .stdout;
    project.write("cases/a.yaml", &found);
    project.run("run", 0);
    let command =
        found.lines().find_map(|line| line.strip_prefix("# to repeat this hunt: ")).unwrap();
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
        .says("(crash)");
}

#[test]
fn a_flaky_or_missing_program_is_named_as_such() {
    let project = Project::new();
    project.write("solver.sh", "if mkdir asked 2>/dev/null; then exit 1; fi; echo vikings");
    project.run("fuzz wall -j 1 --solver 'sh solver.sh'", 1).says("flaky");
    project.run("fuzz wall --solver ./missing", 2).says("can't be started");
}
