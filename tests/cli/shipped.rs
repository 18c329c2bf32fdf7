//! The shipped suite: its strength, and its expectations against the plain references.

use serde_json::Value;

use crate::plain;
use crate::project::*;

fn results(kind: &str) -> Vec<Value> {
    let project = Project::copying(&[&format!("cases/{kind}")]);
    project.run("run --exclude-tag huge --report json", 0);
    timeless_cases(&project.report())
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

#[test]
fn it_catches_every_known_fault() {
    let project = Project::copying(&["cases"]);
    for flags in ["", "--extended"] {
        let audit = project.run(&format!("audit --format json {flags}"), 0).json();
        assert!(audit["summary"]["caught"].as_u64() > Some(200) && audit["summary"]["missed"] == 0);
    }
}

#[test]
fn it_fails_a_program_that_gives_up_after_3000_rounds() {
    needs!("python3");
    let project = Project::copying(&["cases/wall"]);
    let run = "run --tag edge --solver 'python3 wall.py' --keep-alive";
    for side in ["vikings", "saxons"] {
        let right = wall_program_that_names(side);
        project.write("wall.py", right.replace("while any(", "while rounds < 3000 and any("));
        project.run(run, 1).stdout_has("300 priests");
    }
}

/// It is right in a process of its own.
const REMEMBERS_DEAD_ENDS: &str = r#"
import json, sys
dead_ends = {}
for line in sys.stdin:
    case = json.loads(line)
    dead = dead_ends.setdefault((tuple(case["cuts"]), case["bisector"]), set())
    plans, queue = {case["heads"]: []}, [case["heads"]]
    for heads in queue:
        moves = [(f"-{cut}", heads - cut) for cut in case["cuts"] if cut <= heads]
        if case["bisector"] and heads % 2 == 0:
            moves.append(("/2", heads // 2))
        for sword, left in moves:
            after = left and left + case["regrow"]
            if after not in plans and after not in dead and after < 300:
                plans[after] = plans[heads] + [sword]
                queue.append(after)
    if 0 not in plans:
        dead.update(plans)
    print(" ".join(plans.get(0, ["impossible"])), flush=True)
"#;

#[test]
fn it_fails_a_program_that_keeps_its_dead_ends_on_any_number_of_threads() {
    needs!("python3");
    let project = Project::copying(&["cases/hydra"]);
    project.write("solver.py", REMEMBERS_DEAD_ENDS);
    let run = "run --tag twins --solver 'python3 solver.py'";
    project.run(run, 0);
    for threads in [1, 2, 8] {
        let ran = project.run(&format!("{run} --keep-alive --jobs {threads}"), 1);
        ran.stdout_has("a regrowth of 1");
        assert_eq!(project.report()["keeps_state"], true);
    }
}

#[test]
fn init_full_writes_all_of_it() {
    let project = Project::new();
    project.run("init --full", 0);
    for entry in walkdir::WalkDir::new(repository("cases")).into_iter().flatten() {
        if entry.file_type().is_file() {
            let path = entry.path().strip_prefix(repository("")).unwrap().to_str().unwrap();
            assert!(project.read(path) == std::fs::read_to_string(entry.path()).unwrap(), "{path}");
        }
    }
    assert_eq!(project.read("reports/.gitignore"), "*\n");
}

/// Every case passes, so an answer that the reference shares is an expectation that it shares.
#[test]
fn its_battles_agree_with_the_plain_reference() {
    let cases = results("wall");
    assert!(cases.len() > 200);
    for case in cases {
        let (setup, mut table) = (&case["setup"], plain::standard_table());
        for (letter, fighter) in setup["fighters"].as_object().into_iter().flatten() {
            let blank =
                plain::Sort { health: 0, damage: 0, boosts: "".into(), protects: "".into() };
            let sort = table.entry(letter.parse().unwrap()).or_insert(blank);
            sort.health = fighter["health"].as_i64().unwrap_or(sort.health);
            sort.damage = fighter["damage"].as_i64().unwrap_or(sort.damage);
            for (gift, key) in [(&mut sort.boosts, "boosts"), (&mut sort.protects, "protects")] {
                match &fighter[key] {
                    Value::Null => {}
                    Value::Array(letters) => *gift = letters.iter().map(text).collect(),
                    _ => *gift = plain::EVERYBODY.into(),
                }
            }
        }
        let walls = ["vikings", "saxons"].map(|side| text(&setup[side]));
        let (winner, rounds, survivors, health) =
            plain::battle(walls, setup["close_ranks"] != false, &table);
        let right = match survivors.is_empty() {
            true => serde_json::json!({"winner": winner, "rounds": rounds}),
            false => {
                serde_json::json!({"winner": winner, "rounds": rounds, "survivors": survivors, "health": health})
            }
        };
        assert_eq!(case["answer"], right, "{}", case["name"]);
    }
}

#[test]
fn its_hydras_agree_with_the_plain_reference() {
    let cases = results("hydra");
    assert!(cases.len() > 200);
    for case in cases {
        let (setup, regrow) = (&case["setup"], case["setup"]["regrow"].as_u64().unwrap_or(0));
        let swords = setup["swords"].as_array().unwrap().iter();
        let swords: Vec<_> = swords.map(|it| plain::Sword::spelt(text(it), regrow)).collect();
        let (heads, counts_wounds) = (setup["heads"].as_u64().unwrap(), setup["goal"] == "wounds");
        let right = plain::least_cost(heads, &swords, counts_wounds, heads + 30_000);
        let found = case["answer"][if counts_wounds { "wounds" } else { "moves" }].as_u64();
        assert_eq!(found, right, "{}", case["name"]);
    }
}

#[test]
fn a_log_from_the_plain_reference_passes_and_goes_into_the_reports() {
    let log = plain::log(["MMSCBJBCSMM", "FKPWKEKWPKF"], true, &plain::standard_table());
    let round = |[vikings, saxons]: &[Vec<i64>; 2]| serde_json::json!({"vikings": vikings, "saxons": saxons});
    let answer =
        serde_json::json!({"winner": "saxons", "log": Vec::from_iter(log.iter().map(round))});
    let project = Project::copying(&["cases/wall"]);
    project.write("answer.json", answer.to_string());
    project.run("run --filter 'skalds and priests' --tag published --solver 'cat answer.json'", 0);
    let report = project.report();
    let cases = report["cases"].as_array().unwrap();
    let case = cases.iter().find(|case| case["name"] == "skalds and priests").unwrap();
    assert_eq!(case["answer"], answer);
}
