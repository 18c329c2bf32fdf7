//! `holmgang fuzz`.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use clap::{Args, value_parser};

use super::add::add_to_file;
use super::console::Console;
use super::options::{Jobs, Judging};
use super::{Exit, progress, signals};
use crate::author::NewCase;
use crate::puzzle::Kind;
use crate::report::terminal::{DIM, GREEN, RED, paint};
use crate::report::{Protocol, Reason, RunOutcome};
use crate::runner::{Catch, Control, Find, Hunt, Orphans, Solver};
use crate::suite::shown_path;
use crate::text::{counted, grouped, joined, printable};

const DEFAULT_COUNT: u32 = 5000;

/// Find a small case that a program gets wrong
#[derive(Args)]
#[command(
    mut_arg("solver", |solver| solver.required(true)),
    after_help = "Example, with a program that thinks the Vikings always win:\n  holmgang fuzz wall --solver \"echo vikings\" --out cases/found.yaml"
)]
pub(super) struct FuzzCommand {
    /// The puzzle
    #[arg(ignore_case = true)]
    kind: Kind,

    /// How many setups to try at most
    #[arg(long, value_name = "N", default_value_t = DEFAULT_COUNT, value_parser = value_parser!(u32).range(1..))]
    count: u32,

    /// The same seed repeats the same hunt
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// A case file to append the find to
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    jobs: Jobs,

    #[command(flatten)]
    judging: Judging,
}

impl FuzzCommand {
    pub(super) fn execute(&self, console: &mut Console) -> Exit {
        self.jobs.start()?;
        let control = &Control::new(signals::catch()?);
        let _orphans = Orphans::adopt();
        let solver = &self.judging.solver()?.ok_or("`fuzz` needs `--solver`")?;

        let hunt =
            Hunt { kind: self.kind, count: self.count as usize, seed: self.seed, solver, control };
        let describe = || match control.shrink_attempts.load(Relaxed) {
            0 => format!("tried {}", counted(control.cases_done.load(Relaxed), "setup")),
            attempts => format!("found one; tried {}", counted(attempts, "smaller setup")),
        };
        let catch = progress::showing(control, describe, || hunt.run());
        solver.finish().inspect(|warning| console.warn(warning));

        let outcome = match catch {
            Catch::Found(find) => self.show(*find, solver, console).map(|()| RunOutcome::Failed)?,
            Catch::Nothing { tried, never_varies } => {
                if never_varies {
                    console.warn("the program never varies its choice on a tie, where the puzzle asks for a random one");
                }
                let tried = counted(tried, &format!("{} setup", self.kind.name()));
                console.say(&format!(
                    "{} the program got all {tried} right (seed {})",
                    paint(GREEN, "PASSED"),
                    self.seed
                ));
                RunOutcome::Passed
            }
            Catch::Halted => {
                solver.breakdown().map_or(Ok(()), Err)?;
                console.aside(&format!(
                    "{} the hunt was stopped before it found anything",
                    paint(RED, "INTERRUPTED")
                ));
                RunOutcome::Broken
            }
        };
        Ok(control.signal().map_or(outcome, RunOutcome::Interrupted))
    }

    /// All but the case itself is printed as comments, so that the output is a case file.
    fn show(&self, find: Find, solver: &Solver, console: &mut Console) -> Result<(), String> {
        let Find { task, failure, number, original, repeats } = find;
        let mut notes = failure.details.evidence().lines().map(String::from).collect::<Vec<_>>();
        if original != task.label() {
            notes.push(format!("shrunk from: {original}"));
        }
        notes.push(format!("to repeat this hunt: {}", printable(&self.repeating_command(solver))));
        let case =
            NewCase::new(task, None, self.seed).map_err(|undecided| undecided.to_string())?;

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
        failure
            .reason
            .first_case_hint(solver.options.keep_alive && number == 1)
            .inspect(|hint| console.hint(hint));
        if number == 1 && matches!(failure.reason, Reason::Crash | Reason::Unreadable) {
            console
                .hint("it failed on the very first setup, so check the command and `--protocol`");
        }
        match &self.out {
            Some(path) if case.is_in(path) => {
                console.say(&format!("{} already has this case", printable(&shown_path(path))))
            }
            Some(path) => add_to_file(path, case, console)?,
            None => {}
        }
        Ok(())
    }

    fn repeating_command(&self, solver: &Solver) -> String {
        let (options, command) =
            (solver.options, shlex::try_quote(&solver.command).unwrap_or_default());
        let flags = [
            (
                true,
                format!(
                    "holmgang fuzz {} --solver {command} --seed {}",
                    self.kind.name(),
                    self.seed
                ),
            ),
            (self.count != DEFAULT_COUNT, format!("--count {}", self.count)),
            (options.protocol == Protocol::Text, "--protocol text".to_owned()),
            (options.keep_alive, "--keep-alive".to_owned()),
            (options.extended, "--extended".to_owned()),
            (
                options.timeout != super::options::DEFAULT_TIMEOUT,
                format!("--timeout {}", options.timeout),
            ),
        ];
        joined(flags.into_iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag), " ")
    }
}
