//! The command line: one file a command. Only this folder prints, or picks an exit code.

mod add;
mod bless;
mod console;
mod fuzz;
mod generate;
mod init;
mod list;
mod merge;
mod options;
mod progress;
mod publish;
mod run;
mod setup;
mod signals;
mod solve;
mod watch;

use std::process::ExitCode;

use clap::builder::Styles;
use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::report::RunOutcome;
use crate::report::terminal::{BOLD, CYAN, GREEN};
use console::Console;
use setup::SetupFlags;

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

    /// When to use colour; `auto` follows the terminal and NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 900)]
    color: ColorChoice,
}

#[derive(Subcommand)]
enum Command {
    Run(Box<run::RunCommand>),
    List(list::ListCommand),
    Solve(solve::SolveCommand),
    Add(add::AddCommand),
    Bless(bless::BlessCommand),
    Gen(generate::GenCommand),
    Fuzz(fuzz::FuzzCommand),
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
    Arguments::command()
        .mut_subcommand("solve", |solve| SetupFlags::with_examples(solve, "solve"))
        .mut_subcommand("add", |add| SetupFlags::with_examples(add, "add cases/mine.yaml"))
}

/// How a command went. An error is a sentence that says why it couldn't do its job.
type Exit = Result<RunOutcome, String>;

/// Runs the `holmgang` command on this process's arguments. It is all that the binary does.
///
/// It takes over the process: it prints, handles signals and sets up rayon's global pool.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     holmgang::command_line()
/// }
/// ```
pub fn command_line() -> ExitCode {
    let Arguments { command, color } = Arguments::from_arg_matches(&definition().get_matches())
        .unwrap_or_else(|error| error.exit());
    let console = &mut Console::new(color);
    let exit = match command {
        Command::Run(command) => command.execute(console),
        Command::List(command) => command.execute(console),
        Command::Solve(command) => command.execute(console),
        Command::Add(command) => command.execute(console),
        Command::Bless(command) => command.execute(console),
        Command::Gen(command) => command.execute(console),
        Command::Fuzz(command) => command.execute(console),
        Command::Merge(command) => command.execute(console),
        Command::Init(command) => command.execute(console),
        Command::Schema => {
            console.data(|out| out.write_all(crate::author::schema().as_bytes()));
            Ok(RunOutcome::Passed)
        }
        Command::Completions { shell } => {
            // clap_complete panics if it can't write, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut definition(), "holmgang", &mut script);
            console.data(|out| out.write_all(&script));
            Ok(RunOutcome::Passed)
        }
    };
    let exit = exit.and_then(|outcome| console.finish().map(|()| outcome));
    ExitCode::from(match exit.inspect_err(|error| console.error(error)) {
        Ok(RunOutcome::Passed) => 0,
        Ok(RunOutcome::Failed) => 1,
        Ok(RunOutcome::Broken) | Err(_) => 2,
        Ok(RunOutcome::Interrupted(signal)) => 128 + signal as u8,
    })
}
