//! A repeatable stream of random setups with no two alike.

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_128;

use super::{Kind, Reach, Task};
use crate::rng::Rng;

/// After this many repeats in a row, the generator is taken to have nothing new left.
const MAX_REPEATS: usize = 2000;

pub(crate) struct Distinct {
    kind: Kind,
    reach: Reach,
    rng: Rng,
    seen: FxHashSet<u128>,
    /// Once the generator has run dry, what is left of the full list.
    leftovers: Option<std::vec::IntoIter<Box<dyn Task>>>,
}

impl Distinct {
    pub(crate) fn new(kind: Kind, reach: Reach, seed: u64) -> Self {
        let rng = Rng::new(seed, xxh3_128(kind.name().as_bytes()));
        Self { kind, reach, rng, seen: FxHashSet::default(), leftovers: None }
    }

    /// Notes `task`, so that it won't be made again. Returns whether it is new.
    pub(crate) fn admit(&mut self, task: &dyn Task) -> bool {
        self.seen.insert(xxh3_128(task.setup().to_json().get().as_bytes()))
    }
}

impl Iterator for Distinct {
    type Item = Box<dyn Task>;

    fn next(&mut self) -> Option<Box<dyn Task>> {
        if self.leftovers.is_none() {
            for _ in 0..MAX_REPEATS {
                let task = self.kind.generate(&mut self.rng, self.reach);
                if self.admit(&*task) {
                    return Some(task);
                }
            }
            self.leftovers = Some(self.kind.every_setup().into_iter());
        }
        loop {
            let task = self.leftovers.as_mut()?.next()?;
            if self.admit(&*task) {
                return Some(task);
            }
        }
    }
}
