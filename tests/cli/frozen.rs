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

/// Whether `new` has each field of `old`, with a value of the same type.
#[cfg(all(target_os = "linux", not(feature = "portable-processes")))]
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
}

const RELEASE_1_2: &str = "tests/frozen/1.2";
const RELEASE_1_3: &str = "tests/frozen/1.3";

fn json_of(project: &Project, release: &str, path: &str) -> Value {
    serde_json::from_str(&project.read(&format!("{release}/{path}"))).unwrap()
}

#[test]
fn the_settings_and_baseline_of_release_1_2_gate_as_they_did() {
    let project = Project::copying(&[RELEASE_1_2]);
    project.run_in(RELEASE_1_2, "run --profile gate", 0);
    let new = json_of(&project, RELEASE_1_2, "reports/report.json");
    let old = json_of(&project, RELEASE_1_2, "stored/gate.json");
    for field in ["summary", "seed", "selection", "min_cases", "comparison"] {
        assert!(keeps(&new[field], &old[field]), "{field}: {}", new[field]);
    }
    project
        .run_in(RELEASE_1_2, "list --profile both", 0)
        .stdout_has("short rout")
        .output_lacks("wrong");
}

#[test]
fn the_reports_of_releases_1_2_and_1_3_merge_whole() {
    for (release, path, code) in [
        (RELEASE_1_2, "stored/gate.json", 0),
        (RELEASE_1_2, "stored/solver.json", 1),
        (RELEASE_1_2, "stored/errors.json", 2),
        (RELEASE_1_3, "stored/gate.json", 0),
        (RELEASE_1_3, "stored/solver.json", 1),
    ] {
        let project = Project::copying(&[release]);
        let merge = format!("merge {path} --no-config --report json,junit,html,markdown,tap");
        project.run_in(release, &merge, code);
        let new = json_of(&project, release, "reports/report.json");
        for (field, old) in json_of(&project, release, path).as_object().unwrap() {
            match (field.as_str(), old) {
                // `left_out` was a note for `merge`, and no result.
                ("version" | "left_out", _) => {}
                ("cases", Value::Array(cases)) => {
                    for (index, old) in cases.iter().enumerate() {
                        assert!(keeps(&new["cases"][index], old), "{path}: {old}");
                    }
                }
                _ => assert!(keeps(&new[field], old), "{path}: {field} is {}", new[field]),
            }
        }
    }
}

#[test]
fn a_failure_that_release_1_2_remembered_is_followed_by_its_setup() {
    let project = Project::copying(&[RELEASE_1_2]);
    let walls = format!("{RELEASE_1_2}/cases/walls.yaml");
    project.write(&walls, project.read(&walls).replace("name: wrong", "name: renamed"));
    project
        .run_in(RELEASE_1_2, "run --rerun-failed --report-dir stored/rerun", 1)
        .stdout_has("renamed");
    assert_eq!(json_of(&project, RELEASE_1_2, "stored/rerun/report.json")["summary"]["total"], 1);
}

#[test]
#[cfg(all(target_os = "linux", not(feature = "portable-processes")))]
fn grades_keep_every_field_and_column_of_release_1_2() {
    let project = Project::copying(&[RELEASE_1_2]);
    project.run_in(RELEASE_1_2, "grade wall submissions --no-sandbox", 1);
    let new = json_of(&project, RELEASE_1_2, "reports/grades.json");
    let old = json_of(&project, RELEASE_1_2, "stored/grades.json");
    assert!(has_shape(&new, &old), "{new}");
    assert_eq!(new["weights"], old["weights"]);
    for (index, old) in old["submissions"].as_array().unwrap().iter().enumerate() {
        for field in ["name", "bytes", "verdict", "as_expected", "points", "scores"] {
            assert_eq!(new["submissions"][index][field], old[field], "{field}");
        }
    }

    let old_table = project.read(&format!("{RELEASE_1_2}/stored/grades.csv"));
    let new_table = project.read(&format!("{RELEASE_1_2}/reports/grades.csv"));
    assert!(new_table.starts_with(old_table.lines().next().unwrap()), "{new_table}");
}

#[test]
fn the_logs_settings_and_baseline_of_release_1_3_gate_as_they_did() {
    let project = Project::copying(&[RELEASE_1_3]);
    project.run_in(RELEASE_1_3, "run --profile gate", 0);
    let new = json_of(&project, RELEASE_1_3, "reports/report.json");
    let old = json_of(&project, RELEASE_1_3, "stored/gate.json");
    for field in ["summary", "selection", "not_selected", "not_selected_by", "comparison"] {
        assert!(keeps(&new[field], &old[field]), "{field}: {}", new[field]);
    }
    for (index, old) in old["cases"].as_array().unwrap().iter().enumerate() {
        let new = &new["cases"][index];
        for field in ["name", "default_name", "setup", "status", "change"] {
            assert_eq!(new[field], old[field], "{}", old["name"]);
        }
        assert_eq!(new["details"]["expect"], old["details"]["expect"]);
    }
}

#[test]
fn a_failure_that_release_1_3_remembered_is_run_again() {
    let project = Project::copying(&[RELEASE_1_3]);
    project.run_in(RELEASE_1_3, "run --rerun-failed --report-dir stored/rerun", 1);
    let cases = &json_of(&project, RELEASE_1_3, "stored/rerun/report.json")["cases"];
    assert_eq!((&cases[0]["name"], &cases[1]), (&"wrong log".into(), &Value::Null));
}

#[test]
fn diff_keeps_every_field_of_release_1_3() {
    let project = Project::copying(&[RELEASE_1_3]);
    let new = project.run_in(RELEASE_1_3, "diff old --format json", 1).json();
    let old = json_of(&project, RELEASE_1_3, "stored/diff.json");
    for (field, old) in old.as_object().unwrap() {
        match (field.as_str(), old) {
            ("version" | "accept_code", _) => assert!(new[field].is_string()),
            ("changes", Value::Array(changes)) => {
                assert_eq!(new["changes"].as_array().unwrap().len(), changes.len());
                for (index, old) in changes.iter().enumerate() {
                    assert!(keeps(&new["changes"][index], old), "{old}");
                }
            }
            _ => assert!(keeps(&new[field], old), "{field} is {}", new[field]),
        }
    }
}

#[test]
#[cfg(all(target_os = "linux", not(feature = "portable-processes")))]
fn grades_keep_every_field_of_release_1_3() {
    let project = Project::copying(&[RELEASE_1_3]);
    project.run_in(RELEASE_1_3, "grade wall submissions --no-sandbox", 1);
    let new = json_of(&project, RELEASE_1_3, "reports/grades.json");
    let old = json_of(&project, RELEASE_1_3, "stored/grades.json");
    assert!(has_shape(&new, &old), "{new}");
    for field in ["name", "bytes", "verdict", "passed", "points", "way", "feedback"] {
        assert_eq!(new["submissions"][0][field], old["submissions"][0][field], "{field}");
    }
}
