//! Shorthand for the puzzles' own tests.

use super::{Author, Kind, Mismatch, Setup};
use crate::base::diagnostic::Diagnostic;
use crate::base::rng::Rng;
use crate::base::text::shown;
use crate::messages::record;
use crate::yaml::Tree;

fn read(kind: Kind, yaml: &str) -> Result<Box<dyn Setup>, Diagnostic> {
    (kind.puzzle.read)(Tree::parse(yaml)?.root(), &mut Vec::new())
}

pub(super) fn setup(kind: Kind, yaml: &str) -> Box<dyn Setup> {
    read(kind, yaml).unwrap()
}

pub(super) fn record_refusal(kind: Kind, yaml: &str) {
    let error = read(kind, yaml).err().expect(yaml);
    record(format!("{}\n    {error}", shown(yaml, 120)));
}

/// `pass`, `fail: MESSAGE` or `error: MESSAGE`.
pub(super) fn verdict(setup: &dyn Setup, expect: &str) -> String {
    match setup.read_expect(Tree::parse(expect).unwrap().root()) {
        Ok(answer) => match setup.solve().unwrap().check(&*answer, Author::Case) {
            Ok(()) => "pass".to_owned(),
            Err(mismatch) => format!("fail: {}", mismatch.message),
        },
        Err(error) => format!("error: {error}"),
    }
}

/// Each expectation must get the verdict beside it. The messages go into the test's snapshot.
pub(super) fn assert_verdicts(kind: Kind, yaml: &str, table: &[(&str, &str)]) {
    let setup = setup(kind, yaml);
    for (expect, word) in table {
        let verdict = verdict(&*setup, expect);
        assert!(verdict.starts_with(word), "{expect}: {verdict}");
        record(format!("{expect}\n    {verdict}"));
    }
}

pub(super) fn mismatch(setup: &dyn Setup, expect: &str) -> Mismatch {
    let answer = setup.read_expect(Tree::parse(expect).unwrap().root()).unwrap();
    let solution = setup.solve().unwrap();
    let mut mismatch = solution.check(&*answer, Author::Case).unwrap_err();
    solution.elaborate(&mut mismatch, &*answer, Rng::new(0, 0));
    mismatch
}

/// The engine's answer, as JSON.
pub(super) fn answer(setup: &dyn Setup) -> String {
    setup.solve().unwrap().pick(Rng::new(0, 0)).write().to_json().get().to_owned()
}

pub(super) fn working(setup: &dyn Setup) -> String {
    setup.working(&*setup.solve().unwrap().pick(Rng::new(0, 0)))
}
