//! Every best plan of a hydra, from whichever search suits it.

use super::plan::VariantPlan;
use super::rules::Hydra;
use super::search::{self, Search};
use super::variant::VariantHydra;
use super::variant_search::{self, VariantSearch};
use crate::Error;
use crate::rng::Rng;

pub(crate) enum BestPlans {
    /// One regrowth and one divisor allow tighter bounds, and so a faster search.
    Standard(Hydra, Search),
    Variant(VariantSearch),
}

impl BestPlans {
    pub(crate) fn of(hydra: &VariantHydra) -> Result<Self, Error> {
        match hydra.standard() {
            Some(hydra) => {
                Search::run(&hydra, search::BUDGET).map(|search| Self::Standard(hydra, search))
            }
            None => VariantSearch::run(hydra, variant_search::BUDGET).map(Self::Variant),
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
