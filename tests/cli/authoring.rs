//! `add`, `bless`, `gen` and `init`, on disk. Layouts are tested in `src/author/tests.rs`.

use std::collections::BTreeSet;
use std::fs;

use crate::project::*;

const ADD: &str = "add cases/a.yaml wall --vikings B --saxons W";
const UNBLESSED: &str = "- name: Ragnarök # note\n  wall: {vikings: B, saxons: W}\n";

#[test]
fn init_leaves_a_passing_suite_and_overwrites_nothing() {
    snapshot_messages!();
    let project = Project::new();
    project.run("init", 0);
    project.run("run", 0);
    project.write("cases/wall.yaml", FAILING);
    project.run("init", 0).record_output();
    assert_eq!(project.read("cases/wall.yaml"), FAILING);

    project.run("add cases/deep/new.yaml hydra --heads 1 --regrow 0 --swords 1", 0);
    assert!(
        project
            .read("cases/deep/new.yaml")
            .starts_with("# yaml-language-server: $schema=../holmgang.schema.json\n")
    );
}

#[test]
fn add_writes_any_name_so_that_it_reads_back() {
    let project = Project::new();
    let names =
        ["no", "1.10", "a: b #c", "- x", "\"'\\", "two\nlines", "null", "<<", "é\u{85}\u{1b}é"];
    for name in names {
        Ran::from(project.command(ADD).args(["--name", name]).output().unwrap()).exited(0);
    }
    project.run("run", 0);
    assert_eq!(project.column("name"), names.join(", "));
}

#[test]
fn a_file_that_cannot_be_edited_safely_is_left_alone() {
    snapshot_messages!();
    for (yaml, command) in [
        ("- [", ADD),
        ("- [", "bless"),
        ("jobs: {build: {}}\nname: ci\n", ADD),
        (PASSING, &format!("{ADD} --name good")),
        ("- &a {wall: {vikings: J, saxons: E}}\n- {<<: *a, skip: later}\n", "bless"),
        ("x-a: &a {wall: {vikings: J, saxons: E}}\ncases: [*a]\n", "bless"),
        (
            "- {wall: {vikings: J, saxons: E}, expect: &e draw}\n- {wall: {vikings: B, saxons: W}, expect: *e}\n",
            "bless --overwrite",
        ),
        (
            "- {wall: {vikings: J, saxons: E}, expect: &e draw}\n- {wall: {vikings: K, saxons: W}, expect: *e}\n",
            "bless --overwrite",
        ),
    ] {
        let project = Project::with(yaml);
        project.run(command, 2).record_notes();
        assert_eq!(project.read("cases/a.yaml"), yaml);
        assert_eq!(fs::read_dir(project.path("cases")).unwrap().count(), 1);
    }
}

#[test]
fn bless_has_a_dry_run_and_is_idempotent() {
    snapshot_messages!();
    let project = Project::with(&[UNBLESSED, FAILING].concat());
    project.run("bless --filter bad --dry-run", 0).record_notes();
    project.run("bless --dry-run", 1).stdout_has("+  expect: {winner: draw, rounds: 3}");
    assert_eq!(project.read("cases/a.yaml"), [UNBLESSED, FAILING].concat());
    project.run("bless", 0).record_output();
    project.run("run", 1);
    project.run("bless --overwrite", 0).record_output();
    project.run("run", 0);
    project.run("bless --overwrite --dry-run", 0).record_output();
    project.run("bless --filter nothing", 2).record_notes();
}

#[test]
fn bless_fills_in_the_good_cases_beside_a_broken_one() {
    snapshot_messages!();
    let project = Project::with(&[BROKEN, UNBLESSED].concat());
    project.run("bless", 2).record_output();
}

#[test]
fn edits_keep_the_encoding_and_line_ends() {
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let expect = "  expect: {winner: draw, rounds: 3}\n";
    for encode in encodings {
        let project = Project::new();
        project.write("cases/a.yaml", encode(&UNBLESSED.replace('\n', "\r\n")));
        project.run("bless", 0);
        project.run(ADD, 0);
        let expected = format!("{UNBLESSED}{expect}- wall: {{vikings: B, saxons: W}}\n{expect}");
        assert_eq!(
            fs::read(project.path("cases/a.yaml")).unwrap(),
            encode(&expected.replace('\n', "\r\n"))
        );
    }
}

#[cfg(unix)]
#[test]
fn edits_keep_the_mode_and_the_link() {
    use std::os::unix::fs::PermissionsExt;
    let project = Project::new();
    project.write("real.yaml", UNBLESSED);
    project
        .shell("chmod 640 real.yaml; mkdir cases; ln -s ../real.yaml cases/a.yaml; holmgang bless")
        .exited(0);
    project.run(ADD, 0);
    assert!(project.path("cases/a.yaml").is_symlink());
    assert_eq!(project.path("real.yaml").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(project.read("real.yaml").matches("expect").count(), 2);
}

#[cfg(unix)]
#[test]
fn adds_at_the_same_time_lose_nothing() {
    let project = Project::new();
    let children: Vec<_> = (0..8)
        .map(|_| project.command(ADD).stdout(std::process::Stdio::null()).spawn().unwrap())
        .collect();
    assert!(children.into_iter().all(|mut child| child.wait().unwrap().success()));
    assert_eq!(project.read("cases/a.yaml").matches("expect").count(), 8);
}

#[test]
fn generated_cases_are_repeatable_distinct_and_pass() {
    for arguments in
        ["wall", "grid", "hydra", "wall --extended", "grid --extended", "hydra --extended"]
    {
        let project = Project::new();
        let generate = |seed: u32| {
            project.run(&format!("gen {arguments} --count 600 --seed {seed}"), 0).stdout
        };
        project.run(&format!("gen {arguments} --count 600 --seed 1 --out cases/a.yaml -j 1"), 0);
        assert_eq!(project.read("cases/a.yaml"), generate(1));
        assert_ne!(
            generate(2).split_once('\n').unwrap().1,
            generate(1).split_once('\n').unwrap().1
        );
        assert_eq!(generate(1).matches("\n---\n").count(), 2);
        project.run("run --report json", 0);
        assert_eq!(project.column("setup").split(", ").collect::<BTreeSet<_>>().len(), 600);
    }
}

#[test]
fn gen_says_what_it_cannot_do() {
    snapshot_messages!();
    let project = Project::with(PASSING);
    project.run("gen grid --count 2305", 2).record_notes();
    assert_eq!(project.run("gen grid --count 2304", 0).stdout.matches("- grid:").count(), 2304);
    project.run("gen wall --all", 2).record_notes();
    project.run("gen wall --out cases/a.yaml", 2).record_notes();
    assert_eq!(project.read("cases/a.yaml"), PASSING);
}

#[test]
fn the_shipped_grids_are_what_gen_writes() {
    let shipped = fs::read_to_string(repository("cases/grid/generated.yaml")).unwrap();
    assert!(shipped.ends_with(&Project::new().run("gen grid --all", 0).stdout));
}

#[test]
fn add_takes_tags_a_description_and_an_expectation() {
    snapshot_messages!();
    let project = Project::with(PASSING);
    let add = "add cases/a.yaml wall --vikings J --saxons F";
    project.run(&format!("{add} --expect saxons"), 2).record_notes();
    project.run(&format!("{add} --expect vikigns"), 2).record_notes();
    assert_eq!(project.read("cases/a.yaml"), PASSING);

    project
        .run(&format!("{add} --expect vikings --tag x --tag y --description 'a: #1'"), 0)
        .has_no_stderr();
    assert!(project.read("cases/a.yaml").ends_with("expect: vikings\n"));
    project.run(&format!("{add} --name again --tag x"), 0).record_notes();
    project.run("run --tag x --tag y", 0);
    assert_eq!(project.count("pass"), 2);
    project.run("run --tag x --tag y --all-tags", 0);
    assert_eq!(project.count("pass"), 1);
    assert_eq!(project.report()["cases"][0]["details"]["description"], "a: #1");
    project.run("add cases/.hidden.yaml wall --vikings J --saxons F", 0).record_notes();
}

#[test]
fn variants_are_added_blessed_and_run() {
    snapshot_messages!();
    let project =
        Project::with("- hydra: {heads: 15, swords: [-2+4, -3+1, -1+0, /2+0], goal: wounds}\n");
    project.run("bless", 0);
    assert!(project.read("cases/a.yaml").contains("wounds: 16"));
    project.run("add cases/a.yaml hydra --heads 9 --swords -5+2,-7+10", 0);
    let fighters = "{A: {name: archer, side: vikings, health: 4, damage: 3}, K: {health: 12}}";
    project.run(
        &format!("add cases/a.yaml wall --vikings MAJ --saxons KW --fighters '{fighters}'"),
        0,
    );
    project.run("run --explain", 0).stdout_has("A4").record_output();
    assert_eq!(project.count("pass"), 3);
}

#[test]
fn bless_changes_nothing_but_expectations() {
    let alias = "- wall: {vikings: J, saxons: E}\n  expect: &verdict saxons\n- wall: {vikings: J, saxons: F}\n  description: *verdict\n  expect: vikings\n";
    let project = Project::with(alias);
    project.run("bless --overwrite", 2);
    assert_eq!(project.read("cases/a.yaml"), alias);

    let block = "- wall: {vikings: J, saxons: E}\n  description: |\n    text\n       \n";
    project.write("cases/a.yaml", block);
    project.run("bless", 0);
    let case: serde_yaml::Value = serde_yaml::from_str(&project.read("cases/a.yaml")).unwrap();
    assert_eq!(case[0]["description"], "text\n   \n");
}

#[test]
#[cfg(target_os = "linux")]
fn an_edit_keeps_the_group_and_the_extended_attributes() {
    use std::os::unix::fs::{MetadataExt, chown};
    let project = Project::with(PASSING);
    let path = project.path("cases/a.yaml");
    // Only root may choose any group, and not every file system has attributes.
    let _ = (chown(&path, None, Some(4242)), xattr::set(&path, "user.note", b"mine"));
    let state = || (path.metadata().unwrap().gid(), xattr::get(&path, "user.note").ok());
    let before = state();
    project.run("add cases/a.yaml wall --vikings J --saxons F", 0);
    assert_eq!(state(), before);
}

#[test]
#[cfg(unix)]
fn a_file_size_limit_is_an_error_and_leaves_nothing_behind() {
    let project = Project::with(PASSING);
    project.run("run", 0);
    project.write("cases/a.yaml", [FAILING, "- wall: {vikings: J, saxons: F}\n"].concat());
    project.run("run --report-dir red", 2);
    let before = project.read("cases/a.yaml");
    for command in
        ["add cases/a.yaml wall --vikings M --saxons F", "bless", "init", "merge red/report.json"]
    {
        project.shell(&format!("ulimit -f 0; holmgang {command}")).exited(2);
    }
    assert_eq!(project.read("cases/a.yaml"), before);
    let names = |folder| {
        Vec::from_iter(
            std::fs::read_dir(project.path(folder)).unwrap().map(|it| it.unwrap().file_name()),
        )
    };
    assert_eq!(names("cases"), ["a.yaml"]);
    assert!(
        names("reports")
            .iter()
            .all(|name| name == ".gitignore" || name.to_string_lossy().ends_with(".outdated")),
        "{:?}",
        names("reports")
    );
}

#[test]
fn bless_mends_a_log_at_its_length_and_shows_the_old_expect() {
    let case = |second: &str| {
        format!(
            "- wall: {{vikings: J, saxons: F}}
  expect:
    winner: vikings
    log:
      - {{vikings: [14], saxons: [3]}}
      - {{vikings: [13], saxons: [{second}]}}
"
        )
    };
    let project = Project::with(&case("77"));
    project.run("bless --overwrite", 0).stdout_has("[77]").stdout_has("[1]");
    assert_eq!(project.read("cases/a.yaml"), case("1"));
}

#[test]
fn git_is_told_to_ignore_only_a_new_folder_named_reports() {
    for (folder, ignored) in
        [("reports", Some("reports")), ("reports/1", Some("reports")), ("baseline", None)]
    {
        let project = Project::with(PASSING);
        project.run(&format!("run --report-dir {folder}"), 0);
        match ignored {
            Some(folder) => assert_eq!(project.read(&format!("{folder}/.gitignore")), "*\n"),
            None => assert!(!project.path(folder).join(".gitignore").exists()),
        }
    }
    let project = Project::with(PASSING);
    project.write("reports/mine.txt", "");
    project.run("run", 0);
    assert!(!project.path("reports/.gitignore").exists());
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs bubblewrap"]
fn a_file_that_is_mounted_on_its_own_is_left_alone_with_that_cause() {
    snapshot_messages!();
    let project = Project::with("");
    project.write("outside.yaml", PASSING);
    let mounts =
        r#"--ro-bind / / --dev /dev --bind "$PWD" "$PWD" --bind outside.yaml "$PWD/cases/a.yaml""#;
    let add = "holmgang add cases/a.yaml wall --vikings M --saxons F";
    project.shell(&format!("bwrap {mounts} {add}")).exited(2).record_notes();
    assert_eq!(project.read("outside.yaml"), PASSING);
}
