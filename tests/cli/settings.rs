//! `.config/holmgang.yaml`.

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
    project.run("run -v", 0).complains(FILE);
    project.run("run --no-config -v", 0).says("seed 0").never_says(FILE);
    project.write("other.yaml", "seed: 7");
    project.run("run --config other.yaml", 0).says("seed 7");
    project.run("run --config missing.yaml", 2).complains("missing.yaml");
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
    run("list").exited(0).says("good");
    run("run b.yaml").exited(1);
}

#[test]
fn a_mistake_gets_its_line_and_a_suggestion() {
    let project = Project::with(PASSING);
    for (text, flags, words) in [
        ("seed: 1\nreprot: [json]\n", "", ["holmgang.yaml:2", "did you mean `report`?"]),
        (
            "profiles:\n  ci:\n    min-caes: 1\n",
            "",
            ["holmgang.yaml:3", "did you mean `min-cases`?"],
        ),
        (
            "seed: 1\nprofiles: {nightly: {}}\n",
            "--profile nihgtly",
            ["holmgang.yaml:2", "did you mean `nightly`?"],
        ),
        ("\nreport: [jsno]\n", "", ["holmgang.yaml:2", "json"]),
        ("\njobs: many\n", "", ["holmgang.yaml:2", "many"]),
    ] {
        project.write(FILE, text);
        project.run(&format!("run {flags}"), 2).complains(words[0]).complains(words[1]);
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
        project.run("run", 2).complains("holmgang.yaml:1");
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
        project.run("run", 0).says(&format!("seed {seed}"));
    }
}
