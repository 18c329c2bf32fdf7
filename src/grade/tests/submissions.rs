use crate::messages::{record, snapshot_messages};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;

use tempfile::TempDir;

use super::folder_with;
use super::marking::grades;
use super::place;
use crate::base::paths::shown_path;
use crate::grade::builds::host_error::HostError;
use crate::grade::builds::log::describe_failure;
use crate::grade::hand_ins::contents::contents_of;
use crate::grade::hand_ins::expected::Expected;
use crate::grade::hand_ins::finder::find_submissions;
use crate::grade::hand_ins::language::Language;
use crate::grade::hand_ins::source_text;
use crate::grade::hand_ins::submission::Submission;
use crate::grade::marks::grades::Grades;
use crate::process::{Completed, CutShort, Exceeded};
use crate::puzzle::Kind;

fn hydra() -> Kind {
    Kind::named("hydra").unwrap()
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
    let pypy = crate::settings::OwnLanguage {
        name: "pypy".to_owned(),
        extensions: vec!["py".to_owned()],
        build: None,
        run: "pypy3 {source}".to_owned(),
        folder: PathBuf::new(),
    };
    let languages = Language::all(&BTreeMap::from([(pypy.name.clone(), pypy)]));
    assert_eq!(language_of("a.py", &languages), Some(("pypy", "py")));
    assert_eq!(language_of("a.PY", &languages), Some(("pypy", "py")));
    assert_eq!(language_of("a.rb", &languages), Some(("ruby", "rb")));
}

/// A line for each submission found under `paths`, and then for each error and warning.
fn search(folder: &TempDir, paths: &[&str]) -> Vec<String> {
    let paths: Vec<PathBuf> = paths.iter().map(|path| folder.path().join(path)).collect();
    let submissions = find_submissions(&paths, &built_in_languages(), hydra(), false);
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
    snapshot_messages!();
    let folder = folder_with(&[
        ("all/b.py", "12"),
        ("all/a.c", "123"),
        ("all/notes.txt", ""),
        ("all/.git/hook.sh", ""),
        ("all/wrong_answer/ann/c.rb", ""),
        ("all/wrong_answer/run_time_error/d.pl", ""),
    ]);
    record(search(&folder, &["all", "all/b.py"]).join("\n"));
}

#[test]
fn a_named_file_is_graded_or_else_is_an_error() {
    snapshot_messages!();
    let folder = folder_with(&[(".a.py", ""), ("notes.txt", "")]);
    let lines = search(&folder, &[".a.py", "notes.txt", "lost.py"]);
    assert_eq!(lines.len(), 3);
    assert_eq!(lines[0], ".a.py: python, 0 bytes, accepted");
    record(&lines[1]);
    record(&lines[2]);
}

#[cfg(unix)]
#[test]
fn a_link_must_lead_to_a_file_in_the_folder() {
    use std::os::unix::fs::symlink;
    snapshot_messages!();
    let folder = folder_with(&[("all/a.py", "1"), ("outside.py", "")]);
    symlink("a.py", folder.path().join("all/in.py")).unwrap();
    symlink("../outside.py", folder.path().join("all/out.py")).unwrap();
    record(search(&folder, &["all"]).join("\n"));
}

#[cfg(unix)]
#[test]
fn an_executable_is_marked_as_one_and_is_a_script_or_a_binary() {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;
    snapshot_messages!();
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
    record(&lines[2]);
    record(&lines[3]);
}

#[test]
fn only_folders_from_the_given_one_down_say_what_is_expected() {
    let folder = folder_with(&[
        ("wrong_answer/all/a.py", ""),
        ("other/wrong_answer/c.py", ""),
        ("wrong_answer/all/run_time_error/accepted/b.py", ""),
    ]);
    assert_eq!(
        search(&folder, &["other/wrong_answer/c.py"]),
        ["other/wrong_answer/c.py: python, 0 bytes, wrong_answer"]
    );
    let b = "wrong_answer/all/run_time_error/accepted/b.py: python, 0 bytes, accepted";
    assert_eq!(
        search(&folder, &["wrong_answer/all"]),
        ["wrong_answer/all/a.py: python, 0 bytes, accepted", b]
    );
    assert_eq!(
        search(&folder, &["wrong_answer"]),
        ["wrong_answer/all/a.py: python, 0 bytes, wrong_answer", b]
    );
}

/// The main file of a folder with these files, or why it has none.
fn main_file(files: &[(&str, &str)]) -> String {
    let folder = folder_with(files);
    let handed = contents_of(&place(folder.path()), &built_in_languages()).unwrap();
    match Submission::new(&place(folder.path()), handed, hydra()).files {
        Ok(files) => shown_path(&files.main.file.relative),
        Err(flaw) => flaw.to_string(),
    }
}

#[test]
fn the_main_file_is_the_only_one_or_has_the_best_name() {
    snapshot_messages!();
    let of_names =
        |names: &str| main_file(&names.split(' ').map(|name| (name, "")).collect::<Vec<_>>());
    assert_eq!(of_names("a/b/x.py notes.txt venv/main.py ._x.py build/main.py"), "a/b/x.py");
    assert_eq!(of_names("x.py env/pyvenv.cfg env/main.py node_modules/a/main.js"), "x.py");
    assert_eq!(of_names("a.py hydra.py Main.py"), "Main.py");
    assert_eq!(of_names("a.py hydra.py old/main.py"), "hydra.py");
    assert_eq!(of_names("setup.py game/__main__.py game/a.py"), "game/__main__.py");
    assert_eq!(of_names("a.c build.sh"), "a.c");
    record(of_names("a.py wall.py"));
    record(of_names("main.c main.py"));
    record(of_names("ann/main.py bob/hydra.py"));
    record(of_names("a.pdf"));
    record(of_names(".DS_Store"));
}

#[test]
fn a_build_folder_is_left_out_unless_the_program_needs_it() {
    let kept = |files: &[(&str, &str)]| {
        let folder = folder_with(files);
        let handed = contents_of(&place(folder.path()), &built_in_languages()).unwrap();
        let mut names: Vec<_> =
            handed.files.iter().map(|file| shown_path(&file.relative)).collect();
        names.sort();
        names.join(" ")
    };
    assert_eq!(kept(&[("a.py", "import sys\nbuild = 1"), ("build/a.py", "")]), "a.py");
    assert_eq!(kept(&[("a.py", "open('./out/t')"), ("out/t", "")]), "a.py out/t");
    assert_eq!(kept(&[("a.ts", ""), ("dist/a.js", "")]), "a.ts dist/a.js");
    assert_eq!(
        kept(&[("A.java", "import game.obj.B;"), ("game/obj/B.java", ""), ("out/A.java", "")]),
        "A.java game/obj/B.java"
    );
    assert_eq!(
        kept(&[
            ("a.c", "#include \"obj/b.h\""),
            ("obj/b.h", "#include \"../out/c.h\""),
            ("out/c.h", "")
        ]),
        "a.c obj/b.h out/c.h"
    );
}

#[test]
fn a_failure_names_a_build_folder_whose_source_was_left_out() {
    let note = |files: &[(&str, &str)]| {
        let folder = folder_with(files);
        let contents = contents_of(&place(folder.path()), &built_in_languages()).unwrap();
        Submission::new(&place(folder.path()), contents, hydra()).failure_note
    };
    assert!(note(&[("scratch.py", ""), ("dist/main.py", "")]).unwrap().contains("`dist`"));
    assert_eq!(note(&[("Main.java", ""), ("out/Main.class", "")]), None);
}

#[test]
fn a_compiled_main_file_has_a_main_function() {
    snapshot_messages!();
    assert_eq!(main_file(&[("hydra.rs", "// fn main()"), ("x.rs", "fn main() {}")]), "x.rs");
    assert_eq!(main_file(&[("a.c", "int domain();"), ("b.c", "int\nmain (void) {}")]), "b.c");
    record(main_file(&[("a.c", "main(){}"), ("b.c", "main(){}")]));
}

#[test]
fn source_is_cleaned_only_as_far_as_its_language_needs() {
    let sources: [(&str, &[u8], &[u8]); 11] = [
        ("a.java", b"\xef\xbb\xbfa\r\n", b"a\r\n"),
        ("a.c", b"\xff\xfea\0\xe9\0", "a\u{e9}".as_bytes()),
        ("a.h", b"\xfe\xff\0a", b"a"),
        ("a.sh", b"a\r\nb\rc\r\n", b"a\nb\rc\n"),
        ("a.sh", b"a\r\n\0", b"a\r\n\0"),
        ("a.pl", b"print'\r\xe9'", b"print'\r\xe9'"),
        ("a.c", b"\xef\xbb\xbf'\xe9'", b"'\xe9'"),
        ("a.rs", b"//\xe9", "//\u{fffd}".as_bytes()),
        ("a.py", b"#\xe9", "#\u{fffd}".as_bytes()),
        ("a.py", b"#coding:L1\n'\xe9'", b"#coding:L1\n'\xe9'"),
        ("a.py", b"#coding: UTF-8\n#\xe9", "#coding: UTF-8\n#\u{fffd}".as_bytes()),
    ];
    for (name, saved, clean) in sources {
        let folder = folder_with(&[(name, "")]);
        let files = contents_of(&place(folder.path()), &built_in_languages()).unwrap().files;
        assert_eq!(source_text::cleaned(&files[0], saved), clean, "{}", saved.escape_ascii());
    }
}

#[test]
fn a_failed_build_says_how_it_ended() {
    snapshot_messages!();
    let describe =
        |output: &str, exit| describe_failure(&Completed { output: output.to_owned(), exit });
    for (output, cause) in [
        ("", CutShort::OverLimit(Exceeded::Memory { mib: 8 })),
        ("", CutShort::OverLimit(Exceeded::Cpu { seconds: 60.0 })),
        ("", CutShort::TooMuchOutput),
        ("\n", CutShort::TimedOut(None)),
        ("note", CutShort::TimedOut(None)),
    ] {
        record(describe(output, Err(cause)).unwrap().unwrap());
    }
    assert_eq!(describe("a warning", Ok(ExitStatus::default())).unwrap(), None);
    assert!(matches!(describe("", Err(CutShort::Interrupted)), Err(HostError::Interrupted)));
}
