//! What must hold for any suite and any edit, tried on seeded random ones.

use std::collections::BTreeSet;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::Value;

use crate::project::*;

const SEEDS: u64 = 30;

/// A setup in two spellings, and its `expect` in two spellings at each strength, weakest first.
struct Sample {
    setup: [&'static str; 2],
    expects: &'static [[&'static str; 2]],
}

const WALL_EXPECTS: &[[&str; 2]] = &[
    ["vikings", "{winner: Viking victory}"],
    ["{winner: vikings, rounds: 3}", "{rounds: 3, winner: v}"],
    ["{winner: vikings, rounds: 3, survivors: J}", "{winner: v, survivors: [jarl], rounds: 3}"],
];

// There are few, so that twins are common.
const SAMPLES: [Sample; 4] = [
    Sample {
        setup: ["wall: {vikings: J, saxons: E}", "wall: {saxons: [earl], vikings: j}"],
        expects: WALL_EXPECTS,
    },
    Sample {
        setup: ["wall: {vikings: MCJ, saxons: FKW}", "wall: {vikings: [M, C, J], saxons: fkw}"],
        expects: WALL_EXPECTS,
    },
    Sample {
        setup: [
            "hydra: {heads: 8, regrow: 2, swords: [-9, -1]}",
            "hydra: {swords: [9, 1], regrow: 2, heads: 8, goal: moves}",
        ],
        expects: &[["{moves: 2}", "{moves: '2'}"], ["[-1, -9]", "{moves: 2, plan: [1, 9]}"]],
    },
    Sample {
        setup: [
            "grid: {direction: 8, map: '.#./.@./...'}",
            "grid: {direction: N, map: '.#..@....'}",
        ],
        expects: &[
            ["'@#./.../...'", "'@#.......'"],
            ["{outcomes: ['@#.......', '.#@......']}", "{outcomes: ['.#@......', '@#.......']}"],
        ],
    },
];

const MARKS: [&str; 5] = ["", "", "", ", skip: slow", ", xfail: wrong"];

#[derive(Clone)]
struct Case {
    name: usize,
    sample: usize,
    strength: usize,
    mark: &'static str,
    tag: usize,
    spelling: usize,
}

type Edit<'e> = &'e dyn Fn(&mut Vec<Case>);

struct Dice(ChaCha8Rng);

impl Dice {
    fn below(&mut self, end: usize) -> usize {
        self.0.next_u32() as usize % end
    }

    fn case(&mut self, name: usize) -> Case {
        let sample = self.below(SAMPLES.len());
        let strength = self.below(SAMPLES[sample].expects.len());
        let mark = MARKS[self.below(MARKS.len())];
        Case { name, sample, strength, mark, tag: self.below(2), spelling: self.below(2) }
    }

    fn suite(&mut self) -> Vec<Case> {
        (0..2 + self.below(7)).map(|name| self.case(name)).collect()
    }

    /// With some cases removed, added or changed. No name passes to another setup.
    fn edited(&mut self, suite: &[Case]) -> Vec<Case> {
        let mut edited = vec![self.case(100)];
        for case in suite {
            let strength = self.below(SAMPLES[case.sample].expects.len());
            match self.below(8) {
                0 => {}
                1 | 2 => edited.push(Case { strength, ..*case }),
                3 => edited.push(Case { mark: MARKS[self.below(MARKS.len())], ..*case }),
                _ => edited.push(Case { tag: self.below(2), ..*case }),
            }
        }
        edited
    }

    /// Respelt and reordered, and with the names of some twins swapped.
    fn disguised(&mut self, suite: &[Case]) -> Vec<Case> {
        let mut suite = suite.to_vec();
        for one in 0..suite.len() {
            suite[one].spelling = self.below(2);
            let other = self.below(suite.len());
            if suite[one].sample == suite[other].sample {
                (suite[one].name, suite[other].name) = (suite[other].name, suite[one].name);
            }
            suite.swap(one, self.below(one + 1));
        }
        suite
    }
}

fn for_each_seed(check: impl Fn(&mut Dice)) {
    for seed in 0..SEEDS {
        println!("seed {seed}");
        check(&mut Dice(ChaCha8Rng::seed_from_u64(seed)));
    }
}

fn yaml(suite: &[Case]) -> String {
    let line = |&Case { name, sample, strength, mark, tag, spelling }: &Case| {
        let setup = SAMPLES[sample].setup[spelling];
        let expect = SAMPLES[sample].expects[strength][spelling];
        format!("- {{name: n{name}, {setup}, expect: {expect}, tags: [t{tag}]{mark}}}\n")
    };
    suite.iter().map(line).collect()
}

fn project(old: &[Case], new: &[Case]) -> Project {
    super::changed(&yaml(old), &yaml(new))
}

fn output(project: &Project, arguments: &str) -> Ran {
    Ran::from(project.command(arguments).output().unwrap())
}

#[test]
fn spelling_order_and_the_names_of_twins_never_decide() {
    for_each_seed(|dice| {
        let old = dice.suite();
        project(&old, &dice.disguised(&old)).run("diff old", 0);

        let new = dice.edited(&old);
        let code = output(&project(&old, &new), "diff old").code.unwrap();
        assert!(code < 2);
        project(&dice.disguised(&old), &dice.disguised(&new)).run("diff old", code);
    });
}

#[test]
fn any_weakening_is_red() {
    for_each_seed(|dice| {
        let mut old = dice.suite();
        let sample = old[0].sample;
        old[0].mark = "";
        old[0].strength = SAMPLES[sample].expects.len() - 1;
        let edits: [Edit<'_>; 4] = [
            &|suite| suite[0].strength -= 1,
            &|suite| suite[0].mark = ", skip: slow",
            &|suite| suite[0].mark = ", xfail: wrong",
            &|suite| {
                suite.retain(|case| case.sample != sample || !case.mark.is_empty());
                suite.push(Case { name: 100, strength: 0, ..old[0] });
            },
        ];
        for edit in edits {
            let mut new = old.clone();
            edit(&mut new);
            project(&old, &dice.disguised(&new)).run("diff old", 1);
        }
    });
}

fn texts<'v>(values: impl IntoIterator<Item = &'v Value>) -> BTreeSet<String> {
    values.into_iter().map(|value| value.as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_faults_are_the_difference_of_two_audits() {
    let source = Project::new();
    let mut pool = Vec::new();
    for kind in ["wall", "grid", "hydra"] {
        let text = source.run(&format!("gen {kind} --count 6 --extended"), 0).stdout;
        pool.extend(text.trim_end().split("\n  - ").skip(1).map(|case| format!("  - {case}\n")));
    }
    // A fault may show under one order of swords and not under another.
    for swords in ["[-9, -1]", "[-1, -9]"] {
        pool.push(format!("  - hydra: {{heads: 9, regrow: 2, swords: {swords}}}\n"));
    }
    let mut dice = Dice(ChaCha8Rng::seed_from_u64(0));
    for flag in ["", "--extended"] {
        let [old, new] = [(); 2].map(|()| {
            let mut text = "cases:\n".to_owned();
            for case in &pool {
                match dice.below(5) {
                    0 => {}
                    1 => text += &format!("{case}    skip: true\n"),
                    _ => text += case,
                }
            }
            text
        });
        let project = super::changed(&old, &new);
        let [before, after] = ["old/cases", "cases"].map(|path| {
            let audit = output(&project, &format!("audit {path} --format json {flag}")).json();
            let faults = audit["faults"].as_array().unwrap().iter();
            texts(faults.filter(|fault| fault["caught"] == true).map(|fault| &fault["id"]))
        });
        let diff = output(&project, &format!("diff old --format json {flag}")).json();
        assert_ne!(before, after);
        assert_eq!(texts(diff["faults_lost"].as_array().unwrap()), &before - &after);
        assert_eq!(texts(diff["faults_gained"].as_array().unwrap()), &after - &before);
    }
}
