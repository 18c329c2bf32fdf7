//! The path `-`.

use std::fs::File;

use crate::project::*;

const HYDRA: &str = r#""hydra": {"heads": 8, "regrow": 2, "swords": ["-9", "-1"]}"#;

#[track_caller]
fn run_on(project: &Project, input: impl AsRef<[u8]>, arguments: &str, code: i32) -> Ran {
    project.write("input", input);
    let input = File::open(project.path("input")).unwrap();
    Ran::from(project.command(arguments).stdin(input).output().unwrap()).exited(code)
}

#[cfg(unix)]
#[track_caller]
fn interrupt_while_reading(project: &Project, arguments: &str) {
    use std::io::Write;
    use std::process::Stdio;

    let mut child = project.command(arguments).stdin(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    // No pipe holds this much, so once it is written, holmgang is reading.
    input.write_all(&vec![b'\n'; 2 << 20]).unwrap();
    project.shell(&format!("kill -INT {}", child.id())).exited(0);
    wait_until("it ends", || child.try_wait().unwrap().is_some());
    assert_eq!(child.wait().unwrap().code(), Some(130), "{arguments}");
}

#[test]
fn it_is_read_once_alone_or_beside_other_paths() {
    snapshot_messages!();
    let project = Project::with(PASSING);
    run_on(&project, PASSING, "run -", 0).has_no_stderr();
    assert_eq!(project.column("file"), "(stdin)");
    assert_eq!(project.report()["selection"]["paths"][0], "(stdin)");

    run_on(&project, FAILING, "run - cases -", 1).record_output();
    assert_eq!(project.column("file"), "(stdin), cases/a.yaml");
    run_on(&project, FAILING, "list cases -", 0)
        .stdout_has("(stdin):1")
        .stdout_has("cases/a.yaml:1");
    run_on(&project, PASSING, "audit - --fill more.yaml", 0).stdout_has("more.yaml:");
}

#[test]
fn a_file_with_either_of_its_names_is_only_a_file() {
    for name in ["./-", "./(stdin)"] {
        let project = Project::new();
        project.write(name, FAILING);
        run_on(&project, PASSING, &format!("run - '{name}'"), 1);
        assert_eq!(project.column("file"), format!("(stdin), {name}"));
        run_on(&project, PASSING, "run --rerun-failed", 1);
        assert_eq!(project.column("file"), name);
    }
}

#[test]
fn a_settings_file_cannot_ask_for_it() {
    snapshot_messages!();
    let project = Project::new();
    project.write(".config/holmgang.yaml", "paths: ['-']");
    run_on(&project, PASSING, "run", 2).stdout_has("./-").record_output();
}

#[test]
fn input_without_a_case_is_red() {
    snapshot_messages!();
    let project = Project::with(PASSING);
    for input in ["", " \n"] {
        run_on(&project, input, "run cases -", 2).record_output();
        run_on(&project, input, "list -", 2).record_notes();
        run_on(&project, input, "audit -", 2).record_notes();
    }
    for input in ["[]", "{}", "null"] {
        run_on(&project, input, "run cases -", 2).record_output();
    }
}

#[test]
fn it_is_decoded_as_a_file_is() {
    snapshot_messages!();
    let project = Project::new();
    let with_mark = format!("\u{feff}{PASSING}");
    let utf16: Vec<u8> = with_mark.encode_utf16().flat_map(u16::to_le_bytes).collect();
    run_on(&project, with_mark, "run -", 0);
    run_on(&project, utf16, "run -", 0);
    run_on(&project, b"- name: caf\xe9\n", "run -", 2).record_output();
}

#[test]
fn json_is_judged() {
    snapshot_messages!();
    let project = Project::new();
    let case = format!(r#"{{"name": "\ud83d\udc09\/", "tags": null, {HYDRA}, "expect": [1, 9]}}"#);
    for input in [format!("[{case}]"), case] {
        run_on(&project, input, "run -", 0);
        assert_eq!(project.column("name"), "🐉/");
    }
    run_on(&project, format!(r#"{{{HYDRA}, "expect": ["-1"]}}"#), "run -", 1).record_output();
}

#[test]
fn json_that_cannot_be_judged_has_its_cause_named() {
    snapshot_messages!();
    let case = format!(r#"{{{HYDRA}, "expect": [1, 9]}}"#);
    for input in [
        format!("{case}\n{case}\n"),
        format!("{case}{case}"),
        format!("[{case}]\r\n[{case}]"),
        format!(r#"{{{HYDRA}, "expect": null}}"#),
        format!(r#"{{{HYDRA}, "name": "\ud83d"}}"#),
    ] {
        let project = Project::new();
        run_on(&project, input, "run -", 2);
        project.record_messages();
    }
}

#[test]
fn what_needs_a_file_is_refused() {
    snapshot_messages!();
    let project = Project::with("- {wall: {vikings: J, saxons: E}}\n");
    run_on(&project, PASSING, "bless cases -", 2).record_notes();
    assert!(!project.read("cases/a.yaml").contains("expect"));
    run_on(&project, PASSING, "run - --watch", 2).record_notes();
    assert!(!project.path("reports").exists());
}

#[test]
fn a_rerun_never_forgets_a_failure_in_it() {
    snapshot_messages!();
    let project = Project::with(PASSING);
    for (input, code) in [(FAILING, 1), (BROKEN, 2), ("", 2)] {
        run_on(&project, input, "run cases -", code);
        let report = project.report();
        for paths in ["", "cases", "-", "cases -"] {
            run_on(&project, PASSING, &format!("run --rerun-failed {paths}"), 2).record_notes();
        }
        assert_eq!(project.report(), report);
    }
    run_on(&project, PASSING, "run -", 0);
    run_on(&project, FAILING, "run - --rerun-failed", 2);
}

#[test]
fn an_annotation_names_no_file() {
    let project = Project::new();
    project.write("input", FAILING);
    let mut command = project.command("run -");
    command.env("GITHUB_ACTIONS", "true").stdin(File::open(project.path("input")).unwrap());
    Ran::from(command.output().unwrap()).exited(1).stdout_has("::error title=bad::");
}

#[test]
#[cfg(unix)]
fn an_endless_pipe_is_refused() {
    snapshot_messages!();
    Project::new().shell("yes | holmgang run -").exited(2).record_output();
}

#[test]
#[cfg(unix)]
fn a_program_reads_only_its_own_line() {
    let project = Project::with(PASSING);
    project.write("solver.sh", "cat > seen; echo vikings");
    for path in ["-", "cases"] {
        run_on(
            &project,
            PASSING,
            &format!("run {path} --protocol text --solver 'sh solver.sh'"),
            0,
        );
        assert_eq!(project.read("seen"), "J E\n");
    }
}

#[test]
#[cfg(unix)]
fn one_signal_ends_the_wait_and_leaves_no_green_report() {
    let project = Project::with(PASSING);
    project.run("run", 0);
    for command in ["list -", "audit -", "run -"] {
        interrupt_while_reading(&project, command);
    }
    assert!(!project.path("reports/report.json").exists());
    project.run("run --rerun-failed", 2);
}

#[test]
#[cfg(unix)]
fn a_signal_spares_the_report_that_is_the_baseline() {
    let project = Project::with(PASSING);
    project.run("run", 0);
    let baseline = project.read("reports/report.json");
    interrupt_while_reading(&project, "run - --baseline reports/report.json");
    assert_eq!(project.read("reports/report.json"), baseline);
    assert!(!project.path("reports/junit.xml").exists());
}

#[test]
fn a_failure_in_a_file_is_never_followed_into_it() {
    snapshot_messages!();
    let project = Project::with(FAILING);
    project.run("run", 1);
    project.write("cases/a.yaml", PASSING);
    run_on(&project, [PASSING, FAILING].concat(), "run - --filter good", 0);
    project.run("run --rerun-failed", 0).record_output();
}
