//! The builds of one grading: the tools that they share, and a folder for each.

use std::collections::BTreeMap;
use std::path::Path;

use rayon::prelude::*;

use super::build::{Build, Builder, HostError, Tool};
use super::submission::Submission;

pub(super) struct Builds<'b> {
    builder: Builder<'b>,
    scratch: &'b Path,
    /// The tools of each language, by its name.
    toolchains: BTreeMap<&'b str, Result<Vec<Tool>, HostError>>,
}

pub(super) struct Built {
    pub(super) build: Build,
    pub(super) names: FileNames,
}

/// What the author of a submission calls the files in its build folder.
#[derive(Default)]
pub(super) struct FileNames {
    /// Each path in the build folder, with its author's name for it.
    pairs: Vec<(String, String)>,
}

impl FileNames {
    /// `text`, such as a traceback, with the author's names for the files.
    pub(super) fn restore(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for (copy, name) in &self.pairs {
            text = text.replace(copy, name);
        }
        text
    }
}

impl<'b> Builds<'b> {
    pub(super) fn new(
        builder: Builder<'b>,
        submissions: &'b [Submission],
        scratch: &'b Path,
    ) -> Self {
        let one_of_each: BTreeMap<_, _> =
            submissions.iter().map(|submission| (&*submission.language.name, submission)).collect();
        let tools = |(name, submission)| (name, builder.tools(submission, scratch));
        let toolchains = one_of_each.into_par_iter().map(tools).collect();
        Self { builder, scratch, toolchains }
    }

    /// `number` is the submission's own, among those of this grading.
    pub(super) fn build(&self, submission: &Submission, number: usize) -> Result<Built, HostError> {
        let tools =
            self.toolchains[&*submission.language.name].as_ref().map_err(HostError::clone)?;
        let build =
            self.builder.build(submission, tools, &self.scratch.join(number.to_string()))?;
        Ok(Built { build, names: FileNames::default() })
    }
}
