//! Plain facts about a setup, for saying what some failures share.

pub(crate) trait Facts {
    /// The same facts, in the same order, for every setup of a puzzle.
    fn facts(&self) -> Vec<Fact>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fact {
    /// The words complete "the case has …".
    Has(&'static str, bool),
    /// The noun is singular, and the words follow it, as in "3 heads at the start".
    Count { noun: &'static str, words: &'static str, number: u64 },
}

impl Fact {
    pub(super) fn count(noun: &'static str, words: &'static str, number: u64) -> Self {
        Self::Count { noun, words, number }
    }
}
