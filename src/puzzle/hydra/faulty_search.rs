//! A plain search in which every rule can be bent. The real engine knows nothing of it.

use std::collections::VecDeque;

use crate::hydra::{Hydra, Sword};

/// The standard rules by default. Each known fault changes one.
pub(super) struct HydraRules {
    /// What is made of the input.
    pub(super) reads: fn(&mut Hydra, u64),
    /// The most heads that are searched.
    pub(super) ceiling: fn(&Hydra, u64) -> u64,
    /// The number that `reads` or `ceiling` is given.
    pub(super) limit: u64,
    pub(super) max_moves: usize,
    pub(super) strike: Strike,
    pub(super) method: Method,
    /// What is printed for a plan.
    pub(super) prints: Option<fn(&mut Vec<Sword>)>,
}

impl Default for HydraRules {
    fn default() -> Self {
        Self {
            reads: |_, _| {},
            ceiling: |_, _| u64::MAX,
            limit: 0,
            max_moves: usize::MAX,
            strike: Strike::Right,
            method: Method::BreadthFirst,
            prints: None,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Strike {
    Right,
    RegrowsFirst,
    RegrowsWhenDead,
    NoRegrowthAfterBisector,
    NoRegrowthAfterCut,
    NoRegrowthAfterWait,
    Overkill,
    BorrowsFromRegrowth,
    DiesAtOne,
    HalvesDown,
    HalvesUp,
    MustHalve,
    MustShrink,
    NoFirstMoveKill,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Method {
    BreadthFirst,
    DepthFirst,
    FewestHeadsFirst,
    Greedy,
    BisectsOnlyAtStart,
    BisectsOnce,
    NeverTwiceInARow,
    OneSwordOnly,
}

/// The heads, and what the method remembers of the way there.
type State = (u64, usize);

impl HydraRules {
    /// Whether another plan of the same length, under these rules, could be printed as well.
    pub(super) fn finds_any_shortest(&self) -> bool {
        self.prints.is_none()
            && !matches!(
                self.method,
                Method::DepthFirst | Method::FewestHeadsFirst | Method::Greedy
            )
    }

    /// Whether these rules are the right ones on this hydra, if `plan` is a shortest one.
    pub(super) fn is_harmless(&self, hydra: &Hydra, plan: Option<&[Sword]>) -> bool {
        (self.strike, self.method) == (Strike::Right, Method::BreadthFirst)
            && self.prints.is_none()
            && self.read(hydra) == *hydra
            && plan.is_none_or(|plan| self.allows(hydra, plan))
    }

    fn read(&self, hydra: &Hydra) -> Hydra {
        let mut read = hydra.clone();
        (self.reads)(&mut read, self.limit);
        read
    }

    /// Whether a program that printed `plan` could print `other` with its swords in another order.
    pub(super) fn could_print(&self, hydra: &Hydra, plan: &[Sword], mut other: Vec<Sword>) -> bool {
        match (self.prints, self.method) {
            // Only a reversal can be undone.
            (Some(prints), _) => {
                prints(&mut other);
                plan.len() == other.len() && self.allows(hydra, &other)
            }
            (None, Method::DepthFirst) => self.allows(hydra, &other),
            (None, _) => false,
        }
    }

    /// Whether `plan` kills under these rules.
    pub(super) fn allows(&self, hydra: &Hydra, plan: &[Sword]) -> bool {
        let hydra = self.read(hydra);
        let end = plan.iter().try_fold((hydra.heads, 0), |state, sword| {
            let index = hydra.swords.iter().position(|own| own == sword).filter(|_| state.0 > 0)?;
            self.next(&hydra, state, index)
        });
        plan.len() <= self.max_moves && end.is_some_and(|(heads, _)| heads == 0)
    }

    pub(super) fn search(&self, hydra: &Hydra) -> Option<Vec<Sword>> {
        let hydra = self.read(hydra);
        let (top, start) = (safe_ceiling(&hydra), (hydra.heads, 0));
        let memories = match self.method {
            Method::BisectsOnlyAtStart | Method::BisectsOnce => 2,
            Method::NeverTwiceInARow | Method::OneSwordOnly => hydra.swords.len() + 1,
            _ => 1,
        };
        let slot = |(heads, memory): State| heads as usize * memories + memory;
        let mut is_seen = vec![false; slot((top + 1, 0))];
        is_seen[slot(start)] = true;
        // Each state, its depth, and the index of the state and of the sword that led to it.
        let mut found = vec![(start, 0, 0, 0)];
        let mut waiting = VecDeque::from([0]);
        while let Some(at) = self.take(&mut waiting, |at| found[at].0.0) {
            let (state, depth, ..) = found[at];
            let mut moves: Vec<_> = (0..hydra.swords.len())
                .filter_map(|sword| Some((self.next(&hydra, state, sword)?, sword)))
                .filter(|&(next, _)| depth < self.max_moves && next.0 <= top)
                .collect();
            if self.method == Method::Greedy {
                moves = moves.into_iter().min().into_iter().collect();
            }
            for (next, sword) in moves {
                if next.0 == 0 {
                    let back = std::iter::successors(Some((at, sword)), |&(at, _)| {
                        (at > 0).then(|| (found[at].2, found[at].3))
                    });
                    let mut plan: Vec<_> = back.map(|(_, sword)| hydra.swords[sword]).collect();
                    plan.reverse();
                    self.prints.inspect(|prints| prints(&mut plan));
                    return Some(plan).filter(|plan| !plan.is_empty());
                }
                if !std::mem::replace(&mut is_seen[slot(next)], true) {
                    waiting.push_back(found.len());
                    found.push((next, depth + 1, at, sword));
                }
            }
        }
        None
    }

    fn take(&self, waiting: &mut VecDeque<usize>, heads: impl Fn(usize) -> u64) -> Option<usize> {
        match self.method {
            Method::DepthFirst => waiting.pop_back(),
            Method::FewestHeadsFirst => {
                let fewest = (0..waiting.len()).min_by_key(|&index| heads(waiting[index]))?;
                waiting.swap_remove_back(fewest)
            }
            _ => waiting.pop_front(),
        }
    }

    fn next(&self, hydra: &Hydra, (heads, memory): State, index: usize) -> Option<State> {
        let is_bisector = hydra.swords[index] == Sword::Bisector;
        let (is_allowed, memory) = match self.method {
            Method::BisectsOnlyAtStart => {
                (!is_bisector || memory == 0, memory | usize::from(!is_bisector))
            }
            Method::BisectsOnce => (!is_bisector || memory == 0, memory | usize::from(is_bisector)),
            Method::NeverTwiceInARow => (memory != index + 1, index + 1),
            Method::OneSwordOnly => (memory == 0 || memory == index + 1, index + 1),
            _ => (true, 0),
        };
        let after = self.strike(hydra, heads, hydra.swords[index])?;
        (is_allowed && after <= (self.ceiling)(hydra, self.limit)).then_some((after, memory))
    }

    fn strike(&self, hydra: &Hydra, heads: u64, sword: Sword) -> Option<u64> {
        use Strike::*;
        let (before, regrow) = match (self.strike, sword) {
            (RegrowsFirst, _) => (heads + hydra.regrow, 0),
            (NoRegrowthAfterBisector, Sword::Bisector)
            | (NoRegrowthAfterCut, Sword::Cut(_))
            | (NoRegrowthAfterWait, Sword::Cut(0)) => (heads, 0),
            _ => (heads, hydra.regrow),
        };
        let left = match (self.strike, sword) {
            (Overkill, Sword::Cut(cut)) => before.saturating_sub(cut),
            (BorrowsFromRegrowth, Sword::Cut(cut)) if cut > before => {
                return (before + regrow).checked_sub(cut).filter(|&after| after > 0);
            }
            (MustHalve, Sword::Cut(cut))
                if cut != before && before % 2 == 0 && hydra.has_bisector() =>
            {
                return None;
            }
            (_, Sword::Cut(cut)) => before.checked_sub(cut)?,
            (HalvesDown, Sword::Bisector) => before / 2,
            (HalvesUp, Sword::Bisector) => before.div_ceil(2),
            (_, Sword::Bisector) => (before % 2 == 0).then_some(before / 2)?,
        };
        match (self.strike, left) {
            (NoFirstMoveKill, 0) if heads == hydra.heads => None,
            (RegrowsWhenDead, _) => Some(left + regrow),
            (_, 0) | (DiesAtOne, 1) => Some(0),
            (MustShrink, _) => Some(left + regrow).filter(|&after| after < heads),
            _ => Some(left + regrow),
        }
    }
}

/// A shortest plan under the right rules never has more heads: see `docs/hydra-search.md`.
pub(super) fn safe_ceiling(hydra: &Hydra) -> u64 {
    let nets = hydra
        .cuts()
        .map(|cut| if cut < hydra.regrow { 2 * (hydra.regrow - cut) } else { cut - hydra.regrow });
    hydra.heads.max(3 * hydra.regrow) + nets.sum::<u64>()
}
