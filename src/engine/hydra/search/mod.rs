//! Finding the best plans.
//!
//! "Shortest" and "impossible" are claims of proof, so no search may rest on a guessed cap. Each
//! goes over numbers of heads, inside *zones* that are proven to hold a best plan. One algorithm
//! serves every size.
//!
//! | hydra | search | proof |
//! |---|---|---|
//! | Standard | Breadth-first, with a *short cut* that ends a plan by arithmetic | `standard_zones.rs`, `change.rs` |
//! | Variant | Dijkstra's, with a jump | `variant_zones.rs` |
//!
//! The searches import the rules, and the rules never import them. A plan is checked without them:
//! one repeated sword at a time, by division, in 128-bit arithmetic.
//!
//! If the search for wounds spends its budget, the search for moves is tried, since whether a plan
//! exists doesn't depend on the goal. It can prove "impossible". Otherwise the case is undecided.
//!
//! The tests compare the standard search with a plain one on about 18,000 hydras, some with far
//! more heads than their zones are wide, and with the closed form for `/2 -1`, which is OEIS
//! A056792. They compare both goals with a plain Dijkstra on 1,700 seeded variants, and 10^18 heads
//! under `-1 /2 /3` with a known recursion.

mod change;
mod costs;
mod frontier;
mod mistake;
mod readable;
mod standard;
#[cfg(test)]
mod standard_tests;
mod standard_zones;
mod variant;
#[cfg(test)]
mod variant_tests;
mod variant_zones;
mod zones;

use super::{Hydra, Plan, VariantHydra, VariantPlan};
use crate::base::rng::Rng;
use crate::engine::Error;
pub(crate) use mistake::Mistake;
use standard::StandardSearch;
use variant::VariantSearch;

impl Hydra {
    /// A shortest plan, chosen by `seed`, or `None` if it is proven that there is no plan.
    ///
    /// # Errors
    ///
    /// If the search spends its budget, which can't happen with up to 8 swords and with cuts and
    /// regrowth up to 1,000.
    pub fn shortest_plan(&self, seed: u64) -> Result<Option<Plan>, Error> {
        let search = StandardSearch::run(self, standard::BUDGET)?;
        Ok(search.pick(self, &mut Rng::new(seed, 0)).map(Plan))
    }
}

impl VariantHydra {
    /// A best plan for the goal, chosen by `seed`, or `None` if it is proven that there is no plan.
    ///
    /// # Errors
    ///
    /// If the search spends its budget, which can't happen with up to 1,000,000 heads, 8 swords,
    /// and numbers up to 100.
    pub fn best_plan(&self, seed: u64) -> Result<Option<VariantPlan>, Error> {
        Ok(BestPlans::of(self)?.pick(self, &mut Rng::new(seed, 0)))
    }
}

/// Every best plan of a hydra, from whichever search suits it.
pub(crate) enum BestPlans {
    /// One regrowth and one divisor allow tighter bounds, and so a faster search.
    Standard(Hydra, StandardSearch),
    Variant(VariantSearch),
}

impl BestPlans {
    pub(crate) fn of(hydra: &VariantHydra) -> Result<Self, Error> {
        let budget = if hydra.is_standard() { standard::BUDGET } else { variant::BUDGET };
        Self::within(hydra, budget)
    }

    /// It is undecided if it reaches more states than `budget`.
    fn within(hydra: &VariantHydra, budget: usize) -> Result<Self, Error> {
        if let Some(standard) = hydra.standard() {
            let search = StandardSearch::run(&standard, budget)?;
            return Ok(Self::Standard(standard, search));
        }
        Ok(Self::Variant(VariantSearch::run(hydra, budget)?))
    }

    fn states_reached(&self) -> usize {
        match self {
            Self::Standard(_, search) => search.states_reached(),
            Self::Variant(search) => search.states_reached(),
        }
    }

    /// The fewest moves or wounds, as the goal says. `None` means that no plan exists.
    pub(crate) fn fewest(&self) -> Option<u64> {
        match self {
            Self::Standard(_, search) => search.fewest_moves(),
            Self::Variant(search) => search.fewest(),
        }
    }

    pub(crate) fn pick(&self, hydra: &VariantHydra, rng: &mut Rng) -> Option<VariantPlan> {
        match self {
            Self::Standard(hydra, search) => search.pick(hydra, rng),
            Self::Variant(search) => search.pick(hydra, rng),
        }
    }
}
