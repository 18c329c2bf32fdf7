//! `index.html`: one file with the results as JSON, and the script and styles that show them.

use std::io::{self, Write};

use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};

use super::hints;
use super::json::write_value;
use crate::data::Json;
use crate::diagnostic::Diagnostic;
use crate::grade::Grades;
use crate::puzzle::KINDS;
use crate::results::{CaseResult, Reason, Report, Status, Summary};
use crate::text::{shorten, shown};

// With the page itself, these keep the file under 10 MB, and quick to open.
const CASE_BYTES: usize = 7_000_000;
const FILE_BYTES: usize = 500_000;
const MAX_CASES: usize = 10_000;
/// A run of up to this many cases is listed whole.
const MAX_WITH_PASSES: usize = 3_000;
/// In a larger one, passes only fill the page up to this many. Drawing more would slow every run.
const SAMPLE_WITH_PASSES: usize = 500;
const MAX_NOTES: usize = 50;
const BATCH: usize = 256;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let header = &report.header;
    let (cases, files) = (listed_cases(report)?, listed_files(report));
    let notes = |notes: &mut dyn Iterator<Item = &str>| {
        notes.take(MAX_NOTES).map(|note| shown(note, 500)).collect::<Vec<_>>()
    };
    let selection = serde_json::to_value(&header.selection)?;
    let run = json!({
        "outcome": report.outcome().word(),
        "summary": report.summary,
        "seconds": header.seconds,
        // As text, since JavaScript would round a large one.
        "seed": header.seed.to_string(),
        "selection": if selection.to_string().len() < 10_000 { selection } else { Value::Null },
        "shard": header.shard,
        "solver": header.solver.as_deref().map(|solver| shown(solver, 500)),
        "problems": notes(&mut report.complaints()),
        "warnings": notes(&mut header.warnings.iter().map(String::as_str)),
        "hints": hints::for_run(report),
        "files": files,
        "fileCount": report.files.len(),
    });

    let mut data = Vec::new();
    write_value(&run, &mut data)?;
    write!(
        out,
        concat!(include_str!("page.html"), "<script type=\"application/json\" id=\"run-data\">"),
        outcome = report.outcome().word(),
        tally = report.summary.tally(|_, part| part),
        style = include_str!("style.css"),
    )?;
    out.write_all(&data)?;
    out.write_all(b"</script>\n<script type=\"application/json\" id=\"case-data\">[")?;
    out.write_all(&cases.join(&b",\n"[..]))?;
    write!(out, "]</script>\n<script>\n{}", include_str!("elements.js"))?;
    KINDS.iter().try_for_each(|kind| out.write_all(kind.guide.script.as_bytes()))?;
    writeln!(out, "{}</script>\n</body>\n</html>", include_str!("page.js"))
}

/// Files with failures get the room first.
fn listed_files(report: &Report) -> Vec<Value> {
    let mut files: Vec<_> =
        report.files.iter().map(|cases| (&cases[0].file, Summary::of(cases))).collect();
    files.sort_by_key(|(_, summary)| {
        summary.count(Status::Fail) + summary.count(Status::Error) == 0
    });
    let mut bytes = 0;
    let rows = files.into_iter().map(|(file, summary)| (shown(file, 300), summary));
    rows.take_while(|(file, _)| {
        // An escape takes six bytes, and the counts some more.
        bytes += 6 * file.len() + 150;
        bytes < FILE_BYTES
    })
    .map(|(file, summary)| json!({"file": file, "summary": summary}))
    .collect()
}

/// Each listed case as JSON, failures first.
fn listed_cases(report: &Report) -> io::Result<Vec<Vec<u8>>> {
    let (mut listing, failures) = (Listing::default(), report.summary.count(Status::Fail));
    for status in Status::ALL.into_iter().filter(|&status| report.summary.count(status) > 0) {
        let (most_cases, most_bytes) = match status {
            Status::Pass if report.summary.total <= MAX_WITH_PASSES => {
                (MAX_WITH_PASSES, CASE_BYTES)
            }
            Status::Pass => (SAMPLE_WITH_PASSES, CASE_BYTES),
            // A flood of errors must not hide the failures, or their pictures.
            Status::Error if failures > 0 => {
                (MAX_CASES - failures.min(MAX_CASES / 2), CASE_BYTES / 4)
            }
            _ => (MAX_CASES, CASE_BYTES),
        };
        let room = most_cases.saturating_sub(listing.rows.len());
        let cases: Vec<_> =
            report.cases().filter(|case| case.status == status).take(room).collect();
        listing.add(&cases, most_bytes)?;
    }
    Ok(listing.rows)
}

#[derive(Default)]
struct Listing {
    rows: Vec<Vec<u8>>,
    bytes: usize,
}

impl Listing {
    fn add(&mut self, cases: &[&CaseResult], most_bytes: usize) -> io::Result<()> {
        for batch in cases.chunks(BATCH) {
            let with_pictures = self.has_room_for_pictures();
            let rendered: io::Result<Vec<_>> =
                batch.par_iter().map(|case| row(case, with_pictures)).collect();
            for (case, mut rendered) in batch.iter().zip(rendered?) {
                if with_pictures && !self.has_room_for_pictures() {
                    rendered = row(case, false)?;
                }
                let bytes = self.bytes + rendered.len() + 2;
                if bytes > most_bytes {
                    return Ok(());
                }
                self.bytes = bytes;
                self.rows.push(rendered);
            }
        }
        Ok(())
    }

    /// Once half of the room is gone, a line for each case is worth more than pictures.
    fn has_room_for_pictures(&self) -> bool {
        self.bytes < CASE_BYTES / 2
    }
}

#[derive(Serialize)]
struct Row<'c> {
    file: String,
    line: u32,
    index: u32,
    name: String,
    kind: Option<String>,
    status: Status,
    tags: Vec<String>,
    reason: Option<&'c str>,
    message: Option<String>,
    evidence: String,
    /// `None` if it was left out for room, and null if there is nothing to draw.
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<Value>,
}

fn row(case: &CaseResult, with_picture: bool) -> io::Result<Vec<u8>> {
    let row = Row {
        file: shown(&case.file, 300),
        line: case.line,
        index: case.index,
        name: shown(&case.name, 300),
        kind: case.kind.as_deref().map(|kind| shown(kind, 40)),
        status: case.status,
        tags: case.tags.iter().take(20).map(|tag| shown(tag, 60)).collect(),
        reason: case.reason.map(Reason::word),
        message: case.message().map(|message| shown(message, 1000)),
        evidence: shorten(&case.evidence(), 6000).into_owned(),
        picture: (with_picture || case.setup.is_none()).then(|| {
            picture(case).map_or(Value::Null, |it| {
                it.unwrap_or_else(|error| json!({"error": error.to_string()}))
            })
        }),
    };
    let mut json = Vec::new();
    write_value(&row, &mut json).map(|()| json)
}

/// Drawn from what `report.json` holds, so that `merge` draws the same.
fn picture(case: &CaseResult) -> Option<Result<Value, Diagnostic>> {
    let details = case.details.as_deref();
    let answer = case.answer.as_ref();
    let (right, wrong) = match details.and_then(|details| details.right_answer.as_ref()) {
        Some(right) => (Some(right), answer),
        None => (Some(answer?), details.and_then(|details| details.expect.as_ref())),
    };
    Some(case.restore_setup()?.and_then(|setup| {
        let restore = |json: Option<&Json>| json.map(|json| setup.restore_answer(json)).transpose();
        Ok(setup.picture(restore(right)?.as_deref(), restore(wrong)?.as_deref()))
    }))
}

pub(super) fn write_grades(grades: &Grades, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "<!doctype html><title>holmgang grades</title><p>{}", grades.tally())
}
