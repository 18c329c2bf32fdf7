//! Finishing a run that was made in shards.

use std::path::PathBuf;

use rayon::prelude::*;

use super::{Finished, RunError, read_baseline};
use crate::judge::likely_faults;
use crate::report::folder::ReportFolder;
use crate::report::json;
use crate::results::{Report, merge};
use crate::settings::Settings;
use crate::suite::shown_path;

/// Joins the reports at `inputs`, holds the whole to the gates, and writes its reports.
pub(crate) fn merge_reports(inputs: &[PathBuf], settings: &Settings) -> Result<Finished, RunError> {
    settings.check_baseline()?;
    let folder = ReportFolder(&settings.report_dir);
    let pending = folder.begin_run(settings.formats()?, inputs, settings.baseline.as_deref());

    // An error takes the place of the old reports, unless one of them is the input.
    let report = match join(inputs) {
        Ok(mut report) => {
            match apply_gates(&mut report, settings) {
                Ok(()) => {}
                Err(error) if pending.is_redrawing => return Err(error),
                Err(error) => report.header.problems.push(error.to_string()),
            }
            report
        }
        Err(error) if pending.is_redrawing => return Err(error),
        Err(error) => Report::of_problem(error.to_string()),
    };
    let saved = pending.save(&report);
    Ok(Finished { report, saved })
}

fn join(inputs: &[PathBuf]) -> Result<Report, RunError> {
    let read: Vec<_> = inputs.par_iter().map(|path| json::read(path)).collect();
    let mut parts = Vec::new();
    for (path, report) in inputs.iter().zip(read) {
        parts.push((shown_path(path), report.map_err(RunError::Shard)?));
    }
    let mut report = merge(parts)?;
    report.header.likely_faults = likely_faults(&report);
    Ok(report)
}

fn apply_gates(report: &mut Report, settings: &Settings) -> Result<(), RunError> {
    report.header.min_cases = settings.min_cases.or(report.header.min_cases);
    report.check_min_cases();
    if let Some(baseline) = read_baseline(settings)? {
        baseline.compare(report, &[]);
    }
    Ok(())
}
