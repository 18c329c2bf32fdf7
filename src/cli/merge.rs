//! `holmgang merge`.

use std::path::PathBuf;

use clap::Args;
use rayon::prelude::*;

use super::Exit;
use super::console::Console;
use super::publish::Publisher;
use crate::judge::likely_faults;
use crate::report::json;
use crate::results::{Report, merge};
use crate::settings::Settings;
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
}

impl MergeCommand {
    pub(super) fn execute(&self, settings: &Settings, console: &mut Console) -> Exit {
        settings.check_baseline()?;
        let publisher = Publisher::new(settings, &self.reports, console)?;
        let parts: Vec<_> =
            self.reports.par_iter().map(|path| Ok((shown_path(path), json::read(path)?))).collect();
        let merged = parts.into_iter().collect::<Result<_, String>>().and_then(merge);
        let (mut report, baseline) = match (merged, publisher.baseline()) {
            (Err(problem), _) | (_, Err(problem)) if publisher.is_redrawing() => {
                return Err(problem.into());
            }
            (Err(problem), _) => {
                return Ok(publisher.publish(&Report::of_problem(problem), console));
            }
            (Ok(report), baseline) => (report, baseline),
        };
        report.header.min_cases = settings.min_cases.or(report.header.min_cases);
        report.check_min_cases();
        report.header.likely_faults = likely_faults(&report);
        match baseline {
            Ok(baseline) => {
                baseline.into_iter().for_each(|baseline| baseline.compare(&mut report, &[]))
            }
            Err(problem) => report.header.problems.push(problem),
        }
        Ok(publisher.publish(&report, console))
    }
}
