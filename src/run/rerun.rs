//! Choosing the cases that went wrong in an earlier run.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rustc_hash::FxHashSet;

use super::RunError;
use crate::puzzle::SetupKey;
use crate::results::{CaseResult, Report, Status};
use crate::suite::{CaseFile, Entry, path_shown_as, stdin};
use crate::text::{counted, printable, quoted};

/// By each file's real path, so that it may be reached another way this time.
pub(super) struct Rerun(BTreeMap<PathBuf, WantedFile>);

#[derive(Default)]
struct WantedFile {
    shown: Arc<str>,
    cases: Vec<WantedCase>,
    /// Set where an error hid the names, so that there is no telling which cases it stood for.
    is_whole: bool,
    is_visited: AtomicBool,
}

struct WantedCase {
    name: String,
    setup: Option<SetupKey>,
    is_found: AtomicBool,
}

fn went_wrong(case: &CaseResult) -> bool {
    case.status.is_red() || case.status == Status::Cancelled
}

fn key_of(entry: &Entry) -> Option<SetupKey> {
    Some(entry.case()?.setup.key())
}

impl Rerun {
    /// `None` if nothing went wrong in `last`.
    pub(super) fn of(last: &Report) -> Result<Option<Self>, RunError> {
        let mut files = BTreeMap::<_, WantedFile>::new();
        for cases in &last.files {
            let Some(first) = cases.iter().find(|case| went_wrong(case)) else { continue };
            if first.file() == stdin::NAME {
                return Err(RunError::StdinNotKept);
            }
            let path = path_shown_as(&first.file);
            let wanted = files.entry(path.canonicalize().unwrap_or(path)).or_default();
            wanted.shown = Arc::clone(&first.file);
            for case in cases.iter().filter(|case| went_wrong(case)) {
                if case.has_stand_in_name() {
                    wanted.is_whole = true;
                } else {
                    wanted.cases.push(WantedCase {
                        name: case.name.clone(),
                        setup: case.setup_key(),
                        is_found: AtomicBool::new(false),
                    });
                }
            }
        }
        if files.is_empty() {
            return Ok(None);
        }
        Ok(Some(Self(files)))
    }

    /// The files that are still there.
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        let paths = self.0.values().map(|wanted| path_shown_as(&wanted.shown));
        paths.filter(|path| path.symlink_metadata().is_ok()).collect()
    }

    /// Whether to run each of `entries`: by its name, or else by its setup.
    pub(super) fn choose(&self, file: &CaseFile, entries: &[Entry]) -> Vec<bool> {
        let Some(wanted) = self.0.get(&file.real_path) else {
            return entries.iter().map(|entry| entry.error().is_some()).collect();
        };
        wanted.is_visited.store(file.lines.is_none(), Relaxed);
        let keys: Vec<_> = entries.iter().map(key_of).collect();
        let names: FxHashSet<&str> = entries.iter().map(|entry| &*entry.name).collect();
        let setups: FxHashSet<SetupKey> = keys.iter().flatten().copied().collect();
        let pairs: FxHashSet<_> = entries.iter().map(|entry| &*entry.name).zip(&keys).collect();

        let mut wanted_names = FxHashSet::default();
        let mut wanted_setups = FxHashSet::default();
        let mut renamed_setups = FxHashSet::default();
        for case in &wanted.cases {
            let has_setup = case.setup.is_some_and(|setup| setups.contains(&setup));
            case.is_found.store(has_setup || names.contains(&*case.name), Relaxed);
            wanted_names.insert(&*case.name);
            wanted_setups.extend(case.setup);
            if !pairs.contains(&(&*case.name, &case.setup)) {
                renamed_setups.extend(case.setup);
            }
        }
        let is_wanted = |(entry, key): (&Entry, &Option<SetupKey>)| {
            let Some(key) = key else { return true };
            // A numbered default name passes to another case when one is added above it.
            let by_setup = if entry.has_default_name { &wanted_setups } else { &renamed_setups };
            wanted.is_whole || wanted_names.contains(&*entry.name) || by_setup.contains(key)
        };
        entries.iter().zip(&keys).map(is_wanted).collect()
    }

    /// Adds what went wrong last time and was not checked now.
    pub(super) fn review(&self, report: &mut Report) {
        let withheld: Vec<_> = report.cases().filter_map(|case| case.needs).collect();
        if let Some(exclusion) = withheld.first() {
            let cases = counted(withheld.len(), "case");
            report.header.problems.push(format!(
                "{cases} that failed last time can't be run again without `{}`",
                exclusion.flag()
            ));
        }
        let warnings = &mut report.header.warnings;
        for (path, wanted) in &self.0 {
            let file = printable(&wanted.shown);
            let is_gone = path.symlink_metadata().is_err();
            if is_gone && wanted.is_whole {
                warnings.push(format!("{file} is gone, so it was not run again"));
            }
            if !is_gone && !wanted.is_visited.load(Relaxed) {
                continue;
            }
            for case in wanted.cases.iter().filter(|case| !case.is_found.load(Relaxed)) {
                let name = quoted(&case.name);
                warnings.push(format!("{file}: {name} is gone, so it was not run again"));
            }
        }
    }
}
