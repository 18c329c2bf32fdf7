//! Running a suite from Rust.

use std::path::PathBuf;

use crate::control::Control;
use crate::results::Report;
use crate::run::Run;
use crate::settings::Settings;
use crate::solver::Engine;
use crate::suite::{Selection, discover};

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
        let mut settings = Settings::default();
        settings.seed = self.seed;
        let run = Run {
            solver: &Engine,
            settings: &settings,
            selection: Selection::default(),
            rerun: None,
            baseline: None,
            control: &Control::default(),
        };
        run.evaluate(discover(&self.paths))
    }
}
