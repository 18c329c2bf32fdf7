//! Tests of a printed plan that take one move at a time, in the order in which the moves were made.

use std::hash::Hash;

use crate::hydra::{Hydra, Sword, VariantPlan};

pub(super) trait Reader {
    type Place: Copy + Eq + Hash;

    fn start(&self) -> Self::Place;
    /// `None` if no plan that goes on with `sword` can pass.
    fn read(&self, place: Self::Place, sword: Sword) -> Option<Self::Place>;
    fn passes(&self, place: Self::Place) -> bool;
}

/// It passes just one plan.
pub(super) struct SamePlan<'p> {
    pub(super) plan: &'p VariantPlan,
    pub(super) is_reversed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PlaceInPlan {
    whole_repeats: usize,
    moves_of_next: u64,
}

impl Reader for SamePlan<'_> {
    type Place = PlaceInPlan;

    fn start(&self) -> PlaceInPlan {
        PlaceInPlan { whole_repeats: 0, moves_of_next: 0 }
    }

    fn read(&self, place: PlaceInPlan, sword: Sword) -> Option<PlaceInPlan> {
        let mut repeats = self.plan.repeats.iter();
        let repeat = if self.is_reversed {
            repeats.nth_back(place.whole_repeats)?
        } else {
            repeats.nth(place.whole_repeats)?
        };
        if repeat.sword != sword.into() {
            None
        } else if place.moves_of_next + 1 < repeat.count {
            Some(PlaceInPlan { moves_of_next: place.moves_of_next + 1, ..place })
        } else {
            Some(PlaceInPlan { whole_repeats: place.whole_repeats + 1, moves_of_next: 0 })
        }
    }

    fn passes(&self, place: PlaceInPlan) -> bool {
        place.whole_repeats == self.plan.repeats.len()
    }
}

/// It passes every plan that is right by the real rules.
pub(super) struct RightPlan<'h> {
    pub(super) hydra: &'h Hydra,
    pub(super) fewest_moves: u64,
    /// The plan is then read from the kill back to the start.
    pub(super) is_reversed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PlaceInFight {
    heads: u64,
    moves: u64,
}

impl RightPlan<'_> {
    fn heads_after(&self, before: u64, sword: Sword) -> Option<u64> {
        let left = match sword {
            _ if before == 0 => return None,
            Sword::Cut(cut) => before.checked_sub(cut)?,
            Sword::Bisector if before.is_multiple_of(2) => before / 2,
            Sword::Bisector => return None,
        };
        Some(if left == 0 { 0 } else { left + self.hydra.regrow })
    }

    fn heads_before(&self, after: u64, sword: Sword) -> Option<u64> {
        let left = after.saturating_sub(self.hydra.regrow);
        let before = match sword {
            Sword::Cut(cut) => left.checked_add(cut)?,
            Sword::Bisector => left.checked_mul(2)?,
        };
        if self.heads_after(before, sword) == Some(after) { Some(before) } else { None }
    }
}

impl Reader for RightPlan<'_> {
    type Place = PlaceInFight;

    fn start(&self) -> PlaceInFight {
        let heads = if self.is_reversed { 0 } else { self.hydra.heads };
        PlaceInFight { heads, moves: 0 }
    }

    fn read(&self, place: PlaceInFight, sword: Sword) -> Option<PlaceInFight> {
        if place.moves == self.fewest_moves || !self.hydra.swords.contains(&sword) {
            return None;
        }
        let heads = if self.is_reversed {
            self.heads_before(place.heads, sword)?
        } else {
            self.heads_after(place.heads, sword)?
        };
        Some(PlaceInFight { heads, moves: place.moves + 1 })
    }

    fn passes(&self, place: PlaceInFight) -> bool {
        let goal = if self.is_reversed { self.hydra.heads } else { 0 };
        place.heads == goal
    }
}
