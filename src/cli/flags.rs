//! Flags that several commands share. Each group only overrides the settings that it is given.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::puzzle::Kind;
use crate::results::RequestFormat;
use crate::settings::{Choice, Count, Jobs, Output, ReportChoice, Seconds, Settings};

/// Lists the words in the help and in completions.
pub(super) fn choice<C: Choice + std::str::FromStr<Err = String> + Send + Sync + 'static>()
-> impl TypedValueParser<Value = C> {
    PossibleValuesParser::new(C::choices().into_iter().map(|(word, _)| word))
        .try_map(|word| word.parse::<C>())
}

pub(super) fn set<T>(setting: &mut T, flag: Option<T>) {
    if let Some(value) = flag {
        *setting = value;
    }
}

pub(super) fn set_list<T: Clone>(setting: &mut Vec<T>, flag: &[T]) {
    set(setting, (!flag.is_empty()).then(|| flag.to_vec()));
}

#[derive(Args)]
pub(super) struct SelectFlags {
    /// Files, directories, or FILE:LINE for one case [default: cases]
    #[arg(value_name = "PATH")]
    pub(super) paths: Vec<PathBuf>,

    /// Only this puzzle; repeat for any of several
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = choice::<Kind>(), help_heading = "Selecting")]
    kind: Vec<Kind>,

    /// Only cases with this tag; repeat for any of several
    #[arg(long, value_name = "TAG", help_heading = "Selecting")]
    tag: Vec<String>,

    /// Make repeats of --tag mean all of them
    #[arg(long, help_heading = "Selecting")]
    all_tags: bool,

    /// Leave out cases with this tag
    #[arg(long, value_name = "TAG", help_heading = "Selecting")]
    exclude_tag: Vec<String>,

    /// Only cases whose name holds this text; repeat for any of several
    #[arg(long, value_name = "TEXT", help_heading = "Selecting")]
    filter: Vec<String>,
}

impl SelectFlags {
    pub(super) fn apply(&self, settings: &mut Settings) {
        set_list(&mut settings.paths, &self.paths);
        set_list(&mut settings.kind, &self.kind);
        set_list(&mut settings.tag, &self.tag);
        set_list(&mut settings.exclude_tag, &self.exclude_tag);
        set_list(&mut settings.filter, &self.filter);
        settings.all_tags |= self.all_tags;
    }
}

#[derive(Args)]
pub(super) struct JobsFlag {
    /// How many threads to use [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<Jobs>,
}

impl JobsFlag {
    /// Starts the threads too.
    pub(super) fn apply(&self, settings: &mut Settings) -> Result<(), String> {
        settings.jobs = self.jobs.or(settings.jobs);
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(settings.jobs.map_or(0, |jobs| jobs.0));
        // A thread that waits on one file's cases takes up other files meanwhile, on the same stack.
        pool.stack_size(32 << 20)
            .build_global()
            .map_err(|error| format!("threads can't be started: {error}; try a smaller `--jobs`"))
    }
}

#[derive(Args)]
pub(super) struct FormatFlag {
    /// With `json`, standard output holds JSON alone [default: human]
    #[arg(long, global = true, value_name = "FORMAT", value_parser = choice::<Output>())]
    format: Option<Output>,
}

impl FormatFlag {
    pub(super) fn apply(&self, settings: &mut Settings, console: &mut super::Console) {
        set(&mut settings.format, self.format);
        if settings.format == Output::Json {
            console.reserve_stdout();
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Reporting")]
pub(super) struct ReportFlags {
    /// Which reports to write, separated by commas [default: json,junit,html]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true, value_parser = choice::<ReportChoice>())]
    report: Vec<ReportChoice>,

    /// Where to write them [default: reports]
    #[arg(long, value_name = "DIR")]
    report_dir: Option<PathBuf>,

    #[command(flatten)]
    format: FormatFlag,

    /// Show a line for each case, and every failure in full
    #[arg(short, long)]
    verbose: bool,

    /// Show the summary alone
    #[arg(short, long, conflicts_with = "verbose")]
    quiet: bool,

    /// Say what changed since this earlier report
    #[arg(long, value_name = "REPORT.json", help_heading = "Comparing")]
    baseline: Option<PathBuf>,

    /// Keep the baseline's failures out of the exit code
    #[arg(long, help_heading = "Comparing")]
    allow_known: bool,

    /// Exit 2 if fewer cases than this are evaluated
    #[arg(long, value_name = "N", help_heading = "Comparing")]
    min_cases: Option<u64>,
}

impl ReportFlags {
    pub(super) fn apply(
        &self,
        settings: &mut Settings,
        console: &mut super::Console,
    ) -> Result<(), String> {
        set_list(&mut settings.report, &self.report);
        set(&mut settings.report_dir, self.report_dir.clone());
        self.format.apply(settings, console);
        if self.verbose || self.quiet {
            (settings.verbose, settings.quiet) = (self.verbose, self.quiet);
        }
        settings.baseline = self.baseline.clone().or(settings.baseline.take());
        settings.allow_known |= self.allow_known;
        // A rerun is meant to be small, so only the flag itself can ask for more.
        settings.min_cases =
            self.min_cases.or(settings.min_cases.filter(|_| !settings.rerun_failed));
        if self.allow_known && settings.baseline.is_none() {
            return Err(
                "`--allow-known` needs `--baseline`, to know which failures are known".to_owned()
            );
        }
        settings.formats().map(drop)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Judging a program")]
pub(super) struct SolverFlags {
    /// The program to judge. It is started without a shell
    #[arg(long, value_name = "CMD")]
    solver: Option<String>,

    /// Run it under bubblewrap, with no network and none of your files
    #[arg(long, requires = "solver")]
    sandbox: bool,

    #[command(flatten)]
    program: ProgramFlags,
}

impl SolverFlags {
    pub(super) fn apply(&self, settings: &mut Settings) -> Result<(), String> {
        self.program.apply(settings);
        settings.solver.clone_from(&self.solver);
        if self.sandbox {
            settings.require_sandbox();
        }
        match (&self.solver, self.program.first_given()) {
            (None, Some(flag)) => Err(format!("`{flag}` needs `--solver`")),
            (None, None) => Ok(()),
            (Some(command), _) => crate::process::split_command(command)
                .map_err(|error| error.to_string())
                .and(settings.program_options())
                .map(drop),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Judging a program")]
pub(super) struct ProgramFlags {
    /// How the line that the program reads is written [default: json]
    #[arg(long, value_parser = choice::<RequestFormat>())]
    protocol: Option<RequestFormat>,

    /// Keep one process for each thread, which answers each line with one line
    #[arg(long)]
    keep_alive: bool,

    /// How long an answer may take by the wall clock [default: 10, or 4 times --cpu-limit if more]
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<Seconds>,

    /// How much CPU time an answer may take, children included
    #[arg(long, value_name = "SECONDS")]
    cpu_limit: Option<Seconds>,

    /// How much memory the program may hold, children included
    #[arg(long, value_name = "MIB")]
    memory_limit: Option<Count>,

    /// Include setups that lie beyond the published puzzles
    #[arg(long)]
    extended: bool,

    /// Include setups with their own fighters, other swords, or wounds
    #[arg(long)]
    variants: bool,
}

impl ProgramFlags {
    pub(super) fn apply(&self, settings: &mut Settings) {
        set(&mut settings.protocol, self.protocol);
        settings.keep_alive |= self.keep_alive;
        settings.timeout = self.timeout.or(settings.timeout);
        settings.cpu_limit = self.cpu_limit.or(settings.cpu_limit);
        settings.memory_limit = self.memory_limit.or(settings.memory_limit);
        settings.extended |= self.extended;
        settings.variants |= self.variants;
    }

    fn first_given(&self) -> Option<&'static str> {
        let flags = [
            ("--protocol", self.protocol.is_some()),
            ("--keep-alive", self.keep_alive),
            ("--timeout", self.timeout.is_some()),
            ("--cpu-limit", self.cpu_limit.is_some()),
            ("--memory-limit", self.memory_limit.is_some()),
            ("--extended", self.extended),
            ("--variants", self.variants),
        ];
        flags.into_iter().find(|(_, is_given)| *is_given).map(|(flag, _)| flag)
    }
}
