//! The puzzles, behind one trait. Nothing here knows of files, threads or terminals.

mod distinct;
pub mod grid;
pub mod hydra;
mod kind;
mod task;
#[cfg(test)]
mod testing;
pub mod wall;

pub(crate) use distinct::Distinct;
pub(crate) use kind::{Guide, Key, Kind};
pub(crate) use task::{Solved, Task};

use crate::data::Data;
use crate::diagnostic::Diagnostic;
use crate::rng::Rng;
use crate::yaml::Node;

/// Every puzzle. This is the only list of them.
pub(crate) const KINDS: &[Kind] =
    &[Kind::of::<wall::Battle>(), Kind::of::<grid::Walk>(), Kind::of::<hydra::Hydra>()];

/// Why a claim is not right.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Mismatch {
    /// One line.
    pub(crate) message: String,
    /// Lines that show the difference.
    pub(crate) detail: Option<String>,
}

impl Mismatch {
    fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), detail: None }
    }
}

/// A claim that was written under `expect`.
pub(crate) struct Expect<Claim> {
    claim: Claim,
    /// Whether it was a mapping, where a puzzle also has a shorter form.
    is_mapping: bool,
}

/// How far a generator may stray from the published puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// Every rule and ruling, at sizes that a person can check by eye.
    Ordinary,
    /// Larger setups as well.
    Extended,
}

/// A puzzle, implemented by the type of its setup.
pub(crate) trait Puzzle: Clone + Send + Sync + 'static {
    /// What someone says the answer is: an `expect`, a program's reply, or the engine's own draw.
    type Claim: Send + Sync;
    /// Every right answer at once. It never depends on a seed, and so no verdict does.
    type Solution;

    const GUIDE: &'static Guide;

    // Notation.

    fn read(node: Node<'_>) -> Result<Self, Diagnostic>;
    /// The canonical spelling. It feeds the draw and the shards, so it must never change.
    fn write(&self) -> Data;
    /// The name of a case that has none.
    fn label(&self) -> String;
    fn read_claim(&self, node: Node<'_>) -> Result<Self::Claim, Diagnostic>;
    /// Whether `comment` looks like the start of a claim that was written without its quotes.
    fn starts_claim(&self, _comment: &str) -> bool {
        false
    }
    fn write_claim(&self, claim: &Self::Claim) -> Data;
    /// What to write under `expect`, asserting only what `old` did, if there is one.
    fn expectation(
        &self,
        solution: &Self::Solution,
        drawn: Self::Claim,
        old: Option<&Expect<Self::Claim>>,
    ) -> Data;

    // Rules.

    fn solve(&self) -> Result<Self::Solution, Diagnostic>;
    /// One right answer, in full.
    fn draw(&self, solution: &Self::Solution, rng: &mut Rng) -> Self::Claim;
    fn check(&self, solution: &Self::Solution, claim: &Self::Claim) -> Result<(), Mismatch>;

    // Showing the working.

    fn working(&self, answer: &Self::Claim) -> String;
    /// The data that the guide's script draws in the HTML report.
    fn picture(
        &self,
        right: Option<&Self::Claim>,
        wrong: Option<&Self::Claim>,
    ) -> serde_json::Value;

    // Outside programs.

    /// The fields of the JSON request, apart from `kind` and `seed`.
    fn request(&self) -> Vec<(&'static str, Data)>;
    fn request_text(&self) -> String;
    fn read_reply(&self, node: Node<'_>) -> Result<Self::Claim, Diagnostic>;
    /// What takes this setup beyond the published puzzle, if anything does.
    fn beyond_puzzle(&self) -> Option<&'static str>;
    /// Whether the puzzle asks for a random choice between answers here.
    fn asks_for_chance(_solution: &Self::Solution) -> bool {
        false
    }

    // Generating and shrinking.

    fn generate(rng: &mut Rng, reach: Reach) -> Self;
    /// Every ordinary setup, if there are few enough to list.
    fn every_setup() -> Vec<Self> {
        Vec::new()
    }
    /// How hard this is to check by eye. Shrinking ends because it only ever lowers this.
    fn size(&self) -> u128;
    /// Setups like this one, to try when shrinking. Any that are not smaller are passed over.
    fn simpler(&self) -> Vec<Self>;
}
