//! A file or folder of the submissions, which may have come out of a zip.

use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{fs, io};

use rustc_hash::FxHashSet;

use super::flaw::{Amount, Flaw};
use crate::base::atomic::ScratchFolder;
use crate::base::paths::shown_path;

#[derive(Clone)]
pub(crate) struct Place {
    pub(crate) path: PathBuf,
    /// As the user knows it, such as `class.zip/ann/main.py`.
    pub(crate) name: String,
    /// As its author may be told it, with nothing of where the teacher keeps it: `ann/main.py`.
    pub(crate) own_name: String,
    /// Whether it holds the whole class, so that its name is no part of any author's.
    pub(crate) is_class: bool,
    /// The zip that it came from, whose files stay for as long as any place in it does.
    pub(crate) zip: Option<Arc<Unpacked>>,
}

impl Place {
    /// The own name of each is as little of its path as tells it from the others.
    pub(crate) fn all_given(paths: &[PathBuf]) -> Vec<Self> {
        let different = |count| {
            paths.iter().map(|path| last_parts(path, count)).collect::<FxHashSet<_>>().len()
        };
        let all = different(usize::MAX);
        let count = (1..).find(|&count| different(count) == all).unwrap_or(1);
        let place = |path: &PathBuf| Self {
            path: path.clone(),
            name: shown_path(path),
            own_name: last_parts(path, count),
            is_class: all == 1,
            zip: None,
        };
        paths.iter().map(place).collect()
    }

    /// Empty if it has none, as `.` has.
    pub(crate) fn file_name(&self) -> &Path {
        Path::new(self.path.file_name().unwrap_or_default())
    }

    /// What is directly in this folder, sorted by name.
    pub(crate) fn children(&self) -> io::Result<Vec<Self>> {
        let mut children = Vec::new();
        for entry in fs::read_dir(&self.path)? {
            let path = entry?.path();
            let within = path.strip_prefix(&self.path).unwrap_or(&path);
            let name = shown_path(&Path::new(&self.name).join(within));
            let own_folder = if self.is_class { "" } else { &self.own_name };
            let own_name = shown_path(&Path::new(own_folder).join(within));
            children.push(Self { path, name, own_name, is_class: false, zip: self.zip.clone() });
        }
        children.sort_by(|first, second| first.path.cmp(&second.path));
        Ok(children)
    }

    /// A stranger's link could put one of the host's files into a build log.
    pub(crate) fn is_link_out_of(&self, root: &Path) -> bool {
        if !self.path.is_symlink() {
            return false;
        }
        match (self.path.canonicalize(), root.canonicalize()) {
            (Ok(target), Ok(root)) => !target.is_file() || !target.starts_with(root),
            _ => true,
        }
    }

    pub(crate) fn unreadable(&self, cause: io::Error) -> Flaw {
        Flaw::Unreadable { name: self.own_name.clone(), cause }
    }
}

/// The last `count` names in `path`.
fn last_parts(path: &Path, count: usize) -> String {
    let is_name = |part: &Component<'_>| matches!(part, Component::Normal(_));
    let names: Vec<_> = path.components().filter(is_name).collect();
    shown_path(&names[names.len().saturating_sub(count)..].iter().collect::<PathBuf>())
}

/// The files of a zip. They go when this does.
pub(crate) struct Unpacked {
    pub(crate) folder: ScratchFolder,
    /// 1 for a zip that is in no other.
    pub(crate) nesting: usize,
    /// What has come out of the outermost zip, and all inside it.
    pub(crate) together: Arc<Mutex<Amount>>,
}
