//! The hydra: the shortest way to cut off every head, though they grow back.
//!
//! ```
//! use holmgang::hydra::{Hydra, Sword};
//!
//! let hydra = Hydra::new(8, 2, &[Sword::Cut(9), Sword::Cut(1)])?;
//! let plan = hydra.shortest_plan(0)?.expect("it can be killed");
//! assert_eq!(plan.to_string(), "-1 -9");
//!
//! let hydra = Hydra::new(12, 1, &[Sword::Bisector, Sword::Cut(1)])?;
//! assert_eq!(hydra.shortest_plan(0)?, None);
//! # Ok::<(), holmgang::Error>(())
//! ```

mod change;
mod check;
mod generate;
mod notation;
mod plan;
mod rules;
mod search;
#[cfg(test)]
mod tests;
mod working;
mod zones;

pub use plan::Plan;
pub use rules::{Hydra, Sword};

use super::{Expect, Guide, Key, Mismatch, Puzzle, Reach};
use crate::Error;
use crate::data::Data;
use crate::diagnostic::Diagnostic;
use crate::rng::Rng;
use crate::text::joined;
use crate::yaml::{Node, Tree};
use check::Claim;
use search::Search;

/// The largest number in a hydra that a program for the published puzzle is asked to handle.
const PUBLISHED_LIMIT: u64 = 1000;

impl Hydra {
    /// A hydra with `heads`, that grows `regrow` after each move, and the swords to face it with.
    ///
    /// # Errors
    ///
    /// If `heads` is not from 1 to 10^18, a cut or `regrow` is over 1,000,000, or there are more
    /// than 32 different swords.
    pub fn new(heads: u64, regrow: u64, swords: &[Sword]) -> Result<Self, Error> {
        let check = || {
            let [heads, regrow] = [heads, regrow].map(|number| number.to_string());
            let mut hydra = notation::read_unarmed(
                Tree::of_text(&heads).root(),
                Tree::of_text(&regrow).root(),
            )?;
            swords.iter().try_for_each(|&sword| notation::arm(&mut hydra, sword)).map(|()| hydra)
        };
        check().map_err(Error::new)
    }

    /// A shortest plan, chosen by `seed`, or `None` if it is proven that there is no plan.
    ///
    /// # Errors
    ///
    /// If the search spends its budget, which can't happen with up to 8 swords and with cuts and
    /// regrowth up to 1,000.
    pub fn shortest_plan(&self, seed: u64) -> Result<Option<Plan>, Error> {
        Ok(self.solve().map_err(Error::new)?.draw(self, &mut Rng::new(seed, 0)))
    }
}

impl Puzzle for Hydra {
    type Claim = Claim;
    type Solution = Search;

    const GUIDE: &'static Guide = &Guide {
        name: "hydra",
        summary: "The shortest plan that kills a hydra",
        keys: &[
            Key { name: "heads", is_required: true, help: "How many heads it starts with" },
            Key {
                name: "regrow",
                is_required: true,
                help: "How many it grows after a move that leaves it alive",
            },
            Key {
                name: "swords",
                is_required: true,
                help: "Separated by commas: -4 cuts four, /2 cuts half, wait cuts none",
            },
        ],
        example: "--heads 8 --regrow 2 --swords -9,-1",
        schema: include_str!("schema.json"),
        starter: include_str!("starter.yaml"),
        script: include_str!("picture.js"),
    };

    fn read(node: Node<'_>) -> Result<Self, Diagnostic> {
        notation::read_hydra(node)
    }

    fn write(&self) -> Data {
        notation::write_hydra(self)
    }

    fn label(&self) -> String {
        notation::label(self)
    }

    fn read_claim(&self, node: Node<'_>) -> Result<Claim, Diagnostic> {
        notation::read_expect(node)
    }

    fn write_claim(&self, claim: &Claim) -> Data {
        notation::write_claim(claim)
    }

    fn expectation(&self, _: &Search, drawn: Claim, old: Option<&Expect<Claim>>) -> Data {
        notation::write_expectation(drawn, old)
    }

    fn solve(&self) -> Result<Search, Diagnostic> {
        Search::run(self, search::BUDGET)
    }

    fn draw(&self, search: &Search, rng: &mut Rng) -> Claim {
        Claim::of(search.draw(self, rng))
    }

    fn check(&self, search: &Search, claim: &Claim) -> Result<(), Mismatch> {
        check::check(self, search, claim)
    }

    fn working(&self, answer: &Claim) -> String {
        working::text(self, answer)
    }

    fn picture(&self, right: Option<&Claim>, wrong: Option<&Claim>) -> serde_json::Value {
        working::picture(self, right, wrong)
    }

    fn request(&self) -> Vec<(&'static str, Data)> {
        vec![
            ("heads", Data::Number(self.heads)),
            ("regrow", Data::Number(self.regrow)),
            ("cuts", Data::list(self.cuts(), Data::Number)),
            ("bisector", Data::Switch(self.has_bisector())),
        ]
    }

    fn request_text(&self) -> String {
        format!(
            "{} {} {} {}",
            self.heads,
            self.regrow,
            self.swords.len(),
            joined(&self.swords, " ")
        )
    }

    fn read_reply(&self, node: Node<'_>) -> Result<Claim, Diagnostic> {
        notation::read_reply(node)
    }

    fn beyond_puzzle(&self) -> Option<&'static str> {
        if self.swords.is_empty() {
            Some("no swords")
        } else if self.swords.contains(&Sword::WAIT) {
            Some("`wait`")
        } else {
            let mut numbers = self.cuts().chain([self.heads, self.regrow]);
            numbers.any(|number| number > PUBLISHED_LIMIT).then_some("a number above 1,000")
        }
    }

    fn generate(rng: &mut Rng, reach: Reach) -> Self {
        generate::hydra(rng, reach)
    }

    fn size(&self) -> u128 {
        generate::size(self)
    }

    fn simpler(&self) -> Vec<Self> {
        generate::simpler(self)
    }
}
