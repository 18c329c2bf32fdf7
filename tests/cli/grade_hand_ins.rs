//! `grade`: folders, zips, and source as students save it.

use std::io::{Cursor, Write};
use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::Value;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::grade::{BARE, GRADE, RIGHT, class, grades};
use crate::project::*;

const MAIN: &str = ". ./lib.sh\n";
const PYTHON: &str = "print('saxons' if input()[0] == 'M' else 'vikings')\n";
const JAVA_MAIN: &str = "public static void main(String[] a) throws Exception { \
    System.out.println(System.in.read() == 77 ? \"saxons\" : \"vikings\"); }";
const C_PICK: &str = "const char *pick(int c) { return c == 77 ? \"saxons\" : \"vikings\"; }\n";
const C_MAIN: &str =
    "#include <stdio.h>\n#include \"pick.h\"\nint main() { puts(pick(getchar())); }\n";

fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Where the method of compression and the unpacked size are, in a file's header.
const METHOD_FIELD: usize = 8;
const SIZE_FIELD: usize = 22;

/// A zip of one file, with `value` in a field of both its headers.
fn zip_with_field(field: usize, value: &[u8]) -> Vec<u8> {
    let mut zip = zip_of(&[("a.sh", RIGHT.as_bytes())]);
    let directory = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    for offset in [field, directory + 2 + field] {
        zip[offset..offset + value.len()].copy_from_slice(value);
    }
    zip
}

fn zip_that_declares(size: u32) -> Vec<u8> {
    zip_with_field(SIZE_FIELD, &size.to_le_bytes())
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn rows(project: &Project) -> Vec<Value> {
    grades(project)["submissions"].as_array().unwrap().clone()
}

fn row(project: &Project, name: &str) -> Value {
    rows(project).into_iter().find(|row| row["name"] == name).expect(name)
}

fn names(project: &Project) -> Vec<String> {
    let mut names: Vec<_> =
        rows(project).iter().map(|row| row["name"].as_str().unwrap().to_owned()).collect();
    names.sort();
    names
}

#[track_caller]
fn assert_refused(project: &Project, name: &str) {
    let row = row(project, name);
    assert_eq!(row["verdict"], "build_error", "{row}");
    record(format!("{name}: {}", row["build_log"].as_str().unwrap()));
}

#[test]
fn with_folders_each_student_has_one_row() {
    let project = class(&[
        ("ann/hw/main.sh", MAIN),
        ("ann/hw/lib.sh", RIGHT),
        ("ann/hw/venv/main.sh", "exit 1"),
        ("ann/notes.txt", "hello"),
        ("accepted/bob.sh", RIGHT),
        ("wrong_answer/cy/src/wall.sh", "cat 'side.txt'"),
        ("wrong_answer/cy/side.txt", "vikings"),
        ("README.md", ""),
    ]);
    let zip = zip_of(&[("hw\\main.sh", MAIN.as_bytes()), ("hw\\lib.sh", RIGHT.as_bytes())]);
    project.write("subs/di/hw.zip", zip);
    project.run(&format!("{GRADE} {BARE} --folders"), 0).output_lacks("--folders");
    assert_eq!(
        names(&project),
        ["subs/accepted/bob.sh", "subs/ann", "subs/di", "subs/wrong_answer/cy"]
    );
    assert_eq!(row(&project, "subs/ann")["bytes"], MAIN.len() + RIGHT.len());
    assert_eq!(row(&project, "subs/ann")["uncounted_bytes"], 5);
    assert_eq!(row(&project, "subs/wrong_answer/cy")["passed"], 3);

    let ran = project.run(&format!("{GRADE} {BARE}"), 1);
    assert_eq!(ran.stderr.matches("give `--folders`").count(), 1);
}

#[test]
fn a_bulk_download_is_read_as_the_folder_that_it_holds() {
    let project = class(&[]);
    let ann = zip_of(&[("a.sh", RIGHT.as_bytes()), ("__MACOSX/._a.sh", b"\0")]);
    let bob = RIGHT.as_bytes();
    project.write("all.zip", zip_of(&[("hw/ann.ZIP", &ann), ("hw/bob/b.sh", bob)]));
    let grade = GRADE.replace("subs", "all.zip all.zip");
    project.run(&format!("{grade} {BARE} --folders"), 0);
    assert_eq!(names(&project), ["all.zip/hw/ann.ZIP", "all.zip/hw/bob"]);
    project.run(&format!("{grade} {BARE}"), 0);
    assert_eq!(names(&project), ["all.zip/hw/ann.ZIP/a.sh", "all.zip/hw/bob/b.sh"]);
}

#[test]
fn what_tools_left_in_a_zip_is_skipped_and_no_student_is() {
    snapshot_messages!();
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for name in ["ann/a.sh", "ann/my-env/pyvenv.cfg", "bob/.git/config"] {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(RIGHT.as_bytes()).unwrap();
    }
    zip.add_symlink("ann/my-env/lib64", "lib", SimpleFileOptions::default()).unwrap();
    let project = class(&[]);
    project.write("all.zip", zip.finish().unwrap().into_inner());
    project.run(&format!("{} {BARE} --folders", GRADE.replace("subs", "all.zip")), 1);
    assert_eq!(row(&project, "all.zip/ann")["verdict"], "accepted");
    assert_refused(&project, "all.zip/bob");
}

#[test]
fn an_archive_that_cannot_be_read_has_a_row() {
    snapshot_messages!();
    let right = RIGHT.as_bytes();
    let mut nested = zip_of(&[("a.sh", right)]);
    for _ in 0..3 {
        nested = zip_of(&[("in.zip", &nested)]);
    }
    let mut with_link = ZipWriter::new(Cursor::new(Vec::new()));
    with_link.add_symlink("a.sh", "../right.sh", SimpleFileOptions::default()).unwrap();
    let archives = [
        ("subs/cut.zip", zip_of(&[("a.sh", right)])[..40].to_vec()),
        ("subs/up.zip", zip_of(&[("../a.sh", right)])),
        ("subs/root.zip", zip_of(&[("/a.sh", right)])),
        ("subs/link.zip", with_link.finish().unwrap().into_inner()),
        ("subs/large.zip", zip_that_declares(257 << 20)),
        ("subs/lie.zip", zip_that_declares(5)),
        ("subs/bzip2.zip", zip_with_field(METHOD_FIELD, &[12, 0])),
        ("subs/clash.zip", zip_of(&[("a", b""), ("a/a.sh", right)])),
        ("subs/deep.zip", zip_of(&[(&("a/".repeat(32) + "a.sh"), right)])),
        ("subs/empty.zip", zip_of(&[])),
        ("subs/essay.zip", zip_of(&[("a.pdf", b"")])),
        ("subs/a.tar.gz", Vec::new()),
    ];
    let project = class(&[("right.sh", RIGHT)]);
    for (name, content) in &archives {
        project.write(name, content);
    }
    project.write("subs/nested.zip", nested);
    for (flag, nested) in [("--folders", "nested.zip"), ("", "nested.zip/in.zip/in.zip/in.zip")] {
        project.run(&format!("{GRADE} {BARE} {flag}"), 1).output_lacks(".holmgang-");
        for (name, _) in &archives {
            assert_refused(&project, name);
        }
        assert_refused(&project, &format!("subs/{nested}"));
        assert_eq!(row(&project, "subs/right.sh")["verdict"], "accepted");
    }
}

#[test]
fn a_folder_with_no_clear_program_has_a_row() {
    snapshot_messages!();
    let project = class(&[
        ("two/a.sh", RIGHT),
        ("two/b.sh", RIGHT),
        ("empty/.DS_Store", ""),
        ("essay.pdf", ""),
        ("link/main.sh", MAIN),
        ("large/main.sh", RIGHT),
    ]);
    symlink("../two/a.sh", project.path("subs/link/lib.sh")).unwrap();
    std::fs::File::create(project.path("subs/large/film")).unwrap().set_len(64 << 20).unwrap();
    project.run(&format!("{GRADE} {BARE} --folders"), 1);
    assert_refused(&project, "subs/two");
    assert_refused(&project, "subs/empty");
    assert_refused(&project, "subs/essay.pdf");
    assert_refused(&project, "subs/link");
    assert_refused(&project, "subs/large");
}

#[test]
fn a_script_runs_as_an_editor_saved_it_and_counts_as_it_was_handed_in() {
    let lines = format!("#!/bin/sh\nif true; then\n{RIGHT}fi\n");
    let crlf = lines.replace('\n', "\r\n");
    let project = class(&[("crlf.sh", &crlf)]);
    project.write("subs/wide.sh", utf16(&crlf));
    project.write("subs/script", format!("\u{feff}{crlf}"));
    std::fs::set_permissions(project.path("subs/script"), PermissionsExt::from_mode(0o755))
        .unwrap();
    project.run(&format!("{GRADE} {BARE}"), 0);
    assert_eq!(rows(&project).len(), 3);
    assert_eq!(row(&project, "subs/wide.sh")["bytes"], 2 + 2 * crlf.len());
}

#[test]
fn a_crash_names_the_students_own_files() {
    let project = class(&[("ann/try.sh", "echo $0 $PWD/lost >&2; exit 1")]);
    project.run(&format!("{GRADE} {BARE} --folders"), 1);
    let stderr = row(&project, "subs/ann")["counterexample"]["stderr"].to_string();
    assert!(stderr.contains("ann/try.sh ann/lost"), "{stderr}");
}

#[test]
fn a_build_is_removed_when_it_is_done() {
    let alone = format!("[ $(ls .. | wc -l) = 1 ] || exit 1\n{RIGHT}");
    let project = class(&[("a.sh", &alone), ("b.sh", &alone), ("c.sh", &alone)]);
    project.run(&format!("{GRADE} {BARE} -j 1"), 0);
}

#[test]
#[ignore = "needs bubblewrap"]
fn a_language_from_the_settings_has_its_own_tools_and_its_harness() {
    let project = class(&[("a.sh", RIGHT), ("b/main.part", RIGHT), ("b/harness.sh", "exit 1")]);
    project.write("harness.sh", ". \"$1\"");
    project.write(
        ".config/holmgang.yaml",
        "languages: {shell: {extensions: [part], run: 'sh harness.sh {source}'}}",
    );
    project.run_in("subs", "grade wall . --cases ../cases --protocol text --fuzz 0 --folders", 0);
}

#[test]
#[ignore = "needs bubblewrap and cc"]
fn a_full_temporary_folder_is_the_hosts_error() {
    let project = class(&[("a.c", "#error No space left on device")]);
    project.run(&format!("{GRADE} --fuzz 0"), 1);
    assert_eq!(row(&project, "subs/a.c")["verdict"], "build_error");
    assert!(row(&project, "subs/a.c")["build_log"].to_string().contains("a.c:1"));

    project.write("subs/a.c", "int main() {}");
    project.write("tmp/keep", "");
    std::fs::remove_dir_all(project.path("reports")).unwrap();
    let holmgang = env!("CARGO_BIN_EXE_holmgang");
    let small = "TMPDIR=$PWD/tmp bwrap --dev-bind / / --size 8192 --tmpfs $PWD/tmp";
    project.shell(&format!("{small} '{holmgang}' {GRADE} {BARE}")).exited(2).stderr_has("TMPDIR");
    assert!(rows(&project).is_empty());
}

#[test]
#[ignore = "needs bubblewrap and every language"]
fn a_program_may_have_several_files_in_any_language() {
    let helper = "def pick(line): return 'saxons' if line[0] == 'M' else 'vikings'";
    let project = class(&[
        ("py/main.py", "import build.h\nprint(build.h.pick(input()))"),
        ("py/build/h.py", helper),
        ("package/game/__main__.py", "from . import h\nprint(h.pick(input()))"),
        ("package/game/h.py", helper),
        (
            "js/main.js",
            "console.log(require('./h')[require('fs').readFileSync(0)[0]] ?? 'vikings')",
        ),
        ("js/h.json", "{\"77\": \"saxons\"}"),
        ("c/program/src/game.c", C_MAIN),
        ("c/program/src/pick.c", C_PICK),
        ("c/program/include/pick.h", "\u{feff}const char *pick(int);"),
        ("cpp/main.cpp", C_MAIN),
        ("cpp/pick.h", "#include \"pick.cpp\""),
        ("cpp/pick.cpp", C_PICK),
        ("cpp/test.cpp", "int main() {}"),
        ("golf.c", "c;main(){c=getchar();puts(c-77?\"vikings\":\"saxons\");}"),
        ("rust/my try.rs", "mod h;\nfn main() { h::go() }"),
        (
            "rust/h.rs",
            "pub fn go() { let line = std::io::stdin().lines().next().unwrap().unwrap(); \
             println!(\"{}\", if line.starts_with('M') { \"saxons\" } else { \"vikings\" }) }",
        ),
        (
            "java/src/app/Game.java",
            &format!("package app; public class Game extends lib.A {{ {JAVA_MAIN} }}"),
        ),
        ("java/src/lib/A(1).java", "package lib; public class A { String s = \"main\"; }"),
        ("java/test/T.java", "import org.junit.Test; class T {}"),
        (
            "brace.java",
            &format!("\u{feff}class A {{ char c = '{{'; }} public class B {{ {JAVA_MAIN} }}"),
        ),
        ("word.java", &format!("class A {{ String s = \"main\"; }} class B {{ {JAVA_MAIN} }}")),
    ]);
    project.write("subs/wide.py", utf16(PYTHON));
    project.write("subs/legacy.py", [b"# Bj\xf6rn\r\n", PYTHON.as_bytes()].concat());
    project.run(&format!("{GRADE} --fuzz 0 --folders"), 0);
    assert_eq!(rows(&project).len(), 12);
}

#[test]
#[ignore = "needs bubblewrap and python3"]
fn a_function_may_have_helpers_and_data_and_sees_no_other_zip() {
    let main = "import glob, h\n\
        assert not glob.glob('/tmp/.holmgang-*/other.py')\n\
        def solve(vikings, saxons): return h.SIDES[vikings == 'M']";
    let project = class(&[
        ("ann/main.py", main),
        ("ann/h.py", "SIDES = open('sides.txt').read().split()"),
        ("ann/sides.txt", "vikings saxons"),
    ]);
    let other = b"def solve(vikings, saxons): return 'saxons' if vikings == 'M' else 'vikings'";
    project.write("subs/bob.zip", zip_of(&[("other.py", other)]));
    project.run("grade wall subs --cases cases --fuzz 0 --folders --functions", 0);
}

#[test]
fn a_failed_row_says_which_of_several_scripts_was_started() {
    let project = class(&[("ann/wall.sh", "true"), ("ann/run.sh", RIGHT)]);
    project.run(&format!("{GRADE} {BARE} --folders"), 1).stdout_has("`wall.sh`");
}

#[test]
#[ignore = "needs cc and python3"]
fn a_golfed_main_and_a_package_with_no_init_file_are_found() {
    let project = class(&[
        ("ann/g.c", "a;main(){f();}"),
        ("ann/f.c", r#"f(){puts(getchar()-77?"vikings":"saxons");}"#),
        ("bob/src/main.py", "from src.helper import side\nprint(side(input()))"),
        ("bob/src/helper.py", "def side(line): return 'saxons' if line[0] == 'M' else 'vikings'"),
    ]);
    project.run(&format!("{GRADE} {BARE} --folders"), 0);
    assert_eq!(rows(&project).len(), 2);
}

#[test]
fn a_main_file_in_a_zip_hides_no_student() {
    snapshot_messages!();
    let project = class(&[]);
    let grade = |files: &[&str], code| {
        let files: Vec<_> = files.iter().map(|&name| (name, RIGHT.as_bytes())).collect();
        project.write("a.zip", zip_of(&files));
        project
            .run(&format!("grade wall a.zip --cases cases --protocol text --folders {BARE}"), code)
    };
    grade(&["all/main.sh", "all/ann/main.sh", "all/bob.sh"], 0);
    assert_eq!(names(&project).len(), 3);
    grade(&["ann/main.sh", "ann/data/table.txt"], 0);
    assert_eq!(names(&project), ["a.zip/ann"]);
    grade(&["all/main.sh", "all/bob.sh"], 2).record_notes();
}

#[test]
fn a_letter_of_two_bytes_parts_no_name_and_an_accent_is_composed() {
    let right = RIGHT.as_bytes();
    let main = ". ./hj\u{e5}lp.sh".as_bytes();
    let mut zip = zip_of(&[
        ("QQ1/a.sh", right),
        ("QQ2/aQQ.sh", right),
        ("cy/main.sh", main),
        ("cy/hja\u{30a}lp.sh", right),
    ]);
    // In Shift-JIS this is one letter.
    while let Some(place) = zip.windows(2).position(|bytes| bytes == b"QQ") {
        zip[place..place + 2].copy_from_slice(b"\x95\\");
    }
    let project = class(&[]);
    project.write("a.zip", zip);
    project.run(&format!("grade wall a.zip --cases cases --protocol text --folders {BARE}"), 0);
    assert_eq!(names(&project).len(), 3);
}

#[test]
fn the_accepted_folders_are_held_to_what_they_say() {
    snapshot_messages!();
    let half = "echo vikings";
    let project = class(&[
        ("accepted/right.sh", RIGHT),
        ("accepted/half.sh", half),
        ("partially_accepted/right.sh", RIGHT),
        ("partially_accepted/half.sh", half),
        ("partially_accepted/none.sh", "echo draw"),
    ]);
    project.run(&format!("{GRADE} {BARE}"), 1).record_output();
    let mut met = rows(&project);
    met.retain(|row| row["as_expected"] == true);
    let met: Vec<_> = met.iter().map(|row| row["name"].as_str().unwrap()).collect();
    assert_eq!(met, ["subs/accepted/right.sh", "subs/partially_accepted/half.sh"]);
}

#[test]
fn an_entry_that_is_all_footer_counts_whole() {
    let hidden = format!("# holmgang: footer\n{RIGHT}");
    let project = class(&[("hidden.sh", &hidden), ("plain.sh", RIGHT)]);
    project.run(&format!("{GRADE} {BARE}"), 0);
    assert_eq!(row(&project, "subs/hidden.sh")["bytes"], hidden.len());
    assert_eq!(row(&project, "subs/plain.sh")["rank"], 1);
}
