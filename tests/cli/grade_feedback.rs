//! `grade`: points, expected verdicts, and what each student is told.

use serde_json::{Value, json};

use crate::grade::{BARE, GRADE, RIGHT, class, column, grades};
use crate::project::*;

/// Right on a and b, wrong on c, and it crashes on d.
const MIXED: &str = "read line
case $line in J*) echo vikings;; B*) echo draw;; *) echo 'no such fighter' >&2; exit 3;; esac
";

fn row(project: &Project, name: &str) -> Value {
    let all = grades(project);
    let rows = all["submissions"].as_array().unwrap();
    rows.iter().find(|row| row["name"] == format!("subs/{name}")).unwrap().clone()
}

fn page_path(project: &Project, name: &str) -> String {
    format!("reports/{}", row(project, name)["feedback"].as_str().unwrap())
}

#[test]
fn a_page_is_the_same_whoever_else_is_in_the_class() {
    snapshot_messages!();
    // What a page may differ in is measured.
    let unmeasured = |page: String| {
        let (before, rest) = page.split_once("\"cpuSeconds\":").unwrap();
        let (_, after) = rest.split_once("\"examples\":").unwrap();
        format!("{before}{after}")
    };
    let project = class(&[("astrid.sh", "echo vikings")]);
    project.run(&format!("{GRADE} {BARE}"), 1).stdout_has("reports/feedback");
    let path = page_path(&project, "astrid.sh");
    let alone = unmeasured(project.read(&path));
    record(alone.lines().find(|line| line.starts_with("<title>")).unwrap());

    project.write("subs/Astrid.sh", RIGHT);
    project.write("subs/aaron.sh", MIXED);
    project.write("subs/notes.txt", "");
    project.run(&format!("{GRADE} {BARE}"), 1);
    assert_eq!(page_path(&project, "astrid.sh"), path);
    assert!(unmeasured(project.read(&path)) == alone);
    assert_ne!(page_path(&project, "Astrid.sh").to_lowercase(), path.to_lowercase());
}

#[test]
fn old_pages_go_and_a_teachers_own_files_stay() {
    let project = class(&[("gone.sh", RIGHT), ("kept.sh", RIGHT)]);
    project.run(&format!("{GRADE} {BARE}"), 0);
    let gone = page_path(&project, "gone.sh");
    let kept = page_path(&project, "kept.sh");
    let own_files = ["copy.html", "notes.txt", "subs-x-sh-0123abcd.html", "sent/a.html"];
    for name in own_files {
        project.write(&format!("reports/feedback/{name}"), project.read(&gone));
    }
    std::fs::remove_file(project.path("subs/gone.sh")).unwrap();
    project.run(&format!("{GRADE} {BARE}"), 0);
    assert!(!project.path(&gone).exists());
    assert!(project.path(&kept).exists());
    for name in own_files {
        assert!(project.path(&format!("reports/feedback/{name}")).exists(), "{name}");
    }

    project.write(&kept, "my own words");
    project.run(&format!("{GRADE} {BARE}"), 0);
    assert_eq!(project.read(&kept.replace(".html", ".kept.html")), "my own words");
}

#[test]
fn a_file_in_the_place_of_the_folder_is_an_error_that_spares_the_grades() {
    snapshot_messages!();
    let project = class(&[("a.sh", RIGHT)]);
    project.write("reports/feedback", "mine");
    project.run(&format!("{GRADE} {BARE}"), 2).record_notes();
    assert_eq!(project.read("reports/feedback"), "mine");
    assert_eq!(column(&project, "verdict"), json!(["accepted"]));
}

#[test]
fn a_row_lists_its_first_50_failures_and_counts_them_all() {
    snapshot_messages!();
    let program = "read line; case $line in JJ*) exit 1;; *) echo draw;; esac";
    let project = class(&[("a.sh", program)]);
    let long = "n".repeat(400);
    let duel = |number| format!("- {{name: {long}{number}, wall: {{vikings: J, saxons: F}}}}\n");
    let largest = "- {name: largest, wall: {vikings: JJJ, saxons: FF}}\n";
    project.write("cases/more.yaml", (0..60).map(duel).collect::<String>() + largest);
    project.run(&format!("{GRADE} {BARE}"), 1).record_output();

    let row = row(&project, "a.sh");
    let failures = row["failures"].as_array().unwrap();
    assert_eq!(failures.len(), 50);
    assert!(failures.iter().all(|case| case["reason"] == "wrong"));
    assert_eq!(failures[49]["name"], "n".repeat(300) + "…");
    let [wrong, crash] = &row["failures_by_reason"].as_array().unwrap()[..] else { panic!() };
    assert_eq!(wrong["count"], 64);
    assert_eq!(crash["count"], 1);
    assert_eq!(crash["first"]["line"], 61);
    assert!(project.read(&page_path(&project, "a.sh")).contains("\"name\":\"largest\""));
}

#[test]
fn the_terminal_shows_the_end_of_standard_error() {
    let project = class(&[("a.sh", "echo 'first words' >&2; echo 'last words' >&2; exit 1")]);
    project
        .run(&format!("{GRADE} {BARE}"), 1)
        .stdout_has("| first words")
        .stdout_has("| last words");
    assert!(project.read(&page_path(&project, "a.sh")).contains("last words"));
}

#[test]
fn a_program_that_holds_back_its_answers_is_told_to_flush() {
    let project = class(&[("a.sh", "while read line; do echo vikings; done | tac")]);
    project.run(&format!("{GRADE} {BARE} --keep-alive --timeout 0.2"), 1).stdout_has("flush=True");
    let page = page_path(&project, "a.sh");
    for file in ["reports/grades.csv", "reports/grades.md", "reports/grades.html", &page] {
        assert!(project.read(file).contains("fflush(stdout)"), "{file}");
    }
    project.write("subs/a.sh", "exec sleep 100");
    project.run(&format!("{GRADE} {BARE} --timeout 0.2"), 1).output_lacks("flush=True");
}

#[test]
fn a_kept_program_that_is_only_wrong_is_not_told_to_flush() {
    let project = class(&[("a.sh", "while read line; do echo draw; done")]);
    project.run(&format!("{GRADE} {BARE} --keep-alive"), 1);
    assert_eq!(row(&project, "a.sh")["may_not_flush"], false);
}

#[test]
fn a_program_that_passes_nothing_is_told_if_the_other_protocol_suits_it() {
    let text_only =
        "read line; case $line in {*) exit 1;; M*) echo saxons;; *) echo vikings;; esac";
    let project = class(&[("text.sh", text_only), ("neither.sh", "exit 1"), ("some.sh", RIGHT)]);
    project
        .run(&format!("grade wall subs --cases cases {BARE}"), 1)
        .stdout_has("`--protocol text`");
    assert_eq!(row(&project, "text.sh")["better_protocol"], "text");
    assert_eq!(row(&project, "neither.sh")["better_protocol"], Value::Null);
    assert_eq!(row(&project, "some.sh")["better_protocol"], Value::Null);
}

#[test]
fn a_build_error_scores_0_in_each_part_and_says_how_the_source_was_saved() {
    snapshot_messages!();
    let project = class(&[]);
    project.write("subs/a.rs", b"\xe9");
    project.write(
        ".config/holmgang.yaml",
        "languages: {own: {extensions: [rs], build: 'false {source}', run: 'sh {program}'}}",
    );
    project.run(&format!("{GRADE} {BARE} --points easy=30,hard=70"), 1);
    let row = row(&project, "a.rs");
    assert_eq!(row["verdict"], "build_error");
    assert_eq!(
        row["scores"],
        json!([
            {"part": "tag", "tag": "easy", "weight": 30.0, "passed": 0, "total": 3, "points": 0.0},
            {"part": "tag", "tag": "hard", "weight": 70.0, "passed": 0, "total": 1, "points": 0.0},
        ])
    );
    record(&row["note"]);
}

#[test]
fn all_or_nothing_gives_a_tags_points_only_for_all_of_its_cases() {
    let project = class(&[("cheat.sh", RIGHT), ("easy.sh", "echo vikings"), ("mixed.sh", MIXED)]);
    project.run(&format!("{GRADE} {BARE} --all-or-nothing"), 1);
    assert_eq!(column(&project, "points"), json!([100.0, 50.0, 0.0]));

    let flags = "--no-sandbox --fuzz 50 --all-or-nothing --points easy=20,hard=60";
    project.run(&format!("{GRADE} {flags}"), 1);
    assert_eq!(column(&project, "points"), json!([66.7, 16.7, 0.0]));
    assert_eq!(
        grades(&project)["weights"],
        json!([
            {"part": "tag", "tag": "easy", "weight": 16.67},
            {"part": "tag", "tag": "hard", "weight": 50.0},
            {"part": "fuzzing", "weight": 33.33},
        ])
    );
    assert_eq!(
        row(&project, "mixed.sh")["scores"][0],
        json!({"part": "tag", "tag": "easy", "weight": 16.67, "passed": 2, "total": 3, "points": 0.0})
    );
}

#[test]
fn a_kattis_folder_is_compared_with_every_case() {
    snapshot_messages!();
    let project = class(&[("rejected/a.sh", MIXED), ("brute_force/b.sh", "exit 1")]);
    project.run(&format!("{GRADE} {BARE}"), 0);
    for folder in ["wrong_answer", "run_time_error", "brute_force"] {
        project.write(&format!("subs/{folder}/mixed.sh"), MIXED);
    }
    project.write("subs/rejected/right.sh", RIGHT);
    project.run(&format!("{GRADE} {BARE}"), 1).record_output();
}

#[test]
fn no_name_starts_a_formula_where_a_semicolon_or_a_tab_separates_cells() {
    let project = class(&[("a;=1+1;.sh", RIGHT), ("b\t=1+1\t.sh", RIGHT), ("c;＝1.sh", RIGHT)]);
    project.run(&format!("{GRADE} {BARE}"), 0);
    let csv = project.read("reports/grades.csv");
    assert!(csv.contains("subs/a;'=1+1;.sh"), "{csv}");
    assert!(!csv.split([';', '\t', ',']).any(|cell| cell.starts_with(['=', '＝'])), "{csv}");
}

#[test]
fn a_page_is_named_after_the_student_and_has_nothing_of_the_teachers_path() {
    let student = "okaforpriya_LATE_123456_78901234_Assignment3_shield_wall_final";
    let project = class(&[(&format!("{student}.sh"), "echo $0 >&2; exit 1"), ("bob.sh", "")]);
    let folder = project.path("subs").display().to_string();
    for given in [folder.clone(), format!("{folder}/{student}.sh {folder}/bob.sh")] {
        project.run(&format!("grade wall {given} --cases cases {BARE}"), 1);
        let pages = column(&project, "feedback");
        let mut pages = pages.as_array().unwrap().iter().map(|page| page.as_str().unwrap());
        let start = format!("feedback/{}-sh-", student.replace('_', "-"));
        let page = project
            .read(&format!("reports/{}", pages.find(|page| page.starts_with(&start)).unwrap()));
        assert!(page.contains(student) && !page.contains("subs"));
    }
}

#[test]
fn a_page_can_replay_each_reason_and_needs_no_script_to_say_so() {
    let project = class(&[("a.sh", MIXED)]);
    project.run(&format!("{GRADE} {BARE}"), 1);
    let page = project.read(&page_path(&project, "a.sh"));
    let (text, data) = page.split_once("<script").unwrap();
    assert!(text.contains("M K") && text.contains("B F"));
    assert!(text.contains("no such fighter"));

    let rows = data.split_once("id=\"row-data\">").unwrap().1.split_once("</script>").unwrap().0;
    let rows: Value = serde_json::from_str(rows).unwrap();
    let replay = |reason: &str| {
        let mut examples = rows[0]["examples"].as_array().unwrap().iter();
        let example = examples.find(|example| example["reason"] == reason).unwrap();
        project.shell(&format!("cd subs; {}", example["replay"].as_str().unwrap()))
    };
    assert_eq!(replay("wrong").exited(0).stdout, "draw\n");
    assert_eq!(replay("crash").exited(3).stderr, "no such fighter\n");
}
