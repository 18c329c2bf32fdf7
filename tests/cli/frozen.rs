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

#[test]
fn variants_settings_and_comparisons_of_release_1_1_open_whole() {
    let project = Project::copying(&["tests/frozen"]);
    let stored = |name: &str| format!("tests/frozen/1.1/{name}");
    let old: Value = serde_json::from_str(&project.read(&stored("report.json"))).unwrap();
    project.run(
        &format!("run --config {} --profile ci --report-dir reports", stored("holmgang.yaml")),
        0,
    );
    let new = project.report();
    assert_eq!((&new["summary"], &new["seed"]), (&old["summary"], &old["seed"]));
    assert!(keeps(&new["comparison"], &old["comparison"]), "{}", new["comparison"]);
    for (new, old) in timeless_cases(&new).iter().zip(timeless_cases(&old)) {
        for field in ["file", "line", "name", "setup", "status", "change"] {
            assert_eq!(new[field], old[field], "{}", old["name"]);
        }
    }
    project
        .run(&format!("merge {} --report json,junit,html,markdown,tap", stored("report.json")), 0);
    assert!(keeps(&project.report()["comparison"], &old["comparison"]));
}

#[test]
fn a_format_1_report_is_a_baseline() {
    let project = Project::copying(&["tests/frozen"]);
    project.run(&format!("merge {SHARDS} --report-dir old"), 2);
    project.run("run tests/frozen/1/cases --baseline old/report.json", 2);
    let comparison = &project.report()["comparison"];
    let count = |list: &str| comparison[list].as_array().unwrap().len();
    assert_eq!(["new_failures", "fixed", "added", "removed"].map(count), [0; 4]);
    assert!(count("known_failures") > 0);
}

#[test]
#[cfg(all(target_os = "linux", not(feature = "portable-processes")))]
fn grades_keep_every_field_of_release_1_1() {
    let project = Project::copying(&["tests/frozen"]);
    project.run("grade wall tests/frozen/1.1/submissions --cases tests/frozen/1.1/cases --no-sandbox --fuzz 0", 1);
    let [new, old] = ["reports/grades.json", "tests/frozen/1.1/grades.json"]
        .map(|path| serde_json::from_str::<Value>(&project.read(path)).unwrap());
    assert!(has_shape(&new, &old), "{new}");
    for field in ["name", "language", "bytes", "verdict", "passed", "total", "points"] {
        assert_eq!(new["submissions"][1][field], old["submissions"][1][field], "{field}");
    }

    /// Whether `new` has each field of `old`, with a value of the same type.
    fn has_shape(new: &Value, old: &Value) -> bool {
        match (new, old) {
            (Value::Object(new), Value::Object(old)) => {
                old.iter().all(|(key, old)| new.get(key).is_some_and(|new| has_shape(new, old)))
            }
            (Value::Array(new), Value::Array(old)) => {
                new.iter().zip(old).all(|(new, old)| has_shape(new, old))
            }
            _ => std::mem::discriminant(new) == std::mem::discriminant(old),
        }
    }
}
