//! A solver's failures on one screen: the smallest few of each reason, and counts of the rest.

use rustc_hash::FxHashMap;

use super::terminal::{DIM, paint, shortened_case};
use crate::base::text::{counted, grouped, joined, quoted};
use crate::results::{CaseResult, Reason};

const MAX_SHOWN_OF_A_REASON: usize = 3;
/// With the closing lines, a run then has about 60.
const MAX_LINES: usize = 48;
/// The lines of a drawing, of output and of a traceback, which the reasons share.
const EVIDENCE_LINES: usize = 30;
const LEAST_EVIDENCE_LINES: usize = 6;
const MOST_EVIDENCE_LINES: usize = 20;
/// How many of the cases that are folded into another are named.
const MAX_NAMED: usize = 2;

/// The cases with one reason. Errors have none.
struct Group<'c> {
    reason: Option<Reason>,
    count: usize,
    /// The first few messages.
    folds: Vec<Fold<'c>>,
}

/// The cases with one message.
struct Fold<'c> {
    /// Where its first case comes among all.
    position: usize,
    cases: Vec<&'c CaseResult>,
}

/// `cases` are failures and errors, in the order in which they should be read.
pub(super) fn texts<'c>(cases: impl Iterator<Item = &'c CaseResult>) -> Vec<String> {
    let mut groups = groups(cases);
    let share = EVIDENCE_LINES / groups.len().max(1);
    let evidence_lines = share.clamp(LEAST_EVIDENCE_LINES, MOST_EVIDENCE_LINES);
    let mut chosen = Vec::new();
    let mut lines = 0;
    for turn in 0..MAX_SHOWN_OF_A_REASON {
        for group in &mut groups {
            let Some(fold) = group.folds.get(turn) else { continue };
            let text = fold.text(evidence_lines);
            lines += text.lines().count() + 1;
            if turn == 0 || lines <= MAX_LINES {
                group.count -= fold.cases.len();
                chosen.push((fold.position, text));
            }
        }
    }
    chosen.sort_unstable();
    chosen.into_iter().map(|(_, text)| text).chain(left_out(&groups)).collect()
}

fn groups<'c>(cases: impl Iterator<Item = &'c CaseResult>) -> Vec<Group<'c>> {
    let mut groups = FxHashMap::default();
    for (position, case) in cases.enumerate() {
        let empty = Group { reason: case.reason, count: 0, folds: Vec::new() };
        let Group { count, folds, .. } = groups.entry(case.reason).or_insert(empty);
        *count += 1;
        if let Some(fold) = folds.iter_mut().find(|fold| fold.cases[0].message == case.message) {
            fold.cases.push(case);
        } else if folds.len() < MAX_SHOWN_OF_A_REASON {
            folds.push(Fold { position, cases: vec![case] });
        }
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|group| group.folds[0].position);
    groups
}

impl Fold<'_> {
    fn text(&self, evidence_lines: usize) -> String {
        let mut text = shortened_case(self.cases[0], evidence_lines);
        let others = &self.cases[1..];
        if others.is_empty() {
            return text;
        }
        let mut note = format!("and {} more with this message", grouped(others.len()));
        let mut names = vec![&self.cases[0].name];
        for case in others {
            if names.len() <= MAX_NAMED && !names.contains(&&case.name) {
                names.push(&case.name);
            }
        }
        if names.len() > 1 {
            let named = joined(names[1..].iter().map(|name| quoted(name)), " and ");
            note += &format!(", such as {named}");
        }
        text += &format!("      {}\n", paint(DIM, note));
        text
    }
}

fn left_out(groups: &[Group<'_>]) -> Option<String> {
    let mut parts = Vec::new();
    for Group { reason, count, .. } in groups.iter().filter(|group| group.count > 0) {
        parts.push(match reason {
            Some(reason) => format!("{} `{}`", grouped(count), reason.word()),
            None => counted(count, "error"),
        });
    }
    if parts.is_empty() {
        return None;
    }
    Some(format!("… and more, which `-v` and the reports show: {}\n", parts.join(", ")))
}
