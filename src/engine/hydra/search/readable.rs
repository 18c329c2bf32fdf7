//! Reordering the moves of a standard plan, so that it is short to write.

use crate::engine::hydra::{Hydra, Sword, VariantPlan};
use crate::rng::Rng;

/// A stretch of fixed moves with more repeats than this is regrouped by sword, to stay readable.
const MAX_REPEATS: usize = 8;

pub(super) fn readable(hydra: &Hydra, moves: &[(Sword, u64)], rng: &mut Rng) -> VariantPlan {
    let mut plan = VariantPlan::default();
    let mut extend = |moves: &[(Sword, u64)]| {
        moves.iter().for_each(|&(sword, count)| plan.push(sword.into(), count))
    };
    // The first move stays first: with few heads it may be the only legal one.
    let (first, rest) = moves.split_at(usize::from(hydra.heads <= hydra.regrow));
    extend(first);
    for stretch in rest.chunk_by(|a, b| a.0 != Sword::Bisector && b.0 != Sword::Bisector) {
        if stretch.chunk_by(|a, b| a.0 == b.0).count() > MAX_REPEATS {
            extend(&grouped_by_sword(hydra, stretch, rng));
        } else {
            extend(stretch);
        }
    }
    plan
}

/// The same fixed moves with each sword's together. Growing first keeps every one of them legal.
pub(super) fn grouped_by_sword(
    hydra: &Hydra,
    moves: &[(Sword, u64)],
    rng: &mut Rng,
) -> Vec<(Sword, u64)> {
    let mut cuts: Vec<_> = hydra.cuts().collect();
    rng.shuffle(&mut cuts);
    cuts.sort_by_key(|&cut| cut > hydra.regrow);
    let uses =
        |sword| moves.iter().filter(|(used, _)| *used == sword).map(|(_, count)| count).sum();
    cuts.into_iter().map(Sword::Cut).map(|sword| (sword, uses(sword))).collect()
}
