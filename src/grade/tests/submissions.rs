use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::folder_with;
use super::marking::grades;
use crate::grade::build::{HostError, describe_failure};
use crate::grade::results::Expected;
use crate::grade::{Grades, Language, find_submissions, java};
use crate::process::{Ending, Exceeded, Finished};
use crate::suite::shown_path;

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
    let submissions = find_submissions(&paths, &built_in_languages(), false);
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
