//! Where a function is, and in which language.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use walkdir::WalkDir;

use crate::data::Data;
use crate::suite::{is_hidden, shown_path};
use crate::text::joined;

pub(crate) const DEFAULT_NAME: &str = "solve";

/// In a folder with more, the rest are not helpers of one function.
const MAX_HELPERS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FunctionLanguage {
    Python,
    JavaScript,
}

impl FunctionLanguage {
    pub(crate) fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "py" => Some(Self::Python),
            "js" | "mjs" | "cjs" => Some(Self::JavaScript),
            _ => None,
        }
    }

    pub(super) fn interpreter(self) -> &'static str {
        match self {
            Self::Python => "python3",
            Self::JavaScript => "node",
        }
    }

    /// The arguments that make the interpreter run the driver.
    pub(super) fn driver(self) -> &'static [&'static str] {
        match self {
            Self::Python => &["-c", include_str!("driver.py")],
            Self::JavaScript => &["-e", include_str!("driver.js"), "--"],
        }
    }

    pub(super) fn null(self) -> &'static str {
        match self {
            Self::Python => "None",
            Self::JavaScript => "null",
        }
    }

    /// `data` as source code.
    pub(super) fn literal(self, data: &Data) -> String {
        match data {
            Data::Switch(true) if self == Self::Python => "True".to_owned(),
            Data::Switch(false) if self == Self::Python => "False".to_owned(),
            Data::List(items) => {
                format!("[{}]", joined(items.iter().map(|item| self.literal(item)), ","))
            }
            Data::Map(entries) => {
                let pairs =
                    entries.iter().map(|(key, value)| format!("\"{key}\":{}", self.literal(value)));
                format!("{{{}}}", joined(pairs, ","))
            }
            _ => data.to_json().get().to_owned(),
        }
    }

    fn is_package(self, folder: &Path) -> bool {
        match self {
            Self::Python => folder.join("__init__.py").is_file(),
            Self::JavaScript => folder.join("index.js").is_file(),
        }
    }
}

/// The name of a function.
#[derive(Clone, Debug)]
pub(crate) struct FunctionName(String);

/// `FILE[:NAME]`.
#[derive(Clone, Debug)]
pub(crate) struct FunctionPath {
    pub(crate) file: PathBuf,
    pub(crate) name: FunctionName,
    pub(crate) language: FunctionLanguage,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum BadFunction {
    #[error("write the name of a function, such as `{DEFAULT_NAME}`")]
    Name,
    #[error(
        "write FILE or FILE:NAME, with a file that ends in .py, .js, .mjs or .cjs; for any other language, use `--solver`"
    )]
    Language,
}

impl FromStr for FunctionName {
    type Err = BadFunction;

    fn from_str(text: &str) -> Result<Self, BadFunction> {
        let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_' || letter == '$';
        if text.is_empty() || text.starts_with(char::is_numeric) || !text.chars().all(is_letter) {
            return Err(BadFunction::Name);
        }
        Ok(Self(text.to_owned()))
    }
}

impl fmt::Display for FunctionName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl FromStr for FunctionPath {
    type Err = BadFunction;

    fn from_str(text: &str) -> Result<Self, BadFunction> {
        // A path may hold a colon too, but no name ends like a source file.
        let (file, name) = match text.rsplit_once(':') {
            Some(parts) if FunctionLanguage::of(Path::new(text)).is_none() => parts,
            _ => (text, DEFAULT_NAME),
        };
        let language = FunctionLanguage::of(Path::new(file)).ok_or(BadFunction::Language)?;
        Ok(Self { file: file.into(), name: name.parse()?, language })
    }
}

impl fmt::Display for FunctionPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", shown_path(&self.file), self.name)
    }
}

impl FunctionPath {
    /// The file, and what it may import from its folder: sources in its language, and packages.
    pub(super) fn with_helpers(&self) -> Vec<PathBuf> {
        let Ok(file) = self.file.canonicalize() else { return vec![self.file.clone()] };
        let folder = WalkDir::new(file.parent().unwrap_or(&file)).min_depth(1).max_depth(1);
        let beside =
            folder.sort_by_file_name().into_iter().flatten().map(walkdir::DirEntry::into_path);
        let helpers =
            beside.filter(|path| *path != file && self.may_import(path)).take(MAX_HELPERS);
        helpers.chain([file.clone()]).collect()
    }

    fn may_import(&self, path: &Path) -> bool {
        if is_hidden(path) || !path.exists() {
            return false;
        }
        let is_for_node = path.ends_with("node_modules") || path.ends_with("package.json");
        (path.is_file() && FunctionLanguage::of(path) == Some(self.language))
            || self.language.is_package(path)
            || (self.language == FunctionLanguage::JavaScript && is_for_node)
    }

    /// The source files that the user may edit to change the function.
    pub(crate) fn sources(&self) -> Vec<PathBuf> {
        let mut sources = vec![self.file.clone()];
        for helper in self.with_helpers() {
            let walk = WalkDir::new(helper).into_iter();
            let own = walk.filter_entry(|entry| entry.file_name() != "node_modules").flatten();
            let paths = own.map(walkdir::DirEntry::into_path);
            sources.extend(paths.filter(|path| FunctionLanguage::of(path) == Some(self.language)));
        }
        sources
    }
}
