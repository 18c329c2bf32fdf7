//! The hydra.

mod check;
mod claims;
mod closure;
mod course;
mod facts;
mod faults;
mod generate;
mod key;
mod notation;
mod pasted;
mod picture;
mod plan_notation;
mod protocol;
mod shrink;
#[cfg(test)]
mod tests;
mod working;

use super::{Answer, Claims, Key, Kind, Puzzle, Setup, SetupKey, boxed};
use crate::engine::hydra::VariantHydra;

/// The largest number in a hydra that a program for the published puzzle is asked to handle.
const PUBLISHED_LIMIT: u64 = 1000;

pub(super) const KIND: Kind = Kind {
    puzzle: &Puzzle {
        name: "hydra",
        summary: "The best plan that kills a hydra",
        keys: &[
            Key::required("heads", "How many heads it starts with"),
            Key::optional(
                "regrow",
                "How many it grows after a move that leaves it alive; needed unless every sword has its own",
            ),
            Key::required(
                "swords",
                "Separated by commas: -4 cuts four, /2 halves, wait cuts none, and -4+1 has its own regrowth",
            ),
            Key::optional(
                "goal",
                "What a best plan has fewest of: `moves` (the default) or `wounds`",
            ),
        ],
        example: "--heads 8 --regrow 2 --swords -9,-1",
        reply_help: "the swords in order and nothing else, such as `-1 /2 -9`, or `impossible`",
        too_long_help: None,
        parameters: &["heads", "regrow", "cuts", "bisector"],
        least_block: 128,
        schema: include_str!("schema.json"),
        starter: include_str!("starter.yaml"),
        programs: [
            include_str!("starter.py"),
            include_str!("starter.js"),
            include_str!("starter.c"),
        ],
        script: include_str!("picture.js"),
        read: |node, warnings| notation::read(node, warnings).map(boxed),
        restore: |json| notation::restore(json).map(boxed),
        pasted: pasted::help,
        generate: |rng, scope| boxed(generate::hydra(rng, scope)),
        every_setup: Vec::new,
        edge_setups: || generate::edge_hydras().into_iter().map(boxed).collect(),
        faults: || &faults::CATALOGUE.faults,
    },
};

impl Setup for VariantHydra {
    fn kind(&self) -> Kind {
        KIND
    }

    fn key(&self) -> SetupKey {
        key::key(self)
    }

    fn claims(&self, answer: &dyn Answer) -> Claims {
        claims::claims(self, answer.typed())
    }

    fn duplicate(&self) -> Box<dyn Setup> {
        boxed(self.clone())
    }
}
