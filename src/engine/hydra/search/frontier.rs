//! The queue of Dijkstra's search, for steps that mostly cost little.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const BUCKETS: u64 = u64::BITS as u64;

/// Numbers of heads, cheapest first. No cost may be below the latest that was taken out.
pub(super) struct Frontier {
    now: u64,
    /// One for each cost from `now`, in a ring. A move costs at most 62 wounds.
    buckets: [Vec<u64>; BUCKETS as usize],
    /// A bit for each bucket that is not empty. That of `now` is cleared only when it is left.
    filled: u64,
    /// The ends of jumps.
    far: BinaryHeap<Reverse<(u64, u64)>>,
}

impl Frontier {
    pub(super) fn new() -> Self {
        Self { now: 0, buckets: [const { Vec::new() }; _], filled: 0, far: BinaryHeap::new() }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, cost: u64, heads: u64) {
        if cost - self.now < BUCKETS {
            self.buckets[(cost % BUCKETS) as usize].push(heads);
            self.filled |= 1 << (cost % BUCKETS);
        } else {
            self.far.push(Reverse((cost, heads)));
        }
    }

    /// The cost and the heads.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(u64, u64)> {
        let slot = self.now % BUCKETS;
        // Most come from the same bucket as the one before.
        if let Some(heads) = self.buckets[slot as usize].pop() {
            return Some((self.now, heads));
        }
        self.filled &= !(1 << slot);
        self.pop_costlier()
    }

    /// Moves on to the next cost that has any heads.
    fn pop_costlier(&mut self) -> Option<(u64, u64)> {
        if self.filled == 0 {
            return self.pop_far();
        }
        let ahead = self.filled.rotate_right((self.now % BUCKETS) as u32).trailing_zeros();
        let near = self.now + u64::from(ahead);
        if self.far.peek().is_some_and(|&Reverse((far, _))| far < near) {
            return self.pop_far();
        }
        self.now = near;
        let heads = self.buckets[(near % BUCKETS) as usize].pop()?;
        Some((near, heads))
    }

    fn pop_far(&mut self) -> Option<(u64, u64)> {
        let Reverse((cost, heads)) = self.far.pop()?;
        self.now = cost;
        Some((cost, heads))
    }
}
