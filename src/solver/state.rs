//! Telling a solver that keeps state between calls from one that is just wrong.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::{Failure, Verdict};

/// Each check starts a process. After this many, only failure 16, 32, 64 and so on is checked.
const ALWAYS_CHECKED: usize = 8;

#[derive(Default)]
pub(super) struct StateCheck {
    failures: AtomicUsize,
    is_proven: AtomicBool,
}

impl StateCheck {
    /// `failure` came from a process that had been asked before. It stands whatever this finds.
    pub(super) fn examine(
        &self,
        failure: &mut Failure,
        noun: &str,
        ask_afresh: impl FnOnce() -> Option<Verdict>,
    ) {
        let number = self.failures.fetch_add(1, Relaxed) + 1;
        if number <= ALWAYS_CHECKED || number.is_power_of_two() {
            if ask_afresh().is_some_and(|verdict| verdict.failure.is_none()) {
                self.is_proven.store(true, Relaxed);
                failure.depends_on_others = true;
                failure.details.right_alone = true;
                failure.message += &format!(
                    "; it is right in a fresh process, so the {noun} keeps state between calls, or is wrong at random"
                );
            }
        } else if self.is_proven.load(Relaxed) {
            failure.depends_on_others = true;
            failure.message +=
                &format!("; earlier cases suggest that the {noun} keeps state between calls");
        }
    }
}
