//! Changes as a reader gets them: many alike are one row. No text here has been made safe.

use rustc_hash::FxHashMap;

use super::left_out;
use crate::base::data::Data;
use crate::base::text::{counted, from_the_difference, joined, quoted, shorten};
use crate::diff::{ChangeKind, SuiteChange};
use crate::yaml::inline;

/// Changes of one sort in one file are listed up to this many.
const MAX_ALIKE: usize = 10;
/// And up to this many if they also have the same before and after.
const MAX_SAME: usize = 3;
const MAX_NAMED: usize = 3;
/// Every format shows at least this many characters of a value.
const SHOWN_BY_ALL: usize = 200;

/// At least one change, and all of one sort: in one file, or with one cause.
pub(super) struct Row<'d>(Vec<&'d SuiteChange>);

/// The rows of the changes that weaken the suite, or of the others.
pub(super) fn rows<'d>(changes: &'d [SuiteChange], is_weaker: bool) -> Vec<Row<'d>> {
    let mut groups = Vec::<Row>::new();
    let mut group_of = FxHashMap::default();
    for change in changes.iter().filter(|change| change.is_weaker == is_weaker) {
        let values = is_made_in_bulk(change.kind).then(|| values(change));
        let source = change.cause.as_deref().unwrap_or(&change.file);
        let likeness = (change.kind, source, &change.profile, values);
        let index = *group_of.entry(likeness).or_insert(groups.len());
        match groups.get_mut(index) {
            Some(group) => group.0.push(change),
            None => groups.push(Row(vec![change])),
        }
    }

    let mut rows = Vec::new();
    for group in groups {
        let most = match group.first().kind {
            ChangeKind::SettingWeakened => usize::MAX,
            ChangeKind::Deselected | ChangeKind::Selected => 1,
            kind if is_made_in_bulk(kind) => MAX_SAME,
            _ => MAX_ALIKE,
        };
        if group.0.len() > most {
            rows.push(group);
        } else {
            rows.extend(group.0.into_iter().map(|change| Row(vec![change])));
        }
    }
    rows
}

/// The first `most` of `rows`, and a note on the changes in the rest.
pub(super) fn cut<'r, 'd>(rows: &'r [Row<'d>], most: usize) -> (&'r [Row<'d>], Option<String>) {
    let shown = &rows[..rows.len().min(most)];
    let changes = |rows: &[Row<'_>]| rows.iter().map(|row| row.0.len()).sum();
    let is_weaker = rows.first().is_some_and(|row| row.first().is_weaker);
    let noun = if is_weaker { "weakening change" } else { "change" };
    (shown, left_out(changes(rows), changes(shown), noun))
}

/// Whether one edit tends to give many cases the same before and after.
fn is_made_in_bulk(kind: ChangeKind) -> bool {
    use ChangeKind::{Moved, Skipped, TagsChanged, Unskipped};
    matches!(kind, Moved | TagsChanged | Skipped | Unskipped)
}

fn values(change: &SuiteChange) -> [Option<String>; 2] {
    use ChangeKind::{Added, Deselected, Removed, Selected, SettingWeakened};
    let text = |value: &Option<Data>| match (value, change.kind) {
        (Some(Data::Text(text)), _) => Some(text.clone()),
        (Some(value), _) => Some(inline(value)),
        (None, Added | Removed | Deselected | Selected) => None,
        (None, SettingWeakened) => Some("not set".to_owned()),
        (None, _) => Some("no expect".to_owned()),
    };
    [text(&change.before), text(&change.after)]
}

impl<'d> Row<'d> {
    pub(super) fn first(&self) -> &'d SuiteChange {
        self.0[0]
    }

    /// Such as `expect weakened`.
    pub(super) fn label(&self) -> String {
        self.first().kind.name().replace('_', " ")
    }

    pub(super) fn place(&self) -> String {
        format!("{}:{}", self.first().file, self.first().line)
    }

    /// The case's name, or how many there are and the first few.
    pub(super) fn subject(&self) -> String {
        if let [only] = self.0[..] {
            return only.name.clone();
        }
        let names = self.0.iter().take(MAX_NAMED).map(|change| shorten(&change.name, 24));
        let more = if self.0.len() > MAX_NAMED { ", …" } else { "" };
        format!("{}: {}{more}", counted(self.0.len(), "case"), joined(names, ", "))
    }

    /// Such as "by `kind: [grid]` in the profile `ci`".
    pub(super) fn circumstances(&self) -> Option<String> {
        let change = self.first();
        let mut parts = Vec::new();
        if let Some(cause) = &change.cause {
            let word = if change.kind == ChangeKind::Selected { "was left out by" } else { "by" };
            parts.push(format!("{word} {}", quoted(cause)));
        }
        if let Some(profile) = &change.profile {
            parts.push(format!("in the profile {}", quoted(profile)));
        }
        if parts.is_empty() { None } else { Some(parts.join(" ")) }
    }

    /// Its label, with any circumstances.
    pub(super) fn title(&self) -> String {
        match self.circumstances() {
            Some(circumstances) => format!("{} ({circumstances})", self.label()),
            None => self.label(),
        }
    }

    /// Before and after, where there is such a thing and every change of the row shares it.
    pub(super) fn values(&self) -> [Option<String>; 2] {
        if self.0.len() > 1 && !is_made_in_bulk(self.first().kind) {
            return [None, None];
        }
        match values(self.first()) {
            [Some(old), Some(new)] => from_the_difference([&old, &new], SHOWN_BY_ALL).map(Some),
            values => values,
        }
    }
}
