//! The builds of one grading: the tools that they share, and a folder for each.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use rayon::prelude::*;

use super::Language;
use super::build::{Build, Builder, HostError, Tool};
use super::build_folder::BuildFolder;
use super::submission::Submission;

pub(super) struct Builds<'b> {
    builder: Builder<'b>,
    scratch: PathBuf,
    /// The tools of each language. One from the settings may have a built-in one's name.
    toolchains: BTreeMap<&'b Language, Result<Vec<Tool>, HostError>>,
}

/// Dropping it removes the build.
pub(super) struct Built {
    pub(super) build: Build,
    pub(super) names: FileNames,
    _folder: BuildFolder,
}

/// What the author of a submission calls the files in its build folder.
#[derive(Default)]
pub(super) struct FileNames {
    /// The author's name for each path. The longest comes first, as another may be its start.
    pairs: BTreeMap<(Reverse<usize>, String), String>,
}

impl FileNames {
    /// `text`, such as a traceback, with the author's names for the files.
    pub(super) fn restore(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for ((_, copy), name) in &self.pairs {
            text = text.replace(copy, name);
        }
        text
    }

    pub(super) fn add_file(&mut self, copy: &Path, name: &str) {
        self.add_path(&copy.to_string_lossy(), name);

        // Java's traces, a linker's messages and a crash's error line have a file's name without its folder.
        let copy_name = copy.file_name().unwrap_or_default().to_string_lossy();
        let own_name = name.rsplit('/').next().unwrap_or(name);
        if copy_name != own_name {
            self.add(format!("({copy_name}:"), format!("({own_name}:"));
            for before in ['\n', ' '] {
                self.add(format!("{before}{copy_name}:"), format!("{before}{own_name}:"));
            }
        }
    }

    pub(super) fn add_folder(&mut self, folder: &Path, name: &str) {
        let folder = folder.to_string_lossy();
        self.add_path(&format!("{folder}{MAIN_SEPARATOR}"), &format!("{name}/"));
        self.add_path(&folder, name);
    }

    fn add_path(&mut self, path: &str, name: &str) {
        self.add(path.to_owned(), name.to_owned());
        // Node names a module by its URL.
        self.add(format!("file://{path}"), name.to_owned());
    }

    fn add(&mut self, copy: String, name: String) {
        self.pairs.insert((Reverse(copy.len()), copy), name);
    }
}

impl<'b> Builds<'b> {
    pub(super) fn new(
        builder: Builder<'b>,
        submissions: &'b [Submission],
        scratch: &'b Path,
    ) -> Self {
        // Interpreters follow links before they name a file. Compilers can't read the form that
        // this would give a path on Windows.
        let scratch = match scratch.canonicalize() {
            Ok(real_path) if !cfg!(windows) => real_path,
            _ => scratch.to_owned(),
        };
        let languages: BTreeSet<_> =
            submissions.iter().map(|submission| &submission.language).collect();
        let tools = |language| (language, builder.tools(language, &scratch));
        let toolchains = languages.into_par_iter().map(tools).collect();
        Self { builder, scratch, toolchains }
    }

    /// `number` is the submission's own, among those of this grading.
    pub(super) fn build(&self, submission: &Submission, number: usize) -> Result<Built, HostError> {
        let tools = self.toolchains[&submission.language].as_ref().map_err(HostError::clone)?;
        let folder = BuildFolder::create(self.scratch.join(number.to_string()))?;
        let (build, names) = self.builder.build(submission, tools, &folder)?;
        Ok(Built { build, names, _folder: folder })
    }
}
