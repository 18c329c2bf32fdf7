//! Ctrl-C, SIGTERM and `--watch`.

use std::fs;
use std::process::{Child, Stdio};

use crate::judging::is_alive;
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
    for (command, signal, code) in
        [("run", "INT", 130), ("run", "TERM", 143), ("fuzz wall", "INT", 130)]
    {
        let project = Project::with(&[PASSING, &PASSING.replace("good", "hangs")].concat());
        project.write("cases/b.yaml", PASSING);
        let hang = if cfg!(portable_processes) {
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
            assert_eq!(project.column("message").matches("interrupted").count(), 2);
            assert_eq!(project.report()["interrupted"], format!("SIG{signal}"));
            assert!(project.read("reports/junit.xml").contains("the run was interrupted"));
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
fn watch_runs_again_when_the_program_changes() {
    let project = Project::with(PASSING);
    project.write("solver.sh", "echo saxons");
    let _running = Running::start(&project, "run --watch --solver 'sh solver.sh'");
    wait_for_statuses(&project, "fail");
    project.write("solver.sh", "echo vikings");
    wait_for_statuses(&project, "pass");
}
