//! The files of one student's file, folder or zip.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;

use super::archive::{MAX_LEVELS, unpack};
use super::build_folder::{BuildFolder, names_used_by};
use super::flaw::{Amount, Flaw, Limit, OpenError};
use super::handed_file::HandedFile;
use super::language::Language;
use super::place::Place;
use super::role::{Role, is_build_folder_name, is_build_output, is_clutter};
use crate::base::paths::shown_path;

const MOST_IN_A_HAND_IN: Amount = Amount { bytes: 64 << 20, entries: 2_000 };

pub(crate) struct Contents {
    pub(crate) files: Vec<HandedFile>,
    /// A build folder that was left out though it has source, which its author may have meant.
    pub(crate) folder_left_out: Option<PathBuf>,
}

pub(crate) fn contents_of(place: &Place, languages: &[Language]) -> Result<Contents, OpenError> {
    let mut gatherer = Gatherer {
        languages,
        files: Vec::new(),
        build_folders: Vec::new(),
        amount: Amount::default(),
    };
    if place.path.is_dir() {
        gatherer.add_folder(place, &place.path, Path::new(""))?;
    } else {
        let file = handed_file(place.clone(), place.file_name().to_owned(), languages)?;
        match file.role {
            Role::Zip => gatherer.add_zip(place, Path::new(""))?,
            _ => return Ok(Contents { files: vec![file], folder_left_out: None }),
        }
    }
    gatherer.open_zips()?;
    gatherer.add_needed_build_folders()?;
    let left_out = gatherer.build_folders.into_iter().find(|folder| folder.holds_source(languages));
    Ok(Contents { files: gatherer.files, folder_left_out: left_out.map(|folder| folder.relative) })
}

/// macOS may store an accent apart from its letter, and finds the file either way. Source has the two
/// as one character.
fn composed(name: &Path) -> PathBuf {
    match name.to_str() {
        Some(text) => text.nfc().collect::<String>().into(),
        None => name.to_owned(),
    }
}

fn handed_file(
    place: Place,
    relative: PathBuf,
    languages: &[Language],
) -> Result<HandedFile, Flaw> {
    let size = place.path.metadata().map_err(|cause| place.unreadable(cause))?.len();
    let role = Role::of(&place.path, languages);
    Ok(HandedFile { place, relative, size, role })
}

struct Gatherer<'l> {
    languages: &'l [Language],
    files: Vec<HandedFile>,
    build_folders: Vec<BuildFolder>,
    amount: Amount,
}

impl Gatherer<'_> {
    /// No link may lead out of `root`.
    fn add_folder(&mut self, folder: &Place, root: &Path, within: &Path) -> Result<(), Flaw> {
        if within.iter().count() > MAX_LEVELS {
            return Err(Flaw::TooLarge { limit: Limit::Levels(MAX_LEVELS) });
        }
        for child in folder.children().map_err(|cause| folder.unreadable(cause))? {
            if is_clutter(child.file_name()) || is_build_output(&child.path) {
                continue;
            }
            let relative = within.join(composed(child.file_name()));
            let leaves_root = child.is_link_out_of(root);
            if child.path.is_dir() && is_build_folder_name(child.file_name()) {
                if !leaves_root {
                    let root = root.to_owned();
                    self.build_folders.push(BuildFolder { place: child, root, relative });
                }
                continue;
            }
            if leaves_root {
                return Err(Flaw::StrayLink { name: child.own_name });
            }
            if child.path.is_dir() {
                self.count(0)?;
                self.add_folder(&child, root, &relative)?;
            } else if child.path.is_file() || child.path.metadata().is_err() {
                let file = handed_file(child, relative, self.languages)?;
                self.count(file.size)?;
                self.files.push(file);
            }
        }
        Ok(())
    }

    /// A build folder is needed if source names it, or if there is no program without it.
    fn add_needed_build_folders(&mut self) -> Result<(), Flaw> {
        let mut used = FxHashSet::default();
        let mut files_read = 0;
        while !self.build_folders.is_empty() {
            used.extend(self.files[files_read..].iter().flat_map(names_used_by));
            files_read = self.files.len();
            let has_program = self.files.iter().any(|file| file.role.is_program());
            let is_needed = |folder: &mut BuildFolder| {
                !has_program || used.contains(&shown_path(folder.place.file_name()))
            };
            let needed: Vec<_> = self.build_folders.extract_if(.., is_needed).collect();
            if needed.is_empty() {
                break;
            }
            for folder in needed {
                self.count(0)?;
                self.add_folder(&folder.place, &folder.root, &folder.relative)?;
            }
        }
        Ok(())
    }

    fn count(&mut self, size: u64) -> Result<(), Flaw> {
        self.amount.add(size, MOST_IN_A_HAND_IN).map_err(|limit| Flaw::TooLarge { limit })
    }

    fn add_zip(&mut self, zip: &Place, within: &Path) -> Result<(), OpenError> {
        let folder = unpack(zip)?;
        Ok(self.add_folder(&folder, &folder.path, within)?)
    }

    /// Courses put a student's zip in a folder. Beside source, though, a zip is just data.
    fn open_zips(&mut self) -> Result<(), OpenError> {
        while !self.files.iter().any(|file| file.role.is_text()) {
            let is_zip = |file: &mut HandedFile| matches!(file.role, Role::Zip);
            let zips: Vec<_> = self.files.extract_if(.., is_zip).collect();
            if zips.is_empty() {
                break;
            }
            for zip in zips {
                self.add_zip(&zip.place, &zip.relative)?;
            }
        }
        Ok(())
    }
}
