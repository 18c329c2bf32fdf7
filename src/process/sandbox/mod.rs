//! Running a program under bubblewrap. `docs/limits.md` says what that protects.

mod access;
mod arguments;
mod hidden;
mod mounts;

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub(crate) use access::Access;
use access::allowed_interpreter;
use arguments::Arguments;
use hidden::HiddenPaths;
use mounts::Mounts;
use thiserror::Error;

use super::launch::{JAVA_OPTIONS_VARIABLE, java_options};
use super::{Launch, StartError, find_tool};

const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

/// A file in `/tmp` takes memory that no process is charged with.
const TEMPORARY_BYTES: u64 = 128 << 20;

const INSTALL: &str =
    "it runs on Linux; install it with `apt install bubblewrap` or `dnf install bubblewrap`";

#[derive(Clone, Debug, Error)]
pub(crate) enum SandboxError {
    #[error("the sandbox needs bubblewrap (`bwrap`), which is not on the PATH; {INSTALL}")]
    NotInstalled,
    /// `cause` is what bubblewrap or the system said.
    #[error(
        "bubblewrap can't make a sandbox here ({cause}); it needs user namespaces, which a container or AppArmor may \
         forbid, so allow them or use a virtual machine; {INSTALL}"
    )]
    Refused { cause: String },
    #[error(transparent)]
    Start(#[from] StartError),
}

pub(crate) struct Sandbox {
    bwrap: PathBuf,
    /// Older versions can't limit the size of a temporary folder.
    can_size: bool,
    hidden: HiddenPaths,
    memory_limit: Option<u32>,
}

impl Sandbox {
    /// No program will see `hidden`, even inside a folder that is shown.
    pub(crate) fn new(hidden: &[PathBuf], memory_limit: Option<u32>) -> Result<Self, SandboxError> {
        let Ok(bwrap) = which::which("bwrap") else {
            return Err(SandboxError::NotInstalled);
        };
        let can_size = has_size_option(&bwrap);
        let sandbox = Self { bwrap, can_size, hidden: HiddenPaths::new(hidden), memory_limit };
        sandbox.check_that_it_works()?;
        Ok(sandbox)
    }

    fn check_that_it_works(&self) -> Result<(), SandboxError> {
        let do_nothing = Launch::new(&["/bin/sh", "-c", ":"]);
        let words = self.wrap(do_nothing, &Access::default())?.words;
        let cause = match Command::new(&words[0]).args(&words[1..]).stdin(Stdio::null()).output() {
            Ok(output) if output.status.success() => return Ok(()),
            Ok(output) => String::from_utf8_lossy(&output.stderr).trim().to_owned(),
            Err(error) => error.to_string(),
        };
        Err(SandboxError::Refused { cause })
    }

    /// `launch` as a command that starts it in the sandbox.
    pub(crate) fn wrap(&self, launch: Launch, access: &Access) -> Result<Launch, StartError> {
        self.wrap_behind(&[], launch, access)
    }

    /// As [`wrap`](Self::wrap), but the sandbox starts `runner`, with `launch` as its last arguments.
    /// The runner must be one of the system's programs.
    pub(crate) fn wrap_behind(
        &self,
        runner: &[OsString],
        launch: Launch,
        access: &Access,
    ) -> Result<Launch, StartError> {
        let Some(program) = find_tool(&launch.words[0]) else {
            return Err(not_found(&launch));
        };
        let interpreter = allowed_interpreter(&program, &self.hidden);
        let mut tools = vec![program.as_path()];
        tools.extend(interpreter.as_deref());
        let shown = access.shown_with(&tools, &self.hidden)?;
        let is_compiled = interpreter.is_none() && access.can_read(&program);
        let folder = match launch.folder {
            Some(folder) => folder,
            None => std::env::current_dir().unwrap_or_else(|_| PathBuf::from("/")),
        };

        let mut arguments = Arguments::new(&self.bwrap);
        isolate(&mut arguments);
        self.set_environment(&mut arguments, &tools);
        self.mount_virtual_folders(&mut arguments);
        Mounts::new(&self.hidden, is_compiled).add_to(&mut arguments, shown);
        if let Some(writable) = &access.writable {
            arguments.pair("--bind", writable, writable);
        }
        arguments.option("--dir", &folder);
        arguments.option("--chdir", &folder);
        arguments.option("--remount-ro", "/dev");
        arguments.option("--remount-ro", "/");
        let command = [runner, &[program.into()], &launch.words[1..]].concat();
        Ok(Launch { words: arguments.finish(command), folder: None })
    }

    fn set_environment(&self, arguments: &mut Arguments, tools: &[&Path]) {
        let mut folders: Vec<&Path> = tools.iter().filter_map(|tool| tool.parent()).collect();
        folders.extend(SYSTEM_PATH.map(Path::new));
        let path = std::env::join_paths(folders).unwrap_or_default();

        arguments.flag("--clearenv");
        arguments.pair("--setenv", "HOME", "/tmp");
        arguments.pair("--setenv", "LANG", "C.UTF-8");
        arguments.pair("--setenv", "PATH", path);
        if let Some(mib) = self.memory_limit {
            arguments.pair("--setenv", JAVA_OPTIONS_VARIABLE, java_options(mib));
        }
    }

    fn mount_virtual_folders(&self, arguments: &mut Arguments) {
        arguments.option("--proc", "/proc");
        arguments.option("--dev", "/dev");
        for temporary in ["/tmp", "/dev/shm"] {
            if self.can_size {
                arguments.option("--size", TEMPORARY_BYTES.to_string());
            }
            arguments.option("--tmpfs", temporary);
        }
    }
}

fn isolate(arguments: &mut Arguments) {
    arguments.flag("--unshare-all");
    arguments.flag("--die-with-parent");
    arguments.flag("--new-session");
    arguments.option("--cap-drop", "ALL");
}

fn has_size_option(bwrap: &Path) -> bool {
    match Command::new(bwrap).arg("--help").stdin(Stdio::null()).output() {
        Ok(help) => String::from_utf8_lossy(&help.stdout).contains("--size"),
        Err(_) => false,
    }
}

fn not_found(launch: &Launch) -> StartError {
    let words: Vec<String> =
        launch.words.iter().map(|word| word.to_string_lossy().into_owned()).collect();
    StartError::explain(&words, &ErrorKind::NotFound.into())
}
