//! What one move does to the heads. Replay and both searches take the rule from here.

use std::ops::{Add, Div, Rem, Sub};

use super::sword::Action;

/// The heads after one move and any regrowth, which is 0 for a kill; `None` if it is illegal.
///
/// The searches count heads in `u64` for speed. Replay needs `u128`, as a wrong plan may grow them
/// past 64 bits.
#[inline(always)]
pub(super) fn heads_after<N>(action: Action, regrow: u64, heads: N) -> Option<N>
where
    N: Copy + Ord + From<u64>,
    N: Add<Output = N> + Sub<Output = N> + Div<Output = N> + Rem<Output = N>,
{
    let zero = N::from(0);
    let left = match action {
        Action::Cut(cut) if heads >= N::from(cut) => heads - N::from(cut),
        Action::Divide(by) if heads % N::from(by) == zero => heads / N::from(by),
        _ => return None,
    };
    if left == zero { Some(zero) } else { Some(left + N::from(regrow)) }
}

/// The heads of a living hydra from which one move leads to `after`, if there are any.
pub(super) fn heads_before(action: Action, regrow: u64, after: u64) -> Option<u64> {
    let left = if after == 0 {
        0
    } else if after > regrow {
        after - regrow
    } else {
        // Heads only grow back beside one that is left.
        return None;
    };
    let before = match action {
        Action::Cut(cut) => left + cut,
        Action::Divide(by) => left.checked_mul(by)?,
    };
    if before == 0 { None } else { Some(before) }
}
