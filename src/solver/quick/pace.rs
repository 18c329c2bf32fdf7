//! How many cases to put in the next batch.

const SMALLEST_BATCH: usize = 2;
const MAX_ALONE: usize = 64;

pub(super) struct Pace {
    pub(super) size: usize,
    /// How many cases are still to be asked alone, before a batch is tried again.
    alone: usize,
    /// How many that will be after the next of the smallest batches fails.
    next_alone: usize,
}

impl Pace {
    pub(super) fn new(size: usize) -> Self {
        Self { size, alone: 0, next_alone: 1 }
    }

    /// `None` if the next of `waiting` cases is to be asked alone.
    pub(super) fn next_batch(&mut self, waiting: usize) -> Option<usize> {
        if self.alone > 0 {
            self.alone -= 1;
            return None;
        }
        (waiting >= SMALLEST_BATCH).then(|| waiting.min(self.size))
    }

    /// A batch of `size` cases took this `share` of the time that one answer may take.
    pub(super) fn succeeded(&mut self, size: usize, share: f64) {
        self.next_alone = (self.next_alone / 2).max(1);
        if share < 0.125 {
            self.size = self.size.max(4 * size);
        } else if share < 0.3 {
            self.size = self.size.max(2 * size);
        }
    }

    /// Where small batches keep failing, they are tried less and less often.
    pub(super) fn failed(&mut self, size: usize) {
        self.size = (size / 4).max(SMALLEST_BATCH);
        if size == SMALLEST_BATCH {
            self.alone = self.next_alone;
            self.next_alone = (2 * self.next_alone).min(MAX_ALONE);
        }
    }
}
