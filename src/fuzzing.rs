//! Entry points for the targets in `.fuzz/`. They exist only under `cargo fuzz`.

use crate::author::{Bless, Blessing, NewCase, with_case};
use crate::puzzle::{KINDS, Reach, Task};
use crate::rng::Rng;
use crate::runner::check_reply;
use crate::source::Source;
use crate::suite::{CaseFile, Entry, Selection, Selector, load_source};
use crate::yaml::Tree;

/// Loads `bytes` as a case file, and edits it as `add` and `bless` would.
pub fn case_file(bytes: &[u8]) {
    let source = Source::decode(bytes.to_vec());
    let entries = load_source(&source);
    assert!(!entries.is_empty(), "a file gives a case or an error");
    let tasks: Vec<_> = entries.iter().filter_map(Entry::case).map(|case| &*case.task).collect();
    tasks.iter().copied().for_each(reads_back_the_same);

    let Ok(tree) = source.parse() else { return };
    let task = KINDS[bytes.len() % KINDS.len()].generate(&mut Rng::new(0, 0), Reach::Ordinary);
    // A refusal is fine; a panic is not.
    let _ = with_case(&tree, &source.text, NewCase::new(task, None, 0).expect("it is small"));

    // Solving a large hydra is slow by design, and would starve the search for parser errors.
    let has_long_number = |task: &&dyn Task| {
        task.label().split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() > 3)
    };
    if !tasks.iter().any(has_long_number) {
        let selection = Selection::default();
        let bless =
            Bless { selector: &Selector::new(&selection), seed: 0, overwrite: true, dry_run: true };
        let _ = bless.text(&CaseFile::default(), &source, &mut Blessing::default());
    }
}

fn reads_back_the_same(task: &dyn Task) {
    let json = task.setup().to_json();
    let tree = Tree::parse(json.get()).expect("JSON is YAML");
    assert_eq!(task.kind().read(tree.root()).expect("a written setup reads").setup(), task.setup());
}

/// Reads `bytes` as each puzzle's answer from a program, and as each puzzle's setup.
pub fn notation(bytes: &[u8]) {
    let tree = str::from_utf8(bytes).ok().and_then(|text| Tree::parse(text).ok());
    for kind in KINDS {
        let task = kind.generate(&mut Rng::new(0, 0), Reach::Ordinary);
        let _ = check_reply(&*task.solve().expect("it is small"), bytes);
        if let Some(tree) = &tree {
            task.picture(Some(tree.root()), Some(tree.root()));
            kind.read(tree.root()).iter().for_each(|task| reads_back_the_same(&**task));
        }
    }
}
