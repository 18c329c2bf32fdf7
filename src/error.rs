//! The library's one error type.

use std::fmt;

use crate::yaml::Fault;

/// A setup that breaks the rules or a limit, or a search that spent its budget.
///
/// Its `Display` text gives the cause and, where there is one, the mend.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Fault);

impl Error {
    pub(crate) fn new(fault: Fault) -> Self {
        Self(fault)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}
