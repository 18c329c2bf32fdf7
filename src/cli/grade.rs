//! `holmgang grade`.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use clap::Args;

use super::console::Console;
use super::flags::kind_parser;
use super::publish::{show_errors, show_writes};
use super::{Exit, progress, signals};
use crate::atomic::RemoveOnAbort;
use crate::grade::{Grader, Language, find_submissions};
use crate::process::{Sandbox, can_measure};
use crate::puzzle::Kind;
use crate::report::grades;
use crate::report::terminal::{DIM, outcome_label, paint};
use crate::results::load_errors;
use crate::settings::{Count, Output, Seconds, Settings};
use crate::suite::{LoadedSuite, Selection, discover, discover_shipped};
use crate::text::counted;

const DEFAULT_CPU_LIMIT: Seconds = Seconds(2.0);
const DEFAULT_MEMORY_LIMIT: Count = Count(512);

/// Build, judge and rank a folder of programs
#[derive(Args)]
#[command(
    after_help = "Example:\n  holmgang grade hydra submissions --points published=30,rules=70"
)]
pub(super) struct GradeCommand {
    /// The puzzle
    #[arg(ignore_case = true, value_parser = kind_parser())]
    kind: Kind,

    /// Source files, executables, or folders of them
    #[arg(value_name = "SUBMISSION", required = true)]
    submissions: Vec<PathBuf>,

    /// Run the programs as you, with your files and your network
    #[arg(long, conflicts_with = "sandbox")]
    no_sandbox: bool,
}

impl GradeCommand {
    /// Strangers' programs get limits and a sandbox unless the user says otherwise.
    fn with_defaults(&self, mut settings: Settings) -> Settings {
        if can_measure() {
            // Someone who allows a long time-out doesn't expect a shorter limit that they never gave.
            let cpu_limit = match settings.timeout {
                Some(timeout) if timeout.0 > DEFAULT_CPU_LIMIT.0 => timeout,
                _ => DEFAULT_CPU_LIMIT,
            };
            settings.cpu_limit.get_or_insert(cpu_limit);
            settings.memory_limit.get_or_insert(DEFAULT_MEMORY_LIMIT);
        }
        settings.sandbox = !self.no_sandbox;
        settings
    }

    pub(super) fn execute(&self, settings: Settings, console: &mut Console) -> Exit {
        let settings = &self.with_defaults(settings);
        let (options, control) = (settings.program_options()?, &signals::control());
        let outdated: Vec<_> =
            grades::paths(&settings.report_dir).into_iter().map(RemoveOnAbort::new).collect();

        let found = if settings.cases.is_empty() {
            discover_shipped(self.kind)
        } else {
            discover(&settings.cases)
        };
        let suite = LoadedSuite::load(
            found,
            &Selection { kinds: vec![self.kind.name().to_owned()], ..Selection::default() },
        );
        let errors = load_errors(&suite, false);
        let mut problems = Vec::from_iter(
            (!errors.is_empty())
                .then(|| format!("{} couldn't be read", counted(errors.len(), "case"))),
        );

        let hidden =
            [&self.submissions[..], &settings.cases, std::slice::from_ref(&settings.report_dir)]
                .concat();
        let sandbox =
            options.sandbox.then(|| Sandbox::new(&hidden, options.memory_limit)).transpose();
        let sandbox = sandbox
            .map_err(|error| {
                problems
                    .push(format!("{error}; or, if you trust the programs, give `--no-sandbox`"))
            })
            .ok()
            .flatten();
        let grader = Grader {
            kind: self.kind,
            seed: settings.seed,
            fuzz: settings.fuzz as usize,
            options,
            weights: &settings.points,
            sandbox: sandbox.as_ref(),
            control,
        };
        let submissions = find_submissions(&self.submissions, &Language::all(&settings.languages));
        let describe = || {
            let [done, all, answers] = [&control.work_done, &control.work, &control.cases_done]
                .map(|count| count.load(Relaxed));
            format!(
                "{done} of {} graded, {}",
                counted(all, "submission"),
                counted(answers, "answer")
            )
        };
        let grades =
            progress::showing(control, describe, || grader.grade(submissions, &suite, problems));

        let writes = grades::write_all(&grades, &settings.report_dir);
        drop(outdated);
        if settings.format == Output::Json {
            console.data(|out| grades::write_json(&grades, out));
        }
        grades::terminal(&grades).iter().for_each(|line| console.say(line));
        let warnings: Vec<_> = suite.warnings.iter().cloned().chain(grades.warnings()).collect();
        show_errors(&errors, &warnings, &grades.errors().collect::<Vec<_>>(), console);
        let outcome = show_writes(writes, grades.outcome(), false, console);
        let sandbox = if options.sandbox { "" } else { ", no sandbox" };
        let run = paint(DIM, format!("({:.2} s, seed {}{sandbox})", grades.seconds, grades.seed));
        console.say(&format!("{} {} {run}", outcome_label(outcome), grades.tally()));
        Ok(outcome)
    }
}
