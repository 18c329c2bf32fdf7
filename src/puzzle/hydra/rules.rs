//! What one move does to a hydra.

/// A hydra, and the swords that may be used on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hydra {
    pub(super) heads: u64,
    pub(super) regrow: u64,
    /// As written, but each only once.
    pub(super) swords: Vec<Sword>,
}

/// A sword. It is displayed as `-4`, `wait` or `/2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sword {
    /// Cuts exactly this many heads, and needs at least as many. `Cut(0)` is `wait`.
    Cut(u64),
    /// Cuts half of the heads, and needs an even number.
    Bisector,
}

impl Sword {
    pub(super) const WAIT: Self = Self::Cut(0);
}

impl Hydra {
    pub(super) fn cuts(&self) -> impl Iterator<Item = u64> {
        self.swords.iter().filter_map(|sword| match *sword {
            Sword::Cut(cut) => Some(cut),
            Sword::Bisector => None,
        })
    }

    pub(super) fn has_bisector(&self) -> bool {
        self.swords.contains(&Sword::Bisector)
    }

    /// The heads after one move and any regrowth, which is 0 for a kill; `None` if it is illegal.
    ///
    /// A claimed plan may grow the hydra past 64 bits.
    pub(super) fn strike(&self, heads: u128, sword: Sword) -> Option<u128> {
        let left = match sword {
            Sword::Cut(cut) => heads.checked_sub(cut.into())?,
            Sword::Bisector => heads.is_multiple_of(2).then_some(heads / 2)?,
        };
        Some(if left == 0 { 0 } else { left + u128::from(self.regrow) })
    }

    /// Uses `sword` up to `count` times, stopping at a kill or before an illegal move, in time
    /// that doesn't grow with `count`. Returns how many moves were made, and the heads then.
    pub(super) fn strike_often(&self, mut heads: u128, sword: Sword, count: u64) -> (u64, u128) {
        let mut made = 0;
        while made < count && heads > 0 {
            let Some(after) = self.strike(heads, sword) else { break };
            made += 1;
            let left = u128::from(count - made);
            // Leap over the moves that are sure to be legal and to leave the hydra alive.
            let (leap, landing) = match sword {
                _ if after == heads => (left, after),
                Sword::Cut(_) if after > heads => (left, after + left * (after - heads)),
                Sword::Cut(cut) => {
                    let net = heads - after;
                    let leap = left.min(after.saturating_sub(cut.into()) / net);
                    (leap, after - leap * net)
                }
                Sword::Bisector => (0, after),
            };
            (made, heads) = (made + leap as u64, landing);
        }
        (made, heads)
    }
}
