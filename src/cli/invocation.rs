//! From what was typed, and the settings file, to the settings of a command.

use std::path::PathBuf;

use clap::ArgMatches;

use super::{Arguments, Error, flags};
use crate::settings::{CommandName, Settings, SettingsFile, find_settings_file};

#[derive(Debug, thiserror::Error)]
#[error(
    "`--profile` needs a settings file, but no .config/holmgang.yaml is here or in a folder above"
)]
struct ProfileWithoutFile;

pub(super) struct Invocation<'i> {
    arguments: &'i Arguments,
    matches: &'i ArgMatches,
    /// `None` for a command that has no settings of its own.
    pub(super) name: Option<CommandName>,
}

impl<'i> Invocation<'i> {
    pub(super) fn new(arguments: &'i Arguments, matches: &'i ArgMatches) -> Self {
        let name = matches.subcommand_name().and_then(flags::command_named);
        Self { arguments, matches, name }
    }

    /// It reads the file anew each time.
    pub(super) fn settings(&self) -> Result<Settings, Error> {
        let profile = self.arguments.profile.as_deref();
        let mut settings = match self.settings_file()? {
            Some(path) => SettingsFile { path: &path, profile }.read()?,
            None if profile.is_some() && self.name.is_some() => {
                return Err(ProfileWithoutFile.into());
            }
            None => Settings::default(),
        };
        flags::apply(self.matches, CommandName::Every, &mut settings)?;
        if let Some(name) = self.name
            && let Some((_, own_matches)) = self.matches.subcommand()
        {
            flags::apply(own_matches, name, &mut settings)?;
            if self.arguments.config.is_none() {
                settings.start_defaults_beside_file(name);
            }
        }
        Ok(settings)
    }

    pub(super) fn settings_file(&self) -> Result<Option<PathBuf>, Error> {
        // A command with no settings must work when the file is broken.
        if self.name.is_none() || self.arguments.no_config {
            return Ok(None);
        }
        match &self.arguments.config {
            Some(path) => Ok(Some(path.clone())),
            None => Ok(find_settings_file()?),
        }
    }
}
