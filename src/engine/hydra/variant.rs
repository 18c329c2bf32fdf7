//! Any hydra, with or without variants.

use super::error;
use super::goal::Goal;
use super::limits::{DIVISORS, HEADS, MAX_CUT, MAX_SWORDS, REGROW};
use super::sword::{Action, VariantSword};
use crate::Error;
use crate::engine::error::in_range;

/// A hydra that may have any divisors, swords with their own regrowth, and either goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariantHydra {
    pub(crate) heads: u64,
    /// `None` only if every sword has its own.
    pub(crate) regrow: Option<u64>,
    /// As written, but each only once.
    pub(crate) swords: Vec<VariantSword>,
    pub(crate) goal: Goal,
}

impl VariantHydra {
    /// A hydra with `heads`. It grows `regrow` after each sword that has no regrowth of its own.
    ///
    /// # Errors
    ///
    /// If [`Hydra::new`](super::Hydra::new) would refuse it, if a divisor is not from 2 to 1,000, or if `regrow` is
    /// needed and is `None`.
    pub fn new(
        heads: u64,
        regrow: Option<u64>,
        swords: &[VariantSword],
        goal: Goal,
    ) -> Result<Self, Error> {
        let mut hydra = Self::unarmed(heads, regrow, goal)?;
        swords.iter().try_for_each(|&sword| hydra.arm(sword))?;
        Ok(hydra)
    }

    pub(crate) fn unarmed(heads: u64, regrow: Option<u64>, goal: Goal) -> Result<Self, Error> {
        let heads = in_range("heads", heads, HEADS)?;
        let regrow = regrow.map(|regrow| in_range("regrow", regrow, REGROW)).transpose()?;
        Ok(Self { heads, regrow, swords: Vec::new(), goal })
    }

    /// Adds `sword`, unless it is there already.
    pub(crate) fn arm(&mut self, sword: VariantSword) -> Result<(), Error> {
        match (sword.action, sword.regrow.or(self.regrow)) {
            (Action::Cut(cut), _) if cut > MAX_CUT => Err(error::cut_too_large(sword)),
            (Action::Divide(by), _) if !DIVISORS.contains(&by) => Err(error::bad_divisor(sword)),
            (_, None) => Err(error::no_regrowth(sword)),
            (_, Some(regrow)) if regrow > MAX_CUT => Err(error::regrowth_too_large(sword)),
            _ if self.swords.contains(&sword) => Ok(()),
            _ if self.swords.len() == MAX_SWORDS => Err(error::too_many_swords()),
            _ => {
                self.swords.push(sword);
                Ok(())
            }
        }
    }

    /// The heads at the start.
    pub fn heads(&self) -> u64 {
        self.heads
    }

    /// How many heads grow after a sword that has no regrowth of its own. It can be `None` only if
    /// every sword has its own.
    pub fn regrow(&self) -> Option<u64> {
        self.regrow
    }

    /// The swords in the order given, each only once.
    pub fn swords(&self) -> &[VariantSword] {
        &self.swords
    }

    /// What a best plan has fewest of.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// How many heads grow after `sword`, unless it kills: its own regrowth, or else the hydra's.
    /// With neither it is 0, but none of this hydra's swords is like that.
    pub fn regrowth(&self, sword: VariantSword) -> u64 {
        sword.regrow.or(self.regrow).unwrap_or(0)
    }
}
