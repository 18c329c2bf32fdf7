//! Random hydras of several hard kinds, and smaller versions of a hydra.

use std::ops::RangeInclusive;

use super::rules::{Hydra, Sword};
use crate::puzzle::Reach;
use crate::rng::Rng;

pub(super) fn hydra(rng: &mut Rng, reach: Reach) -> Hydra {
    let mut hydra = match rng.index(10) {
        0..=3 => climber(rng),
        4..=7 => slayable(rng),
        8 => all_even(rng),
        _ => anything(rng),
    };
    if rng.one_in(25) {
        hydra.swords.push(Sword::WAIT);
    }
    if reach == Reach::Extended {
        match rng.index(20) {
            0 => hydra.swords.clear(),
            1..=4 => hydra.heads += rng.within(1000..=4000),
            _ => {}
        }
    }
    rng.shuffle(&mut hydra.swords);
    hydra
}

fn armed(heads: u64, regrow: u64, mut cuts: Vec<u64>, has_bisector: bool) -> Hydra {
    cuts.sort_unstable();
    cuts.dedup();
    let swords = cuts.into_iter().map(Sword::Cut).chain(has_bisector.then_some(Sword::Bisector));
    Hydra { heads, regrow, swords: swords.collect() }
}

fn some_cuts(count: RangeInclusive<u64>, size: RangeInclusive<u64>, rng: &mut Rng) -> Vec<u64> {
    (0..rng.within(count)).map(|_| rng.within(size.clone())).collect()
}

/// Too few heads for the only sword that gains on the regrowth, so it must be let grow first.
fn climber(rng: &mut Rng) -> Hydra {
    let regrow = rng.within(10..=40);
    let mut cuts = some_cuts(1..=2, 1..=regrow / 3, rng);
    cuts.push(regrow + rng.within(1..=10));
    armed(rng.within(1..=regrow), regrow, cuts, !rng.one_in(8))
}

/// Built backwards from a kill, so that a plan exists. Moves that commute give it several.
fn slayable(rng: &mut Rng) -> Hydra {
    let regrow = rng.within(0..=9);
    let killing_cut = regrow + rng.within(1..=12);
    let mut cuts = some_cuts(1..=3, 1..=regrow + 12, rng);
    cuts.push(killing_cut);
    let mut hydra = armed(killing_cut, regrow, cuts, rng.one_in(2));
    for _ in 0..rng.within(2..=8) {
        let left = hydra.heads - regrow;
        let before = match rng.pick(&hydra.swords) {
            Sword::Cut(cut) => left + cut,
            Sword::Bisector => left * 2,
        };
        if (regrow + 1..=super::PUBLISHED_LIMIT).contains(&before) {
            hydra.heads = before;
        }
    }
    hydra
}

/// Even cuts and even regrowth, so that an odd number of heads is impossible.
fn all_even(rng: &mut Rng) -> Hydra {
    let cuts = some_cuts(1..=3, 1..=10, rng).into_iter().map(|cut| 2 * cut).collect();
    armed(rng.within(1..=200), 2 * rng.within(0..=3), cuts, rng.one_in(2))
}

fn anything(rng: &mut Rng) -> Hydra {
    let most_heads = rng.pick(&[12, 100, super::PUBLISHED_LIMIT]);
    armed(
        rng.within(1..=most_heads),
        rng.within(0..=12),
        some_cuts(1..=4, 1..=30, rng),
        rng.one_in(2),
    )
}

/// Swords count most, then the sum of all the numbers.
pub(super) fn size(hydra: &Hydra) -> u128 {
    ((hydra.swords.len() as u128) << 64)
        + u128::from(hydra.heads + hydra.regrow + hydra.cuts().sum::<u64>())
}

pub(super) fn simpler(hydra: &Hydra) -> Vec<Hydra> {
    let smaller = |number: u64, least: u64| {
        let options = [
            least,
            number / 1000,
            number / 2,
            number - number / 8,
            number.saturating_sub(2),
            number.saturating_sub(1),
        ];
        options.into_iter().filter(move |&option| option >= least)
    };
    let (heads, regrow, has_bisector) = (hydra.heads, hydra.regrow, hydra.has_bisector());
    let cuts: Vec<_> = hydra.cuts().collect();

    let mut hydras = vec![armed(heads, regrow, cuts.clone(), false)];
    hydras.extend(smaller(heads, 1).map(|heads| armed(heads, regrow, cuts.clone(), has_bisector)));
    for (index, &cut) in cuts.iter().enumerate() {
        for replacement in smaller(cut, 1).map(Some).chain([None]) {
            let mut cuts = cuts.clone();
            cuts.splice(index..=index, replacement);
            hydras.push(armed(heads, regrow, cuts, has_bisector));
        }
    }
    for less in smaller(regrow, 0) {
        hydras.push(armed(heads, less, cuts.clone(), has_bisector));
        // Lowering the strong swords with the regrowth keeps their nets, and so the plan's shape.
        let lowered =
            cuts.iter().map(|&cut| if cut > regrow { cut - (regrow - less) } else { cut });
        hydras.push(armed(heads, less, lowered.collect(), has_bisector));
    }
    hydras
}
