//! From the paths that a user gives to the programs that they mean.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use thiserror::Error;
use walkdir::{DirEntry, WalkDir};

use super::Language;
use super::golf::ByteCount;
use super::results::{Expected, Omission};
use crate::suite::{is_hidden, shown_path};

/// How much of a file is read to tell a program from text.
const SNIFFED_BYTES: u64 = 16;
const EXECUTABLE_EXTENSION: Option<&str> = if cfg!(windows) { Some("exe") } else { None };

pub(crate) struct Submission {
    pub(super) path: PathBuf,
    pub(super) name: String,
    pub(super) bytes: ByteCount,
    pub(super) language: Language,
    pub(super) extension: Option<String>,
    pub(super) expected: Option<Expected>,
}

#[derive(Default)]
pub(crate) struct Submissions {
    pub(super) found: Vec<Submission>,
    /// Files that are not programs.
    pub(super) left_out: Vec<Omission>,
    /// What may be a program, but can't be graded.
    pub(super) not_graded: Vec<Omission>,
    /// Advice on how the submissions are laid out.
    pub(crate) hint: Option<String>,
}

/// Why a path is not taken as a submission.
#[derive(Debug, Error)]
enum Rejection {
    #[error("its name starts with a dot")]
    Hidden,
    #[error("it is a link that doesn't lead to a file in the folder")]
    StrayLink,
    #[error("it is not a plain file")]
    NotAFile,
    #[error("no language has its extension, and it is not an executable program")]
    UnknownLanguage,
}

pub(crate) fn find_submissions(
    paths: &[PathBuf],
    languages: &[Language],
    _folders: bool,
) -> Submissions {
    let mut finder =
        Finder { languages, seen: FxHashSet::default(), submissions: Submissions::default() };
    for root in paths {
        finder.walk(root);
    }
    finder.submissions
}

struct Finder<'l> {
    languages: &'l [Language],
    /// Absolute paths, so that a file that is reached twice is graded once.
    seen: FxHashSet<PathBuf>,
    submissions: Submissions,
}

impl Finder<'_> {
    fn walk(&mut self, root: &Path) {
        let mut walk = WalkDir::new(root).sort_by_file_name().into_iter();
        while let Some(step) = walk.next() {
            let entry = match step {
                Ok(entry) => entry,
                Err(error) => {
                    self.note_unreadable(&error, root);
                    continue;
                }
            };
            let path = entry.path();
            if !is_named(&entry) && is_hidden(path) {
                if entry.file_type().is_dir() {
                    walk.skip_current_dir();
                }
                self.reject(&entry, Rejection::Hidden);
            } else if !is_named(&entry) && entry.path_is_symlink() && !leads_inside(path, root) {
                // A link in a stranger's archive could put one of the host's files into a build log.
                self.reject(&entry, Rejection::StrayLink);
            } else if !path.is_dir() {
                self.add_file(&entry);
            }
        }
    }

    fn add_file(&mut self, entry: &DirEntry) {
        let path = entry.path();
        let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let is_new = self.seen.insert(absolute);
        if !is_new {
            return;
        }
        match Submission::at(path, self.languages) {
            Ok(submission) => self.submissions.found.push(submission),
            Err(rejection) => self.reject(entry, rejection),
        }
    }

    /// A folder may hold other files, but one that the user named was meant to be graded.
    fn reject(&mut self, entry: &DirEntry, rejection: Rejection) {
        let omission = Omission::new(&shown_path(entry.path()), rejection.to_string());
        if is_named(entry) {
            self.submissions.not_graded.push(omission);
        } else {
            self.submissions.left_out.push(omission);
        }
    }

    fn note_unreadable(&mut self, error: &walkdir::Error, root: &Path) {
        let reason = match error.io_error() {
            Some(cause) => format!("it can't be read: {cause}"),
            None => error.to_string(),
        };
        let name = shown_path(error.path().unwrap_or(root));
        self.submissions.not_graded.push(Omission::new(&name, reason));
    }
}

/// Whether the user gave this very path, and not a folder that holds it.
fn is_named(entry: &DirEntry) -> bool {
    entry.depth() == 0
}

fn leads_inside(link: &Path, root: &Path) -> bool {
    match (link.canonicalize(), root.canonicalize()) {
        (Ok(target), Ok(root)) => target.is_file() && target.starts_with(root),
        _ => false,
    }
}

impl Submission {
    fn at(path: &Path, languages: &[Language]) -> Result<Self, Rejection> {
        let size = match path.metadata() {
            Ok(metadata) if metadata.is_file() => metadata.len(),
            _ => return Err(Rejection::NotAFile),
        };
        let (language, extension) = match Language::of(path, languages) {
            Some((language, extension)) => (language.clone(), Some(extension)),
            None if is_executable(path) => (Language::executable(), EXECUTABLE_EXTENSION),
            None => return Err(Rejection::UnknownLanguage),
        };
        Ok(Self {
            path: path.to_owned(),
            name: shown_path(path),
            bytes: ByteCount::of_file(path, size),
            language,
            extension: extension.map(String::from),
            expected: expected_of(path),
        })
    }
}

/// The nearest folder that is named after a verdict decides.
fn expected_of(path: &Path) -> Option<Expected> {
    let mut folders = path.parent()?.ancestors();
    folders.find_map(|folder| Expected::of_folder(folder.file_name()?.to_str()?))
}

/// Archives and Windows drives mark every file as executable, so a text file needs its `#!` too.
fn is_executable(path: &Path) -> bool {
    let is_marked = std::path::absolute(path).is_ok_and(|path| which::which(path).is_ok());
    if !is_marked {
        return false;
    }
    let Ok(file) = File::open(path) else {
        return false;
    };
    let mut start = Vec::new();
    if file.take(SNIFFED_BYTES).read_to_end(&mut start).is_err() {
        return false;
    }
    let is_script = start.starts_with(b"#!");
    let is_binary = start.contains(&0);
    is_script || is_binary
}
