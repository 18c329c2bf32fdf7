//! `.config/holmgang.yaml`.

use serde_json::json;

use crate::project::*;

const FILE: &str = ".config/holmgang.yaml";

#[test]
fn flags_beat_the_profile_which_beats_the_top_level() {
    let project = Project::with(PASSING);
    project.write(FILE, "seed: 1\nreport: [json]\nprofiles:\n  ci: {seed: 2, min-cases: 2}\n");
    for (flags, code, seed) in [
        ("", 0, 1),
        ("--profile ci", 2, 2),
        ("--profile ci --seed 3 --min-cases 1", 0, 3),
        ("--seed 0", 0, 0),
    ] {
        project.run(&format!("run {flags}"), code);
        assert_eq!(project.report()["seed"], seed, "{flags}");
    }
    assert!(!project.path("reports/junit.xml").exists());
    project.run("run -v", 0).stderr_has(FILE);
    project.run("run --no-config -v", 0).output_lacks(FILE);
    assert_eq!(project.report()["seed"], 0);
    project.write("other.yaml", "seed: 7");
    project.run("run --config other.yaml", 0);
    assert_eq!(project.report()["seed"], 7);
    project.run("run --config missing.yaml", 2).stderr_has("missing.yaml");
}

#[test]
fn it_is_found_from_below_and_its_paths_start_at_its_project() {
    let project = Project::new();
    project.write(FILE, "paths: [suite]\nreport-dir: out\n");
    project.write("suite/a.yaml", PASSING);
    project.write("deep/down/b.yaml", FAILING);
    let run = |arguments| {
        Ran::from(
            project.command(arguments).current_dir(project.path("deep/down")).output().unwrap(),
        )
    };
    run("run").exited(0);
    assert!(project.path("out/report.json").exists());
    run("list").exited(0).stdout_has("good");
    run("run b.yaml").exited(1);
}

#[test]
fn a_mistake_gets_its_line_and_a_suggestion() {
    snapshot_messages!();
    let project = Project::with(PASSING);
    for (text, flags) in [
        ("seed: 1\nreprot: [json]\n", ""),
        ("profiles:\n  ci:\n    min-caes: 1\n", ""),
        ("seed: 1\nprofiles: {nightly: {}}\n", "--profile nihgtly"),
        ("\nreport: [jsno]\n", ""),
        ("\njobs: many\n", ""),
    ] {
        project.write(FILE, text);
        project.run(&format!("run {flags}"), 2).record_notes();
    }
}

#[test]
fn it_never_starts_a_program_or_turns_the_sandbox_off() {
    let project = Project::with(PASSING);
    for text in [
        "solver: touch started",
        "profiles: {a: {solver: touch started}}",
        "no-sandbox: true",
        "sandbox: false",
    ] {
        project.write(FILE, text);
        project.run("run", 2).stderr_has("holmgang.yaml:1");
    }
    project.write(
        FILE,
        "languages: {x: {extensions: [yaml], build: touch started, run: touch started}}",
    );
    project.run("run", 0);
    assert!(!project.path("started").exists());
}

#[test]
fn an_empty_file_or_one_from_windows_changes_nothing_else() {
    let project = Project::with(PASSING);
    for (text, seed) in [("", 0), ("# later\n", 0), ("\u{feff}seed: 4\r\nreport: json\r\n", 4)] {
        project.write(FILE, text);
        project.run("run", 0);
        assert_eq!(project.report()["seed"], seed);
    }
}

#[test]
fn it_may_end_in_yml_but_not_have_both_names() {
    snapshot_messages!();
    let project = Project::with(PASSING);
    project.write(".config/holmgang.yml", "seed: 4");
    project.run("run", 0);
    assert_eq!(project.report()["seed"], 4);
    project.write(FILE, "seed: 5");
    project.run("run", 2).record_notes();
    project.run("run --config .config/holmgang.yml", 0);
    assert_eq!(project.report()["seed"], 4);
}

#[test]
fn a_near_miss_of_its_name_is_an_error() {
    for (name, code_alone, code_beside_it) in [
        (".holmgang.yaml", 2, 2),
        ("holmgang.ymal", 2, 2),
        ("holmgang.yaml.txt", 2, 2),
        ("Holmgang.toml", 2, 2),
        ("holmgang.json", 2, 2),
        ("holmgnag.yaml", 2, 0),
        ("homgan.yml", 2, 0),
        ("holmgangyaml", 2, 0),
        ("holmgang-ci.yaml", 0, 0),
        ("holmgang.ci.yaml", 0, 0),
        ("holmgang2.yaml", 0, 0),
        ("holmgang.md", 0, 0),
        ("holmgang.yaml~", 0, 0),
        ("holmgang.yaml.bak", 0, 0),
        (".holmgang.yaml.swp", 0, 0),
        (".#holmgang.yaml", 0, 0),
        ("nextest.toml", 0, 0),
    ] {
        let project = Project::with(PASSING);
        project.write(&format!(".config/{name}"), "seed: 4");
        let ran = project.run_in("cases", "list .", code_alone);
        if code_alone == 2 {
            ran.stderr_has(name).stderr_has("../.config/holmgang.yaml");
        }
        project.run("list --no-config", 0);
        project.write(FILE, "");
        project.run("list", code_beside_it);
    }
}

#[test]
fn settings_outside_the_config_folder_are_an_error_unless_there_are_real_ones() {
    snapshot_messages!();
    for name in ["holmgang.yaml", ".holmgang.yaml"] {
        let project = Project::with(PASSING);
        project.write(name, format!("tags: [a]\ncases:\n{PASSING}"));
        project.run("list", 0);
        project.write(name, "min-cases: 9");
        project.run("list", 2).record_notes();
        project.run(&format!("list --config {name}"), 0);
        project.write(FILE, "");
        project.run("list", 0);
    }
}

#[test]
fn a_flag_undoes_a_setting_and_the_last_wins() {
    let project = Project::with(FAILING);
    project.run("run --report-dir main", 1);
    project.write(FILE, "baseline: main/report.json\nallow-known: true\nkeep-alive: true");
    for (flags, code) in [
        ("--no-keep-alive --no-sandbox", 0),
        ("--no-allow-known", 1),
        ("--no-baseline", 1),
        ("--no-allow-known --allow-known", 0),
        ("--allow-known --no-allow-known", 1),
        ("--tag typo --no-tag", 0),
        ("missing --no-paths", 2),
    ] {
        project.run(&format!("run {flags}"), code);
    }
    let has_trace = |before: &str, after: &str| {
        let solve = format!("solve {before} wall --vikings J --saxons E --format json {after}");
        project.run(&solve, 0).json().get("trace").is_some()
    };
    assert!(has_trace("--no-all-rounds", "--all-rounds"));
    assert!(!has_trace("--all-rounds", "--no-all-rounds"));
    project.run("run --help", 0).stdout_has("--no-NAME").output_lacks("--no-sandbox");
    project.run("grade --help", 0).stdout_has("--no-sandbox");
}

#[test]
fn a_setting_that_left_the_cases_out_is_named() {
    let project = Project::with(PASSING);
    for (text, setting, undoing, list_code) in [
        ("kind: grid\nfilter: x", "`kind: [grid]` and `filter: [x]`", "--no-kind --no-filter", 0),
        ("tag: typo", "`tag: [typo]`", "--no-tag", 2),
        ("paths: [cases, gone]", "`paths: [cases, gone]`", "--no-paths", 2),
    ] {
        project.write(FILE, text);
        for (command, code) in [("run", 2), ("list", list_code), ("audit", 2), ("bless", 2)] {
            project.run(command, code).stderr_has(FILE).stderr_has(setting).stderr_has(undoing);
        }
        project.run(&format!("run {undoing}"), 0).output_lacks(FILE);
    }
    project.write(FILE, "paths: [cases]\nshard: 1/1000");
    project.run("run", 2).stderr_has("`shard: 1/1000`").stderr_has("`--no-shard`");
    project.run("run --shard 1/1000", 0);
    project.run("list --kind grid", 0).output_lacks(FILE);
}

#[test]
fn the_default_paths_start_beside_it() {
    let project = Project::with(PASSING);
    project.write(FILE, "");
    project.run_in("a/b", "run", 0).stdout_has(" ../../reports/report.json");
    project.run_in("a", "list", 0).stdout_has("../cases/a.yaml");
    project.run_in("given", "run ../cases", 0).stdout_has(" reports/");
    project.run_in("given", "run", 0).stdout_has(" reports/");
    project.write("own/cases/b.yaml", FAILING);
    project.run_in("own", "run", 1).stdout_has(" reports/");
    project.run_in("named", "list --config ../.config/holmgang.yaml", 2);
}

#[test]
fn settings_in_a_folder_of_its_name_are_a_near_miss() {
    snapshot_messages!();
    let project = Project::with(PASSING);
    project.write(".config/holmgang/notes.txt", "remember the milk");
    project.run("run", 0);
    project.write(".config/holmgang/config.yaml", "min-cases: 9");
    project.run("run", 2).record_notes();
}

#[test]
fn a_rerun_that_a_setting_asked_for_says_so() {
    snapshot_messages!();
    let project = Project::with(&[PASSING, FAILING].concat());
    project.write(".config/holmgang.yaml", "rerun-failed: true");
    project.run("run", 1).output_lacks("--no-rerun-failed");
    project.run("run", 1).record_notes();
}

#[test]
fn a_profile_without_a_file_is_an_error() {
    Project::with(PASSING).run("run --profile ci", 2).stderr_has("--profile");
}

#[test]
fn settings_are_blamed_only_where_cases_are_missing() {
    let project = Project::with(PASSING);
    project.write(FILE, "kind: wall");
    project.run("run --shard 1/1", 0).output_lacks(FILE);
    project.write("cases/a.yaml", format!("tags: [real]\ncases:\n{PASSING}"));
    project.write(FILE, "tag: [real, typo]");
    project.run("run", 2).stderr_has("`--no-tag`");
    assert_eq!(project.count("pass"), 1);
}

#[test]
fn every_report_counts_what_was_not_selected_and_names_the_settings_that_did_it() {
    snapshot_messages!();
    let slow = FAILING.replace("{name", "{tags: slow, name");
    let project = Project::with(&[PASSING, &slow, &PASSING.replace("good", "fine")].concat());
    project.write(FILE, "kind: wall\nexclude-tag: slow");
    let words = "`exclude-tag: [slow]`";
    project
        .run("run --filter good --report json,html,markdown", 0)
        .stdout_has(words)
        .record_output();
    assert_eq!(project.report()["not_selected"], 2);
    assert_eq!(project.report()["not_selected_by"], json!(["exclude-tag: [slow]"]));
    assert!(project.read("reports/index.html").contains(words));
    record(project.read("reports/summary.md"));

    for (flags, code, count) in [("--no-config", 1, 0), ("--no-config cases/a.yaml:1", 0, 2)] {
        project.run(&format!("run {flags}"), code);
        assert_eq!(project.report()["not_selected"], count);
        assert_eq!(project.report().get("not_selected_by"), None);
    }

    project.run("run --shard 1/2 --report-dir one", 0);
    project.run("run --shard 2/2 --report-dir two", 0);
    project.run("merge one/report.json two/report.json", 0);
    assert_eq!(project.report()["not_selected"], 1);
}

#[test]
fn a_min_cases_of_the_file_says_where_it_is_from_and_how_to_undo_it() {
    let project = Project::with(PASSING);
    project.write(FILE, "min-cases: 5\nprofiles: {ci: {min-cases: 6}}");
    let ran = project.run("run cases/a.yaml", 2).stderr_has("`min-cases: 5`");
    ran.stderr_has("`--no-min-cases`").stderr_has("`--profile ci`");
    project.run("run cases/a.yaml --no-min-cases", 0);
    project.run("run --profile ci", 2).stderr_has("`min-cases: 6`").output_lacks("`--profile ci`");
    project.run("run --min-cases 7", 2).output_lacks(FILE);
}

#[test]
fn a_line_in_the_paths_of_the_settings_is_named_if_it_leaves_a_case_out() {
    let project = Project::with(&[PASSING, FAILING].concat());
    project.write(FILE, "paths: ['cases/a.yaml:1']");
    project.run("run", 0);
    assert_eq!(project.report()["not_selected_by"].as_array().unwrap().len(), 1);
    project.write("cases/a.yaml", PASSING);
    project.run("run", 0);
    assert_eq!(project.report().get("not_selected_by"), None);
}

#[test]
fn settings_in_the_wrong_folder_are_noticed_in_any_spelling() {
    for settings in ["min_cases: 3", "Min-Cases: 3"] {
        let project = Project::with(PASSING);
        project.write("holmgang.yaml", settings);
        project.run("run", 2).stderr_has(FILE);
    }
}
