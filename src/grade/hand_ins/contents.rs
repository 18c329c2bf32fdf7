//! The files of one student's file, folder or zip.

use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::archive::{MAX_LEVELS, unpack};
use super::flaw::{Amount, Flaw, Limit, OpenError};
use super::handed_file::HandedFile;
use super::language::Language;
use super::place::Place;
use super::role::{Role, is_build_output, is_clutter};

const MOST_IN_A_HAND_IN: Amount = Amount { bytes: 64 << 20, entries: 2_000 };

pub(crate) fn files_of(
    place: &Place,
    languages: &[Language],
) -> Result<Vec<HandedFile>, OpenError> {
    let mut gatherer = Gatherer { languages, files: Vec::new(), amount: Amount::default() };
    if place.path.is_dir() {
        gatherer.add_folder(place, &place.path, Path::new(""))?;
    } else {
        let file = handed_file(place.clone(), place.file_name().to_owned(), languages)?;
        match file.role {
            Role::Zip => gatherer.add_zip(place, Path::new(""))?,
            _ => return Ok(vec![file]),
        }
    }
    gatherer.open_zips()?;
    Ok(gatherer.files)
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
            if child.is_link_out_of(root) {
                return Err(Flaw::StrayLink { name: child.own_name });
            }
            let relative = within.join(composed(child.file_name()));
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
