//! Hydras from short spellings, for the tests.

use super::{Goal, Hydra, Sword, VariantHydra, VariantSword};

pub(super) const QUINTILLION: u64 = 1_000_000_000_000_000_000;

pub(super) fn hydra(heads: u64, regrow: u64, swords: &str) -> Hydra {
    let sword = |word: &str| match word {
        "/2" => Sword::Bisector,
        "wait" => Sword::Cut(0),
        _ => Sword::Cut(word.trim_start_matches('-').parse().unwrap()),
    };
    Hydra::new(heads, regrow, &Vec::from_iter(swords.split_terminator(", ").map(sword))).unwrap()
}

pub(super) fn variant(heads: u64, swords: &str, goal: Goal) -> VariantHydra {
    let sword = |word: &str| {
        let (number, regrow) = word[1..].split_once('+').unwrap();
        let make = if word.starts_with('/') { VariantSword::divide } else { VariantSword::cut };
        make(number.parse().unwrap()).with_regrow(regrow.parse().unwrap())
    };
    VariantHydra::new(heads, None, &Vec::from_iter(swords.split(' ').map(sword)), goal).unwrap()
}
