//! `holmgang fuzz`.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use clap::Args;
use serde::Serialize;

use super::case_files::add_to_file;
use super::console::Console;
use super::flags::kind_parser;
use super::{Error, Exit, progress, signals};
use crate::base::paths::shown_path;
use crate::base::text::{counted, grouped, printable, shown};
use crate::judge::{Counterexample, FuzzResult, Fuzzer, NEVER_VARIES, StoredCounterexample};
use crate::puzzle::Kind;
use crate::report::terminal::{DIM, GREEN, RED, paint, worst_answer};
use crate::report::{hints, json};
use crate::results::{Diagnosis, Reason, RunOutcome, Usage};
use crate::run::named_in;
use crate::settings::{CommandName, Count, DEFAULT_FUZZ_COUNT, Output, Settings};
use crate::suite::{CaseFile, NewCase};

const DEFAULT_COUNT: Count = Count(DEFAULT_FUZZ_COUNT);

/// Find a small case that a program gets wrong
#[derive(Args)]
#[command(
    after_help = "Example, with a program that thinks the Vikings always win:\n  holmgang fuzz wall --solver \"echo vikings\" --out cases/found.yaml"
)]
pub(super) struct FuzzCommand {
    /// The puzzle
    #[arg(ignore_case = true, value_parser = kind_parser())]
    kind: Kind,

    /// A case file to append the counterexample to
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
#[error("`fuzz` needs `--solver` or `--function`, to know what to try")]
struct NoSolver;

/// What `--format json` prints.
#[derive(Serialize)]
struct FuzzJson {
    kind: &'static str,
    seed: u64,
    verdict: &'static str,
    tried: Option<usize>,
    never_varies: bool,
    counterexample: Option<StoredCounterexample>,
    #[serde(flatten)]
    diagnosis: Diagnosis,
    usage: Option<Usage>,
}

impl FuzzCommand {
    pub(super) fn execute(&self, settings: &Settings, console: &mut Console) -> Exit {
        let control = &signals::control();
        let solver = named_in(settings, &settings.paths())?.ok_or(NoSolver)?;
        let fuzzer = Fuzzer {
            solver: &*solver,
            control,
            kind: self.kind,
            count: settings.count.unwrap_or(DEFAULT_COUNT).0 as usize,
            seed: settings.seed,
            max_shrink_attempts: Fuzzer::MAX_SHRINK_ATTEMPTS,
            is_strict: settings.strict,
        };
        let describe = || match control.shrink_attempts.load(Relaxed) {
            0 => format!("tried {}", counted(control.cases_done.load(Relaxed), "setup")),
            attempts => format!("found one; tried {}", counted(attempts, "smaller setup")),
        };
        let result = progress::showing(control, describe, || fuzzer.run());

        let summary = solver.summary();
        for warning in &summary.warnings {
            console.warn(warning);
        }
        let outcome = match (control.signal(), &result) {
            (Some(signal), _) => RunOutcome::Interrupted(signal),
            (None, FuzzResult::Passed { .. }) => RunOutcome::Passed,
            (None, FuzzResult::Failed(_)) => RunOutcome::Failed,
            (None, FuzzResult::Halted) => RunOutcome::Error,
        };
        if settings.format == Output::Json {
            let json = self.json(&result, outcome, settings.seed, summary.usage);
            console.data(|out| json::print(&json, out));
        }
        match result {
            FuzzResult::Passed { tried, never_varies } => {
                if never_varies {
                    console.warn(&format!("{NEVER_VARIES}; `--strict` makes that a failure"));
                }
                self.show_passed(tried, settings.seed, summary.usage, console);
            }
            FuzzResult::Failed(found) => self.show_failed(&found, settings, console)?,
            FuzzResult::Halted => match solver.fatal_error() {
                Some(error) => console.error(&error.to_string()),
                None => console.aside(&format!(
                    "{} fuzzing was stopped before it found anything",
                    paint(RED, "INTERRUPTED")
                )),
            },
        }
        Ok(outcome)
    }

    fn json(
        &self,
        result: &FuzzResult,
        outcome: RunOutcome,
        seed: u64,
        usage: Option<Usage>,
    ) -> FuzzJson {
        let mut json = FuzzJson {
            kind: self.kind.name(),
            seed,
            verdict: outcome.word(),
            tried: None,
            never_varies: false,
            counterexample: None,
            diagnosis: Diagnosis::default(),
            usage,
        };
        match result {
            FuzzResult::Passed { tried, never_varies } => {
                json.tried = Some(*tried);
                json.never_varies = *never_varies;
            }
            FuzzResult::Failed(found) => {
                json.tried = Some(found.number);
                json.never_varies = found.never_varies;
                json.counterexample = Some(StoredCounterexample::new(found, seed));
                json.diagnosis = found.diagnosis.clone();
            }
            FuzzResult::Halted => {}
        }
        json
    }

    fn show_passed(&self, tried: usize, seed: u64, usage: Option<Usage>, console: &mut Console) {
        let setups = counted(tried, &format!("{} setup", self.kind.name()));
        let mut facts = format!("seed {seed}");
        if let Some(usage) = usage {
            facts += &format!("; {}", worst_answer(usage));
        }
        let label = paint(GREEN, "PASSED");
        console.say(&format!("{label} the program got all {setups} right ({facts})"));
    }

    /// All but the case itself is printed as comments, so that the output is a case file.
    fn show_failed(
        &self,
        found: &Counterexample,
        settings: &Settings,
        console: &mut Console,
    ) -> Result<(), Error> {
        let case = NewCase::new(found.setup.duplicate(), None, settings.seed)?;
        let reason = found.failure.reason;
        let headline = format!("# FAILED on setup {} ({}):", grouped(found.number), reason.word());
        console.say(&format!("{} {}", paint(RED, headline), printable(&found.failure.message)));
        for note in self.notes(found, settings) {
            console.say(&format!("{} {note}", paint(DIM, "#")));
        }
        console.say(&case.to_yaml(0));

        console.reserve_stdout();
        if !found.repeats {
            console.warn(
                "the program didn't fail in the same way when it was asked again, so it is flaky",
            );
        }
        if found.failure.depends_on_others {
            console.warn("this failure depends on earlier calls, so the case alone may pass; use the command above to repeat it");
        }
        if found.number == 1 {
            if let Some(hint) =
                hints::for_first_case(reason, settings.keep_alive && settings.solver.is_some())
            {
                console.hint(hint);
            }
            if settings.solver.is_some() && matches!(reason, Reason::Crash | Reason::Unreadable) {
                console.hint(
                    "it failed on the very first setup, so check the command and `--protocol`",
                );
            }
        }
        let Some(path) = &self.out else { return Ok(()) };
        if case.twin(&CaseFile::at(path).load()).is_some() {
            console.say(&format!("{} already has this case", printable(&shown_path(path))));
        } else {
            add_to_file(path, &[case], console)?;
        }
        Ok(())
    }

    fn notes(&self, found: &Counterexample, settings: &Settings) -> Vec<String> {
        let mut notes: Vec<_> =
            found.failure.details.evidence().lines().map(String::from).collect();
        notes.extend(hints::for_diagnosis(&found.diagnosis, [found.failure.reason].into_iter()));
        if !found.diagnosis.keeps_state {
            notes
                .extend(found.answer.as_ref().and_then(|answer| answer.advice()).map(String::from));
        }
        if found.original != found.setup.label() {
            notes.push(format!("shrunk from: {}", shown(&found.original, 200)));
        }
        let flags = settings.flags_to_repeat(CommandName::Fuzz);
        let command = format!("holmgang fuzz {} {flags}", self.kind.name());
        notes.push(format!("to repeat this: {}", printable(&command)));
        notes
    }
}
