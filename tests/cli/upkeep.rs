//! Looking after a suite: its marks, its tags and its repeats.

use serde_json::json;

use crate::project::*;

const MARKED: &str = "\
- {name: a, tags: [Slow, big], wall: {vikings: J, saxons: E}, expect: vikings}
- {name: b, tags: slow, wall: {vikings: B, saxons: W}, expect: vikings, skip: later}
- {name: c, wall: {vikings: B, saxons: E}, expect: draw, xfail: disputed}
";

const REPEATED: &str = "\
- {name: d, hydra: {heads: 8, regrow: 2, swords: [-9, -1]}, expect: [-1, -9]}
- {name: e, hydra: {heads: 8, regrow: 2, swords: [-1, -9]}, expect: [-1, -9]}
- {name: f, wall: {vikings: J, saxons: E}, expect: vikings}
";

#[test]
fn list_shows_marks_and_counts_tags() {
    snapshot_messages!();
    let project = Project::with(MARKED);
    project.run("list", 0).record_output();
    let listed = project.run("list --format json", 0).json();
    assert_eq!([&listed[1]["skip"], &listed[2]["xfail"]], ["later", "disputed"]);
    assert_eq!(project.run("list --tags", 0).stdout, "1  big\n2  Slow\n");
    let counts = project.run("list --tags --exclude-tag big --format json", 0).json();
    assert_eq!(counts, json!([{"tag": "slow", "cases": 1}]));
}

#[test]
fn list_groups_the_repeats_of_the_selection() {
    snapshot_messages!();
    let project = Project::with(MARKED);
    project.write("cases/b.yaml", REPEATED);
    let groups = project.run("list --repeats --format json", 0).json();
    let names = [&groups[0][0], &groups[0][1], &groups[1][0], &groups[1][1]];
    assert_eq!(names.map(|case| &case["name"]), ["a", "f", "d", "e"]);
    project.run("list --repeats --kind wall", 0).record_output().output_lacks("hydra");
}

#[test]
fn skipped_cases_can_be_included_in_all_shards_or_none() {
    let project = Project::with(MARKED);
    project.run("run", 0);
    assert!(project.report()["selection"].get("include_skipped").is_none());
    project.run("run --include-skipped", 1);
    assert_eq!(project.column("status"), "pass, fail, xfail");
    assert_eq!(project.report()["selection"]["include_skipped"], true);
    assert!(!holmgang::Suite::new([project.path("cases")]).include_skipped(true).run().passed());

    project.run("run --filter a --shard 1/2 --report-dir one", 0);
    project.run("run --filter a --shard 2/2 --report-dir two --include-skipped", 0);
    project.run("merge one/report.json two/report.json", 2).stderr_has("`--include-skipped`");
}

#[test]
fn including_skipped_cases_keeps_to_the_scope() {
    let project = Project::with(
        "- {wall: {vikings: J, saxons: E}, skip: later}\n\
         - {wall: {vikings: J, saxons: E, close_ranks: false}, skip: later}\n",
    );
    let suite = holmgang::Suite::new([project.path("cases")]).include_skipped(true);
    let report = suite.wall(|battle| battle.fight().winner()).run();
    let statuses: Vec<_> = report.cases().map(|case| case.status()).collect();
    assert_eq!(statuses, [holmgang::Status::Pass, holmgang::Status::Skip]);
}

#[test]
fn add_warns_of_a_repeat_anywhere_in_the_suite() {
    snapshot_messages!();
    let project = Project::new();
    let add = |file: &str, heads: u32| {
        project.run(&format!("add {file} hydra --heads {heads} --regrow 2 --swords -1,-9"), 0)
    };
    add("outside.yaml", 8).has_no_stderr();
    project.write("cases/a.yaml", "[broken");
    project.write("cases/b.yaml", REPEATED);
    add("cases/c.yaml", 8).record_notes();
    add("./cases/c.yaml", 9).has_no_stderr();
}

#[test]
fn add_refuses_the_tags_that_a_case_file_calls_ambiguous() {
    snapshot_messages!();
    for tag in ["a,b", "a b"] {
        let project = Project::with(&format!("tags: {tag}\ncases:\n{PASSING}"));
        project.run("list", 2).record_notes();
        let add = format!("add new/b.yaml wall --vikings J --saxons E --tag '{tag}'");
        project.run(&add, 2).record_notes();
        assert!(!project.path("new").exists());
    }
}
