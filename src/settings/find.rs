//! Finding the settings file, and noticing a file that was meant to be it.
//!
//! | found | when |
//! |---|---|
//! | Both `holmgang.yaml` and `holmgang.yml` | In one `.config` |
//! | Another letter case, a leading dot, or an ending such as `.ymal`, `.yaml.txt`, `.toml` or `.json` | In any `.config` that is searched |
//! | A slip of one or two letters in `holmgang` | There, unless it is beside a settings file |
//! | A file in `.config/holmgang/` | If it has a setting at its top level, and no settings file is beside that folder |
//! | `holmgang.yaml` or `.holmgang.yaml` outside `.config` | If it has a setting at its top level, and no settings file is found |

use std::path::{Path, PathBuf};

use strsim::damerau_levenshtein;

use super::file::FOLDER;
use super::{FLAGS, Key};
use crate::base::paths::shown_path;
use crate::base::source::Source;
use crate::suite::read_bytes;
use crate::yaml::Tree;

const STEM: &str = "holmgang";
const NAMES: [&str; 2] = ["holmgang.yaml", "holmgang.yml"];

/// What it might be called by someone who left it outside `.config`.
const STRAY_NAMES: [&str; 4] = ["holmgang.yaml", "holmgang.yml", ".holmgang.yaml", ".holmgang.yml"];

const WRONG_ENDINGS: [&str; 7] = ["", "txt", "toml", "json", "yaml.txt", "yml.txt", "yaml.yaml"];
const MAX_SLIPS: usize = 2;

#[derive(Debug, thiserror::Error)]
pub(crate) enum FindError {
    #[error("both {} and {} exist, and only one can be read; join them into one", shown_path(.0), shown_path(.1))]
    Both(PathBuf, PathBuf),
    #[error(
        "{} is not read, as the settings file is {}; write the settings there, in YAML, and remove it, or give `--no-config`",
        shown_path(.found),
        shown_path(.right)
    )]
    NearMiss { found: PathBuf, right: PathBuf },
}

/// What the settings file of `folder` may be called.
pub(crate) fn settings_files_in(folder: &Path) -> [PathBuf; 2] {
    NAMES.map(|name| folder.join(FOLDER).join(name))
}

/// The nearest one, from the current folder upward, as a path from there.
pub(crate) fn find_settings_file() -> Result<Option<PathBuf>, FindError> {
    let Ok(here) = std::env::current_dir() else { return Ok(None) };
    let levels = 0..here.ancestors().count();
    let folders: Vec<_> = levels.map(|level| PathBuf::from("../".repeat(level))).collect();
    find_settings_file_in(&folders)
}

/// The one in the first of `folders` that has one.
pub(crate) fn find_settings_file_in(folders: &[PathBuf]) -> Result<Option<PathBuf>, FindError> {
    for folder in folders {
        if let Some(file) = look_in(&folder.join(FOLDER))? {
            return Ok(Some(file));
        }
    }
    for folder in folders {
        let mut strays = STRAY_NAMES.iter().map(|name| folder.join(name));
        if let Some(found) = strays.find(|path| holds_settings(path)) {
            return Err(FindError::NearMiss { found, right: folder.join(FOLDER).join(NAMES[0]) });
        }
    }
    Ok(None)
}

/// Whether the search would refuse this file, if it is not the settings file itself.
pub(crate) fn may_be_meant_as_settings(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path.parent().is_some_and(|folder| folder.ends_with(FOLDER)) && is_near_miss(&name, None, &[])
}

fn look_in(config: &Path) -> Result<Option<PathBuf>, FindError> {
    let mut real = NAMES.iter().filter(|name| config.join(name).symlink_metadata().is_ok());
    let real = match (real.next(), real.next()) {
        (Some(first), Some(second)) => {
            return Err(FindError::Both(config.join(first), config.join(second)));
        }
        (only, _) => only.copied(),
    };
    let names = file_names(config);
    if let Some(miss) = names.iter().find(|name| is_near_miss(name, real, &names)) {
        let right = config.join(real.unwrap_or(NAMES[0]));
        return Err(FindError::NearMiss { found: config.join(miss), right });
    }
    if real.is_none() {
        let folder = config.join(STEM);
        let mut inside = file_names(&folder).into_iter().map(|name| folder.join(name));
        if let Some(found) = inside.find(|path| holds_settings(path)) {
            return Err(FindError::NearMiss { found, right: config.join(NAMES[0]) });
        }
    }
    Ok(real.map(|name| config.join(name)))
}

/// Sorted, and without folders.
fn file_names(folder: &Path) -> Vec<String> {
    let Ok(entries) = folder.read_dir() else { return Vec::new() };
    let files = entries.flatten().filter(|entry| !entry.path().is_dir());
    let mut names: Vec<_> = files.filter_map(|file| file.file_name().into_string().ok()).collect();
    names.sort();
    names
}

/// `real` is the settings file among `all`, if there is one.
fn is_near_miss(name: &str, real: Option<&str>, all: &[String]) -> bool {
    let tidy = name.trim().trim_start_matches('.').to_lowercase();
    let (stem, ending) = tidy.split_once('.').unwrap_or((&tidy, ""));
    let Some(real) = real else {
        let has_lost_its_dot =
            ending.is_empty() && NAMES.iter().any(|right| damerau_levenshtein(stem, right) == 1);
        return has_lost_its_dot || (is_near_stem(stem) && is_near_ending(ending));
    };
    // Where the file system ignores letter case, the real file may be listed in another.
    let is_real =
        name == real || (name.eq_ignore_ascii_case(real) && all.iter().all(|other| other != real));
    !is_real && stem == STEM && is_near_ending(ending)
}

fn is_near_stem(stem: &str) -> bool {
    // `holmgang-b` and `holmgang2` are chosen names, and `#holmgang` is an editor's.
    let is_deliberate =
        stem.contains(STEM) && stem.contains(|character: char| !character.is_alphabetic());
    !is_deliberate && damerau_levenshtein(stem, STEM) <= MAX_SLIPS
}

fn is_near_ending(ending: &str) -> bool {
    if WRONG_ENDINGS.contains(&ending) {
        return true;
    }
    // Backups end in the likes of `~` and `.1`.
    if !ending.chars().all(char::is_alphabetic) || ending == "xml" {
        return false;
    }
    // Two slips from so short a word also reach `md` and `html`.
    let max_slips = if ending.starts_with('y') { MAX_SLIPS } else { 1 };
    ["yaml", "yml"].iter().any(|right| damerau_levenshtein(ending, right) <= max_slips)
}

/// Whether its top level has a key of the settings that a case file doesn't have too.
fn holds_settings(path: &Path) -> bool {
    let source = Source::of(&read_bytes(path));
    let Ok(tree) = source.text().and_then(Tree::parse) else { return false };
    let is_setting = |key: &str| {
        matches!(key, "profiles" | "languages")
            || FLAGS.iter().any(|flag| flag.key != Key::cases && flag.name() == key)
    };
    tree.root()
        .own_entries()
        .any(|entry| is_setting(&entry.name().to_lowercase().replace('_', "-")))
}
