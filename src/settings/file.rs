//! `.config/holmgang.yaml`: finding it, reading it, and saying what is wrong with it.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::flag::{Arity, Flag, InFile};
use super::{FLAGS, Origin, Settings};
use crate::atomic::folder_of;
use crate::diagnostic::Diagnostic;
use crate::grade::Language;
use crate::lines::Lines;
use crate::source::Source;
use crate::suite::{FileError, Located, read_bytes};
use crate::text::{quoted, suggest};
use crate::yaml::{Node, Pair, Shape, Tree};

const NAME: &str = ".config/holmgang.yaml";

const ONLY_A_FLAG: &str =
    "only a flag can give this, so that no file can start a program or turn the sandbox off";

/// The nearest one, from the current folder upward, as a path from there.
pub(crate) fn find_settings_file() -> Option<PathBuf> {
    let here = std::env::current_dir().ok()?;
    let levels =
        here.ancestors().position(|folder| folder.join(NAME).symlink_metadata().is_ok())?;
    Some(PathBuf::from("../".repeat(levels)).join(NAME))
}

pub(crate) struct SettingsFile<'f> {
    pub(crate) path: &'f Path,
    pub(crate) profile: Option<&'f str>,
}

impl SettingsFile<'_> {
    pub(crate) fn read(&self) -> Result<Settings, FileError> {
        let source = Source::of(&read_bytes(self.path));
        let settings = source.text().and_then(|text| self.parse(text));
        settings.map_err(|error| {
            FileError::new(self.path, Located::new(error, &Lines::new(&source.text)))
        })
    }

    pub(super) fn parse(&self, text: &str) -> Result<Settings, Diagnostic> {
        let tree = Tree::parse(text)?;
        if let Some(second) = tree.documents().nth(1) {
            return Err(second.error("a second document starts here").help("remove the `---`"));
        }
        let top = tree.root();
        let mut settings = Settings { file: Some(self.path.to_owned()), ..Settings::default() };
        self.apply(top, Origin::File, &mut settings)?;

        // A mistake is reported in every profile, and not only in the one that is used.
        let mut profiles = BTreeMap::new();
        if let Some(listed) = top.get("profiles") {
            for profile in entries(listed, "profiles, such as `{ci: {seed: 7}}`")? {
                self.apply(profile.value, Origin::Profile, &mut Settings::default())?;
                profiles.insert(profile.name(), profile.value);
            }
        }
        let Some(name) = self.profile else { return Ok(settings) };
        let Some(&profile) = profiles.get(name) else {
            let known: Vec<_> = profiles.into_keys().collect();
            let help = if known.is_empty() {
                "add it under `profiles`".to_owned()
            } else {
                suggest(name, &known)
            };
            let place = top.get("profiles").unwrap_or(top);
            return Err(place.error(format!("there is no profile {}", quoted(name))).help(help));
        };
        self.apply(profile, Origin::Profile, &mut settings)?;
        Ok(settings)
    }

    /// `layer` is the top level, or one profile.
    fn apply(
        &self,
        layer: Node<'_>,
        origin: Origin,
        settings: &mut Settings,
    ) -> Result<(), Diagnostic> {
        let mut seen = BTreeMap::new();
        for entry in entries(layer, "settings, such as `seed: 7`")? {
            if let Some(first) = seen.insert(entry.name(), entry) {
                return Err(entry.repeats(first).help("keep one of them"));
            }
            match entry.name() {
                "profiles" if origin == Origin::File => {}
                "profiles" if entry.value.is_blank() => {}
                "profiles" => {
                    let error = entry.key.error("a profile can't hold `profiles`");
                    return Err(error.help("move them to the top level"));
                }
                "languages" => {
                    for language in entries(entry.value, "languages, each under its name")? {
                        let language = read_language(language)?;
                        settings.languages.insert(language.name.clone(), language);
                    }
                }
                "no-sandbox" => return Err(refused(entry)),
                name => match FLAGS.iter().find(|flag| flag.name() == name) {
                    Some(flag) => self.set(flag, entry, origin, settings)?,
                    None => return Err(unknown_key(entry)),
                },
            }
        }
        Ok(())
    }

    fn set(
        &self,
        flag: &Flag,
        entry: Pair<'_>,
        origin: Origin,
        settings: &mut Settings,
    ) -> Result<(), Diagnostic> {
        if entry.value.is_blank() {
            return Ok(());
        }
        if flag.spec.in_file == InFile::Refused {
            return Err(refused(entry));
        }
        if flag.spec.in_file == InFile::OnlyOn && !entry.value.switch()? {
            let error = entry.value.error("a file can only turn the sandbox on");
            return Err(error.help("to grade without it, give `--no-sandbox`"));
        }
        let mut values = Vec::new();
        for (node, text) in texts(flag, entry.value)? {
            let value: OsString =
                if flag.is_path { self.root().join(&text).into() } else { text.clone().into() };
            if let Err(bad) = flag.check(&value) {
                let cause = format!("{} can't be used for `{}`", quoted(&text), flag.name());
                return Err(node.error(cause).help(bad.to_string()));
            }
            values.push(value);
        }
        settings.set(flag.key, &values, origin).map_err(|bad| entry.value.error(bad.to_string()))
    }

    /// Where the file's paths start.
    fn root(&self) -> &Path {
        let folder = folder_of(self.path);
        if folder.ends_with(".config") { folder_of(folder) } else { folder }
    }
}

/// The entries of a mapping. A blank has none.
fn entries<'t>(node: Node<'t>, wanted: &str) -> Result<Vec<Pair<'t>>, Diagnostic> {
    match node.shape() {
        Shape::Blank | Shape::Map => Ok(node.own_entries().collect()),
        Shape::Text(_) | Shape::List(_) => Err(node.unexpected(wanted)),
    }
}

/// Each value under a key, as it would be typed after the flag, with the node that holds it.
fn texts<'t>(flag: &Flag, node: Node<'t>) -> Result<Vec<(Node<'t>, String)>, Diagnostic> {
    let text_of = |node: Node<'t>| node.as_text().ok_or_else(|| node.unexpected("one value"));
    if flag.arity != Arity::Many {
        return Ok(vec![(node, text_of(node)?.to_owned())]);
    }
    // A comma may be part of a path, a tag or a filter, but of no fixed word.
    let splits_at_commas = flag.spec.takes_commas || !(flag.choices)().is_empty();
    let mut texts = Vec::new();
    match node.shape() {
        Shape::Blank => {}
        Shape::Text(text) if splits_at_commas => {
            texts.extend(text.split(',').map(|part| (node, part.to_owned())));
        }
        Shape::Text(text) => texts.push((node, text.to_owned())),
        Shape::List(items) => {
            for item in items {
                texts.push((item, text_of(item)?.to_owned()));
            }
        }
        // `points: {rules: 40}` is `rules=40`.
        Shape::Map => {
            for pair in node.own_entries() {
                texts.push((pair.key, format!("{}={}", pair.name(), text_of(pair.value)?)));
            }
        }
    }
    Ok(texts)
}

fn read_language(entry: Pair<'_>) -> Result<Language, Diagnostic> {
    let keys = entry.value;
    let [extensions, build, run] = keys.fields("a language", &["extensions", "build", "run"])?;
    let mut language = Language {
        name: entry.name().to_owned(),
        extensions: Vec::new(),
        build: None,
        run: keys.require(run, "run: \"lua {source}\"")?.text("a command")?.to_owned(),
        check: None,
    };
    for extension in keys.require(extensions, "extensions: [lua]")?.scalars("an extension") {
        let (_, text) = extension?;
        language.extensions.push(text.trim_start_matches('.').to_owned());
    }
    if let Some(build) = build
        && !build.is_blank()
    {
        language.build = Some(build.text("a command")?.to_owned());
    }
    Ok(language)
}

fn refused(entry: Pair<'_>) -> Diagnostic {
    entry.key.error(format!("{} is not a setting", quoted(entry.name()))).help(ONLY_A_FLAG)
}

fn unknown_key(entry: Pair<'_>) -> Diagnostic {
    let allowed = FLAGS.iter().filter(|flag| flag.spec.in_file != InFile::Refused);
    let names: Vec<_> = allowed.map(Flag::name).collect();
    let known: Vec<_> = names.iter().map(String::as_str).chain(["languages", "profiles"]).collect();
    let error = entry.key.error(format!("unknown key {}", quoted(entry.name())));
    error.help(suggest(entry.name(), &known))
}
