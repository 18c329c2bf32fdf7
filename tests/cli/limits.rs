//! CPU time, memory and the sandbox.

use std::os::unix::fs::PermissionsExt;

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
        judge(&project, script, "--cpu-limit 0.2 --timeout 100", 1).stdout_has("0.2 s");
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
    judge(&project, &script, "--memory-limit 300 --timeout 100", 0).stdout_has("MiB");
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
        Ran::from(output.unwrap()).exited(2).stderr_has("bubblewrap");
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
    project.run("run --solver 'python3 solver.py'", 1).stdout_has("saxons");
    project.run("run --solver 'python3 solver.py' --sandbox", 0);
}

#[test]
fn the_cpu_limit_counts_children_that_nobody_waits_for() {
    needs!("python3");
    let project = Project::with(PASSING);
    let program = "
import os, signal, sys, time
signal.signal(signal.SIGCHLD, getattr(signal, sys.argv[1]))
for _ in range(20):
    if os.fork() == 0:
        while time.process_time() < 0.05: pass
        os._exit(0)
    try: os.wait()
    except ChildProcessError: pass
print('vikings')";
    project.write("solver.py", program);
    for handler in ["SIG_IGN", "SIG_DFL"] {
        let run = format!("run --solver 'python3 solver.py {handler}' --timeout 100");
        project.run(&format!("{run} --cpu-limit 0.5"), 1).stdout_has("0.5 s");
        // No child counts twice.
        project.run(&format!("{run} --cpu-limit 1.8"), 0);
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn memory_is_watched_after_the_main_thread_exits() {
    let project = Project::with(PASSING);
    let program = "
        #include <pthread.h>
        #include <stdlib.h>
        #include <string.h>
        #include <unistd.h>
        void *hold(void *unused) {
            usleep(100000);
            memset(malloc(200 << 20), 1, 200 << 20);
            for (;;) pause();
        }
        int main(void) { pthread_t other; pthread_create(&other, 0, hold, 0); pthread_exit(0); }";
    project.write("solver.c", program);
    project.shell("cc -fno-builtin -pthread -o solver solver.c").exited(0);
    project.run("run --solver ./solver --memory-limit 64 --timeout 20", 1);
    assert_eq!(project.column("reason"), "memory_limit");
}

/// The stack limit in KiB that a program gets, if holmgang's own is 2,048.
fn stack_under(flags: &str) -> String {
    let project = Project::with(PASSING);
    project.write("solver.sh", "ulimit -s");
    project
        .shell(&format!("ulimit -Ss 2048; holmgang run --solver 'sh solver.sh' {flags}"))
        .exited(1);
    project.report()["cases"][0]["details"]["stdout"].as_str().unwrap().to_owned()
}

#[test]
fn the_stack_is_fixed_under_a_limit() {
    assert_eq!(stack_under("--cpu-limit 5"), "8192");
    assert_eq!(stack_under("--memory-limit 100"), "8192");
    assert_eq!(stack_under(""), "2048");
}

#[test]
#[ignore = "needs bubblewrap"]
fn the_stack_is_fixed_in_the_sandbox() {
    assert_eq!(stack_under("--sandbox"), "8192");
}

/// `command` takes the MiB to hold, and makes far more garbage than that.
fn check_heap(project: &Project, command: &str) {
    for sandbox in ["", "--sandbox"] {
        let flags = format!("--memory-limit 200 --timeout 100 {sandbox}");
        project.run(&format!("run --solver '{command} 80' {flags}"), 0);
        project.run(&format!("run --solver '{command} 300' {flags}"), 1);
        assert_eq!(project.column("reason"), "memory_limit");
    }
}

#[test]
#[ignore = "needs bubblewrap and Java"]
fn java_collects_its_garbage_within_the_limit() {
    let project = Project::with(PASSING);
    // In a thread, as programs that want a deep stack do. Java then exits with 0 after an error.
    let program = r#"class Main { public static void main(String[] words) { new Thread(() -> {
        byte[][] held = new byte[16 * Integer.parseInt(words[0])][];
        for (int i = 0; i < 6 * held.length; i++) held[i % held.length] = new byte[65536];
        System.out.println("vikings");
    }).start(); } }"#;
    project.write("Main.java", program);
    project.shell("javac -d classes Main.java").exited(0);
    check_heap(&project, "java -cp classes Main");
}

#[test]
#[ignore = "needs bubblewrap and node"]
fn node_collects_its_garbage_within_the_limit() {
    let project = Project::with(PASSING);
    let program = "const mib = Number(process.argv[2]), held = [];
        for (let i = 0; i < 6 * mib; i++) held[i % mib] = new Array(1 << 17).fill(1.5);
        console.log('vikings');";
    project.write("solver.js", program);
    check_heap(&project, "node solver.js");

    let function =
        "function solve(a, b) { for (const held = []; ; ) held.push(Array(1 << 17).fill(1.5)); }";
    project.write("function.js", function);
    project.run("run --function function.js --memory-limit 200 --timeout 100", 1);
    assert_eq!(project.column("reason"), "memory_limit");
}

#[test]
fn a_full_heap_is_the_memory_limit_unless_the_program_answers_and_ends_cleanly() {
    let project = Project::with(PASSING);
    for (end, flags, code, reason) in [
        ("echo vikings; exit 1", "--memory-limit 200", 1, "memory_limit"),
        ("exit 0", "--memory-limit 200", 1, "memory_limit"),
        ("echo vikings", "--memory-limit 200", 0, "null"),
        ("exit 1", "", 1, "crash"),
    ] {
        let script = format!("echo 'java.lang.OutOfMemoryError: Java heap space' >&2; {end}");
        judge(&project, &script, flags, code);
        assert_eq!(project.column("reason"), reason, "{end}");
    }
}

const SEGFAULT: &str = "echo 'last words' >&2; kill -SEGV $$";

#[test]
fn a_crash_names_its_signal_and_its_error() {
    snapshot_messages!();
    let project = Project::with(PASSING);
    for flags in ["", "--keep-alive"] {
        judge(&project, SEGFAULT, flags, 1);
        project.record_messages();
    }
    judge(&project, "exit 139", "", 1);
    project.record_messages();
}

#[test]
#[ignore = "needs bubblewrap and python3"]
fn a_crash_in_the_sandbox_reads_the_same() {
    snapshot_messages!();
    let project = Project::with(PASSING);
    judge(&project, SEGFAULT, "--sandbox", 1);
    project.record_messages();
    judge(&project, "exit 255", "--sandbox", 1);
    project.record_messages();

    let function =
        "import os, sys\ndef solve(a, b):\n print('last words', file=sys.stderr)\n os.abort()";
    project.write("function.py", function);
    project.run("run --function function.py --sandbox", 1);
    project.record_messages();
}

#[test]
fn a_long_answer_is_judged_whole_but_not_kept() {
    snapshot_messages!();
    let project = Project::with("- hydra: {heads: 9, regrow: 2, swords: [-1, -3, -9]}");
    let answer = || project.report()["cases"][0]["answer"].clone();
    judge(&project, "yes -- '-1 -3' | head -n 1250", "", 1);
    assert_eq!(answer()["moves"], 2500);
    judge(&project, "yes -- '-1 -3' | head -n 50000; echo -9", "", 1);
    project.record_messages();
    assert!(answer().is_null());
    assert!(project.read("reports/report.json").len() < 10_000);
}

#[test]
fn an_answer_is_kept_up_to_twice_the_length_of_a_right_one() {
    let map = |rows| format!("@{}", vec![".".repeat(40); rows].join("/").split_off(1));
    let project = Project::with(&format!("- grid: {{direction: 3, map: '{}'}}", map(40)));
    for (rows, is_kept) in [(80, true), (81, false)] {
        judge(&project, &format!("echo {}", map(rows)), "--extended", 1);
        assert_eq!(project.report()["cases"][0]["answer"].is_array(), is_kept, "{rows}");
    }
}

#[test]
fn a_large_map_is_kept_only_for_a_large_setup() {
    let map = format!("@{}", vec![".".repeat(100); 100].join("/").split_off(1));
    for (setup, is_kept) in [(&*map, true), (".../.@./...", false)] {
        let project = Project::with(&format!("- grid: {{direction: 3, map: '{setup}'}}"));
        judge(&project, &format!("echo {map}"), "--extended", 1);
        assert_eq!(project.column("reason"), "wrong");
        assert_eq!(project.report()["cases"][0]["answer"].is_array(), is_kept);
    }
}

/// Runs each command that has a sandbox, with a script in the place of bubblewrap.
fn with_bubblewrap(script: &str) -> [Ran; 3] {
    let project = Project::with(PASSING);
    project.write("solver.sh", "echo vikings");
    project.write("bin/bwrap", format!("#!/bin/sh\n{script}"));
    let executable = std::fs::Permissions::from_mode(0o755);
    std::fs::set_permissions(project.path("bin/bwrap"), executable).unwrap();
    [
        "run --sandbox --solver 'sh solver.sh'",
        "fuzz wall --sandbox --solver 'sh solver.sh' --count 1",
        "grade wall solver.sh --cases cases --fuzz 0",
    ]
    .map(|arguments| project.shell(&format!("PATH=$PWD/bin:$PATH holmgang {arguments}")))
}

#[test]
fn each_way_that_bubblewrap_refuses_has_its_own_fix() {
    snapshot_messages!();

    for complaint in [
        "Unknown option --clearenv",
        "The --size option is not permitted in setuid mode",
        "loopback: Failed RTM_NEWADDR: Operation not permitted",
        "setting up uid map: Permission denied",
        "Creating new namespace failed: Operation not permitted",
    ] {
        for ran in with_bubblewrap(&format!("echo 'bwrap: {complaint}' >&2; exit 1")) {
            ran.exited(2).stderr_has(complaint).record_notes();
        }
    }
}

#[test]
fn a_bubblewrap_that_cannot_limit_tmp_works_with_a_warning() {
    snapshot_messages!();
    let script = r#"
        case "$*" in --help) exit 0;; *--size*) exit 1;; esac
        while [ "$1" != -- ]; do shift; done
        shift; exec "$@""#;
    for ran in with_bubblewrap(script) {
        assert_ne!(ran.code, Some(2), "{ran:?}");
        ran.record_notes();
    }
}

#[test]
fn a_program_that_bubblewrap_cannot_start_gets_no_verdict() {
    let script = r#"
        case "$*" in --help) exit 0;; *.sh*) echo 'bwrap: execvp sh: refused' >&2; exit 1;; esac
        while [ "$1" != -- ]; do shift; done
        shift; exec "$@""#;
    let [run, fuzz, grade] = with_bubblewrap(script);
    for ran in [run, fuzz] {
        ran.exited(2).stderr_has("bwrap: execvp sh: refused");
    }
    // A submission could print the same words.
    grade.exited(1).stdout_has("crash");
}
