//! `holmgang audit`.

use std::path::{Path, PathBuf};

use clap::Args;
use rustc_hash::FxHashSet;

use super::add::add_to_file;
use super::console::Console;
use super::flags::{FormatFlag, JobsFlag, SelectFlags, set};
use super::generate::write_new_file;
use super::publish::{append_job_summary, show_errors, show_writes};
use super::{Exit, progress, signals};
use crate::author::NewCase;
use crate::judge::{Audit, load_errors};
use crate::report::audit::AuditReport;
use crate::report::json;
use crate::report::terminal::outcome_label;
use crate::results::RunOutcome;
use crate::settings::{Output, Percent, Settings};
use crate::suite::{CaseFile, LoadedSuite, SuiteCase, discover, shown_path};
use crate::text::counted;

const FILL_TAG: &str = "audit";

/// Check which known faults the cases would catch in a program
#[derive(Args)]
#[command(
    after_help = "Examples:\n  holmgang audit --fill cases/filled.yaml\n  holmgang audit --kind wall --format json"
)]
pub(super) struct AuditCommand {
    /// Append a small case for each missed fault to this file
    #[arg(long, value_name = "FILE")]
    fill: Option<PathBuf>,

    /// Write a few cases that catch the same faults into this new file
    #[arg(long, value_name = "FILE", conflicts_with = "fill")]
    minimal: Option<PathBuf>,

    /// Exit 0 at or above this score [default: 100]
    #[arg(long, value_name = "PERCENT")]
    min_score: Option<Percent>,

    /// Count the faults and cases that lie beyond the published puzzles
    #[arg(long)]
    extended: bool,

    /// Picks among right answers for new cases; the result doesn't depend on it
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    format: FormatFlag,

    #[command(flatten)]
    jobs: JobsFlag,

    #[command(flatten)]
    select: SelectFlags,
}

impl AuditCommand {
    pub(super) fn execute(&self, settings: &mut Settings, console: &mut Console) -> Exit {
        set(&mut settings.seed, self.seed);
        set(&mut settings.min_score, self.min_score);
        // No known fault is about a variant.
        (settings.extended, settings.variants) = (settings.extended || self.extended, false);
        self.format.apply(settings, console);
        self.select.apply(settings);
        self.jobs.apply(settings)?;

        let (control, paths) = (&signals::control(), settings.paths());
        let suite = LoadedSuite::load(discover(&paths), &settings.selection(&paths));
        let audit = Audit::new(&suite, settings.scope(), control);
        let (findings, minimal) = progress::showing(
            control,
            || "auditing".to_owned(),
            || (audit.findings(), self.minimal.as_ref().map(|path| (path, audit.minimal()))),
        );
        if let Some(signal) = control.signal() {
            return Ok(RunOutcome::Interrupted(signal));
        }
        let errors = load_errors(&suite, false);
        let mut problems = suite.problems.clone();
        problems.extend(findings.is_empty().then(|| "no case was selected".to_owned()));
        show_errors(&errors, &suite.warnings, &problems, console);
        problems.extend(
            (!errors.is_empty())
                .then(|| format!("{} couldn't be read", counted(errors.len(), "case"))),
        );

        let filled;
        let mut report = AuditReport { findings, repeats: suite.repeats() };
        if let Some(path) = self.fill.as_deref().filter(|_| problems.is_empty()) {
            filled = fill(path, &report, settings, console)?;
            let (file, entries) = &filled;
            for finding in report.findings.iter_mut().filter(|it| it.caught_by.is_none()) {
                let mut added = entries
                    .iter()
                    .filter_map(|entry| Some(SuiteCase { file, entry, case: entry.case()? }));
                finding.caught_by = finding
                    .suggestion
                    .take()
                    .and_then(|setup| added.find(|it| it.case.setup.write() == setup.write()));
            }
        }
        if let Some((path, cases)) = minimal.filter(|_| problems.is_empty()) {
            write_minimal(path, &cases, settings.seed, console)?;
        }
        Ok(self.show(&report, &problems, settings, console))
    }

    fn show(
        &self,
        report: &AuditReport<'_>,
        problems: &[String],
        settings: &Settings,
        console: &mut Console,
    ) -> RunOutcome {
        let score = report.score(None);
        let outcome = match score.percent() >= settings.min_score.0 {
            _ if !problems.is_empty() => RunOutcome::Error,
            true => RunOutcome::Passed,
            false => RunOutcome::Failed,
        };
        let summary = append_job_summary(|out| {
            out.write_all(report.markdown(outcome == RunOutcome::Passed).as_bytes())
        });
        let outcome = show_writes(summary.into_iter().collect(), outcome, true, console);
        match settings.format {
            Output::Json => console.data(|out| json::print(&report.json(problems), out)),
            Output::Human => report.terminal().iter().for_each(|line| console.say(line)),
        }
        if score.caught < score.total && self.fill.is_none() {
            console.hint("`--fill FILE` adds a case for each missed fault");
        }
        console.say(&format!("{} {}", outcome_label(outcome), score.text()));
        outcome
    }
}

/// Returns the file, with the cases that were added to it.
fn fill(
    path: &Path,
    report: &AuditReport<'_>,
    settings: &Settings,
    console: &mut Console,
) -> Result<(CaseFile, Vec<crate::suite::Entry>), String> {
    let file = CaseFile::at(path);
    let mut names: FxHashSet<_> = file.load().into_iter().map(|entry| entry.name).collect();
    let mut cases = Vec::<NewCase>::new();
    for (fault, setup) in report.missed().filter_map(|it| Some((it.fault, it.suggestion.as_ref()?)))
    {
        // One case may be the smallest for several faults.
        if let Some(same) = cases.iter_mut().find(|case| case.setup.write() == setup.write()) {
            same.description
                .get_or_insert_default()
                .push_str(&format!(" Also one that {}.", fault.summary));
            continue;
        }
        let name = unique_name(&format!("catches {}", fault.id), &mut names);
        let mut case = NewCase::new(setup.duplicate(), Some(name), settings.seed)
            .map_err(|error| error.to_string())?;
        (case.description, case.tags) =
            (Some(format!("Fails a program that {}.", fault.summary)), vec![FILL_TAG.to_owned()]);
        cases.push(case);
    }
    let added = if cases.is_empty() { Vec::new() } else { add_to_file(path, &cases, console)? };
    let is_audited = |paths: Vec<PathBuf>| {
        discover(&paths)
            .files
            .iter()
            .any(|it| Some(&it.real_path) == path.canonicalize().ok().as_ref())
    };
    if !added.is_empty() && !is_audited(settings.paths()) {
        console.warn(&format!(
            "{} is outside the paths that were audited, so give it as a path from now on",
            shown_path(path)
        ));
    }
    Ok((file, added))
}

fn write_minimal(
    path: &Path,
    chosen: &[SuiteCase<'_>],
    seed: u64,
    console: &mut Console,
) -> Result<(), String> {
    let (mut names, mut text) = (FxHashSet::default(), "# Chosen by `holmgang audit --minimal`. It is weaker than the whole suite against unknown faults.\ncases:\n".to_owned());
    for SuiteCase { entry, case, .. } in chosen {
        let (setup, name) = (case.setup.duplicate(), Some(unique_name(&entry.name, &mut names)));
        let mut new = match case.expect.as_ref().filter(|_| case.xfail.is_none()) {
            Some(expect) => NewCase::expecting(setup, name, expect),
            None => NewCase::new(setup, name, seed).map_err(|error| error.to_string())?,
        };
        (new.description, new.tags) =
            (case.description.clone(), entry.tags.iter().map(|tag| tag.to_string()).collect());
        text += &(new.to_yaml(2) + "\n");
    }
    if chosen.is_empty() {
        return Err(
            "no case catches any fault, so there is nothing for `--minimal` to write".to_owned()
        );
    }
    write_new_file(path, |out| out.write_all(text.as_bytes()).map(|()| chosen.len()), console)
}

fn unique_name(name: &str, taken: &mut FxHashSet<String>) -> String {
    let mut numbered =
        std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name} ({number})")));
    numbered.find(|name| taken.insert(name.clone())).unwrap_or_default()
}
