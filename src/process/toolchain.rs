//! Where an interpreter or a compiler really is, so that a sandbox can show it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Version managers (pyenv, rbenv, asdf, rustup) put a stand-in on the PATH, which needs the
/// user's home. These arguments make the real tool say where it is, and what to add to that.
const QUESTIONS: [(&str, &[&str], &str); 5] = [
    ("python", &["-Ic", "import sys; print(sys.executable)"], ""),
    ("node", &["-p", "process.execPath"], ""),
    ("ruby", &["-e", "puts RbConfig.ruby"], ""),
    ("perl", &["-e", "print $^X"], ""),
    ("rustc", &["--print", "sysroot"], "/bin/rustc"),
];

/// The parts of an installation that a tool runs from. The rest may hold the user's own files.
const PARTS: [&str; 8] =
    ["bin", "lib", "lib64", "libexec", "include", "conf", "jmods", "pyvenv.cfg"];

/// The program that `name` starts, as an absolute path.
pub(crate) fn find_tool(name: impl AsRef<Path>) -> Option<PathBuf> {
    let name = name.as_ref();
    let found = std::path::absolute(which::which(name).ok()?).ok()?;
    // Only a tool from the PATH is asked. A path may be the very program that is not trusted.
    let stem =
        name.to_str().map(|name| name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.'));
    let real = QUESTIONS.iter().find(|(tool, ..)| Some(*tool) == stem).and_then(
        |(_, arguments, suffix)| {
            let output =
                Command::new(&found).args(*arguments).stdin(Stdio::null()).output().ok()?;
            Some(PathBuf::from(format!("{}{suffix}", str::from_utf8(&output.stdout).ok()?.trim())))
        },
    );
    Some(real.filter(|real| real.is_absolute() && real.is_file()).unwrap_or(found))
}

/// The installations that `tool` runs from: its own, and those that its links lead through.
pub(super) fn installations(tool: &Path) -> Vec<PathBuf> {
    let links = std::iter::successors(Some(tool.to_owned()), |link| {
        Some(link.parent()?.join(link.read_link().ok()?))
    });
    let chain = links.take(40).chain(tool.canonicalize().ok());
    let prefix = |path: PathBuf| {
        path.parent().filter(|bin| bin.ends_with("bin"))?.parent().map(Path::to_owned)
    };
    let mut prefixes: Vec<_> = chain.filter_map(prefix).collect();
    prefixes.dedup();
    prefixes
}

pub(super) fn parts_of(installation: &Path) -> impl Iterator<Item = PathBuf> {
    PARTS.iter().map(|part| installation.join(part)).filter(|part| part.exists())
}

/// A script's `#!` line, without the `#!` and the final `\n`.
pub(super) fn shebang(path: &Path) -> Option<String> {
    let mut start = Vec::new();
    path.is_file().then(|| File::open(path).ok())??.take(256).read_to_end(&mut start).ok()?;
    let line = start.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next()?;
    Some(String::from_utf8_lossy(line).into_owned())
}

/// The name or path of the interpreter of a script.
pub(super) fn interpreter_of(path: &Path) -> Option<String> {
    let line = shebang(path)?;
    line.split_whitespace()
        .find(|word| !word.ends_with("/env") && !word.starts_with('-'))
        .map(String::from)
}
