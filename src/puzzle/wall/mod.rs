//! The shield wall.

mod check;
mod claims;
mod closure;
mod errata;
mod facts;
mod faults;
mod fighter_notation;
mod generate;
mod key;
mod log;
mod notation;
mod pasted;
mod picture;
mod protocol;
mod replay;
mod shrink;
#[cfg(test)]
mod tests;
mod working;

use super::{Answer, Claims, Key, Kind, Puzzle, Setup, SetupKey, boxed};
use crate::engine::wall::Battle;

pub(super) const KIND: Kind = Kind {
    puzzle: &Puzzle {
        name: "wall",
        summary: "A shield-wall battle between Vikings and Saxons",
        keys: &[
            Key::required("vikings", "The Viking wall, from the letters J B C M S"),
            Key::required("saxons", "The Saxon wall, from the letters E K W F P"),
            Key::optional("close_ranks", "`false` leaves gaps where fighters fall"),
            Key::optional("fighters", "Changed or new fighters, as '{K: {health: 12}}'"),
        ],
        example: "--vikings MBM --saxons FWF",
        reply_help: r#"`vikings` or `saxons` and nothing else, or an object such as `{"winner": "vikings", "log": [{"vikings": [7, 0], "saxons": [3]}]}`"#,
        too_long_help: Some("a `log` may stop early, so keep it to the first 30 rounds"),
        parameters: &["vikings", "saxons"],
        least_block: 128,
        schema: include_str!("schema.json"),
        starter: include_str!("starter.yaml"),
        programs: [
            include_str!("starter.py"),
            include_str!("starter.js"),
            include_str!("starter.c"),
        ],
        script: include_str!("picture.js"),
        read: |node, _| notation::read(node).map(boxed),
        restore: |json| notation::restore(json).map(boxed),
        pasted: pasted::help,
        generate: |rng, scope| boxed(generate::battle(rng, scope)),
        every_setup: Vec::new,
        edge_setups: || generate::edge_battles().into_iter().map(boxed).collect(),
        faults: || &faults::CATALOGUE.faults,
    },
};

impl Setup for Battle {
    fn kind(&self) -> Kind {
        KIND
    }

    fn key(&self) -> SetupKey {
        key::key(self)
    }

    fn claims(&self, answer: &dyn Answer) -> Claims {
        claims::claims(answer.typed())
    }

    fn duplicate(&self) -> Box<dyn Setup> {
        boxed(self.clone())
    }
}
