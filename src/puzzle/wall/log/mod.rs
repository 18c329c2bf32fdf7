//! A battle's log: everybody's health after each round, as a case or a solver gives it.

mod cause;
mod check;
mod notation;
#[cfg(test)]
mod tests;

pub(super) use check::Slip;
pub(super) use notation::StoredRound;

use crate::engine::wall::{Battle, Field};

/// The keys of the two walls.
pub(super) const SIDES: [&str; 2] = ["vikings", "saxons"];

/// It starts at round 1, and may stop early.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Log {
    /// The health in each wall, from left to right. A fallen fighter has 0, or is left out.
    pub(super) rounds: Vec<[Vec<u64>; 2]>,
}

impl Log {
    /// The right log, of up to `max_rounds`. A fighter has a 0 in the round in which he falls.
    pub(super) fn of(battle: &Battle, max_rounds: usize) -> Self {
        let mut field = Field::new(battle);
        let mut rounds = Vec::new();
        while rounds.len() < max_rounds && field.strike(1, |_| {}) {
            let lines = field.lines.each_ref();
            rounds.push(lines.map(|line| line.iter().map(|man| man.health.into()).collect()));
            field.close_ranks();
        }
        Self { rounds }
    }

    /// How many numbers it holds. An empty round counts too.
    pub(super) fn size(&self) -> usize {
        self.rounds.iter().map(|[vikings, saxons]| (vikings.len() + saxons.len()).max(1)).sum()
    }
}

/// The health of those who stand.
pub(super) fn living(health: &[u64]) -> impl Iterator<Item = u64> {
    health.iter().copied().filter(|&health| health > 0)
}
