use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::build::{HostError, describe_failure};
use super::points::points;
use super::results::{Expected, GradeVerdict, Omission};
use super::{Grade, Grades, Language, Weight, find_submissions, java};
use crate::process::{Ending, Exceeded, Finished};
use crate::results::Diagnosis;
use crate::results::{ProgramOptions, Reason, RequestFormat, RunOutcome};
use crate::suite::{LoadedSuite, Selection, discover, shown_path};

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    folder
}

/// The points on a suite with one case for each item of `tags`.
fn points_for(tags: &[&str], is_passed: &[bool], weights: &[&str]) -> f64 {
    let mut yaml = String::new();
    for (index, tags) in tags.iter().enumerate() {
        yaml += &format!(
            "- {{name: c{index}, tags: [{tags}], wall: {{vikings: J, saxons: E}}, expect: vikings}}\n"
        );
    }
    let folder = folder_with(&[("a.yaml", &yaml)]);
    let suite = LoadedSuite::load(discover(&[folder.path().join("a.yaml")]), &Selection::default());
    let cases: Vec<_> = suite.cases().collect();
    assert_eq!(cases.len(), tags.len());
    let weights: Vec<Weight> = weights.iter().map(|weight| weight.parse().unwrap()).collect();
    points(&cases, is_passed, &weights)
}

#[test]
fn without_weights_all_cases_count_alike() {
    let tags = ["a", "a", "b"];
    assert_eq!(points_for(&tags, &[true, true, true], &[]), 100.0);
    assert_eq!(points_for(&tags, &[true, false, true], &[]), 66.7);
    assert_eq!(points_for(&tags, &[false, false, true], &[]), 33.3);
    assert_eq!(points_for(&tags, &[false, false, false], &[]), 0.0);
}

#[test]
fn cases_that_were_not_asked_earn_nothing() {
    assert_eq!(points_for(&["a"; 4], &[true], &[]), 25.0);
}

#[test]
fn each_weight_is_earned_by_its_share_of_passes() {
    let tags = ["a", "a", "a, b", "a", "b", "c"];
    let is_passed = [true, true, true, false, false, false];
    // 3/4 of 1 and 1/2 of 3 make 2.25 of 4, which is 56.25%.
    assert_eq!(points_for(&tags, &is_passed, &["a=1", "b=3"]), 56.3);
    // The case that has neither tag doesn't count.
    assert_eq!(points_for(&tags, &[true, true, true, true, true, false], &["a=1", "b=3"]), 100.0);
}

#[test]
fn a_failure_never_rounds_to_full_marks() {
    assert_eq!(points_for(&["a", "b"], &[true, false], &["a=9999", "b=1"]), 99.9);
}

#[test]
fn a_weight_is_a_tag_and_a_positive_number() {
    assert_eq!(" rules = 0.5 ".parse::<Weight>().unwrap().tag, "rules");
    assert_eq!("n=1=40".parse::<Weight>().unwrap().tag, "n=1");
    for bad in ["rules", "=40", "rules=", "rules=0", "rules=-1", "rules=NaN", "rules=1e9"] {
        assert!(bad.parse::<Weight>().is_err(), "{bad}");
    }
}

const WRONG: GradeVerdict = GradeVerdict::Failed(Reason::Wrong);

fn grade(name: &str, verdict: GradeVerdict, bytes: u64, points: f64) -> Grade {
    Grade {
        rank: 0,
        language_rank: 0,
        name: name.to_owned(),
        language: "c".to_owned(),
        bytes,
        uncounted_bytes: 0,
        verdict,
        expected: None,
        as_expected: verdict.meets(None),
        passed: 0,
        total: 0,
        points,
        cpu_seconds: None,
        peak_mib: None,
        counterexample: None,
        diagnosis: Diagnosis::default(),
        note: None,
        build_log: None,
    }
}

fn grades(submissions: Vec<Grade>) -> Grades {
    let options = ProgramOptions {
        protocol: RequestFormat::Json,
        keep_alive: false,
        timeout: 1.0,
        extended: false,
        variants: false,
        cpu_limit: None,
        memory_limit: None,
        sandbox: false,
        function: false,
    };
    Grades {
        kind: "wall",
        seed: 0,
        seconds: 0.0,
        options,
        fuzz: 0,
        functions: None,
        interrupted: None,
        problems: Vec::new(),
        not_graded: Vec::new(),
        left_out: Vec::new(),
        submissions,
    }
}

#[test]
fn the_accepted_rank_by_bytes_and_the_rest_by_points_and_equals_share_a_rank() {
    let mut grades = grades(vec![
        grade("unbuilt", GradeVerdict::BuildError, 1, 0.0),
        grade("hopeless", WRONG, 1, 0.0),
        grade("half-b", WRONG, 5, 50.0),
        grade("half-a", GradeVerdict::Failed(Reason::Timeout), 9, 50.0),
        grade("over-half", WRONG, 9, 50.1),
        grade("failed-fuzzing", WRONG, 1, 100.0),
        grade("long", GradeVerdict::Accepted, 900, 100.0),
        grade("short-b", GradeVerdict::Accepted, 20, 100.0),
        grade("short-a", GradeVerdict::Accepted, 20, 100.0),
    ]);
    grades.rank();
    let ranks: Vec<_> = grades.submissions.iter().map(|grade| (grade.rank, &*grade.name)).collect();
    assert_eq!(
        ranks,
        [
            (1, "short-a"),
            (1, "short-b"),
            (3, "long"),
            (4, "failed-fuzzing"),
            (5, "over-half"),
            (6, "half-a"),
            (6, "half-b"),
            (8, "hopeless"),
            (9, "unbuilt"),
        ]
    );
}

#[test]
fn each_language_is_ranked_by_the_same_rule_and_uncounted_bytes_play_no_part() {
    let in_perl = |grade: Grade| Grade { language: "perl".to_owned(), ..grade };
    let accepted = |name, bytes| grade(name, GradeVerdict::Accepted, bytes, 100.0);
    let mut grades = grades(vec![
        in_perl(grade("wrong.pl", WRONG, 1, 50.0)),
        accepted("long.c", 30),
        accepted("c.c", 20),
        in_perl(accepted("b.pl", 20)),
        Grade { uncounted_bytes: 500, ..accepted("a.c", 20) },
        in_perl(accepted("short.pl", 10)),
    ]);
    grades.rank();
    let ranks: Vec<_> = grades
        .submissions
        .iter()
        .map(|grade| (&*grade.name, grade.rank, grade.language_rank))
        .collect();
    assert_eq!(
        ranks,
        [
            ("short.pl", 1, 1),
            ("a.c", 2, 1),
            ("b.pl", 2, 2),
            ("c.c", 2, 1),
            ("long.c", 5, 3),
            ("wrong.pl", 6, 3),
        ]
    );
}

#[test]
fn each_verdict_meets_only_its_own_folder() {
    let verdicts = [
        (GradeVerdict::Accepted, "accepted"),
        (WRONG, "wrong_answer"),
        (GradeVerdict::Failed(Reason::Unreadable), "wrong_answer"),
        (GradeVerdict::Failed(Reason::OutputLimit), "wrong_answer"),
        (GradeVerdict::Failed(Reason::Timeout), "time_limit_exceeded"),
        (GradeVerdict::Failed(Reason::Crash), "run_time_error"),
        (GradeVerdict::Failed(Reason::MemoryLimit), "run_time_error"),
    ];
    for folder in ["accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"] {
        let expected = Expected::of_folder(folder);
        for (verdict, own_folder) in verdicts {
            let word = verdict.word();
            assert_eq!(verdict.meets(expected), folder == own_folder, "{word} in {folder}");
        }
        assert!(!GradeVerdict::BuildError.meets(expected));
    }
}

#[test]
fn the_tally_and_the_outcome_follow_what_was_expected() {
    let expected_wrong = |verdict: GradeVerdict| Grade {
        expected: Some(Expected::WrongAnswer),
        as_expected: verdict.meets(Some(Expected::WrongAnswer)),
        ..grade("a", verdict, 1, 0.0)
    };
    let mut grades =
        grades(vec![grade("a", GradeVerdict::Accepted, 1, 100.0), expected_wrong(WRONG)]);
    assert_eq!(grades.tally(), "2 submissions: 1 accepted, 1 failed as expected");
    assert_eq!(grades.outcome(), RunOutcome::Passed);

    grades.submissions.push(expected_wrong(GradeVerdict::Accepted));
    assert_eq!(grades.outcome(), RunOutcome::Failed);

    grades.submissions.push(grade("a", WRONG, 1, 0.0));
    grades.not_graded.push(Omission::new("b", "it is lost".to_owned()));
    assert_eq!(
        grades.tally(),
        "5 submissions: 1 accepted, 1 failed as expected, 1 not as expected, 1 not accepted, 1 not graded"
    );
    assert_eq!(grades.outcome(), RunOutcome::Error);
}

fn built_in_languages() -> Vec<Language> {
    Language::all(&BTreeMap::new())
}

fn language_of<'l>(file: &str, languages: &'l [Language]) -> Option<(&'l str, &'l str)> {
    let (language, extension) = Language::of(Path::new(file), languages)?;
    Some((&language.name, extension))
}

#[test]
fn an_extension_matches_exactly_or_else_in_any_letter_case() {
    let languages = built_in_languages();
    assert_eq!(language_of("a.c", &languages), Some(("c", "c")));
    assert_eq!(language_of("a.C", &languages), Some(("c++", "C")));
    assert_eq!(language_of("a.c.PY", &languages), Some(("python", "py")));
    assert_eq!(language_of("a.txt", &languages), None);
    assert_eq!(language_of("py", &languages), None);
}

#[test]
fn a_language_from_the_settings_comes_before_a_built_in_one() {
    let pypy = Language {
        name: "pypy".to_owned(),
        extensions: vec!["py".to_owned()],
        build: None,
        run: "pypy3 {source}".to_owned(),
        check: None,
    };
    let languages = Language::all(&BTreeMap::from([(pypy.name.clone(), pypy)]));
    assert_eq!(language_of("a.py", &languages), Some(("pypy", "py")));
    assert_eq!(language_of("a.PY", &languages), Some(("pypy", "py")));
    assert_eq!(language_of("a.rb", &languages), Some(("ruby", "rb")));
}

/// A line for each submission found under `paths`, and then for each error and warning.
fn search(folder: &TempDir, paths: &[&str]) -> Vec<String> {
    let paths: Vec<PathBuf> = paths.iter().map(|path| folder.path().join(path)).collect();
    let submissions = find_submissions(&paths, &built_in_languages());
    let mut lines = Vec::new();
    for found in &submissions.found {
        let expected = found.expected.map_or("accepted", Expected::folder);
        let language = &found.language.name;
        let bytes = found.bytes.counted;
        lines.push(format!("{}: {language}, {bytes} bytes, {expected}", found.name));
    }
    let omissions = Grades {
        not_graded: submissions.not_graded,
        left_out: submissions.left_out,
        ..grades(Vec::new())
    };
    lines.extend(omissions.errors());
    lines.extend(omissions.warnings());
    let prefix = shown_path(folder.path()) + "/";
    lines.iter().map(|line| line.replace(&prefix, "")).collect()
}

#[test]
fn a_folder_stands_for_its_programs_at_any_depth_each_once() {
    let folder = folder_with(&[
        ("all/b.py", "12"),
        ("all/a.c", "123"),
        ("all/notes.txt", ""),
        ("all/.git/hook.sh", ""),
        ("all/wrong_answer/ann/c.rb", ""),
        ("all/wrong_answer/run_time_error/d.pl", ""),
    ]);
    assert_eq!(
        search(&folder, &["all", "all/b.py"]),
        [
            "all/a.c: c, 3 bytes, accepted",
            "all/b.py: python, 2 bytes, accepted",
            "all/wrong_answer/ann/c.rb: ruby, 0 bytes, wrong_answer",
            "all/wrong_answer/run_time_error/d.pl: perl, 0 bytes, run_time_error",
            "all/.git was left out: its name starts with a dot",
            "all/notes.txt was left out: no language has its extension, and it is not an executable program",
        ]
    );
}

#[test]
fn a_named_file_is_graded_or_else_is_an_error() {
    let folder = folder_with(&[(".a.py", ""), ("notes.txt", "")]);
    let lines = search(&folder, &[".a.py", "notes.txt", "lost.py"]);
    assert_eq!(lines.len(), 3);
    assert_eq!(lines[0], ".a.py: python, 0 bytes, accepted");
    assert!(lines[1].starts_with("notes.txt was not graded: no language has its extension"));
    assert!(lines[2].starts_with("lost.py was not graded: it can't be read: "));
}

#[cfg(unix)]
#[test]
fn a_link_must_lead_to_a_file_in_the_folder() {
    use std::os::unix::fs::symlink;
    let folder = folder_with(&[("all/a.py", "1"), ("outside.py", "")]);
    symlink("a.py", folder.path().join("all/in.py")).unwrap();
    symlink("../outside.py", folder.path().join("all/out.py")).unwrap();
    assert_eq!(
        search(&folder, &["all"]),
        [
            "all/a.py: python, 1 bytes, accepted",
            "all/in.py: python, 1 bytes, accepted",
            "all/out.py was left out: it is a link that doesn't lead to a file in the folder",
        ]
    );
}

#[cfg(unix)]
#[test]
fn an_executable_is_marked_as_one_and_is_a_script_or_a_binary() {
    use std::os::unix::fs::PermissionsExt;
    let folder = folder_with(&[
        ("all/binary", "ELF\0"),
        ("all/script", "#!/bin/sh"),
        ("all/text", "hello"),
        ("all/unmarked", "#!/bin/sh"),
    ]);
    for name in ["all/binary", "all/script", "all/text"] {
        fs::set_permissions(folder.path().join(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let lines = search(&folder, &["all"]);
    assert_eq!(lines[0], "all/binary: executable, 4 bytes, accepted");
    assert_eq!(lines[1], "all/script: executable, 9 bytes, accepted");
    assert!(lines[2].starts_with("all/text was left out"));
    assert!(lines[3].starts_with("all/unmarked was left out"));
}

#[test]
fn the_public_class_is_at_the_top_level_and_outside_comments() {
    let sources = [
        ("public class A{}", Some("A")),
        ("import java.util.*;\npublic final class A_1$<T> {}", Some("A_1$")),
        ("public record Point(int x) {}", Some("Point")),
        ("// public class A\n/* public class B */ public/**/enum C {}", Some("C")),
        ("class A { public class B {} } public interface C {}", Some("C")),
        ("class A { public static void main(String[] a) {} } class B {}", None),
    ];
    for (source, name) in sources {
        assert_eq!(java::public_class(source).as_deref(), name, "{source}");
    }
}

#[test]
fn the_class_to_run_has_a_main_and_is_the_public_one_if_it_can_be() {
    let with_main = "\x01\0\x04main";
    let folder = folder_with(&[
        ("A.class", "\x01\0\x06remain"),
        ("A.java", with_main),
        ("B.class", with_main),
        ("Main.class", with_main),
        ("my/app/C.class", with_main),
    ]);
    let class = |public_class| java::main_class(folder.path(), public_class);
    assert_eq!(class(Some("C")).unwrap(), "my.app.C");
    assert_eq!(class(None).unwrap(), "Main");
    assert_eq!(class(Some("A")).unwrap(), "B");
    assert_eq!(java::main_class(folder_with(&[("A.class", "")]).path(), None), None);
}

#[test]
fn a_failed_build_says_how_it_ended() {
    let describe =
        |output: &str, ending| describe_failure(&Finished { output: output.to_owned(), ending });
    let failures = [
        (
            "",
            Ending::OverLimit(Exceeded::Memory { mib: 8 }),
            "the build used more than 8 MiB of memory",
        ),
        (
            "",
            Ending::OverLimit(Exceeded::Cpu { seconds: 60.0 }),
            "timed out: the build used more than 60 s of CPU time",
        ),
        ("", Ending::TooMuchOutput, "the build printed more than 1 MiB"),
        ("\n", Ending::TimedOut(None), "timed out: the build gave no answer within 180 s"),
        (
            "note",
            Ending::TimedOut(None),
            "timed out: the build printed, but didn't end, within 180 s",
        ),
    ];
    for (output, ending, words) in failures {
        assert_eq!(describe(output, ending).unwrap().unwrap(), words);
    }
    assert_eq!(describe("a warning", Ending::Success).unwrap(), None);
    assert!(matches!(describe("", Ending::Interrupted), Err(HostError::Interrupted)));
}
