//! From the paths a user gives to the case files that they mean.

use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use walkdir::WalkDir;

use super::file::{CaseFile, unreadable};
use super::stdin;
use super::submodules::{Submodules, is_empty_folder};
use crate::base::diagnostic::Diagnostic;
use crate::base::paths::{has_extension, is_hidden, real_target, shown_path};
use crate::base::text::printable;

const LOOP: &str = "not followed, as this link leads back to a folder that holds it";

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Discovery {
    /// Sorted by the path shown, each once. A path that leads nowhere is here too, with its error.
    pub(crate) files: Vec<CaseFile>,
    pub(crate) warnings: Vec<String>,
}

impl Discovery {
    /// Whether some path is missing, or can't be opened.
    pub(crate) fn has_bad_path(&self) -> bool {
        self.files.iter().any(|file| file.error.is_some())
    }
}

pub(crate) fn discover(paths: &[PathBuf]) -> Discovery {
    let mut search = Finder::default();
    if stdin::is_among(paths) {
        search.found.files.push(stdin::case_file());
    }
    for path in paths.iter().filter(|path| !stdin::is_path(path)) {
        if path.is_dir() {
            search.walk(path);
        } else if path.symlink_metadata().is_ok() {
            search.add(path, None, None);
        } else if let Some((file, line)) = split_line(path) {
            search.add(file, Some(line), None);
        } else {
            let error = Diagnostic::new("there is no such file or directory")
                .help("check the path, or start a suite with `holmgang init`");
            search.add(path, None, Some(error));
        }
    }
    search.found.files.sort_by(|a, b| a.shown.cmp(&b.shown));
    search.found
}

/// `FILE:LINE`, or `FILE:LINE:COLUMN` as it is pasted from an error.
fn split_line(path: &Path) -> Option<(&Path, u32)> {
    let (file, line) = path.to_str()?.rsplit_once(':')?;
    let (file, line) = (Path::new(file), line.parse().ok()?);
    if file.is_file() { Some((file, line)) } else { split_line(file) }
}

/// What is left of `FILE:LINE` without its line. Any other path is returned as it is.
pub(crate) fn without_line(path: &Path) -> &Path {
    if path.symlink_metadata().is_ok() {
        return path;
    }
    match path.to_str().and_then(|text| text.rsplit_once(':')) {
        Some((file, line)) if line.parse::<u32>().is_ok() => without_line(Path::new(file)),
        _ => path,
    }
}

#[derive(Default)]
struct Finder {
    found: Discovery,
    index_by_real_path: FxHashMap<PathBuf, usize>,
    submodules: Submodules,
}

impl Finder {
    fn add(&mut self, path: &Path, line: Option<u32>, error: Option<Diagnostic>) {
        let real_path = path.canonicalize().unwrap_or_else(|_| shown_path(path).into());
        self.add_real(path, real_path, line, error);
    }

    fn add_real(
        &mut self,
        path: &Path,
        real_path: PathBuf,
        line: Option<u32>,
        error: Option<Diagnostic>,
    ) {
        let files = &mut self.found.files;
        match self.index_by_real_path.entry(real_path) {
            Entry::Occupied(known) => match (&mut files[*known.get()].lines, line) {
                (Some(lines), Some(line)) if !lines.contains(&line) => lines.push(line),
                (lines, None) => *lines = None,
                _ => {}
            },
            Entry::Vacant(new) => {
                let (real_path, shown) = (new.key().clone(), shown_path(path).into());
                new.insert(files.len());
                files.push(CaseFile {
                    path: path.to_owned(),
                    real_path,
                    shown,
                    lines: line.map(|line| vec![line]),
                    error,
                    content: None,
                });
            }
        }
    }

    fn warn(&mut self, path: &Path, warning: &str) {
        self.found.warnings.push(format!("{}: {warning}", printable(&shown_path(path))));
    }

    fn walk(&mut self, root: &Path) {
        let mut walked = FxHashSet::default();
        // The real path of each folder that the walk is inside, to save resolving every file's.
        let mut real_folders: Vec<PathBuf> = Vec::new();
        let mut has_case_file = false;
        let mut walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        while let Some(step) = walk.next() {
            let entry = match step {
                Ok(entry) => entry,
                Err(error) => {
                    self.note_error(&error, root);
                    continue;
                }
            };
            let (path, is_folder) = (entry.path(), entry.file_type().is_dir());
            real_folders.truncate(entry.depth());
            let real_path = match real_folders.last() {
                Some(folder) if !entry.path_is_symlink() => folder.join(entry.file_name()),
                _ => path.canonicalize().unwrap_or_else(|_| path.to_owned()),
            };
            let is_hidden = entry.depth() > 0 && is_hidden(path);
            if is_folder {
                if !is_hidden && real_folders.contains(&real_path) {
                    self.warn(path, LOOP);
                }
                // Links that meet again would otherwise be walked an exponential number of times.
                if is_hidden || !walked.insert(real_path.clone()) {
                    walk.skip_current_dir();
                } else if is_empty_folder(path) {
                    self.note_empty(path, &real_path);
                }
                real_folders.push(real_path);
            } else if !is_hidden && is_case_file(path) {
                has_case_file = true;
                self.add_real(path, real_path, None, None);
            } else if !is_hidden && is_near_miss(path) {
                self.warn(path, "not run, as its name doesn't end in .yaml or .yml; rename it if it holds cases");
            }
        }
        if !has_case_file && !is_empty_folder(root) {
            self.warn(root, "holds no .yaml or .yml file");
        }
    }

    fn note_empty(&mut self, folder: &Path, real_path: &Path) {
        if self.submodules.include(real_path) {
            self.add(folder, None, Some(not_checked_out()));
        } else {
            self.warn(folder, "holds no .yaml or .yml file, as it is empty");
        }
    }

    /// What could have held cases is an error. A link back to a folder above hides none.
    fn note_error(&mut self, error: &walkdir::Error, root: &Path) {
        let path = error.path().unwrap_or(root);
        let is_unreachable =
            |error: &std::io::Error| error.kind() == std::io::ErrorKind::PermissionDenied;
        match error.io_error() {
            _ if path != root && is_hidden(path) => {}
            None => self.warn(path, LOOP),
            Some(error) if is_case_file(path) || path.is_dir() || is_unreachable(error) => {
                self.add(path, None, Some(unreadable(error)));
            }
            Some(_) => self.note_broken_link(path),
        }
    }

    fn note_broken_link(&mut self, link: &Path) {
        let target = real_target(link);
        let reached = target.ancestors().find(|folder| folder.exists());
        if reached.is_some_and(|folder| is_empty_folder(folder) && self.submodules.include(folder))
        {
            self.add(link, None, Some(not_checked_out()));
        } else {
            let error =
                Diagnostic::new("this link leads nowhere, so any cases behind it can't be read")
                    .help("restore what it points to, or delete the link");
            self.add(link, None, Some(error));
        }
    }
}

fn not_checked_out() -> Diagnostic {
    Diagnostic::new("this submodule is not checked out, so its cases can't be read")
        .help("run `git submodule update --init --recursive`")
}

pub(crate) fn is_case_file(path: &Path) -> bool {
    has_extension(path, &["yaml", "yml"])
}

/// Names such as `cases.yaml.txt` and `x.ymal`.
fn is_near_miss(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_slip =
        ["yaml", "yml"].iter().any(|right| strsim::damerau_levenshtein(&ending, right) == 1);
    let is_other_format = ending == "xml" || ending.ends_with('~');
    !is_other_format
        && (is_slip || path.file_stem().is_some_and(|stem| is_case_file(Path::new(stem))))
}
