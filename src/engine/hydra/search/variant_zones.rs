//! The numbers of heads that a best plan for a variant can need to pass through.
//!
//! Every bound here is proven in `docs/hydra-search.md`, which uses the same letters.

use std::collections::BTreeSet;

use crate::engine::hydra::{Action, Goal, VariantHydra};

/// With more windows than this, listing them costs more than it saves.
const MAX_WINDOWS: usize = 200_000;

pub(super) struct VariantZones {
    /// Everything up to here is inside.
    pub(super) low_top: u64,
    /// The heads divided by each product of divisors, from the lowest up.
    centres: Vec<u64>,
    below: u64,
    above: u64,
    pub(super) jump: Option<Jump>,
}

/// Many uses of the sword with the largest net, taken as one step of the search.
#[derive(Clone, Copy)]
pub(super) struct Jump {
    /// Its index among the swords.
    pub(super) sword: usize,
    pub(super) net: u64,
    /// A jump ends as near above this as it can.
    floor: u64,
}

impl Jump {
    /// How many moves the jump from `heads` takes, if there is one.
    pub(super) fn moves_from(self, heads: u64) -> Option<u64> {
        (heads > self.floor + self.net).then(|| (heads - self.floor - 1) / self.net)
    }
}

impl VariantZones {
    pub(super) fn new(hydra: &VariantHydra, goal: Goal) -> Self {
        // M, N, P and U.
        let (mut largest, mut divisor, mut fall, mut rise) = (0, 1, 0, 0);
        let (mut divisors, mut jump) = (Vec::new(), None::<Jump>);
        for (index, &sword) in hydra.swords.iter().enumerate() {
            let regrow = hydra.regrowth(sword);
            largest = regrow.max(largest);
            match sword.action {
                Action::Cut(cut) => {
                    let net = cut.saturating_sub(regrow);
                    (largest, fall, rise) =
                        (cut.max(largest), fall + net, rise + regrow.saturating_sub(cut));
                    if net > jump.map_or(0, |jump| jump.net) {
                        jump = Some(Jump { sword: index, net, floor: 0 });
                    }
                }
                Action::Divide(by) => {
                    divisor = by.max(divisor);
                    divisors.push(by);
                }
            }
        }
        // Z, and C(h).
        let high = (divisor * largest).max(2 * (rise + largest)) + largest + 1;
        let ceiling = |heads: u64| heads.max(high) + (divisor - 1) * rise;
        let whole = Self {
            low_top: ceiling(hydra.heads),
            centres: Vec::new(),
            below: 0,
            above: 0,
            jump: None,
        };

        let net = jump.map_or(0, |jump| jump.net);
        let floor = high + net * net;
        let (low_top, above) = (ceiling(floor + net), divisor * rise + 2 * largest + 1);
        if goal == Goal::Wounds || whole.low_top <= low_top {
            return whole;
        }
        let jump = jump.map(|jump| Jump { floor, ..jump });
        match centres(hydra.heads, &divisors, low_top.saturating_sub(above)) {
            Some(centres) => Self { low_top, centres, below: divisor * fall, above, jump },
            None => Self { jump, ..whole },
        }
    }

    pub(super) fn contains(&self, heads: u64) -> bool {
        heads <= self.low_top || {
            let nearest = self.centres.partition_point(|centre| centre + self.above < heads);
            self.centres.get(nearest).is_some_and(|&centre| centre <= heads + self.below)
        }
    }
}

/// Those above `lowest`; `None` if there are too many.
fn centres(heads: u64, divisors: &[u64], lowest: u64) -> Option<Vec<u64>> {
    let (mut waiting, mut centres) = (BTreeSet::from([heads]), Vec::new());
    while let Some(centre) = waiting.pop_last().filter(|&centre| centre > lowest) {
        if centres.len() == MAX_WINDOWS {
            return None;
        }
        centres.push(centre);
        waiting.extend(divisors.iter().map(|by| centre / by));
    }
    centres.reverse();
    Some(centres)
}
