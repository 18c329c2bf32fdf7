//! Running a program under bubblewrap. `docs/limits.md` says what that protects.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use thiserror::Error;

use super::StartError;
use super::launch::{JAVA_OPTIONS_VARIABLE, Launch, java_options};
use super::toolchain::{find_tool, installations, interpreter_of, parts_of};

const SYSTEM: [&str; 8] =
    ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/nix/store"];
const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

/// The rest of `/etc` holds the machine's secrets.
const IN_ETC: [&str; 2] = ["alternatives", "ld.so.cache"];
/// Each mount slows every start, so a compiled submission does without these.
const IN_ETC_FOR_TOOLS: [&str; 5] = ["ld.so", "localtime", "java", "jvm", "python"];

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
    /// Real paths that must not be seen, even inside a folder that is shown.
    hidden: Vec<PathBuf>,
    memory_limit: Option<u32>,
}

/// What a program may see, beyond the system and its own interpreter.
#[derive(Default)]
pub(crate) struct Access {
    pub(crate) readable: Vec<PathBuf>,
    pub(crate) writable: Option<PathBuf>,
}

impl Access {
    /// The files and folders that a command names.
    pub(crate) fn to_files_in(words: &[String]) -> Self {
        let named = words[1..].iter().map(Path::new).filter(|path| path.is_file() || path.is_dir());
        Self {
            readable: named.filter_map(|path| std::path::absolute(path).ok()).collect(),
            writable: None,
        }
    }
}

impl Sandbox {
    pub(crate) fn new(hidden: &[PathBuf], memory_limit: Option<u32>) -> Result<Self, SandboxError> {
        let bwrap = which::which("bwrap").map_err(|_| SandboxError::NotInstalled)?;
        // A program that could start holmgang could ask it for the answers.
        let own =
            [std::env::home_dir(), std::env::current_dir().ok(), std::env::current_exe().ok()];
        let mut hidden: Vec<_> = own
            .iter()
            .flatten()
            .chain(hidden)
            .filter_map(|path| path.canonicalize().ok())
            .collect();
        hidden.sort();
        hidden.dedup();
        let help = Command::new(&bwrap).arg("--help").stdin(Stdio::null()).output();
        let can_size =
            help.is_ok_and(|help| String::from_utf8_lossy(&help.stdout).contains("--size"));
        let sandbox = Self { bwrap, can_size, hidden, memory_limit };

        let words = sandbox.wrap(Launch::new(&["/bin/sh", "-c", ":"]), &Access::default())?.words;
        let cause = match Command::new(&words[0]).args(&words[1..]).stdin(Stdio::null()).output() {
            Ok(output) if output.status.success() => return Ok(sandbox),
            Ok(output) => String::from_utf8_lossy(&output.stderr).trim().to_owned(),
            Err(error) => error.to_string(),
        };
        Err(SandboxError::Refused { cause })
    }

    /// `launch` as a command that starts it in the sandbox.
    pub(crate) fn wrap(&self, mut launch: Launch, access: &Access) -> Result<Launch, StartError> {
        let name = PathBuf::from(&launch.words[0]);
        let program = find_tool(&name).ok_or_else(|| {
            let words: Vec<_> =
                launch.words.iter().map(|word| word.to_string_lossy().into_owned()).collect();
            StartError::explain(&words, &std::io::ErrorKind::NotFound.into())
        })?;
        // A submission writes its own `#!` line, so that may only name a tool on the PATH.
        let is_on_path = |tool: &String| {
            Path::new(tool)
                .file_name()
                .and_then(|it| which::which(it).ok())
                .is_some_and(|it| it.ends_with(tool))
        };
        let interpreter = interpreter_of(&program).filter(is_on_path).and_then(find_tool);
        let interpreter =
            interpreter.filter(|tool| !self.hidden.iter().any(|hidden| is_same(tool, hidden)));
        let folder = launch
            .folder
            .take()
            .or_else(|| std::env::current_dir().ok())
            .unwrap_or_else(|| "/".into());
        let (mut shown, mut path) = (access.readable.clone(), Vec::new());
        for tool in [Some(&program), interpreter.as_ref()].into_iter().flatten() {
            self.show_tool(tool, &mut shown);
            path.extend(tool.parent());
        }
        if let Some(home) =
            std::env::home_dir().filter(|home| shown.iter().any(|it| is_same(it, home)))
        {
            return Err(StartError::WouldShowHome { home });
        }

        let mut words = Words(vec![self.bwrap.clone().into()]);
        words.add([
            "--unshare-all",
            "--die-with-parent",
            "--new-session",
            "--cap-drop",
            "ALL",
            "--clearenv",
        ]);
        let path = std::env::join_paths(path.into_iter().chain(SYSTEM_PATH.map(Path::new)))
            .unwrap_or_default();
        words
            .add(["--setenv", "HOME", "/tmp", "--setenv", "LANG", "C.UTF-8", "--setenv", "PATH"])
            .add([path]);
        if let Some(mib) = self.memory_limit {
            words.add(["--setenv", JAVA_OPTIONS_VARIABLE, &java_options(mib)]);
        }
        words.add(["--proc", "/proc", "--dev", "/dev"]);
        for temporary in ["/tmp", "/dev/shm"] {
            words
                .add(["--size", &TEMPORARY_BYTES.to_string()].into_iter().filter(|_| self.can_size))
                .add(["--tmpfs", temporary]);
        }
        let is_compiled =
            interpreter.is_none() && access.readable.iter().any(|it| program.starts_with(it));
        self.mount(&mut words, system(is_compiled), shown);
        if let Some(writable) = &access.writable {
            words.add(["--bind"]).add([writable, writable]);
        }
        words.add(["--dir"]).add([&folder]).add(["--chdir"]).add([&folder]);
        words
            .add(["--remount-ro", "/dev", "--remount-ro", "/", "--"])
            .add([&program])
            .add(&launch.words[1..]);
        Ok(Launch { words: words.0, folder: None })
    }

    fn show_tool(&self, tool: &Path, shown: &mut Vec<PathBuf>) {
        let is_users_own =
            |installation: &Path| self.hidden.iter().any(|hidden| is_same(installation, hidden));
        let installations = installations(tool).into_iter().filter(|it| !is_users_own(it));
        let parts: Vec<_> =
            installations.flat_map(|it| parts_of(&it).collect::<Vec<_>>()).collect();
        let is_shown = parts.iter().chain(shown.iter()).any(|part| tool.starts_with(part));
        shown.extend(parts.into_iter().chain((!is_shown).then(|| tool.to_owned())));
    }

    /// Shows each path, and covers what is hidden inside it. Later mounts go on top of earlier ones.
    fn mount(&self, words: &mut Words, system: Vec<PathBuf>, mut shown: Vec<PathBuf>) {
        let is_in_system = |path: &Path| {
            path.canonicalize().is_ok_and(|real| {
                let is_covered = |hidden: &PathBuf| {
                    real.starts_with(hidden) && system.iter().any(|it| hidden.starts_with(it))
                };
                !self.hidden.iter().any(is_covered) && system.iter().any(|it| path.starts_with(it))
            })
        };
        shown.retain(|path| !is_in_system(path));
        shown.sort();
        shown.dedup();
        let mut covered = Vec::new();
        for path in system.iter().chain(&shown) {
            match path.read_link() {
                Ok(target) if system.contains(path) && path.is_dir() => {
                    words.add(["--symlink"]).add([&target, path])
                }
                _ => words.add(["--ro-bind"]).add([path, path]),
            };
            let Some(real) =
                path.canonicalize().ok().filter(|_| !(system.contains(path) && path.is_symlink()))
            else {
                continue;
            };
            let mut outer: Option<&Path> = None;
            for hidden in
                self.hidden.iter().filter(|hidden| hidden.starts_with(&real) && **hidden != real)
            {
                if outer.is_some_and(|outer| hidden.starts_with(outer)) {
                    continue;
                }
                outer = Some(hidden);
                let place = path.join(hidden.strip_prefix(&real).unwrap_or(hidden));
                if hidden.is_dir() {
                    words.add(["--tmpfs"]).add([&place]);
                    covered.push(place);
                } else {
                    words.add(["--ro-bind", "/dev/null"]).add([place]);
                }
            }
        }
        for place in covered {
            words.add(["--remount-ro"]).add([place]);
        }
    }
}

struct Words(Vec<OsString>);

impl Words {
    fn add(&mut self, words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> &mut Self {
        self.0.extend(words.into_iter().map(|word| word.as_ref().to_owned()));
        self
    }
}

fn is_same(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

fn system(is_compiled: bool) -> Vec<PathBuf> {
    let etc = std::fs::read_dir("/etc").into_iter().flatten().flatten();
    let etc = etc.filter(|entry| {
        let for_tools = IN_ETC_FOR_TOOLS.iter().filter(|_| !is_compiled);
        IN_ETC
            .iter()
            .chain(for_tools)
            .any(|start| entry.file_name().to_string_lossy().starts_with(start))
    });
    SYSTEM
        .map(PathBuf::from)
        .into_iter()
        .chain(etc.map(|entry| entry.path()))
        .filter(|path| path.exists())
        .collect()
}
