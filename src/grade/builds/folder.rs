//! The copy of a submission that is built and run.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::file_names::FileNames;
use super::host_error::HostError;
use super::java;
use crate::base::paths::shown_path;
use crate::grade::hand_ins::flaw::Flaw;
use crate::grade::hand_ins::handed_file::HandedFile;
use crate::grade::hand_ins::role::{Role, make_executable};
use crate::grade::hand_ins::source_text;
use crate::grade::hand_ins::submission::Files;

/// With less room than this, no build can be blamed for failing.
const LEAST_ROOM: u64 = 1 << 20;
/// A linker that runs out of room removes what it wrote, so this much is free again afterwards.
const ROOM_TO_LINK: u64 = 16 << 20;
/// What tools say on a full disk. A source can make a compiler say it too, so it proves nothing.
const FULL_DISK_WORDS: [&str; 3] = ["No space left", "quota exceeded", "Bus error"];

/// Dropping it removes the folder.
pub(super) struct BuildFolder {
    pub(super) path: PathBuf,
}

impl Drop for BuildFolder {
    fn drop(&mut self) {
        // What can't be removed now goes with the scratch folder that holds this one.
        let _ = fs::remove_dir_all(&self.path);
    }
}

/// A submission's files in its build folder. The main file is the first.
pub(super) struct Copies<'s> {
    files: Vec<FileCopy<'s>>,
    /// Where the program starts.
    pub(super) working_folder: PathBuf,
}

pub(super) struct FileCopy<'s> {
    pub(super) original: &'s HandedFile,
    pub(super) path: PathBuf,
}

pub(super) enum CopyError {
    Flaw(Flaw),
    Host(HostError),
}

impl BuildFolder {
    pub(super) fn create(path: PathBuf) -> Result<Self, HostError> {
        fs::create_dir(&path).map_err(HostError::no_room)?;
        Ok(Self { path })
    }

    pub(super) fn fill<'s>(&self, files: &'s Files) -> Result<Copies<'s>, CopyError> {
        let mut copies = Vec::new();
        for original in files.all() {
            let path = self.path.join(name_of_copy(original, files));
            copy(original, &path)?;
            copies.push(FileCopy { original, path });
        }
        // Joining an empty path would leave a separator at the end.
        let working_folder =
            self.path.components().chain(working_folder(files).components()).collect();
        Ok(Copies { files: copies, working_folder })
    }

    /// Where a build puts its program. No file of the submission is there.
    pub(super) fn program(&self) -> PathBuf {
        let mut stem = "program".to_owned();
        loop {
            let path = self.path.join(&stem).with_extension(std::env::consts::EXE_EXTENSION);
            if !path.exists() {
                return path;
            }
            stem.push('_');
        }
    }

    /// Fails if a full disk may be why a build failed with this `output`.
    pub(super) fn check_room(&self, output: &str) -> Result<(), HostError> {
        let is_said_to_be_full = FULL_DISK_WORDS.iter().any(|words| output.contains(words));
        let room = if is_said_to_be_full { ROOM_TO_LINK } else { LEAST_ROOM };
        let mut probe = tempfile::tempfile_in(&self.path).map_err(HostError::no_room)?;
        io::copy(&mut io::repeat(1).take(room), &mut probe).map_err(HostError::no_room)?;
        Ok(())
    }
}

/// The main file's folder, unless the paths of the data that the sources name start further up.
fn working_folder(files: &Files) -> &Path {
    let main_folder = files.main.file.folder();
    let data_files: Vec<_> = files.others.iter().filter(|file| !file.role.is_text()).collect();
    if data_files.is_empty() {
        return main_folder;
    }
    let sources: Vec<String> = files.all().map(source_text::read).collect();
    let pieces = sources.iter().flat_map(|source| source.split(['"', '\'']));
    let strings: FxHashSet<&str> = pieces.map(|piece| piece.trim_start_matches("./")).collect();
    for folder in main_folder.ancestors() {
        for data in &data_files {
            if let Ok(path) = data.relative.strip_prefix(folder)
                && strings.contains(shown_path(path).as_str())
            {
                return folder;
            }
        }
    }
    main_folder
}

fn name_of_copy(file: &HandedFile, files: &Files) -> PathBuf {
    let mut name = file.relative.clone();
    let is_main = file.relative == files.main.file.relative;
    if is_main && !files.others.iter().any(|other| other.role.is_text()) {
        // Under its own name, `json.py` would hide a module. No other source can need that name.
        let stem = if files.main.language.runs_a_class() { java::file_stem(&name) } else { "main" };
        name = name.with_file_name(stem);
        if file.role.language().is_none() {
            name.set_extension(std::env::consts::EXE_EXTENSION);
        }
    }
    if let Role::Source { extension, .. } = &file.role {
        name.set_extension(extension);
    }
    let is_taken = files.all().any(|other| other.relative.starts_with(&name));
    if is_taken { file.relative.clone() } else { name }
}

fn copy(file: &HandedFile, path: &Path) -> Result<(), CopyError> {
    let unreadable = |cause| CopyError::Flaw(file.place.unreadable(cause));
    let mut original = File::open(&file.place.path).map_err(unreadable)?;
    let written = if source_text::is_cleaned(file) {
        let mut saved = Vec::new();
        original.read_to_end(&mut saved).map_err(unreadable)?;
        write(&mut source_text::cleaned(file, &saved).as_slice(), path, file)
    } else {
        write(&mut original, path, file)
    };
    written.map_err(|cause| match cause.kind() {
        // Two names that differ only in their letter case, or a path that has grown too long.
        ErrorKind::AlreadyExists | ErrorKind::InvalidFilename => unreadable(cause),
        _ => CopyError::Host(HostError::no_room(cause)),
    })
}

fn write(content: &mut impl Read, path: &Path, original: &HandedFile) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let mut file = File::create_new(path)?;
    io::copy(content, &mut file)?;
    if original.role.is_program() {
        make_executable(&file)?;
    }
    Ok(())
}

impl<'s> Copies<'s> {
    pub(super) fn main(&self) -> &FileCopy<'s> {
        &self.files[0]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &FileCopy<'s>> {
        self.files.iter()
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut FileCopy<'s>> {
        self.files.iter_mut()
    }

    pub(super) fn names(&self, build_folder: &Path, submission_name: &str) -> FileNames {
        let mut names = FileNames::default();
        for copy in self.iter() {
            names.add_file(&copy.path, &copy.original.place.own_name);
        }
        names.add_folder(build_folder, submission_name);
        names
    }
}
