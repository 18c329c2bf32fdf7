//! `run`, `list` and `solve`: statuses, exit codes, selection and seeds.

use std::collections::BTreeSet;

use serde_json::json;

use crate::project::*;

const MARKED: &str = "
- {name: skipped, wall: {vikings: J, saxons: E}, skip: later}
- {name: known, wall: {vikings: J, saxons: E}, expect: saxons, xfail: it is wrong}
- {name: unmarked, wall: {vikings: J, saxons: E}, expect: vikings, skip: No, xfail: 'off'}
";

#[test]
fn the_shipped_suite_passes() {
    let project = Project::copying(&["cases"]);
    project.run("run", 0);
    assert_eq!(project.count("xfail"), 2);
    assert_eq!(project.report()["summary"]["skip"], 0);
    assert!(
        project.path("reports/junit.xml").exists() && project.path("reports/index.html").exists()
    );
}

#[test]
fn each_status_gives_its_exit_code() {
    for (yaml, code, outcome, statuses) in [
        (PASSING.to_owned(), 0, "passed", "pass"),
        (MARKED.to_owned(), 0, "passed", "skip, xfail, pass"),
        ([FAILING, PASSING].concat(), 1, "failed", "fail, pass"),
        ([FAILING, BROKEN, PASSING].concat(), 2, "error", "fail, error, pass"),
        (PASSING.replace("}\n", ", xfail: true}"), 1, "failed", "fail"),
        (BROKEN.replace("}\n", ", xfail: broken}\n") + PASSING, 2, "error", "error, pass"),
        (BROKEN.replace("}\n", ", skip: broken}\n") + PASSING, 2, "error", "error, pass"),
        (FAILING.replace(", expect: vikings", "") + PASSING, 2, "error", "error, pass"),
        (PASSING.replace("}\n", ", skip: yes}"), 2, "error", "skip"),
    ] {
        let project = Project::with(&yaml);
        project.run("run", code).stdout_has(&outcome.to_uppercase());
        let report = project.report();
        assert_eq!(
            (project.column("status").as_str(), &report["outcome"]),
            (statuses, &json!(outcome))
        );
        for case in report["cases"].as_array().unwrap() {
            assert_eq!(case["message"].is_string(), case["status"] != "pass", "{case}");
            assert_eq!(
                case.get("answer").is_some(),
                case["status"] != "error" && case["status"] != "skip",
                "{case}"
            );
        }
    }
}

#[test]
fn the_summary_line_counts_each_status() {
    snapshot_messages!();
    let project = Project::with(&[MARKED, FAILING, BROKEN].concat());
    project.run("run", 2).record_output();
    let summary = json!({"total": 5, "pass": 1, "fail": 1, "error": 1, "xfail": 1, "skip": 1, "cancelled": 0});
    assert_eq!(project.report()["summary"], summary);
    project.write("cases/b.yaml", BROKEN);
    project.run("run --filter skipped", 2).record_output();
}

#[test]
fn a_run_of_nothing_is_red_and_replaces_a_green_report() {
    snapshot_messages!();
    let project = Project::with(PASSING);
    std::fs::create_dir(project.path("empty")).unwrap();
    let after_a_green_run = |arguments| {
        project.run("run", 0);
        let ran = project.run(arguments, 2);
        assert_eq!(project.report()["outcome"], "error", "{arguments}");
        ran
    };
    after_a_green_run("run --filter nothing").record_notes();
    after_a_green_run("run empty").record_notes();
    after_a_green_run("run --tag slow").record_notes();
    after_a_green_run("run --shard 1/2 --filter nothing").record_notes();
    // A missing path is an entry of the run, so it is listed among the results.
    after_a_green_run("run cases nowhere").record_output();
}

#[test]
fn bad_flags_exit_2() {
    let project = Project::with(PASSING);
    for flags in [
        "--kind maze",
        "-j 0",
        "--shard 3/2",
        "--shard 0/2",
        "--max-fail 0",
        "--report pdf",
        "--report none,json",
        "--keep-alive",
        "--seed -1",
        "--solver ''",
        "--solver x --timeout nan",
        "--solver x --protocol text --extended",
    ] {
        project.run(&format!("run {flags}"), 2).stderr_has("error");
    }
    assert!(!project.path("reports").exists());
}

#[test]
fn selection_flags_combine() {
    let project = Project::with(
        "tags: all\ncases:
  - {name: one, wall: {vikings: J, saxons: E}, expect: vikings, tags: [Fast]}
  - {name: two, hydra: {heads: 1, regrow: 0, swords: [1]}, expect: [1], tags: slow}
  - {name: three, grid: {direction: 5, map: ....@....}, expect: ....@....}",
    );
    for (flags, names) in [
        ("--kind wall --kind grid", "one, three"),
        ("--tag fast --tag slow", "one, two"),
        ("--tag all --exclude-tag slow", "one, three"),
        ("--filter t --kind hydra", "two"),
        ("--filter one --filter ee", "one, three"),
    ] {
        project.run(&format!("run {flags}"), 0);
        assert_eq!(project.column("name"), names, "{flags}");
    }
    project.run("run --tag fast --tag fsat", 2).stderr_has("`fsat`");
    assert_eq!(project.report()["selection"]["tags"], json!(["fast", "fsat"]));

    project.write("cases/b.yaml", BROKEN);
    project.run("run --filter two --kind hydra --tag slow", 2);
    assert_eq!(project.column("name"), "two, broken");
}

#[test]
fn a_line_picks_the_case_that_holds_it() {
    snapshot_messages!();
    let project = Project::with(&format!(
        "{FAILING}# a comment\n- wall: {{vikings: J, saxons: E}}\n  expect: vikings\n{BROKEN}"
    ));
    for path in ["cases/a.yaml:3", "cases/a.yaml:4", "cases/a.yaml:4:11 ./cases/a.yaml:3"] {
        project.run(&format!("run {path}"), 0);
        assert_eq!(project.column("line"), "3");
    }
    project.run("run cases/a.yaml:2 cases/a.yaml:3", 2).record_output();
    project.run("run cases/a.yaml:3 cases ./cases/../cases/a.yaml", 2);
    assert_eq!(project.column("line"), "1, 3, 5");
}

#[test]
fn max_fail_cancels_the_rest() {
    let project =
        Project::with(&[FAILING, PASSING, &FAILING.replace("bad", "worse"), MARKED].concat());
    project.run("run -j 1 --fail-fast", 1);
    assert_eq!(project.column("status"), "fail, cancelled, cancelled, skip, cancelled, cancelled");
    assert!(project.column("message").contains("--max-fail"));
    project.run("run -j 1 --max-fail 2", 1);
    assert_eq!(project.column("status"), "fail, pass, fail, skip, cancelled, cancelled");
}

#[cfg(target_os = "linux")]
#[test]
fn rerun_failed_finds_a_file_whose_name_is_not_utf8() {
    use std::os::unix::ffi::OsStrExt;
    let project = Project::with(PASSING);
    for name in [&b"\xe9t\xe9 \\x41\\x.yaml"[..], b"\\xe9.yaml"] {
        let path = project.path("cases").join(std::ffi::OsStr::from_bytes(name));
        std::fs::write(path, FAILING).unwrap();
    }
    project.run("run", 1);
    project.run("run --rerun-failed", 1).has_no_stderr();
    assert_eq!(project.count("fail"), 2);
}

#[test]
fn rerun_failed_takes_what_went_wrong() {
    snapshot_messages!();
    let project = Project::new();
    project.write(
        "suite/a.yaml",
        [PASSING, FAILING, &FAILING.replace("bad", "doomed").replace("B,", "M,")].concat(),
    );
    project.write("suite/b.yaml", "- [");
    project.write("suite/c.yaml", FAILING);
    project.write("suite/d.yaml", PASSING);
    project.run("run --rerun-failed", 2).record_notes();
    project.run("run suite", 2);

    project.write("suite/a.yaml", [FAILING, PASSING].concat());
    project.write("suite/b.yaml", PASSING);
    std::fs::remove_file(project.path("suite/c.yaml")).unwrap();
    let ran = project.run("run --rerun-failed", 1).record_notes();
    assert_eq!(ran.stderr.matches("is gone").count(), 2);
    assert_eq!(project.column("name"), "bad, good");

    project.write("suite/a.yaml", FAILING.replace("expect: vikings", "expect: draw") + PASSING);
    project.run("run suite --rerun-failed", 0);
    assert_eq!(project.column("name"), "bad");
    let before = project.read("reports/report.json");
    project.run("run --rerun-failed", 0).record_output();
    assert_eq!(project.run("run --rerun-failed --format json", 0).json()["cases"], json!([]));
    assert_eq!(project.read("reports/report.json"), before);

    project.run("run suite", 0);
    project.run("run --rerun-failed", 0).record_output();

    project.run("run suite --filter typo", 2).record_notes();
    project.run("run --rerun-failed", 2).record_notes();
}

const TIES: &str = "
- {name: tie, grid: {direction: 7, map: '##./#@#/..#'}, expect: '##@/#.#/..#'}
- {name: orders, hydra: {heads: 7, regrow: 0, swords: [-2, -3]}, expect: [-2, -3, -2]}
";

#[test]
fn the_seed_picks_the_answer_but_never_the_verdict() {
    let project = Project::with(TIES);
    let answers: BTreeSet<_> = (0..40)
        .map(|seed| {
            project.run(&format!("run --seed {seed} --report json"), 0);
            project.column("answer")
        })
        .collect();
    assert_eq!(answers.len(), 2 * 3);
}

/// Reports are compared across machines, so a draw may change only on purpose.
#[test]
fn golden_draws() {
    let project = Project::with(TIES);
    let draws = [0, 1, 2, u64::MAX].map(|seed| {
        project.run(&format!("run --seed {seed} --report json"), 0);
        project.column("answer").replace('"', "")
    });
    let golden = [
        "[##@,#.#,..#], {moves:3,plan:[-2 x2,-3]}",
        "[##@,#.#,..#], {moves:3,plan:[-3,-2 x2]}",
        "[##.,#.#,@.#], {moves:3,plan:[-2,-3,-2]}",
        "[##@,#.#,..#], {moves:3,plan:[-2 x2,-3]}",
    ];
    assert_eq!(draws, golden);
}

#[test]
fn threads_order_filters_and_paths_change_no_draw() {
    let project = Project::new();
    project.run("gen hydra --count 200 --out cases/a.yaml", 0);
    let answers = |arguments: &str| {
        let report =
            project.run(&format!("run --seed 5 --format json --report none {arguments}"), 0).json();
        timeless_cases(&report)
            .iter()
            .map(|case| format!("{} {}", case["name"], case["answer"]))
            .collect::<BTreeSet<_>>()
    };
    let whole = answers("-j 1");
    let text = project.read("cases/a.yaml");
    let reversed = text
        .split("\n  - ")
        .skip(1)
        .fold(String::new(), |later, case| format!("\n  - {case}{later}"));
    project.write("elsewhere/b.yml", reversed);
    assert_eq!(answers("-j 7 elsewhere"), whole);
    for part in ["--filter /2", "--shard 2/3"].map(answers) {
        assert!(!part.is_empty() && part.len() < whole.len() && part.is_subset(&whole));
    }
}

#[test]
fn output_flags_choose_what_is_shown() {
    let project = Project::with(&[PASSING, FAILING].concat());
    let plain = project.run("run", 1).stdout_has("cases/a.yaml:2  bad").stdout_has("reports/");
    plain.stdout_has("`winner: draw`").output_lacks("good").output_lacks("\x1b");
    project.run("run -v", 1).stdout_has("cases/a.yaml:1  good");
    // The earl has this health in the last round.
    project.run("run --explain", 1).stdout_has("E2\n");
    assert_eq!(project.run("run -q", 1).stdout.lines().count(), 1);
    project.run("run --color always", 1).stdout_has("\x1b[");
    assert_eq!(project.run("run --format json -v", 1).json(), project.report());
}

#[test]
fn list_validates_without_evaluating() {
    snapshot_messages!();
    let project = Project::with(&format!("tags: [t]\ncases:\n{FAILING}"));
    let listed = json!([{"file": "cases/a.yaml", "line": 3, "name": "bad", "kind": "wall", "tags": ["t"],
        "setup": {"vikings": "B", "saxons": "W"}, "expect": {"winner": "vikings"}, "skip": null, "xfail": null}]);
    assert_eq!(project.run("list --format json", 0).json(), listed);
    project.run("list", 0).record_output();
    project.run("list --tag u", 2).record_notes();
    project.write("cases/b.yaml", BROKEN);
    assert_eq!(project.run("list --format json", 2).record_notes().json(), listed);
    project.write("cases/b.yaml", "wall: {vikings: J, saxons: E}");
    project.run("list", 2).record_notes();
    assert!(!project.path("reports").exists());
}

#[test]
fn solve_answers_from_flags() {
    snapshot_messages!();
    let project = Project::new();
    for (flags, answer) in [
        ("hydra --heads 8 --regrow 2 --swords -9,-1", json!({"moves": 2, "plan": ["-1", "-9"]})),
        ("hydra --heads 8 --regrow 2 --swords []", json!("impossible")),
        ("wall --vikings B --saxons W --close-ranks false", json!({"winner": "draw", "rounds": 3})),
        ("grid --direction se,N --map '#../.@#/#.#'", json!(["#..", ".@#", "#.#"])),
        (
            "grid --direction 2 --keypad phone --symbols '{player: P}' --map '[..., .P., ...]'",
            json!([".P.", "...", "..."]),
        ),
    ] {
        assert_eq!(project.run(&format!("solve {flags} --format json"), 0).json(), answer);
    }
    project.run("solve wall --vikings J --saxons EM", 2).record_notes();
    project.run("solve hydra --swords -9 -1 --heads 8 --regrow 2", 2).record_notes();
    project.run("add a.yaml wall --vikings M J --saxons F E", 2).record_notes();
    assert!(!project.path("a.yaml").exists());
}

#[test]
fn a_hydra_past_the_budget_is_an_error_and_the_rest_still_run() {
    snapshot_messages!();
    let hard = "- {hydra: {heads: 400000000001, regrow: 0, swords: [-1000000, -999999]}, expect: impossible}\n";
    let project = Project::with(&[hard, PASSING].concat());
    project.run("run", 2);
    project.record_messages();
    assert_eq!(project.column("status"), "error, pass");
}

#[test]
fn rerun_failed_trusts_nothing_stale() {
    let project = Project::with(PASSING);
    project.run("run", 0);
    project.write("cases/a.yaml", [PASSING, FAILING].concat());
    project.run("run --report junit", 1);
    project.run("run --rerun-failed", 2).stderr_has("report.json");

    // The failing case is `J v E (2)`, until a case above it takes that name.
    let duel = |rest: &str| format!("- {{wall: {{vikings: J, saxons: E}}, {rest}}}\n");
    let (right, wrong) = (duel("expect: vikings"), duel("expect: saxons"));
    project.write("cases/a.yaml", [&*right, &wrong].concat());
    project.run("run", 1);
    project.write("cases/a.yaml", [&*right, &right, &wrong].concat());
    project.run("run --rerun-failed", 1);

    #[cfg(unix)]
    {
        project.write(
            "cases/a.yaml",
            "- wall: {vikings: J, saxons: E, close_ranks: false}\n- wall: {vikings: J, saxons: F}",
        );
        project.run("run --extended --solver 'echo saxons'", 1);
        project.run("run --rerun-failed --solver 'echo vikings'", 2).stderr_has("--extended");
    }
}

#[test]
fn a_narrowed_rerun_says_what_it_leaves_and_one_of_nothing_keeps_the_last_report() {
    snapshot_messages!();
    let project = Project::with(&[FAILING, &FAILING.replace("bad", "worse")].concat());
    project.run("run", 1);
    let before = project.read("reports/report.json");
    project.run("run --rerun-failed --filter nothing", 2).record_notes();
    assert_eq!(project.read("reports/report.json"), before);

    project.write(
        "cases/a.yaml",
        [&FAILING.replace("vikings}", "draw}"), &*FAILING.replace("bad", "worse")].concat(),
    );
    project.run("run --rerun-failed --filter bad", 0).record_notes();
    project.run("run --rerun-failed", 1);
    assert_eq!(project.column("name"), "worse");

    // A report from elsewhere has only its own failures.
    project.run("run --filter bad --report-dir other", 0);
    project.write("reports/report.json", project.read("other/report.json"));
    project.run("run --rerun-failed", 0).record_output();
}

#[test]
fn a_rerun_never_skips_what_failed_when_skipped_cases_were_included() {
    snapshot_messages!();
    let project =
        Project::with(&[PASSING, &FAILING.replace("name:", "skip: later, name:")].concat());
    project.run("run --include-skipped", 1);
    project.run("run --rerun-failed", 2).record_notes();
    project.run("run --rerun-failed --include-skipped", 1);
    assert_eq!(project.column("name"), "bad");
}

#[test]
fn a_failure_that_moved_is_not_cleared_by_a_case_that_took_its_name() {
    let project = Project::with(FAILING);
    project.run("run", 1);
    project.write("cases/a.yaml", PASSING.replace("good", "bad"));
    project.write("cases/b.yaml", FAILING.replace("bad", "moved"));
    project.run("run cases/a.yaml", 0);
    project.run("run --rerun-failed", 1);
    assert_eq!(project.column("name"), "moved");
}

#[test]
fn an_unreadable_case_is_run_again_under_a_new_name() {
    snapshot_messages!();
    let project = Project::with(&format!("{PASSING}- {{name: broken, wall: 3}}\n"));
    project.run("run", 2);
    project.write("cases/a.yaml", [PASSING, FAILING].concat());
    project.run("run --filter good", 0);
    project.run("run --rerun-failed", 1);

    project.write("cases/a.yaml", PASSING);
    project.run("run --rerun-failed", 2).record_notes();
}

#[test]
fn as_a_setting_rerun_failed_runs_everything_unless_it_has_a_failure_to_run() {
    let project = Project::with(PASSING);
    project.write(".config/holmgang.yaml", "rerun-failed: true");
    let skipped = FAILING.replace("name:", "skip: later, name:");
    for (more, code, names) in [
        ("", 0, "good"),
        (FAILING, 1, "good, bad"),
        (FAILING, 1, "bad"),
        (&skipped, 0, "good, bad"),
    ] {
        project.write("cases/a.yaml", [PASSING, more].concat());
        project.run("run", code);
        assert_eq!(project.column("name"), names);
    }
}

#[test]
fn what_may_be_a_slip_is_warned_of() {
    snapshot_messages!();
    let project = Project::with(PASSING);
    for flags in ["--filter good --filter gone", "--exclude-tag slow"] {
        assert!(project.run(&format!("run {flags}"), 0).stderr.contains("warning"), "{flags}");
    }
    project.write("cases/a.yaml", "{hydra: {heads: 3, regrow: 0, swords: [+3]}, expect: [-3]}");
    project.run("run", 0).record_notes().stderr_has("`+3`");
}

#[test]
fn color_never_reaches_the_help() {
    let help = |when| {
        Project::new()
            .command(&format!("run --color {when} --help"))
            .env("CLICOLOR_FORCE", "1")
            .output()
            .unwrap()
    };
    assert!(help("auto").stdout.contains(&0x1b) && !help("never").stdout.contains(&0x1b));
}

#[test]
fn solve_shows_every_round_when_asked() {
    let (project, solve) = (Project::new(), "solve wall --vikings SSSSSSSSSS --saxons F");
    project.run(solve, 0).stdout_has("--all-rounds").output_lacks(" 55\n");
    project.run(&format!("{solve} --all-rounds"), 0).stdout_has(" 55\n");
    let json = project.run(&format!("{solve} --all-rounds --format json"), 0).json();
    assert_eq!(json["trace"].as_array().unwrap().len(), 80);
}

#[cfg(unix)]
#[test]
fn one_job_starts_one_program_at_a_time() {
    needs!("python3");
    let project = Project::copying(&["examples/solvers"]);
    project.run("gen wall --count 3 --out cases/a.yaml", 0);
    // A second copy at the same time would find the folder there, and crash.
    project.write("alone.sh", "set -e; mkdir busy; python3 examples/solvers/wall.py; rmdir busy");
    for command in ["run", "fuzz wall --count 3"] {
        project.run(&format!("{command} -j 1 --solver 'sh alone.sh'"), 0);
    }
}
