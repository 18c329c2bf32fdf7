//! The numbers of heads that a best plan for a variant can need to pass through.
//!
//! Every bound here is proven in `docs/hydra-search.md`, which uses the same letters.

use std::collections::BTreeSet;

use super::zones::Zones;
use crate::engine::hydra::{Action, Goal, VariantHydra, VariantSword};

/// With more windows than this, listing them costs more than it saves.
const MAX_WINDOWS: usize = 200_000;

/// Many uses of the sword with the largest net, taken as one step of the search.
#[derive(Clone, Copy)]
pub(super) struct Jump {
    pub(super) sword: VariantSword,
    pub(super) net: u64,
    /// A jump ends as near above this as it can.
    floor: u64,
}

impl Jump {
    /// How many moves the jump from `heads` takes, if there is one.
    pub(super) fn moves_from(self, heads: u64) -> Option<u64> {
        if heads <= self.floor + self.net {
            return None;
        }
        Some((heads - self.floor - 1) / self.net)
    }
}

/// What the bounds need to know of the swords.
struct Measures {
    /// M: the largest cut or regrowth.
    largest_number: u64,
    /// N: the largest divisor, or 1.
    largest_divisor: u64,
    /// P: the sum of the cutters' nets.
    fall: u64,
    /// U: the sum of the growers' nets, without their signs.
    rise: u64,
    /// D: the largest net, or 0.
    largest_net: u64,
    /// The first sword with a net of D, if there is any cutter.
    best_cutter: Option<VariantSword>,
    divisors: Vec<u64>,
}

impl Measures {
    fn of(hydra: &VariantHydra) -> Self {
        let mut measures = Self {
            largest_number: 0,
            largest_divisor: 1,
            fall: 0,
            rise: 0,
            largest_net: 0,
            best_cutter: None,
            divisors: Vec::new(),
        };
        for &sword in &hydra.swords {
            measures.add(sword, hydra.regrowth(sword));
        }
        measures
    }

    fn add(&mut self, sword: VariantSword, regrow: u64) {
        self.largest_number = self.largest_number.max(regrow);
        match sword.action {
            Action::Cut(cut) => {
                let net = cut.saturating_sub(regrow);
                self.largest_number = self.largest_number.max(cut);
                self.fall += net;
                self.rise += regrow.saturating_sub(cut);
                if net > self.largest_net {
                    self.largest_net = net;
                    self.best_cutter = Some(sword);
                }
            }
            Action::Divide(by) => {
                self.largest_divisor = self.largest_divisor.max(by);
                self.divisors.push(by);
            }
        }
    }

    /// Z: above this many heads, the exchange limits how often a sword is used before a division.
    fn exchange_from(&self) -> u64 {
        let for_exchange = self.largest_divisor * self.largest_number;
        let for_induction = 2 * (self.rise + self.largest_number);
        for_exchange.max(for_induction) + self.largest_number + 1
    }

    /// C(h): some best plan from `heads` never has more heads than this.
    fn ceiling(&self, heads: u64) -> u64 {
        heads.max(self.exchange_from()) + (self.largest_divisor - 1) * self.rise
    }
}

/// The zones for `goal`, and the jump that leads from the windows down to the low zone.
pub(super) fn variant_zones(hydra: &VariantHydra, goal: Goal) -> (Zones, Option<Jump>) {
    let measures = Measures::of(hydra);
    let ceiling = measures.ceiling(hydra.heads);
    let net = measures.largest_net;
    let floor = measures.exchange_from() + net * net;
    let low_top = measures.ceiling(floor + net);
    // The windows and the jump are only proven for fewest moves.
    if goal == Goal::Wounds || ceiling <= low_top {
        return (Zones::up_to(ceiling), None);
    }

    let below = measures.largest_divisor * measures.fall;
    let above = measures.largest_divisor * measures.rise + 2 * measures.largest_number + 1;
    let zones = match centres(hydra.heads, &measures.divisors, low_top.saturating_sub(above)) {
        Some(centres) => Zones { low_top, centres, below, above },
        None => Zones::up_to(ceiling),
    };
    let jump = measures.best_cutter.map(|sword| Jump { sword, net, floor });
    (zones, jump)
}

/// `heads` divided by each product of divisors, from just above `lowest` up; `None` if there are
/// too many.
fn centres(heads: u64, divisors: &[u64], lowest: u64) -> Option<Vec<u64>> {
    let mut waiting = BTreeSet::from([heads]);
    let mut centres = Vec::new();
    while let Some(centre) = waiting.pop_last()
        && centre > lowest
    {
        if centres.len() == MAX_WINDOWS {
            return None;
        }
        centres.push(centre);
        waiting.extend(divisors.iter().map(|by| centre / by));
    }
    centres.reverse();
    Some(centres)
}
