//! `grade`: which cases a program is asked, and what it is told on the way.

use std::collections::BTreeSet;

use serde_json::json;

use crate::grade::{GRADE, column};
use crate::project::*;

const ANSWER: &str = "case $line in M*) echo saxons;; *) echo vikings;; esac";

/// 80 battles. The Saxons win those that start with `M`.
fn class(programs: &[(&str, String)]) -> Project {
    let mut cases = String::new();
    for count in 1..=40 {
        cases += &format!("- wall: {{vikings: {}, saxons: F}}\n", "J".repeat(count));
        cases += &format!("- wall: {{vikings: M, saxons: {}}}\n", "K".repeat(count));
    }
    let project = Project::with(&cases);
    for (name, text) in programs {
        project.write(&format!("subs/{name}"), text);
    }
    project
}

#[test]
fn a_coin_that_always_starts_alike_is_caught_though_it_varies_within_one_process() {
    needs!("python3");
    let example = std::fs::read_to_string(repository("examples/solvers/grid.py")).unwrap();
    let fixed = example
        .replace(r#"random.Random(case["seed"])"#, "COIN")
        .replace("Cell = tuple", "COIN = random.Random(1)\nCell = tuple");
    let project = Project::new();
    project.write("subs/fixed.py", fixed);
    project.write("subs/right.py", example);
    project.run("grade grid subs --no-sandbox --tag published --fuzz 5", 1);
    assert_eq!(column(&project, "counterexample")[1]["never_varies"], true);
    assert_eq!(column(&project, "verdict"), json!(["accepted", "wrong"]));
}

/// How many times a program that adds a line to `starts` was started.
fn starts(body: &str, code: i32) -> (Project, usize) {
    let project = class(&[]);
    let log = project.path("starts");
    project.write("subs/a.sh", format!("echo >> '{}'; {body}\n", log.display()));
    project.run(&format!("{GRADE} --fuzz 0 --no-sandbox -j 1"), code);
    let count = project.read("starts").len();
    (project, count)
}

#[test]
fn a_program_that_loops_still_gets_a_process_for_each_case() {
    let (project, count) = starts(&format!("while read line; do {ANSWER}; done"), 0);
    assert!(count >= 80, "{count}");
    assert_eq!(column(&project, "way"), json!(["process_per_case"]));
}

#[test]
fn under_keep_alive_a_program_is_kept() {
    let project = class(&[
        ("a.sh", format!("while read line; do {ANSWER}; done")),
        ("b.sh", "sleep 60".to_owned()),
        ("c.sh", "exit 3".to_owned()),
    ]);
    project.run(&format!("{GRADE} --fuzz 0 --no-sandbox --keep-alive --timeout 1"), 1);
    assert_eq!(column(&project, "way"), json!(["keep_alive", "keep_alive", "keep_alive"]));
}

#[test]
fn forks_answer_nearly_every_case_and_each_has_its_own_hash_seed() {
    needs!("python3");
    let project = class(&[]);
    // Only the runner is started with `-c`.
    let program = format!(
        "import json, os
case = json.loads(input())
start = 'fork' if '\\0-c\\0' in open('/proc/self/cmdline').read() else 'process'
with open({:?}, 'a') as log:
    log.write(f\"{{start}} {{case['vikings']}} {{case['saxons']}} {{hash('a')}}\\n\")
print('saxons' if case['vikings'] == 'M' else 'vikings')",
        project.path("starts")
    );
    project.write("subs/a.py", program);
    let grade = "grade wall subs --cases cases --fuzz 0 --no-sandbox";
    project.run(grade, 0);
    assert_eq!(column(&project, "way"), json!(["forks"]));
    let starts = project.read("starts");
    let count = |start: &str| starts.lines().filter(|line| line.starts_with(start)).count();
    assert!(count("process") <= 10 && count("fork") <= 100, "{starts}");

    project.write("starts", "");
    project.run(&format!("{grade} --process-per-case"), 0);
    let hashes = |starts: &str| -> BTreeSet<String> {
        starts.lines().map(|line| line.split_once(' ').unwrap().1.to_owned()).collect()
    };
    assert_eq!(hashes(&starts), hashes(&project.read("starts")));
}

#[test]
fn a_case_that_is_just_over_a_limit_does_not_pass_as_a_fork() {
    needs!("python3");
    for (limit, deed, verdict) in [
        ("--memory-limit 64", "held = b'x' * (62 << 20); time.sleep(0.2)", "memory_limit"),
        ("--cpu-limit 1", "while time.process_time() < 1.05: pass", "timeout"),
    ] {
        let program = format!(
            "import time\nline = input()\nif line == 'JJJJJ F':\n    {deed}\n\
             print('saxons' if line[0] == 'M' else 'vikings')"
        );
        let project = class(&[("a.py", program)]);
        project.run(&format!("{GRADE} --fuzz 0 --no-sandbox --timeout 100 {limit}"), 1);
        assert_eq!(column(&project, "verdict"), json!([verdict]));
        assert_eq!(column(&project, "passed"), json!([79]));
    }
}

#[test]
fn forks_are_fuzzed_beyond_the_published_puzzle_if_that_is_asked_for() {
    needs!("python3");
    let project = Project::with(PASSING);
    project.write("subs/a.py", wall_program_that_names("vikings"));
    let grade = "grade wall subs --cases cases --fuzz 100 --no-sandbox";
    project.run(grade, 0);
    project.run(&format!("{grade} --extended"), 1);
    assert_eq!(column(&project, "way"), json!(["forks"]));
}

#[test]
fn a_counterexample_has_what_a_real_process_printed() {
    needs!("python3");
    let program = "import sys
line = input()
print('thinking', file=sys.stderr)
print('saxons' if line[0] == 'M' else 'vikings')";
    let project = class(&[("a.py", program.to_owned())]);
    project.run(&format!("{GRADE} --fuzz 50 --no-sandbox"), 1);
    assert_eq!(column(&project, "way"), json!(["forks"]));
    assert_eq!(column(&project, "counterexample")[0]["stderr"], "thinking");
}

#[test]
fn a_long_wait_is_announced_with_its_length() {
    use std::io::{BufRead, BufReader};

    snapshot_messages!();
    let project = class(&[("a.sh", format!("sleep 0.2; read line; {ANSWER}"))]);
    let mut command = project.command(&format!("{GRADE} --fuzz 1000 --no-sandbox -j 1"));
    let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    std::process::Command::new("kill").arg(child.id().to_string()).status().unwrap();
    child.wait().unwrap();
    // The length is an estimate.
    record(
        line.split(|letter: char| letter.is_ascii_digit())
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join("N"),
    );
}

#[test]
fn a_program_that_never_answers_is_stopped_after_50_cases() {
    snapshot_messages!();
    let (project, count) = starts("exit 1", 1);
    // Five more show whether the other protocol would do.
    assert_eq!(count, 55);
    record(column(&project, "note"));

    let (project, _) = starts("read line; [ ${#line} -gt 40 ] && echo vikings", 1);
    assert_eq!(column(&project, "passed"), json!([2]));
}

#[test]
fn each_row_is_printed_when_it_is_done() {
    use std::io::{BufRead, BufReader};

    let right = format!("while read line; do {ANSWER}; done\n");
    let project = class(&[("a.sh", right.clone())]);
    let wait = format!("until [ -e '{}' ]; do sleep 0.05; done\n", project.path("seen").display());
    project.write("subs/b.sh", wait + &right);
    let mut command = project.command(&format!("{GRADE} --fuzz 0 --no-sandbox"));
    let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "[1/2] accepted     subs/a.sh  80/80");
    project.write("seen", "");
    assert!(lines.last().unwrap().contains("2 accepted"));
    assert!(child.wait().unwrap().success());
}

#[test]
fn flags_select_the_cases_and_a_settings_file_does_not() {
    let project = crate::grade::class(&[("a.sh", "echo vikings")]);
    let total = |flags: &str, code| {
        project.run(&format!("{GRADE} --fuzz 0 --no-sandbox {flags}"), code);
        column(&project, "total")[0].clone()
    };
    assert_eq!(total("--tag easy", 0), 3);
    assert_eq!(total("--exclude-tag easy", 1), 1);
    assert_eq!(total("--filter b", 0), 1);
    project.run(&format!("{GRADE} --no-sandbox --tag easy --tag esay"), 2).stderr_has("esay");
    project.write(".config/holmgang.yaml", "tag: [easy]\n");
    assert_eq!(total("", 1), 4);
}

#[test]
fn an_answer_hides_no_crash_and_no_limit_that_comes_after_it() {
    // Fields 14 and 15 are its CPU time, in hundredths of a second.
    let burn = "until read -r stat < /proc/$$/stat; set -- $stat; [ $((${14} + ${15})) -ge 30 ]; do :; done";
    for (deed, verdict) in
        [("exit 3", "crash"), ("printf '%1100000s' ''", "output_limit"), (burn, "timeout")]
    {
        let program = format!(
            "while read line; do [ \"$line\" = 'JJJJJ F' ] && seen=1; {ANSWER}; done\n\
             if [ -n \"$seen\" ]; then {deed}; fi\n"
        );
        let project = class(&[("a.sh", program)]);
        project.run(&format!("{GRADE} --fuzz 0 --no-sandbox --cpu-limit 0.2 --timeout 100"), 1);
        assert_eq!(column(&project, "verdict"), json!([verdict]));
        assert_eq!(column(&project, "passed"), json!([79]), "{verdict}");
        assert!(column(&project, "peak_mib")[0].as_f64() > Some(0.0));
    }
}

#[test]
fn a_program_is_fuzzed_beyond_the_published_puzzle_only_if_that_is_asked_for() {
    for (flag, has_open_ranks) in [("--extended", true), ("", false)] {
        let project = Project::with(PASSING);
        let program = format!("tee -a '{}' | sed 's/.*/vikings/'", project.path("asked").display());
        project.write("a.sh", program);
        project.run(&format!("grade wall a.sh --cases cases --no-sandbox --fuzz 100 {flag}"), 1);
        assert_eq!(project.read("asked").contains(r#""close_ranks":false"#), has_open_ranks);
    }
}
