//! Each kind of screen, whole, so that a change of wording or layout shows as a user would see it.

use crate::project::*;

const CASES: &str = "\
- {name: duel, wall: {vikings: J, saxons: F}, expect: vikings, tags: [short]}
- {name: step, grid: {direction: 8, map: '###/#@#/#..'}, expect: '###/#.#/#.@'}
- {name: beast, hydra: {heads: 8, regrow: 2, swords: [-9, -1]}, expect: [-1, -9]}
- {name: later, wall: {vikings: B, saxons: W}, expect: draw, skip: not yet}
- {name: disputed, wall: {vikings: M, saxons: E}, expect: vikings, xfail: an erratum}
";

const MISTAKES: &str = "\
- {name: winner, wall: {vikings: B, saxons: W}, expect: vikings}
- name: log
  wall: {vikings: SB, saxons: PF}
  expect: {winner: vikings, log: [{vikings: [8, 5], saxons: [15, 1]}]}
- {name: map, grid: {direction: 8, map: '###/#@#/#..'}, expect: '###/#.#/#@.'}
- {name: slow plan, hydra: {heads: 16, regrow: 1, swords: [/2, -4, -2]}, expect: [/2, -4, -4, -2, -2]}
- {name: slip, hydra: {heads: 8, regorw: 2, swords: [-9, -1]}, expect: [-1, -9]}
";

#[test]
fn a_green_run() {
    snapshot_messages!();
    let project = Project::with(CASES);
    for flags in ["", "-v", "-q", "--filter beast --explain"] {
        project.run(&format!("run {flags}"), 0).record_screen();
    }
}

#[test]
fn a_red_run() {
    snapshot_messages!();
    Project::with(MISTAKES).run("run", 2).record_screen();
}

#[test]
fn a_markdown_summary() {
    snapshot_messages!();
    let project = Project::with(&[CASES, MISTAKES].concat());
    project.run("run --report markdown", 2);
    record(project.read("reports/summary.md"));
}

#[test]
fn a_run_beside_a_baseline() {
    snapshot_messages!();
    let project = Project::with(&[CASES, FAILING].concat());
    project.run("run --report-dir before", 1);
    let edited =
        CASES.replace("expect: [-1, -9]", "expect: [-9]").replace("name: step", "skip: true");
    project.write("cases/a.yaml", [&edited, FAILING, PASSING].concat());
    project.run("run --baseline before/report.json --allow-known", 1).record_screen();
}

#[test]
fn a_merge() {
    snapshot_messages!();
    let project = Project::with(&[CASES, FAILING].concat());
    project.command("run --shard 1/2 --report-dir shards/1").output().unwrap();
    project.command("run --shard 2/2 --report-dir shards/2").output().unwrap();
    project.run("merge shards", 1).record_screen();
}

#[test]
#[cfg(unix)]
fn a_failing_program() {
    snapshot_messages!();
    let project = Project::copying(&["cases/wall"]);
    project.write(
        "mine.sh",
        "read v s; [ $v != JJ ] || { echo 'no room' >&2; exit 3; }; echo vikings",
    );
    project.run("run --solver 'sh mine.sh' --protocol text", 1).record_screen();
}

#[test]
#[cfg(unix)]
fn fuzzing() {
    snapshot_messages!();
    let project = Project::new();
    project.run("fuzz hydra --solver 'echo impossible' --count 300", 1).record_screen();
    let passed = project.shell(&format!("holmgang fuzz wall --count 20 {}", test_solver("right")));
    passed.exited(0).record_screen();
}

#[test]
fn a_list() {
    snapshot_messages!();
    let project = Project::with(CASES);
    for flags in ["", "--tags"] {
        project.run(&format!("list {flags}"), 0).record_screen();
    }
}

#[test]
fn the_working_of_each_puzzle() {
    snapshot_messages!();
    for setup in [
        "wall --vikings SB --saxons F",
        "grid --direction 8,6 --map '###/#@#/#..'",
        "hydra --heads 15 --swords -2+4,-3+1,-1+0,/2+0 --goal wounds",
    ] {
        Project::new().run(&format!("solve {setup}"), 0).record_screen();
    }
}

#[test]
fn starting_out() {
    snapshot_messages!();
    let project = Project::new();
    for command in ["init", "init --solver python grid", "gen wall --count 2"] {
        project.run(command, 0).record_screen();
    }
}

#[test]
fn adding_and_blessing() {
    snapshot_messages!();
    let project = Project::with(&format!("{FAILING}- wall: {{vikings: J, saxons: F}}\n"));
    project.run("add cases/b.yaml hydra --heads 8 --regrow 2 --swords -9,-1", 0).record_screen();
    project.run("bless --dry-run", 1).record_screen();
    project.run("bless --overwrite", 0).record_screen();
}

#[test]
fn an_audit() {
    snapshot_messages!();
    let project = Project::copying(&["cases/grid"]);
    project
        .run("audit cases/grid/generated.yaml cases/grid/rules.yaml --extended", 1)
        .record_screen();
}

#[test]
fn a_diff() {
    snapshot_messages!();
    let project = Project::new();
    let log = |rounds| {
        let round =
            |number| format!("{{vikings: [{}], saxons: [{}]}}", 15 - number, 20 - 2 * number);
        let log = Vec::from_iter((1..=rounds).map(round)).join(", ");
        format!(
            "- {{name: log, wall: {{vikings: J, saxons: E}}, expect: {{winner: vikings, log: [{log}]}}}}\n"
        )
    };
    project.write("old/mine/a.yaml", [CASES, &log(10)].concat());
    project.write(
        "mine/a.yaml",
        [&CASES.replace("name: duel", "name: bout"), PASSING, &log(9)].concat(),
    );
    project.run("diff old mine", 1).record_screen();
}

#[test]
#[cfg(all(target_os = "linux", not(feature = "portable-processes")))]
fn a_grading() {
    use crate::grade::{BARE, GRADE, RIGHT, class};

    snapshot_messages!();
    let project = class(&[
        ("ann.sh", RIGHT),
        ("bob.sh", "echo vikings"),
        ("cy.sh", "echo 'no room' >&2; exit 3"),
        ("notes.txt", ""),
    ]);
    project.run(&format!("{GRADE} {BARE}"), 1).record_screen();
}

#[test]
fn the_help() {
    snapshot_messages!();
    Project::new().run("--help", 0).record_screen();
}
