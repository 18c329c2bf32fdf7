//! `audit`: which known faults a suite catches.

use crate::project::*;

const STEP: &str = "- {name: step, grid: {direction: 8, map: ....@....}, expect: .@.......}\n";

#[cfg(unix)]
fn fault<'a>(audit: &'a serde_json::Value, id: &str) -> &'a serde_json::Value {
    audit["faults"].as_array().unwrap().iter().find(|fault| fault["id"] == id).expect(id)
}

#[test]
fn a_weak_suite_is_red_until_it_is_filled() {
    let project = Project::with(&format!("# mine\n{STEP}"));
    let audit = project.run("audit --format json", 1).json();
    let count = |key: &str| audit["summary"][key].as_u64().unwrap();
    assert!(count("caught") > 0 && count("missed") > 0);
    assert_eq!(count("caught") + count("missed"), count("total"));
    assert!(audit["faults"].as_array().unwrap().iter().all(|fault| fault["kind"] == "grid"));
    assert_eq!(
        project.run("audit --format json --seed 9 -j 1", 1).json()["faults"],
        audit["faults"]
    );
    project.run("audit --min-score 1", 0);
    project.run("audit --min-score 99", 1);

    project.run("audit --fill cases/a.yaml", 0);
    let filled = project.read("cases/a.yaml");
    assert!(filled.starts_with(&format!("# mine\n{STEP}")));
    project.run("audit", 0).stdout_has("100%");
    project.run("run", 0);
    project.run("audit --fill cases/a.yaml", 0);
    assert_eq!(project.read("cases/a.yaml"), filled);
}

#[test]
fn filled_cases_are_selected_by_the_same_flags_and_are_added_once() {
    let mine = STEP.replace("name: step", "name: first step, tags: [smoke, quick]");
    let other = STEP.replace("name: step", "tags: [audit, slow]");
    for flags in [
        "--tag smoke",
        "--tag smoke --tag quick --all-tags",
        "--tag slow --tag smoke --exclude-tag slow",
        "--exclude-tag audit",
        "--filter first",
    ] {
        let project = Project::with(&format!("{mine}{other}"));
        project.run(&format!("audit {flags} --fill cases/filled.yaml"), 0);
        let filled = project.read("cases/filled.yaml");
        project.run(&format!("audit {flags}"), 0).stdout_has("100%");
        project.run(&format!("audit {flags} --fill cases/filled.yaml"), 0);
        assert_eq!(project.read("cases/filled.yaml"), filled, "{flags}");
    }
}

#[test]
fn a_file_outside_the_paths_is_filled_once() {
    snapshot_messages!();
    let project = Project::with(STEP);
    project.run("audit --fill more/filled.yaml", 0).record_notes();
    let filled = project.read("more/filled.yaml");
    project.run("audit --fill more/filled.yaml", 0).record_notes();
    assert_eq!(project.read("more/filled.yaml"), filled);
}

#[test]
fn a_file_whose_own_tag_is_excluded_earns_nothing() {
    snapshot_messages!();
    let project = Project::with(STEP);
    project.write("cases/slow.yaml", format!("tags: [slow]\ncases:\n{STEP}"));
    let fill = "audit --exclude-tag slow --fill cases/slow.yaml";
    project.run(fill, 1).record_notes();
    let filled = project.read("cases/slow.yaml");
    project.run(fill, 1).record_notes();
    assert_eq!(project.read("cases/slow.yaml"), filled);
}

#[test]
#[cfg(unix)]
fn a_fault_is_caught_just_when_a_real_program_with_it_fails() {
    let project = Project::with(STEP);
    let judge = format!("run {}", test_solver("faulty"));
    let is_caught = |code| {
        fault(&project.run("audit --format json", code).json(), "grid-straight-line")["caught"]
            == true
    };
    assert!(!is_caught(1));
    project.run(&judge, 0);
    project.run("audit --fill cases/filled.yaml", 0);
    assert!(is_caught(0));
    // The program tosses a coin where it sees a tie, so only a case with no lucky answer will do.
    for _ in 0..5 {
        project.run(&judge, 1);
    }
}

#[test]
fn no_real_program_with_a_wrong_number_passes_a_filled_suite() {
    needs!("python3");
    let project = Project::with("- {wall: {vikings: J, saxons: E}, expect: vikings}\n");
    project.run("audit --fill cases/filled.yaml", 0);
    let judge = "run --solver 'python3 wall.py' --keep-alive --report none --fail-fast -j 1";
    for side in ["vikings", "saxons"] {
        let right = wall_program_that_names(side);
        project.write("wall.py", &right);
        project.run(judge, 0);
        for (letter, health) in [('J', 15), ('W', 8)] {
            let entry = |health: i32| format!(r#""{letter}": {{"health": {health},"#);
            for wrong in [health - 1, health + 1] {
                project.write("wall.py", right.replace(&entry(health), &entry(wrong)));
                project.run(judge, 1);
            }
        }
    }
}

#[test]
fn copies_of_a_case_add_nothing_to_a_minimal_suite() {
    let project = Project::with(&STEP.replace("name: step, ", "").repeat(500));
    project.run("audit --min-score 0 --minimal few.yaml", 0);
    project.run("run few.yaml", 0);
    assert_eq!(project.count("total"), 1);
}

#[test]
fn a_case_that_no_program_is_asked_catches_nothing() {
    let far = "- {grid: {direction: 7, map: '##../#@#./..#.'}, expect: '##@./#.#./..#.'}\n";
    let caught = |yaml: String, flags: &str| {
        let audit = Project::with(&yaml).run(&format!("audit --format json {flags}"), 1).json();
        audit["summary"]["caught"].as_u64().unwrap()
    };
    let skipped = "- {grid: {direction: 7, map: '##./#@#/..#'}, skip: later}\n";
    let alone = caught(STEP.into(), "");
    assert_eq!(caught([STEP, far, skipped].concat(), ""), alone);
    assert!(caught([STEP, far].concat(), "--extended") > alone);
}

#[test]
fn a_minimal_suite_catches_the_same_and_overwrites_nothing() {
    snapshot_messages!();
    let project = Project::copying(&["cases/grid"]);
    let audit = project.run("audit --minimal few/a.yaml --format json", 0).json();
    assert_ne!(audit["repeats"], serde_json::json!([]));
    project.run("audit few", 0);
    project.run("run few", 0);
    assert!(project.report()["summary"]["total"].as_u64() < Some(25));
    let few = project.read("few/a.yaml");
    project.run("audit --minimal few/a.yaml", 2).record_notes();
    assert_eq!(project.read("few/a.yaml"), few);
}

#[test]
fn a_minimal_suite_keeps_each_expectation_unless_it_is_known_to_be_wrong() {
    let project = Project::with(
        "- {name: half a tie, grid: {direction: 1, map: '.../.@./#..'}, expect: '.../@../#..'}
- {name: wrong, grid: {direction: 4, map: ....@....}, expect: .@......., xfail: a slip}
",
    );
    project.run("audit --min-score 0 --minimal few/a.yaml", 0);
    project.run("run few", 0);
    assert_eq!(project.column("status"), "pass, pass");
    let few = project.read("few/a.yaml");
    assert!(!few.contains("#@."), "the other half of the tie is in {few}");
}

#[test]
fn a_minimal_suite_numbers_the_cases_that_share_a_name() {
    let project = Project::with(STEP);
    project.write("cases/b.yaml", "- {name: step, grid: {direction: 5, map: ....@....}}\n");
    project.write("cases/c.yaml", "- {name: step, grid: {direction: 7, map: '###/#@#/###'}}\n");
    project.run("audit --min-score 0 --minimal few/a.yaml", 0);
    project.run("run few", 0);
    assert_eq!(project.column("name"), "step, step (2), step (3)");
}

#[test]
fn a_settings_file_that_asks_for_a_missing_tag_is_named() {
    snapshot_messages!();
    let project = Project::with(&STEP.replace("name: step", "tags: [quick]"));
    project.write(".config/holmgang.yaml", "tag: [quick, slow]\n");
    project.run("audit", 2).record_notes();
}

#[test]
fn filling_is_suggested_only_while_a_fault_is_missed() {
    const HINT: &str = "--fill";
    let project = Project::with(STEP);
    project.run("audit", 1).stdout_has(HINT);
    project.run("audit --fill cases/a.yaml", 0).output_lacks(HINT);
    project.run("audit", 0).output_lacks(HINT);
}

#[test]
fn an_error_or_no_case_is_exit_2() {
    snapshot_messages!();
    Project::with(&[STEP, BROKEN].concat()).run("audit --min-score 0", 2).record_notes();
    Project::with(STEP).run("audit --kind wall --min-score 0", 2);
}

#[test]
fn github_gets_the_table() {
    let project = Project::with(STEP);
    let mut command = project.command("audit");
    command.env("GITHUB_ACTIONS", "true").env("GITHUB_STEP_SUMMARY", "summary");
    Ran::from(command.output().unwrap()).exited(1);
    let summary = project.read("summary");
    assert!(summary.contains("## ❌ holmgang audit"), "{summary}");
    assert!(summary.contains("| grid |"), "{summary}");
}
