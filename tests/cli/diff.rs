//! `diff`: what a change did to a suite.

#[cfg(unix)]
mod git;
mod properties;
mod settings;

use serde_json::{Value, json};

use crate::project::*;

// No known fault is about a variant, so only the changes decide how these exit.
const WALL: &str = "wall: {vikings: J, saxons: E, fighters: {J: {health: 99}}}";
const OTHER_WALL: &str = "wall: {vikings: JJ, saxons: E, fighters: {J: {health: 99}}}";
const HYDRA: &str = "hydra: {heads: 8, regrow: 2, swords: [-9, -1, /3]}";
const GRID: &str = "grid: {direction: 8, map: '.#../.@../....'}";

/// A project that holds `new`, with `old` in the folder of that name.
fn changed(old: &str, new: &str) -> Project {
    let project = Project::with(new);
    project.write("old/cases/a.yaml", old);
    project
}

/// Each change as `NAME CHANGE`, with a `!` if it weakens the suite.
fn listed(diff: &Value) -> String {
    let show = |change: &Value| {
        let mark = if change["weaker"] == true { "!" } else { "" };
        let [name, kind] = ["name", "change"].map(|key| change[key].as_str().unwrap());
        format!("{name} {kind}{mark}")
    };
    diff["changes"].as_array().unwrap().iter().map(show).collect::<Vec<_>>().join(", ")
}

impl Ran {
    /// The JSON of `diff` has this change at `FILE:LINE`.
    #[track_caller]
    fn has_change(self, kind: &str, place: &str) -> Self {
        let diff = self.json();
        let is_it = |change: &Value| {
            let file = change["file"].as_str().unwrap();
            change["change"] == kind && format!("{file}:{}", change["line"]) == place
        };
        assert!(diff["changes"].as_array().unwrap().iter().any(is_it), "{diff}");
        self
    }

    #[track_caller]
    fn has_no_change(self) -> Self {
        assert_eq!(self.json()["changes"], json!([]));
        self
    }
}

/// Each of `old` and `new` has the keys of one case.
#[track_caller]
fn assert_changes(old: &[String], new: &[String], expected: &str) {
    let file = |cases: &[String]| -> String {
        let lines = cases.iter().map(|case| format!("- {{{case}}}\n"));
        lines.chain([PASSING.to_owned()]).collect()
    };
    let code = if expected.contains('!') { 1 } else { 0 };
    let diff = changed(&file(old), &file(new)).run("diff old --format json", code).json();
    assert_eq!(listed(&diff), expected, "from {old:?} to {new:?}");
}

fn case(name: &str, setup: &str, rest: &str) -> String {
    format!("name: {name}, {setup}, {rest}")
}

#[test]
fn an_expect_is_compared_by_what_it_asserts() {
    const BOTH: &str = "{outcomes: ['@#../..../....', '.#@./..../....']}";
    const ROUNDS: &str = "{winner: vikings, rounds: 3}";
    for (setup, old, new, expected) in [
        (WALL, "vikings", "{winner: Viking victory}", ""),
        (WALL, "draw", "{winner: draw, survivors: [], health: []}", ""),
        (WALL, ROUNDS, "vikings", "a expect_weakened!"),
        (WALL, "vikings", "", "a expect_weakened!"),
        (WALL, "vikings", ROUNDS, "a expect_strengthened"),
        (WALL, ROUNDS, "{winner: vikings, rounds: 4}", "a expect_changed"),
        (WALL, ROUNDS, "{winner: vikings, survivors: J}", "a expect_changed!"),
        (WALL, ROUNDS, "draw", "a expect_changed"),
        (HYDRA, "{moves: 2, plan: [-1, -9]}", "[1, -9+2]", ""),
        (HYDRA, "[-1, -1, -9]", "[-1 x2, -9]", ""),
        (HYDRA, "[-1, -9]", "{moves: 2}", "a expect_weakened!"),
        (HYDRA, "{moves: 2}", "[-1, -9]", "a expect_strengthened"),
        (HYDRA, "[-1, -9]", "[-9, -1]", "a expect_changed"),
        (HYDRA, "[-1, -9]", "impossible", "a expect_changed"),
        (GRID, BOTH, "{outcomes: ['.#@./..../....', '@#../..../....']}", ""),
        (GRID, BOTH, "'@#../..../....'", "a expect_weakened!"),
        (GRID, BOTH, "'.#../@.../....'", "a expect_changed!"),
        (GRID, "'.#@./..../....'", "'@#../..../....'", "a expect_changed"),
    ] {
        let [old, new] = [old, new].map(|expect| case("a", setup, &format!("expect: {expect} ")));
        assert_changes(&[old], &[new], expected);
    }
}

#[test]
fn marks_and_tags_are_compared_by_what_they_do() {
    for (old, new, expected) in [
        ("", "skip: slow", "a skipped!"),
        ("", "xfail: wrong", "a skipped!"),
        ("xfail: wrong", "skip: slow", "a skipped!"),
        ("skip: slow", "", "a unskipped"),
        ("skip: slow", "skip: very slow, description: new", ""),
        ("tags: [x, Y]", "tags: [y, x]", ""),
        ("tags: [x, y]", "tags: [x]", "a tags_changed"),
    ] {
        assert_changes(&[case("a", WALL, old)], &[case("a", WALL, new)], expected);
    }
}

#[test]
fn cases_are_followed_by_content_and_then_by_name() {
    let weak = |name| case(name, WALL, "expect: vikings");
    let strong = |name| case(name, WALL, "expect: {winner: vikings, rounds: 10}");
    let skipped = |name| strong(name) + ", skip: true";
    assert_changes(&[weak("a")], &[weak("b")], "b renamed");
    assert_changes(&[weak("a")], &[], "a removed!");
    assert_changes(&[skipped("a")], &[], "a removed");
    assert_changes(&[weak("a"), strong("b")], &[strong("b")], "a removed");
    assert_changes(&[weak("a"), strong("b")], &[weak("a")], "b removed!");
    assert_changes(&[weak("a"), skipped("b")], &[skipped("b")], "a removed!");
    assert_changes(&[weak("a"), weak("b")], &[weak("b"), weak("c"), weak("a")], "c added");
    assert_changes(&[weak("a"), strong("b")], &[strong("a"), weak("b")], "a renamed, b renamed");
    assert_changes(&[strong("a"), strong("b")], &[strong("a"), weak("b")], "b expect_weakened!");

    let elsewhere = || case("a", OTHER_WALL, "expect: vikings");
    assert_changes(&[weak("a")], &[elsewhere()], "a setup_changed");
    assert_changes(&[strong("a")], &[elsewhere()], "a expect_weakened!, a setup_changed");
    assert_changes(&[weak("a")], &[case("a", HYDRA, "expect: impossible")], "a removed!, a added");
    assert_changes(&[HYDRA.to_owned()], &[HYDRA.replace("-9, -1", "-1, -9")], "");

    let regrowing = |setup: &str| case("a", setup, "expect: [-1, -9]");
    let faster = HYDRA.replace("regrow: 2", "regrow: 3");
    assert_changes(&[regrowing(HYDRA)], &[regrowing(&faster)], "a setup_changed");
}

#[test]
fn twins_are_paired_so_that_the_fewest_are_weakened() {
    let twin = |name, fields: &str| case(name, WALL, &format!("expect: {{winner: v, {fields}}}"));
    assert_changes(
        &[twin("a", ""), twin("b", "rounds: 3")],
        &[twin("a", "rounds: 3, survivors: J"), twin("b", "survivors: J")],
        "a expect_strengthened, b expect_strengthened, a renamed, b renamed",
    );
    assert_changes(
        &[twin("a", ""), twin("b", "rounds: 3, survivors: J")],
        &[twin("a", "rounds: 3")],
        "b removed!, a expect_strengthened",
    );
    assert_changes(
        &[twin("a", "rounds: 3")],
        &[twin("b", "rounds: 4"), twin("c", "rounds: 3, survivors: J")],
        "c expect_strengthened, b added, c renamed",
    );
}

#[test]
fn json_has_the_place_and_both_values() {
    let old = "- {name: good, wall: {vikings: J, saxons: E}, expect: {winner: v, rounds: 10}}\n";
    let diff = changed(old, &format!("\n{PASSING}")).run("diff old --format json", 1).json();
    let change = json!({
        "name": "good", "change": "expect_weakened", "weaker": true, "file": "cases/a.yaml",
        "line": 2, "before": {"winner": "vikings", "rounds": 10}, "after": {"winner": "vikings"},
    });
    let whole = json!({
        "format": 1, "version": env!("CARGO_PKG_VERSION"), "outcome": "failed", "old": "old",
        "changes": [change], "faults_lost": [], "faults_gained": [], "problems": [],
        "accept_code": diff["accept_code"].as_str().unwrap(), "accepted": false, "warnings": [],
    });
    assert_eq!(diff, whole);
}

#[test]
fn a_lost_fault_alone_makes_the_suite_weaker() {
    snapshot_messages!();
    let hydra =
        |heads| format!("- {{name: a, hydra: {{heads: {heads}, regrow: 2, swords: [-9, -1]}}}}");
    let project = changed(&hydra(8), &hydra(9));
    let diff = project.run("diff old --format json", 1).json();
    assert_eq!(listed(&diff), "a setup_changed");
    assert_ne!(diff["faults_lost"], json!([]));
    project.run("diff old", 1).record_output();
}

#[test]
fn many_alike_are_one_line_and_long_lists_are_cut() {
    snapshot_messages!();
    let line = |number| format!("- {{name: n{number}, {WALL}, skip: reason {number}}}\n");
    let cases: String = (0..40).map(line).collect();
    let project = changed(&cases.replace("skip:", "description:"), PASSING);
    project.write("cases/b.yaml", cases);
    let screen = project.run("diff old", 1).stdout;
    let lines: Vec<_> = screen.lines().collect();
    // Between these are 24 more rows like the first.
    record([&lines[..3], &lines[3 * 25..]].concat().join("\n"));
}

#[test]
fn what_cannot_be_read_on_the_new_side_is_an_error() {
    snapshot_messages!();
    let ran = changed(PASSING, BROKEN).run("diff old --format json", 2);
    let diff = ran.record_notes().json();
    assert!(diff["problems"][0].as_str().unwrap().contains("cases/a.yaml:1"));
    assert_eq!((&diff["outcome"], &diff["changes"]), (&json!("error"), &json!([])));
    changed(BROKEN, BROKEN).run("diff old", 2);
}

#[test]
fn what_could_not_be_read_may_be_repaired_but_not_removed() {
    let repaired = BROKEN.replace("vikings: K", "vikings: M");
    let unnamed = |case: &str| case.replace("name: broken, ", "");
    let repeat = FAILING.replace("bad", "good");
    for (old, new, expected) in [
        (BROKEN, &*repaired, "broken added"),
        (BROKEN, "", "broken removed!"),
        (BROKEN, FAILING, "broken removed!, bad added"),
        (&unnamed(BROKEN), &unnamed(&repaired), "M v E added"),
        (&unnamed(BROKEN), "", "(case at line 2) removed!"),
        (&repeat, FAILING, "bad added"),
        (&repeat, "", "good removed!"),
        ("- [", FAILING, "good added, bad added"),
    ] {
        let project = changed(&[PASSING, old].concat(), &[PASSING, new].concat());
        let code = i32::from(expected.contains('!'));
        let diff = project.run("diff old --format json", code).output_lacks("old/cases").json();
        assert_eq!(listed(&diff), expected, "from {old} to {new}");
        assert_eq!(diff["warnings"].as_array().unwrap().len(), 1);
    }

    let project = changed(PASSING, PASSING);
    project.write("old/cases/b.yaml", "- [");
    assert_eq!(listed(&project.run("diff old --format json", 1).json()), "(file) removed!");
}

#[test]
fn a_repair_hides_no_other_weakening() {
    let repaired = BROKEN.replace("vikings: K", "vikings: M");
    let project = changed(&[BROKEN, PASSING].concat(), &repaired);
    assert_eq!(
        listed(&project.run("diff old --format json", 1).json()),
        "good removed!, broken added"
    );
}

#[test]
fn a_case_may_not_become_a_failure_that_a_baseline_would_excuse() {
    let right = |name| case(name, WALL, "expect: vikings");
    let wrong = |name| case(name, WALL, "expect: saxons");
    assert_changes(&[right("a"), wrong("b")], &[wrong("a"), wrong("b")], "a expect_changed!");
    assert_changes(&[right("a"), wrong("b")], &[right("a"), right("b")], "b expect_changed");

    let broken = PASSING.replace("expect: vikings", "expect: saxons");
    let project = changed(PASSING, &broken);
    for side in ["old", "."] {
        project.write(
            &format!("{side}/.config/holmgang.yaml"),
            "{baseline: b/report.json, allow-known: true}",
        );
    }
    project.run("diff old", 0);
    project.run("run --no-config --report-dir b", 1);
    project.run("run", 0);
    assert_eq!(listed(&project.run("diff old --format json", 1).json()), "good expect_changed!");
}

#[test]
fn a_code_accepts_exactly_its_weakenings() {
    snapshot_messages!();
    let other = PASSING.replace("good", "other").replace("vikings: J", "vikings: JJ");
    let project = changed(&[PASSING, FAILING, &other].concat(), &[PASSING, &other].concat());
    let code_now = || project.run("diff old --format json", 1).json()["accept_code"].take();
    let code = code_now();
    let accept = format!("diff old --accept {}", code.as_str().unwrap());
    project.run("diff old", 1).stdout_has(&format!("Holmgang-Accept: {}", code.as_str().unwrap()));
    project.run(&accept, 0).record_output();
    let diff = project.run(&format!("{accept} --format json"), 0).json();
    assert_eq!(listed(&diff), "bad removed!");
    assert_eq!((&diff["outcome"], &diff["accepted"]), (&json!("passed"), &json!(true)));
    project.run("diff old --accept 000000000000", 1);

    // Lines move on both sides.
    project.write("old/cases/a.yaml", ["\n\n", &other, FAILING, PASSING].concat());
    project.write("cases/a.yaml", ["# a note\n", &other, PASSING].concat());
    assert_eq!(code_now(), code);

    project.write("cases/a.yaml", PASSING);
    assert_ne!(code_now(), code);
    project.run(&accept, 1);

    project.write(".config/holmgang.yaml", format!("accept: {}", code_now()));
    project.run("diff old", 2);
    assert!(
        changed(PASSING, PASSING).run("diff old --format json", 0).json()["accept_code"].is_null()
    );
}

#[test]
fn a_path_may_be_missing_on_one_side_only() {
    snapshot_messages!();
    let project = changed(PASSING, PASSING);
    project.write("more/b.yaml", FAILING);
    project.write("old/gone/b.yaml", FAILING);
    project.run("diff old cases more --format json", 0).has_change("added", "more/b.yaml:1");
    project.run("diff old gone --format json", 1).has_change("removed", "gone/b.yaml:1");
    project.run("diff old more", 2).record_notes();
    project.run("diff old cases nowhere", 2).record_notes();
    project.run("diff old -", 2).record_notes();
    project.run("diff -- --old", 2).record_notes();
}

#[test]
fn a_suite_is_never_compared_with_itself_by_mistake() {
    snapshot_messages!();
    let project = changed(&[PASSING, FAILING].concat(), PASSING);
    project.run("diff old . --format json", 1).has_change("removed", "cases/a.yaml:2");
    project.run(&format!("diff old '{}'", project.path("cases").display()), 1);
    project.write(".config/holmgang.yaml", "paths: [cases]");
    project.run("diff old", 1);

    let mut from_sibling = project.command("diff ../old ../cases");
    project.write("new/README", "");
    let ran = Ran::from(from_sibling.current_dir(project.path("new")).output().unwrap());
    ran.exited(2).record_notes();
}

#[test]
fn each_side_has_the_paths_of_its_own_settings() {
    let project = changed(PASSING, PASSING);
    project.write("more/b.yaml", FAILING);
    project.write("old/more/b.yaml", FAILING);
    project.write("old/.config/holmgang.yaml", "paths: [cases, more]");
    project.write(".config/holmgang.yaml", "{paths: [cases], profiles: {ci: {format: json}}}");
    assert_eq!(listed(&project.run("diff old --profile ci", 1).json()), "bad deselected!");
    project.run("diff old cases", 0);
    project.run("diff old --no-config", 0);
}

#[test]
fn from_a_folder_below_the_old_side_has_the_cases_beside_its_settings() {
    let project = Project::new();
    for side in ["old", "new"] {
        project.write(&format!("{side}/cases/a.yaml"), PASSING);
        project.write(&format!("{side}/cases/b.yaml"), FAILING);
        project.write(&format!("{side}/below/notes.txt"), "");
    }
    project.write("old/.config/holmgang.yml", "seed: 1");
    project.write("new/.config/holmgang.yml", "paths: [cases/a.yaml]");
    let ran = project.run_in("new/below", "diff ../../old/below --format json", 1);
    assert_eq!(listed(&ran.json()), "bad deselected!");
}

#[test]
fn github_gets_a_summary_and_annotations_in_which_text_stays_text() {
    let old = format!("- {{name: \"<b>|\\n::error::\\e[31m\", {WALL}}}\n");
    let project = changed(&old, &old.replace("{name", "{skip: true, name"));
    let mut command = project.command("diff old --format markdown");
    command.env("GITHUB_ACTIONS", "true").env("GITHUB_STEP_SUMMARY", project.path("summary.md"));
    let ran = Ran::from(command.output().unwrap()).exited(1).output_lacks("\u{1b}");
    let ran = ran.stdout_has("| skipped | &lt;b&gt;&#124;").output_lacks("\n::error::");
    assert_eq!(project.read("summary.md"), format!("\n{}", ran.stdout));
    ran.stderr_has("::error file=cases/a.yaml,line=1,title=skipped%3A <b>");
    project.run("diff old", 1).output_lacks("\u{1b}").output_lacks("\n::error::");
}

#[test]
fn new_settings_give_the_paths_of_both_sides_only_if_the_old_one_has_no_cases_folder() {
    snapshot_messages!();
    let project = changed(FAILING, FAILING);
    project.write("more/b.yaml", PASSING);
    project.write("old/more/b.yaml", PASSING);
    project.write("new.yaml", "paths: [more]");
    project.run("diff old --config new.yaml", 1).record_output();
    std::fs::remove_dir_all(project.path("old/cases")).unwrap();
    project.run("diff old --config new.yaml --format json", 0).has_no_change();
}

#[test]
fn a_file_that_is_passed_over_is_warned_of_once() {
    let project = changed(PASSING, PASSING);
    for path in ["old/cases/lost.ymal", "old/cases/both.ymal", "cases/both.ymal"] {
        project.write(path, FAILING);
    }
    let ran = project.run("diff old", 0).stderr_has("lost.ymal");
    assert_eq!(ran.stderr.matches("both.ymal").count(), 1, "{}", ran.stderr);
}

#[cfg(unix)]
#[test]
fn an_absolute_path_may_reach_the_project_through_a_link() {
    let project = changed(&[PASSING, FAILING].concat(), PASSING);
    let outside = Project::new();
    std::os::unix::fs::symlink(project.path("."), outside.path("link")).unwrap();
    let cases = outside.path("link/cases");
    project
        .run(&format!("diff old '{}' --format json", cases.display()), 1)
        .has_change("removed", "cases/a.yaml:2");
}

#[test]
fn a_skipped_case_may_become_a_copy_of_a_failure() {
    let failure = case("red", WALL, "expect: saxons");
    let old = [failure.clone(), case("a", WALL, "expect: draw, skip: true")];
    let new = [failure, case("a", WALL, "expect: saxons, skip: true")];
    assert_changes(&old, &new, "a expect_changed");
}

/// Its cases could then be deleted unseen.
#[test]
#[cfg(target_os = "linux")]
fn an_old_file_that_may_not_be_read_is_not_taken_for_a_broken_one() {
    needs!("setpriv");
    let project = changed(PASSING, PASSING);
    project.write("old/cases/b.yaml", FAILING);
    project.write("cases/b.yaml", PASSING.replace("good", "twin"));
    let script = "chmod 0 old/cases/b.yaml
        [ $(id -u) != 0 ] || as_a_user='setpriv --bounding-set -dac_override,-dac_read_search'
        $as_a_user holmgang diff old";
    project.shell(script).exited(2).stderr_has("cases/b.yaml");
}

#[test]
#[cfg(unix)]
fn a_link_that_leads_nowhere_in_the_old_folder_is_not_dropped_unseen() {
    let project = changed(PASSING, PASSING);
    project.write("more/b.yaml", FAILING);
    project.shell("ln -s ../more cases/link; ln -s ../more old/cases/link").exited(0);
    project.run("diff old", 0);
    std::fs::remove_file(project.path("cases/link")).unwrap();
    project.run("diff old --format json", 1).has_change("removed", "cases/link:1");
}
