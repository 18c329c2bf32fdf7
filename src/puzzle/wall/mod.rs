//! The shield wall: a line of Vikings against a line of Saxons.
//!
//! ```
//! use holmgang::wall::{Battle, Winner};
//!
//! let outcome = Battle::new("MMMBBCJCBBMMM", "FFFWWKEKWWFFF")?.fight();
//! assert_eq!(outcome.winner(), Winner::Vikings);
//! assert_eq!(outcome.rounds(), 8);
//! assert_eq!(outcome.survivors(), "MMJMM");
//! assert_eq!(outcome.health(), [1, 2, 7, 2, 1]);
//! # Ok::<(), holmgang::Error>(())
//! ```

mod check;
mod fighter;
mod generate;
mod line;
mod notation;
mod rules;
#[cfg(test)]
mod tests;
mod working;

pub use rules::{Battle, Outcome, Winner};

use super::{Expect, Guide, Key, Mismatch, Puzzle, Reach};
use crate::Error;
use crate::data::Data;
use crate::diagnostic::Diagnostic;
use crate::rng::Rng;
use crate::yaml::{Node, Tree};
use check::Claim;
use fighter::{Side, letters};

impl Battle {
    /// A battle between two walls, each a string of fighters' letters such as `"MMJ"`.
    ///
    /// # Errors
    ///
    /// If a wall is empty, has over 10,000 fighters, or has a letter that is not of its side.
    pub fn new(vikings: &str, saxons: &str) -> Result<Self, Error> {
        let read =
            |text, side| notation::read_wall(Tree::of_text(text).root(), side).map_err(Error::new);
        let walls = [read(vikings, Side::Vikings)?, read(saxons, Side::Saxons)?];
        Ok(Self { walls, close_ranks: true })
    }

    /// Sets whether the living close up after each round, as they do by default.
    #[must_use]
    pub fn close_ranks(self, close_ranks: bool) -> Self {
        Self { close_ranks, ..self }
    }
}

impl Puzzle for Battle {
    type Claim = Claim;
    type Solution = Outcome;

    const GUIDE: &'static Guide = &Guide {
        name: "wall",
        summary: "A shield-wall battle between Vikings and Saxons",
        keys: &[
            Key {
                name: "vikings",
                is_required: true,
                help: "The Viking wall, from the letters J B C M S",
            },
            Key {
                name: "saxons",
                is_required: true,
                help: "The Saxon wall, from the letters E K W F P",
            },
            Key {
                name: "close_ranks",
                is_required: false,
                help: "`false` leaves gaps where fighters fall",
            },
        ],
        example: "--vikings MBM --saxons FWF",
        schema: include_str!("schema.json"),
        starter: include_str!("starter.yaml"),
        script: include_str!("picture.js"),
    };

    fn read(node: Node<'_>) -> Result<Self, Diagnostic> {
        notation::read_battle(node)
    }

    fn write(&self) -> Data {
        notation::write_battle(self)
    }

    fn label(&self) -> String {
        let [vikings, saxons] = self.walls.each_ref().map(letters);
        let ranks = if self.close_ranks { "" } else { " (open ranks)" };
        [&vikings, " v ", &saxons, ranks].concat()
    }

    fn read_claim(&self, node: Node<'_>) -> Result<Claim, Diagnostic> {
        notation::read_claim(node)
    }

    fn write_claim(&self, claim: &Claim) -> Data {
        notation::write_claim(claim)
    }

    fn expectation(&self, _: &Outcome, drawn: Claim, old: Option<&Expect<Claim>>) -> Data {
        notation::write_expectation(drawn, old)
    }

    fn solve(&self) -> Result<Outcome, Diagnostic> {
        Ok(self.fight())
    }

    fn draw(&self, outcome: &Outcome, _: &mut Rng) -> Claim {
        Claim::of(outcome)
    }

    fn check(&self, outcome: &Outcome, claim: &Claim) -> Result<(), Mismatch> {
        check::check(outcome, claim)
    }

    fn working(&self, _: &Claim) -> String {
        working::text(self)
    }

    fn picture(&self, _: Option<&Claim>, wrong: Option<&Claim>) -> serde_json::Value {
        working::picture(self, wrong)
    }

    fn request(&self) -> Vec<(&'static str, Data)> {
        let [vikings, saxons] = self.walls.each_ref().map(|wall| Data::word(letters(wall)));
        vec![
            ("vikings", vikings),
            ("saxons", saxons),
            ("close_ranks", Data::Switch(self.close_ranks)),
        ]
    }

    fn request_text(&self) -> String {
        self.walls.each_ref().map(letters).join(" ")
    }

    fn read_reply(&self, node: Node<'_>) -> Result<Claim, Diagnostic> {
        notation::read_claim(node)
    }

    fn beyond_puzzle(&self) -> Option<&'static str> {
        if !self.close_ranks {
            return Some("open ranks");
        }
        match self.fight().winner {
            Winner::Draw => Some("a draw"),
            Winner::Stalemate => Some("a stalemate"),
            Winner::Vikings | Winner::Saxons => None,
        }
    }

    fn generate(rng: &mut Rng, reach: Reach) -> Self {
        generate::battle(rng, reach)
    }

    fn size(&self) -> u128 {
        generate::size(self)
    }

    fn simpler(&self) -> Vec<Self> {
        generate::simpler(self)
    }
}
