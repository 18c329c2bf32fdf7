//! What a solver's answers, taken together, say about its mistake.

use std::ops::Not;

use serde::Serialize;

use crate::puzzle::{Fault, Kind};

/// Its fields are the same in every report.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Diagnosis {
    /// The ids of the known faults that fit, most specific first. It has all those of a group.
    pub(crate) likely_faults: Vec<String>,
    /// The groups of those that fit only together.
    pub(crate) likely_together: Vec<Vec<String>>,
    /// What the failures share, where no fault is singled out.
    pub(crate) failure_pattern: Option<String>,
    /// Whether it failed a setup after others, and was right on it alone. Its answers then say
    /// nothing of their setups, so the other fields are empty.
    #[serde(skip_serializing_if = "Not::not")]
    pub(crate) keeps_state: bool,
}

impl Diagnosis {
    pub(crate) fn of_kept_state() -> Self {
        Self { keeps_state: true, ..Self::default() }
    }

    /// The one fault of `kind`, or the one group, that fits. It is empty if none or several do.
    pub(crate) fn singled_out(&self, kind: Kind) -> Vec<&'static Fault> {
        let faults = (kind.puzzle.faults)();
        let of_kind = |ids: &[String]| -> Vec<_> {
            ids.iter().filter_map(|id| faults.iter().find(|fault| fault.id == *id)).collect()
        };
        let fitting = of_kind(&self.likely_faults);
        let is_one_group =
            self.likely_together.iter().any(|ids| of_kind(ids).len() == fitting.len());
        if fitting.len() == 1 || is_one_group { fitting } else { Vec::new() }
    }

    /// Adds that of another puzzle.
    pub(crate) fn append(&mut self, other: Self) {
        if self.keeps_state || other.keeps_state {
            *self = Self::of_kept_state();
            return;
        }
        self.likely_faults.extend(other.likely_faults);
        self.likely_together.extend(other.likely_together);
        let Some(pattern) = other.failure_pattern else { return };
        match &mut self.failure_pattern {
            Some(earlier) => *earlier += &format!("; and {pattern}"),
            None => self.failure_pattern = Some(pattern),
        }
    }
}
