//! The parts of a git revision that a suite needs, copied to a scratch folder.

use std::fs;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::DiffError;
use super::elsewhere::{Elsewhere, WayOut};
use super::git::{Commit, Index};
use crate::base::atomic::ScratchFolder;
use crate::base::git::{IndexEntry, Mode};
use crate::base::paths::{is_hidden, may_exist, real_target, relative, shown_path, tidy_path};
use crate::settings::may_be_meant_as_settings;
use crate::suite::{is_case_file, without_line};

pub(super) struct Revision {
    /// The copy's top, as a real path.
    pub(super) top: PathBuf,
    /// What stands for the current folder in the copy.
    pub(super) here: PathBuf,
    index: Index,
    entries: Vec<IndexEntry>,
    /// Those that a sparse checkout leaves out. Neither side has them.
    left_out: Vec<IndexEntry>,
    _scratch: ScratchFolder,
}

impl Revision {
    /// Copies every YAML file and every link, as a link may lead to cases anywhere.
    pub(super) fn copy(commit: Commit, current: &Path) -> Result<Self, DiffError> {
        let working_tree = commit.repository.top.clone();
        let Ok(from_top) = current.strip_prefix(&working_tree) else {
            return Err(DiffError::OutsideRepository(shown_path(current)));
        };
        let scratch = ScratchFolder::new().map_err(DiffError::Scratch)?;
        let folder = scratch.path().canonicalize().map_err(DiffError::Scratch)?;
        let top = folder.join("tree");
        fs::create_dir(&top).map_err(DiffError::Scratch)?;
        let here = top.join(from_top);
        let index = Index::new(commit, folder.join("index"))?;
        let mut entries = index.entries()?;
        let mut left_out = Vec::new();
        if let Some(within) = index.within_sparse_checkout(&entries)? {
            let within = FxHashSet::from_iter(within);
            (entries, left_out) = entries.into_iter().partition(|entry| {
                within.contains(&entry.path) || may_exist(&working_tree.join(&entry.path))
            });
        }
        let revision = Self { top, here, index, entries, left_out, _scratch: scratch };

        let links: Vec<_> = revision.entries_of(Mode::Link).collect();
        let mut wanted = links.clone();
        let is_wanted = |path: &Path| is_case_file(path) || may_be_meant_as_settings(path);
        wanted.extend(revision.entries_of(Mode::File).filter(|entry| is_wanted(&entry.path)));
        let attributes =
            revision.entries.iter().filter(|entry| entry.path.ends_with(".gitattributes"));
        revision.index.fetch(&[wanted.clone(), attributes.collect()].concat())?;
        revision.index.copy(&wanted, &revision.top)?;
        let linked_cases = links.into_iter().filter(|link| is_case_file(&link.path));
        revision.copy_files(linked_cases.map(|link| revision.top.join(&link.path)))?;
        fs::create_dir_all(&revision.here).map_err(DiffError::Scratch)?;
        Ok(revision)
    }

    pub(super) fn commit(&self) -> &Commit {
        &self.index.commit
    }

    pub(super) fn has_current_folder(&self) -> bool {
        if self.commit().repository.is_top_in_doubt {
            return false;
        }
        self.here == self.top
            || self.entries.iter().any(|entry| self.top.join(&entry.path).starts_with(&self.here))
    }

    /// How many case files under `paths` a sparse checkout leaves out.
    pub(super) fn count_left_out(&self, paths: &[PathBuf]) -> usize {
        let places: Vec<_> = paths.iter().map(|path| tidy_path(&self.here.join(path))).collect();
        let is_under_them = |entry: &&IndexEntry| {
            let file = self.top.join(&entry.path);
            is_case_file(&file) && places.iter().any(|place| file.starts_with(place))
        };
        self.left_out.iter().filter(is_under_them).count()
    }

    /// Whether `path`, from the current folder, is in the repository.
    pub(super) fn can_hold(&self, path: &Path) -> bool {
        tidy_path(&self.here.join(path)).starts_with(&self.top)
    }

    /// Makes sure that the copy has all that the revision has at `paths`, from the current folder.
    pub(super) fn provide(&self, paths: &[PathBuf]) -> Result<(), DiffError> {
        for path in paths {
            if !self.can_hold(path) {
                return Err(DiffError::OutsideRepository(shown_path(path)));
            }
        }
        self.copy_files(paths.iter().map(|path| self.here.join(without_line(path))))
    }

    /// How `path` itself leads away, if it is a link that does so or goes through one.
    pub(super) fn way_out_at(&self, path: &Path) -> Option<WayOut> {
        let place = self.here.join(path);
        if !real_target(&place).starts_with(&self.top) {
            return Some(place.read_link().map_or(WayOut::Path, WayOut::Link));
        }
        let is_broken = |folder: &Path| folder.is_symlink() && !folder.exists();
        let link_above = place.ancestors().skip(1).find(|folder| is_broken(folder))?;
        if self.leads_away(link_above, &self.submodules()) { Some(WayOut::Path) } else { None }
    }

    /// Whether `link` ends outside the repository, or in one of `submodules`.
    fn leads_away(&self, link: &Path, submodules: &[PathBuf]) -> bool {
        let end = real_target(link);
        !end.starts_with(&self.top) || submodules.iter().any(|top| end.starts_with(top))
    }

    fn submodules(&self) -> Vec<PathBuf> {
        self.entries_of(Mode::Submodule).map(|entry| self.top.join(&entry.path)).collect()
    }

    /// The submodules that `path` is in or would search, and the links under it that lead away.
    pub(super) fn elsewhere(&self, path: &Path) -> Vec<Elsewhere> {
        let start = real_target(&self.here.join(path));
        let place_of = |found: &Path| {
            let below = found.strip_prefix(&start).ok()?;
            if below.ancestors().any(is_hidden) {
                return None;
            }
            Some(path.components().chain(below.components()).collect::<PathBuf>())
        };
        let submodules = self.submodules();

        let mut found = Vec::new();
        for submodule in &submodules {
            let way_out = WayOut::Submodule(relative(submodule, &self.here));
            if start.starts_with(submodule) {
                found.push(Elsewhere { place: path.to_owned(), way_out });
            } else if let Some(place) = place_of(submodule) {
                found.push(Elsewhere { place, way_out });
            }
        }
        for entry in self.entries_of(Mode::Link).filter(|entry| !is_case_file(&entry.path)) {
            let link = self.top.join(&entry.path);
            let (Some(place), Ok(target)) = (place_of(&link), link.read_link()) else { continue };
            if self.leads_away(&link, &submodules) {
                found.push(Elsewhere { place, way_out: WayOut::Link(target) });
            }
        }
        found
    }

    /// Copies the file that each of these places in the copy leads to, whatever its name.
    fn copy_files(&self, places: impl Iterator<Item = PathBuf>) -> Result<(), DiffError> {
        let missing = places.filter(|place| !place.exists());
        let targets: FxHashSet<_> = missing.map(|place| real_target(&place)).collect();
        if targets.is_empty() {
            return Ok(());
        }
        let mut wanted: Vec<_> = self.entries_of(Mode::File).collect();
        wanted.retain(|entry| targets.contains(&self.top.join(&entry.path)));
        self.index.fetch(&wanted)?;
        self.index.copy(&wanted, &self.top)
    }

    fn entries_of(&self, mode: Mode) -> impl Iterator<Item = &IndexEntry> {
        self.entries.iter().filter(move |entry| entry.mode == mode)
    }
}
