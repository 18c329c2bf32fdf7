//! What a file is to a program, and which files are no part of one.

use std::fs::File;
use std::io;
use std::path::Path;

use encoding_rs::UTF_8;

use super::language::Language;
use crate::base::paths::{has_extension, is_hidden, start_of_file};

/// How much of a file is read to tell a program from text.
const SNIFFED_BYTES: u64 = 16;

const INCLUDED_EXTENSIONS: [&str; 8] = ["h", "hh", "hpp", "hxx", "inc", "inl", "tpp", "pm"];
const OTHER_ARCHIVE_EXTENSIONS: [&str; 11] =
    ["7z", "bz2", "gz", "rar", "tar", "tbz2", "tgz", "txz", "xz", "zipx", "zst"];

const CLUTTER: [&str; 8] = [
    "__MACOSX",
    "__pycache__",
    "CMakeFiles",
    "desktop.ini",
    "node_modules",
    "site-packages",
    "Thumbs.db",
    "venv",
];
const BUILD_FOLDERS: [&str; 7] =
    ["build", "cmake-build-debug", "cmake-build-release", "dist", "obj", "out", "target"];
/// Tools put one of these in a folder that they made, whatever its name is.
const TOOL_MARKS: [&str; 2] = ["CACHEDIR.TAG", "pyvenv.cfg"];
const BUILT_EXTENSIONS: [&str; 3] = ["class", "o", "pyc"];

#[derive(Clone)]
pub(crate) enum Role {
    /// `extension` is in the letter case that the language's tools expect.
    Source {
        language: Language,
        extension: String,
    },
    /// An executable that starts with `#!`.
    Script,
    Binary,
    /// Source that can only be a part of another, as a C header is.
    Included,
    Zip,
    OtherArchive,
    Data,
}

impl Role {
    pub(crate) fn of(path: &Path, languages: &[Language]) -> Self {
        if let Some((language, extension)) = Language::of(path, languages) {
            return Self::Source { language: language.clone(), extension: extension.to_owned() };
        }
        if has_extension(path, &["zip"]) {
            Self::Zip
        } else if has_extension(path, &OTHER_ARCHIVE_EXTENSIONS) {
            Self::OtherArchive
        } else if has_extension(path, &INCLUDED_EXTENSIONS) {
            Self::Included
        } else {
            Self::of_executable(path).unwrap_or(Self::Data)
        }
    }

    /// Archives and Windows drives mark every file as executable, so a text file needs its `#!` too.
    fn of_executable(path: &Path) -> Option<Self> {
        which::which(std::path::absolute(path).ok()?).ok()?;
        let start = start_of_file(path, SNIFFED_BYTES)?;
        let (text, _, _) = UTF_8.decode(&start);
        if text.starts_with("#!") {
            Some(Self::Script)
        } else if start.contains(&0) {
            Some(Self::Binary)
        } else {
            None
        }
    }

    /// Whether it could be a main file.
    pub(crate) fn is_program(&self) -> bool {
        matches!(self, Self::Source { .. } | Self::Script | Self::Binary)
    }

    /// Whether it is code that someone wrote in an editor.
    pub(crate) fn is_text(&self) -> bool {
        matches!(self, Self::Source { .. } | Self::Script | Self::Included)
    }

    pub(crate) fn language(&self) -> Option<&Language> {
        match self {
            Self::Source { language, .. } => Some(language),
            _ => None,
        }
    }
}

/// Whether a file or folder with this name is left by a tool, wherever it is.
pub(crate) fn is_clutter(name: &Path) -> bool {
    is_hidden(name) || CLUTTER.iter().any(|clutter| name.as_os_str() == *clutter)
}

/// Whether this was made by a build.
pub(crate) fn is_build_output(path: &Path) -> bool {
    if path.is_dir() {
        TOOL_MARKS.iter().any(|mark| path.join(mark).exists())
    } else {
        has_extension(path, &BUILT_EXTENSIONS)
    }
}

/// Whether builds often make a folder with this name. A student's own package may have it too.
pub(crate) fn is_build_folder_name(name: &Path) -> bool {
    BUILD_FOLDERS.iter().any(|folder| name.as_os_str() == *folder)
}

#[cfg(unix)]
pub(crate) fn make_executable(file: &File) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    file.set_permissions(std::fs::Permissions::from_mode(0o755))
}

/// Here the extension says so.
#[cfg(not(unix))]
pub(crate) fn make_executable(_file: &File) -> io::Result<()> {
    Ok(())
}
