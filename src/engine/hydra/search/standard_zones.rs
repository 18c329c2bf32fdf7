//! The numbers of heads that a shortest plan can need to pass through.
//!
//! Every bound here is proven in `docs/hydra-search.md`; none is a guess.

use super::zones::Zones;
use crate::engine::hydra::Hydra;

/// From `change_from` heads up, the last stretch of a plan is known without search.
pub(super) fn standard_zones(hydra: &Hydra, change_from: u64) -> Zones {
    let regrow = hydra.regrow;
    // P and U in the proof.
    let fall: u64 = hydra.cuts().map(|cut| cut.saturating_sub(regrow)).sum();
    let rise: u64 = hydra.cuts().map(|cut| regrow.saturating_sub(cut)).sum();
    let low_top = hydra.heads.min(change_from).max(3 * regrow) + 2 * rise + fall;
    let below = 2 * fall;
    // The centres are rounded down, which the 1 makes up for.
    let above = 2 * rise + 1;

    // The heads after each number of bisections with no other move.
    let mut centres = Vec::new();
    let mut centre = hydra.heads;
    while hydra.has_bisector() && centre > 3 * regrow && centre + above > low_top {
        centres.push(centre);
        centre = centre / 2 + regrow;
    }
    centres.reverse();
    Zones { low_top, centres, below, above }
}
