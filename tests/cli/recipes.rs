//! Runs the scripts of `examples/ci`, with stand-ins for the programs that reach the services.

mod github;
mod gitlab;

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::project::*;

/// What every recipe prints when it goes on without one.
const NO_BASELINE: &str = "No baseline yet";

fn text_of(file: &str) -> String {
    fs::read_to_string(repository(&format!("examples/ci/{file}"))).unwrap()
}

fn recipe(file: &str) -> Value {
    serde_yaml::from_str(&text_of(file)).unwrap()
}

/// Makes a shell script that `run_script` finds in place of the program `name`.
fn stub(project: &Project, name: &str, script: &str) {
    let path = format!("stubs/{name}");
    project.write(&path, format!("#!/bin/sh\n{script}"));
    fs::set_permissions(project.path(&path), fs::Permissions::from_mode(0o755)).unwrap();
}

/// `variables` are assignments, as a shell would take them.
fn run_script(project: &Project, variables: &str, script: &str) -> Ran {
    project.shell(&format!("export PATH=\"$PWD/stubs:$PATH\" {variables}\n{script}"))
}

/// A project whose one case passes, and failed in the report `service/report.json`.
fn project_with_a_fix() -> Project {
    let project = Project::with(&PASSING.replace("expect: vikings", "expect: saxons"));
    project.run("run --report-dir service", 1);
    project.write("cases/a.yaml", PASSING);
    // A recipe must leave the next run its baseline all the same.
    project.write(".config/holmgang.yaml", "{report: [junit], report-dir: elsewhere}");
    project
}

#[track_caller]
fn assert_compared(project: &Project) {
    assert_eq!(project.column("change"), "fixed");
}

#[track_caller]
fn assert_ran_without_baseline(project: &Project) {
    assert_eq!(project.column("status"), "pass");
    assert_eq!(project.report()["comparison"], Value::Null);
}

#[test]
#[cfg(all(target_os = "linux", not(feature = "portable-processes")))]
#[ignore = "needs bubblewrap"]
fn grading_fails_on_a_wrong_submission_and_leaves_the_grades_to_upload() {
    let github = &recipe("github-grade.yml")["jobs"]["grade"];
    let upload = github["steps"].as_array().unwrap().last().unwrap();
    let gitlab = &recipe("gitlab-grade.yml")["grade"];
    for (command, uploaded) in [
        (github::script(github, "Grade"), &upload["with"]["path"]),
        (gitlab["script"][0].as_str().unwrap(), &gitlab["artifacts"]["paths"][0]),
    ] {
        let project = Project::new();
        let for_a_class = format!("{command} || [ $? -eq 1 ]");
        project.shell(&for_a_class).exited(1).stderr_has("submissions");

        project.write("submissions/pessimist.sh", "echo impossible");
        project.shell(command).exited(1);
        let grades = project.read(&format!("{}/grades.csv", uploaded.as_str().unwrap()));
        assert!(grades.contains("pessimist.sh"), "{grades}");
        project.shell(&for_a_class).exited(0);
    }
}
