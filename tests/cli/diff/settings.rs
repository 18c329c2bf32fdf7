//! `diff` compares what each side's own settings would run.

use serde_json::json;

use super::{changed, listed};
use crate::project::*;

const FILE: &str = ".config/holmgang.yaml";

// No known fault is about a variant, so only the changes decide how these exit.
const DUEL: &str =
    "- {name: duel, tags: quick, wall: {vikings: J, saxons: E, fighters: {J: {health: 99}}}}\n";
const HYDRA: &str = "- {name: beast, tags: slow, hydra: {heads: 8, regrow: 2, swords: [-9, /3]}}\n";

/// Both sides have the same cases.
fn with_settings(old: &str, new: &str) -> Project {
    let project = changed(DUEL, DUEL);
    for (side, settings) in [("old", old), (".", new)] {
        project.write(&format!("{side}/cases/b.yaml"), HYDRA);
        project.write(&format!("{side}/{FILE}"), settings);
    }
    project
}

#[track_caller]
fn assert_lists(project: &Project, flags: &str, expected: &str) {
    let code = i32::from(expected.contains('!'));
    let diff = project.run(&format!("diff old --format json {flags}"), code).json();
    assert_eq!(listed(&diff), expected, "{}", project.read(FILE));
}

#[test]
fn a_case_that_is_no_longer_selected_is_weaker_whatever_the_cause() {
    for setting in [
        "kind: [wall]",
        "tag: [quick]",
        "exclude-tag: [slow]",
        "filter: [du]",
        "paths: [cases/a.yaml]",
    ] {
        let project = with_settings("", setting);
        assert_lists(&project, "", "beast deselected!");
        assert_eq!(project.run("diff old --format json", 1).json()["changes"][0]["cause"], setting);
        assert_lists(&project, "--no-config", "");
        assert_lists(&with_settings(setting, ""), "", "beast selected");
        assert_lists(&with_settings(setting, setting), "", "");
    }
    let any_tag = "tag: [quick, slow]\n";
    let project = with_settings(any_tag, &format!("{any_tag}all-tags: true"));
    assert_lists(&project, "", "duel deselected!, beast deselected!");
    let project = with_settings("", "shard: 1/1000");
    assert_lists(&project, "", "shard setting_weakened!, duel deselected!, beast deselected!");
    assert_lists(&with_settings("", "kind: wall"), "cases", "beast deselected!");
}

#[test]
fn an_edit_of_a_case_can_deselect_it_too() {
    let project = with_settings("exclude-tag: slow", "exclude-tag: slow");
    project.write("cases/a.yaml", DUEL.replace("quick", "slow"));
    assert_lists(&project, "", "duel deselected!, duel tags_changed");

    let project = with_settings("filter: duel", "filter: duel");
    project.write("cases/a.yaml", DUEL.replace("duel", "fight"));
    assert_lists(&project, "", "fight deselected!, fight renamed");
}

#[test]
fn a_case_that_no_run_takes_is_no_loss_and_no_cover() {
    let project = with_settings("exclude-tag: slow", "exclude-tag: slow");
    project.write("cases/b.yaml", DUEL.replace("quick", "slow").replace("duel", "twin"));
    assert_lists(&project, "", "beast removed, twin added");
    project.write("old/cases/b.yaml", project.read("cases/b.yaml"));
    std::fs::remove_file(project.path("cases/a.yaml")).unwrap();
    assert_lists(&project, "", "duel removed!");
}

#[test]
fn a_deselected_case_catches_no_faults() {
    let project = changed(&[PASSING, DUEL].concat(), &[PASSING, DUEL].concat());
    project.write(FILE, "filter: duel");
    assert_ne!(project.run("diff old --format json", 1).json()["faults_lost"], json!([]));
}

#[test]
fn each_profile_that_both_sides_have_is_compared() {
    let old = "profiles: {ci: {seed: 1}, gone: {min-cases: 9}}";
    let project = with_settings(old, "profiles: {ci: {kind: wall}, new: {kind: hydra}}");
    assert_lists(&project, "", "beast deselected!");
    assert_eq!(project.run("diff old --format json", 1).json()["changes"][0]["profile"], "ci");
    assert_lists(&project, "--profile new", "duel deselected!");

    let nightly = "{exclude-tag: slow, profiles: {nightly: {exclude-tag: []}, quick: {seed: 1}}}";
    let project = with_settings(nightly, nightly);
    std::fs::remove_file(project.path("cases/b.yaml")).unwrap();
    assert_lists(&project, "", "beast removed!");
    assert_lists(&project, "--profile quick", "beast removed");
}

#[test]
fn a_weakening_in_one_more_profile_has_another_code() {
    let code = |new: &str| {
        let project = with_settings("profiles: {a: {}, b: {}}", new);
        project.run("diff old --format json", 1).json()["accept_code"].take()
    };
    assert_ne!(
        code("profiles: {a: {kind: wall}, b: {}}"),
        code("profiles: {a: {kind: wall}, b: {kind: wall}}")
    );
}

#[test]
fn a_looser_gate_is_listed_once_with_its_place_and_both_values() {
    snapshot_messages!();
    let profiles = "profiles: {ci: {seed: 1}}\n";
    let project =
        with_settings(&format!("min-cases: 2\n{profiles}"), &format!("{profiles}min-cases: 1"));
    let change = json!({
        "name": "min-cases", "change": "setting_weakened", "weaker": true, "file": FILE, "line": 2,
        "before": 2, "after": 1,
    });
    assert_eq!(project.run("diff old --format json", 1).json()["changes"], json!([change]));

    std::fs::remove_file(project.path(FILE)).unwrap();
    project.run("diff old", 1).record_output();
    assert_lists(&with_settings("min-cases: 1", "min-cases: 2"), "", "");
}

#[test]
fn a_skipped_case_counts_where_the_settings_include_it() {
    let skipped = HYDRA.replace("{name", "{skip: slow, name");
    let project = with_settings("include-skipped: true", "include-skipped: true");
    project.write("old/cases/b.yaml", &skipped);
    std::fs::remove_file(project.path("cases/b.yaml")).unwrap();
    assert_lists(&project, "", "beast removed!");
    project.write("cases/b.yaml", &skipped);
    project.write(FILE, "");
    assert_lists(&project, "", "include-skipped setting_weakened!, beast skipped!");
}

#[test]
fn many_cases_with_one_cause_are_one_line() {
    snapshot_messages!();
    let project = with_settings("", "kind: grid");
    let ran = project.run("diff old", 1).record_output();
    assert_eq!(ran.stdout.matches("deselected").count(), 1);
}

#[test]
fn with_old_settings_that_cannot_be_read_every_case_is_compared() {
    snapshot_messages!();
    let project = with_settings("knid: wall", "kind: wall");
    assert_lists(&project, "", "");
    project.run("diff old", 0).record_notes();
    std::fs::remove_file(project.path("cases/b.yaml")).unwrap();
    assert_lists(&project, "", "beast removed!");

    with_settings("paths: [cases, csaes]", "paths: [cases]").run("diff old", 0);
    with_settings("", "knid: wall").run("diff old", 2);
}

#[test]
fn a_broken_file_that_no_run_reads_any_more_stops_nothing() {
    let project = with_settings("", "paths: [cases/a.yaml]");
    project.write("cases/b.yaml", "- [");
    assert_lists(&project, "", "beast removed!");
}

#[test]
fn settings_above_both_sides_hold_for_both() {
    let project = Project::new();
    project.write(FILE, "exclude-tag: slow");
    for side in ["old", "new"] {
        project.write(&format!("{side}/cases/a.yaml"), [DUEL, HYDRA].concat());
    }
    assert_eq!(listed(&project.run_in("new", "diff ../old --format json", 0).json()), "");
}

#[test]
fn a_removal_is_weaker_only_in_the_shard_that_had_the_case() {
    let mut lists = Vec::new();
    for shard in ["shard: 1/2", "shard: 2/2"] {
        let project = with_settings(shard, shard);
        std::fs::remove_file(project.path("cases/b.yaml")).unwrap();
        let output = project.command("diff old --format json").output().unwrap();
        lists.push(listed(&serde_json::from_slice(&output.stdout).unwrap()));
    }
    lists.sort();
    assert_eq!(lists, ["beast removed", "beast removed!"]);
}

#[test]
fn faults_beyond_the_published_puzzle_count_if_either_side_asks_for_them() {
    let gained = |new_settings: &str| {
        let open_ranks = "- wall: {vikings: MBMJM, saxons: FKWEF, close_ranks: false}\n";
        let project = changed(DUEL, &[DUEL, open_ranks].concat());
        project.write(FILE, new_settings);
        project.write(&format!("old/{FILE}"), "");
        project.run("diff old --format json", 0).json()["faults_gained"].clone()
    };
    assert_eq!(gained(""), json!([]));
    assert_ne!(gained("extended: true"), json!([]));
}

#[test]
fn a_case_that_only_a_profile_gains_is_not_listed_as_that_profiles() {
    let settings = "{paths: [cases/a.yaml], profiles: {all: {paths: [cases]}}}";
    let project = with_settings(settings, settings);
    project.write("cases/c.yaml", DUEL.replace("duel", "twin"));
    let diff = project.run("diff old --format json", 0).json();
    assert_eq!(listed(&diff), "twin added");
    assert_eq!(diff["changes"][0].get("profile"), None);
}
