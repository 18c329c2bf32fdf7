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

// The rules. None of them imports `search`.
mod error;
mod goal;
mod limits;
mod plan;
mod replay;
mod standard;
mod strike;
mod sword;
mod variant;

mod search;

#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

pub use goal::Goal;
pub(crate) use limits::{HEADS, REGROW};
pub(crate) use plan::Repeat;
pub use plan::{Plan, VariantPlan};
pub(crate) use replay::Progress;
pub(crate) use search::{BestPlans, Mistake};
pub use standard::Hydra;
pub use sword::{Action, Sword, VariantSword};
pub use variant::VariantHydra;
