//! Random hydras of several hard sorts, over the whole published range.

use std::ops::RangeInclusive;

use super::PUBLISHED_LIMIT;
use crate::base::rng::Rng;
use crate::engine::hydra::{Goal, Hydra, Sword, VariantHydra, VariantSword};
use crate::puzzle::Scope;

pub(super) fn hydra(rng: &mut Rng, scope: Scope) -> VariantHydra {
    if scope.variants && !rng.one_in(4) {
        return variant(rng);
    }
    // Most are small enough to check by eye.
    let scale = match rng.index(10) {
        0 => PUBLISHED_LIMIT,
        1 => 200,
        _ => 40,
    };
    let mut hydra = match rng.index(40) {
        0..=13 => climber(scale, rng),
        14..=26 => slayable(scale, rng),
        27..=29 => all_even(scale, rng),
        30 | 31 => long_plan(scale, rng),
        32..=34 => many_swords(scale, rng),
        35 => at_the_edge(rng),
        _ => anything(scale, rng),
    };
    if rng.one_in(if scope.extended { 8 } else { 40 }) {
        hydra.swords.push(Sword::Cut(0));
    }
    if scope.extended {
        match rng.index(20) {
            0 => hydra.swords.clear(),
            1..=4 => hydra.heads += rng.within(1000..=4000),
            _ => {}
        }
    }
    rng.shuffle(&mut hydra.swords);
    hydra.into()
}

pub(super) fn armed(heads: u64, regrow: u64, mut cuts: Vec<u64>, has_bisector: bool) -> Hydra {
    cuts.sort_unstable();
    cuts.dedup();
    let swords = cuts.into_iter().map(Sword::Cut).chain(has_bisector.then_some(Sword::Bisector));
    Hydra { heads, regrow, swords: swords.collect() }
}

/// The least of each input. A random hydra always has a cut.
pub(super) fn edge_hydras() -> Vec<VariantHydra> {
    let hydras =
        [armed(4, 1, vec![], true), armed(1, 0, vec![], true), armed(1, 0, vec![1], false)];
    hydras.map(VariantHydra::from).into()
}

fn some_cuts(count: RangeInclusive<u64>, size: RangeInclusive<u64>, rng: &mut Rng) -> Vec<u64> {
    (0..rng.within(count)).map(|_| rng.within(size.clone())).collect()
}

/// Too few heads for the only sword that gains on the regrowth, so it must be let grow first.
fn climber(scale: u64, rng: &mut Rng) -> Hydra {
    let regrow = rng.within(scale / 4..=scale.min(PUBLISHED_LIMIT - 10));
    let mut cuts = some_cuts(1..=2, 1..=regrow / 3, rng);
    let gain = rng.pick(&[10, scale / 4, scale]);
    cuts.push(rng.within(regrow + 1..=(regrow + gain).min(PUBLISHED_LIMIT)));
    armed(rng.within(1..=regrow), regrow, cuts, !rng.one_in(8))
}

/// Built backwards from a kill, so that a plan exists. Moves that commute give it several.
fn slayable(scale: u64, rng: &mut Rng) -> Hydra {
    let regrow = rng.within(0..=scale / 4);
    let killing_cut = regrow + rng.within(1..=scale / 3);
    let mut cuts = some_cuts(1..=3, 1..=regrow + scale / 3, rng);
    cuts.push(killing_cut);
    let mut hydra = armed(killing_cut, regrow, cuts, rng.one_in(2));
    for _ in 0..rng.within(2..=8) {
        let left = hydra.heads - regrow;
        let before = match rng.pick(&hydra.swords) {
            Sword::Cut(cut) => left + cut,
            Sword::Bisector => left * 2,
        };
        if (regrow + 1..=PUBLISHED_LIMIT).contains(&before) {
            hydra.heads = before;
        }
    }
    hydra
}

/// Even cuts and even regrowth, so that an odd number of heads is impossible.
fn all_even(scale: u64, rng: &mut Rng) -> Hydra {
    let cuts = some_cuts(1..=3, 1..=scale / 4, rng).into_iter().map(|cut| 2 * cut).collect();
    let heads = rng.within(1..=(5 * scale).min(PUBLISHED_LIMIT));
    armed(heads, 2 * rng.within(0..=scale / 12), cuts, rng.one_in(2))
}

/// A sword that barely gains on the regrowth, so that the plan has hundreds of moves.
fn long_plan(scale: u64, rng: &mut Rng) -> Hydra {
    let regrow = rng.within(0..=scale - 3);
    let mut cuts = some_cuts(0..=1, 1..=regrow + 3, rng);
    cuts.push(regrow + rng.pick(&[1, 1, 2, 3]));
    armed(rng.within(1..=PUBLISHED_LIMIT), regrow, cuts, false)
}

fn many_swords(scale: u64, rng: &mut Rng) -> Hydra {
    let heads = rng.within(1..=(4 * scale).min(PUBLISHED_LIMIT));
    let regrow = rng.within(0..=scale / 2);
    // With the bisector and `wait`, 30 cuts reach the limit on swords.
    let count = rng.pick(&[5, 7, 9, 12, 18, 24, 30, 30]);
    let mut cuts: Vec<_> = (1..=scale).collect();
    rng.shuffle(&mut cuts);
    cuts.truncate(count);
    armed(heads, regrow, cuts, rng.one_in(2))
}

/// Every number is at or near an end of the published range.
fn at_the_edge(rng: &mut Rng) -> Hydra {
    let mut edge = || rng.pick(&[1, 1, 2, 3, 500, 998, 999, 1000, 1000]);
    let (heads, regrow, cuts) = (edge(), edge(), vec![edge(), edge(), edge()]);
    armed(heads, if rng.one_in(3) { 0 } else { regrow }, cuts, rng.one_in(2))
}

fn anything(scale: u64, rng: &mut Rng) -> Hydra {
    let max_heads = rng.pick(&[12, 100, PUBLISHED_LIMIT]);
    let cuts = some_cuts(1..=4, 1..=scale, rng);
    armed(rng.within(1..=max_heads), rng.within(0..=scale / 3), cuts, rng.one_in(2))
}

fn variant(rng: &mut Rng) -> VariantHydra {
    let scale = rng.pick(&[6, 12, 12, 30, 100]);
    let regrow = rng.one_in(2).then(|| rng.within(0..=scale / 3));
    let mut swords: Vec<_> =
        some_cuts(1..=4, 1..=scale, rng).into_iter().map(VariantSword::cut).collect();
    swords
        .extend((0..rng.index(3)).map(|_| VariantSword::divide(rng.pick(&[2, 2, 3, 3, 4, 5, 7]))));
    for sword in &mut swords {
        sword.regrow = (regrow.is_none() || rng.one_in(2)).then(|| rng.within(0..=scale / 2));
    }
    rng.shuffle(&mut swords);
    let max_heads = rng.pick(&[20, 100, PUBLISHED_LIMIT]);
    VariantHydra::new(
        rng.within(1..=max_heads),
        regrow,
        &swords,
        rng.pick(&[Goal::Moves, Goal::Wounds]),
    )
    .expect("every number is within its limit")
}
