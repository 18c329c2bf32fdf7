//! `grade`, and the starter programs.

use serde_json::{Value, json};

use crate::project::*;

pub const CASES: &str = "
- {name: a, wall: {vikings: J, saxons: E}, expect: vikings, tags: easy}
- {name: b, wall: {vikings: J, saxons: F}, expect: vikings, tags: easy}
- {name: c, wall: {vikings: B, saxons: F}, expect: vikings, tags: easy}
- {name: d, wall: {vikings: M, saxons: K}, expect: saxons, tags: hard}
";
pub const RIGHT: &str = "read line; case $line in M*) echo saxons;; *) echo vikings;; esac\n";
pub const GRADE: &str = "grade wall subs --cases cases --protocol text";
pub const BARE: &str = "--no-sandbox --fuzz 0";

pub fn class(programs: &[(&str, &str)]) -> Project {
    let project = Project::with(CASES);
    programs.iter().for_each(|(name, text)| project.write(&format!("subs/{name}"), text));
    project
}

pub fn grades(project: &Project) -> Value {
    serde_json::from_str(&project.read("reports/grades.json")).unwrap()
}

/// One field of each submission, best first.
pub fn column(project: &Project, field: &str) -> Value {
    grades(project)["submissions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row[field].clone())
        .collect()
}

#[test]
fn accepted_programs_rank_by_bytes_and_the_rest_by_points() {
    let long = format!("# a longer one\n{RIGHT}");
    let project = class(&[
        ("a/long.sh", &long),
        ("short.sh", RIGHT),
        ("=1+1.sh", "echo vikings"),
        ("crash.sh", "echo oops >&2; exit 1"),
        ("notes.txt", "hello"),
    ]);
    project.run(&format!("{GRADE} {BARE}"), 1).stderr_has("notes.txt");
    assert_eq!(
        column(&project, "name"),
        json!(["subs/short.sh", "subs/a/long.sh", "subs/=1+1.sh", "subs/crash.sh"])
    );
    assert_eq!(column(&project, "verdict"), json!(["accepted", "accepted", "wrong", "crash"]));
    assert_eq!(column(&project, "passed"), json!([4, 4, 3, 0]));
    assert_eq!(column(&project, "points"), json!([100.0, 100.0, 75.0, 0.0]));
    assert_eq!(column(&project, "bytes")[0], RIGHT.len());
    assert_eq!(column(&project, "counterexample")[2]["right_answer"]["winner"], "saxons");
    assert!(column(&project, "likely_faults")[2].to_string().contains("wall-always-vikings"));
    assert!(project.read("reports/grades.md").contains("short.sh"));

    project.run(&format!("{GRADE} {BARE} --points easy=30,hard=70"), 1);
    assert_eq!(column(&project, "points")[2], 30.0);
    project.run(&format!("{GRADE} {BARE} --points eazy=30"), 2).stderr_has("eazy");
    for points in ["=30", "easy=0", "easy=-1", "easy=1e9"] {
        project.run(&format!("{GRADE} {BARE} --points {points}"), 2).stderr_has("--points");
    }
}

#[test]
fn a_footer_runs_but_is_not_counted_and_every_format_says_so() {
    snapshot_messages!();
    // 49 bytes of code. The line end, the marker's line and the call make 1 + 19 + 13 more.
    let golfed =
        "f(){ [[ $1 = M* ]] && echo saxons||echo vikings;}\n# holmgang: footer\nread l; f $l\n";
    let project = class(&[("plain.sh", RIGHT)]);
    project.run(&format!("{GRADE} {BARE}"), 0).record_output().output_lacks("#1");

    project.write("subs/golfed.sh", golfed);
    project.write("subs/other.dash", RIGHT);
    project.write(
        ".config/holmgang.yaml",
        "languages: {dash: {extensions: [dash], run: 'sh {source}'}}",
    );
    project
        .run(&format!("{GRADE} {BARE}"), 0)
        .stdout_has("shell #1")
        .stdout_has(" +33 ")
        .record_output();
    assert_eq!(
        column(&project, "name"),
        json!(["subs/golfed.sh", "subs/other.dash", "subs/plain.sh"])
    );
    assert_eq!(column(&project, "bytes"), json!([49, RIGHT.len(), RIGHT.len()]));
    assert_eq!(column(&project, "uncounted_bytes"), json!([33, 0, 0]));
    assert_eq!(column(&project, "rank"), json!([1, 2, 2]));
    assert_eq!(column(&project, "language_rank"), json!([1, 1, 2]));

    let csv = project.read("reports/grades.csv");
    let rows: Vec<_> = csv.lines().collect();
    assert!(rows[0].ends_with(",notes,uncounted_bytes,language_rank,feedback"), "{csv}");
    assert!(rows[1].starts_with("1,subs/golfed.sh,shell,49,accepted,"), "{csv}");
    assert!(rows[1].contains(",33,1,feedback/golfed-sh-"), "{csv}");
    let markdown = project.read("reports/grades.md");
    assert!(markdown.contains("| language_rank | bytes | uncounted_bytes |"), "{markdown}");
    assert!(markdown.contains("| shell | 1 | 49 | 33 |"), "{markdown}");
}

#[test]
fn no_name_is_a_formula_in_the_csv() {
    let project = Project::with(CASES);
    project.write("=1+1.sh", RIGHT);
    project.run(&format!("grade wall =1+1.sh --cases cases --protocol text {BARE}"), 0);
    let text = project.read("reports/grades.csv");
    let row = csv::Reader::from_reader(text.as_bytes()).records().next().unwrap().unwrap();
    assert!(row.iter().any(|cell| cell == "'=1+1.sh"), "{row:?}");
}

#[test]
fn a_program_that_knows_only_the_cases_is_caught_by_fuzzing() {
    let project = class(&[("cheat.sh", RIGHT)]);
    project.run(&format!("{GRADE} --no-sandbox --fuzz 50"), 1);
    assert_eq!(
        (column(&project, "verdict"), column(&project, "passed")),
        (json!(["wrong"]), json!([4]))
    );
    assert_eq!(column(&project, "note")[0], "it passed every case, and then failed in fuzzing");
}

#[test]
fn a_program_that_always_hangs_is_stopped_early_and_spoils_no_other_row() {
    snapshot_messages!();
    let project =
        class(&[("hang.sh", "echo >> \"$LOG\"; exec sleep 100"), ("other.sh", "echo vikings")]);
    project.run("gen wall --count 40 --out cases/more.yaml", 0);
    let mut command = project.command(&format!("{GRADE} {BARE} --timeout 1.5 -j 2"));
    Ran::from(command.env("LOG", project.path("log")).output().unwrap()).exited(1);
    record(column(&project, "note"));
    assert_eq!(column(&project, "verdict"), json!(["wrong", "timeout"]));
    assert!((3..12).contains(&project.read("log").len()));
}

#[test]
fn a_kattis_folder_says_which_verdict_is_expected() {
    let project = class(&[
        ("accepted/a.sh", RIGHT),
        ("wrong_answer/b.sh", "echo vikings"),
        ("run_time_error/c.sh", "exit 1"),
    ]);
    project.run(&format!("{GRADE} {BARE}"), 0);
    for text in [RIGHT, "exit 1"] {
        project.write("subs/wrong_answer/b.sh", text);
        project.run(&format!("{GRADE} {BARE}"), 1);
    }
}

#[test]
fn what_cannot_be_graded_is_the_hosts_error() {
    snapshot_messages!();
    let project = class(&[("a.sh", RIGHT), ("b.zig", "")]);
    let language = |build| {
        format!(
            "languages: {{zig: {{extensions: [zig], build: '{build}', run: 'sh {{program}}'}}}}"
        )
    };
    project.write(".config/holmgang.yaml", language("no-such-compiler {source}"));
    project.run(&format!("{GRADE} {BARE}"), 2).record_output().stderr_has("no-such-compiler");
    assert_eq!(column(&project, "verdict"), json!(["accepted"]));

    project.write("subs/b.zig", RIGHT);
    project.write(".config/holmgang.yaml", language("cp {source} {program}"));
    project.run(&format!("{GRADE} {BARE}"), 0);
    project.run(&format!("grade wall missing {BARE}"), 2).stderr_has("missing");
    project.write("cases/b.yaml", BROKEN);
    project.run(&format!("{GRADE} {BARE}"), 2).record_notes();
}

#[test]
fn the_cpu_limit_is_2_seconds_or_a_longer_time_out() {
    let project = class(&[("a.sh", RIGHT)]);
    for (flags, limit) in [
        ("", 2.0),
        ("--timeout 1.9", 2.0),
        ("--timeout 30", 30.0),
        ("--timeout 30 --cpu-limit 3", 3.0),
    ] {
        // No case has this tag, so no program is held to the limits.
        project.run(&format!("{GRADE} {BARE} {flags} --tag none"), 2);
        assert_eq!(grades(&project)["options"]["cpu_limit"], limit, "{flags}");
    }
}

#[test]
fn cases_of_other_puzzles_are_not_asked() {
    let project = class(&[("a.sh", RIGHT)]);
    project.write("cases/b.yaml", "- {hydra: {heads: 1, regrow: 0, swords: [-1]}, expect: [-1]}\n");
    project.run(&format!("{GRADE} {BARE}"), 0);
    assert_eq!(column(&project, "total"), json!([4]));
}

#[test]
fn nobody_is_accepted_where_there_is_no_case_to_ask() {
    snapshot_messages!();
    let project = class(&[("a.sh", "exit 1")]);
    project.write("cases/a.yaml", "- {wall: {vikings: J, saxons: E}, skip: later}\n");
    project.run(&format!("{GRADE} {BARE}"), 2).record_notes();
    assert_eq!(column(&project, "verdict"), json!([]));
}

#[test]
fn the_time_taken_is_in_seconds() {
    let project = class(&[("a.sh", RIGHT)]);
    let started = std::time::Instant::now();
    project.run(&format!("{GRADE} {BARE}"), 0);
    let seconds = grades(&project)["seconds"].as_f64().unwrap();
    assert!(seconds <= started.elapsed().as_secs_f64(), "{seconds}");
}

#[test]
fn ctrl_c_keeps_the_rows_that_are_done() {
    let project = class(&[("a.sh", RIGHT), ("b.sh", ": > \"$LOG\"; exec sleep 100")]);
    project.run(&format!("grade wall subs/a.sh --cases cases --protocol text {BARE}"), 0);
    let earlier = project.read("reports/grades.json");
    let mut command = project.command(&format!("{GRADE} {BARE} -j 1 --timeout 100"));
    let child = command
        .env("LOG", project.path("log"))
        .stdout(std::process::Stdio::null())
        .stderr(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    wait_until("the second program starts", || project.path("log").exists());
    project.shell(&format!("kill -INT {}", child.id()));
    let ended = child.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(130));
    assert_eq!(project.read("reports/grades.kept.json"), earlier);
    assert!(!String::from_utf8(ended.stderr).unwrap().contains("b.sh"));
    assert_eq!(grades(&project)["not_graded"][0]["name"], "subs/b.sh");
    assert_eq!(column(&project, "name"), json!(["subs/a.sh"]));
}

#[test]
#[ignore = "needs bubblewrap and every language"]
fn every_language_is_built_and_run_in_the_sandbox() {
    let project = class(&[
        ("a.py", "print('saxons' if input()[0] == 'M' else 'vikings')"),
        ("a.js", "console.log(require('fs').readFileSync(0)[0] == 77 ? 'saxons' : 'vikings')"),
        (
            "a.c",
            "#include <stdio.h>\nint main() { puts(getchar() == 77 ? \"saxons\" : \"vikings\"); }",
        ),
        (
            "a.cpp",
            "#include <iostream>\nint main() { std::cout << (std::cin.get() == 77 ? \"saxons\" : \"vikings\"); }",
        ),
        (
            "a.rs",
            "fn main() { let line = std::io::stdin().lines().next().unwrap().unwrap(); println!(\"{}\", if line.starts_with('M') { \"saxons\" } else { \"vikings\" }) }",
        ),
        (
            "my-try.java",
            "public class Main { public static void main(String[] a) throws Exception { System.out.println(System.in.read() == 77 ? \"saxons\" : \"vikings\"); } }",
        ),
        ("a.rb", "puts gets[0] == 'M' ? 'saxons' : 'vikings'"),
        ("a.pl", "print <STDIN> =~ /^M/ ? 'saxons' : 'vikings'"),
        ("a.sh", RIGHT),
        (
            "wrong_answer/peek.sh",
            "cat \"$(dirname \"$0\")\"/../a.sh >&2 && sh \"$(dirname \"$0\")\"/../a.sh || echo draw",
        ),
    ]);
    project.run(&format!("{GRADE} --fuzz 0 --memory-limit 128"), 0);
    assert_eq!(column(&project, "verdict").to_string().matches("accepted").count(), 9);

    // A build sees no more than a run does.
    project.write("peek.c", format!("#include \"{}\"", project.path("subs/a.c").display()));
    project.run("grade wall peek.c", 1);
    assert_eq!(column(&project, "verdict"), json!(["build_error"]));
    assert!(column(&project, "build_log").to_string().contains("No such file"));
}

#[test]
#[ignore = "needs python3, node and cc"]
fn a_starter_program_needs_only_its_function() {
    let tasks = [
        (
            "wall",
            "wall: {vikings: MJ, saxons: F}",
            [
                "return ['saxons', 'vikings'][vikings + saxons == 'MJF']",
                "return vikings + saxons == 'MJF' ? 'vikings' : '';",
                "return strcmp(vikings, \"MJ\") || strcmp(saxons, \"F\") ? \"\" : \"vikings\";",
            ],
        ),
        (
            "grid",
            "grid: {direction: 5, map: '#...@..##'}",
            [
                "return cells * (direction == 5)",
                "return direction === 5 ? cells : '';",
                "if (direction != 5) *cells = 0; return;",
            ],
        ),
        (
            "hydra",
            "hydra: {heads: 12, regrow: 1, swords: [-3, /2, -7]}",
            [
                "return ['/2', f'-{cuts[1]}'] if (heads, regrow, bisector) == (12, 1, True) else None",
                "return heads + regrow === 13 && bisector ? ['/2', `-${cuts[1]}`] : null;",
                "if (heads + regrow + count + bisector == 16) printf(\"/2 -%d\", cuts[1]); return;",
            ],
        ),
    ];
    for (kind, case, bodies) in tasks {
        for ((language, extension), body) in
            [("python", "py"), ("javascript", "js"), ("c", "c")].into_iter().zip(bodies)
        {
            let (project, file) = (Project::new(), format!("{kind}.{extension}"));
            let printed = project.run(&format!("init --solver {language} {kind}"), 0).stdout;
            let command = printed.lines().last().unwrap();
            std::fs::remove_dir_all(project.path("cases")).unwrap();
            project.write("cases/a.yaml", case);
            project.shell(command).exited(1).stdout_has("fill in");
            let text = project.read(&file);
            let marker = text.lines().find(|line| line.contains("YOUR CODE HERE")).unwrap();
            project.write(&file, text.replace(marker, &format!("    {body}")));
            project.shell(command).exited(0);
        }
    }
}
