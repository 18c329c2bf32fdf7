//! The setups that are searched for a counterexample.

use crate::puzzle::{Distinct, Kind, Scope, Setup};
use crate::suite::Identity;

/// Setups are made this many at a time and tried smallest first, so a counterexample starts small.
pub(super) const SORTED_TOGETHER: usize = 5000;

/// Every setup of the published puzzle if they can be listed, then random ones, in sorted groups.
pub(in crate::judge) fn setups(
    kind: Kind,
    scope: Scope,
    seed: u64,
    mut count: usize,
) -> impl Iterator<Item = Vec<Box<dyn Setup>>> {
    let mut random = Distinct::new(kind, scope, seed);
    let mut listed = (kind.puzzle.every_setup)();
    listed.retain(|setup| random.admit(&**setup));
    Identity(0).rng(seed).shuffle(&mut listed);
    if !listed.is_empty() && !scope.extended {
        count = count.min(listed.len());
    }
    let all = listed.into_iter().chain(random);
    let mut wanted = all.filter(move |setup| scope.holds(&**setup)).take(count);
    std::iter::from_fn(move || {
        let mut group: Vec<_> = wanted.by_ref().take(SORTED_TOGETHER).collect();
        if group.is_empty() {
            return None;
        }
        group.sort_by_cached_key(|setup| setup.size());
        Some(group)
    })
}
