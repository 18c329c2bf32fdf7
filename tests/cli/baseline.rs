//! `--baseline`, `--allow-known` and `--min-cases`.

use crate::project::*;

const BASELINE: &str = "--baseline base/report.json";

/// The Vikings win each of these. Its number makes its setup its own.
fn case(name: &str, number: usize, rest: &str) -> String {
    format!("- {{name: {name}, wall: {{vikings: {}, saxons: F}}, {rest}}}\n", "J".repeat(number))
}

const PASS: &str = "expect: vikings";
const FAIL: &str = "expect: saxons";

/// Each list that is not empty, with the names in it.
fn changes(project: &Project) -> String {
    let comparison = &project.report()["comparison"];
    let lists = ["new_failures", "known_failures", "fixed", "newly_skipped", "added", "removed"];
    let names = |list: &str| {
        let entries = comparison[list].as_array().unwrap();
        assert!(entries.iter().all(|entry| entry["file"].is_string()));
        let names: Vec<_> = entries.iter().map(|entry| entry["name"].as_str().unwrap()).collect();
        (!names.is_empty()).then(|| format!("{list}: {}", names.join(" ")))
    };
    lists.into_iter().filter_map(names).collect::<Vec<_>>().join("; ")
}

fn with_baseline(cases: &[String]) -> Project {
    let project = Project::with(&cases.concat());
    project.command("run --report-dir base").output().unwrap();
    project
}

#[test]
fn each_change_is_in_its_list() {
    let project = with_baseline(&[
        case("breaks", 1, PASS),
        case("known", 2, FAIL),
        case("mended", 3, FAIL),
        case("hidden", 4, FAIL),
        case("deleted", 5, FAIL),
        case("same", 6, PASS),
    ]);
    let now = [
        case("known", 2, FAIL),
        case("breaks", 1, FAIL),
        case("mended", 3, PASS),
        case("hidden", 4, "skip: later"),
        case("same", 6, PASS),
        case("fresh", 7, FAIL),
    ];
    project.write("cases/a.yaml", now.concat());
    let ran = project.run(&format!("run {BASELINE} --report json,markdown"), 1);
    assert_eq!(
        changes(&project),
        "new_failures: breaks fresh; known_failures: known; fixed: mended; newly_skipped: hidden; added: fresh; removed: deleted"
    );
    for text in [ran.stdout, project.read("reports/summary.md")] {
        assert!(text.find("breaks").unwrap() < text.rfind("known").unwrap(), "{text}");
    }
    project.run(&format!("run {BASELINE} --allow-known"), 1);
}

#[test]
fn a_case_is_followed_by_its_setup_and_not_by_its_name() {
    let project = with_baseline(&[case("old", 1, FAIL), case("reused", 2, FAIL)]);
    std::fs::remove_file(project.path("cases/a.yaml")).unwrap();
    project.write("cases/moved/b.yaml", case("renamed", 1, FAIL) + &case("reused", 3, FAIL));
    project.run(&format!("run {BASELINE} --allow-known"), 1);
    assert_eq!(
        changes(&project),
        "new_failures: reused; known_failures: renamed; added: reused; removed: reused"
    );
}

#[test]
fn a_failure_is_known_just_if_its_setup_expect_and_mark_failed() {
    let project = with_baseline(&[
        case("wrong", 1, FAIL),
        case("right", 1, PASS),
        case("marked", 2, "expect: vikings, xfail: disputed"),
    ]);
    for (now, code) in [
        (case("copy", 1, FAIL) + &case("another", 1, "expect: {winner: Saxon victory}"), 0),
        (case("wrong", 1, "expect: draw"), 1),
        (case("wrong", 1, "expect: {winner: saxons, rounds: 2}"), 1),
        (case("wrong", 2, FAIL), 1),
        (case("renamed", 2, "expect: vikings, xfail: another reason"), 0),
        (case("marked", 2, "expect: {winner: vikings, survivors: JJ}, xfail: disputed"), 1),
        (case("right", 1, "expect: vikings, xfail: new"), 1),
    ] {
        project.write("cases/a.yaml", &now);
        project.run(&format!("run {BASELINE} --allow-known"), code);
    }
}

#[test]
fn every_sort_of_wrong_expect_is_known_again() {
    let failures = "\
- {wall: {vikings: JM, saxons: E}, expect: {winner: vikings, survivors: MB, health: [1, 1]}}
- {grid: {direction: 8, symbols: {wall: X}, map: X../.@./...}, expect: X../.../.@.}
- {grid: {direction: 8, map: '.#./.@./...'}, expect: {outcomes: ['@#./.../...']}}
- {hydra: {heads: 8, regrow: 2, swords: [-9, -1]}, expect: [-1 x3, -9]}
- {hydra: {heads: 8, regrow: 2, swords: [-9, -1]}, expect: impossible}
- {hydra: {heads: 9, swords: [-9+1, /3+0], goal: wounds}, expect: {wounds: 1, plan: [/3]}}
";
    let project = with_baseline(&[failures.to_owned()]);
    project.write("cases/a.yaml", failures.replace("[-9, -1]", "[-1, -9]"));
    project.run(&format!("run {BASELINE} --allow-known"), 0);
    assert_eq!(project.report()["summary"]["fail"], 6);
}

#[cfg(unix)]
#[test]
fn a_programs_failure_is_known_by_its_setup() {
    let program = "--solver 'echo saxons'";
    let project = Project::with(&case("a", 1, PASS));
    project.run(&format!("run {program} --report-dir base"), 1);
    project.write("cases/a.yaml", case("b", 1, "expect: draw, xfail: true") + &case("c", 1, ""));
    project.run(&format!("run {program} {BASELINE} --allow-known"), 0);
    project.write("cases/a.yaml", case("a", 2, PASS));
    project.run(&format!("run {program} {BASELINE} --allow-known"), 1);
}

#[test]
fn known_failures_are_allowed_only_when_asked_and_errors_never() {
    snapshot_messages!();
    let project = with_baseline(&[case("known", 1, FAIL), case("good", 2, PASS)]);
    project.run(&format!("run {BASELINE}"), 1);
    project.run(&format!("run {BASELINE} --allow-known --fail-fast -j 1"), 0);
    assert_eq!(project.count("pass"), 1);
    project.run(&format!("run {BASELINE}"), 1).record_output();
    project.run(&format!("run {BASELINE} --allow-known --report json,markdown"), 0).record_output();
    assert!(project.read("reports/summary.md").contains("allowed"));
    // The baseline may be the very file that is replaced.
    project.run("run --baseline reports/report.json --allow-known", 0);
    project.run("run --allow-known", 2).stderr_has("--baseline");
    with_baseline(&[PASSING.into(), BROKEN.into()])
        .run(&format!("run {BASELINE} --allow-known"), 2);
}

#[test]
fn what_a_selection_or_shard_leaves_out_is_not_removed() {
    let cases: Vec<_> = (1..=12).map(|n| case(&format!("c{n}"), n, PASS)).collect();
    let project = with_baseline(&cases);
    project.write("cases/a.yaml", cases[1..].concat());
    for flags in ["--filter c2", "cases/a.yaml:3"] {
        project.run(&format!("run {BASELINE} {flags}"), 0);
        assert_eq!(changes(&project), "", "{flags}");
    }
    let mut removed = Vec::new();
    for part in 1..=2 {
        project.run(&format!("run {BASELINE} --shard {part}/2 --min-cases 11"), 0);
        removed.push(changes(&project));
        project.write(&format!("{part}.json"), project.read("reports/report.json"));
    }
    assert_eq!(removed.concat(), "removed: c1");
    project.run(&format!("merge 1.json 2.json {BASELINE}"), 0);
    assert_eq!(changes(&project), "removed: c1");
    project.run("merge 1.json 2.json --min-cases 12", 2).stderr_has("--min-cases");
}

#[test]
fn too_few_evaluated_cases_are_exit_2() {
    let project = Project::with(&(case("a", 1, PASS) + &case("b", 2, "skip: later")));
    project.run("run --min-cases 1", 0);
    project.run("run --min-cases 2", 2).stderr_has("--min-cases");
}

#[test]
fn a_baseline_that_cannot_be_trusted_is_exit_2() {
    snapshot_messages!();
    let project = with_baseline(&[case("known", 1, FAIL)]);
    let stored = project.read("base/report.json");
    project.write("cut.json", &stored[..stored.len() / 2]);
    let mut newer: serde_json::Value = serde_json::from_str(&stored).unwrap();
    newer["format"] = 2.into();
    project.write("newer.json", newer.to_string());
    for file in ["missing.json", "cut.json", "newer.json"] {
        project.run(&format!("run --baseline {file}"), 2).stderr_has(file);
    }
    #[cfg(unix)]
    project.run(&format!("run {BASELINE} --allow-known --solver 'echo saxons'"), 2).record_notes();
}

#[test]
fn a_missing_baseline_says_how_to_make_the_first() {
    snapshot_messages!();
    let advice = "--no-baseline --no-allow-known";
    let project = Project::with(PASSING);
    project.run("run --report-dir shard", 0);
    for command in ["run", "merge shard/report.json"] {
        let command = format!("{command} --baseline first.json --allow-known");
        project.run(&command, 2).record_notes().stderr_has(advice);
        project.run(&format!("{command} {advice}"), 0);
    }

    project.write(".config/holmgang.yaml", "baseline: first.json\n");
    project.run("run", 2).stderr_has(advice);
    project.run(&format!("run {advice}"), 0);
    project.write("first.json", project.read("reports/report.json"));
    project.run("run", 0);

    project.write("first.json", "{");
    project.run("run", 2).stderr_has("first.json").output_lacks(advice);
}

#[test]
fn a_removed_case_is_listed_from_any_folder_and_in_any_checkout() {
    let kept = case("kept", 1, PASS);
    let project = Project::with(&kept);
    project.write("cases/wall/b.yaml", case("below", 3, PASS));
    // It has `cases` of its own, which have nothing to do with the baseline's.
    project.write("deep/cases/a.yaml", case("other", 4, PASS));
    project.write("checkout/cases/a.yaml", &kept);
    for (made_in, paths) in [(".", "cases"), ("deep", "../cases"), ("cases", ".")] {
        project.write("cases/a.yaml", kept.clone() + &case("deleted", 2, PASS));
        let base = project.path("base").display().to_string();
        project.run_in(made_in, &format!("run {paths} --report-dir '{base}'"), 0);
        project.write("cases/a.yaml", &kept);
        let flags = format!(
            "--baseline '{base}/report.json' --report-dir '{}'",
            project.path("reports").display()
        );
        for (folder, paths, expected) in [
            (".", "cases", "removed: deleted"),
            ("deep", "../cases", "removed: deleted"),
            ("cases", "a.yaml", "removed: deleted"),
            ("cases/wall", ".", ""),
        ] {
            project.run_in(folder, &format!("run {paths} {flags}"), 0);
            assert_eq!(changes(&project), expected, "made in {made_in}, run in {folder}");
        }
        if made_in == "." {
            project.run_in("checkout", &format!("run {flags}"), 0);
            assert_eq!(changes(&project), "removed: deleted below");
        }
    }
    assert!(!project.read("base/report.json").contains(project.path("").to_str().unwrap()));
}

#[test]
fn a_suite_that_was_moved_whole_still_shows_what_it_lost() {
    let project = with_baseline(&[case("kept", 1, PASS), case("deleted", 2, PASS)]);
    std::fs::remove_dir_all(project.path("cases")).unwrap();
    project.write("suite/a.yaml", case("kept", 1, PASS));
    project.run(&format!("run suite {BASELINE}"), 0);
    assert_eq!(changes(&project), "removed: deleted");
}

#[test]
fn a_case_that_a_new_tag_leaves_out_is_not_removed() {
    let project = with_baseline(&[case("kept", 1, PASS), case("tagged", 2, PASS)]);
    project.write("cases/a.yaml", case("kept", 1, PASS) + &case("tagged", 2, "tags: slow"));
    project.run(&format!("run --exclude-tag slow {BASELINE}"), 0);
    assert_eq!(changes(&project), "");
}

/// As `case`, with a default name.
fn unnamed(number: usize, rest: &str) -> String {
    case("x", number, rest).replace("name: x, ", "")
}

#[test]
fn a_default_name_excuses_no_other_failure_of_its_setup() {
    let project = with_baseline(&[unnamed(1, FAIL)]);
    project.write("cases/a.yaml", unnamed(1, "expect: draw") + &unnamed(1, PASS));
    project.run(&format!("run {BASELINE} --allow-known"), 1);
}

#[test]
fn a_green_baseline_is_not_followed_by_names_either() {
    let project = with_baseline(&[case("reused", 1, PASS)]);
    project.write("cases/a.yaml", case("reused", 2, PASS));
    project.run(&format!("run {BASELINE}"), 0);
    assert_eq!(changes(&project), "added: reused; removed: reused");

    let project = with_baseline(&[unnamed(1, PASS)]);
    project.write("cases/a.yaml", unnamed(1, "skip: later") + &unnamed(1, PASS));
    project.run(&format!("run {BASELINE}"), 0);
    assert_eq!(changes(&project), "added: J v F");
}

#[test]
fn a_renamed_case_is_neither_added_nor_removed() {
    let project = with_baseline(&[case("wrong", 1, FAIL), case("right", 2, PASS)]);
    project.write("cases/a.yaml", case("mended", 1, PASS) + &case("same", 2, PASS));
    project.run(&format!("run {BASELINE}"), 0);
    assert_eq!(changes(&project), "fixed: mended");
}

#[test]
fn one_unreadable_case_hides_no_removal_from_its_file() {
    let project = with_baseline(&[case("deleted", 1, PASS)]);
    project.write("cases/a.yaml", BROKEN);
    project.run(&format!("run {BASELINE}"), 2);
    assert_eq!(changes(&project), "new_failures: broken; added: broken; removed: deleted");
}

#[test]
fn fail_fast_passes_over_a_known_failure_and_stops_at_a_new_one() {
    let project = with_baseline(&[case("known", 1, FAIL)]);
    let now = [case("known", 1, FAIL), case("new", 2, FAIL), case("good", 3, PASS)];
    project.write("cases/a.yaml", now.concat());
    project.run(&format!("run {BASELINE} --allow-known --fail-fast -j 1"), 1);
    assert_eq!(project.column("status"), "fail, fail, cancelled");
}

#[test]
fn the_reports_excuse_only_the_failures_that_are_allowed() {
    let project = with_baseline(&[case("known", 1, FAIL)]);
    project.write("cases/a.yaml", case("known", 1, FAIL) + &case("new", 2, FAIL));
    for (flag, directive, count) in
        [("--allow-known", " # TODO known failure, allowed by --allow-known", 1), ("", "", 0)]
    {
        project.run(&format!("run {BASELINE} {flag} --report tap,junit"), 1);
        let tap = project.read("reports/report.tap");
        assert!(tap.contains(&format!("not ok 1 - cases/a.yaml:1 known{directive}\n")), "{tap}");
        assert!(tap.contains("not ok 2 - cases/a.yaml:2 new\n"), "{tap}");
        let junit = project.read("reports/junit.xml");
        assert_eq!(junit.matches("message=\"known failure, allowed").count(), count, "{junit}");
    }
}
