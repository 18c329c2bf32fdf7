//! The roguelike step: a player who slides round walls in place of bumping into them.
//!
//! ```
//! use holmgang::grid::Walk;
//!
//! // North-west is blocked, and two cells are equally near to it along the ring.
//! let walk = Walk::new("##./#@#/..#", &[7])?;
//! assert_eq!(walk.outcomes(), [["##@", "#.#", "..#"], ["##.", "#.#", "@.#"]]);
//! assert!(walk.outcomes().contains(&walk.outcome(42)));
//! # Ok::<(), holmgang::Error>(())
//! ```

mod check;
mod direction;
mod generate;
mod map_notation;
mod notation;
mod rules;
#[cfg(test)]
mod tests;
mod working;

use super::{Expect, Guide, Key, Mismatch, Puzzle, Reach};
use crate::Error;
use crate::data::Data;
use crate::diagnostic::Diagnostic;
use crate::rng::Rng;
use crate::text::joined;
use crate::yaml::{Node, Tree};
use check::Claim;
use direction::{Direction, Keypad};
use map_notation::Symbols;
use rules::{Cell, Map};

/// A map, and the directions that its player is told to take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walk {
    map: Map,
    directions: Vec<Direction>,
    // These two change only how the walk is written.
    keypad: Keypad,
    symbols: Symbols,
}

impl Walk {
    /// A walk on `map` (rows of `#`, `.` and one `@`, separated by `/` or line breaks) in
    /// `directions`, which are keys of the number pad.
    ///
    /// # Errors
    ///
    /// If the map is not a rectangle from 3×3 to 256×256 with one player, or the directions are
    /// not 1 to 1,000 keys from 1 to 9.
    pub fn new(map: &str, directions: &[u8]) -> Result<Self, Error> {
        let read = || {
            let keys = joined(directions, ",");
            let directions =
                notation::read_directions(Tree::of_text(&keys).root(), Keypad::Numpad)?;
            Ok(Self::plain(Symbols::STANDARD.read_map(Tree::of_text(map).root())?, directions))
        };
        read().map_err(Error::new)
    }

    /// Every right answer, as rows, ordered by where the player ends.
    pub fn outcomes(&self) -> Vec<Vec<String>> {
        self.ends().into_iter().map(|end| self.rows_with_player(end)).collect()
    }

    /// One right answer, with each tie broken by `seed`.
    pub fn outcome(&self, seed: u64) -> Vec<String> {
        self.rows_with_player(self.map.wander(&self.directions, &mut Rng::new(seed, 0)))
    }

    fn plain(map: Map, directions: Vec<Direction>) -> Self {
        Self { map, directions, keypad: Keypad::Numpad, symbols: Symbols::STANDARD }
    }

    fn ends(&self) -> Vec<Cell> {
        self.map.ends(&self.directions)
    }

    fn rows_with_player(&self, player: Cell) -> Vec<String> {
        self.symbols.rows(&self.map.with_player(player))
    }

    fn keys(&self, keypad: Keypad) -> impl Iterator<Item = u64> {
        self.directions.iter().map(move |&direction| keypad.key(direction))
    }
}

impl Puzzle for Walk {
    type Claim = Claim;
    type Solution = Vec<Cell>;

    const GUIDE: &'static Guide = &Guide {
        name: "grid",
        summary: "A step on a grid that slides round walls",
        keys: &[
            Key {
                name: "direction",
                is_required: true,
                help: "A key from 1 to 9 or a compass point; several, separated by commas",
            },
            Key { name: "map", is_required: true, help: "Rows of # . and one @, separated by /" },
            Key {
                name: "keypad",
                is_required: false,
                help: "`phone` puts 1 2 3 on top; the default is `numpad`",
            },
            Key {
                name: "symbols",
                is_required: false,
                help: "Other symbols, as '{wall: X, floor: o, player: P}'",
            },
        ],
        example: "--direction 7 --map '##./#@#/..#'",
        schema: include_str!("schema.json"),
        starter: include_str!("starter.yaml"),
        script: include_str!("picture.js"),
    };

    fn read(node: Node<'_>) -> Result<Self, Diagnostic> {
        notation::read_walk(node)
    }

    fn write(&self) -> Data {
        notation::write_walk(self)
    }

    fn label(&self) -> String {
        let mut label = String::with_capacity(32);
        label.push_str(if self.keypad == Keypad::Phone { "phone " } else { "" });
        label.extend(
            self.keys(self.keypad).flat_map(|key| [',', char::from(b'0' + key as u8)]).skip(1),
        );
        label + " on " + &self.symbols.rows(&self.map).join("/")
    }

    fn read_claim(&self, node: Node<'_>) -> Result<Claim, Diagnostic> {
        notation::read_claim(node, self.symbols)
    }

    fn starts_claim(&self, comment: &str) -> bool {
        self.symbols.starts_map(comment, &self.map)
    }

    fn write_claim(&self, claim: &Claim) -> Data {
        notation::write_claim(claim, self.symbols)
    }

    fn expectation(&self, ends: &Vec<Cell>, drawn: Claim, old: Option<&Expect<Claim>>) -> Data {
        notation::write_expectation(self, ends, &drawn, old)
    }

    fn solve(&self) -> Result<Vec<Cell>, Diagnostic> {
        Ok(self.ends())
    }

    fn draw(&self, _: &Vec<Cell>, rng: &mut Rng) -> Claim {
        Claim::One(self.map.with_player(self.map.wander(&self.directions, rng)))
    }

    fn check(&self, ends: &Vec<Cell>, claim: &Claim) -> Result<(), Mismatch> {
        check::check(self, ends, claim)
    }

    fn working(&self, answer: &Claim) -> String {
        working::text(self, answer)
    }

    fn picture(&self, right: Option<&Claim>, wrong: Option<&Claim>) -> serde_json::Value {
        working::picture(self, right, wrong)
    }

    fn request(&self) -> Vec<(&'static str, Data)> {
        let directions = Data::list(self.keys(Keypad::Numpad), Data::Number);
        vec![("directions", directions), ("map", Data::Rows(Symbols::STANDARD.rows(&self.map)))]
    }

    fn request_text(&self) -> String {
        format!(
            "{} {}",
            joined(self.keys(Keypad::Numpad), ","),
            Symbols::STANDARD.rows(&self.map).concat()
        )
    }

    fn read_reply(&self, node: Node<'_>) -> Result<Claim, Diagnostic> {
        Symbols::STANDARD.read_map(node).map(Claim::One)
    }

    fn beyond_puzzle(&self) -> Option<&'static str> {
        if (self.map.height(), self.map.width) != (3, 3) {
            Some("a map larger than 3×3")
        } else if self.map.player != (Cell { row: 1, column: 1 }) {
            Some("a player off the middle")
        } else {
            (self.directions.len() > 1).then_some("several directions")
        }
    }

    fn asks_for_chance(ends: &Vec<Cell>) -> bool {
        ends.len() > 1
    }

    fn generate(rng: &mut Rng, reach: Reach) -> Self {
        generate::walk(rng, reach)
    }

    fn every_setup() -> Vec<Self> {
        generate::every_walk()
    }

    fn size(&self) -> u128 {
        generate::size(self)
    }

    fn simpler(&self) -> Vec<Self> {
        generate::simpler(self)
    }
}
