//! `holmgang merge`.

use std::path::PathBuf;

use clap::Args;
use rayon::prelude::*;

use super::Exit;
use super::console::Console;
use super::options::Jobs;
use super::publish::Publish;
use crate::report::{Header, Report, json, merge};
use crate::suite::shown_path;

/// Join the reports of a run's shards, and exit as one whole run would
#[derive(Args)]
#[command(
    after_help = "Example:\n  holmgang run --shard 1/2 --report-dir reports/1\n  holmgang run --shard 2/2 --report-dir reports/2\n  holmgang merge reports/1/report.json reports/2/report.json"
)]
pub(super) struct MergeCommand {
    /// Every shard's report.json, or one whole run's to write it in other formats
    #[arg(value_name = "REPORT.json", required = true)]
    reports: Vec<PathBuf>,

    #[command(flatten)]
    jobs: Jobs,

    #[command(flatten)]
    publish: Publish,
}

impl MergeCommand {
    pub(super) fn execute(&self, console: &mut Console) -> Exit {
        self.publish.prepare(console)?;
        self.jobs.start()?;
        let parts: Vec<_> =
            self.reports.par_iter().map(|path| Ok((shown_path(path), json::read(path)?))).collect();
        let report = match parts.into_iter().collect::<Result<_, String>>().and_then(merge) {
            Ok(report) => report,
            Err(problem) if self.would_overwrite_input() => return Err(problem),
            // Red reports go out all the same, so that old green ones are not left in their place.
            Err(problem) => {
                Report::new(Header { problems: vec![problem], ..Header::default() }, Vec::new())
            }
        };
        Ok(self.publish.report(&report, console))
    }

    fn would_overwrite_input(&self) -> bool {
        let output = self.publish.json_path().canonicalize().ok();
        output.is_some() && self.reports.iter().any(|input| input.canonicalize().ok() == output)
    }
}
