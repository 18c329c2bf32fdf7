//! The order in which a person is shown the cases of a run.

use crate::base::parallel;
use crate::puzzle::KINDS;
use crate::results::{CaseResult, Change, Report};

/// New failures come first. Within those and within the rest, a solver's failures lead, from the
/// smallest. All else is in the order of the files.
pub(crate) fn reading_order(report: &Report) -> impl Iterator<Item = &CaseResult> {
    let is_new = |case: &CaseResult| case.change == Some(Change::NewFailure);
    let mut leading = smallest_first(report);
    // Asking first saves a pass over a million cases.
    if report.header.comparison.is_some() {
        leading.extend(report.cases().filter(|case| is_new(case) && case.reason.is_none()));
        leading.sort_by_key(|case| !is_new(case));
    }
    let rest = report.cases().filter(move |case| !is_new(case) && case.reason.is_none());
    leading.into_iter().chain(rest)
}

/// The cases that a solver failed. The sizes of two puzzles can't be compared, so they take turns.
pub(crate) fn smallest_first(report: &Report) -> Vec<&CaseResult> {
    let failed: Vec<_> = report.cases().filter(|case| case.reason.is_some()).collect();
    let mut sized = parallel::map(&failed, |&case| match case.restore_setup() {
        Some(Ok(setup)) => {
            (KINDS.iter().position(|&kind| kind == setup.kind()), setup.size(), case)
        }
        _ => (None, 0, case),
    });
    sized.sort_by_key(|&(kind, size, _)| (kind, size));
    let mut ranked = Vec::new();
    for of_one_kind in sized.chunk_by(|(kind, ..), (next, ..)| kind == next) {
        ranked.extend(of_one_kind.iter().map(|&(.., case)| case).enumerate());
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, case)| case).collect()
}
