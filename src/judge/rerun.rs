//! Choosing the cases that went wrong in an earlier run.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rustc_hash::FxHashSet;

use crate::results::{Report, Status, setup_key};
use crate::suite::{CaseFile, Entry, path_shown_as};
use crate::text::{counted, printable, quoted};

/// By each file's real path, so that it may be reached another way this time.
pub(crate) struct Rerun(BTreeMap<PathBuf, WantedFile>);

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
    setup: Option<u128>,
    is_found: AtomicBool,
}

impl Rerun {
    /// `None` if nothing went wrong in `last`.
    pub(crate) fn of(last: &Report) -> Option<Self> {
        let mut files = BTreeMap::<_, WantedFile>::new();
        for cases in &last.files {
            let mut wrong = cases
                .iter()
                .filter(|it| it.status.is_red() || it.status == Status::Cancelled)
                .peekable();
            let Some(shown) = wrong.peek().map(|case| Arc::clone(&case.file)) else { continue };
            let path = path_shown_as(&shown);
            let wanted = files.entry(path.canonicalize().unwrap_or(path)).or_default();
            for case in wrong {
                if case.has_stand_in_name() {
                    wanted.is_whole = true;
                } else {
                    let (name, setup) = (case.name.clone(), case.setup_key());
                    wanted.cases.push(WantedCase { name, setup, is_found: AtomicBool::new(false) });
                }
            }
            wanted.shown = shown;
        }
        (!files.is_empty()).then_some(Self(files))
    }

    /// The files that are still there.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        let paths = self.0.values().map(|wanted| path_shown_as(&wanted.shown));
        paths.filter(|path| path.symlink_metadata().is_ok()).collect()
    }

    /// Whether to run each of `entries`: by its name, or else by its setup.
    pub(super) fn choose(&self, file: &CaseFile, entries: &[Entry]) -> Vec<bool> {
        let Some(wanted) = self.0.get(&file.real_path) else {
            return entries.iter().map(|entry| entry.error().is_some()).collect();
        };
        wanted.is_visited.store(file.lines.is_none(), Relaxed);
        let key = |entry: &Entry| {
            entry.case().map(|it| setup_key(it.setup.kind().name(), &it.setup.write().to_json()))
        };
        let now: Vec<_> = entries.iter().map(|entry| (&*entry.name, key(entry))).collect();
        let (names, setups): (FxHashSet<_>, FxHashSet<_>) = now.iter().copied().unzip();
        let unchanged: FxHashSet<_> = now.iter().copied().collect();

        let (mut wanted_names, mut wanted_setups, mut renamed) =
            <(FxHashSet<_>, FxHashSet<_>, FxHashSet<_>)>::default();
        for case in &wanted.cases {
            case.is_found.store(
                names.contains(&*case.name)
                    || (case.setup.is_some() && setups.contains(&case.setup)),
                Relaxed,
            );
            wanted_names.insert(&*case.name);
            wanted_setups.extend(case.setup);
            renamed.extend(case.setup.filter(|_| !unchanged.contains(&(&*case.name, case.setup))));
        }
        let is_wanted = |(entry, (name, setup)): (&Entry, (&str, Option<u128>))| {
            // A numbered default name passes to another case when one is added above it.
            let by_setup = if entry.has_default_name { &wanted_setups } else { &renamed };
            wanted.is_whole
                || wanted_names.contains(name)
                || setup.is_none_or(|setup| by_setup.contains(&setup))
        };
        entries.iter().zip(now).map(is_wanted).collect()
    }

    /// Adds what went wrong last time and was not checked now.
    pub(super) fn review(&self, report: &mut Report) {
        let withheld = report.cases().filter_map(|case| case.exclusion()).collect::<Vec<_>>();
        if let Some(exclusion) = withheld.first() {
            let cases = counted(withheld.len(), "case");
            report.header.problems.push(format!(
                "{cases} that failed last time can't be run again without `{}`",
                exclusion.flag()
            ));
        }
        for (path, wanted) in &self.0 {
            let (file, is_gone) = (printable(&wanted.shown), path.symlink_metadata().is_err());
            if is_gone && wanted.is_whole {
                report.header.warnings.push(format!("{file} is gone, so it was not run again"));
            }
            if is_gone || wanted.is_visited.load(Relaxed) {
                let lost = wanted.cases.iter().filter(|case| !case.is_found.load(Relaxed));
                report.header.warnings.extend(lost.map(|case| {
                    format!("{file}: {} is gone, so it was not run again", quoted(&case.name))
                }));
            }
        }
    }
}
