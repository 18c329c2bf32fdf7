//! Breadth-first search within the zones, with a short cut to the end wherever change can be made.

use super::change::{Change, Finish};
use super::costs::Costs;
use super::readable::{grouped_by_sword, readable};
use super::standard_zones::standard_zones;
use crate::Error;
use crate::engine::hydra::strike::heads_before;
use crate::engine::hydra::{Hydra, Sword, VariantPlan, VariantSword, error};
use crate::rng::Rng;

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
    Blow,
    Change {
        moves: u64,
    },
}

impl StandardSearch {
    pub(super) fn run(hydra: &Hydra, budget: usize) -> Result<Self, Error> {
        let largest_cut = hydra.cuts().max().unwrap_or(0);
        let net = largest_cut.saturating_sub(hydra.regrow);
        let is_far = net > 0 && hydra.heads > hydra.regrow + FEW_MOVES * net;
        let change = is_far.then(|| Change::new(hydra, largest_cut));
        // Without a sword of positive net only the first move can kill, so no other state matters.
        let zones = (net > 0)
            .then(|| standard_zones(hydra, change.as_ref().map_or(u64::MAX, Change::certain_from)));

        let depths = Costs::new(zones.as_ref().map_or(0, |zones| zones.low_top));
        let mut search = Self { depths, change, fewest_moves: None, last_stretches: Vec::new() };
        let mut queue = Vec::with_capacity(256);
        queue.push((hydra.heads, 0));
        search.depths.insert_if_new(hydra.heads, 0);

        let mut visited = 0;
        while let Some(&(heads, depth)) = queue.get(visited) {
            visited += 1;
            if search.fewest_moves.is_some_and(|fewest| u64::from(depth) >= fewest) {
                break;
            }
            let finish =
                search.change.as_ref().map_or(Finish::Unknown, |change| change.finish(heads));
            if let Finish::In(moves) = finish {
                search.offer(u64::from(depth) + moves, heads, LastStretch::Change { moves });
            }
            if !matches!(finish, Finish::Unknown) && !hydra.has_bisector() {
                continue;
            }
            for &sword in &hydra.swords {
                match hydra.strike(heads, sword) {
                    Some(0) => search.offer(u64::from(depth) + 1, heads, LastStretch::Blow),
                    Some(after)
                        if zones.as_ref().is_some_and(|zones| zones.contains(after))
                            && search.depths.insert_if_new(after, depth + 1) =>
                    {
                        queue.push((after, depth + 1));
                    }
                    _ => {}
                }
            }
            if search.depths.reached() > budget {
                return Err(error::undecided(budget));
            }
        }
        Ok(search)
    }

    /// `None` means that no plan exists.
    pub(super) fn fewest_moves(&self) -> Option<u64> {
        self.fewest_moves
    }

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
        self.fewest_moves?;
        let (mut heads, last_stretch) = rng.pick(&self.last_stretches);
        let mut backwards = match (last_stretch, &self.change) {
            (LastStretch::Change { moves }, Some(change)) => {
                let mut swords =
                    grouped_by_sword(hydra, &change.pick(hydra, heads, moves, rng), rng);
                swords.reverse();
                swords
            }
            _ => vec![(Sword::Cut(heads), 1)],
        };
        let mut choices = Vec::new();
        for depth in (0..self.depths.get(heads)?).rev() {
            choices.clear();
            choices.extend(hydra.swords.iter().filter_map(|&sword| {
                let before = heads_before(VariantSword::from(sword).action, hydra.regrow, heads)?;
                (self.depths.get(before) == Some(depth)).then_some((sword, before))
            }));
            let (sword, before) = rng.pick(&choices);
            backwards.push((sword, 1));
            heads = before;
        }
        backwards.reverse();
        Some(readable(hydra, &backwards, rng))
    }
}
