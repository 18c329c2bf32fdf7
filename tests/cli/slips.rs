//! What people really do to case files: merge them, and paste from the puzzles.

use crate::project::*;

#[test]
fn a_merge_conflict_is_an_error_at_its_marker() {
    snapshot_messages!();
    let conflict =
        |ours: &str, theirs: &str| format!("<<<<<<< HEAD\n{ours}=======\n{theirs}>>>>>>> topic\n");
    let between_cases = format!("{PASSING}{}", conflict(FAILING, BROKEN));
    // This one is valid YAML.
    let in_brackets = format!(
        "- {{wall: {{vikings: J, saxons: E}}, expect: vikings, tags: [\n{}]}}",
        conflict(" a\n", " b\n")
    );
    let half_resolved = format!("{PASSING}|||||||\n{FAILING}");
    for yaml in [between_cases.replace('\n', "\r\n"), between_cases, in_brackets, half_resolved] {
        let project = Project::with(&yaml);
        project.run("run", 2);
        let case = &project.report()["cases"][0];
        assert_eq!(case["details"]["at"], serde_json::json!({"line": 2, "column": 1}), "{yaml}");
        project.record_messages();
    }
    let quoted = "- description: |\n    <<<<<<< a\n    =======\n    >>>>>>> b\n  wall: {vikings: J, saxons: E}\n  expect: vikings";
    Project::with(quoted).run("run", 0);
}

#[test]
fn the_help_for_a_pasted_test_is_a_case_that_passes() {
    for pasted in [
        "V: [M,J]\nS: [F]\nViking victory.\n",
        "- V: [M,J]\n  S: [F]\n  expect: Viking victory.\n",
        "- {wall: {V: MJ, S: F}, expect: Viking victory.}\n",
        "8 heads, 2 each turn,  [-9, -1] -> [-1,-9]\n",
        "- 12 heads, 1 each turn, [/2,-1] -> No solution\n",
        "- hydra: 16 heads, 1 each turn, [/2, 4, 2] -> [/2,-4,/2,-4]\n",
    ] {
        let project = Project::with(pasted);
        project.run("run", 2);
        let report = project.report();
        let help = report["cases"][0]["details"]["mend"].as_str().unwrap();
        Project::with(help.rsplit('`').nth(1).expect(help)).run("run", 0);
    }
}

#[test]
fn only_the_published_slips_are_called_errata() {
    snapshot_messages!();
    let record_failure = |walls: &str, expect: &str| {
        let project = Project::with(&format!("- {{wall: {{{walls}}}, expect: {expect}}}"));
        project.run("run", 1);
        project.record_messages();
    };
    let first_test = "vikings: MMBCBCJCBCBMM, saxons: FFWKWKEKWKWFF";
    let worked_example = "vikings: MMMBBCJCBBMMM, saxons: FFFWWKEKWWFFF";
    record_failure(first_test, "Viking victory.");
    record_failure(first_test, "draw");
    record_failure(worked_example, "{winner: vikings, health: [1, 2, 8, 2, 1]}");
    record_failure(worked_example, "{winner: vikings, health: [1, 2, 9, 2, 1]}");
}

#[test]
#[cfg(unix)]
fn bless_is_advised_for_a_file_and_not_for_standard_input() {
    let project = Project::with("- wall: {vikings: J, saxons: E}");
    for (command, is_advised) in [("run", true), ("run - < cases/a.yaml", false)] {
        project.shell(&format!("holmgang {command}")).exited(2);
        assert_eq!(project.column("message").contains("bless"), is_advised);
    }
}
