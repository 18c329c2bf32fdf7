//! What makes one plan better than another.

/// What a best plan has fewest of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Moves.
    #[default]
    Moves,
    /// A move that leaves the hydra alive costs 1 + ⌈log₂ heads⌉ wounds, counted after regrowth.
    Wounds,
}

impl Goal {
    /// What one move costs, if it leaves `heads`.
    pub(super) fn cost(self, heads: u128) -> u32 {
        match self {
            Self::Moves => 1,
            Self::Wounds if heads == 0 => 0,
            Self::Wounds => {
                let log2_rounded_up = u128::BITS - (heads - 1).leading_zeros();
                1 + log2_rounded_up
            }
        }
    }
}
