//! The HTML pages in Chromium and Firefox. This makes the pages, and `browser/*.js` uses them.

#![cfg(unix)]

use crate::project::*;

const MARKUP: &str = "<img src=x onerror=alert(1)>";
const ODD_NAME: &str = "two  `spaces`";
/// Limits that no right program meets, even on a busy machine.
const GRADE: &str = "--no-sandbox --timeout 120 --cpu-limit 60 --cases cases/graded.yaml";

#[test]
#[ignore = "needs chromium, node, puppeteer-core, python3 and cc"]
fn the_pages_work_in_chromium() {
    use_the_pages("chromium");
}

#[test]
#[ignore = "needs firefox-esr, node, puppeteer-core, python3 and cc"]
fn the_pages_work_in_firefox() {
    use_the_pages(if which::which("firefox-esr").is_ok() { "firefox-esr" } else { "firefox" });
}

fn use_the_pages(browser: &str) {
    let project = Project::copying(&["cases"]);
    project.write("cases/a.yaml", include_str!("browser/failing.yaml"));
    project.write("cases/maps.yaml", large_map());
    project.write("cases/old/cases/a.yaml", PASSING);
    project.run("run --report-dir shipped", 2);
    write_edited(&project);
    write_twins(&project);
    write_large(&project);
    write_compared(&project);
    write_oddly_named(&project);
    write_judged(&project);
    write_graded(&project);
    write_class(&project);
    write_vast_graded(&project);

    let modules = std::env::var_os("NODE_PATH")
        .unwrap_or_else(|| repository("target/ci-tools/node/node_modules").into());
    let mut node = project.program("node");
    node.arg(repository("tests/cli/browser/main.js")).env("NODE_PATH", modules);
    node.env("BROWSER_PATH", which::which(browser).expect("the browser is on the PATH"));
    node.env("HOLMGANG", BINARY);
    Ran::from(node.output().expect("node is on the PATH")).exited(0);
}

/// A case whose second outcome is wrong, in the middle of a map of 60 by 60.
fn large_map() -> String {
    let map = |player: (usize, usize)| {
        let cell = |row: usize, column: usize| match (row, column) {
            cell if cell == player => '@',
            _ if (row + 2 * column) % 5 == 1 => '#',
            _ => '.',
        };
        let rows = (0..60).map(|row| (0..60).map(|column| cell(row, column)).collect::<String>());
        rows.collect::<Vec<_>>().join("/")
    };
    let [start, right, wrong] = [(30, 30), (30, 31), (33, 30)].map(map);
    format!(
        "- {{name: large map, grid: {{direction: 6, map: '{start}'}}, expect: {{outcomes: ['{right}', '{wrong}']}}}}\n"
    )
}

/// `a.yaml` after its first case was replaced by a longer one, and a picture that can't be drawn.
fn write_edited(project: &Project) {
    let cases = project.read("cases/a.yaml");
    let kept: Vec<_> = cases.lines().filter(|line| !line.contains(MARKUP)).collect();
    // It has the same fault on the same line of text as the file's other cases with no name.
    let added = "- hydra:\n    regorw: 1\n    heads: 6\n\n";
    project.write("cases/a.yaml", added.to_owned() + &kept.join("\r\n"));
    project.run("run cases/a.yaml --report-dir edited", 2);
    let report = project.read("edited/report.json");
    project.write("newer.json", report.replace(r#""kind":"grid""#, r#""kind":"maze""#));
    project.run("merge newer.json --report-dir newer", 2);
}

/// A failing case with no name, before and after a passing twin was put above it.
fn write_twins(project: &Project) {
    let case = |winner| format!("- {{wall: {{vikings: J, saxons: E}}, expect: {winner}}}\n");
    project.write("twins/a.yaml", case("saxons"));
    project.run("run twins --report-dir alone", 1);
    project.write("twins/a.yaml", case("vikings") + &case("saxons"));
    project.run("run twins --report-dir twinned", 1);
    project.write("twins/a.yaml", case("vikings"));
    project.run("run twins --report-dir mended", 0);
}

/// One run with too many cases to list, and one with too many pictures.
fn write_large(project: &Project) {
    let case = |name: String, vikings: &str, saxons: &str| {
        format!(
            "- {{name: {name}, wall: {{vikings: {vikings}, saxons: {saxons}}}, expect: vikings}}\n"
        )
    };
    let short = (0..5100).map(|number| case(format!("short {number}"), "J", "E"));
    project.write("many/a.yaml", short.collect::<String>() + FAILING);
    project.run("run many --report-dir many", 1);
    let long =
        (0..1200).map(|number| case(format!("long {number}"), &"J".repeat(40), &"P".repeat(36)));
    project.write("long/a.yaml", long.collect::<String>());
    project.run("run long --explain --report-dir long", 0);
}

fn write_compared(project: &Project) {
    let cases = |cases: &[(&str, &str, &str)]| {
        let case = |(name, vikings, winner): &(&str, &str, &str)| {
            format!(
                "- {{name: {name}, wall: {{vikings: {vikings}, saxons: F}}, expect: {winner}}}\n"
            )
        };
        project.write("changing/a.yaml", cases.iter().map(case).collect::<String>());
    };
    let known = ("known", "J", "draw");
    cases(&[known, ("mended", "B", "draw"), ("spoilt", "C", "vikings"), ("gone", "M", "vikings")]);
    project.run("run changing --report-dir before", 1);
    cases(&[
        known,
        ("mended", "B", "vikings"),
        ("spoilt", "C", "draw"),
        ("fresh", "JJ", "vikings"),
    ]);
    project.run("run changing --baseline before/report.json --report-dir compared", 1);
    cases(&[known, ("spoilt", "C", "vikings")]);
    project.run("run changing --baseline before/report.json --allow-known --report-dir allowed", 0);
    cases(&[known, ("spoilt", "C", "draw"), ("gone", "M", "draw")]);
    project.run("run changing --baseline before/report.json --report-dir twice", 1);
}

/// A run with `ODD_NAME` wherever a user's text is shown.
fn write_oddly_named(project: &Project) {
    let file = format!("odd/{ODD_NAME}.yaml");
    let removed =
        format!("- {{name: 'old {ODD_NAME}', wall: {{vikings: J, saxons: F}}, expect: vikings}}");
    project.write(&file, removed);
    project.run(&format!("run odd --report-dir '{ODD_NAME}'"), 0);
    let cases = format!(
        "- name: {ODD_NAME}
  description: {ODD_NAME}
  tags: ['{ODD_NAME}']
  wall: {{vikings: J, saxons: E, fighters: {{J: {{name: '{ODD_NAME}'}}}}}}
  expect: draw
- {{name: 'skipped {ODD_NAME}', skip: '{ODD_NAME}', wall: {{vikings: J, saxons: K}}, expect: draw}}
- {{'{ODD_NAME}': 1, wall: {{vikings: J, saxons: W}}, expect: draw}}
"
    );
    project.write(&file, cases);
    let flags = format!("--baseline '{ODD_NAME}/report.json' --exclude-tag 'no {ODD_NAME}'");
    project.run(&format!("run odd {flags} --report-dir oddly-named"), 2);
}

/// A program whose 121 moves are right for one case, and end in an illegal one for the other.
fn write_judged(project: &Project) {
    let plan = format!("{}-1", "-1 -2 ".repeat(60));
    project.write("plan.sh", format!("read -r case; echo '{plan}'"));
    let case = |name, heads| {
        format!("- {{name: {name}, hydra: {{heads: {heads}, regrow: 0, swords: [-1, -2]}}}}\n")
    };
    project.write("judged/a.yaml", case("one too many", 180) + &case("small", 3));
    let flags = "--solver 'sh plan.sh' --extended --timeout 120";
    project.run(&format!("run judged {flags} --report-dir judged"), 1);
    project.write("plan.sh", "read -r case; echo '-1 -2'");
    project.run(&format!("run judged {flags} --filter small --report-dir answered"), 0);
    project.write("wall.sh", "read -r v s; [ $v$s != JE ] && echo vikings");
    let flags = "--solver 'sh wall.sh' --protocol text --timeout 120";
    project.run(&format!("run cases/wall {flags} --report-dir diagnosed"), 1);
}

/// Solves the duels that the Viking wins. The jarl's right damage is 2.
fn duel_solver(jarl_damage: u8) -> String {
    format!(
        "import json, math
case = json.loads(input())
damage = {jarl_damage} if case['vikings'] == 'J' else 2
health = dict(E=20, K=10, W=8, F=5)[case['saxons']]
print(json.dumps(dict(winner='vikings', rounds=math.ceil(health / damage))))
"
    )
}

fn write_graded(project: &Project) {
    let (right, faulty) = (duel_solver(2), duel_solver(3));
    project.write("entries/right.py", &right);
    project.write("entries/faulty.py", &faulty);
    project.write("entries/wrong_answer/known.py", &faulty);
    project.write("entries/wrong_answer/right.py", right + "# holmgang: footer\n");
    project.write(&format!("entries/{MARKUP}.sh"), format!("echo '{MARKUP}' >&2; exit 3"));
    project.write("entries/broken.c", "int main(void) { return missing; }\n");
    project.write("entries/notes.txt", "");
    let walls = [("J", "W"), ("J", "E"), ("J", "K"), ("J", "F"), ("C", "F")];
    let case =
        |(vikings, saxons)| format!("- {{wall: {{vikings: {vikings}, saxons: {saxons}}}}}\n");
    project.write("cases/graded.yaml", walls.map(case).concat());
    project.run(&format!("grade wall entries {GRADE} --fuzz 0 --report-dir graded"), 1);
    project
        .run(&format!("grade wall entries/right.py {GRADE} --fuzz 0 --report-dir graded-alone"), 0);
}

/// More rows and warnings than fit a screen, one that can't be graded, and one that never varies.
fn write_class(project: &Project) {
    for number in 0..30 {
        project.write(&format!("class/{number}.sh"), "exit 1");
        project.write(&format!("class/{number}  `notes`.txt"), "");
    }
    for name in ["José García", "Ted Young", "Ed Ng", "Bjørn"] {
        project.write(&format!("named/{name}.sh"), "exit 1");
    }
    project.write("named/Ann.sh", "echo 'failed running' >&2; exit 1");
    project.run(&format!("grade wall named {GRADE} --fuzz 0 --report-dir named-graded"), 1);
    project.write(&format!("class/{ODD_NAME}.sh"), "echo 'a  `b`' >&2; exit 1");
    let flags = format!("{GRADE} --fuzz 0 --all-or-nothing");
    project.run(&format!("grade wall class missing.py {flags} --report-dir class-graded"), 2);

    let varying = std::fs::read_to_string(repository("examples/solvers/grid.py")).unwrap();
    let fixed =
        format!("import random\nrandom.Random.choice = lambda _, choices: choices[0]\n{varying}");
    project.write("steady.py", fixed);
    let flags = "--no-sandbox --timeout 120 --cpu-limit 60 --keep-alive --fuzz 5";
    let cases = "--cases cases/grid/published.yaml";
    project.run(&format!("grade grid steady.py {flags} {cases} --report-dir steady"), 1);
}

/// Long numbers and an odd name, in the grades and on a feedback page.
fn write_vast_graded(project: &Project) {
    let program = "read -r case; echo '-1 x999999999999999999'";
    project.write(&format!("vast/{ODD_NAME}.sh"), program);
    let hydra = "{heads: 1000000000000000000, regrow: 0, swords: [-1, -3]}";
    project.write(
        "vast.yaml",
        format!("- {{name: {ODD_NAME}, hydra: {hydra}, tags: ['{ODD_NAME}']}}"),
    );
    let flags = "--no-sandbox --timeout 120 --cpu-limit 60 --extended --fuzz 0 --cases vast.yaml";
    project.run(&format!("grade hydra vast {flags} --report-dir vast-graded"), 1);
    // A real program or suite of this size would be slow to grade.
    let page = project.read("vast-graded/grades.html");
    let bytes = format!(r#""bytes":{},"#, program.len());
    assert!(page.contains(&bytes) && page.contains(r#""total":1,"#));
    let page = page.replace(&bytes, r#""bytes":12345678,"#);
    project
        .write("vast-graded/grades.html", page.replace(r#""total":1,"#, r#""total":123456789,"#));
}
