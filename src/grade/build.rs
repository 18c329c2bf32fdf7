//! Making a submission ready to run, in a folder of its own.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::submission::Submission;
use crate::judge::{Control, run_once};
use crate::process::{Access, Launch, Sandbox, find_tool, split_command};
use crate::results::ProgramOptions;
use crate::text::{quoted, shorten};

const BUILD_CPU_SECONDS: f64 = 60.0;
const BUILD_MEMORY_MIB: u32 = 2048;
const MAX_LOG_CHARS: usize = 8000;

pub(super) enum Build {
    Ready(Launch),
    /// With the compiler's words.
    Failed(String),
}

pub(super) struct Builder<'b> {
    pub(super) sandbox: Option<&'b Sandbox>,
    pub(super) options: ProgramOptions,
    pub(super) control: &'b Control,
}

impl Builder<'_> {
    /// Whether the language's tools are there and work. If not, that is the host's error.
    pub(super) fn tools(
        &self,
        submission: &Submission,
        folder: &Path,
    ) -> Result<Vec<(String, PathBuf)>, String> {
        let (language, mut tools) = (&submission.language, Vec::new());
        for command in language.build.iter().chain([&language.run]) {
            let name = split_command(command).map_err(|error| error.to_string())?.swap_remove(0);
            if name.starts_with('{') {
                continue;
            }
            let tool = find_tool(&name).ok_or_else(|| {
                format!("{} needs {}, which is not installed", language.name, quoted(&name))
            })?;
            if let Some(check) = language.check {
                let launch = Launch {
                    folder: Some(folder.to_owned()),
                    ..Launch::new(&[tool.as_os_str(), check.as_ref()])
                };
                if let (log, Some(_)) = self.run(launch, None)? {
                    return Err(format!(
                        "{} needs {}, which doesn't work here: {}",
                        language.name,
                        quoted(&name),
                        shorten(log.trim(), 300)
                    ));
                }
            }
            tools.push((name, tool));
        }
        Ok(tools)
    }

    /// `folder` is new. The error is the host's, and no verdict on the submission.
    pub(super) fn build(
        &self,
        submission: &Submission,
        tools: &[(String, PathBuf)],
        folder: &Path,
    ) -> Result<Build, String> {
        // Under its own name, `-x.c` would be an option, and `json.py` would hide a module.
        let is_java = submission.language.run.contains("{class}");
        let stem = if is_java { public_class(&submission.path) } else { None };
        let source = folder
            .join(stem.as_deref().unwrap_or("main"))
            .with_extension(submission.extension.as_deref().unwrap_or(""));
        fs::create_dir(folder)
            .and_then(|()| fs::copy(&submission.path, &source))
            .map_err(|error| format!("it can't be copied: {error}"))?;

        let launch = |command: &str, class: &str| {
            let values = [
                ("{source}", &*source),
                ("{program}", &folder.join("program")),
                ("{dir}", folder),
                ("{class}", Path::new(class)),
            ];
            let fill = |word: String| {
                values
                    .iter()
                    .fold(word, |word, (name, value)| word.replace(name, &value.to_string_lossy()))
            };
            let mut words: Vec<OsString> = split_command(command)
                .map_err(|error| error.to_string())?
                .into_iter()
                .map(|word| fill(word).into())
                .collect();
            if let Some((_, tool)) = tools.iter().find(|(name, _)| words[0] == **name) {
                words[0] = tool.into();
            }
            Ok::<_, String>(Launch { words, folder: Some(folder.to_owned()) })
        };
        if let Some(command) = &submission.language.build
            && let (log, Some(message)) = self.run(launch(command, "")?, Some(folder))?
        {
            let log = log.replace(&*source.to_string_lossy(), &submission.name);
            let log: Vec<_> = log.lines().filter(|line| !line.starts_with("Picked up ")).collect();
            let ending = message
                .replace("the program crashed", "the build failed")
                .replace("the program", "the build");
            return Ok(Build::Failed(
                format!("{}\n{ending}", shorten(&log.join("\n"), MAX_LOG_CHARS))
                    .trim_start()
                    .to_owned(),
            ));
        }
        let class = if is_java { main_class(folder, stem.as_deref()) } else { Some(String::new()) };
        let Some(class) = class else {
            return Ok(Build::Failed("no class has a `main` method".to_owned()));
        };
        let launch = launch(&submission.language.run, &class)?;
        if !Path::new(&launch.words[0]).is_file() {
            return Ok(Build::Failed("the build made no program".to_owned()));
        }
        let access = Access { readable: vec![folder.to_owned()], writable: None };
        self.sandbox
            .map_or(Ok(launch.clone()), |sandbox| sandbox.wrap(launch, &access))
            .map_err(|error| error.to_string())
            .map(Build::Ready)
    }

    /// Returns all that it printed, and why it failed if it did.
    fn run(
        &self,
        launch: Launch,
        writable: Option<&Path>,
    ) -> Result<(String, Option<String>), String> {
        let access = Access { readable: Vec::new(), writable: writable.map(Path::to_owned) };
        let launch = self
            .sandbox
            .map_or(Ok(launch.clone()), |sandbox| sandbox.wrap(launch, &access))
            .map_err(|error| error.to_string())?;
        let options = ProgramOptions {
            keep_alive: false,
            timeout: 3.0 * BUILD_CPU_SECONDS,
            cpu_limit: self.options.cpu_limit.map(|_| BUILD_CPU_SECONDS),
            memory_limit: self.options.memory_limit.map(|_| BUILD_MEMORY_MIB),
            ..self.options
        };
        run_once(launch, options, self.control)
            .map(|(log, failure)| (log, failure.map(|it| it.message)))
    }
}

/// Java wants a file to be named after its public class.
fn public_class(path: &Path) -> Option<String> {
    let text = String::from_utf8_lossy(&fs::read(path).ok()?).into_owned();
    let code = text.split("/*").map(|part| part.split_once("*/").map_or(part, |(_, after)| after));
    let code = code
        .flat_map(str::lines)
        .filter_map(|line| line.split("//").next())
        .collect::<Vec<_>>()
        .join("\n");
    let mut depth = 0_i32;
    let top_level: String = (code.chars())
        .map(|c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            if depth == 0 && (c.is_alphanumeric() || c == '_' || c == '$') { c } else { ' ' }
        })
        .collect();
    let mut words = top_level.split_whitespace().skip_while(|word| *word != "public");
    words.find(|word| ["class", "interface", "enum", "record"].contains(word))?;
    words.next().map(|name| name.chars().take(200).collect())
}

/// The built class that has a `main`: the public one if it can be.
fn main_class(folder: &Path, public: Option<&str>) -> Option<String> {
    let has_main = |path: &PathBuf| {
        let is_class = path.extension().is_some_and(|it| it == "class");
        is_class
            && fs::read(path)
                .is_ok_and(|bytes| memchr::memmem::find(&bytes, b"\x01\0\x04main").is_some())
    };
    let files = WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .flatten()
        .filter(|it| it.file_type().is_file());
    let classes = files.map(walkdir::DirEntry::into_path).filter(has_main);
    let best = classes.min_by_key(|path| {
        path.file_stem().and_then(|it| it.to_str()) != Some(public.unwrap_or("Main"))
    })?;
    Some(
        best.strip_prefix(folder)
            .ok()?
            .with_extension("")
            .to_str()?
            .replace(std::path::MAIN_SEPARATOR, "."),
    )
}
