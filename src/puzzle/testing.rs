//! Shorthand for the puzzles' own tests.

use super::Puzzle;
use crate::yaml::Tree;

pub(super) fn setup<P: Puzzle>(yaml: &str) -> P {
    P::read(Tree::parse(yaml).unwrap().root()).unwrap()
}

pub(super) fn refusal<P: Puzzle>(yaml: &str) -> String {
    Tree::parse(yaml).and_then(|tree| P::read(tree.root())).err().expect(yaml).to_string()
}

/// `pass`, `fail: MESSAGE` or `error: MESSAGE`.
pub(super) fn verdict<P: Puzzle>(setup: &P, expect: &str) -> String {
    let solution = setup.solve().unwrap();
    match setup.read_claim(Tree::parse(expect).unwrap().root()) {
        Ok(claim) => match setup.check(&solution, &claim) {
            Ok(()) => "pass".to_owned(),
            Err(mismatch) => format!("fail: {}", mismatch.message),
        },
        Err(error) => format!("error: {error}"),
    }
}

/// Each expectation's verdict must start with the text beside it.
pub(super) fn assert_verdicts<P: Puzzle>(yaml: &str, table: &[(&str, &str)]) {
    let setup: P = setup(yaml);
    for (expect, start) in table {
        let verdict = verdict(&setup, expect);
        assert!(verdict.starts_with(start), "{expect}: {verdict}");
    }
}
