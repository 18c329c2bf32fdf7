//! What a solver's answers, taken together, say about its mistake.

use serde::Serialize;

/// Its fields are the same in every report.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Diagnosis {
    /// The ids of the known faults that fit, most specific first. It has all those of a group.
    pub(crate) likely_faults: Vec<String>,
    /// The groups of those that fit only together.
    pub(crate) likely_together: Vec<Vec<String>>,
    /// What the failures share, where no fault fits.
    pub(crate) failure_pattern: Option<String>,
}

impl Diagnosis {
    /// Adds that of another puzzle.
    pub(crate) fn append(&mut self, other: Self) {
        self.likely_faults.extend(other.likely_faults);
        self.likely_together.extend(other.likely_together);
        let Some(pattern) = other.failure_pattern else { return };
        match &mut self.failure_pattern {
            Some(earlier) => *earlier += &format!("; and {pattern}"),
            None => self.failure_pattern = Some(pattern),
        }
    }
}
