//! Running a suite from Rust.

use std::path::PathBuf;

use crate::judge::{Control, Run};
use crate::results::Report;
use crate::suite::discover;

/// Case files to run. The [crate's page](crate) has an example.
#[derive(Clone, Debug)]
pub struct Suite {
    paths: Vec<PathBuf>,
    seed: u64,
}

impl Suite {
    /// The cases in `paths`, each of which is a file, a directory or `FILE:LINE`.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { paths: paths.into_iter().map(Into::into).collect(), seed: 0 }
    }

    /// Sets the seed that picks among right answers. The default is 0. No verdict depends on it.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Loads and evaluates every case on rayon's current pool.
    ///
    /// This can't fail: whatever can't be read is an error in the report.
    pub fn run(&self) -> Report {
        Run { seed: self.seed, ..Run::default() }
            .execute(discover(&self.paths), &Control::default())
    }
}
