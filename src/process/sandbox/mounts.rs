//! The read-only part of a sandbox's files: the system, and what one program needs besides.

use std::path::{Path, PathBuf};

use super::arguments::Arguments;
use super::hidden::HiddenPaths;

const SYSTEM: [&str; 8] =
    ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/nix/store"];

/// How the shown names in `/etc` start. The rest of it holds the machine's secrets.
const IN_ETC: [&str; 2] = ["alternatives", "ld.so.cache"];
/// Each mount slows every start, so a compiled submission does without these.
const IN_ETC_FOR_TOOLS: [&str; 5] = ["ld.so", "localtime", "java", "jvm", "python"];

pub(super) struct Mounts<'h> {
    system: Vec<PathBuf>,
    hidden: &'h HiddenPaths,
}

impl<'h> Mounts<'h> {
    pub(super) fn new(hidden: &'h HiddenPaths, is_compiled: bool) -> Self {
        let mut system = Vec::from(SYSTEM.map(PathBuf::from));
        system.extend(shown_in_etc(is_compiled));
        system.retain(|path| path.exists());
        Self { system, hidden }
    }

    /// Shows the system and each of `shown`, and covers what is hidden inside them.
    pub(super) fn add_to(&self, arguments: &mut Arguments, mut shown: Vec<PathBuf>) {
        shown.retain(|path| !self.is_visible_in_system(path));
        shown.sort();
        shown.dedup();

        let mut covered_folders = Vec::new();
        for path in self.system.iter().chain(&shown) {
            if self.system.contains(path)
                && let Ok(target) = path.read_link()
            {
                show_system_link(arguments, path, &target);
            } else {
                arguments.pair("--ro-bind", path, path);
                self.cover_hidden(arguments, path, &mut covered_folders);
            }
        }
        // This comes last, since a path that is shown may need a mount point inside a cover.
        for folder in covered_folders {
            arguments.option("--remount-ro", folder);
        }
    }

    /// Whether `path` needs no mount of its own.
    fn is_visible_in_system(&self, path: &Path) -> bool {
        let Ok(real_path) = path.canonicalize() else {
            return false;
        };
        let is_covered = self.hidden.around(&real_path).any(|hidden| self.is_in_system(hidden));
        self.is_in_system(path) && !is_covered
    }

    fn is_in_system(&self, path: &Path) -> bool {
        self.system.iter().any(|folder| path.starts_with(folder))
    }

    /// Puts an empty folder or `/dev/null` over each hidden path below `shown`.
    fn cover_hidden(
        &self,
        arguments: &mut Arguments,
        shown: &Path,
        covered_folders: &mut Vec<PathBuf>,
    ) {
        let Ok(real_path) = shown.canonicalize() else {
            return;
        };
        for hidden in self.hidden.outermost_below(&real_path) {
            let relative = hidden.strip_prefix(&real_path).unwrap_or(hidden);
            let place = shown.join(relative);
            if hidden.is_dir() {
                arguments.option("--tmpfs", &place);
                covered_folders.push(place);
            } else {
                arguments.pair("--ro-bind", "/dev/null", place);
            }
        }
    }
}

/// A link to a folder, such as `/bin`, stays a link, so that it leads no way round the covers.
fn show_system_link(arguments: &mut Arguments, link: &Path, target: &Path) {
    if link.is_dir() {
        arguments.pair("--symlink", target, link);
    } else {
        arguments.pair("--ro-bind", link, link);
    }
}

fn shown_in_etc(is_compiled: bool) -> Vec<PathBuf> {
    let Ok(entries) = std::fs::read_dir("/etc") else {
        return Vec::new();
    };
    let mut prefixes = IN_ETC.to_vec();
    if !is_compiled {
        prefixes.extend(IN_ETC_FOR_TOOLS);
    }
    let mut shown = Vec::new();
    for entry in entries.flatten() {
        let name = entry.file_name();
        if prefixes.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            shown.push(entry.path());
        }
    }
    shown
}
