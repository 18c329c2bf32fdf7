//! What a run shows of a solver that fails.

use crate::project::*;

/// Forty battles that the Saxons win, from the largest down.
fn shrinking_battles() -> Project {
    let case = |count| {
        format!("- {{name: size-{count}, wall: {{vikings: M, saxons: {}}}}}\n", "E".repeat(count))
    };
    Project::with(&(1..=40).rev().map(case).collect::<String>())
}

fn first_name(text: &str) -> &str {
    let start = text.find("size-").unwrap();
    text[start..].split(|letter: char| !letter.is_alphanumeric() && letter != '-').next().unwrap()
}

#[test]
fn each_format_for_people_leads_with_the_smallest_failure() {
    let project = shrinking_battles();
    for flags in ["", "-v"] {
        let ran = project
            .run(&format!("run --solver 'echo vikings' --report json,html,markdown {flags}"), 1);
        assert_eq!(first_name(&ran.stdout), "size-1");
    }
    assert_eq!(first_name(&project.read("reports/summary.md")), "size-1");
    assert_eq!(
        first_name(project.read("reports/index.html").split_once("id=\"row-data").unwrap().1),
        "size-1"
    );
    assert_eq!(project.report()["cases"][0]["name"], "size-40");
}

#[test]
fn a_run_with_many_reasons_and_much_output_fits_one_screen() {
    let project = shrinking_battles();
    project.write(
        "solver.sh",
        "read v s; seq 100 >&2
case $((${#s} % 3)) in 0) echo \"no ${#s}\" >&2; exit 3;; 1) seq ${#s} 99;; 2) echo \"{winner: vikings, rounds: ${#s}}\";; esac",
    );
    let screen = project.run("run --solver 'sh solver.sh' --protocol text", 1).stdout;
    assert!(screen.lines().count() <= 62, "{screen}");
    for smallest in ["size-1\n", "size-2\n", "size-3\n"] {
        assert!(screen.contains(smallest), "{screen}");
    }
}

#[test]
fn the_next_command_repeats_the_smallest_failure_whatever_the_settings_say() {
    let project = shrinking_battles();
    project.write(".config/holmgang.yaml", "min-cases: 40\nprotocol: text\n");
    project.write("it's mine.sh", "read v s; [ $v = M ] && echo vikings");
    let screen = project.run(r#"run --solver "sh \"it's mine.sh\"""#, 1).stdout;
    let command = screen.lines().find_map(|line| line.strip_prefix("next: ")).unwrap();
    let again = project.shell(&format!("{command} --format json")).exited(1).json();
    assert_eq!(again["summary"]["total"], 1);
    assert_eq!([&again["cases"][0]["name"], &again["cases"][0]["reason"]], ["size-1", "wrong"]);
    assert_eq!(project.report()["summary"]["total"], 40);
}

#[test]
fn kept_state_is_the_diagnosis_even_after_a_merge() {
    let project = shrinking_battles();
    project.write(
        "solver.sh",
        "winner=saxons; while read line; do echo $winner; winner=vikings; done",
    );
    project.run("run --solver 'sh solver.sh' --keep-alive --shard 1/1", 1);
    let merged =
        project.run("merge reports/report.json --report-dir merged --format json", 1).json();
    for report in [project.report(), merged] {
        assert_eq!(report["keeps_state"], true);
        assert_eq!(report["likely_faults"], serde_json::json!([]));
        assert!(report["failure_pattern"].is_null());
    }
}

#[test]
fn the_best_plan_that_is_printed_is_the_one_in_the_report() {
    let project = Project::with("- hydra: {heads: 21, regrow: 0, swords: [-1, -2, -4, -8]}");
    for seed in 0..8 {
        project.run(&format!("run --solver 'echo -1 x21' --seed {seed}"), 1);
        let details = &project.report()["cases"][0]["details"];
        let plan = details["right_answer"]["plan"].as_array().unwrap();
        let plan = Vec::from_iter(plan.iter().map(|sword| sword.as_str().unwrap())).join(" ");
        assert!(details["text"].as_str().unwrap().ends_with(&plan), "{details}");
    }
}
