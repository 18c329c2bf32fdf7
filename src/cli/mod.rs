//! The command line: one file a command. Only this folder prints, or picks an exit code.

mod add;
mod audit;
mod bless;
mod case_files;
mod console;
mod diff;
mod flags;
mod fuzz;
mod generate;
mod grade;
mod init;
mod input;
mod invocation;
mod list;
mod merge;
mod next;
mod progress;
mod run;
mod setup;
mod show;
mod signals;
mod solve;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::Styles;
use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};
use console::Console;
use invocation::Invocation;
use setup::SetupFlags;

use crate::base::threads;
use crate::report::terminal::{BOLD, CYAN, GREEN};
use crate::results::RunOutcome;
use crate::settings::{Colour, CommandName, Key, Output, Settings, Value};

/// Runs YAML test cases for three puzzles, and judges programs that solve them
#[derive(Parser)]
#[command(
    name = "holmgang",
    version,
    max_term_width = 100,
    styles = Styles::styled().header(GREEN).usage(GREEN).literal(CYAN).placeholder(anstyle::Style::new()).valid(BOLD),
    after_help = "Examples:\n  holmgang init\n  holmgang run\n\n\
                  Exit codes: 0 nothing failed, 1 a case failed, 2 something couldn't be checked."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,

    /// The settings file [default: .config/holmgang.yaml, here or in a folder above]
    #[arg(long, global = true, value_name = "FILE", help_heading = "Settings")]
    config: Option<PathBuf>,

    /// Use no settings file. To undo one switch, list or optional value, give --no-NAME
    #[arg(long, global = true, conflicts_with_all = ["config", "profile"], help_heading = "Settings")]
    no_config: bool,

    /// Also use these settings from the file's `profiles`
    #[arg(long, global = true, value_name = "NAME", help_heading = "Settings")]
    profile: Option<String>,
}

/// Each holds only the arguments that are not settings. `settings/declared.rs` has the rest.
#[derive(Subcommand)]
enum Command {
    Run(run::RunCommand),
    List(list::ListCommand),
    Solve(solve::SolveCommand),
    Add(add::AddCommand),
    Bless(bless::BlessCommand),
    Gen(generate::GenCommand),
    Audit(audit::AuditCommand),
    Diff(diff::DiffCommand),
    Fuzz(fuzz::FuzzCommand),
    Grade(grade::GradeCommand),
    Merge(merge::MergeCommand),
    Init(init::InitCommand),
    /// Print the JSON Schema of a case file
    #[command(after_help = "Example:\n  holmgang schema > cases/holmgang.schema.json")]
    Schema,
    /// Print completions for a shell
    #[command(after_help = "Example:\n  holmgang completions bash > holmgang.bash")]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

fn definition() -> clap::Command {
    let with_flags = |command: clap::Command| match flags::command_named(command.get_name()) {
        Some(name) => flags::with_flags(command, name),
        None => command,
    };
    flags::with_flags(Arguments::command(), CommandName::Every)
        .mut_subcommands(with_flags)
        .mut_subcommand("solve", |solve| SetupFlags::with_examples(solve, "solve"))
        .mut_subcommand("add", |add| SetupFlags::with_examples(add, "add cases/mine.yaml"))
}

/// Why a command couldn't do its job. Each area has its own type, and only here are they words.
type Error = Box<dyn std::error::Error + Send + Sync>;

/// How a command went.
type Exit = Result<RunOutcome, Error>;

/// Runs the `holmgang` command on this process's arguments. It is all that the binary does.
///
/// It takes over the process: it prints and handles signals. On Linux it starts the current
/// executable again to supervise each program that it judges, so call it first thing in `main`.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     holmgang::command_line()
/// }
/// ```
pub fn command_line() -> ExitCode {
    if crate::process::supervise_if_asked() {
        return ExitCode::SUCCESS;
    }
    let typed_colour = typed_colour();
    let help_colour = match typed_colour {
        Colour::Auto => ColorChoice::Auto,
        Colour::Always => ColorChoice::Always,
        Colour::Never => ColorChoice::Never,
    };
    let matches = definition().color(help_colour).get_matches();
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let invocation = Invocation::new(&arguments, &matches);
    let settings = invocation.settings();

    let colour = settings.as_ref().map_or(typed_colour, |settings| settings.color);
    let console = &mut Console::new(colour);
    let exit =
        settings.and_then(|settings| arguments.command.start(&invocation, settings, console));
    ExitCode::from(match exit {
        Ok(RunOutcome::Passed) => 0,
        Ok(RunOutcome::Failed) => 1,
        Ok(RunOutcome::Error) => 2,
        Ok(RunOutcome::Interrupted(signal)) => 128 + signal as u8,
        Err(error) => {
            console.error(&error.to_string());
            2
        }
    })
}

/// clap prints help and errors while it parses, so it needs this flag before it has read it.
fn typed_colour() -> Colour {
    let mut colour = Colour::Auto;
    let mut words = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
    while let Some(word) = words.next() {
        let value = match word.strip_prefix("--color=") {
            Some(value) => value.to_owned(),
            None if word == "--color" => words.next().unwrap_or_default(),
            None => continue,
        };
        colour = Colour::parse(&value).unwrap_or(Colour::Auto);
    }
    colour
}

impl Command {
    fn start(
        &self,
        invocation: &Invocation<'_>,
        settings: Settings,
        console: &mut Console,
    ) -> Exit {
        let name = invocation.name;
        let has_flag = |key: Key| name.is_some_and(|name| key.flag().help_in(name).is_some());
        if has_flag(Key::format) && settings.format == Output::Json {
            console.reserve_stdout();
        }
        signals::install()?;
        // A `Suite` brings its own threads.
        let outcome = if has_flag(Key::jobs) && name != Some(CommandName::Run) {
            threads::pool(settings.threads())?
                .install(|| self.execute(invocation, settings, console))?
        } else {
            self.execute(invocation, settings, console)?
        };
        console.finish()?;
        Ok(outcome)
    }

    fn execute(
        &self,
        invocation: &Invocation<'_>,
        settings: Settings,
        console: &mut Console,
    ) -> Exit {
        match self {
            Self::Run(command) => command.execute(invocation, settings, console),
            Self::List(command) => command.execute(&settings, console),
            Self::Solve(command) => command.execute(&settings, console),
            Self::Add(command) => command.execute(&settings, console),
            Self::Bless(command) => command.execute(&settings, console),
            Self::Gen(command) => command.execute(&settings, console),
            Self::Audit(command) => command.execute(&settings, console),
            Self::Diff(command) => command.execute(&settings, console),
            Self::Fuzz(command) => command.execute(&settings, console),
            Self::Grade(command) => command.execute(settings, console),
            Self::Merge(command) => command.execute(&settings, console),
            Self::Init(command) => command.execute(console),
            Self::Schema => {
                console.data(|out| out.write_all(crate::author::schema().as_bytes()));
                Ok(RunOutcome::Passed)
            }
            Self::Completions { shell } => {
                // clap_complete panics if it can't write, so it writes to memory.
                let mut script = Vec::new();
                clap_complete::generate(*shell, &mut definition(), "holmgang", &mut script);
                console.data(|out| out.write_all(&script));
                Ok(RunOutcome::Passed)
            }
        }
    }
}
