//! Entry points for the targets in `.fuzz/`. They exist only under `cargo fuzz`.

use crate::author::{Bless, Blessing, with_cases};
use crate::base::rng::Rng;
use crate::base::source::Source;
use crate::puzzle::{Author, KINDS, Scope, Setup};
use crate::solver::read_reply;
use crate::suite::{CaseFile, Entry, NewCase, Selection, Selector, load_source};
use crate::yaml::Tree;

/// Loads `bytes` as a case file, and edits it as `add` and `bless` would.
pub fn case_file(bytes: &[u8]) {
    let source = Source::decode(bytes);
    let entries = load_source(&source);
    assert!(!entries.is_empty(), "a file gives a case or an error");
    let setups: Vec<_> = entries.iter().filter_map(Entry::case).map(|case| &*case.setup).collect();
    setups.iter().copied().for_each(reads_back_the_same);

    let setup =
        (KINDS[bytes.len() % KINDS.len()].puzzle.generate)(&mut Rng::new(0, 0), Scope::default());
    // A refusal is fine; a panic is not.
    let _ = with_cases(&source.text, &[NewCase::new(setup, None, 0).expect("it is small")]);

    // Solving a large hydra is slow by design, and would starve the search for parser errors.
    let has_long_number = |setup: &&dyn Setup| {
        setup.label().split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() > 3)
    };
    if !setups.iter().any(has_long_number) {
        let selection = Selection::default();
        let bless =
            Bless { selector: &Selector::new(&selection), seed: 0, overwrite: true, dry_run: true };
        let _ = bless.text(&CaseFile::default(), &source, &mut Blessing::default());
    }
}

fn reads_back_the_same(setup: &dyn Setup) {
    let json = setup.write().to_json();
    let puzzle = setup.kind().puzzle;
    let tree = Tree::parse(json.get()).expect("JSON is YAML");
    for read in [(puzzle.read)(tree.root(), &mut Vec::new()), (puzzle.restore)(&json)] {
        assert_eq!(read.expect("a written setup reads").write(), setup.write());
    }
}

/// Reads `bytes` as each puzzle's answer from a program, and as each puzzle's setup.
pub fn notation(bytes: &[u8]) {
    let tree = str::from_utf8(bytes).ok().and_then(|text| Tree::parse(text).ok());
    for kind in KINDS {
        let scope = Scope { extended: false, variants: bytes.len().is_multiple_of(2) };
        let setup = (kind.puzzle.generate)(&mut Rng::new(0, 0), scope);
        if let Ok(answer) = read_reply(&*setup, bytes) {
            let solution = setup.solve().expect("it is small");
            if let Err(mut mismatch) = solution.check(&*answer, Author::Program) {
                solution.elaborate(&mut mismatch, &*answer, Rng::new(0, 0));
            }
            setup.picture(None, Some(&*answer));
        }
        if let Some(Ok(read)) =
            tree.as_ref().map(|tree| (kind.puzzle.read)(tree.root(), &mut Vec::new()))
        {
            reads_back_the_same(&*read);
        }
    }
}
