//! The command line: one file a command. Only this folder prints, or picks an exit code.

mod add;
mod audit;
mod bless;
mod console;
mod flags;
mod fuzz;
mod generate;
mod grade;
mod init;
mod list;
mod merge;
mod progress;
mod publish;
mod run;
mod setup;
mod signals;
mod solve;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::Styles;
use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};
use console::Console;
use setup::SetupFlags;

use crate::judge::Program;
use crate::process::Sandbox;
use crate::report::terminal::{BOLD, CYAN, GREEN};
use crate::results::RunOutcome;
use crate::settings::{Colour, Settings, SettingsFile, find_settings_file};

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

    /// When to use colour; `auto`, the default, follows the terminal and NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", value_parser = flags::choice::<Colour>(), help_heading = "Settings")]
    color: Option<Colour>,

    /// The settings file [default: .config/holmgang.yaml, here or in a folder above]
    #[arg(long, global = true, value_name = "FILE", help_heading = "Settings")]
    config: Option<PathBuf>,

    /// Use no settings file
    #[arg(long, global = true, conflicts_with_all = ["config", "profile"], help_heading = "Settings")]
    no_config: bool,

    /// Also use these settings from the file's `profiles`
    #[arg(long, global = true, value_name = "NAME", help_heading = "Settings")]
    profile: Option<String>,
}

#[derive(Subcommand)]
enum Command {
    Run(Box<run::RunCommand>),
    List(list::ListCommand),
    Solve(solve::SolveCommand),
    Add(add::AddCommand),
    Bless(bless::BlessCommand),
    Gen(generate::GenCommand),
    Audit(audit::AuditCommand),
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
    Arguments::command()
        .mut_subcommand("solve", |solve| SetupFlags::with_examples(solve, "solve"))
        .mut_subcommand("add", |add| SetupFlags::with_examples(add, "add cases/mine.yaml"))
}

/// How a command went. An error is a sentence that says why it couldn't do its job.
type Exit = Result<RunOutcome, String>;

/// Runs the `holmgang` command on this process's arguments. It is all that the binary does.
///
/// It takes over the process: it prints, handles signals and sets up rayon's global pool. On Linux
/// it starts the current executable again to supervise each program that it judges, so call it
/// first thing in `main`.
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
    let matches = definition().color(colour_of_help()).get_matches();
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let settings = arguments.settings();
    let colour = arguments.color.or(settings.as_ref().ok().map(|settings| settings.color));
    let console = &mut Console::new(colour.unwrap_or(Colour::Auto));

    let exit = settings.and_then(|mut settings| {
        signals::install().and_then(|()| arguments.command.execute(&mut settings, console))
    });
    let exit = exit.and_then(|outcome| console.finish().map(|()| outcome));
    ExitCode::from(match exit.inspect_err(|error| console.error(error)) {
        Ok(RunOutcome::Passed) => 0,
        Ok(RunOutcome::Failed) => 1,
        Ok(RunOutcome::Error) | Err(_) => 2,
        Ok(RunOutcome::Interrupted(signal)) => 128 + signal as u8,
    })
}

/// clap prints help and errors while it parses, so it needs this flag before it has read it.
fn colour_of_help() -> ColorChoice {
    let words: Vec<_> =
        std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let mut values = words.windows(2).filter_map(|pair| {
        if pair[0] == "--color" { Some(&*pair[1]) } else { pair[1].strip_prefix("--color=") }
    });
    values.next_back().and_then(|value| value.parse().ok()).unwrap_or_default()
}

impl Arguments {
    fn settings(&self) -> Result<Settings, String> {
        // These have no flag that a file could set, and must work when it is broken.
        let is_unused = self.no_config
            || matches!(
                self.command,
                Command::Schema | Command::Completions { .. } | Command::Init(_)
            );
        match (self.config.clone().or_else(find_settings_file), self.profile.as_deref()) {
            _ if is_unused => Ok(Settings::default()),
            (Some(path), profile) => SettingsFile { path: &path, profile }.read(),
            (None, Some(_)) => Err("`--profile` needs a settings file, but no .config/holmgang.yaml is here or in a folder above".to_owned()),
            (None, None) => Ok(Settings::default()),
        }
    }
}

impl Command {
    fn execute(&self, settings: &mut Settings, console: &mut Console) -> Exit {
        match self {
            Self::Run(command) => command.execute(settings, console),
            Self::List(command) => command.execute(settings, console),
            Self::Solve(command) => command.execute(settings, console),
            Self::Add(command) => command.execute(settings, console),
            Self::Bless(command) => command.execute(settings, console),
            Self::Gen(command) => command.execute(settings, console),
            Self::Audit(command) => command.execute(settings, console),
            Self::Fuzz(command) => command.execute(settings, console),
            Self::Grade(command) => command.execute(settings, console),
            Self::Merge(command) => command.execute(settings, console),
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

/// The program that `--solver` names, if any. A sandbox keeps `cases` and the reports from it.
fn program(settings: &Settings, cases: &[PathBuf]) -> Result<Option<Program>, String> {
    let Some(command) = &settings.solver else { return Ok(None) };
    let options = settings.program_options()?;
    let hidden = [cases, std::slice::from_ref(&settings.report_dir)].concat();
    let sandbox = options
        .sandbox
        .then(|| Sandbox::new(&hidden, options.memory_limit))
        .transpose()
        .map_err(|error| error.to_string())?;
    Program::from_command(command, options, sandbox.as_ref()).map(Some)
}
