//! What `--rerun-failed` remembers from run to run, and what it leaves alone.

use std::fs;

use crate::project::*;

/// `FAILING`, put right.
const MENDED: &str = "- {name: bad, wall: {vikings: B, saxons: W}, expect: draw}\n";
const OTHER_FAILING: &str = "- {name: other, wall: {vikings: JJ, saxons: E}, expect: saxons}\n";

#[test]
fn failures_are_found_from_another_folder() {
    snapshot_messages!();
    let project = Project::with(FAILING);
    project.write("cases/gone.yaml", OTHER_FAILING);
    project.run("run", 1);
    fs::remove_file(project.path("cases/gone.yaml")).unwrap();
    project.run_in("cases", "run --rerun-failed --report-dir ../reports", 1).record_notes();
    assert_eq!(project.column("file"), "a.yaml");

    project.write("cases/a.yaml", PASSING);
    project.write("cases/moved.yaml", FAILING);
    project.run_in("below", "run --rerun-failed --report-dir ../reports", 1);
    assert_eq!(project.column("file"), "../cases/moved.yaml");
}

#[cfg(unix)]
#[test]
fn a_link_keeps_its_own_name_from_another_folder() {
    let project = Project::with(PASSING);
    project.write("data/target.txt", FAILING);
    std::os::unix::fs::symlink("../data/target.txt", project.path("cases/link.yaml")).unwrap();
    project.run_in("below", "run ../cases --report-dir ../reports", 1);
    project.run("run --rerun-failed", 1);
    assert_eq!(project.column("file"), "cases/link.yaml");
}

#[test]
fn an_absolute_path_is_the_same_from_another_folder() {
    let project = Project::with(FAILING);
    project.run(&format!("run '{}'", project.path("cases").display()), 1);
    let file = project.column("file");
    project.run_in("below", "run --rerun-failed --report-dir ../reports", 1);
    assert_eq!(project.column("file"), file);
}

#[test]
fn a_failure_is_followed_within_the_paths_of_any_run() {
    let project = Project::new();
    project.write("one/a.yaml", FAILING);
    project.write("two/a.yaml", OTHER_FAILING);
    project.run("run one", 1);
    project.run("run two", 1);
    for folder in ["one", "two"] {
        let folder = project.path(folder);
        fs::rename(folder.join("a.yaml"), folder.join("b.yaml")).unwrap();
    }
    project.run("run --rerun-failed", 1);
    assert_eq!(project.column("file"), "one/b.yaml, two/b.yaml");
}

#[test]
fn a_failure_that_was_renamed_or_edited_is_not_called_gone() {
    for edited in [FAILING.replace("bad", "worse"), OTHER_FAILING.replace("other", "bad")] {
        let project = Project::with(FAILING);
        project.run("run", 1);
        project.write("cases/a.yaml", edited);
        project.run("run --rerun-failed", 1).has_no_stderr();
    }
}

#[test]
fn a_copy_in_another_file_is_run_only_if_a_failure_may_have_become_it() {
    let twin = FAILING.replace("bad", "twin");
    let project = Project::with(&[FAILING, &twin].concat());
    project.run("run", 1);
    project.write("cases/b.yaml", &twin);
    project.run("run --rerun-failed", 1);
    assert_eq!(project.column("file"), "cases/a.yaml, cases/a.yaml");

    project.write("cases/a.yaml", FAILING);
    project.run("run --rerun-failed", 1);
    assert_eq!(project.column("file"), "cases/a.yaml, cases/b.yaml");
}

#[test]
fn a_part_of_a_file_clears_no_failure_whose_default_name_has_passed_on() {
    let right = "- {wall: {vikings: J, saxons: E}, expect: vikings}\n";
    let wrong = "- {wall: {vikings: J, saxons: E}, expect: saxons}\n";
    for second_case in ["run cases/a.yaml:2", "run --filter '(2)'"] {
        let project = Project::with(&[right, wrong].concat());
        project.run(second_case, 1);
        project.write("cases/a.yaml", [right, right, wrong].concat());
        project.run(second_case, 0);
        project.run("run --rerun-failed", 1);
    }
}

#[test]
fn an_error_that_has_a_name_does_not_bring_back_its_whole_file() {
    let project = Project::with(&[PASSING, "- {name: bad, wall: 3}\n"].concat());
    project.write("cases/b.yaml", PASSING);
    project.run("run", 2);
    project.run("run cases/b.yaml", 0);
    project.write("cases/a.yaml", [PASSING, FAILING].concat());
    project.run("run --rerun-failed", 1);
    assert_eq!(project.column("name"), "bad");
}

#[test]
fn an_error_with_no_name_is_remembered_beside_an_earlier_failure_of_its_file() {
    let project = Project::with(&[PASSING, FAILING].concat());
    project.run("run", 1);
    project.write("cases/a.yaml", [PASSING, FAILING, "- oops\n"].concat());
    project.run("run --filter good", 2);
    project.write("cases/a.yaml", [PASSING, MENDED, OTHER_FAILING].concat());
    project.run("run --rerun-failed", 1);
    assert_eq!(project.column("name"), "good, bad, other");
}

#[test]
fn a_rerun_keeps_to_the_paths_that_it_is_given() {
    snapshot_messages!();
    let project = Project::with(FAILING);
    project.write("cases/b.yaml", "- [");
    project.run("run", 2);
    project.write("cases/a.yaml", MENDED);
    project.run("run cases/a.yaml --rerun-failed", 0).record_notes();
    project.run("run --rerun-failed", 2);
    assert_eq!(project.column("file"), "cases/b.yaml");
}

#[test]
fn a_rerun_of_nothing_prints_its_seed_and_selection() {
    let project = Project::with(PASSING);
    project.run("run", 0);
    let report = project.run("run --rerun-failed --seed 7 --format json", 0).json();
    assert_eq!(report["seed"], 7);
    assert_eq!(report["selection"]["rerun_failed"], true);
}

#[test]
fn a_run_with_no_reports_leaves_nothing_behind() {
    let project = Project::with(FAILING);
    project.run("run --report none", 1);
    assert!(!project.path("reports").exists());
}

#[test]
fn the_failures_of_a_run_with_no_reports_are_remembered_in_a_folder_that_is_there() {
    let project = Project::with(PASSING);
    project.run("run", 0);
    project.write("cases/b.yaml", FAILING);
    project.run("run --report none", 1);
    project.run("run cases/a.yaml", 0);
    project.run("run --rerun-failed", 1);
    assert_eq!(project.column("name"), "bad");
}

#[test]
fn merge_remembers_the_failures_of_a_report_from_elsewhere() {
    let project = Project::with(FAILING);
    project.run("run", 1);
    project.write("cases/a.yaml", [MENDED, OTHER_FAILING].concat());
    project.run("run --report-dir elsewhere", 1);
    project.run("merge elsewhere/report.json", 1);
    project.run("run --rerun-failed", 1);
    assert_eq!(project.column("name"), "other");
}

#[test]
fn drawing_a_report_again_forgets_no_failure() {
    let project = Project::with(&[PASSING, FAILING].concat());
    project.run("run", 1);
    project.run("run --filter good", 0);
    project.write("cases/a.yaml", PASSING);
    project.run("merge reports/report.json", 0);
    project.write("cases/a.yaml", [PASSING, FAILING].concat());
    project.run("run --rerun-failed", 1);
}

#[cfg(unix)]
mod of_a_program {
    use super::*;

    const PROGRAM: &str = "--solver 'echo vikings'";

    #[test]
    fn a_green_run_says_nothing_of_another_program() {
        snapshot_messages!();
        let project = Project::with(PASSING);
        project.run("run", 0);
        project.run(&format!("run --rerun-failed {PROGRAM}"), 2);
        project.run(&format!("run {PROGRAM}"), 0);
        project.run(&format!("run --rerun-failed {PROGRAM}"), 0).record_output();
        project.run("run --rerun-failed --solver 'echo saxons'", 2);
    }

    #[test]
    fn what_was_kept_from_the_program_is_still_to_be_run() {
        // `FAILING` is a draw, which only `--extended` gives to a program.
        let cases = [PASSING, FAILING].concat();
        for (first, code) in [(&*cases, 1), ("- [", 2)] {
            let project = Project::with(first);
            project.run(&format!("run --extended {PROGRAM}"), code);
            project.write("cases/a.yaml", &cases);
            project.run(&format!("run {PROGRAM}"), 0);
            project.run(&format!("run --rerun-failed --extended {PROGRAM}"), 1);
        }
    }

    #[test]
    fn a_run_that_could_not_be_set_up_forgets_neither_the_failures_nor_whose_they_are() {
        for flag in ["--solver", "--function"] {
            let project = Project::with(PASSING);
            project.run("run --solver 'echo saxons'", 1);
            let run = format!("run {flag} ./missing.py");
            project.run(&run, 2);
            assert_eq!(project.column("status"), "cancelled");

            let mut without_bubblewrap = project.command(&format!("{run} --sandbox"));
            without_bubblewrap.env("PATH", project.path("cases"));
            Ran::from(without_bubblewrap.output().unwrap()).exited(2);
            assert_eq!(project.column("status"), "");
            project.run("run --rerun-failed", 2).stderr_has("--solver");
            project.run("run --rerun-failed --solver 'echo saxons'", 1);
        }
    }

    #[test]
    fn a_run_that_was_refused_leaves_no_failures() {
        let project = Project::with(&[PASSING, &PASSING.replace("good", "other")].concat());
        project.run("run --solver ./missing", 2);
        project.run(&format!("run --rerun-failed {PROGRAM}"), 2);
        project.run("run --filter good --solver 'echo saxons'", 1);
        project.run(&format!("run --rerun-failed {PROGRAM}"), 0);
        assert_eq!(project.column("name"), "good");
    }

    #[test]
    fn a_refused_merge_forgets_no_failure() {
        let project = Project::with(PASSING);
        project.run("run --solver 'echo saxons'", 1);
        project.run("merge nowhere.json", 2);
        project.run("run --rerun-failed --solver 'echo saxons'", 1);
    }
}
