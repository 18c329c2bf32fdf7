//! All that is particular to a puzzle, apart from its rules. Nothing here knows of files, threads
//! or terminals.
//!
//! A puzzle has one small trait to implement for each concern, and each lives in a file of that
//! name in the puzzle's folder.
//!
//! # Adding a puzzle
//!
//! Put its rules in a folder under `src/engine`, with tests against published values and a plain
//! reference. Then make a folder under `src/puzzle` in the shape of the others.
//!
//! | file | trait or content |
//! |---|---|
//! | `mod.rs` | `Setup`, and the `Puzzle`: all that can be asked before there is a setup |
//! | `notation.rs` | `Notation`: reading and writing setups and answers |
//! | `pasted.rs` | Help for a test that was pasted from the published puzzle, if that has a notation |
//! | `key.rs` | `SetupKey`: what makes two setups the same |
//! | `claims.rs` | `Claims`: what an `expect` asserts, for `diff` |
//! | `check.rs` | `Solve` and `Solution`: why an answer is wrong |
//! | `protocol.rs` | `Protocol`: what a program reads and prints, and a function gets |
//! | `closure.rs` | What a Rust function gets and returns. It also needs a method on `Suite`. |
//! | `working.rs`, `picture.rs`, `picture.js` | `Explain`: the working as text and as a picture |
//! | `generate.rs`, `shrink.rs` | Random setups, and `Shrink` |
//! | `faults/` | `KnownFaults`. Each is a change to plain, separate rules, so the engine stays clean. |
//! | `facts.rs` | The plain facts from which a failure pattern is chosen |
//! | `schema.json`, `starter.*` | Its part of the schema, and what `init` writes |
//!
//! Add it to `KINDS` below. Every command, flag and report follows from that. Write
//! `cases/holmgang.schema.json` anew, add docs, and list its case files in `src/suite/shipped.rs`.

mod answer;
mod claims;
mod closure;
mod comparison;
mod distinct;
mod fact;
mod fault;
mod grid;
mod hydra;
mod key;
mod kind;
mod scope;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod wall;

use std::any::Any;

pub(crate) use answer::{Answer, Author, Expect, Mismatch};
pub(crate) use claims::{Claim, Claims};
pub(crate) use closure::Closure;
pub(crate) use distinct::Distinct;
pub(crate) use fact::{Fact, Facts};
pub(crate) use fault::{Fault, Fit, Form, KnownFaults, Shows, is_always_wrong};
pub(crate) use key::SetupKey;
pub(crate) use kind::{Key, Kind, Puzzle};
pub(crate) use scope::{Exclusion, Scope};

use crate::base::data::{Data, Json};
use crate::base::diagnostic::Diagnostic;
use crate::base::rng::Rng;
use crate::yaml::Node;

/// Every puzzle. This is the only list of them.
pub(crate) const KINDS: &[Kind] = &[wall::KIND, grid::KIND, hydra::KIND];

/// One input of a puzzle.
pub(crate) trait Setup:
    Notation + Solve + Protocol + Explain + Shrink + Any + Send + Sync
{
    fn kind(&self) -> Kind;
    fn key(&self) -> SetupKey;
    /// What `answer` asserts, as an `expect` of this setup.
    fn claims(&self, answer: &dyn Answer) -> Claims;
    fn duplicate(&self) -> Box<dyn Setup>;
}

/// How a setup and its expectation are spelt.
pub(crate) trait Notation {
    /// The canonical spelling. It feeds the random stream and the shards, so it must never change.
    fn write(&self) -> Data;
    /// The name of a case that has none.
    fn label(&self) -> String;
    fn read_expect(&self, node: Node<'_>) -> Result<Box<dyn Answer>, Diagnostic>;
    /// The reverse of [`Answer::write`], for an answer in a stored report.
    fn restore_answer(&self, json: &Json) -> Result<Box<dyn Answer>, Diagnostic>;
    /// Whether `comment` looks like the start of an answer that was written without its quotes.
    fn starts_answer(&self, _comment: &str) -> bool {
        false
    }
}

pub(crate) trait Solve {
    fn solve(&self) -> Result<Box<dyn Solution + '_>, Diagnostic>;
}

/// Every right answer of a setup at once. It never depends on a seed, and so no verdict does.
pub(crate) trait Solution: Facts + KnownFaults + Send + Sync {
    /// One right answer, in full.
    fn pick(&self, rng: Rng) -> Box<dyn Answer>;
    fn check(&self, answer: &dyn Answer, author: Author) -> Result<(), Mismatch>;
    /// Adds to what `check` found any help that takes more work. It names the right answer that
    /// [`pick`](Self::pick) gives for `rng`.
    fn elaborate(&self, _mismatch: &mut Mismatch, _answer: &dyn Answer, _rng: Rng) {}
    /// What to write under `expect`, asserting only what `old` did, if there is one.
    fn expectation(&self, rng: Rng, old: Option<&Expect>) -> Expect;
    /// Whether the puzzle asks for a random choice between answers here.
    fn asks_for_chance(&self) -> bool {
        false
    }
}

/// How a setup is put to an outside program.
pub(crate) trait Protocol {
    /// The fields of the JSON request, apart from `kind` and `seed`.
    fn request(&self) -> Vec<(&'static str, Data)>;
    /// Those of a function. They spell only a setup of the published puzzle.
    fn arguments(&self) -> Vec<Data>;
    fn request_text(&self) -> String;
    fn read_reply(&self, node: Node<'_>) -> Result<Box<dyn Answer>, Diagnostic>;
    /// What takes this setup beyond the published puzzle, apart from any variant.
    fn extension(&self) -> Option<&'static str>;
    /// What makes this setup a variant, if anything does.
    fn variant(&self) -> Option<&'static str> {
        None
    }
}

/// Showing the working.
pub(crate) trait Explain {
    /// The way to `answer` as text. A long one leaves out its middle.
    fn working(&self, answer: &dyn Answer) -> String;
    /// The data that the puzzle's script draws in the HTML pages.
    fn picture(&self, right: Option<&dyn Answer>, wrong: Option<&dyn Answer>) -> serde_json::Value;
    /// The working with every round, for a puzzle that has rounds.
    fn full_working(&self, answer: &dyn Answer) -> Result<String, Diagnostic> {
        Ok(self.working(answer))
    }
    /// Every round as data, for a puzzle that has rounds.
    fn trace(&self) -> Result<Option<Data>, Diagnostic> {
        Ok(None)
    }
}

/// Making a counterexample smaller.
pub(crate) trait Shrink {
    /// How hard this is to check by eye. Shrinking ends because it only ever lowers this.
    fn size(&self) -> u128;
    /// Setups like this one. Any that are not smaller are passed over.
    fn neighbours(&self) -> Vec<Box<dyn Setup>>;
}

fn boxed<S: Setup + 'static>(setup: S) -> Box<dyn Setup> {
    Box::new(setup)
}
