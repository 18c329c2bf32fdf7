//! Where the old suite is: in a folder that stands for the current one, or in a git revision.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::DiffError;
use super::elsewhere::Elsewhere;
use super::git::Commit;
use super::revision::Revision;
use crate::base::paths::{may_exist, relative, shown_path, tidy_path};
use crate::base::text::{counted, joined};
use crate::settings::{Settings, SettingsFile, find_settings_file_in, root_of, settings_files_in};
use crate::suite::{CaseFile, Discovery, FileError, discover, is_case_file, without_line};

/// Every path that its methods take or give starts at the current folder.
pub(super) enum OldSide {
    Folder { typed: PathBuf, here: PathBuf },
    Revision(Box<Revision>),
}

impl OldSide {
    /// `current` is the real path of the current folder.
    pub(super) fn open(name: &Path, current: &Path) -> Result<Self, DiffError> {
        let commit = Commit::named(name.as_os_str());
        if !name.is_dir() {
            return Ok(Self::Revision(Box::new(Revision::copy(commit?, current)?)));
        }
        if commit.is_ok() {
            return Err(DiffError::Ambiguous(shown_path(name)));
        }
        let here = name.canonicalize().map_err(DiffError::Folder)?;
        Ok(Self::Folder { typed: name.to_owned(), here })
    }

    /// The real path of what stands for the current folder.
    pub(super) fn here(&self) -> &Path {
        match self {
            Self::Folder { here, .. } => here,
            Self::Revision(revision) => &revision.here,
        }
    }

    /// What may make a comparison of `paths` other than it seems.
    pub(super) fn warnings(&self, paths: &[PathBuf]) -> Vec<String> {
        let Self::Revision(revision) = self else { return Vec::new() };
        let mut warnings = Vec::from_iter(revision.commit().warning_if_ahead());
        if let count @ 1.. = revision.count_left_out(paths) {
            let files = counted(count, "case file");
            warnings.push(format!("this sparse checkout leaves {files} out of the comparison"));
        }
        warnings
    }

    /// Those of the commits since. A folder has none.
    pub(super) fn later_messages(&self) -> Result<String, DiffError> {
        match self {
            Self::Folder { .. } => Ok(String::new()),
            Self::Revision(revision) => revision.commit().later_messages(),
        }
    }

    pub(super) fn has(&self, path: &Path) -> bool {
        may_exist(&self.here().join(without_line(path)))
    }

    /// What a run would read at `path`, that this side doesn't hold.
    pub(super) fn elsewhere(&self, path: &Path) -> Vec<Elsewhere> {
        match self {
            Self::Folder { .. } => Vec::new(),
            Self::Revision(revision) => match revision.way_out_at(path) {
                Some(way_out) => vec![Elsewhere { place: path.to_owned(), way_out }],
                None => revision.elsewhere(path),
            },
        }
    }

    /// Whether it lacks commits, and so their messages.
    pub(super) fn is_shallow(&self) -> bool {
        matches!(self, Self::Revision(revision) if revision.commit().repository.is_shallow())
    }

    /// Whether a run would have refused to start, as a file that was meant as its settings is misnamed.
    pub(super) fn has_misnamed_settings(&self, current: &Path) -> bool {
        find_settings_file_in(&self.own_folders(current)).is_err()
    }

    /// From here upward, as far as they belong to this side alone.
    fn own_folders(&self, current: &Path) -> Vec<PathBuf> {
        let is_own = |folder: &&Path| match self {
            Self::Folder { here, .. } => folder == here || !current.starts_with(folder),
            Self::Revision(revision) => folder.starts_with(&revision.top),
        };
        self.here().ancestors().take_while(is_own).map(Path::to_owned).collect()
    }

    /// Its own settings file: `named`, or else the nearest. One that both sides share is not its own.
    pub(super) fn settings_file(
        &self,
        named: Option<&Path>,
        current: &Path,
    ) -> Result<Option<PathBuf>, DiffError> {
        let candidates = match named {
            Some(named) => vec![named.to_owned()],
            None => {
                let files_in = |folder: &PathBuf| settings_files_in(&relative(folder, self.here()));
                self.own_folders(current).iter().flat_map(files_in).collect()
            }
        };
        for file in candidates {
            if let Self::Revision(revision) = self {
                if !revision.can_hold(&file) {
                    continue;
                }
                if let Some(elsewhere) = revision.elsewhere(&file).first() {
                    return Err(elsewhere.why_not_compared());
                }
                revision.provide(std::slice::from_ref(&file))?;
            }
            if self.has(&file) {
                return Ok(Some(file));
            }
        }
        Ok(None)
    }

    /// Whether the new side's settings `file` lies outside what this side is a version of.
    pub(super) fn shares(&self, file: &Path, current: &Path) -> bool {
        match self {
            Self::Revision(revision) => !revision.can_hold(file),
            Self::Folder { here, .. } => {
                let root = tidy_path(root_of(file));
                !root.starts_with(current) && here.starts_with(root)
            }
        }
    }

    pub(super) fn read_settings(
        &self,
        file: &Path,
        profile: Option<&str>,
    ) -> Result<Settings, FileError> {
        SettingsFile { path: file, profile }.read_copy(&self.here().join(file))
    }

    /// Makes `paths` ready to be looked for, or says why they can't be.
    pub(super) fn provide(&self, paths: &[PathBuf], current: &Path) -> Result<(), DiffError> {
        let here = match self {
            Self::Revision(revision) => return revision.provide(paths),
            Self::Folder { here, .. } => here,
        };
        for path in paths {
            if here != current
                && let Ok(real) = path.canonicalize()
                && !real.starts_with(current)
                && here.join(path).canonicalize().is_ok_and(|old| old == real)
            {
                return Err(DiffError::OutsideFolder(shown_path(path)));
            }
        }
        Ok(())
    }

    /// Refuses a side with nothing at `paths`, if that may well be a mistake.
    pub(super) fn check_has(&self, paths: &[PathBuf]) -> Result<(), DiffError> {
        match self {
            // A revision may be older than the suite, but such a folder is likelier to be a slip.
            Self::Folder { typed, .. } if !paths.iter().any(|path| self.has(path)) => {
                let shown: BTreeSet<_> = paths.iter().map(|path| shown_path(path)).collect();
                let paths = joined(shown, " or ");
                Err(DiffError::FolderLacksPaths { folder: shown_path(typed), paths })
            }
            // The cases may have been moved here, and any that were lost on the way would go unseen.
            Self::Revision(revision)
                if !revision.has_current_folder() && self.discover(paths).files.is_empty() =>
            {
                Err(DiffError::NewFolder)
            }
            _ => Ok(()),
        }
    }

    /// Refuses a file of which the old content can't be known.
    pub(super) fn check_can_read(&self, file: &CaseFile) -> Result<(), DiffError> {
        match self {
            // It may well lead to the working tree, which would then be compared with itself.
            Self::Revision(revision)
                if file.error.is_none() && !file.real_path.starts_with(&revision.top) =>
            {
                Err(DiffError::OutsideRepository(file.shown.to_string()))
            }
            Self::Folder { .. } if is_forbidden(&file.path) => {
                Err(DiffError::Forbidden(file.shown.to_string()))
            }
            _ => Ok(()),
        }
    }

    /// The case files at those of `paths` that it has, each shown by its path in the project.
    pub(super) fn discover(&self, paths: &[PathBuf]) -> Discovery {
        let present = paths.iter().filter(|path| self.has(path));
        let places: Vec<_> = present.map(|path| self.here().join(path)).collect();
        let mut found = discover(&places);
        found.files.retain(|file| !self.is_link_broken_by_copying(&file.path));
        for file in &mut found.files {
            file.shown = shown_path(self.as_in_project(&file.path)).into();
        }
        let here = shown_path(self.here());
        for warning in &mut found.warnings {
            *warning = warning.replacen(&format!("{here}/"), "", 1).replacen(&here, ".", 1);
        }
        found
    }

    /// In a copy, a link to a folder may lead nowhere though it worked in the project. If it is gone
    /// now, that is a removal, which a revision finds by [`Revision::elsewhere`].
    fn is_link_broken_by_copying(&self, path: &Path) -> bool {
        if is_case_file(path) || !path.is_symlink() || path.exists() {
            return false;
        }
        match self {
            Self::Revision(_) => true,
            Self::Folder { .. } => self.as_in_project(path).exists(),
        }
    }

    fn as_in_project<'p>(&self, path: &'p Path) -> &'p Path {
        path.strip_prefix(self.here()).unwrap_or(path)
    }
}

fn is_forbidden(path: &Path) -> bool {
    let opened = match path.metadata() {
        // Opening a pipe would wait for a writer.
        Ok(metadata) if !metadata.is_file() && !metadata.is_dir() => return false,
        _ => File::open(path),
    };
    opened.is_err_and(|error| error.kind() == ErrorKind::PermissionDenied)
}
