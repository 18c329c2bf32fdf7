//! Known faults: wrong solutions that people write.

use super::Answer;

#[derive(Debug)]
pub(crate) struct Fault {
    /// Stable between releases, and unique among all puzzles.
    pub(crate) id: String,
    /// It completes the sentence "a program that …".
    pub(crate) summary: String,
    /// Whether it shows only on setups beyond the published puzzle.
    pub(crate) is_extended: bool,
    index: usize,
}

impl Fault {
    pub(crate) fn with_id(id: &str) -> Option<&'static Self> {
        super::KINDS.iter().flat_map(|kind| (kind.puzzle.faults)()).find(|fault| fault.id == id)
    }
}

/// What a program with a known fault makes of a setup.
pub(crate) trait KnownFaults {
    /// Its answer, with no more in it than the puzzle asks for. Where it has a choice, this is a
    /// right one if it can be. `None` if the setup is a variant, or too large to tell.
    fn faulty_answer(&self, fault: &Fault) -> Option<Box<dyn Answer>>;
    /// Whether it could have given `answer`. `None` as above.
    fn could_answer(&self, fault: &Fault, answer: &dyn Answer) -> Option<bool>;
}

/// A puzzle's faults, each with the wrong rules that it follows.
pub(super) struct Catalogue<R> {
    prefix: &'static str,
    pub(super) faults: Vec<Fault>,
    rules: Vec<R>,
    /// Whether the faults that are added next show only beyond the published puzzle.
    pub(super) is_extended: bool,
}

impl<R: Default> Catalogue<R> {
    pub(super) fn new(prefix: &'static str) -> Self {
        Self { prefix, faults: Vec::new(), rules: Vec::new(), is_extended: false }
    }

    /// `change` turns the right rules into the wrong ones.
    pub(super) fn add(&mut self, id: &str, summary: &str, change: impl FnOnce(&mut R)) {
        let mut rules = R::default();
        change(&mut rules);
        self.faults.push(Fault {
            id: format!("{}-{id}", self.prefix),
            summary: summary.to_owned(),
            is_extended: self.is_extended,
            index: self.rules.len(),
        });
        self.rules.push(rules);
    }

    pub(super) fn rules(&self, fault: &Fault) -> &R {
        &self.rules[fault.index]
    }
}
