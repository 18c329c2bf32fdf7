//! The numbers of heads that a shortest plan can need to pass through.
//!
//! Every bound here is proven in `docs/hydra-search.md`; none is a guess.

use crate::engine::hydra::Hydra;

pub(super) struct Zones {
    /// Everything up to here is inside.
    pub(super) low_top: u64,
    /// The heads after each number of bisections with no other move, from the lowest up.
    centres: Vec<u64>,
    below: u64,
    above: u64,
}

impl Zones {
    /// From `change_from` heads up, the last stretch of a plan is known without search.
    pub(super) fn new(hydra: &Hydra, change_from: u64) -> Self {
        let regrow = hydra.regrow;
        let fall: u64 = hydra.cuts().map(|cut| cut.saturating_sub(regrow)).sum();
        let rise: u64 = hydra.cuts().map(|cut| regrow.saturating_sub(cut)).sum();
        let low_top = hydra.heads.min(change_from).max(3 * regrow) + 2 * rise + fall;
        let (below, above) = (2 * fall, 2 * rise + 1);

        let mut centres = Vec::new();
        let mut centre = hydra.heads;
        while hydra.has_bisector() && centre > 3 * regrow && centre + above > low_top {
            centres.push(centre);
            centre = centre / 2 + regrow;
        }
        centres.reverse();
        Self { low_top, centres, below, above }
    }

    pub(super) fn contains(&self, heads: u64) -> bool {
        heads <= self.low_top || {
            let nearest = self.centres.partition_point(|centre| centre + self.above < heads);
            self.centres.get(nearest).is_some_and(|&centre| centre <= heads + self.below)
        }
    }
}
