//! Which cases `index.html` lists, and which of them get a picture.

use std::io;
use std::ops::Not;

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::{picture, to_json};
use crate::base::data::Json;
use crate::base::parallel;
use crate::base::text::{printable_lines, shorten, shown};
use crate::report::order::reading_order;
use crate::results::{CaseResult, Change, Reason, Report, Status};
use crate::suite::default_name;

// With the rest of the page, these keep the file under 10 MB, and quick to open.
const ALL_BYTES: usize = 8_000_000;
/// The part of it that rows may take before any has a picture.
const ROW_BYTES: usize = 5_000_000;
const MAX_CASES: usize = 10_000;
/// A run of up to this many cases is listed whole.
const MAX_WITH_PASSES: usize = 5_000;
/// In a larger one, passes only fill the page up to this many. Drawing more would slow every run.
const SAMPLE_WITH_PASSES: usize = 500;
const BATCH: usize = 128;

/// The page's order. What a baseline didn't have comes before what it had.
#[derive(Clone, Copy)]
enum Group {
    Error,
    Fail,
    NewlySkipped,
    Fixed,
    KnownFailure,
    Cancelled,
    Xfail,
    Skip,
    Pass,
}

impl Group {
    const COUNT: usize = Self::Pass as usize + 1;

    fn of(case: &CaseResult) -> Self {
        match (case.change, case.status) {
            (Some(Change::NewlySkipped), _) => Self::NewlySkipped,
            (Some(Change::Fixed), _) => Self::Fixed,
            (Some(Change::KnownFailure), _) => Self::KnownFailure,
            (_, Status::Error) => Self::Error,
            (_, Status::Fail) => Self::Fail,
            (_, Status::Cancelled) => Self::Cancelled,
            (_, Status::Xfail) => Self::Xfail,
            (_, Status::Skip) => Self::Skip,
            (_, Status::Pass) => Self::Pass,
        }
    }

    /// How many rows and bytes the page may have by the end of this group.
    fn limits(self, report: &Report) -> (usize, usize) {
        let failures = report.summary.count(Status::Fail);
        match self {
            Self::Pass if report.summary.total > MAX_WITH_PASSES => (SAMPLE_WITH_PASSES, ROW_BYTES),
            // A flood of these must not hide the failures that come after them.
            Self::Error | Self::NewlySkipped | Self::Fixed if failures > 0 => {
                (MAX_CASES - failures.min(MAX_CASES / 2), ROW_BYTES / 2)
            }
            _ => (MAX_CASES, ROW_BYTES),
        }
    }
}

/// Each listed case as JSON, in the page's order.
pub(super) fn rows(report: &Report) -> io::Result<Vec<Vec<u8>>> {
    let mut groups: [Vec<&CaseResult>; Group::COUNT] = Default::default();
    for case in reading_order(report) {
        let group = &mut groups[Group::of(case) as usize];
        if group.len() < MAX_CASES {
            group.push(case);
        }
    }
    let mut listing = Listing::default();
    for cases in groups.iter().filter(|cases| !cases.is_empty()) {
        let (most_rows, most_bytes) = Group::of(cases[0]).limits(report);
        let room = most_rows.saturating_sub(listing.rows.len());
        listing.add_rows(&cases[..room.min(cases.len())], most_bytes, report)?;
    }
    let undrawn = listing.add_pictures()?;
    listing.add_workings(&undrawn)?;
    Ok(listing.rows)
}

#[derive(Default)]
struct Listing<'r> {
    cases: Vec<&'r CaseResult>,
    /// A JSON object for each of `cases`.
    rows: Vec<Vec<u8>>,
    bytes: usize,
}

impl<'r> Listing<'r> {
    fn add_rows(
        &mut self,
        cases: &[&'r CaseResult],
        most_bytes: usize,
        report: &Report,
    ) -> io::Result<()> {
        for batch in cases.chunks(BATCH) {
            let rows = parallel::map(batch, |case| to_json(&Row::new(case, report)));
            for (case, row) in batch.iter().zip(rows) {
                let row = row?;
                if self.bytes + row.len() > most_bytes {
                    return Ok(());
                }
                self.bytes += row.len() + ",\n".len();
                self.cases.push(case);
                self.rows.push(row);
            }
        }
        Ok(())
    }

    /// Returns the rows that there was no room to draw.
    fn add_pictures(&mut self) -> io::Result<Vec<usize>> {
        let mut waiting: Vec<_> =
            (0..self.cases.len()).filter(|&at| can_be_drawn(self.cases[at])).collect();
        // Among passes the small go first, so that a few long battles don't take all of the room.
        waiting.sort_by_key(|&at| {
            let case = self.cases[at];
            let size =
                [&case.setup, &case.answer].into_iter().flatten().map(|json| json.get().len());
            (case.status == Status::Pass).then(|| size.sum::<usize>())
        });
        let has_workings = self.cases.iter().any(|case| working(case).is_some());
        let most_bytes = if has_workings { self.bytes.midpoint(ALL_BYTES) } else { ALL_BYTES };

        let mut undrawn = Vec::new();
        for batch in waiting.chunks(BATCH) {
            // A batch that overflowed is the last, as drawing what won't fit is wasted time.
            if !undrawn.is_empty() {
                undrawn.extend(batch);
                continue;
            }
            let pictures = parallel::map(batch, |&at| to_json(&case_picture(self.cases[at])));
            for (&at, picture) in batch.iter().zip(pictures) {
                let picture = picture?;
                if !self.add_field(at, "picture", &picture, most_bytes) {
                    undrawn.push(at);
                }
            }
        }
        Ok(undrawn)
    }

    /// Shares the room that is left equally, so that each case shows at least the start of its own.
    fn add_workings(&mut self, undrawn: &[usize]) -> io::Result<()> {
        let share = ALL_BYTES.saturating_sub(self.bytes) / undrawn.len().max(1);
        for &at in undrawn {
            let Some(working) = working(self.cases[at]) else { continue };
            // Arrows and line breaks take more than a byte each.
            let start = printable_lines(&shorten(working, share * 2 / 3));
            self.add_field(at, "working", &to_json(&start)?, ALL_BYTES);
        }
        Ok(())
    }

    /// Returns whether there was room.
    fn add_field(&mut self, at: usize, key: &str, json: &[u8], most_bytes: usize) -> bool {
        let parts = [b",\"", key.as_bytes(), b"\":", json, b"}"];
        let bytes = self.bytes + parts.iter().map(|part| part.len()).sum::<usize>();
        if bytes <= most_bytes {
            self.bytes = bytes;
            // The field goes before the object's closing brace.
            self.rows[at].pop();
            parts.iter().for_each(|part| self.rows[at].extend_from_slice(part));
        }
        bytes <= most_bytes
    }
}

/// A case before it gets its `picture` or its `working`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Row {
    file: String,
    line: u32,
    index: u32,
    name: String,
    /// The name that it would have by default, to search by.
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fingerprint: Option<String>,
    kind: Option<String>,
    status: Status,
    tags: Vec<String>,
    can_be_drawn: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Reason>,
    #[serde(skip_serializing_if = "Option::is_none")]
    change: Option<Change>,
    #[serde(skip_serializing_if = "Not::not")]
    is_allowed: bool,
    /// Whether the engine's answer is drawn beside a program's.
    #[serde(skip_serializing_if = "Not::not")]
    has_right_answer: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    evidence: String,
}

impl Row {
    fn new(case: &CaseResult, report: &Report) -> Self {
        let details = case.details.as_deref();
        let description = details.and_then(|details| details.description.as_deref());
        Self {
            file: shown(&case.file, 300),
            line: case.line,
            index: case.index,
            name: shown(&case.name, 300),
            label: label(case),
            fingerprint: fingerprint(case),
            kind: case.kind.as_deref().map(|kind| shown(kind, 40)),
            status: case.status,
            tags: case.tags.iter().take(20).map(|tag| shown(tag, 60)).collect(),
            can_be_drawn: can_be_drawn(case),
            reason: case.reason,
            change: case.change,
            is_allowed: report.allows(case),
            has_right_answer: details.is_some_and(|details| details.right_answer.is_some()),
            message: case.message().map(|message| shown(message, 1000)),
            description: description.map(|text| printable_lines(&shorten(text, 2000))),
            evidence: shorten(&case.evidence(), 6000).into_owned(),
        }
    }
}

fn label(case: &CaseResult) -> Option<String> {
    if case.has_default_name {
        return None;
    }
    Some(shown(&default_name(&*case.restore_setup()?.ok()?), 300))
}

/// What a link knows a case by, if it has no name of its own. Twins differ in any wrong `expect`.
fn fingerprint(case: &CaseResult) -> Option<String> {
    let details = case.details.as_deref();
    if let Some(of_its_text) = details.and_then(|details| details.fingerprint.as_deref()) {
        return Some(shown(of_its_text, 40));
    }
    if !case.has_default_name {
        return None;
    }
    let setup = case.setup.as_ref().map_or(case.name.as_str(), Json::get);
    let expect = details.and_then(|details| details.expect.as_ref()).map_or("", Json::get);
    // A solver's verdict may change from run to run, while the case stays the same.
    let status = if case.reason.is_some() { Status::Pass } else { case.status };
    Some(format!("{:08x}", xxh3_64([setup, expect, status.word()].concat().as_bytes()) as u32))
}

fn working(case: &CaseResult) -> Option<&str> {
    case.details.as_ref()?.working.as_deref()
}

fn can_be_drawn(case: &CaseResult) -> bool {
    let has_right_answer =
        case.details.as_ref().is_some_and(|details| details.right_answer.is_some());
    case.setup.is_some() && case.kind.is_some() && (case.answer.is_some() || has_right_answer)
}

fn case_picture(case: &CaseResult) -> Option<serde_json::Value> {
    let (details, answer) = (case.details.as_deref(), case.answer.as_ref());
    let (right, wrong) = match details.and_then(|details| details.right_answer.as_ref()) {
        Some(right) => (Some(right), answer),
        // Its `expect` is right, and only its mark is wrong.
        None if details.is_some_and(|details| details.xfail) => (answer, None),
        None => (answer, details.and_then(|details| details.expect.as_ref())),
    };
    Some(picture(case.restore_setup()?, right, wrong))
}
