//! The sizes that a hydra and its swords may have.

use std::ops::RangeInclusive;

pub(crate) const HEADS: RangeInclusive<u64> = 1..=1_000_000_000_000_000_000;
pub(crate) const REGROW: RangeInclusive<u64> = 0..=MAX_CUT;
pub(super) const MAX_CUT: u64 = 1_000_000;
pub(super) const DIVISORS: RangeInclusive<u64> = 2..=1000;
pub(super) const MAX_SWORDS: usize = 32;
