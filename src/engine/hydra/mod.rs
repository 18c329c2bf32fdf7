//! The hydra: the best way to cut off every head, though they grow back.
//!
//! ```
//! use holmgang::hydra::{Hydra, Sword};
//!
//! let hydra = Hydra::new(8, 2, &[Sword::Cut(9), Sword::Cut(1)])?;
//! let plan = hydra.shortest_plan(0)?.expect("it can be killed");
//! assert_eq!(plan.to_string(), "-1 -9");
//!
//! let hydra = Hydra::new(12, 1, &[Sword::Bisector, Sword::Cut(1)])?;
//! assert_eq!(hydra.shortest_plan(0)?, None);
//! # Ok::<(), holmgang::Error>(())
//! ```
//!
//! A [`VariantHydra`] also has other divisors, swords with their own regrowth, and wounds:
//!
//! ```
//! use holmgang::hydra::{Goal, VariantHydra, VariantSword};
//!
//! let swords = [(2, 4), (3, 1), (1, 0)].map(|(cut, regrow)| VariantSword::cut(cut).with_regrow(regrow));
//! let swords = [&swords[..], &[VariantSword::divide(2).with_regrow(0)]].concat();
//! let hydra = VariantHydra::new(15, None, &swords, Goal::Wounds)?;
//! let plan = hydra.best_plan(0)?.expect("it can be killed");
//! assert_eq!(hydra.wounds(&plan), Some(16));
//! # Ok::<(), holmgang::Error>(())
//! ```

mod best_plans;
mod change;
mod error;
mod frontier;
mod plan;
mod rules;
mod search;
mod sword;
#[cfg(test)]
mod tests;
mod variant;
mod variant_search;
#[cfg(test)]
mod variant_tests;
mod variant_zones;
mod zones;

pub(crate) use best_plans::BestPlans;
pub(crate) use plan::Repeat;
pub use plan::{Plan, VariantPlan};
pub use rules::Hydra;
pub use sword::{Action, Sword, VariantSword};
pub use variant::{Goal, VariantHydra};
pub(crate) use variant::{HEADS, Progress, REGROW};
