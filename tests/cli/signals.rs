//! Ctrl-C, SIGTERM and `--watch`.

use std::fs;
use std::process::{Child, Stdio};

use crate::judging::{is_alive, is_portable};
use crate::project::*;

/// A running holmgang, which is killed if the test ends first.
struct Running(Child);

impl Running {
    fn start(project: &Project, arguments: &str) -> Self {
        Self(
            project.command(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap(),
        )
    }

    fn stop(&mut self, project: &Project, signal: &str) -> Option<i32> {
        project.shell(&format!("kill -{signal} {}", self.0.id())).exited(0);
        self.0.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
    }
}

fn wait_for_statuses(project: &Project, statuses: &str) {
    let report = project.path("reports/report.json");
    wait_until(statuses, || report.exists() && project.column("status") == statuses);
}

#[test]
fn a_signal_ends_the_program_and_writes_the_reports() {
    snapshot_messages!();
    for (command, signal, code) in
        [("run", "INT", 130), ("run", "TERM", 143), ("fuzz wall", "INT", 130)]
    {
        let project = Project::with(&[PASSING, &PASSING.replace("good", "hangs")].concat());
        project.write("cases/b.yaml", PASSING);
        let hang = if is_portable() {
            "echo $$ > child; exec sleep 100"
        } else {
            "sleep 100 & echo $! > child; wait"
        };
        project.write(
            "solver.sh",
            format!("if [ $1 = run ] && mkdir asked; then echo vikings; exit; fi; {hang}"),
        );
        let mut running = Running::start(
            &project,
            &format!("{command} -j 1 --timeout 100 --solver 'sh solver.sh {command}'"),
        );
        wait_until("the program hangs", || {
            fs::metadata(project.path("child")).is_ok_and(|file| file.len() > 0)
        });
        assert_eq!(running.stop(&project, signal), Some(code));
        assert!(!is_alive(&project, "child"));
        if command == "run" {
            assert_eq!(project.column("status"), "pass, cancelled, cancelled");
            project.record_messages();
            assert_eq!(project.report()["interrupted"], format!("SIG{signal}"));
            assert!(project.read("reports/junit.xml").contains("<error "));
        }
    }
}

#[test]
fn watch_runs_again_on_every_kind_of_change_but_its_own_reports() {
    let project = Project::with(PASSING);
    let mut running = Running::start(&project, "run --watch . --report json");
    let shows = |statuses| wait_for_statuses(&project, statuses);
    shows("pass");
    project.write("cases/a.yaml", "- {wall: {vik");
    shows("error");
    project.write("draft", FAILING);
    fs::rename(project.path("draft"), project.path("cases/a.yaml")).unwrap();
    shows("fail");
    project.write("cases/new/b.yaml", PASSING);
    shows("fail, pass");
    fs::remove_file(project.path("cases/a.yaml")).unwrap();
    shows("pass");

    let report = project.path("reports/report.json");
    fs::remove_file(&report).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(700));
    assert!(!report.exists());
    assert_eq!(running.stop(&project, "INT"), Some(130));
}

#[test]
fn watch_runs_again_when_a_function_or_its_helper_changes() {
    needs!("python3");
    let project = Project::with(PASSING);
    project.write("helper.py", "WINNER = 'S'");
    project.write("mine.py", "import helper\nsolve = lambda v, s: helper.WINNER");
    let _running = Running::start(&project, "run --watch --function mine.py");
    wait_for_statuses(&project, "fail");
    project.write("helper.py", "WINNER = 'V'");
    wait_for_statuses(&project, "pass");
    project.write("mine.py", "solve = (");
    wait_for_statuses(&project, "cancelled");
}

#[test]
fn a_signal_ends_a_function_that_hangs() {
    needs!("python3");
    let project = Project::with(&format!("{PASSING}- wall: {{vikings: M, saxons: E}}"));
    let hang = "pathlib.Path('child').write_text(str(os.getpid())), time.sleep(100)";
    project.write(
        "mine.py",
        format!("import os, pathlib, time\nsolve = lambda v, s: 'V' if v == 'J' else ({hang})"),
    );
    let mut running = Running::start(&project, "run --timeout 100 --function mine.py:solve");
    wait_until("the function hangs", || {
        fs::metadata(project.path("child")).is_ok_and(|file| file.len() > 0)
    });
    assert_eq!(running.stop(&project, "INT"), Some(130));
    assert!(!is_alive(&project, "child"));
    assert!(project.column("status").ends_with("cancelled"));
}

#[test]
fn watch_follows_the_settings_file_as_it_is_made_broken_and_changed() {
    let project = Project::with(&[PASSING, FAILING].concat());
    project.write("other/b.yaml", BROKEN);
    let _running = Running::start(&project, "run --watch");
    wait_for_statuses(&project, "pass, fail");
    project.write(".config/holmgang.yaml", "filter: [bad]");
    wait_for_statuses(&project, "fail");
    project.write(".config/holmgang.yaml", "paths: [");
    project.write(".config/holmgang.yaml", "paths: [other]");
    wait_for_statuses(&project, "error");
    project.write("other/b.yaml", PASSING);
    wait_for_statuses(&project, "pass");
}

#[test]
fn watch_runs_again_when_the_program_changes() {
    let project = Project::with(PASSING);
    project.write("solver.sh", "echo saxons");
    let _running = Running::start(&project, "run --watch --solver 'sh solver.sh'");
    wait_for_statuses(&project, "fail");
    project.write("solver.sh", "echo vikings");
    wait_for_statuses(&project, "pass");
}

/// A project whose program hangs, once it has written the id of a child that left its group.
#[cfg(target_os = "linux")]
fn hanging() -> (Project, Running) {
    let project = Project::with(PASSING);
    project.run("run", 0);
    project.write("solver.sh", "setsid sleep 100 & echo $! > child; wait");
    let running = Running::start(&project, "run --timeout 100 --solver 'sh solver.sh'");
    wait_until("the program hangs", || {
        fs::metadata(project.path("child")).is_ok_and(|file| file.len() > 0)
    });
    (project, running)
}

#[test]
#[cfg(target_os = "linux")]
fn no_signal_leaves_a_program_running_or_a_green_report() {
    assert!(!is_portable(), "the portable way doesn't promise this, so `--skip` this test");
    for (signal, code) in [("HUP", Some(129)), ("QUIT", Some(131)), ("KILL", None)] {
        let (project, mut running) = hanging();
        assert_eq!(running.stop(&project, signal), code);
        wait_until("the child ends", || !is_alive(&project, "child"));
        match code {
            Some(_) => assert_eq!(project.column("status"), "cancelled"),
            None => drop(project.run("run --rerun-failed", 2)),
        }
    }
}

#[test]
fn under_nohup_a_hang_up_is_ignored() {
    let project = Project::with(PASSING);
    project.write("solver.sh", "kill -HUP $(cat id); sleep 0.2; echo vikings");
    project.shell("echo $$ > id; exec nohup holmgang run --solver 'sh solver.sh'").exited(0);
}

#[test]
fn time_spent_suspended_is_no_time_out() {
    let project = Project::with(PASSING);
    project.write("solver.sh", ": > asked; until [ -e woken ]; do sleep 0.01; done; echo vikings");
    let mut running = Running::start(&project, "run --timeout 3 --solver 'sh solver.sh'");
    wait_until("the program is asked", || project.path("asked").exists());
    project.shell(&format!("kill -STOP {}; sleep 3.5; : > woken", running.0.id())).exited(0);
    assert_eq!(running.stop(&project, "CONT"), Some(0));
}

#[test]
#[cfg(target_os = "linux")]
fn programs_start_when_sigchld_is_inherited_as_ignored() {
    let run = "env --ignore-signal=CHLD holmgang run --solver 'echo vikings'";
    Project::with(PASSING).shell(run).exited(0);
}

#[test]
fn watch_sees_a_program_that_did_not_exist_at_first() {
    let project = Project::with(PASSING);
    let _running = Running::start(&project, "run --watch --solver ./mine");
    wait_for_statuses(&project, "cancelled");
    project
        .shell("printf '#!/bin/sh\\necho vikings' > draft; chmod +x draft; mv draft mine")
        .exited(0);
    wait_for_statuses(&project, "pass");
}

#[test]
fn a_second_ctrl_c_ends_a_run_that_cannot_stop_and_leaves_no_old_report() {
    let project = Project::with(PASSING);
    project.run("run", 0);
    project.shell("mkfifo baseline.json").exited(0);
    let mut running = Running::start(&project, "run --baseline baseline.json");
    // This returns once the run has opened the pipe. It then waits for a report that never comes.
    let _pipe = fs::File::options().write(true).open(project.path("baseline.json")).unwrap();
    // Two signals that are sent together may arrive as one.
    wait_until("the run ends", || {
        project.shell(&format!("kill -INT {}", running.0.id()));
        running.0.try_wait().unwrap().is_some()
    });
    assert_eq!(running.0.wait().unwrap().code(), Some(130));
    assert!(!project.path("reports/report.json").exists());
}
