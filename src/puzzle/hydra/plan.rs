//! A list of moves, kept as runs so that 10^18 of them take no room.

use super::rules::Sword;

/// A list of moves. It is displayed as runs: `-1 x2 -26 x8`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    pub(super) runs: Vec<Run>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Run {
    pub(super) sword: Sword,
    pub(super) count: u64,
}

impl Plan {
    /// How many moves there are.
    pub fn moves(&self) -> u128 {
        self.runs.iter().map(|run| u128::from(run.count)).sum()
    }

    /// Each sword in turn, with how many times running it is used.
    pub fn runs(&self) -> impl Iterator<Item = (Sword, u64)> {
        self.runs.iter().map(|run| (run.sword, run.count))
    }

    pub(super) fn push(&mut self, sword: Sword, count: u64) {
        match self.runs.last_mut() {
            Some(last) if last.sword == sword && last.count.checked_add(count).is_some() => {
                last.count += count
            }
            _ if count == 0 => {}
            _ => self.runs.push(Run { sword, count }),
        }
    }
}
