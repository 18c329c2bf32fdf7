//! The step on a grid.

mod check;
mod claims;
mod closure;
mod facts;
mod faults;
mod generate;
mod key;
mod map_notation;
mod notation;
mod picture;
mod protocol;
mod route;
mod shrink;
#[cfg(test)]
mod tests;
mod working;

use super::{Answer, Claims, Key, Kind, Puzzle, Setup, SetupKey, boxed};
use crate::engine::grid::{Direction, Keypad, Map, Symbols, Walk};

pub(super) const KIND: Kind = Kind {
    puzzle: &Puzzle {
        name: "grid",
        summary: "A step on a grid that slides round walls",
        keys: &[
            Key::required(
                "direction",
                "A key from 1 to 9 or a compass point; several, separated by commas",
            ),
            Key::required("map", "Rows of # . and one @, separated by /"),
            Key::optional("keypad", "`phone` puts 1 2 3 on top; the default is `numpad`"),
            Key::optional("symbols", "Other symbols, as '{wall: X, floor: o, player: P}'"),
        ],
        example: "--direction 7 --map '##./#@#/..#'",
        reply_help: "the map after the step and nothing else, such as `#.@/..#/#.#`",
        too_long_help: None,
        parameters: &["direction", "cells"],
        least_block: 4096,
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
        pasted: |_| None,
        generate: |rng, scope| boxed(generate::walk(rng, scope)),
        every_setup: || generate::every_walk().into_iter().map(boxed).collect(),
        edge_setups: Vec::new,
        faults: || &faults::CATALOGUE.faults,
    },
};

/// A walk, with the keys and symbols that its case writes it in.
#[derive(Clone, Debug)]
struct GridSetup {
    walk: Walk,
    keypad: Keypad,
    symbols: Symbols,
}

impl GridSetup {
    fn plain(map: Map, directions: Vec<Direction>) -> Self {
        Self { walk: Walk { map, directions }, keypad: Keypad::Numpad, symbols: Symbols::STANDARD }
    }

    fn keys(&self, keypad: Keypad) -> impl Iterator<Item = u64> {
        self.walk.directions.iter().map(move |&direction| keypad.key(direction))
    }
}

impl Setup for GridSetup {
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
