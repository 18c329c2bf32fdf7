//! What was stored with a release must open whole in every later one. Never edit `tests/frozen`.

use serde_json::Value;

use crate::project::*;

const SHARDS: &str =
    "tests/frozen/1/shard-1.json tests/frozen/1/shard-2.json tests/frozen/1/shard-3.json";

/// Whether `new` has all that `old` has. It may have gained fields.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(_), Value::Object(old)) => {
            old.iter().all(|(key, old)| keeps(&new[key], old))
        }
        _ => new == old,
    }
}

fn frozen_cases(project: &Project, shards: &str) -> Vec<Value> {
    let read = |path: &str| timeless_cases(&serde_json::from_str(&project.read(path)).unwrap());
    shards.split(' ').flat_map(read).collect()
}

#[test]
fn format_1_case_files_give_the_same_cases_in_the_same_shards() {
    let project = Project::copying(&["tests/frozen"]);
    for (path, index) in SHARDS.split(' ').zip(1..) {
        project.run(&format!("run tests/frozen/1/cases --shard {index}/3"), 2);
        let (new, old) = (timeless_cases(&project.report()), frozen_cases(&project, path));
        assert_eq!(new.len(), old.len());
        for (new, old) in new.iter().zip(&old) {
            for field in ["file", "line", "name", "kind", "tags", "setup", "status"] {
                assert_eq!(new[field], old[field], "{}", old["name"]);
            }
        }
    }
    project.run("run tests/frozen/1/cases/every-feature.yaml", 0);
}

#[test]
fn format_1_reports_merge_whole() {
    let project = Project::copying(&["tests/frozen"]);
    for (shards, code) in [(SHARDS, 2), ("tests/frozen/1/solver.json", 1)] {
        project.run(&format!("merge {shards} --report json,junit,html,markdown,tap"), code);
        let (merged, mut old) = (timeless_cases(&project.report()), frozen_cases(&project, shards));
        old.sort_by_key(|case| (case["file"].to_string(), case["index"].as_u64()));
        old.dedup();
        assert_eq!(merged.len(), old.len());
        assert!(merged.iter().zip(&old).all(|(new, old)| keeps(new, old)));
    }
}
