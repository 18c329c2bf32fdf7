//! `.config/holmgang.yaml`: finding it, reading it, and saying what is wrong with it.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::values::{List, Parsed};
use super::{Layer, Settings};
use crate::atomic::folder_of;
use crate::diagnostic::{Diagnostic, Span};
use crate::grade::Language;
use crate::lines::Lines;
use crate::source::Source;
use crate::suite::{Located, read_bytes, shown_path};
use crate::text::{quoted, suggest};
use crate::yaml::Tree;

const NAME: &str = ".config/holmgang.yaml";

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a language, such as `{extensions: [lua], run: \"lua {source}\"}`"
)]
pub(super) struct LanguageKeys {
    extensions: List<String>,
    build: Option<String>,
    run: String,
}

/// The nearest one, from the current folder upward, as a path from there.
pub(crate) fn find_settings_file() -> Option<PathBuf> {
    let levels = std::env::current_dir()
        .ok()?
        .ancestors()
        .position(|folder| folder.join(NAME).symlink_metadata().is_ok())?;
    Some(PathBuf::from("../".repeat(levels)).join(NAME))
}

pub(crate) struct SettingsFile<'f> {
    pub(crate) path: &'f Path,
    pub(crate) profile: Option<&'f str>,
}

impl SettingsFile<'_> {
    /// The error names the file and the line.
    pub(crate) fn read(&self) -> Result<Settings, String> {
        let source = Source::of(&read_bytes(self.path));
        self.parse(&source).map_err(|error| {
            let error = Located::new(error, &Lines::new(&source.text));
            let place = error
                .position
                .map_or_else(String::new, |(line, column)| format!(":{line}:{column}"));
            format!("{}{place}: {}", shown_path(self.path), error.message())
        })
    }

    fn parse(&self, source: &Source) -> Result<Settings, Diagnostic> {
        let text = source.text()?;
        // This names the cause of a slip in the YAML itself, bounds aliases, and knows places.
        let tree = Tree::parse(text)?;
        let top: Option<Layer> = serde_yaml::from_str(text).map_err(|error| explain(&error))?;
        let mut settings = Settings { file: Some(self.path.to_owned()), ..Settings::default() };
        let mut profiles = top.map(|top| self.apply(top, &mut settings)).unwrap_or_default();
        let listed = tree.root().get("profiles").unwrap_or(tree.root());
        if profiles.values().flatten().any(|profile| profile.profiles.is_some()) {
            return Err(listed
                .error("a profile can't hold `profiles`")
                .help("move them to the top level"));
        }
        if let Some(name) = self.profile {
            let profile = profiles.remove(name).ok_or_else(|| {
                let known: Vec<_> = profiles.keys().map(String::as_str).collect();
                let help = if known.is_empty() {
                    "add it under `profiles`".to_owned()
                } else {
                    suggest(name, &known)
                };
                listed.error(format!("there is no profile {}", quoted(name))).help(help)
            })?;
            profile.map(|profile| self.apply(profile, &mut settings));
        }
        Ok(settings)
    }

    /// Returns the layer's profiles.
    fn apply(
        &self,
        mut layer: Layer,
        settings: &mut Settings,
    ) -> std::collections::BTreeMap<String, Option<Layer>> {
        let folder = folder_of(self.path);
        let root = if folder.ends_with(".config") { folder_of(folder) } else { folder };
        let lists = [&mut layer.paths, &mut layer.cases]
            .into_iter()
            .flatten()
            .flat_map(|List(paths)| paths);
        let single = [&mut layer.report_dir, &mut layer.baseline]
            .into_iter()
            .flatten()
            .map(|Parsed(path)| path);
        lists.chain(single).for_each(|path| *path = root.join(&*path));

        // Of two settings that exclude each other, the later layer's wins.
        settings.quiet &= layer.verbose.is_none();
        settings.max_fail = settings.max_fail.filter(|_| layer.fail_fast.is_none());
        settings.take_values(&mut layer);
        for (name, LanguageKeys { extensions: List(extensions), build, run }) in
            layer.languages.into_iter().flatten()
        {
            let extensions =
                extensions.iter().map(|it| it.trim_start_matches('.').to_owned()).collect();
            settings
                .languages
                .insert(name.clone(), Language { name, extensions, build, run, check: None });
        }
        layer.profiles.unwrap_or_default()
    }
}

/// serde's words are "PATH: PROBLEM at line L column C", and its keys are "fields".
fn explain(error: &serde_yaml::Error) -> Diagnostic {
    let message = error.to_string();
    let problem = message.rsplit_once(" at line ").map_or(&*message, |(problem, _)| problem);
    let diagnostic =
        match problem.split_once("unknown field `").and_then(|(_, rest)| rest.split_once('`')) {
            Some((key, expected)) => {
                let known = expected
                    .split('`')
                    .skip(1)
                    .step_by(2)
                    .filter(|key| !["solver", "no-sandbox"].contains(key));
                Diagnostic::new(format!("unknown key {}", quoted(key)))
                    .help(suggest(key, &known.collect::<Vec<_>>()))
            }
            None => Diagnostic::new(
                problem
                    .replace("missing field", "missing key")
                    .replace("duplicate field", "repeated key"),
            ),
        };
    diagnostic.at(Span::point(error.location().map_or(0, |location| location.index())))
}
