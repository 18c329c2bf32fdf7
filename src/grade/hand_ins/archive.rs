//! Unpacking a stranger's zip into a temporary folder.

use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::flaw::{Amount, Flaw, Limit, OpenError, ZipFlaw};
use super::place::{Place, Unpacked};
use super::role::{is_clutter, make_executable};
use super::zip_name::{enclosed_path, with_whole_letters};
use crate::base::atomic::ScratchFolder;
use crate::base::sync::lock;

const MOST_IN_ONE: Amount = Amount { bytes: 256 << 20, entries: 20_000 };
/// For a zip and all the zips inside it.
const MOST_TOGETHER: Amount = Amount { bytes: 1 << 30, entries: 100_000 };
const MAX_NESTING: usize = 3;
pub(super) const MAX_LEVELS: usize = 32;

const ENVIRONMENT_PARTS: [&str; 4] = ["bin", "lib", "lib64", "scripts"];

const BUFFER_BYTES: usize = 64 << 10;

type Archive = ZipArchive<BufReader<File>>;

/// A file or folder that is to be unpacked.
struct Entry {
    index: usize,
    name: String,
    relative: PathBuf,
    size: u64,
    is_folder: bool,
}

enum UnpackError {
    Zip(ZipFlaw),
    Host(io::Error),
}

impl From<ZipFlaw> for UnpackError {
    fn from(flaw: ZipFlaw) -> Self {
        Self::Zip(flaw)
    }
}

/// The folder that `zip` holds, under the zip's own name.
pub(super) fn unpack(zip: &Place) -> Result<Place, OpenError> {
    let file = File::open(&zip.path).map_err(|cause| zip.unreadable(cause))?;
    match unpack_file(file, zip.zip.as_deref()) {
        Ok(unpacked) => Ok(Place {
            path: unpacked.folder.path().to_owned(),
            name: zip.name.clone(),
            own_name: zip.own_name.clone(),
            is_class: zip.is_class,
            zip: Some(Arc::new(unpacked)),
        }),
        Err(UnpackError::Zip(cause)) => Err(Flaw::Zip { name: zip.own_name.clone(), cause }.into()),
        Err(UnpackError::Host(cause)) => Err(OpenError::Host(cause)),
    }
}

fn unpack_file(file: File, outer: Option<&Unpacked>) -> Result<Unpacked, UnpackError> {
    let (nesting, together) = match outer {
        Some(outer) => (outer.nesting + 1, Arc::clone(&outer.together)),
        None => (1, Arc::default()),
    };
    if nesting > MAX_NESTING {
        return Err(ZipFlaw::TooNested(MAX_NESTING).into());
    }
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
    let entries = list(&archive)?;
    add_to_total(&entries, &mut lock(&together))?;

    let folder = ScratchFolder::new().map_err(UnpackError::Host)?;
    for entry in &entries {
        let path = folder.path().join(&entry.relative);
        if entry.is_folder {
            fs::create_dir_all(&path).map_err(|cause| entry.cannot_make(cause))?;
        } else {
            entry.write(&mut archive, &path)?;
        }
    }
    Ok(Unpacked { folder, nesting, together })
}

/// Checks all that the zip says of itself, before anything is written.
fn list(archive: &Archive) -> Result<Vec<Entry>, ZipFlaw> {
    if archive.has_duplicate_names() {
        return Err(ZipFlaw::RepeatedName);
    }
    let environments = environments(archive);
    let mut folders_of_skipped = FxHashSet::default();
    let mut entries = Vec::new();
    let mut amount = Amount::default();
    for index in 0..archive.len() {
        let listed = archive.by_index_data(index).map_err(damaged)?;
        let name = listed.name().map_err(damaged)?.into_owned();
        // Some tools, such as Dropbox, list the root itself as `/`.
        if name == "/" {
            continue;
        }
        let (relative, is_folder) = match with_whole_letters(&name, listed.name_raw()) {
            Some(whole) => (enclosed_path(&whole), whole.ends_with(['/', '\\'])),
            None => (listed.enclosed_name(), listed.is_dir()),
        };
        let relative = match relative {
            Some(relative) if !is_absolute(&name) => relative,
            _ => return Err(ZipFlaw::Escapes(name)),
        };
        if relative.iter().count() > MAX_LEVELS {
            return Err(ZipFlaw::TooLarge(Limit::Levels(MAX_LEVELS)));
        }
        if let Some(skipped) = skipped_part(&relative, &environments) {
            // A student whose files are all skipped must still have a folder, and so a row.
            let relative = skipped.parent().unwrap_or(Path::new("")).to_owned();
            if folders_of_skipped.insert(relative.clone()) {
                amount.add(0, MOST_IN_ONE).map_err(ZipFlaw::TooLarge)?;
                entries.push(Entry { index, name, relative, size: 0, is_folder: true });
            }
            continue;
        }
        if listed.is_symlink() {
            return Err(ZipFlaw::Link(name));
        }
        if listed.encrypted() {
            return Err(ZipFlaw::Encrypted);
        }
        if ![CompressionMethod::STORE, CompressionMethod::DEFLATE].contains(&listed.compression()) {
            return Err(ZipFlaw::Method(name));
        }
        let size = listed.size();
        amount.add(size, MOST_IN_ONE).map_err(ZipFlaw::TooLarge)?;
        entries.push(Entry { index, name, relative, size, is_folder });
    }
    Ok(entries)
}

/// A zip that doesn't fit takes nothing from those after it.
fn add_to_total(entries: &[Entry], total: &mut Amount) -> Result<(), ZipFlaw> {
    let mut new_total = *total;
    for entry in entries {
        new_total.add(entry.size, MOST_TOGETHER).map_err(ZipFlaw::TooLargeTogether)?;
    }
    *total = new_total;
    Ok(())
}

/// On any system, as the zip may come from another.
fn is_absolute(name: &str) -> bool {
    matches!(name.as_bytes(), [b'/' | b'\\', ..] | [_, b':', b'/' | b'\\', ..])
}

/// The folders in the zip that are Python environments, whatever their names are.
fn environments(archive: &Archive) -> FxHashSet<PathBuf> {
    let mut folders = FxHashSet::default();
    for name in archive.file_names().flatten() {
        if let Some(folder) = name.strip_suffix("/pyvenv.cfg") {
            folders.insert(PathBuf::from(folder));
        }
    }
    folders
}

/// The outermost part of `relative` that would be ignored anyway. Those are often large or full
/// of links.
fn skipped_part<'p>(relative: &'p Path, environments: &FxHashSet<PathBuf>) -> Option<&'p Path> {
    let is_skipped = |path: &&Path| {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            return false;
        };
        let is_from_cargo = path.ends_with("target/debug") || path.ends_with("target/release");
        let is_from_python = environments.contains(folder)
            && ENVIRONMENT_PARTS.iter().any(|part| name.eq_ignore_ascii_case(part));
        is_clutter(Path::new(name)) || is_from_cargo || is_from_python
    };
    relative.ancestors().filter(is_skipped).last()
}

fn damaged(error: ZipError) -> ZipFlaw {
    ZipFlaw::Damaged(io::Error::other(error))
}

impl Entry {
    fn write(&self, archive: &mut Archive, path: &Path) -> Result<(), UnpackError> {
        let mut packed = archive.by_index(self.index).map_err(damaged)?;
        let mut file = create(path, packed.unix_mode()).map_err(|cause| self.cannot_make(cause))?;

        // Not `io::copy`: a failed read is the zip's fault, and a failed write is the host's.
        let mut buffer = vec![0; BUFFER_BYTES];
        let mut written = 0;
        loop {
            let count = packed.read(&mut buffer).map_err(ZipFlaw::Damaged)?;
            if count == 0 {
                return Ok(());
            }
            // The limits were checked against the declared sizes, so those must be true.
            written += count as u64;
            if written > self.size {
                let lie = io::Error::other("a file is larger than the zip says");
                return Err(ZipFlaw::Damaged(lie).into());
            }
            file.write_all(&buffer[..count]).map_err(UnpackError::Host)?;
        }
    }

    fn cannot_make(&self, cause: io::Error) -> UnpackError {
        match cause.kind() {
            ErrorKind::AlreadyExists
            | ErrorKind::InvalidFilename
            | ErrorKind::InvalidInput
            | ErrorKind::IsADirectory
            | ErrorKind::NotADirectory => {
                ZipFlaw::BadName { entry: self.name.clone(), cause }.into()
            }
            _ => UnpackError::Host(cause),
        }
    }
}

/// Of the mode, it keeps only whether the file is executable.
fn create(path: &Path, unix_mode: Option<u32>) -> io::Result<File> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let file = File::create_new(path)?;
    if unix_mode.is_some_and(|mode| mode & 0o100 != 0) {
        make_executable(&file)?;
    }
    Ok(file)
}
