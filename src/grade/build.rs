//! Making a submission ready to run, in a folder of its own.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use thiserror::Error;

use super::submission::Submission;
use super::{Language, java};
use crate::control::Control;
use crate::process::{
    Access, CommandError, Ending, Exceeded, Finished, Launch, Limits, RunError, Sandbox,
    StartError, find_tool, run_to_end, split_command,
};
use crate::results::ProgramOptions;
use crate::solver::{FunctionLanguage, FunctionLaunch, FunctionName, FunctionPath};
use crate::text::{quoted, shorten};

const BUILD_CPU_SECONDS: f64 = 60.0;
const BUILD_TIMEOUT: Duration = Duration::from_secs(180);
const BUILD_MEMORY_MIB: u32 = 2048;
const MAX_LOG_CHARS: usize = 8000;
const MAX_TOOL_OUTPUT_CHARS: usize = 300;

pub(super) enum Build {
    Ready(Runnable),
    Function(FunctionLaunch),
    /// With the compiler's words.
    Failed(String),
}

/// A built program, before any sandbox is put round it.
pub(super) struct Runnable {
    pub(super) launch: Launch,
    pub(super) access: Access,
    /// Whether the command is just a Python interpreter and the path of a script.
    pub(super) is_python_script: bool,
}

/// Why a submission couldn't be built here. It is no verdict on the submission.
#[derive(Clone, Debug, Error)]
pub(super) enum HostError {
    #[error("{language} needs {}, which is not installed", quoted(.tool))]
    MissingTool { language: String, tool: String },
    #[error(
        "{language} needs {}, which doesn't work here: {}",
        quoted(.tool),
        shorten(.output.trim(), MAX_TOOL_OUTPUT_CHARS)
    )]
    BrokenTool { language: String, tool: String, output: String },
    #[error("it can't be copied: {0}")]
    Copy(Arc<io::Error>),
    #[error("it was interrupted")]
    Interrupted,
    #[error(transparent)]
    Command(#[from] CommandError),
    #[error(transparent)]
    Start(#[from] StartError),
    #[error(transparent)]
    Run(#[from] RunError),
}

/// A compiler or an interpreter.
pub(super) struct Tool {
    /// As the language's commands write it.
    name: String,
    path: PathBuf,
}

pub(super) struct Builder<'b> {
    pub(super) sandbox: Option<&'b Sandbox>,
    pub(super) options: ProgramOptions,
    /// The function to call in a submission whose language has a driver.
    pub(super) function: Option<&'b FunctionName>,
    pub(super) control: &'b Control,
}

impl Builder<'_> {
    /// Finds the tools of the submission's language, and tries each in `folder`.
    pub(super) fn tools(
        &self,
        submission: &Submission,
        folder: &Path,
    ) -> Result<Vec<Tool>, HostError> {
        let language = &submission.language;
        let mut tools = Vec::new();
        for command in language.commands() {
            let name = split_command(command)?.swap_remove(0);
            let is_placeholder = name.starts_with('{');
            if is_placeholder {
                continue;
            }
            let Some(path) = find_tool(&name) else {
                return Err(HostError::MissingTool { language: language.name.clone(), tool: name });
            };
            let tool = Tool { name, path };
            self.check_tool(&tool, language, folder)?;
            tools.push(tool);
        }
        Ok(tools)
    }

    fn check_tool(&self, tool: &Tool, language: &Language, folder: &Path) -> Result<(), HostError> {
        let Some(argument) = language.check else {
            return Ok(());
        };
        let words = vec![OsString::from(&tool.path), OsString::from(argument)];
        let launch = Launch { words, folder: Some(folder.to_owned()) };
        let Finished { output, ending } = self.run(launch, &Access::default())?;
        match ending {
            Ending::Success => Ok(()),
            Ending::Interrupted => Err(HostError::Interrupted),
            _ => Err(HostError::BrokenTool {
                language: language.name.clone(),
                tool: tool.name.clone(),
                output,
            }),
        }
    }

    /// `folder` must not exist yet.
    pub(super) fn build(
        &self,
        submission: &Submission,
        tools: &[Tool],
        folder: &Path,
    ) -> Result<Build, HostError> {
        let language = &submission.language;
        let public_class = public_class_of(submission);
        // Under its own name, `-x.c` would be an option, and `json.py` would hide a module.
        let stem = public_class.as_deref().unwrap_or("main");
        let source = copy_source(submission, folder, stem)
            .map_err(|error| HostError::Copy(Arc::new(error)))?;
        if let Some(name) = self.function
            && let Some(function_language) = FunctionLanguage::of(&source)
            && let (None, [interpreter]) = (&language.build, tools)
        {
            let path =
                FunctionPath { file: source, name: name.clone(), language: function_language };
            return Ok(Build::Function(FunctionLaunch {
                path,
                shown_file: submission.name.clone(),
                interpreter: interpreter.path.clone().into(),
                folder: Some(folder.to_owned()),
            }));
        }
        let mut placeholders = Placeholders { source: &source, folder, class: String::new() };

        if let Some(command) = &language.build {
            let access = Access { readable: Vec::new(), writable: Some(folder.to_owned()) };
            let finished = self.run(placeholders.launch(command, tools)?, &access)?;
            if let Some(failure) = describe_failure(&finished)? {
                let log = build_log(&finished.output, &failure, &source, &submission.name);
                return Ok(Build::Failed(log));
            }
        }

        if language.runs_a_class() {
            let Some(class) = java::main_class(folder, public_class.as_deref()) else {
                return Ok(Build::Failed("no class has a `main` method".to_owned()));
            };
            placeholders.class = class;
        }
        let launch = placeholders.launch(&language.run, tools)?;
        if !Path::new(&launch.words[0]).is_file() {
            return Ok(Build::Failed("the build made no program".to_owned()));
        }
        let access = Access { readable: vec![folder.to_owned()], writable: None };
        let is_python_script = language.run == "python3 {source}";
        Ok(Build::Ready(Runnable { launch, access, is_python_script }))
    }

    fn run(&self, launch: Launch, access: &Access) -> Result<Finished, HostError> {
        let launch = self.sandboxed(launch, access)?;
        let is_interrupted = || self.control.signal().is_some();
        Ok(run_to_end(launch, self.limits(), BUILD_TIMEOUT, &is_interrupted)?)
    }

    /// A build has limits of its own, wherever the programs have any.
    fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        if self.options.cpu_limit.is_some() {
            limits.cpu_seconds = Some(BUILD_CPU_SECONDS);
        }
        if self.options.memory_limit.is_some() {
            limits.memory_mib = Some(BUILD_MEMORY_MIB);
        }
        limits
    }

    fn sandboxed(&self, launch: Launch, access: &Access) -> Result<Launch, StartError> {
        match self.sandbox {
            Some(sandbox) => sandbox.wrap(launch, access),
            None => Ok(launch),
        }
    }
}

/// What `{source}` and the like stand for in a language's commands.
struct Placeholders<'p> {
    source: &'p Path,
    folder: &'p Path,
    /// Empty until the build has shown which class to run.
    class: String,
}

impl Placeholders<'_> {
    fn launch(&self, command: &str, tools: &[Tool]) -> Result<Launch, CommandError> {
        let mut words: Vec<OsString> =
            split_command(command)?.iter().map(|word| self.fill(word).into()).collect();
        if let Some(tool) = tools.iter().find(|tool| words[0] == tool.name.as_str()) {
            words[0] = OsString::from(&tool.path);
        }
        Ok(Launch { words, folder: Some(self.folder.to_owned()) })
    }

    fn fill(&self, word: &str) -> String {
        word.replace("{source}", &self.source.to_string_lossy())
            .replace("{program}", &self.folder.join("program").to_string_lossy())
            .replace("{dir}", &self.folder.to_string_lossy())
            .replace("{class}", &self.class)
    }
}

fn public_class_of(submission: &Submission) -> Option<String> {
    if !submission.language.runs_a_class() {
        return None;
    }
    let bytes = fs::read(&submission.path).ok()?;
    java::public_class(&String::from_utf8_lossy(&bytes))
}

/// Makes `folder`, and returns the path of the copy in it.
fn copy_source(submission: &Submission, folder: &Path, stem: &str) -> io::Result<PathBuf> {
    let extension = submission.extension.as_deref().unwrap_or("");
    let copy = folder.join(stem).with_extension(extension);
    fs::create_dir(folder)?;
    fs::copy(&submission.path, &copy)?;
    Ok(copy)
}

/// The last line of the build log. `None` if the build succeeded.
pub(super) fn describe_failure(finished: &Finished) -> Result<Option<String>, HostError> {
    let failure = match finished.ending {
        Ending::Success => return Ok(None),
        Ending::Interrupted => return Err(HostError::Interrupted),
        Ending::BadExit(status) => format!("the build failed ({status})"),
        Ending::OverLimit(Exceeded::Memory { mib }) => {
            format!("the build used more than {mib} MiB of memory")
        }
        Ending::OverLimit(Exceeded::Cpu { seconds }) => {
            format!("timed out: the build used more than {seconds} s of CPU time")
        }
        Ending::TooMuchOutput => "the build printed more than 1 MiB".to_owned(),
        Ending::TimedOut(starvation) => {
            let is_silent = finished.output.trim_ascii().is_empty();
            let what = if is_silent { "gave no answer" } else { "printed, but didn't end," };
            let timed_out =
                format!("timed out: the build {what} within {} s", BUILD_TIMEOUT.as_secs());
            match starvation {
                Some(starvation) => format!("{timed_out}; {starvation}"),
                None => timed_out,
            }
        }
    };
    Ok(Some(failure))
}

/// The compiler's `output` as the submission's author should see it, with its own name for `source`.
fn build_log(output: &str, failure: &str, source: &Path, submission_name: &str) -> String {
    let output = output.replace(&*source.to_string_lossy(), submission_name);
    // A JVM notes the options that holmgang gave it.
    let lines: Vec<&str> = output.lines().filter(|line| !line.starts_with("Picked up ")).collect();
    let log = format!("{}\n{failure}", shorten(&lines.join("\n"), MAX_LOG_CHARS));
    log.trim_start().to_owned()
}
