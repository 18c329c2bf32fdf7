//! Files and folders as people really leave them.

use crate::project::*;

#[test]
fn odd_paths_and_endings_are_found_and_near_misses_warned_of() {
    snapshot_messages!();
    let project = Project::new();
    for file in ["my cases/bé.YML", "my cases/a.Yaml", "my cases/a/z.yaml"] {
        project.write(file, PASSING);
    }
    for file in [
        ".hidden.yaml",
        ".git/x.yaml",
        "x.ymal",
        "cases.yaml.txt",
        "notes.txt",
        "pom.xml",
        "a.yaml~",
    ] {
        project.write(&format!("my cases/{file}"), FAILING);
    }
    let ran = project.run("run 'my cases'", 0).record_notes();
    assert_eq!(ran.stderr.lines().count(), 2);
    assert_eq!(project.column("file"), "my cases/a.Yaml, my cases/a/z.yaml, my cases/bé.YML");
}

#[cfg(unix)]
#[test]
fn a_walk_survives_loops_dangling_links_and_pipes() {
    snapshot_messages!();
    let project = Project::with(PASSING);
    project.shell("cd cases; ln -s . loop; ln -s a.yaml twin.yaml; ln -s nowhere .lock").exited(0);
    project.run("run", 0).record_notes();
    assert_eq!(project.column("file"), "cases/a.yaml");

    project
        .shell("cd cases; ln -s nowhere gone.yaml; mkfifo pipe.yaml; ln -s self.yaml self.yaml")
        .exited(0);
    // It may have led to a folder of cases.
    project.shell("ln -s ../../team/cases cases/team").exited(0);
    project.run("run", 2);
    project.record_messages();
    assert_eq!(project.column("status"), "pass, error, error, error, error");
}

#[test]
fn a_file_past_a_limit_is_one_error_and_the_rest_still_run() {
    snapshot_messages!();
    let project = Project::with(PASSING);
    let laughs = (1..40).fold("x-0: &a0 [x, x]\n".to_owned(), |text, n| {
        text + &format!("x-{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)
    });
    project.write("cases/deep.yaml", "[".repeat(1 << 20));
    project.write("cases/empty.yaml", "");
    project.write("cases/laughs.yaml", laughs);
    std::fs::File::create(project.path("cases/large.yaml"))
        .unwrap()
        .set_len((32 << 20) + 1)
        .unwrap();
    project.run("run", 2);
    project.record_messages();
    assert_eq!(project.column("status"), "pass, error, error, error, error");
}

#[test]
fn a_flood_is_cut_short_on_the_terminal_but_whole_in_the_report() {
    let huge = format!("- {{wall: {{vikings: J, saxons: E}}, expect: {}}}\n", "x".repeat(100_000));
    let project = Project::with(&(huge + &"- oops\n".repeat(99)));
    let ran = project.run("run", 2).stdout_has(" 75 ").output_lacks("a.yaml:100");
    assert!(ran.stdout.len() < 10_000);
    assert_eq!(project.report()["summary"]["error"], 100);
    project.run("run -v", 2).output_lacks("`holmgang run -v`").stdout_has("a.yaml:100");
}

#[test]
fn files_as_tools_write_them_load() {
    let rest = r#""wall": {"vikings": "J", "saxons": "E"}, "expect": "vikings""#;
    for (text, name) in [
        (format!(r#"[{{"name": "a \ud83d\udee1", {rest}}}]"#), "a 🛡"),
        (format!(r#"[{{"name": 'a \ud83d\udee1', {rest}}}]"#), r"a \ud83d\udee1"),
        (format!("\t\n- {{name: a, {rest}}}\n\t \n"), "a"),
        (format!("- {{name: ! \"12\", {rest}}}\n"), "12"),
    ] {
        let project = Project::with(&text);
        project.run("run", 0);
        assert_eq!(project.column("name"), name);
        project.run("add cases/a.yaml wall --vikings J --saxons F", 0);
        project.run("run", 0);
        assert_eq!(project.count("pass"), 2);
    }
}

#[test]
fn no_spelling_of_false_or_of_nothing_skips_a_case() {
    for (value, code) in [
        ("“false”", 1),
        ("‘no’", 1),
        ("!!bool \"false\"", 1),
        ("!!null \"null\"", 2),
        ("!!null ''", 2),
    ] {
        for key in ["skip", "xfail"] {
            let failing = FAILING.replace("name: bad", &format!("{key}: {value}"));
            Project::with(&[PASSING, &failing].concat()).run("run", code);
        }
    }
}

#[test]
fn a_slip_is_named_by_its_true_cause() {
    snapshot_messages!();
    let duel = |number| {
        format!("- name: duel #{number}\n  wall: {{vikings: J, saxons: E}}\n  expect: vikings\n")
    };
    for text in [
        "[\n\t{\n\t\t\"name\": \"a\"\n\t\t\"expect\": \"vikings\"\n\t}\n]\n".to_owned(),
        duel(1) + &duel(2),
        "cases:\n\u{a0} - name: a\n\u{a0}   expect: vikings\n".to_owned(),
    ] {
        let project = Project::with(&text);
        project.run("run", 2);
        project.record_messages();
    }
}
