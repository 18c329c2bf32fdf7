//! The steps from one submission's files to something that can be run.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::builder::{Builder, Tool};
use super::command::{Placeholders, needed_sources, sources};
use super::file_names::FileNames;
use super::folder::{BuildFolder, Copies, CopyError, FileCopy};
use super::host_error::HostError;
use super::log::{build_log, describe_failure};
use super::{java, python};
use crate::grade::hand_ins::flaw::Flaw;
use crate::grade::hand_ins::language::{RUN_JAVA, RUN_NODE, RUN_PYTHON};
use crate::grade::hand_ins::submission::{Files, Submission};
use crate::process::{Access, Completed, CutShort, Launch};
use crate::solver::{FunctionLanguage, FunctionLaunch, FunctionPath};

pub(crate) enum Build {
    Ready(Runnable),
    Function(FunctionLaunch),
    /// With the compiler's words.
    Failed(String),
}

/// A built program, before any sandbox is put round it.
pub(crate) struct Runnable {
    pub(crate) launch: Launch,
    pub(crate) access: Access,
    /// `None` unless the command is the usual one of a runtime that has a runner.
    pub(crate) runtime: Option<Runtime>,
}

#[derive(Clone, Copy)]
pub(crate) enum Runtime {
    Python,
    Node,
    Java,
}

/// `folder` is empty.
pub(super) fn build(
    builder: &Builder<'_>,
    submission: &Submission,
    tools: &[Tool],
    folder: &BuildFolder,
) -> Result<(Build, FileNames), HostError> {
    let refused = |flaw: &Flaw| Ok((Build::Failed(flaw.to_string()), FileNames::default()));
    let files = match &submission.files {
        Ok(files) => files,
        Err(flaw) => return refused(flaw),
    };
    let copies = match folder.fill(files) {
        Ok(copies) => copies,
        Err(CopyError::Flaw(flaw)) => return refused(&flaw),
        Err(CopyError::Host(error)) => return Err(error),
    };
    let program = folder.program();
    let mut job = Job { builder, submission, files, tools, folder, copies, program };
    let build = job.run()?;
    Ok((build, job.names()))
}

struct Job<'j> {
    builder: &'j Builder<'j>,
    submission: &'j Submission,
    files: &'j Files,
    tools: &'j [Tool],
    folder: &'j BuildFolder,
    copies: Copies<'j>,
    program: PathBuf,
}

impl Job<'_> {
    fn run(&mut self) -> Result<Build, HostError> {
        if let Some(function) = self.function() {
            return Ok(Build::Function(function));
        }
        if let Some(command) = &self.submission.language.build {
            let completed = self.compile(command)?;
            if let Some(failure) = describe_failure(&completed)? {
                self.folder.check_room(&completed.output)?;
                return Ok(Build::Failed(build_log(&completed.output, &failure, &self.names())));
            }
        }
        self.runnable()
    }

    fn names(&self) -> FileNames {
        self.copies.names(&self.folder.path, &self.submission.own_name)
    }

    fn function(&self) -> Option<FunctionLaunch> {
        let name = self.builder.function?.clone();
        let main = self.copies.main();
        let language = FunctionLanguage::of(&main.path)?;
        let (None, [interpreter]) = (&self.submission.language.build, self.tools) else {
            return None;
        };
        Some(FunctionLaunch {
            path: FunctionPath { file: main.path.clone(), name, language },
            shown_file: main.original.place.own_name.clone(),
            interpreter: interpreter.path.clone().into(),
            folder: Some(self.copies.working_folder.clone()),
            own_files: Some(self.folder.path.clone()),
        })
    }

    /// Builds all the sources. If they don't fit together, it builds those that the program needs.
    fn compile(&mut self, command: &str) -> Result<Completed, HostError> {
        let mut completed = self.run_compiler(command, &sources(&self.copies))?;
        if self.rename_java_sources(&completed.output)? {
            completed = self.run_compiler(command, &sources(&self.copies))?;
        }
        let has_failed = completed.exit.is_ok_and(|status| !status.success());
        if !has_failed || !command.contains("{sources}") {
            return Ok(completed);
        }
        let needed = needed_sources(&self.copies);
        if needed.len() == sources(&self.copies).len() {
            return Ok(completed);
        }
        self.run_compiler(command, &needed)
    }

    fn run_compiler(
        &self,
        command: &str,
        sources: &[&FileCopy<'_>],
    ) -> Result<Completed, HostError> {
        let (launch, mut access) = self.placeholders(sources).launch(command)?;
        access.writable = Some(self.folder.path.clone());
        self.builder.run(launch, &access)
    }

    /// Gives each source the name that the compiler asks for. Returns whether any was renamed.
    fn rename_java_sources(&mut self, output: &str) -> Result<bool, HostError> {
        let mut taken: BTreeSet<_> = self.copies.iter().map(|copy| copy.path.clone()).collect();
        let mut is_any_renamed = false;
        for copy in self.copies.iter_mut() {
            let Some(class) = java::misplaced_class(output, &copy.path) else {
                continue;
            };
            let wanted = copy.path.with_file_name(format!("{class}.java"));
            if taken.insert(wanted.clone()) {
                fs::rename(&copy.path, &wanted).map_err(HostError::no_room)?;
                copy.path = wanted;
                is_any_renamed = true;
            }
        }
        Ok(is_any_renamed)
    }

    fn runnable(&self) -> Result<Build, HostError> {
        let language = &self.submission.language;
        let main = self.copies.main();
        let mut placeholders = self.placeholders(&sources(&self.copies));
        if language.runs_a_class() {
            let main_file = if self.files.main.is_certain { Some(&*main.path) } else { None };
            match java::main_class(&self.folder.path, main_file, &|class| self.can_start(class))? {
                Ok(class) => placeholders.class = class,
                Err(error) => return Ok(Build::Failed(error.to_string())),
            }
        }
        let (launch, access) = placeholders.launch(&language.run)?;
        if !PathBuf::from(&launch.words[0]).is_file() {
            return Ok(Build::Failed("the build made no program".to_owned()));
        }
        if language.run == RUN_PYTHON
            && let Some(launch) = python::as_module(&launch, main)
        {
            return Ok(Build::Ready(Runnable { launch, access, runtime: None }));
        }
        let runtime = match language.run.as_str() {
            RUN_PYTHON if cfg!(unix) => Some(Runtime::Python),
            RUN_NODE => Some(Runtime::Node),
            RUN_JAVA => Some(Runtime::Java),
            _ => None,
        };
        Ok(Build::Ready(Runnable { launch, access, runtime }))
    }

    /// Java loads the class and looks for its `main` method, but runs none of its code.
    fn can_start(&self, class: &str) -> Result<bool, HostError> {
        let mut placeholders = self.placeholders(&sources(&self.copies));
        placeholders.class = class.to_owned();
        let (mut launch, access) = placeholders.launch(&self.submission.language.run)?;
        if Path::new(&launch.words[0]).file_stem().is_none_or(|tool| tool != "java") {
            // Another launcher, such as Kotlin's, can't be asked. So any class with a `main` counts.
            return Ok(java::has_main(&self.folder.path.join(class.replace('.', "/") + ".class")));
        }
        launch.words.insert(1, "--dry-run".into());
        match self.builder.run(launch, &access)?.exit {
            Err(CutShort::Interrupted) => Err(HostError::Interrupted),
            exit => Ok(exit.is_ok_and(|status| status.success())),
        }
    }

    fn placeholders(&self, sources: &[&FileCopy<'_>]) -> Placeholders<'_> {
        Placeholders {
            language: &self.submission.language,
            tools: self.tools,
            folder: &self.folder.path,
            program: &self.program,
            copies: &self.copies,
            sources: sources.iter().map(|copy| copy.path.clone()).collect(),
            class: String::new(),
        }
    }
}
