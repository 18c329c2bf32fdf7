//! From the paths that a user gives to the programs that they mean.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use walkdir::WalkDir;

use super::Language;
use super::results::{Expected, Omission};
use crate::suite::{is_hidden, shown_path};

pub(crate) struct Submission {
    pub(super) path: PathBuf,
    pub(super) name: String,
    pub(super) bytes: u64,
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
}

pub(crate) fn find_submissions(paths: &[PathBuf], languages: &[Language]) -> Submissions {
    let (mut all, mut seen) = (Submissions::default(), FxHashSet::default());
    for root in paths {
        let mut walk = WalkDir::new(root).sort_by_file_name().into_iter();
        while let Some(step) = walk.next() {
            let entry = match step {
                Ok(entry) => entry,
                Err(error) => {
                    let reason = error
                        .io_error()
                        .map_or(error.to_string(), |error| format!("it can't be read: {error}"));
                    all.not_graded
                        .push(Omission::new(&shown_path(error.path().unwrap_or(root)), reason));
                    continue;
                }
            };
            let (path, is_named) = (entry.path(), entry.depth() == 0);
            let found = if !is_named && is_hidden(path) {
                entry.file_type().is_dir().then(|| walk.skip_current_dir());
                Err("its name starts with a dot".to_owned())
            } else if !is_named && entry.path_is_symlink() && !leads_inside(path, root) {
                // A link in a stranger's archive could put one of the host's files into a build log.
                Err("it is a link that doesn't lead to a file in the folder".to_owned())
            } else if path.is_dir()
                || !seen.insert(std::path::absolute(path).unwrap_or_else(|_| path.to_owned()))
            {
                continue;
            } else {
                submission(path, languages)
            };
            match found {
                Ok(submission) => all.found.push(submission),
                Err(reason) if is_named => {
                    all.not_graded.push(Omission::new(&shown_path(path), reason))
                }
                Err(reason) => all.left_out.push(Omission::new(&shown_path(path), reason)),
            }
        }
    }
    all
}

fn leads_inside(link: &Path, root: &Path) -> bool {
    let real = link.canonicalize().ok().zip(root.canonicalize().ok());
    real.is_some_and(|(target, root)| target.is_file() && target.starts_with(root))
}

fn submission(path: &Path, languages: &[Language]) -> Result<Submission, String> {
    let metadata =
        path.metadata().ok().filter(|it| it.is_file()).ok_or("it is not a plain file")?;
    let (language, extension) = match Language::of(path, languages) {
        Some((language, extension)) => (language.clone(), Some(extension.to_owned())),
        None if is_executable(path) => {
            (Language::executable(), cfg!(windows).then(|| "exe".to_owned()))
        }
        None => {
            return Err(
                "no language has its extension, and it is not an executable program".to_owned()
            );
        }
    };
    let expected = path
        .ancestors()
        .skip(1)
        .find_map(|folder| Expected::of_folder(folder.file_name()?.to_str()?));
    Ok(Submission {
        path: path.to_owned(),
        name: shown_path(path),
        bytes: metadata.len(),
        language,
        extension,
        expected,
    })
}

/// Archives and Windows drives mark every file as executable, so a text file needs its `#!` too.
fn is_executable(path: &Path) -> bool {
    use std::io::Read;
    let mut start = Vec::new();
    let is_read =
        std::fs::File::open(path).is_ok_and(|file| file.take(16).read_to_end(&mut start).is_ok());
    let is_marked = std::path::absolute(path).is_ok_and(|path| which::which(path).is_ok());
    is_read && is_marked && (start.starts_with(b"#!") || start.contains(&0))
}
