//! The library's one error type.

use std::fmt;

use crate::diagnostic::Diagnostic;

/// A setup that breaks the rules or a limit, or a search that spent its budget.
///
/// Its `Display` text gives the cause and, where there is one, the help.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Diagnostic);

impl Error {
    pub(crate) fn new(error: Diagnostic) -> Self {
        Self(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}
