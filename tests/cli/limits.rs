//! CPU time, memory and the sandbox.

use crate::project::*;

fn judge(project: &Project, script: &str, flags: &str, code: i32) -> Ran {
    project.write("solver.sh", script);
    project.run(&format!("run --solver 'sh solver.sh' {flags}"), code)
}

/// A child that holds this many MiB for a moment.
fn hold(mib: u32) -> String {
    format!("(head -c {mib}m /dev/zero; sleep 0.3) | tail -c {mib}m > /dev/null")
}

#[test]
fn the_cpu_limit_counts_children_and_not_sleep() {
    let project = Project::with(PASSING);
    judge(&project, "sleep 1; echo vikings", "--cpu-limit 0.5 --timeout 100", 0);
    for script in ["while :; do :; done", "sh -c 'while :; do :; done' & wait"] {
        judge(&project, script, "--cpu-limit 0.2 --timeout 100", 1).says("0.2 s of CPU time");
        assert_eq!(project.column("reason"), "timeout");
        assert!(project.report()["usage"]["cpu_seconds"].as_f64() >= Some(0.2));
    }
}

#[test]
fn memory_is_measured_with_children_and_without_holmgang() {
    let project = Project::with(PASSING);
    let peak = || project.report()["usage"]["peak_mib"].as_f64().unwrap();
    judge(&project, "echo vikings", "", 0);
    assert!(peak() < 20.0, "{}", peak());
    let script = format!("{}; echo vikings", hold(100));
    judge(&project, &script, "--memory-limit 300 --timeout 100", 0).says("MiB");
    assert!((100.0..150.0).contains(&peak()), "{}", peak());
    for flags in ["", "--keep-alive"] {
        judge(&project, &script, &format!("--memory-limit 50 --timeout 100 {flags}"), 1);
        assert_eq!(project.column("reason"), "memory_limit");
    }
}

#[test]
fn a_program_that_never_stops_growing_is_stopped() {
    let project = Project::with(PASSING);
    judge(
        &project,
        "head -c 2000m /dev/zero | tail -c 2000m",
        "--memory-limit 64 --timeout 100",
        1,
    );
    assert_eq!(project.column("reason"), "memory_limit");
    assert!(project.report()["usage"]["peak_mib"].as_f64() < Some(1000.0));
}

#[test]
fn a_missing_sandbox_is_exit_2_and_runs_nothing() {
    let project = Project::with(PASSING);
    project.write("solver.sh", ": > started; echo vikings");
    for arguments in ["run --sandbox --solver '/bin/sh solver.sh'", "grade wall solver.sh"] {
        let output = project.command(arguments).env("PATH", project.path("nowhere")).output();
        Ran::from(output.unwrap()).exited(2).complains("bubblewrap");
    }
    assert!(!project.path("started").exists());
}

#[test]
#[ignore = "needs bubblewrap"]
fn the_sandbox_hides_the_files_and_the_environment() {
    let project = Project::with(PASSING);
    let cases = project.path("cases/a.yaml");
    for probe in [
        format!("cat '{}'", cases.display()),
        "cat cases/a.yaml".to_owned(),
        "test -n \"$SECRET\"".to_owned(),
        "echo >> \"$0\"".to_owned(),
    ] {
        project.write(
            "solver.sh",
            format!("if ({probe}) >&2; then echo saxons; else echo vikings; fi\n"),
        );
        // Without the sandbox each probe works, which shows that it is a true probe.
        for (flag, code) in [("--sandbox", 0), ("", 1)] {
            let mut command = project.command(&format!("run --solver 'sh solver.sh' {flag}"));
            Ran::from(command.env("SECRET", "1").output().unwrap()).exited(code);
        }
    }
    judge(&project, "echo vikings > /tmp/mine && test ! -w /usr && cat /tmp/mine", "--sandbox", 0);
}

#[test]
#[ignore = "needs bubblewrap and python3"]
fn the_sandbox_has_no_network() {
    let (project, server) =
        (Project::with(PASSING), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let port = server.local_addr().unwrap().port();
    let program = format!(
        "import socket\nprint('vikings' if socket.socket().connect_ex(('127.0.0.1', {port})) else 'saxons')"
    );
    project.write("solver.py", program);
    project.run("run --solver 'python3 solver.py'", 1).says("saxons");
    project.run("run --solver 'python3 solver.py' --sandbox", 0);
}
