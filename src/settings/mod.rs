//! Everything that flags and the settings file can choose, resolved into one value.

mod declared;
mod file;
#[cfg(feature = "cli")]
mod find;
mod flag;
mod language;
mod loosening;
mod narrowing;
#[cfg(test)]
mod tests;
mod values;
mod weight;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub(crate) use declared::{FLAGS, Key, Settings};
pub(crate) use file::{SettingsFile, root_of};
#[cfg(feature = "cli")]
pub(crate) use find::{
    find_settings_file, find_settings_file_in, may_be_meant_as_settings, settings_files_in,
};
pub(crate) use flag::{Arity, CommandName, Flag, Section};
pub(crate) use language::OwnLanguage;
pub(crate) use values::{BadValue, Colour, Count, Jobs, Output, ReportChoice, Seconds, Value};
pub(crate) use weight::Weight;

use crate::base::paths::shown_case_path;
use crate::puzzle::{Exclusion, Scope};
use crate::report::Format;
use crate::report::folder::DEFAULT_REPORT_DIR;
use crate::report::terminal::Verbosity;
use crate::results::{ProgramOptions, RequestFormat};
use crate::suite::{FileError, Selection};

pub(crate) const DEFAULT_PATH: &str = "cases";
const DEFAULT_TIMEOUT: f64 = 10.0;
pub(crate) const DEFAULT_FUZZ_COUNT: u64 = 5000;

/// The wall clock must leave room for a CPU limit, even on a busy machine.
const TIMEOUT_PER_CPU_SECOND: f64 = 4.0;

/// The layer that gave a setting. A later one beats an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Origin {
    File,
    Profile,
    Flag,
    /// Its `--no-` flag returned it to its default.
    Undone,
}

/// Settings that make no sense together.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Conflict {
    #[error("`--{}` needs `--solver` or `--function`", .0.flag().name())]
    NeedsSolver(Key),
    #[error("`--allow-known` needs `--baseline`, to know which failures are known")]
    NeedsBaseline,
    #[error("`{}` needs `--protocol json`, as the text protocol can't spell every setup", .0.flag())]
    NeedsJson(Exclusion),
    #[error("`--report none` can't go with other reports; give one or the other")]
    NoneWithReports,
    #[error("`--protocol text` is for a program; a function gets its arguments as values")]
    TextForFunction,
}

impl Settings {
    /// Gives a setting the value that `texts` spell. A list is replaced whole.
    pub(crate) fn set(
        &mut self,
        key: Key,
        texts: &[OsString],
        origin: Origin,
    ) -> Result<(), BadValue> {
        let flag = key.flag();
        (flag.assign)(self, texts)?;
        self.origins.insert(key, origin);
        if let Some(rival) = flag.spec.rival
            && !flag.is_off(self)
            && self.origin(rival) < Some(origin)
        {
            (rival.flag().reset)(self);
            self.origins.remove(&rival);
        }
        Ok(())
    }

    /// Returns a setting to its default, and leaves its rival alone.
    pub(crate) fn undo(&mut self, key: Key) {
        (key.flag().reset)(self);
        self.origins.insert(key, Origin::Undone);
    }

    pub(crate) fn is_undone(&self, key: Key) -> bool {
        self.origin(key) == Some(Origin::Undone)
    }

    /// Lets a command work from any folder of a project. It is for a file that was found by
    /// searching, and comes after the flags.
    pub(crate) fn start_defaults_beside_file(&mut self, command: CommandName) {
        let is_here = |name: &str| Path::new(name).symlink_metadata().is_ok();
        let Some(root) = self.file.as_deref().map(root_of) else { return };
        if root == Path::new(".") || is_here(DEFAULT_PATH) {
            return;
        }
        self.default_path = root.join(DEFAULT_PATH);
        if command == CommandName::Run
            && self.origin(Key::report_dir).is_none()
            && self.origin(Key::paths) != Some(Origin::Flag)
            && !is_here(DEFAULT_REPORT_DIR)
        {
            self.report_dir = root.join(DEFAULT_REPORT_DIR);
        }
    }

    /// The line of the file that last gave it, if one did.
    pub(crate) fn line_of(&self, key: Key) -> Option<u32> {
        self.lines.get(&key).copied()
    }

    /// What the same file gives for one of its profiles, with no flags.
    pub(crate) fn of_profile(&self, name: &str) -> Result<Self, FileError> {
        let Some(path) = &self.file else { return Ok(Self::default()) };
        let settings = SettingsFile { path, profile: Some(name) }.read()?;
        Ok(Self { default_path: self.default_path.clone(), ..settings })
    }

    /// Takes over all that `other` has from flags.
    pub(crate) fn take_flags_of(&mut self, other: &Self) {
        for flag in FLAGS {
            if let Some(origin @ (Origin::Flag | Origin::Undone)) = other.origin(flag.key) {
                (flag.copy)(other, self);
                self.origins.insert(flag.key, origin);
            }
        }
    }

    /// `None` if no layer gave it.
    pub(crate) fn origin(&self, key: Key) -> Option<Origin> {
        self.origins.get(&key).copied()
    }

    pub(crate) fn is_from_file(&self, key: Key) -> bool {
        matches!(self.origin(key), Some(Origin::File | Origin::Profile))
    }

    /// The flags with which `command` finds the same again, quoted for a shell.
    pub(crate) fn flags_to_repeat(&self, command: CommandName) -> String {
        let mut words = Vec::new();
        for flag in FLAGS {
            // The seed is always spelt out, as an invitation to try another.
            let is_given = self.origin(flag.key).is_some() || flag.key == Key::seed;
            if is_given && flag.spec.affects_result && flag.help_in(command).is_some() {
                words.extend(flag.words(self));
            }
        }
        shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
    }

    /// The flags with which `run` judges any case just as it does now. They leave out the settings
    /// file, as its selection and gates are for whole runs.
    pub(crate) fn judging_flags(&self) -> Vec<String> {
        let mut words = Vec::new();
        for flag in FLAGS {
            let help = flag.help_in(CommandName::Run);
            let is_for_solver = help.is_some_and(|help| help.section == Section::Judging)
                || matches!(flag.key, Key::seed | Key::include_skipped);
            let is_ignored =
                self.function.is_some() && matches!(flag.key, Key::protocol | Key::keep_alive);
            if is_for_solver && !is_ignored && self.origin(flag.key).is_some() {
                words.extend(flag.words(self));
            }
        }
        if self.file.is_some() {
            words.push("--no-config".to_owned());
        }
        words
    }

    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        if self.paths.is_empty() { vec![self.default_path.clone()] } else { self.paths.clone() }
    }

    pub(crate) fn selection(&self, paths: &[PathBuf]) -> Selection {
        Selection {
            paths: paths.iter().map(|path| shown_case_path(path)).collect(),
            kinds: self.kind.iter().map(|kind| kind.name().to_owned()).collect(),
            tags: self.tag.clone(),
            exclude_tags: self.exclude_tag.clone(),
            filters: self.filter.clone(),
            rerun_failed: false,
            all_tags: self.all_tags,
            include_skipped: self.include_skipped,
        }
    }

    pub(crate) fn scope(&self) -> Scope {
        Scope { extended: self.extended, variants: self.variants }
    }

    /// `None` for one for each core.
    pub(crate) fn threads(&self) -> Option<usize> {
        self.jobs.map(|Jobs(count)| count)
    }

    pub(crate) fn max_fail(&self) -> Option<u64> {
        match self.max_fail {
            Some(Count(count)) => Some(count),
            None if self.fail_fast => Some(1),
            None => None,
        }
    }

    /// A rerun is meant to be small, so a file's gate is not held against it.
    pub(crate) fn min_cases(&self) -> Option<u64> {
        if self.rerun_failed && self.is_from_file(Key::min_cases) {
            return None;
        }
        self.min_cases
    }

    pub(crate) fn verbosity(&self) -> Verbosity {
        if self.quiet {
            Verbosity::Quiet
        } else if self.verbose {
            Verbosity::Verbose
        } else {
            Verbosity::Normal
        }
    }

    pub(crate) fn formats(&self) -> Result<Vec<Format>, Conflict> {
        let is_chosen = |format: &Format| self.report.contains(&ReportChoice::Format(*format));
        let formats: Vec<_> = Format::ALL.into_iter().filter(is_chosen).collect();
        if !formats.is_empty() && self.report.contains(&ReportChoice::None) {
            return Err(Conflict::NoneWithReports);
        }
        Ok(formats)
    }

    /// A file may set `allow-known` for the runs that do have a baseline.
    pub(crate) fn check_baseline(&self) -> Result<(), Conflict> {
        if self.allow_known && !self.is_from_file(Key::allow_known) && self.baseline.is_none() {
            return Err(Conflict::NeedsBaseline);
        }
        Ok(())
    }

    /// A file may say how to judge programs for the runs that do judge one.
    pub(crate) fn check_solver_flags(&self) -> Result<(), Conflict> {
        if self.solver.is_some() || self.function.is_some() {
            return Ok(());
        }
        for flag in FLAGS {
            let help = flag.help_in(CommandName::Run);
            let is_for_solver = help.is_some_and(|help| help.section == Section::Judging);
            if is_for_solver && self.origin(flag.key) == Some(Origin::Flag) {
                return Err(Conflict::NeedsSolver(flag.key));
            }
        }
        Ok(())
    }

    pub(crate) fn program_options(&self) -> Result<ProgramOptions, Conflict> {
        if self.protocol == RequestFormat::Text && self.extended {
            return Err(Conflict::NeedsJson(Exclusion::Extended));
        }
        if self.protocol == RequestFormat::Text && self.variants {
            return Err(Conflict::NeedsJson(Exclusion::Variant));
        }
        Ok(self.options())
    }

    /// A file may choose a protocol for the runs that judge a program.
    pub(crate) fn function_options(&self) -> Result<ProgramOptions, Conflict> {
        if self.protocol == RequestFormat::Text && !self.is_from_file(Key::protocol) {
            return Err(Conflict::TextForFunction);
        }
        Ok(self.options().for_function())
    }

    fn options(&self) -> ProgramOptions {
        let cpu_limit = self.cpu_limit.map(|Seconds(seconds)| seconds);
        let timeout = match (self.timeout, cpu_limit) {
            (Some(Seconds(timeout)), _) => timeout,
            (None, Some(cpu_limit)) => DEFAULT_TIMEOUT.max(TIMEOUT_PER_CPU_SECOND * cpu_limit),
            (None, None) => DEFAULT_TIMEOUT,
        };
        ProgramOptions {
            protocol: self.protocol,
            keep_alive: self.keep_alive,
            timeout,
            extended: self.extended,
            variants: self.variants,
            cpu_limit,
            memory_limit: self.memory_limit.map(|Count(mib)| mib.try_into().unwrap_or(u32::MAX)),
            sandbox: self.sandbox,
            function: false,
        }
    }
}
