//! What changed between an earlier run and this one.

use std::hash::BuildHasher;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::coverage::Coverage;
use super::{CaseResult, Report, Status};
use crate::puzzle::SetupKey;
use crate::text::{counted, grouped, joined, quoted};

/// How a case's result differs from the baseline's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Change {
    NewFailure,
    KnownFailure,
    Fixed,
    NewlySkipped,
}

impl Change {
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::NewFailure => "new failure",
            Self::KnownFailure => "known failure",
            Self::Fixed => "fixed",
            Self::NewlySkipped => "newly skipped",
        }
    }

    fn between(before: Option<Status>, now: Status) -> Option<Self> {
        let was_red = before.is_some_and(Status::is_red);
        match now {
            Status::Fail | Status::Error if was_red => Some(Self::KnownFailure),
            Status::Fail | Status::Error => Some(Self::NewFailure),
            Status::Pass if was_red => Some(Self::Fixed),
            Status::Skip | Status::Xfail if was_red || before == Some(Status::Pass) => {
                Some(Self::NewlySkipped)
            }
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ListedCase {
    pub(crate) file: Arc<str>,
    pub(crate) line: u32,
    pub(crate) name: String,
    pub(crate) status: Status,
}

impl ListedCase {
    fn of(case: &CaseResult) -> Self {
        Self {
            file: Arc::clone(&case.file),
            line: case.line,
            name: case.name.clone(),
            status: case.status,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Comparison {
    /// The path of the earlier report.
    pub(crate) baseline: String,
    /// Whether known failures are kept out of the exit code.
    pub(crate) allow_known: bool,
    pub(crate) new_failures: Vec<ListedCase>,
    pub(crate) known_failures: Vec<ListedCase>,
    pub(crate) fixed: Vec<ListedCase>,
    pub(crate) newly_skipped: Vec<ListedCase>,
    pub(crate) added: Vec<ListedCase>,
    pub(crate) removed: Vec<ListedCase>,
}

impl Comparison {
    /// Each list with its name, most in need of attention first.
    pub(crate) fn lists(&self) -> [(&'static str, &[ListedCase]); 6] {
        [
            ("new failures", &self.new_failures),
            ("removed", &self.removed),
            ("newly skipped", &self.newly_skipped),
            ("fixed", &self.fixed),
            ("known failures", &self.known_failures),
            ("added", &self.added),
        ]
    }

    /// `2 new failures, 1 fixed`.
    pub(crate) fn tally(&self) -> String {
        let shown = self
            .lists()
            .into_iter()
            .enumerate()
            .filter(|(index, (_, list))| *index == 0 || !list.is_empty());
        joined(
            shown.map(|(_, (name, list))| match name.strip_suffix('s') {
                Some(noun) => counted(list.len(), noun),
                None => format!("{} {name}", grouped(list.len())),
            }),
            ", ",
        )
    }

    /// How many failures are kept out of the exit code. An error never is.
    pub(crate) fn allowed(&self) -> usize {
        self.known_failures
            .iter()
            .filter(|case| self.allow_known && case.status == Status::Fail)
            .count()
    }

    pub(crate) fn allowance(&self) -> Option<String> {
        let count = Some(self.allowed()).filter(|&count| count > 0)?;
        let verb = if count == 1 { "was" } else { "were" };
        Some(format!("{} {verb} allowed by `--allow-known`", counted(count, "known failure")))
    }
}

/// Hashes of all that a case is followed by.
#[derive(Clone, Copy)]
pub(crate) struct CaseId {
    file: u64,
    name: u64,
    /// `None` if the case couldn't be read.
    setup: Option<SetupKey>,
}

impl CaseId {
    pub(crate) fn new(file: &str, name: &str, setup: Option<SetupKey>) -> Self {
        let [file, name] = [file, name].map(|text| xxhash_rust::xxh3::xxh3_64(text.as_bytes()));
        Self { file, name, setup }
    }

    fn of_each(report: &Report) -> Vec<Self> {
        let id = |case: &CaseResult| Self::new(&case.file, &case.name, case.setup_key());
        report.files.par_iter().flat_map_iter(|cases| cases.iter().map(id)).collect()
    }
}

/// An earlier run to compare with.
pub(crate) struct Baseline {
    path: String,
    report: Report,
    allow_known: bool,
    /// The setups that failed, where those failures are allowed.
    allowed: FxHashSet<SetupKey>,
}

impl Baseline {
    pub(crate) fn new(path: String, report: Report, allow_known: bool) -> Self {
        let red = report.cases().filter(|case| allow_known && case.status.is_red());
        Self { allowed: red.filter_map(CaseResult::setup_key).collect(), path, report, allow_known }
    }

    /// A guess that needs no other result, so that `--max-fail` can pass over known failures.
    pub(crate) fn may_allow(&self, case: &CaseResult) -> bool {
        case.status == Status::Fail
            && case.setup_key().is_some_and(|key| self.allowed.contains(&key))
    }

    /// Adds the comparison to `now`. `left_out` has the cases that were loaded but not selected.
    pub(crate) fn compare(&self, now: &mut Report, left_out: &[CaseId]) {
        let allow_known = self.check_solver(now) && self.allow_known;
        let (old, mut ids) = (self.report.cases().collect::<Vec<_>>(), CaseId::of_each(now));
        ids.extend(left_out);
        let partners = pair(&CaseId::of_each(&self.report), &ids);

        let mut comparison =
            Comparison { baseline: self.path.clone(), allow_known, ..Comparison::default() };
        let mut is_kept = vec![false; old.len()];
        partners.iter().flatten().for_each(|&index| is_kept[index] = true);
        let mut coverage = Coverage::new(now, &self.report);
        let gone =
            old.iter().zip(is_kept).filter(|(case, is_kept)| !is_kept && !case.has_stand_in_name());
        comparison.removed = gone
            .filter(|(case, _)| coverage.holds(case))
            .map(|(case, _)| ListedCase::of(case))
            .collect();

        for (case, partner) in now.files.iter_mut().flatten().zip(partners) {
            case.change = Change::between(partner.map(|index| old[index].status), case.status);
            let list = case.change.map(|change| match change {
                Change::NewFailure => &mut comparison.new_failures,
                Change::KnownFailure => &mut comparison.known_failures,
                Change::Fixed => &mut comparison.fixed,
                Change::NewlySkipped => &mut comparison.newly_skipped,
            });
            list.into_iter().for_each(|list| list.push(ListedCase::of(case)));
            if partner.is_none() && !case.has_stand_in_name() {
                comparison.added.push(ListedCase::of(case));
            }
        }
        now.header.comparison = Some(comparison);
    }

    /// Returns whether the baseline's failures say anything about this run's solver.
    fn check_solver(&self, now: &mut Report) -> bool {
        let [before, judged] = [&self.report.header.solver, &now.header.solver];
        let is_comparable = before.is_some() == judged.is_some();
        if before != judged {
            let [before, judged] =
                [before, judged].map(|it| it.as_deref().map_or("the engine".to_owned(), quoted));
            let note = format!("the baseline judged {before}, but this run judged {judged}");
            if self.allow_known && !is_comparable {
                now.header.problems.push(format!("{note}, so `--allow-known` can't use it"));
            } else {
                now.header.warnings.push(note);
            }
        }
        is_comparable
    }
}

/// For each of `new`, the index of the same case in `old`. The closest matches are made first.
fn pair(old: &[CaseId], new: &[CaseId]) -> Vec<Option<usize>> {
    type Key = fn(&CaseId) -> Option<(Option<SetupKey>, u64)>;
    let by_setup: [Key; 4] = [
        |id| Some((Some(id.setup?), FxBuildHasher.hash_one((id.file, id.name)))),
        |id| Some((Some(id.setup?), id.name)),
        |id| Some((Some(id.setup?), id.file)),
        |id| Some((Some(id.setup?), 0)),
    ];
    // An entry that couldn't be read, then or now, has only its file and name.
    let place: Key = |id| Some((None, FxBuildHasher.hash_one((id.file, id.name))));
    let unread: Key =
        |id| id.setup.is_none().then_some((None, FxBuildHasher.hash_one((id.file, id.name))));
    let stages =
        by_setup.map(|key| (key, key)).into_iter().chain([(unread, place), (place, unread)]);
    let (mut partners, mut is_taken) = (vec![None; new.len()], vec![false; old.len()]);
    for (old_key, new_key) in stages {
        // Cases with one key form a chain, in their order.
        let (mut first, mut next) = (FxHashMap::default(), vec![None; old.len()]);
        for index in (0..old.len()).rev().filter(|&index| !is_taken[index]) {
            next[index] = old_key(&old[index]).and_then(|key| first.insert(key, Some(index))?);
        }
        for (id, partner) in new.iter().zip(&mut partners).filter(|(_, partner)| partner.is_none())
        {
            if let Some(head) = new_key(id).and_then(|key| first.get_mut(&key))
                && let Some(index) = *head
            {
                (*partner, *head, is_taken[index]) = (Some(index), next[index], true);
            }
        }
    }
    partners
}
