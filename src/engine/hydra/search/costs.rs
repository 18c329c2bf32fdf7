//! The table in which a search keeps what it costs to reach each number of heads.

use std::ops::{Add, Sub};

use rustc_hash::FxHashMap;

/// Costs up to this many heads are kept in an array, which is several times faster than a map.
const MAX_IN_ARRAY: u64 = 1 << 22;

/// The least known cost of reaching each number of heads, in as narrow a type as the search allows.
///
/// A slot holds one more than the cost, so that the array can start as zeroes.
pub(super) struct Costs<N> {
    low: Vec<N>,
    high: FxHashMap<u64, N>,
    reached: usize,
}

impl<N> Costs<N>
where
    N: Copy + Eq + From<u8> + Add<Output = N> + Sub<Output = N>,
{
    /// Most of the heads that the search reaches should be at or below `low_top`.
    pub(super) fn new(low_top: u64) -> Self {
        let low = vec![N::from(0); low_top.min(MAX_IN_ARRAY) as usize + 1];
        Self { low, high: FxHashMap::default(), reached: 0 }
    }

    /// How many numbers of heads have a cost.
    pub(super) fn reached(&self) -> usize {
        self.reached
    }

    #[inline]
    pub(super) fn get(&self, heads: u64) -> Option<N> {
        let slot = match self.low_index(heads) {
            Some(index) => self.low[index],
            None => *self.high.get(&heads)?,
        };
        if slot == N::from(0) { None } else { Some(slot - N::from(1)) }
    }

    /// Whether the array has a cost for `heads`. It never takes the time to look in the map.
    #[inline]
    pub(super) fn is_in_array(&self, heads: u64) -> bool {
        self.low_index(heads).is_some_and(|index| self.low[index] != N::from(0))
    }

    /// Records `cost` if `heads` has none yet, and returns whether it did.
    #[inline(always)]
    pub(super) fn insert_if_new(&mut self, heads: u64, cost: N) -> bool {
        let slot = self.slot_mut(heads);
        if *slot != N::from(0) {
            return false;
        }
        *slot = cost + N::from(1);
        self.reached += 1;
        true
    }

    #[inline(always)]
    fn slot_mut(&mut self, heads: u64) -> &mut N {
        match self.low_index(heads) {
            Some(index) => &mut self.low[index],
            None => self.high.entry(heads).or_insert(N::from(0)),
        }
    }

    #[inline(always)]
    fn low_index(&self, heads: u64) -> Option<usize> {
        let index = usize::try_from(heads).ok()?;
        if index < self.low.len() { Some(index) } else { None }
    }
}

impl Costs<u64> {
    /// Records `cost` if it is the least so far for `heads`, and returns whether it did.
    #[inline(always)]
    pub(super) fn insert_if_lower(&mut self, heads: u64, cost: u64) -> bool {
        let slot = self.slot_mut(heads);
        // An empty slot wraps round to the largest cost, so one comparison covers both cases.
        if cost >= slot.wrapping_sub(1) {
            return false;
        }
        let is_new = *slot == 0;
        *slot = cost + 1;
        self.reached += usize::from(is_new);
        true
    }
}
