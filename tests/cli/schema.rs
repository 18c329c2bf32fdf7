//! The JSON Schema, under a real validator.

use serde::Deserialize;
use serde_json::Value;

use crate::project::*;

fn validator() -> impl Fn(&str) -> Result<(), String> {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:holmgang", Project::new().run("schema", 0).json()).unwrap();
    let schema = compiler.compile("urn:holmgang", &mut schemas).unwrap();
    move |yaml| {
        serde_yaml::Deserializer::from_str(yaml).try_for_each(|document| {
            let mut document = serde_yaml::Value::deserialize(document).unwrap();
            document.apply_merge().unwrap();
            let document: Value = serde_json::to_value(document).unwrap();
            schemas.validate(&document, schema).map_err(|error| format!("{error:#}"))
        })
    }
}

#[test]
fn the_committed_schema_is_current() {
    let committed = std::fs::read_to_string(repository("cases/holmgang.schema.json")).unwrap();
    assert!(
        Project::new().run("schema", 0).stdout == committed,
        "run `holmgang schema > cases/holmgang.schema.json`"
    );
}

#[test]
fn shipped_starter_and_generated_cases_are_valid_and_point_to_the_schema() {
    let (project, validate) = (Project::copying(&["cases"]), validator());
    project.run("init", 0);
    for kind in ["wall", "grid", "hydra"] {
        project.run(&format!("gen {kind} --extended --out cases/more/{kind}.yaml"), 0);
        project.run(&format!("gen {kind} --variants --out cases/variants/{kind}.yaml"), 0);
    }
    let entries = walkdir::WalkDir::new(project.path("cases")).into_iter().flatten();
    let files: Vec<_> = entries
        .map(walkdir::DirEntry::into_path)
        .filter(|path| path.extension().is_some_and(|it| it == "yaml"))
        .collect();
    assert!(files.len() >= 15);
    for file in files {
        let text = std::fs::read_to_string(&file).unwrap();
        assert_eq!(validate(&text), Ok(()), "{file:?}");
        let schema =
            text.lines().next().unwrap().strip_prefix("# yaml-language-server: $schema=").unwrap();
        assert!(file.parent().unwrap().join(schema).is_file(), "{file:?}");
    }
}

#[test]
fn the_schema_rejects_mistakes() {
    let validate = validator();
    let good = "cases: [{name: a, hydra: {heads: 8, regrow: 2, swords: [-9]}, expect: {moves: 1}}]";
    assert_eq!(validate(good), Ok(()));
    for (right, wrong) in [
        ("cases", "csaes"),
        ("name", "nmae"),
        ("name", "x-name"),
        ("regrow", "regorw"),
        ("moves", "movse"),
        ("-9", "0"),
        ("-9", "/1"),
        ("regrow: 2, ", ""),
        ("regrow: 2", "regrow: 2, goal: blood"),
        ("expect: {moves: 1}", "skip: false"),
        (good, "cases: []"),
        (good, "{wall: {vikings: J, saxons: E}, expect: {winner: vikings, survivors: [Z]}}"),
        (good, "{wall: {vikings: A, saxons: E}, expect: vikings}"),
        (good, "{wall: {vikings: A, saxons: E, fighters: {A: {health: 1}}}, expect: vikings}"),
        ("{moves: 1}", "vikings"),
        (", expect: {moves: 1}", ""),
        ("name: a", "wall: {vikings: J, saxons: E}"),
    ] {
        assert!(validate(&good.replace(right, wrong)).is_err(), "{wrong}");
    }
}
