//! `--keep-alive`: when a process is kept, and how it ends.

use crate::project::*;

/// The Vikings win both.
const TWO: &str = "- wall: {vikings: J, saxons: E}\n- wall: {vikings: B, saxons: F}\n";

#[track_caller]
fn judge(project: &Project, script: &str, flags: &str, code: i32) -> Ran {
    project.write("solver.sh", format!("echo >> starts; {script}"));
    project.run(&format!("run --keep-alive --protocol text --solver 'sh solver.sh' {flags}"), code)
}

fn starts(project: &Project) -> usize {
    project.read("starts").lines().count()
}

#[test]
fn one_process_is_asked_16_cases_in_a_row_however_slow_it_is_to_start() {
    let project = Project::with(&"- wall: {vikings: J, saxons: E}\n".repeat(16));
    judge(&project, "sleep 0.4; while read line; do echo vikings; done", "-j 4", 0).has_no_stderr();
    assert_eq!(starts(&project), 1);
}

#[test]
fn silence_after_a_blank_line_closes_the_input_and_the_exit_is_that_cases() {
    snapshot_messages!();
    let project = Project::with(TWO);
    let script = "read line; sleep 0.3; echo; cat; echo vikings; [ \"$line\" != 'J E' ]";
    judge(&project, script, "-j 1", 1);
    project.record_messages();
    assert_eq!(project.column("reason"), "crash, null");
}

#[test]
fn a_process_that_outstays_its_input_passes_with_a_warning() {
    snapshot_messages!();
    let project = Project::with(PASSING);
    judge(&project, "echo vikings; exec sleep 60", "--timeout 2", 0).record_notes();
}

#[test]
fn output_counts_toward_the_limit_until_the_process_ends() {
    let project = Project::with(PASSING);
    let long_answer = "printf 'vikings%600000s\\n' ''";
    judge(&project, long_answer, "", 0);
    for script in [
        "echo vikings; cat > /dev/null; yes".to_owned(),
        format!("{long_answer}; cat > /dev/null; printf '%600000s' ''; exit 3"),
    ] {
        judge(&project, &script, "", 1);
        assert_eq!(project.column("reason"), "output_limit", "{script}");
    }
}

#[test]
fn two_lines_that_are_no_answer_together_are_not_called_one() {
    snapshot_messages!();
    let project = Project::with(PASSING);
    judge(&project, "echo hmm; echo vikings", "", 1);
    project.record_messages();
}
