//! `--function`, with functions that are right, wrong and unruly.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::project::*;

/// The Vikings win each of these.
const WALLS: &str = "
- {name: a, wall: {vikings: J, saxons: E}}
- {name: b, wall: {vikings: JJ, saxons: E}}
- {name: c, wall: {vikings: JJJ, saxons: E}}
- {name: d, wall: {vikings: JJJJ, saxons: E}}
";
const HYDRA: &str = "hydra: {heads: 8, regrow: 2, swords: [-9, -1]}";
const GRID: &str = "grid: {direction: 8, map: ....@....}";

/// Judges `source` as the file `name`, and returns the report.
#[track_caller]
fn judge(cases: &str, name: &str, source: &str, flags: &str, code: i32) -> Value {
    let project = Project::with(cases);
    project.write(name.split(':').next().unwrap(), source);
    project.run(&format!("run --function '{name}' {flags}"), code);
    project.report()
}

fn reasons(report: &Value) -> Vec<&str> {
    let cases = report["cases"].as_array().unwrap();
    cases.iter().map(|case| case["reason"].as_str().unwrap_or("-")).collect()
}

#[track_caller]
fn assert_has(value: &Value, words: &str) {
    assert!(value.as_str().is_some_and(|text| text.contains(words)), "no {words:?} in {value}");
}

#[test]
fn the_flag_is_checked_before_anything_starts() {
    snapshot_messages!();
    let project = Project::with(WALLS);
    for flags in [
        "--function mine.rb",
        "--function mine.py:1st",
        "--function mine.py --solver ./mine",
        "--function mine.py --protocol text",
    ] {
        project.run(&format!("run {flags}"), 2).record_notes();
    }
    assert!(!project.path("reports").exists());
    project.run("run --function mine.py", 2).record_notes();
    assert_eq!(project.column("status"), ["cancelled"; 4].join(", "));
    for text in ["function: mine.py", "profiles: {ci: {functions: solve}}"] {
        project.write(".config/holmgang.yaml", text);
        project.run("run", 2).record_notes();
    }
}

#[test]
fn the_starters_are_called_as_they_are() {
    needs!("python3", "node");
    for (language, extension) in [("python", "py"), ("javascript", "js")] {
        for (kind, case, answer, call) in [
            ("wall", PASSING, "'vikings'", r#"solve("J","E")"#),
            ("grid", GRID, "'.@.......'", r#"solve(8,"....@....")"#),
            ("hydra", HYDRA, "['-1', '-9']", "solve(8,2,[9,1],false)"),
        ] {
            let project = Project::new();
            project.run(&format!("init --solver {language} {kind}"), 0);
            project.write("one.yaml", case);
            let file = format!("{kind}.{extension}");
            let run = format!("run one.yaml --function {file}");
            let call =
                if language == "python" { call.replace("false", "False") } else { call.to_owned() };
            project.run(&run, 1).stdout_has("fill in");
            assert_eq!(project.report()["cases"][0]["details"]["input"], call);

            let starter = project.read(&file);
            let gap = starter
                .lines()
                .find(|line| line.contains("fill in `solve`\")") || line.contains("throw new"));
            let gap = gap.unwrap().trim_start();
            project.write(&file, starter.replace(gap, &format!("return {answer}")));
            project.run(&run, 0);
        }
    }
}

#[test]
fn it_may_return_whatever_a_program_may_print() {
    needs!("python3", "node");
    let impossible = "hydra: {heads: 3, regrow: 0, swords: [2]}";
    for (case, file, value, reason) in [
        (HYDRA, "f.py", "(1, 9)", "-"),
        (HYDRA, "f.py", "'-1 -9'", "-"),
        (HYDRA, "f.py", "'[1, 9]'", "-"),
        (HYDRA, "f.py", "(-cut for cut in [1, 9])", "-"),
        (HYDRA, "f.py", "{'moves': 2, 'plan': ('-1', '-9')}", "-"),
        (HYDRA, "f.py", "{'moves': 3, 'plan': ('-1', '-9')}", "wrong"),
        (HYDRA, "f.py", "{1, 9}", "unreadable"),
        (HYDRA, "f.py", "None", "wrong"),
        (HYDRA, "f.py", "'\\ud800'", "unreadable"),
        (HYDRA, "f.py", "'-1 ' * 400000", "output_limit"),
        (impossible, "f.py", "None", "-"),
        (impossible, "f.py", "''", "unreadable"),
        (GRID, "f.py", "'.@.\\n...\\n...'", "-"),
        (GRID, "f.py", "list('.@.......')", "-"),
        (HYDRA, "f.js", "[1n, 9n]", "-"),
        (HYDRA, "f.js", "new Promise((done) => setTimeout(done, 5, [-1, -9]))", "-"),
        (HYDRA, "f.js", "Promise.reject(new Error('no'))", "crash"),
        (HYDRA, "f.js", "new Promise(() => {})", "crash"),
        (impossible, "f.js", "null", "-"),
        (impossible, "f.js", "undefined", "unreadable"),
        (impossible, "f.js", "NaN", "unreadable"),
        (impossible, "f.js", "-Infinity", "unreadable"),
        (impossible, "f.js", "new Map()", "unreadable"),
        (impossible, "f.js", "new Set()", "unreadable"),
        (impossible, "f.js", "new Date(NaN)", "unreadable"),
        (impossible, "f.js", "({plan: NaN})", "unreadable"),
        (impossible, "f.js", "[undefined]", "unreadable"),
        (impossible, "f.py", "float('nan')", "unreadable"),
        (HYDRA, "f.js", "({plan: [1, 9], moves: undefined})", "-"),
    ] {
        let source = match file {
            "f.py" => format!("solve = lambda *given: {value}"),
            _ => format!("solve = (a, b, c, d) => {value}"),
        };
        let report = judge(case, file, &source, "", i32::from(reason != "-"));
        assert_eq!(reasons(&report), [reason], "{value}");
    }
}

#[test]
fn javascript_may_be_written_in_any_style() {
    needs!("node");
    for (name, source) in [
        ("f.js", "function solve(v, s) { return 'vikings'; }"),
        (
            "f.js",
            "\u{feff}#!/usr/bin/env node\r\n'use strict';\r\nconst solve = (v, s) => 'vikings' // end",
        ),
        ("f.js:f", "f=(v,s,spare)=>(file=name=fs=send=1,'V')"),
        ("f.js", "module.exports = { solve: () => 'vikings' };"),
        ("f.cjs", "module.exports = (v, s) => 'vikings'; if (require.main === module) throw 1;"),
        ("f.js", "exports.solve = require('./helper.cjs');"),
        ("f.js:$win", "globalThis.$win = async () => (await import('./helper.cjs')).default();"),
        ("f.mjs", "import win from './helper.cjs'; export const solve = await win;"),
        ("my dir/f #1.mjs", "export default function (v, s) { return 'vikings'; }"),
    ] {
        let project = Project::with(WALLS);
        project.write("helper.cjs", "module.exports = () => 'vikings';");
        project.write(name.split(':').next().unwrap(), source);
        project.run(&format!("run --function '{name}'"), 0);
        assert_eq!(project.count("pass"), 4);
    }
    let project = Project::with(WALLS);
    project.write("package.json", r#"{"type": "module"}"#);
    project.write("f.js", "export function solve(v, s) { return 'vikings'; }");
    project.run("run --function f.js", 0);
}

#[test]
fn python_is_imported_with_its_folder_on_the_path() {
    needs!("python3");
    let project = Project::with(WALLS);
    // Neither of these may be taken for Python's own module by the driver.
    project.write("json.py", "raise SystemExit('the current folder was searched')");
    project.write("src/traceback.py", "raise SystemExit('its folder was searched')");
    project.write("src/helper.py", "WINNER = 'vikings'");
    project.write(
        "src/mine.py",
        "import dataclasses, helper\n@dataclasses.dataclass\nclass Won:\n    by: str\n\
         def solve(v, s):\n    return Won(helper.WINNER).by\nif __name__ == '__main__':\n    exit(3)",
    );
    project.run("run --function src/mine.py", 0);
    assert!(!project.path("src/__pycache__").exists());
    project.write("src/mine.py", "def solve(v, s):\n    return 1 / 0");
    project.run("run --function src/mine.py", 1).stdout_has("ZeroDivisionError");
}

#[test]
fn a_failure_shows_what_that_call_printed_and_where_it_raised() {
    needs!("python3", "node");
    let python = "import sys\ndef inner(v):\n    raise ValueError('no ' + v)\ndef solve(v, s):\n    \
                  print('out', v, end='')\n    print('err', v, file=sys.stderr)\n    \
                  return inner(v) if v == 'JJ' else 'vikings'";
    let javascript = "\nfunction inner(v) {\n  throw new RangeError('no ' + v);\n}\nfunction solve(v, s) {\n  \
                      process.stdout.write('out ' + v);\n  console.error('err', v);\n  \
                      return v === 'JJ' ? inner(v) : 'vikings';\n}";
    for (file, source, place) in
        [("f.py", python, r#"File "f.py", line 3"#), ("f.js", javascript, "(f.js:3:")]
    {
        let report = judge(WALLS, file, source, "", 1);
        assert_eq!(reasons(&report), ["-", "crash", "-", "-"]);
        let failed = &report["cases"][1];
        assert_has(&failed["message"], "Error: no JJ");
        assert_has(&failed["message"], &format!("{file}:3"));
        assert_eq!(failed["details"]["stdout"], "out JJ");
        let stderr = failed["details"]["stderr"].as_str().unwrap();
        assert!(stderr.starts_with("err JJ\n") && stderr.contains(place), "{stderr}");
        for drivers in ["<string>", "[eval]", "node:", "main"] {
            assert!(!stderr.contains(drivers), "{stderr}");
        }
    }
}

#[test]
fn what_stops_every_call_is_said_once_with_the_signature() {
    needs!("python3", "node");
    snapshot_messages!();
    for (file, source, flags) in [
        ("f.py", "\ndef solve(v, s)\n    pass", ""),
        ("f.py", "import nowhere", ""),
        ("f.py", "import os\nos._exit(0)", ""),
        ("f.py", "from os import getcwd\nf = lambda v, s: 1\ndef solv(): pass", ""),
        ("f.py", "def solve(v): pass", ""),
        ("f.py", "def solve(v, s): pass", "--extended"),
        ("f.js", "\nfunction solve(v, s) { return ) }", ""),
        ("f.mjs", "\n\nexport function solve(v, s) { return ) }", ""),
        ("f.js", "const win = () => parseInt('1'); step = 1", ""),
        ("f.mjs", "export const win = () => 1", ""),
        ("f.mjs", "function solve(v, s) {}", ""),
        ("f.js", "solve = v => s => 'vikings'", ""),
    ] {
        let project = Project::with(WALLS);
        project.write(file, source);
        let ran = project.run(&format!("run --function {file} {flags}"), 2).record_notes();
        assert_eq!((ran.stdout + &ran.stderr).matches("`solve(").count(), 1, "{source}");
        assert_eq!(project.column("status"), ["cancelled"; 4].join(", "));
    }
    let project = Project::with(&format!("{PASSING}- {HYDRA}"));
    project.write("f.py", "solve = lambda v, s: 'vikings'");
    project.run("run --function f.py", 2).record_notes();
    project.run("run --function f.py --kind wall", 0);
}

#[test]
fn an_unruly_call_spoils_only_its_own_case() {
    needs!("python3", "node");
    let limits = "--cpu-limit 1 --timeout 60 --memory-limit 200";
    for (file, deed, flags, reason) in [
        ("f.py", "sys.exit(0)", "", "crash"),
        ("f.py", "os._exit(0)", "", "crash"),
        ("f.py", "os.kill(os.getpid(), 11)", "", "crash"),
        ("f.py", "input()", "", "crash"),
        ("f.py", "sys.stdin.read()", "", "-"),
        ("f.py", "os.system('cat; echo saxons')", "", "-"),
        ("f.py", "sys.stdout.close()", "", "-"),
        ("f.py", "print('saxons' * 500000)", "", "-"),
        ("f.py", "solve(v, s)", "", "crash"),
        ("f.py", "time.sleep(600)", "--timeout 2", "timeout"),
        ("f.py", "any(iter(int, 1))", limits, "timeout"),
        ("f.py", "os.system('while :; do :; done')", limits, "timeout"),
        ("f.py", "len(b'x' * (250 << 20))", limits, "memory_limit"),
        ("f.js", "process.exit(0)", "", "crash"),
        ("f.js", "require('fs').readFileSync(0)", "", "-"),
        ("f.js", "console.log('saxons'.repeat(500000))", "", "-"),
        ("f.js", "for (;;);", "--timeout 2", "timeout"),
        ("f.js", "Buffer.alloc(250 << 20, 1)", limits, "memory_limit"),
    ] {
        let source = match file {
            "f.py" => format!(
                "import os, sys, time\ndef solve(v, s):\n    if v == 'JJ':\n        {deed}\n    return 'vikings'"
            ),
            _ => {
                format!("function solve(v, s) {{ if (v === 'JJ') {{ {deed} }} return 'vikings'; }}")
            }
        };
        let report = judge(WALLS, file, &source, flags, i32::from(reason != "-"));
        assert_eq!(reasons(&report), ["-", reason, "-", "-"], "{deed}");
        assert!(
            report.to_string().len() < 10_000 && !report.to_string().contains("keeps_state"),
            "{deed}"
        );
    }
}

#[test]
fn the_limits_are_for_each_call_and_not_for_their_sum() {
    needs!("python3");
    let source = "import time\ndef solve(v, s):\n    end = time.process_time() + 0.4\n    \
                  while time.process_time() < end: pass\n    return 'vikings'";
    let report = judge(WALLS, "f.py", source, "--cpu-limit 1 --timeout 60", 0);
    assert!(report["usage"]["cpu_seconds"].as_f64().unwrap() >= 0.4);
}

#[test]
fn a_function_that_keeps_state_is_told_so_alike_on_any_number_of_threads() {
    needs!("python3", "node");
    snapshot_messages!();
    let cases = "- wall: {vikings: J, saxons: E}\n".repeat(300);
    for (file, source) in [
        (
            "f.py",
            "def solve(v, s, seen=[]):\n    seen.append(v)\n    return 'saxons' if len(seen) > 140 else 'vikings'",
        ),
        ("f.js", "n = 0; solve = (v, s) => ++n > 140 ? 'saxons' : 'vikings'"),
    ] {
        let [one, many] = ["-j 1", "-j 7"].map(|flags| judge(&cases, file, source, flags, 1));
        assert_eq!(timeless_cases(&one), timeless_cases(&many));
        // There are two blocks of 150.
        assert_eq!(one["summary"]["fail"], 20);
        assert_eq!(one["keeps_state"], true);
        let failed =
            one["cases"].as_array().unwrap().iter().filter(|case| case["status"] == "fail");
        let messages: BTreeSet<_> = failed.map(|case| case["message"].as_str().unwrap()).collect();
        record(Vec::from_iter(messages).join("\n"));
    }
    let just_wrong = judge(WALLS, "f.py", "solve = lambda v, s: 'saxons'", "", 1);
    assert!(just_wrong["keeps_state"].is_null());
}

#[test]
fn it_gets_the_protocols_object_beyond_the_published_puzzle() {
    needs!("python3");
    let source = "def solve(case):\n    assert case['kind'] == 'wall' and 'seed' in case\n    \
                  return 'vikings' if case['close_ranks'] else 'draw'";
    let cases = format!("{PASSING}- wall: {{vikings: B, saxons: W, close_ranks: false}}");
    assert_eq!(judge(&cases, "f.py", source, "--extended", 0)["summary"]["pass"], 2);
    assert_eq!(judge(&cases, "f.py", source, "--variants", 0)["summary"]["skip"], 1);
}

#[test]
fn shards_reruns_baselines_and_likely_faults_work_as_for_a_program() {
    needs!("python3");
    snapshot_messages!();
    let project = Project::copying(&["cases/wall"]);
    project.write("f.py", "solve = lambda v, s: 'vikings'");
    project.run("run --function f.py --report-dir whole", 1).record_notes();
    for index in [1, 2] {
        project.run(&format!("run --function f.py --shard {index}/2 --report-dir {index}"), 1);
    }
    project.run("merge 1/report.json 2/report.json --baseline whole/report.json --allow-known", 0);
    assert_eq!(project.report()["solver"], "f.py:solve");
    assert_eq!(project.report()["solver_options"]["function"], true);
    project.run("run --rerun-failed", 2).record_notes();
    project.write("f.py", "solve = lambda v, s: 'saxons'");
    project.run("run --rerun-failed --function f.py", 0);
}

#[test]
fn fuzz_shrinks_a_failure_and_its_command_repeats_it() {
    needs!("python3", "node");
    snapshot_messages!();
    let project = Project::copying(&["examples"]);
    project.write(
        "examples/solvers/mine.py",
        "import random, grid\nsolve = lambda key, cells: grid.walk([cells[:3], cells[3:6], cells[6:]], [key], random)",
    );
    project.run("fuzz grid --strict --function examples/solvers/mine.py", 0).stdout_has("2,304");

    project.write("f.js", "win = (v, s) => { if (v.includes('S')) throw 1; return 'V'; }");
    let found = project.run("fuzz wall --count 200 --function f.js:win", 1).stdout;
    let command = found.lines().find_map(|line| line.strip_prefix("# to repeat this: ")).unwrap();
    assert_eq!(project.shell(command).exited(1).stdout, found);

    project.write("f.js", "solve = (");
    project.run("fuzz wall --function f.js", 2).record_notes();
}

#[test]
#[ignore = "needs python3, node and bubblewrap"]
fn the_sandbox_shows_its_helpers_and_nothing_else_of_its_folder() {
    let project = Project::with(WALLS);
    project.write("secret.txt", "saxons");
    project.write("words/__init__.py", "WINNER = 'vikings'");
    project.write("helper.js", "exports.winner = 'vikings';");
    project.write("f.py", "import os, words\nsolve = lambda v, s: 'saxons' if os.path.exists('secret.txt') or os.path.exists('cases') else words.WINNER");
    project.write("f.js", "solve = (v, s) => require('fs').existsSync('secret.txt') ? 'saxons' : require('./helper').winner");
    for file in ["f.py", "f.js"] {
        project.run(&format!("run --function {file}"), 1);
        project.run(&format!("run --function {file} --sandbox"), 0);
    }
}

#[test]
#[ignore = "needs python3, node and bubblewrap"]
fn grade_judges_python_and_javascript_as_functions_and_the_rest_as_programs() {
    snapshot_messages!();
    let project = Project::with(WALLS);
    project.write("class/golf.py", "f=lambda:'V'\n# holmgang: footer\ndef win(v, s): return f()\n");
    project.write("class/golf.js", "win=_=>'V'");
    project.write("class/program.sh", "echo vikings");
    project.write("class/raises.py", "def win(v, s):\n    return 1 / 0");
    project.write("class/unnamed.py", "def solve(v, s): return 'V'");
    let grades = project
        .run("grade wall class --cases cases --fuzz 0 --functions=win --format json", 1)
        .json();
    let rows = grades["submissions"].as_array().unwrap();
    let verdicts: Vec<_> =
        rows.iter().map(|row| json!([row["name"], row["verdict"], row["bytes"]])).collect();
    let expected = json!([
        ["class/golf.js", "accepted", 10],
        ["class/golf.py", "accepted", 12],
        ["class/program.sh", "accepted", 12],
        ["class/raises.py", "crash", 31],
        ["class/unnamed.py", "build_error", 27],
    ]);
    assert_eq!(json!(verdicts), expected);
    assert_has(&rows[3]["counterexample"]["stderr"], r#"File "raises.py", line 2"#);
    record(&rows[4]["build_log"]);
    project.run("grade wall --functions class/unnamed.py --cases cases --fuzz 0", 0);
}

#[test]
fn javascript_has_only_the_globals_that_node_gives_a_file() {
    needs!("node");
    for (file, start, word, reason) in [
        ("f.js", "", "assert", "crash"),
        ("f.js", "", "fs", "crash"),
        ("f.js", "", "globalThis.require.name", "crash"),
        ("f.mjs", "export", "require", "crash"),
        ("f.mjs", "export", "module", "crash"),
        ("f.mjs", "export", "__dirname", "crash"),
        ("f.js", "", "[require, module, exports, __dirname, console, process]", "-"),
    ] {
        let source = format!("{start} function solve(v, s) {{ {word}; return 'vikings'; }}");
        let report = judge(PASSING, file, &source, "", i32::from(reason != "-"));
        assert_eq!(reasons(&report), [reason], "{word}");
    }
}

#[test]
fn a_module_finds_that_it_is_not_the_main_program() {
    needs!("node");
    let source = "import { realpathSync } from 'node:fs';\n\
                  import { pathToFileURL } from 'node:url';\n\
                  if (import.meta.url === pathToFileURL(realpathSync(process.argv[1])).href) throw 1;\n\
                  export const solve = (v, s) => 'vikings';";
    judge(PASSING, "f.mjs", source, "", 0);
}

#[test]
fn a_call_is_timed_while_holmgang_is_busy_with_an_earlier_one() {
    needs!("python3", "node");
    // The second call is wrong, so it is asked again in a fresh process, where it hangs. That process
    // loads only once the third call has begun, and the third returns only once it has been ended.
    let python = "
import os, time
def wait_until(condition):
    while not condition(): time.sleep(0.01)
is_fresh = os.path.exists('loaded')
open('loaded', 'w').close()
if is_fresh: wait_until(lambda: os.path.exists('third'))
def solve(v, s):
    if v == 'JJ' and is_fresh:
        os.symlink(f'/proc/{os.getpid()}', 'fresh')
        time.sleep(600)
    if v == 'JJJ' and not is_fresh:
        open('third', 'w').close()
        wait_until(lambda: os.path.islink('fresh') and not os.path.exists('fresh'))
    return 'saxons' if v == 'JJ' else 'vikings'";
    let javascript = "
const fs = require('fs');
const sleep = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
const waitUntil = (condition) => { while (!condition()) sleep(10); };
const isFresh = fs.existsSync('loaded');
fs.writeFileSync('loaded', '');
if (isFresh) waitUntil(() => fs.existsSync('third'));
function solve(v, s) {
  if (v === 'JJ' && isFresh) { fs.symlinkSync(`/proc/${process.pid}`, 'fresh'); sleep(600000); }
  if (v === 'JJJ' && !isFresh) {
    fs.writeFileSync('third', '');
    waitUntil(() => fs.lstatSync('fresh', { throwIfNoEntry: false }) && !fs.existsSync('fresh'));
  }
  return v === 'JJ' ? 'saxons' : 'vikings';
}";
    for (file, source) in [("f.py", python), ("f.js", javascript)] {
        let report = judge(WALLS, file, source, "--timeout 2", 1);
        assert_eq!(reasons(&report), ["-", "wrong", "timeout", "-"], "{file}");
    }
}

#[test]
#[cfg(unix)]
fn time_spent_suspended_is_no_time_out_for_a_function() {
    needs!("python3");
    let project = Project::with(PASSING);
    project.write(
        "f.py",
        "import os, time\ndef solve(v, s):\n    open('asked', 'w').close()\n    \
         while not os.path.exists('woken'): time.sleep(0.01)\n    return 'vikings'",
    );
    let script = "holmgang run --timeout 2 --function f.py & until [ -e asked ]; do sleep 0.01; done; \
                  kill -STOP $!; sleep 2.5; : > woken; kill -CONT $!; wait $!";
    project.shell(script).exited(0);
}

#[test]
fn a_spare_parameter_is_not_blamed_for_one_crash_on_any_number_of_threads() {
    needs!("node");
    let rest = "- wall: {vikings: J, saxons: E}\n".repeat(300);
    let cases = format!("- wall: {{vikings: JJ, saxons: E}}\n{rest}");
    let source = "solve = (v, s, spare) => { if (v + s === 'JJE') throw 1; return 'vikings'; }";
    let [one, many] = ["-j 1", "-j 7"].map(|flags| judge(&cases, "f.js", source, flags, 1));
    assert_eq!(timeless_cases(&one), timeless_cases(&many));
    assert_eq!(one["summary"]["fail"], 1);
}

#[test]
fn a_missing_return_or_a_curried_function_is_named() {
    needs!("python3", "node");
    snapshot_messages!();
    for (file, source) in [
        ("f.py", "def solve(key, cells): pass"),
        ("f.js", "function solve(key, cells) {}"),
        ("f.js", "solve = (key, cells) => null"),
        ("f.py", "solve = lambda key, cells: lambda: cells"),
        ("f.js", "solve = (key, cells) => () => cells"),
        ("f.py", "solve = lambda key, cells: 'left'"),
    ] {
        record(&judge(GRID, file, source, "", 1)["cases"][0]["message"]);
    }
}

#[test]
fn a_closure_with_no_case_to_answer_fails_the_suite() {
    snapshot_messages!();
    let project = Project::with(WALLS);
    let suite = holmgang::Suite::new([project.path("cases")])
        .wall(|_| holmgang::wall::Winner::Vikings)
        .hydra(|_| None);
    assert!(!suite.clone().reports(project.path("reports")).run().passed());
    record(&project.report()["problems"][0]);
    suite.clone().kind("wall").run().assert_passed();
    suite.filter("a").run().assert_passed();
}

#[test]
fn an_unhandled_rejection_fails_the_call_that_made_it() {
    needs!("node");
    let log = "async function log(v) { if (v === 'JJ') throw new Error('lost'); }\n";
    for solve in [
        "solve = (v, s) => { log(v); return 'vikings'; }",
        "solve = async (v, s) => { log(v); if (v === 'JJJ') await new Promise((done) => setTimeout(done, 1)); return 'vikings'; }",
        "solve = (v, s) => new Promise((done) => setTimeout(() => { if (v === 'JJ') throw new Error('lost'); done('vikings'); }))",
    ] {
        let report = judge(WALLS, "f.js", &format!("{log}{solve}"), "", 1);
        assert_eq!(reasons(&report), ["-", "crash", "-", "-"], "{solve}");
        assert_has(&report["cases"][1]["message"], "Error: lost");
        assert_has(&report["cases"][1]["message"], "f.js:");
        assert!(!report.to_string().contains("[eval]"), "{solve}");
    }
    let at_load = format!("{log}log('JJ'); solve = (v, s) => 'vikings'");
    assert_has(&judge(WALLS, "f.js", &at_load, "", 2)["problems"][0], "Error: lost");
}

#[test]
fn a_type_error_inside_a_decorated_function_spoils_only_its_case() {
    needs!("python3");
    snapshot_messages!();
    let source = "import functools\ndef pairing(inner):\n    \
                  return functools.wraps(inner)(lambda v, s: inner((v, s)))\n\
                  @pairing\ndef solve(walls):\n    return 1 + '' if walls[0] == 'JJ' else 'vikings'";
    assert_eq!(reasons(&judge(WALLS, "f.py", source, "", 1)), ["-", "crash", "-", "-"]);
    let cached = "import functools\n@functools.cache\ndef solve(v): pass";
    record(&judge(WALLS, "f.py", cached, "", 2)["problems"][0]);
}

#[test]
#[ignore = "needs python3, node and bubblewrap"]
fn the_sandbox_shows_sources_in_the_subfolders_that_are_named() {
    snapshot_messages!();
    let project = Project::with(WALLS);
    project.write("lib/deep/g.py", "from words.w import win");
    project.write("words/w.py", "win = lambda v, s: 'vikings'");
    project.write("f.py", "from lib.deep.g import win as solve");
    project.write("lib/g.js", "exports.win = (v, s) => 'vikings';");
    project.write("f.js", "solve = require('./lib/g').win");
    for file in ["f.py", "f.js"] {
        project.run(&format!("run --function {file} --sandbox"), 0);
    }
    project.write("lib/secret.json", "1");
    project.write("other/g.js", "");
    for hidden in ["'./lib/secret.json'", "'./oth' + 'er/g'"] {
        project.write("f.js", format!("require({hidden}); solve = (v, s) => 'vikings'"));
        project.run("run --function f.js", 0);
        let ran = project.run("run --function f.js --sandbox", 2).record_notes();
        assert!(!ran.stderr.contains("\\n"), "{}", ran.stderr);
    }
}

#[test]
fn a_hang_that_comes_of_kept_state_is_explained() {
    needs!("python3");
    let source = "import time\ndef solve(v, s, seen=[]):\n    seen.append(v)\n    \
                  if len(seen) == 4: time.sleep(600)\n    return 'vikings'";
    let report = judge(WALLS, "f.py", source, "--timeout 2", 1);
    assert_eq!(reasons(&report), ["-", "-", "-", "timeout"]);
    assert_eq!(report["cases"][3]["details"]["right_alone"], true);
}

#[test]
fn fuzz_warns_of_a_counterexample_that_needs_the_calls_before_it() {
    needs!("python3");
    snapshot_messages!();
    let project = Project::copying(&["examples"]);
    project.write(
        "examples/solvers/mine.py",
        "import random, grid\ndef solve(key, cells, seen=[]):\n    seen.append(key)\n    assert len(seen) < 3\n    \
         return grid.walk([cells[:3], cells[3:6], cells[6:]], [key], random)",
    );
    let fuzz = "fuzz grid --function examples/solvers/mine.py --out found.yaml";
    project.run(fuzz, 1).record_notes();
}
