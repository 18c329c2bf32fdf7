//! Breadth-first search within the zones, with a short cut to the end wherever change can be made.
//!
//! The pick walks back from a kill, choosing at random among the moves that keep the plan shortest.
//! For a small hydra that can give any shortest plan that stays in the zones. A stretch that ends
//! by the short cut, or that would have over 8 changes of sword, has each sword's moves grouped
//! together so that it can be read. A plan that is never picked still passes.

use super::change::{Change, Finish};
use super::costs::Costs;
use super::readable::{grouped_by_sword, readable};
use super::standard_zones::standard_zones;
use super::zones::Zones;
use crate::base::rng::Rng;
use crate::engine::Error;
use crate::engine::hydra::strike::heads_before;
use crate::engine::hydra::{Hydra, Sword, VariantPlan, VariantSword, error};

/// How many states a search may visit. With 8 swords, and cuts and regrowth up to 1,000, the zones
/// hold fewer than 2,100,000.
pub(super) const BUDGET: usize = 3_000_000;

/// With an excess below this many of the largest net, searching is quicker than making change.
const FEW_MOVES: u64 = 16;

/// Every shortest plan of one hydra.
pub(crate) struct StandardSearch {
    /// How many moves it takes to reach each number of heads.
    depths: Costs<u32>,
    change: Option<Change>,
    fewest_moves: Option<u64>,
    /// Where shortest plans leave the searched states: the heads there, and how they go on.
    last_stretches: Vec<(u64, LastStretch)>,
}

#[derive(Clone, Copy)]
enum LastStretch {
    /// The sword that cuts all the heads.
    Kill,
    /// Fixed swords, as the short cut chooses them.
    Change { moves: u64 },
}

impl StandardSearch {
    pub(super) fn run(hydra: &Hydra, budget: usize) -> Result<Self, Error> {
        let largest_cut = hydra.cuts().max().unwrap_or(0);
        let net = largest_cut.saturating_sub(hydra.regrow);
        let is_far = net > 0 && hydra.heads > hydra.regrow + FEW_MOVES * net;
        let change = if is_far { Some(Change::new(hydra, largest_cut)) } else { None };
        let zones = match &change {
            Some(change) => standard_zones(hydra, change.certain_from()),
            None if net > 0 => standard_zones(hydra, u64::MAX),
            // Without a positive net only the first move can kill, so no other state matters.
            None => Zones::up_to(0),
        };

        let depths = Costs::new(zones.low_top);
        let mut search = Self { depths, change, fewest_moves: None, last_stretches: Vec::new() };
        search.explore(hydra, &zones, budget)?;
        Ok(search)
    }

    fn explore(&mut self, hydra: &Hydra, zones: &Zones, budget: usize) -> Result<(), Error> {
        let mut queue = Vec::with_capacity(256);
        queue.push((hydra.heads, 0));
        self.depths.insert_if_new(hydra.heads, 0);

        let mut visited = 0;
        while let Some(&(heads, depth)) = queue.get(visited) {
            visited += 1;
            let moves_so_far = u64::from(depth);
            if self.fewest_moves.is_some_and(|fewest| moves_so_far >= fewest) {
                break;
            }
            let finish = match &self.change {
                Some(change) => change.finish(heads),
                None => Finish::Unknown,
            };
            if let Finish::In(moves) = finish {
                self.offer(moves_so_far + moves, heads, LastStretch::Change { moves });
            }
            // Once the short cut has an answer, only a bisection could improve on it.
            if finish != Finish::Unknown && !hydra.has_bisector() {
                continue;
            }
            for &sword in &hydra.swords {
                let Some(after) = hydra.strike(heads, sword) else { continue };
                if after == 0 {
                    self.offer(moves_so_far + 1, heads, LastStretch::Kill);
                } else if zones.contains(after) && self.depths.insert_if_new(after, depth + 1) {
                    queue.push((after, depth + 1));
                }
            }
            if self.depths.reached() > budget {
                return Err(error::undecided(budget));
            }
        }
        Ok(())
    }

    pub(super) fn states_reached(&self) -> usize {
        self.depths.reached()
    }

    /// `None` means that no plan exists.
    pub(super) fn fewest_moves(&self) -> Option<u64> {
        self.fewest_moves
    }

    /// Keeps a way to finish from `heads`, if no known plan is shorter than its `moves` in all.
    fn offer(&mut self, moves: u64, heads: u64, last_stretch: LastStretch) {
        if self.fewest_moves.is_none_or(|fewest| moves < fewest) {
            self.fewest_moves = Some(moves);
            self.last_stretches.clear();
        }
        if self.fewest_moves == Some(moves) {
            self.last_stretches.push((heads, last_stretch));
        }
    }

    /// One shortest plan, built from its end back to its start.
    pub(super) fn pick(&self, hydra: &Hydra, rng: &mut Rng) -> Option<VariantPlan> {
        if self.last_stretches.is_empty() {
            return None;
        }
        let (mut heads, last_stretch) = rng.pick(&self.last_stretches);
        let mut backwards = match last_stretch {
            LastStretch::Kill => vec![(Sword::Cut(heads), 1)],
            LastStretch::Change { moves } => {
                let unordered = self.change.as_ref()?.pick(hydra, heads, moves, rng);
                grouped_by_sword(hydra, &unordered, rng).into_iter().rev().collect()
            }
        };
        let mut choices = Vec::new();
        for depth in (0..self.depths.get(heads)?).rev() {
            choices.clear();
            for &sword in &hydra.swords {
                let action = VariantSword::from(sword).action;
                if let Some(before) = heads_before(action, hydra.regrow, heads)
                    && self.depths.get(before) == Some(depth)
                {
                    choices.push((sword, before));
                }
            }
            let (sword, before) = rng.pick(&choices);
            backwards.push((sword, 1));
            heads = before;
        }
        backwards.reverse();
        Some(readable(hydra, &backwards, rng))
    }
}
