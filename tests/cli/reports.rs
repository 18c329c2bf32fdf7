//! The report formats agree, and users' text stays text in each.

use std::collections::{BTreeMap, BTreeSet};

use quick_xml::events::Event;

use crate::project::*;

const ALL: &str = "--report json,junit,html,markdown,tap";

/// One case of each status but `cancelled`, each with a name that tries to break out.
fn hostile() -> Project {
    let name =
        r#"x\n::error::forged\nok 9 # SKIP ##[error]|a|\\| <script>]]>&\e[31m\u009b\uffff\0"#;
    Project::with(&format!(
        r#"- {{name: "1{name}", wall: {{vikings: J, saxons: E}}, expect: vikings}}
- {{name: "2%,:{name}", wall: {{vikings: J, saxons: E}}, expect: saxons}}
- {{name: "2%,:{name}", wall: {{vikings: J, saxons: E}}, expect: vikings}}
- {{name: "4{name}", wall: {{vikings: J, saxons: E}}, expect: saxons, xfail: "{name}"}}
- {{name: "5{name}", wall: {{vikings: J, saxons: E}}, skip: "{name}"}}
"#
    ))
}

fn assert_has_no_controls(text: &str) {
    assert_eq!(text.chars().find(|&c| (c.is_control() && c != '\n') || c == '\u{ffff}'), None);
}

/// The attributes that Jenkins' `junit-10.xsd` requires of an element, those that it allows, and
/// the elements that it may stand in.
fn junit_rules(element: &str) -> [&'static str; 3] {
    match element {
        "testsuites" => ["", "name time tests failures errors", "root"],
        "testsuite" => [
            "name tests failures errors",
            "group time skipped timestamp hostname id package file log url version",
            "testsuites",
        ],
        "testcase" => ["name", "time classname group", "testsuite"],
        "failure" | "error" | "skipped" => ["", "type message", "testcase"],
        "system-out" | "system-err" => ["", "", "testcase testsuite"],
        _ => panic!("JUnit has no element {element}"),
    }
}

/// Checks `xml` by those rules, and returns each element's name and attributes.
fn valid_junit(xml: &str) -> Vec<(String, BTreeMap<String, String>)> {
    assert_has_no_controls(xml);
    let (mut reader, mut open, mut all) =
        (quick_xml::Reader::from_str(xml), vec!["root".to_owned()], Vec::new());
    loop {
        let (element, has_content) = match reader.read_event().unwrap() {
            Event::Start(element) => (element, true),
            Event::Empty(element) => (element, false),
            Event::End(_) if open.pop().is_some() => continue,
            Event::Eof => return all,
            _ => continue,
        };
        let name = element.name().0.to_owned();
        let attributes: BTreeMap<_, _> = element
            .attributes()
            .map(Result::unwrap)
            .map(|it| (it.key.0.to_owned(), it.value.to_string()))
            .collect();
        let [required, allowed, parents] =
            junit_rules(&name).map(|list| Vec::from_iter(list.split_whitespace()));
        assert!(required.iter().all(|&key| attributes.contains_key(key)), "{name}");
        assert!(
            attributes.keys().all(|key| required.contains(&&**key) || allowed.contains(&&**key)),
            "{name}"
        );
        assert!(parents.contains(&open.last().unwrap().as_str()), "{name} in {open:?}");
        let decimals = attributes.get("time").and_then(|time| time.split('.').nth(1));
        assert!(decimals.is_none_or(|digits| digits.len() <= 3), "{attributes:?}");
        open.extend(has_content.then(|| name.clone()));
        all.push((name, attributes));
    }
}

#[test]
fn junit_is_valid_and_its_counts_are_those_of_its_cases() {
    let project = hostile();
    project.run("run", 2);
    let elements = valid_junit(&project.read("reports/junit.xml"));
    let named = |name: &'static str| elements.iter().filter(move |it| it.0 == name).map(|it| &it.1);
    let suite = named("testsuite").next().unwrap();
    for (key, element, count) in [
        ("tests", "testcase", 5),
        ("failures", "failure", 1),
        ("errors", "error", 1),
        ("skipped", "skipped", 2),
    ] {
        assert_eq!((named(element).count(), &suite[key]), (count, &count.to_string()), "{key}");
    }
    assert_eq!(BTreeSet::from_iter(named("testcase").map(|case| &case["name"])).len(), 5);
    // Jenkins takes what follows the last dot as the class.
    assert!(named("testcase").all(|case| case["classname"] == "cases.a"));
}

#[test]
fn junit_has_an_error_if_the_whole_run_has_a_problem() {
    let project = Project::with(PASSING);
    for (flags, code, tests, errors) in
        [("", 0, 1, 0), ("--tag missing", 2, 1, 1), ("--min-cases 2", 2, 2, 1)]
    {
        project.run(&format!("run {flags}"), code);
        let elements = valid_junit(&project.read("reports/junit.xml"));
        let count = |name: &str| elements.iter().filter(|it| it.0 == name).count();
        assert_eq!((count("testcase"), count("error")), (tests, errors), "{flags}");
        let totals = &elements[0].1;
        assert_eq!(
            (&totals["tests"], &totals["errors"]),
            (&tests.to_string(), &errors.to_string())
        );
    }
}

#[test]
#[ignore = "needs prove"]
#[cfg(unix)]
fn prove_reads_the_tap_report() {
    let prove = "prove --verbose --exec cat reports/report.tap";
    let project = Project::with(&PASSING.replace("good", "\"two\\nlines # TODO\""));
    project.run("run --report tap", 0);
    project.shell(prove).exited(0).stdout_has("Result: PASS").output_lacks("\\u000a");
    let project = hostile();
    project.run("run --report tap", 2);
    project
        .shell(prove)
        .exited(1)
        .stdout_has("Failed tests:  2-3")
        .output_lacks("Parse errors")
        .output_lacks("\\u000a");
}

#[test]
fn github_is_told_of_errors_first_and_of_what_is_left_out() {
    let failures: String = (0..12).map(|n| FAILING.replace("bad", &format!("bad {n}"))).collect();
    let project = Project::new();
    project.write("part/cases/a.yaml", failures + BROKEN);
    let mut command = project.command("run --min-cases 99");
    command
        .current_dir(project.path("part"))
        .env("GITHUB_ACTIONS", "true")
        .env("GITHUB_WORKSPACE", project.path(""));
    let ran = Ran::from(command.output().unwrap()).exited(2).stdout_has("::warning::4 ");
    let log = ran.stdout + &ran.stderr;
    let errors: Vec<_> = log.lines().filter(|line| line.starts_with("::error")).collect();
    assert_eq!(errors.len(), 10);
    assert!(errors[0].contains("--min-cases"), "{}", errors[0]);
    assert!(errors[1].starts_with("::error file=part/cases/a.yaml,line=13"), "{}", errors[1]);
}

#[test]
fn an_address_in_a_name_is_no_link_in_markdown() {
    let project = Project::with(&FAILING.replace("bad", "ask@example.com"));
    project.run("run --report markdown", 1);
    assert!(!project.read("reports/summary.md").contains("ask@example"));
}

#[test]
fn an_old_report_of_another_format_is_named() {
    let project = Project::with(PASSING);
    project.run("run", 0).has_no_stderr();
    project.write("cases/a.yaml", FAILING);
    let ran = project.run("run --report json,html", 1);
    assert!(ran.stderr.contains("warning") && ran.stderr.contains("reports/junit.xml"), "{ran:?}");
}

#[test]
fn no_name_forges_a_tap_line() {
    let project = hostile();
    project.run("run --report tap", 2);
    let tap = project.read("reports/report.tap");
    assert_has_no_controls(&tap);
    let outline = tap.lines().filter(|line| !line.starts_with("  ")).map(|line| {
        let unescaped = line.replace("\\\\", "").replace("\\#", "");
        let directive = unescaped.split_once(" # ").map_or("", |(_, directive)| &directive[..4]);
        format!("{} {directive}", line.split(" - ").next().unwrap()).trim().to_owned()
    });
    let expected = [
        "TAP version 13",
        "1..5",
        "# written by holmgang",
        "ok 1",
        "not ok 2",
        "not ok 3",
        "not ok 4 TODO",
        "ok 5 SKIP",
    ];
    assert_eq!(outline.collect::<Vec<_>>(), expected);
    for block in tap.split("  ---\n").skip(1) {
        let fields: serde_yaml::Value =
            serde_yaml::from_str(block.split("  ...\n").next().unwrap()).unwrap();
        assert!(fields["message"].is_string());
    }
}

#[test]
fn tap_bails_out_of_a_run_of_nothing() {
    let project = Project::with(PASSING);
    project.run("run --report tap --filter nothing", 2);
    assert!(project.read("reports/report.tap").contains("\nBail out! "));
}

#[test]
fn no_name_forges_a_table_row_or_markup() {
    let project = hostile();
    project.run(&format!("run {ALL}"), 2);
    let markdown = project.read("reports/summary.md");
    assert_has_no_controls(&markdown);
    let bars: Vec<_> = markdown
        .lines()
        .filter(|line| line.contains('|'))
        .map(|line| line.matches('|').count())
        .collect();
    assert_eq!(bars, [5; 5]);
    assert!(
        !markdown.contains('<')
            && markdown.contains("1 passed, 1 failed, 1 error, 1 xfail, 1 skipped")
    );
    let html = project.read("reports/index.html");
    assert_eq!(html.matches("<script").count(), 3);
}

#[test]
fn github_gets_one_annotation_for_each_red_case_and_no_forged_ones() {
    let project = hostile();
    project.write("summary", "earlier");
    for flags in ["-v", "--format json"] {
        let mut command = project.command(&format!("run {flags}"));
        let ran = Ran::from(
            command
                .env("GITHUB_ACTIONS", "true")
                .env("GITHUB_STEP_SUMMARY", "summary")
                .output()
                .unwrap(),
        );
        let log = ran.stdout + &ran.stderr;
        assert_has_no_controls(&log);
        assert!(!log.contains("##["));
        let commands: Vec<_> =
            log.lines().filter(|line| line.trim_start().starts_with("::")).collect();
        assert_eq!(commands.len(), 2);
        assert!(
            commands[1].starts_with("::error file=cases/a.yaml,line=2,title=2%25%2C%3Ax"),
            "{}",
            commands[1]
        );
    }
    let summary = project.read("summary");
    assert!(summary.starts_with("earlier\n## ") && summary.matches("holmgang: error").count() == 2);
    project.run("run", 2).output_lacks("::error file");
}

#[test]
fn no_map_forges_a_workflow_command() {
    let project = Project::with(
        "- {grid: {direction: 5, symbols: {floor: '[', player: '<'}, map: '##[/#<#/###'}, expect: '##[/<##/###'}",
    );
    let ran = project.run("run --format json", 1);
    assert!(!ran.stdout.contains("##[") && !ran.stdout.contains('<'), "{}", ran.stdout);
    assert_eq!(ran.json()["cases"][0]["answer"], serde_json::json!(["##[", "#<#", "###"]));

    // Another tool may have spread the report over many lines.
    project.write("spread.json", format!("{:#}", ran.json()));
    let merged = project.run("merge spread.json --format json", 1);
    assert_eq!(merged.json(), ran.json());
    assert_eq!(merged.stdout.lines().count(), ran.stdout.lines().count());
    merged.output_lacks("##[");
}

#[test]
fn an_error_keeps_its_place_source_and_mend() {
    let project = Project::with("- wall: {vikings: J, saxon: E}\n");
    project.run("run", 2);
    let details = &project.report()["cases"][0]["details"];
    assert_eq!(details["at"], serde_json::json!({"line": 1, "column": 22}));
    assert_eq!(details["mend"], "did you mean `saxons`?");
    assert!(details["text"].as_str().unwrap().contains("1 | - wall: {vikings: J, saxon: E}"));
}

#[test]
fn a_flood_of_errors_leaves_room_on_the_page_for_failures() {
    let broken = format!("- {{name: '{}', wall: K}}\n", "<".repeat(300));
    let project = Project::with(&(broken.repeat(4000) + FAILING));
    project.run("run --report html", 2);
    assert!(project.read("reports/index.html").contains(r#""name":"bad""#));
}

#[test]
fn the_job_summary_is_written_only_on_github() {
    let project = Project::with(PASSING);
    for (is_github, path) in [("false", "summary"), ("true", "")] {
        let mut command = project.command("run");
        command.env("GITHUB_ACTIONS", is_github).env("GITHUB_STEP_SUMMARY", path);
        Ran::from(command.output().unwrap()).exited(0);
    }
    assert!(!project.path("summary").exists());
}

#[test]
fn a_flood_of_warnings_is_cut_short_with_a_count() {
    snapshot_messages!();
    let project = Project::with(PASSING);
    (0..20).for_each(|number| project.write(&format!("cases/{number}.ymal"), ""));
    let last_line = || project.run("run", 0).stderr.lines().last().unwrap().to_owned();
    record(last_line());
    (20..23).for_each(|number| project.write(&format!("cases/{number}.ymal"), ""));
    record(last_line());
}

#[test]
fn reports_stay_small_and_say_what_they_left_out() {
    let project = Project::new();
    let long_name = "<|".repeat(400);
    let failing = (0..3000).map(|n| {
        format!("- {{name: '{n}{long_name}', wall: {{vikings: J, saxons: E}}, expect: saxons}}\n")
    });
    project.write(
        "cases/a.yaml",
        failing.collect::<String>()
            + &"- {wall: {vikings: B, saxons: W}, expect: vikings}\n".repeat(9000),
    );
    project.run("run --report html,markdown", 1);
    assert!(project.read("reports/index.html").len() < 10_000_000);
    let markdown = project.read("reports/summary.md");
    assert!(markdown.len() < 1 << 20 && markdown.contains("report.json"));
}

#[test]
fn a_report_that_cannot_be_written_is_exit_2() {
    snapshot_messages!();
    let project = Project::with(PASSING);
    project.write("file", "");
    project.run("run --report-dir file/reports", 2).record_output();
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_neither_a_stale_report_nor_half_of_one() {
    snapshot_messages!();
    let project = Project::copying(&["cases"]);
    project.run("run", 0);
    project.shell("ulimit -f 8; holmgang run").exited(2).record_notes();
    let left = std::fs::read_dir(project.path("reports")).unwrap();
    assert_eq!(Vec::from_iter(left.map(|entry| entry.unwrap().file_name())), [".gitignore"]);
}

#[cfg(unix)]
#[test]
fn reports_get_the_usual_mode() {
    let project = Project::with(PASSING);
    project
        .shell("umask 022; holmgang run; ls -l reports/report.json")
        .exited(0)
        .stdout_has("-rw-r--r--");
}

#[test]
fn a_closed_pipe_loses_neither_the_reports_nor_the_exit_code() {
    let project = Project::with(FAILING);
    for (arguments, code) in [
        ("run -v", 1),
        ("run --format json", 1),
        ("list", 0),
        ("gen wall", 0),
        ("completions zsh", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status = project
            .command(arguments)
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .status()
            .unwrap();
        assert_eq!(status.code(), Some(code), "{arguments}");
    }
    assert_eq!(project.column("status"), "fail");
}

#[cfg(target_os = "linux")]
#[test]
fn output_lost_to_a_full_disk_is_exit_2() {
    snapshot_messages!();
    Project::new().shell("holmgang gen wall > /dev/full").exited(2).record_notes();
}

#[test]
fn junit_and_tap_name_the_status() {
    let project = hostile();
    project.run("run --report junit,tap", 2);
    assert_eq!(junit_types(&project), ["fail", "error", "xfail", "skip"]);
    let tap = project.read("reports/report.tap");
    assert!(tap.contains("severity: \"fail\"") && tap.contains("severity: \"error\""), "{tap}");
}

fn junit_types(project: &Project) -> Vec<String> {
    let elements = valid_junit(&project.read("reports/junit.xml"));
    elements.into_iter().filter_map(|(_, mut attributes)| attributes.remove("type")).collect()
}

#[cfg(unix)]
#[test]
fn the_reports_name_the_program_and_why_it_failed() {
    let project = Project::with(PASSING);
    for (program, reason) in [("echo saxons", "wrong"), ("false", "crash")] {
        let ran = project.run(&format!("run -q --solver '{program}'"), 1);
        assert_eq!(ran.stdout.lines().count(), 1, "{}", ran.stdout);
        assert_eq!(project.report()["solver"], program);
        assert_eq!(junit_types(&project), [reason]);
    }
}

#[test]
fn json_has_the_tags_of_a_case_and_the_time_of_the_run() {
    let project = Project::with(&PASSING.replace("name:", "tags: [duel], name:"));
    project.run("run", 0);
    assert_eq!(project.column("tags"), r#"["duel"]"#);
    assert!(project.report()["seconds"].as_f64().unwrap() > 0.0);
}

#[test]
fn json_counts_the_generated_setups_up_to_the_one_that_failed() {
    let project = Project::with(PASSING);
    let suite = holmgang::Suite::new([project.path("cases")]).reports(project.path("reports"));
    let report = suite.wall(|_| holmgang::wall::Winner::Vikings).fuzz(50).run();
    let found = report.cases().find(|case| case.file() == "(generated)").unwrap();
    let fuzzed = project.report()["fuzzed"].as_u64().unwrap();
    assert_eq!(u64::from(found.line()), fuzzed);
    let sentence = format!("this is generated setup {fuzzed},");
    assert!(project.read("reports/report.json").contains(&sentence));
}

#[cfg(all(target_os = "linux", not(feature = "portable-processes")))]
#[test]
fn a_function_is_reported_by_file_and_without_the_options_of_a_program() {
    needs!("python3");
    let project = Project::with(PASSING);
    project.write("cases/b.yaml", "- {name: lost, wall: {vikings: M, saxons: K}}");
    project.write("mine.py", "def solve(vikings, saxons):\n    return 'vikings'\n");
    project.write(".config/holmgang.yaml", "protocol: text\nkeep-alive: true");
    project.run("run --function mine.py", 1);
    assert_eq!(project.count("total"), 2);
    assert_eq!(project.column("status"), "pass, fail");
    let options = &project.report()["solver_options"];
    assert_eq!(options["protocol"], "json");
    assert_eq!(options["keep_alive"], false);
    assert_eq!(options["function"], true);
}
