//! What differs in a run that reads standard input, which takes time and can't be repeated.

use super::{RunError, Suite};
use crate::report::folder::PendingRun;
use crate::suite::stdin;

impl Suite {
    pub(crate) fn reads_stdin(&self) -> bool {
        stdin::is_among(&self.paths(None))
    }

    pub(super) fn check_stdin(&self) -> Result<(), RunError> {
        if self.reads_stdin() && self.settings.watch {
            return Err(RunError::WatchOfStdin);
        }
        if self.reads_stdin() && self.settings.rerun_failed {
            return Err(RunError::RerunOfStdin);
        }
        Ok(())
    }

    /// Makes the old reports stale already, so that a run which is ended while it waits for its
    /// input leaves no green one. Keep the result until the wait is over.
    pub(crate) fn begin_waiting(&self) -> Result<Option<PendingRun<'_>>, RunError> {
        self.check()?;
        self.begin_reports()
    }
}
