//! `run --solver`, with programs that are right, wrong and unruly.

use serde_json::json;

use crate::project::*;

const WALLS: &str = "
- {wall: {vikings: B, saxons: F}}
- {wall: {vikings: J, saxons: E}, expect: saxons, xfail: plays no part}
- {wall: {vikings: M, saxons: K}}
- {wall: {vikings: C, saxons: F}}
";

/// Judges a shell script on one case, and returns the case's entry in the report.
fn judge(case: &str, script: &str, flags: &str) -> serde_json::Value {
    let project = Project::with(case);
    project.write("solver.sh", script);
    project.command(&format!("run --solver 'sh solver.sh' {flags}")).output().unwrap();
    project.report()["cases"][0].clone()
}

/// Whether holmgang has been told to run programs as it does on systems other than Linux.
pub fn is_portable() -> bool {
    cfg!(feature = "portable-processes")
        || std::env::var_os("HOLMGANG_PORTABLE_PROCESSES").is_some()
}

/// Whether the process whose number is in `file` still exists.
pub fn is_alive(project: &Project, file: &str) -> bool {
    let state = project
        .shell(&format!("kill -0 $(cat {file}) && ! grep -qs ') Z' /proc/$(cat {file})/stat"));
    state.code == Some(0)
}

#[test]
fn a_right_program_passes_and_what_lies_beyond_the_puzzle_is_skipped() {
    snapshot_messages!();
    let project = Project::copying(&["cases"]);
    project
        .run(&format!("run --keep-alive {}", test_solver("right")), 0)
        .stdout_has("`--extended`");
    project.run(&format!("run --tag published {}", test_solver("right")), 0);
    assert_eq!(project.count("pass"), 23);
    assert_eq!(project.count("skip"), 1);
    assert!(project.report()["solver"].as_str().unwrap().ends_with("right"));
    project.run(&format!("run --filter 'only skalds' {}", test_solver("right")), 2).record_notes();
}

#[test]
fn the_shipped_cases_catch_each_published_fault() {
    let project = Project::copying(&["cases"]);
    project.run(&format!("run --keep-alive --exclude-tag generated {}", test_solver("faulty")), 1);
    let report = project.report();
    let failure_on = |input: &str| {
        let mut cases = report["cases"].as_array().unwrap().iter();
        cases.find(|case| case["details"]["input"] == input).expect(input)
    };
    let hydra = failure_on("3 23 4 /2 -1 -8 -32");
    assert_eq!([&hydra["answer"]["moves"], &hydra["details"]["right_answer"]["moves"]], [10, 8]);
    assert_eq!(failure_on("CS WFF")["reason"], "wrong");
    project.run(&format!("run --keep-alive --tag generated {}", test_solver("faulty")), 1);
}

#[test]
fn requests_are_in_the_standard_spelling() {
    let grid = "grid: {direction: 3, keypad: phone, symbols: {wall: X}, map: X../.@X/X.X}";
    for (case, json, text) in [
        (
            "wall: {vikings: m m j, saxons: [fyrd]}",
            json!({"kind": "wall", "vikings": "MMJ", "saxons": "F", "close_ranks": true}),
            "MMJ F",
        ),
        (
            grid,
            json!({"kind": "grid", "directions": [9], "map": ["#..", ".@#", "#.#"]}),
            "9 #...@##.#",
        ),
        (
            "hydra: {heads: 16, regrow: 1, swords: [/2, 4, 2]}",
            json!({"kind": "hydra", "heads": 16, "regrow": 1, "cuts": [4, 2], "bisector": true}),
            "16 1 3 /2 -4 -2",
        ),
    ] {
        let received =
            |flags| judge(case, "cat >&2", flags)["details"]["stderr"].as_str().unwrap().to_owned();
        let mut request: serde_json::Value = serde_json::from_str(&received("")).unwrap();
        let seed = request.as_object_mut().unwrap().remove("seed").unwrap();
        assert!(u32::try_from(seed.as_u64().unwrap()).is_ok());
        assert_eq!((request, received("--protocol text").as_str()), (json, text));
    }
    assert_eq!(judge(grid, "echo '#.@..##.#'", "")["answer"], json!(["X.@", "..X", "X.X"]));
}

#[test]
fn replies_are_read_in_any_spelling_and_every_field_is_judged() {
    let (wall, grid, hydra) = (
        PASSING,
        "grid: {direction: 7, map: '##./#@#/..#'}",
        "hydra: {heads: 4, regrow: 0, swords: [4, 2]}",
    );
    for (case, reply, reason) in [
        (wall, r"Viking victory.\r\n", None),
        (wall, r#""vikings""#, None),
        (wall, r#"{\n\t"winner":"vikings","rounds":10\n}"#, None),
        (wall, r#"{"winner":"vikings","rounds":9}"#, Some("wrong")),
        (wall, r#"{"winner":"vikings","rnds":9}"#, Some("unreadable")),
        (wall, r"vikings\nsaxons", Some("unreadable")),
        (wall, r#""vikings"\n---\nsaxons"#, Some("unreadable")),
        (wall, r"\377vikings", Some("unreadable")),
        (grid, r"##@\n#.#\n..#\n", None),
        (grid, r###"["##.","#.#","@.#"]"###, None),
        (grid, r"##./#@#/..#", Some("wrong")),
        (hydra, "4", None),
        (hydra, "[-4]", None),
        (hydra, "2 2", Some("wrong")),
        (hydra, "[]", Some("wrong")),
        (hydra, r#"{"moves": 2, "plan": ["-4"]}"#, Some("wrong")),
        (hydra, r#"{"moves": 1}"#, Some("unreadable")),
        ("hydra: {heads: 3, regrow: 0, swords: [2]}", r" \n", Some("unreadable")),
    ] {
        let result = judge(case, &format!("printf -- '{reply}'"), "");
        assert_eq!(
            (result["reason"].as_str(), result["status"] == "pass"),
            (reason, reason.is_none()),
            "{reply}: {result}"
        );
    }
}

#[test]
fn a_wrong_answer_is_shown_beside_a_right_one() {
    let result = judge("grid: {direction: 8, map: '###/#@#/#..'}", "echo '###/#.#/#@.'", "");
    assert_eq!(result["details"]["right_answer"], json!(["###", "#.#", "#.@"]));
    assert!(result["details"]["text"].as_str().unwrap().ends_with("#..     #@.         #.@"));
}

#[test]
fn times_are_in_seconds() {
    let project = Project::with(PASSING);
    let started = std::time::Instant::now();
    project.run("run --solver 'sleep 0.05'", 1);
    let (outside, report) = (started.elapsed().as_secs_f64(), project.report());
    let [run, case] = [&report, &report["cases"][0]].map(|it| it["seconds"].as_f64().unwrap());
    // Each span lies inside the next, however slow the machine is.
    assert!([0.05, case, run, outside].is_sorted(), "{case} {run} {outside}");
}

#[test]
fn each_way_of_going_wrong_has_its_own_reason() {
    snapshot_messages!();
    for (script, flags, reason, message) in [
        ("echo vikings; echo oops >&2; exit 3", "", "crash", "exit status: 3"),
        ("kill -9 $$", "", "crash", "signal: 9"),
        ("yes", "", "output_limit", "1 MiB"),
        ("yes | tr -d '\\n'", "--keep-alive", "output_limit", "1 MiB"),
        ("sleep 60", "--timeout 0.2", "timeout", "0.2 s"),
        ("exec >&- 2>&-; sleep 60", "--timeout 0.2", "timeout", "0.2 s"),
        ("yes >&2", "--timeout 0.2", "timeout", "0.2 s"),
        ("exit 0", "--keep-alive", "unreadable", "`vikings`"),
    ] {
        let result = judge(PASSING, script, flags);
        assert_eq!(
            (&result["status"], &result["reason"]),
            (&json!("fail"), &json!(reason)),
            "{script}"
        );
        assert!(
            result["message"].as_str().unwrap().contains(message)
                && result.to_string().len() < 5000,
            "{result}"
        );
        // On a busy machine, a time-out may add that the program was starved of CPU.
        record(result["message"].as_str().unwrap().split(';').next().unwrap());
    }
}

#[test]
fn exactly_one_mebibyte_is_within_the_limit() {
    let padded = |spaces: usize| {
        judge(PASSING, &format!("printf 'vikings%{spaces}s' ''"), "")["status"].clone()
    };
    assert_eq!([padded((1 << 20) - 7), padded((1 << 20) - 6)], ["pass", "fail"]);
}

#[test]
fn a_program_that_never_reads_a_long_line_cannot_hang_the_run() {
    let map = format!("@{}", vec![".".repeat(256); 256].join("/").split_at(1).1);
    let case = format!("grid: {{direction: 5, map: '{map}'}}");
    assert_eq!(judge(&case, "sleep 60", "--extended --timeout 0.2")["reason"], "timeout");
    assert_eq!(judge(&case, &format!("echo '{map}'"), "--extended")["status"], "pass");
    assert_eq!(
        judge(&case, &format!("test $(wc -c) -gt 65536 && echo '{map}'"), "--extended")["status"],
        "pass"
    );
}

/// This shows that a run of the tests that asks for the portable way gets it.
#[test]
#[cfg(target_os = "linux")]
fn a_program_is_measured_unless_it_is_run_the_portable_way() {
    let project = Project::with(PASSING);
    project.run("run --solver 'echo vikings'", 0);
    assert_eq!(project.report()["usage"].is_null(), is_portable());
}

#[test]
fn nothing_that_a_program_starts_outlives_the_run() {
    assert!(!is_portable(), "the portable way doesn't promise this, so `--skip` this test");
    let project = Project::with(PASSING);
    let mut scripts = vec![
        ("sleep 60 & echo $! > child; echo vikings", 0),
        ("sleep 60 & echo $! > child; wait", 1),
    ];
    if cfg!(target_os = "linux") {
        scripts.push(("setsid sh -c 'sleep 60 & echo $! > child; wait' & until [ -s child ]; do sleep 0.01; done; echo vikings", 0));
    }
    for (script, code) in scripts {
        project.write("solver.sh", format!("rm -f child; {script}"));
        project.run(
            &format!("run --solver 'sh solver.sh' --timeout {}", if code == 0 { 30 } else { 2 }),
            code,
        );
        assert!(!project.read("child").is_empty() && !is_alive(&project, "child"), "{script}");
    }
}

#[test]
fn a_kept_process_is_started_again_after_a_fault_and_no_answer_shifts() {
    let project = Project::with(WALLS);
    for (mode, code, reasons) in [
        ("dies-on-second", 1, "null, crash, null, crash"),
        ("chatty-on-jarls", 1, "null, unreadable, null, null"),
        ("garbles-second", 1, "null, unreadable, null, unreadable"),
        ("one-shot", 0, "null, null, null, null"),
        ("noisy", 0, "null, null, null, null"),
    ] {
        // None of these may be waited for until its time is up.
        let flags = "-j 1 --keep-alive --timeout 3600";
        let ran = project.run(&format!("run {flags} {}", test_solver(mode)), code);
        assert_eq!(project.column("reason"), reasons, "{mode}");
        assert_eq!(ran.stdout.contains("| second thoughts"), mode == "dies-on-second");
    }
}

#[test]
fn a_surplus_line_or_a_bad_exit_of_a_kept_process_is_red_every_time() {
    let project = Project::with(&[PASSING, &PASSING.replace("good", "second")].concat());
    for (script, word) in [
        ("read l; echo vikings; read l; echo Traceback; echo oops; exit 1", "Traceback"),
        ("while read l; do echo vikings; echo vikings; done", "unreadable"),
        ("while read l; do echo vikings; done; sleep 0.05; echo bye", "unreadable"),
        ("read a; echo vikings; read b; echo hmm; sleep 0.05; echo vikings", "unreadable"),
        ("while read l; do echo vikings; done; exit 3", "crash"),
    ] {
        project.write("solver.sh", script);
        for _ in 0..6 {
            project.run("run -j 1 --keep-alive --solver 'sh solver.sh'", 1);
            assert!(project.report()["cases"].to_string().contains(word), "{script}");
        }
    }
    for mode in ["twice", "afterthought"] {
        project.run(&format!("run --keep-alive {}", test_solver(mode)), 1);
        project.run(&format!("fuzz wall --count 20 --keep-alive {}", test_solver(mode)), 1);
    }
    project
        .write("solver.sh", "while read l; do echo vikings; echo; done; sleep 0.3; : > finished");
    project.run("run --keep-alive --solver 'sh solver.sh'", 0);
    assert!(project.path("finished").exists());
}

#[test]
fn a_map_on_three_lines_is_told_so() {
    snapshot_messages!();
    let project = Project::with("grid: {direction: 5, map: ....@....}");
    project.write("solver.sh", "while read l; do echo ...; echo .@.; echo ...; done");
    project.run("run --keep-alive --solver 'sh solver.sh'", 1);
    project.record_messages();
}

#[test]
fn every_failure_shows_what_was_printed() {
    let hydra = "hydra: {heads: 4, regrow: 0, swords: [4, 1]}";
    for (end, flags, reason) in [
        ("echo -4", "", "wrong"),
        ("exit 1", "", "crash"),
        ("exec sleep 60", "--timeout 2", "timeout"),
    ] {
        let result = judge(hydra, &format!("echo 1; {end}"), flags);
        assert_eq!(result["reason"], reason);
        assert!(result["details"]["stdout"].as_str().unwrap().starts_with('1'), "{result}");
    }
}

#[test]
fn a_reply_that_can_mean_only_one_thing_is_read() {
    snapshot_messages!();
    let impossible = "hydra: {heads: 3, regrow: 0, swords: [2]}";
    let (duel, grid) = ("wall: {vikings: J, saxons: E}", "grid: {direction: 8, map: ....@....}");
    for (case, reply, status) in [
        (impossible, "None", "pass"),
        (impossible, "null", "pass"),
        ("hydra: {heads: 2, regrow: 0, swords: [2]}", "None", "fail"),
        (duel, "Vikings win", "pass"),
        (duel, "V", "pass"),
        (duel, "S", "fail"),
        (duel, "Vikings lose", "fail"),
        (grid, r#"[[".","@","."],[".",".","."],[".",".","."]]"#, "pass"),
    ] {
        assert_eq!(judge(case, &format!("echo '{reply}'"), "")["status"], status, "{reply}");
    }
    record(&judge(duel, "echo 1", "")["message"]);
}

#[test]
fn the_cause_is_named_when_a_program_cannot_start() {
    snapshot_messages!();
    let project = Project::with(PASSING);
    project.write("windows.sh", "#!/bin/sh\r\necho vikings\r\n");
    project.write("plain.sh", "#!/bin/sh\necho vikings\n");
    project.write("my solver.sh", "#!/bin/sh\necho vikings\n");
    project.shell("chmod +x windows.sh 'my solver.sh'").exited(0);
    for program in ["./windows.sh", "./plain.sh", "./my solver.sh"] {
        project.run(&format!("run --solver '{program}'"), 2).record_notes();
    }
}

#[test]
fn a_known_fault_is_named_only_if_it_explains_every_answer() {
    snapshot_messages!();
    let project = Project::copying(&["cases/wall"]);
    let ran = project.run(&format!("run --keep-alive {}", test_solver("faulty")), 1);
    ran.record_notes();
    assert_eq!(project.report()["likely_faults"], json!(["wall-empty-place-strikes"]));
    project.write(
        "solver.sh",
        "while read l; do case $l in *JJ*) echo draw;; *) echo vikings;; esac; done",
    );
    project.run("run --keep-alive --solver 'sh solver.sh'", 1).record_notes();
    assert_eq!(project.report()["likely_faults"], json!([]));
}

#[test]
fn a_fault_is_named_whichever_side_the_program_gives_a_draw_to() {
    needs!("python3");
    snapshot_messages!();
    let project = Project::copying(&["cases/wall"]);
    for side in ["vikings", "saxons"] {
        let right = wall_program_that_names(side);
        project.write("wall.py", right.replace(r#""J": {"health": 15"#, r#""J": {"health": 16"#));
        let run = "run --keep-alive --solver 'python3 wall.py' --quiet";
        project.run(run, 1).record_notes();
        assert_eq!(project.report()["likely_faults"], json!(["wall-jarl-health-high"]));
    }
}

#[test]
fn what_the_failures_share_is_said_when_no_fault_fits() {
    needs!("python3");
    snapshot_messages!();
    let project = Project::copying(&["cases/hydra"]);
    let example = std::fs::read_to_string(repository("examples/solvers/hydra.py")).unwrap();
    let loop_start = "        case = json.loads(line)\n";
    let crash = format!("{loop_start}        assert case['regrow'] != 0\n");
    project.write("hydra.py", example.replace(loop_start, &crash));
    let ran = project.run("run --keep-alive --solver 'python3 hydra.py'", 1);
    let report = project.report();
    let pattern = report["failure_pattern"].as_str().unwrap();
    record(pattern);
    assert_eq!(report["likely_faults"], json!([]));
    ran.stdout_has(pattern);
}

#[test]
fn variants_are_asked_only_with_their_flag() {
    let project = Project::with(&format!(
        "{PASSING}- wall: {{vikings: J, saxons: E, fighters: {{E: {{health: 1}}}}}}"
    ));
    project.write("solver.sh", "cat >> asked; echo vikings");
    project.run("run --extended --solver 'sh solver.sh'", 0).stdout_has("--variants");
    assert_eq!(project.column("status"), "pass, skip");
    assert!(!project.read("asked").contains("fighters"));
    project.run("run --variants --solver 'sh solver.sh'", 0);
    assert_eq!(project.read("asked").matches(r#""fighters":{"B":"#).count(), 1);
    project
        .run("run --variants --protocol text --solver 'sh solver.sh'", 2)
        .stderr_has("--protocol json");
}

#[test]
fn a_kept_process_outlives_a_wrong_answer() {
    snapshot_messages!();
    let project = Project::with(WALLS);
    project.write("solver.sh", "echo start >> log; while read line; do echo vikings; done");
    project.run("run -j 1 --keep-alive --solver 'sh solver.sh'", 1);
    // The second process only checks whether the wrong answer came of earlier ones.
    assert_eq!(
        (project.column("status").as_str(), project.read("log").as_str()),
        ("pass, pass, fail, pass", "start\nstart\n")
    );
    assert!(project.report()["keeps_state"].is_null());
    project.run("run -j 1 --solver 'sh solver.sh'", 1);
    assert_eq!(project.read("log").lines().count(), 2 + 4);
    project.run("run --rerun-failed", 2).record_notes();
    project.run("run --rerun-failed --solver 'echo saxons'", 0);
}

#[test]
fn a_kept_process_that_keeps_state_is_told_so() {
    snapshot_messages!();
    let project = Project::with(&"- wall: {vikings: J, saxons: E}\n".repeat(2));
    project.write("solver.sh", "w=vikings; while read line; do echo $w; w=saxons; done");
    project.run("run -j 1 --keep-alive --solver 'sh solver.sh'", 1);
    assert_eq!(project.report()["keeps_state"], true);
    project.record_messages();
    assert_eq!(project.column("reason"), "null, wrong");
}

#[test]
fn the_summary_suggests_the_likely_fix() {
    snapshot_messages!();
    let project = Project::with(&format!("{PASSING}- hydra: {{heads: 1, regrow: 0, swords: [1]}}"));
    project
        .run("run --solver 'echo vikings'", 1)
        .record_notes()
        .stdout_has("`--kind wall`")
        .output_lacks("flush=True");
    project.run("run --solver 'echo saxons' --kind wall", 1).output_lacks("`--kind");
    project
        .run(&format!("run --keep-alive --timeout 0.1 {}", test_solver("silent")), 1)
        .stdout_has("flush=True");
    project
        .run(&format!("run --timeout 0.1 {}", test_solver("silent")), 1)
        .output_lacks("flush=True");
}

#[test]
fn a_command_that_cannot_start_is_said_once() {
    snapshot_messages!();
    let project = Project::with(WALLS);
    project.run("run --solver ./missing", 2).record_output();
    assert_eq!(project.column("status"), ["cancelled"; 4].join(", "));
    project.record_messages();
}

#[test]
#[ignore = "needs python3, node and cc"]
fn the_example_programs_are_right() {
    let project = Project::copying(&["cases", "examples"]);
    project.shell("cc -std=c11 -Wall -Wextra -Werror -o grid examples/solvers/grid.c").exited(0);
    for (kind, flags) in [
        ("wall", "--extended --variants --solver 'python3 examples/solvers/wall.py'"),
        ("grid", "--extended --solver 'python3 examples/solvers/grid.py'"),
        ("hydra", "--extended --variants --solver 'python3 examples/solvers/hydra.py'"),
        ("grid", "--extended --solver 'node examples/solvers/grid.js'"),
        ("grid", "--protocol text --solver ./grid"),
    ] {
        project.run(&format!("run --kind {kind} --keep-alive --exclude-tag huge {flags}"), 0);
        project.run(&format!("fuzz {kind} --count 1500 --keep-alive {flags}"), 0).has_no_stderr();
    }
}

#[test]
fn a_mistake_in_the_flags_leaves_the_last_report_alone() {
    let project = Project::with(PASSING);
    project.run("run", 0);
    let report = project.report();
    for flags in [r#"--solver "echo 'vikings""#, "--solver true --extended --protocol text"] {
        project.run(&format!("run {flags}"), 2);
        assert_eq!(project.report(), report, "{flags}");
    }
}
