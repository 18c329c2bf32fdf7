//! The numbers of heads that a search stays within: a low zone, and windows above it.

pub(super) struct Zones {
    /// Everything up to here is inside.
    pub(super) low_top: u64,
    /// One for each window, from the lowest up.
    pub(super) centres: Vec<u64>,
    /// How far each window reaches below its centre.
    pub(super) below: u64,
    /// How far each window reaches above its centre.
    pub(super) above: u64,
}

impl Zones {
    /// A low zone with no windows.
    pub(super) fn up_to(low_top: u64) -> Self {
        Self { low_top, centres: Vec::new(), below: 0, above: 0 }
    }

    #[inline]
    pub(super) fn contains(&self, heads: u64) -> bool {
        if heads <= self.low_top {
            return true;
        }
        let nearest = self.centres.partition_point(|centre| centre + self.above < heads);
        self.centres.get(nearest).is_some_and(|&centre| centre <= heads + self.below)
    }
}
