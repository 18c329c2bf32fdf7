//! Flags that several commands share.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, value_parser};

use crate::puzzle::{KINDS, Kind};
use crate::report::{Protocol, SolverOptions};
use crate::runner::Solver;
use crate::suite::{Selection, shown_path};

pub(super) const DEFAULT_PATH: &str = "cases";
pub(super) const DEFAULT_TIMEOUT: f64 = 10.0;

impl ValueEnum for Kind {
    fn value_variants<'a>() -> &'a [Self] {
        KINDS
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Output {
    Human,
    Json,
}

#[derive(Args)]
pub(super) struct Select {
    /// Files, directories, or FILE:LINE for one case [default: cases]
    #[arg(value_name = "PATH")]
    pub(super) paths: Vec<PathBuf>,

    /// Only this puzzle; repeat for any of several
    #[arg(long = "kind", value_name = "KIND", ignore_case = true, help_heading = "Selecting")]
    kinds: Vec<Kind>,

    /// Only cases with this tag; repeat for any of several
    #[arg(long = "tag", value_name = "TAG", help_heading = "Selecting")]
    tags: Vec<String>,

    /// Leave out cases with this tag
    #[arg(long = "exclude-tag", value_name = "TAG", help_heading = "Selecting")]
    exclude_tags: Vec<String>,

    /// Only cases whose name holds this text; repeat for any of several
    #[arg(long = "filter", value_name = "TEXT", help_heading = "Selecting")]
    filters: Vec<String>,
}

impl Select {
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        if self.paths.is_empty() { vec![DEFAULT_PATH.into()] } else { self.paths.clone() }
    }

    pub(super) fn selection(&self, paths: &[PathBuf]) -> Selection {
        Selection {
            paths: paths.iter().map(|path| shown_path(path)).collect(),
            kinds: self.kinds.iter().map(|kind| kind.name().to_owned()).collect(),
            tags: self.tags.clone(),
            exclude_tags: self.exclude_tags.clone(),
            filters: self.filters.clone(),
            rerun_failed: false,
        }
    }
}

#[derive(Args)]
pub(super) struct Jobs {
    /// How many threads to use [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Jobs {
    pub(super) fn start(&self) -> Result<(), String> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.map_or(0, usize::from));
        // A thread that waits on one file's cases takes up other files meanwhile, on the same stack.
        pool.stack_size(32 << 20)
            .build_global()
            .map_err(|error| format!("threads can't be started: {error}; try a smaller `--jobs`"))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Judging a program")]
pub(super) struct Judging {
    /// The program to judge. It is started without a shell, and is not sandboxed
    #[arg(id = "solver", long, value_name = "CMD")]
    command: Option<String>,

    /// How the line that the program reads is written
    #[arg(long, default_value = "json", requires = "solver", value_parser = protocol_parser())]
    protocol: Protocol,

    /// Keep one process for each thread, which answers each line with one line
    #[arg(long, requires = "solver")]
    keep_alive: bool,

    /// How long the program may take over a case, by the wall clock
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_TIMEOUT, requires = "solver", value_parser = parse_seconds)]
    timeout: f64,

    /// Include setups that lie beyond the published puzzles
    #[arg(long, requires = "solver")]
    extended: bool,
}

fn protocol_parser() -> impl TypedValueParser<Value = Protocol> {
    PossibleValuesParser::new(["json", "text"])
        .map(|name| if name == "text" { Protocol::Text } else { Protocol::Json })
}

fn parse_seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|seconds: &f64| seconds.is_finite() && *seconds > 0.0);
    seconds.ok_or("write a number of seconds above 0, such as 10 or 0.5")
}

impl Judging {
    pub(super) fn solver(&self) -> Result<Option<Solver>, String> {
        let Self { protocol, keep_alive, timeout, extended, .. } = *self;
        if extended && protocol == Protocol::Text {
            return Err("`--extended` needs `--protocol json`, as the text protocol can't spell every setup".to_owned());
        }
        let options = SolverOptions { protocol, keep_alive, timeout, extended };
        self.command.as_deref().map(|command| Solver::new(command, options)).transpose()
    }
}
