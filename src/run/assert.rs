//! A report as the verdict of a Rust test.

use crate::base::text::printable;
use crate::report::hints;
use crate::report::terminal::{self, Verbosity};
use crate::results::Report;

impl Report {
    /// Does nothing if the run [passed](Self::passed).
    ///
    /// # Panics
    ///
    /// If it didn't, with the failures as `holmgang run` shows them, and any likely fault.
    #[track_caller]
    pub fn assert_passed(&self) {
        assert!(self.passed(), "holmgang's run didn't pass\n\n{}", self.account());
    }

    /// All that is wrong, and the summary, without colour.
    pub(super) fn account(&self) -> String {
        let header = &self.header;
        let mut lines = Vec::new();
        terminal::run_cases(self, Verbosity::Normal, |text| lines.push(text.to_owned()));
        let hints = hints::run_diagnosis(self);
        for (label, texts) in
            [("warning", &header.warnings), ("error", &header.problems), ("hint", &hints)]
        {
            lines.extend(texts.iter().map(|text| format!("{label}: {}", printable(text))));
        }
        if let Some(comparison) = &header.comparison {
            lines.extend(terminal::comparison(comparison, Verbosity::Normal));
        }
        lines.push(terminal::summary(self, self.outcome()));
        terminal::plain(&lines.join("\n"))
    }
}
