//! Choosing the cases that went wrong in an earlier run.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::report::{Report, Status};
use crate::suite::{CaseFile, Entry, is_stand_in, path_shown_as};
use crate::text::{printable, quoted};

/// By each file's real path, so that it may be reached another way this time.
pub(crate) struct Rerun(BTreeMap<PathBuf, Wanted>);

#[derive(Default)]
struct Wanted {
    shown: Arc<str>,
    /// Each name, and whether it has been found again.
    names: BTreeMap<String, AtomicBool>,
    /// Set where an error hid the names, so that there is no telling which cases it stood for.
    is_whole: bool,
    is_visited: AtomicBool,
}

impl Rerun {
    /// `None` if nothing went wrong in `last`.
    pub(crate) fn of(last: &Report) -> Option<Self> {
        let mut files = BTreeMap::<_, Wanted>::new();
        for cases in &last.files {
            let mut wrong = cases
                .iter()
                .filter(|case| case.status.is_red() || case.status == Status::Cancelled)
                .peekable();
            let Some(shown) = wrong.peek().map(|case| Arc::clone(&case.file)) else { continue };
            let path = path_shown_as(&shown);
            let wanted = files.entry(path.canonicalize().unwrap_or(path)).or_default();
            for case in wrong {
                if case.setup.is_none() && is_stand_in(&case.name) {
                    wanted.is_whole = true;
                } else {
                    wanted.names.insert(case.name.clone(), AtomicBool::new(false));
                }
            }
            wanted.shown = shown;
        }
        (!files.is_empty()).then_some(Self(files))
    }

    /// The files that are still there.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        self.0
            .values()
            .map(|wanted| path_shown_as(&wanted.shown))
            .filter(|path| path.symlink_metadata().is_ok())
            .collect()
    }

    /// Tells which of `file`'s entries to run, and notes the names that it meets.
    pub(super) fn chooser(&self, file: &CaseFile) -> impl Fn(&Entry) -> bool {
        let wanted = self.0.get(&file.real_path);
        wanted.inspect(|wanted| wanted.is_visited.store(file.lines.is_none(), Relaxed));
        move |entry| {
            let found = wanted.and_then(|wanted| wanted.names.get(&entry.name));
            found.inspect(|found| found.store(true, Relaxed));
            found.is_some()
                || entry.breakage().is_some()
                || wanted.is_some_and(|wanted| wanted.is_whole)
        }
    }

    /// One for each thing that went wrong last time and is gone now.
    pub(super) fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for (path, wanted) in &self.0 {
            let (file, is_gone) = (printable(&wanted.shown), path.symlink_metadata().is_err());
            if is_gone && wanted.is_whole {
                warnings.push(format!("{file} is gone, so it was not run again"));
            }
            if is_gone || wanted.is_visited.load(Relaxed) {
                let lost = wanted.names.iter().filter(|(_, found)| !found.load(Relaxed));
                warnings.extend(lost.map(|(name, _)| {
                    format!("{file}: {} is gone, so it was not run again", quoted(name))
                }));
            }
        }
        warnings
    }
}
