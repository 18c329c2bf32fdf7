//! `KIND --key VALUE…`: a setup given as flags, which are made from each puzzle's own keys.

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches, Subcommand};

use crate::data::Data;
use crate::puzzle::{KINDS, Kind, Task};
use crate::text::quoted;
use crate::yaml::{Tree, inline};

/// Catches the `-1` of `--swords -9 -1`, for an error that has help.
const STRAYS: &str = "strays";

pub(super) struct SetupFlags {
    kind: Kind,
    values: Vec<(&'static str, String)>,
    stray: Option<String>,
}

impl SetupFlags {
    /// Reads the flags as a case file's setup, so that both take the same spellings.
    pub(super) fn task(&self) -> Result<Box<dyn Task>, String> {
        if let Some(stray) = &self.stray {
            return Err(format!(
                "{} belongs to no flag; a flag takes one value, so part several with commas or put them in quotes",
                quoted(stray)
            ));
        }
        let mut yaml = String::new();
        let mut starts = Vec::new();
        for (key, value) in &self.values {
            starts.push((yaml.len(), key));
            let is_collection = value.starts_with(['[', '{'])
                && !value.contains('\n')
                && Tree::parse(value).is_ok();
            let value =
                if is_collection { value.clone() } else { inline(&Data::Text(value.clone())) };
            yaml += &format!("{key}: {value}\n");
        }
        Tree::parse(&yaml).and_then(|tree| self.kind.read(tree.root())).map_err(|error| match error
            .span
            .and_then(|span| starts.iter().rfind(|(start, _)| *start <= span.start()))
        {
            Some((_, key)) => format!("--{}: {error}", key.replace('_', "-")),
            None => error.to_string(),
        })
    }

    /// Gives each kind's help an example that starts with `command`.
    pub(super) fn with_examples(parent: Command, command: &str) -> Command {
        let example =
            |kind: &Kind| format!("  holmgang {command} {} {}", kind.name(), kind.guide.example);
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
            let strays = Arg::new(STRAYS)
                .num_args(1..)
                .action(ArgAction::Append)
                .allow_negative_numbers(true)
                .hide(true);
            Command::new(kind.name()).about(kind.guide.summary).arg(strays).args(
                kind.guide.keys.iter().map(|key| {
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
            .guide
            .keys
            .iter()
            .filter_map(|key| Some((key.name, flags.get_one::<String>(key.name)?.clone())));
        Ok(Self { kind, values: given.collect(), stray: flags.get_one(STRAYS).cloned() })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}
