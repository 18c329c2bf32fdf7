//! What the workers share with whoever started them: how far they are, and whether to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use crate::results::Signal;
use crate::source::MAX_FILE_BYTES;
use crate::suite::CaseFile;

#[derive(Default)]
pub(crate) struct Control {
    /// The number of the signal that asked for a stop, or 0.
    signal: Arc<AtomicUsize>,
    /// Whether anybody is looking. If not, the workers don't fight over the counts.
    pub(crate) is_watched: AtomicBool,
    /// Work is measured by the size of the files, as cases can't be counted before they are read.
    pub(crate) work: AtomicU64,
    pub(crate) work_done: AtomicU64,
    pub(crate) cases_done: AtomicU64,
    /// Failures and errors so far.
    pub(crate) failures: AtomicU64,
    /// How many smaller setups the fuzzer has tried since it found a counterexample.
    pub(crate) shrink_attempts: AtomicU64,
}

impl Control {
    pub(crate) fn new(signal: Arc<AtomicUsize>) -> Self {
        Self { signal, ..Self::default() }
    }

    /// One that is stopped by the same signal.
    pub(crate) fn with_own_progress(&self) -> Self {
        Self::new(Arc::clone(&self.signal))
    }

    pub(crate) fn signal(&self) -> Option<Signal> {
        let number = self.signal.load(Relaxed);
        Signal::ALL.into_iter().find(|&signal| signal as usize == number)
    }

    /// Scaled up, so that it divides finely among the file's cases.
    pub(super) fn work_of(&self, file: &CaseFile) -> u64 {
        let metadata = self.is_watched.load(Relaxed).then(|| file.path.metadata().ok());
        metadata.flatten().map_or(0, |metadata| metadata.len().min(MAX_FILE_BYTES) << 10)
    }

    /// Shares `file`'s work among its `count` chosen cases. With none, it is all done at once.
    pub(super) fn work_of_each(&self, file: &CaseFile, count: usize) -> u64 {
        let work = self.work_of(file);
        if count == 0 {
            self.work_done.fetch_add(work, Relaxed);
        }
        work / count.max(1) as u64
    }

    pub(crate) fn note_case(&self, work: u64, is_failure: bool) {
        if is_failure {
            self.failures.fetch_add(1, Relaxed);
        }
        if self.is_watched.load(Relaxed) {
            self.cases_done.fetch_add(1, Relaxed);
            self.work_done.fetch_add(work, Relaxed);
        }
    }
}
