//! `KIND --key VALUE…`: a setup given as flags, which are made from each puzzle's own keys.

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches, Subcommand};

use crate::diagnostic::Diagnostic;
use crate::puzzle::{KINDS, Kind, Setup};
use crate::text::quoted;
use crate::yaml::Tree;

/// Catches the `-1` of `--swords -9 -1`, for an error that has help.
const EXTRAS: &str = "extras";

pub(super) struct SetupFlags {
    kind: Kind,
    values: Vec<(&'static str, String)>,
    extra: Option<String>,
}

impl SetupFlags {
    /// Reads the flags as a case file's setup, so that both take the same spellings.
    pub(super) fn read(&self, console: &mut super::Console) -> Result<Box<dyn Setup>, String> {
        if let Some(extra) = &self.extra {
            return Err(format!(
                "{} belongs to no flag; a flag takes one value, so separate several with commas or put them in quotes",
                quoted(extra)
            ));
        }
        let pairs: Vec<_> =
            self.values.iter().map(|(key, value)| (*key, Tree::of_value(value))).collect();
        let with_flag =
            |diagnostic: Diagnostic| match diagnostic.span.and_then(|span| pairs.get(span.start()))
            {
                Some((key, _)) => format!("--{}: {diagnostic}", key.replace('_', "-")),
                None => diagnostic.to_string(),
            };
        let mut warnings = Vec::new();
        let setup = (self.kind.puzzle.read)(Tree::of_pairs(&pairs).root(), &mut warnings)
            .map_err(with_flag)?;
        warnings.into_iter().for_each(|warning| console.warn(&with_flag(warning)));
        Ok(setup)
    }

    /// Gives each kind's help an example that starts with `command`.
    pub(super) fn with_examples(parent: Command, command: &str) -> Command {
        let example =
            |kind: &Kind| format!("  holmgang {command} {} {}", kind.name(), kind.puzzle.example);
        let all: Vec<_> = KINDS.iter().map(example).collect();
        let parent = parent
            .after_help(format!("Examples:\n{}", all.join("\n")))
            .disable_help_subcommand(true);
        KINDS.iter().fold(
            parent.subcommand_value_name("KIND").subcommand_help_heading("Kinds"),
            |parent, kind| {
                parent.mut_subcommand(kind.name(), |command| {
                    command.after_help(format!("Example:\n{}", example(kind)))
                })
            },
        )
    }
}

impl Subcommand for SetupFlags {
    fn augment_subcommands(parent: Command) -> Command {
        parent.subcommands(KINDS.iter().map(|kind| {
            let extras = Arg::new(EXTRAS)
                .num_args(1..)
                .action(ArgAction::Append)
                .allow_negative_numbers(true)
                .hide(true);
            Command::new(kind.name()).about(kind.puzzle.summary).arg(extras).args(
                kind.puzzle.keys.iter().map(|key| {
                    let flag = Arg::new(key.name)
                        .long(key.name.replace('_', "-"))
                        .help(key.help)
                        .value_name(key.name.to_uppercase());
                    flag.alias(key.name.contains('_').then_some(key.name))
                        .required(key.is_required)
                        .allow_hyphen_values(true)
                }),
            )
        }))
    }

    fn augment_subcommands_for_update(parent: Command) -> Command {
        Self::augment_subcommands(parent)
    }

    fn has_subcommand(name: &str) -> bool {
        Kind::named(name).is_some()
    }
}

impl FromArgMatches for SetupFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let chosen =
            matches.subcommand().and_then(|(name, flags)| Some((Kind::named(name)?, flags)));
        let (kind, flags) = chosen.ok_or_else(|| clap::Error::new(ErrorKind::MissingSubcommand))?;
        let given = kind
            .puzzle
            .keys
            .iter()
            .filter_map(|key| Some((key.name, flags.get_one::<String>(key.name)?.clone())));
        Ok(Self { kind, values: given.collect(), extra: flags.get_one(EXTRAS).cloned() })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}
