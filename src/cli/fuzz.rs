//! `holmgang fuzz`.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use clap::Args;
use serde_json::json;

use super::case_files::add_to_file;
use super::console::Console;
use super::flags::kind_parser;
use super::{Exit, progress, signals};
use crate::author::NewCase;
use crate::grade::StoredCounterexample;
use crate::judge::{Contestant, Counterexample, FuzzResult, Fuzzer, NEVER_VARIES, Program};
use crate::puzzle::Kind;
use crate::report::terminal::{DIM, GREEN, RED, paint};
use crate::report::{hints, json};
use crate::results::{Reason, RunOutcome};
use crate::settings::{CommandName, Output, Settings};
use crate::suite::{CaseFile, shown_path};
use crate::text::{counted, grouped, joined, printable, shorten};

const DEFAULT_COUNT: u64 = 5000;
const MAX_SHRINK_ATTEMPTS: u64 = 2000;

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

impl FuzzCommand {
    pub(super) fn execute(&self, settings: &Settings, console: &mut Console) -> Exit {
        let control = &signals::control();
        let program =
            &super::program(settings, &settings.paths())?.ok_or("`fuzz` needs `--solver`")?;
        let fuzzer = Fuzzer {
            kind: self.kind,
            count: settings.count.map_or(DEFAULT_COUNT, |count| count.0) as usize,
            seed: settings.seed,
            max_shrink_attempts: MAX_SHRINK_ATTEMPTS,
            is_strict: settings.strict,
            contestant: Contestant::Program(program),
            control,
        };
        let describe = || match control.shrink_attempts.load(Relaxed) {
            0 => format!("tried {}", counted(control.cases_done.load(Relaxed), "setup")),
            attempts => format!("found one; tried {}", counted(attempts, "smaller setup")),
        };
        let result = progress::showing(control, describe, || fuzzer.run());
        program.warnings().iter().for_each(|warning| console.warn(warning));
        let (outcome, tried, found) = match &result {
            FuzzResult::Passed { tried, .. } => (RunOutcome::Passed, Some(*tried), None),
            FuzzResult::Failed(found) => (RunOutcome::Failed, Some(found.number), Some(&**found)),
            FuzzResult::Halted => (RunOutcome::Error, None, None),
        };
        let outcome = control.signal().map_or(outcome, RunOutcome::Interrupted);
        if settings.format == Output::Json {
            let verdict = json!({
                "kind": self.kind.name(),
                "seed": settings.seed,
                "verdict": outcome.word(),
                "tried": tried,
                "never_varies": matches!(result, FuzzResult::Passed { never_varies: true, .. }) || found.is_some_and(|it| it.failure.message == NEVER_VARIES),
                "counterexample": found.map(|found| StoredCounterexample::new(found, settings.seed)),
                "likely_faults": found.map_or(&[][..], |found| &found.likely_faults),
                "usage": program.worst_usage(),
            });
            console.data(|out| json::print(&verdict, out));
        }

        match result {
            FuzzResult::Failed(found) => self.show(*found, settings, program, console)?,
            FuzzResult::Passed { tried, never_varies } => {
                if never_varies {
                    console.warn(&format!("{NEVER_VARIES}; `--strict` makes that a failure"));
                }
                let usage = program.worst_usage().map(|it| {
                    format!(
                        "; worst answer: {:.3} s of CPU, {:.1} MiB",
                        it.cpu_seconds, it.peak_mib
                    )
                });
                let (label, tried) = (
                    paint(GREEN, "PASSED"),
                    counted(tried, &format!("{} setup", self.kind.name())),
                );
                console.say(&format!(
                    "{label} the program got all {tried} right (seed {}{})",
                    settings.seed,
                    usage.unwrap_or_default()
                ));
            }
            FuzzResult::Halted => {
                program.start_error().map_or(Ok(()), Err)?;
                console.aside(&format!(
                    "{} fuzzing was stopped before it found anything",
                    paint(RED, "INTERRUPTED")
                ));
            }
        }
        Ok(outcome)
    }

    /// All but the case itself is printed as comments, so that the output is a case file.
    fn show(
        &self,
        found: Counterexample,
        settings: &Settings,
        program: &Program,
        console: &mut Console,
    ) -> Result<(), super::Error> {
        let Counterexample { setup, failure, number, original, repeats, likely_faults, .. } = found;
        let mut notes = failure.details.evidence().lines().map(String::from).collect::<Vec<_>>();
        notes.extend(hints::for_likely_faults(&likely_faults));
        if original != setup.label() {
            notes.push(format!("shrunk from: {}", printable(&shorten(&original, 200))));
        }
        let flags = settings.flags_to_repeat(CommandName::Fuzz);
        notes.push(format!(
            "to repeat this: holmgang fuzz {} {}",
            self.kind.name(),
            printable(&flags)
        ));
        let case =
            NewCase::new(setup, None, settings.seed).map_err(|undecided| undecided.to_string())?;

        let headline =
            format!("# FAILED on setup {} ({}):", grouped(number), failure.reason.word());
        console.say(&format!("{} {}", paint(RED, headline), printable(&failure.message)));
        console.say(&joined(notes.iter().map(|note| format!("{} {note}", paint(DIM, "#"))), "\n"));
        console.say(&case.to_yaml(0));

        console.reserve_stdout();
        if !repeats {
            console.warn(
                "the program didn't fail in the same way when it was asked again, so it is flaky",
            );
        }
        hints::for_first_case(failure.reason, program.options.keep_alive && number == 1)
            .inspect(|hint| console.hint(hint));
        if number == 1 && matches!(failure.reason, Reason::Crash | Reason::Unreadable) {
            console
                .hint("it failed on the very first setup, so check the command and `--protocol`");
        }
        match &self.out {
            Some(path) if case.twin(&CaseFile::at(path).load()).is_some() => {
                console.say(&format!("{} already has this case", printable(&shown_path(path))))
            }
            Some(path) => drop(add_to_file(path, &[case], console)?),
            None => {}
        }
        Ok(())
    }
}
