//! `report.json`, written and read. Every other format can be drawn from it alone.

use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::ser::{Formatter, Serializer};

use super::format::stream;
use super::run::Summary;
use super::{CaseResult, Header, Report};
use crate::suite::shown_path;
use crate::text::is_unprintable;

/// Raise this only for a change that an older reader would misread, and keep reading the old.
const FORMAT: u64 = 1;

const CASES_A_PIECE: usize = 512;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Opening<'r> {
        format: u64,
        version: &'static str,
        outcome: &'static str,
        summary: Summary,
        #[serde(flatten)]
        header: &'r Header,
    }
    let (version, outcome) = (env!("CARGO_PKG_VERSION"), report.outcome().word());
    let mut opening = Vec::new();
    write_value(
        &Opening {
            format: FORMAT,
            version,
            outcome,
            summary: report.summary,
            header: &report.header,
        },
        &mut opening,
    )?;
    // The object stays open for the cases, which come one a line so that grep and diff work.
    opening.pop();
    out.write_all(&opening)?;
    out.write_all(b",\n\"cases\":[")?;

    let pieces: Vec<_> =
        report.files.iter().flat_map(|cases| cases.chunks(CASES_A_PIECE)).enumerate().collect();
    stream(out, &pieces, |&(piece, cases), buffer| {
        for (index, case) in cases.iter().enumerate() {
            buffer.extend_from_slice(if piece + index == 0 { b"\n" } else { b",\n" });
            write_case(case, buffer)?;
        }
        Ok(())
    })?;
    out.write_all(b"\n]}\n")
}

/// Written out, not derived, so that the keys are copied, and the setup and answer are not parsed.
fn write_case(case: &CaseResult, out: &mut Vec<u8>) -> io::Result<()> {
    fn field(key: &str, value: &impl Serialize, out: &mut Vec<u8>) -> io::Result<()> {
        out.extend_from_slice(key.as_bytes());
        write_value(value, out)
    }
    // Naming every field makes a new one a compile error here.
    let CaseResult {
        file,
        line,
        name,
        kind,
        status,
        reason,
        message,
        answer,
        setup,
        tags,
        index,
        seconds,
        details,
    } = case;
    field("{\"file\":", file, out)?;
    field(",\"line\":", line, out)?;
    field(",\"name\":", name, out)?;
    field(",\"kind\":", kind, out)?;
    field(",\"status\":", status, out)?;
    reason.iter().try_for_each(|reason| field(",\"reason\":", reason, out))?;
    message.iter().try_for_each(|message| field(",\"message\":", message, out))?;
    for (key, json) in [(",\"answer\":", answer), (",\"setup\":", setup)] {
        if let Some(json) = json {
            out.extend_from_slice(key.as_bytes());
            write_inert(json.get(), out)?;
        }
    }
    field(",\"tags\":", tags, out)?;
    field(",\"index\":", index, out)?;
    field(",\"seconds\":", seconds, out)?;
    details.iter().try_for_each(|details| field(",\"details\":", details, out))?;
    out.write_all(b"}")
}

/// One value on a line of its own.
pub(crate) fn print(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    let mut json = Vec::new();
    write_value(value, &mut json)?;
    json.push(b'\n');
    out.write_all(&json)
}

/// Compact JSON that is safe to print in a terminal or a CI log, and to put in a `<script>`.
pub(super) fn write_value(value: &impl Serialize, out: &mut Vec<u8>) -> io::Result<()> {
    Ok(value.serialize(&mut Serializer::with_formatter(out, Inert))?)
}

struct Inert;

impl Formatter for Inert {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        write_inert(text, out)
    }

    fn write_raw_fragment<W: ?Sized + Write>(&mut self, out: &mut W, json: &str) -> io::Result<()> {
        write_inert(json, out)
    }
}

/// Copies JSON text. What needs an escape can only stand in a string, apart from white space.
fn write_inert<W: ?Sized + Write>(json: &str, out: &mut W) -> io::Result<()> {
    // Folding, not stopping early, lets this be vectorised.
    let is_odd = |byte: u8| (byte == b'<') | !(b' '..=b'~').contains(&byte);
    let pairs = json.bytes().zip(json.as_bytes().get(1..).unwrap_or_default().iter().copied());
    if !json.bytes().fold(false, |found, byte| found | is_odd(byte))
        && !pairs.fold(false, |found, (a, b)| found | ((a == b'#') & (b == b'[')))
    {
        return out.write_all(json.as_bytes());
    }
    for (at, character) in json.char_indices().filter(|(_, c)| !matches!(c, '\t' | '\n' | '\r')) {
        // GitHub obeys `##[` anywhere in a line.
        if is_unprintable(character)
            || character == '<'
            || (character == '[' && json[..at].ends_with("##"))
        {
            write!(out, "\\u{:04x}", u32::from(character))?;
        } else {
            out.write_all(&json.as_bytes()[at..at + character.len_utf8()])?;
        }
    }
    Ok(())
}

/// The error is a sentence that names the file.
pub(crate) fn read(path: &Path) -> Result<Report, String> {
    #[derive(Deserialize)]
    struct Version {
        format: u64,
    }
    #[derive(Deserialize)]
    struct Results {
        summary: Summary,
        cases: Vec<CaseResult>,
    }
    let shown = shown_path(path);
    let text =
        std::fs::read_to_string(path).map_err(|error| format!("{shown} can't be read: {error}"))?;
    let text = text.trim_start_matches('\u{feff}');
    let foreign =
        |error: serde_json::Error| format!("{shown} is not a whole holmgang report.json: {error}");

    let Version { format } = serde_json::from_str(text).map_err(foreign)?;
    if format > FORMAT {
        return Err(format!(
            "{shown} has report format {format}, which is newer than the {FORMAT} that this holmgang reads; upgrade holmgang"
        ));
    }
    let header = serde_json::from_str(text).map_err(foreign)?;
    let Results { summary, cases } = serde_json::from_str(text).map_err(foreign)?;
    let report = Report::new(header, by_file(cases));
    if format == 0 || report.summary != summary {
        return Err(format!(
            "{shown} doesn't agree with itself, so it was changed after it was written; run again"
        ));
    }
    Ok(report)
}

/// Sorts `cases` as a run does, and parts them by file.
pub(super) fn by_file(mut cases: Vec<CaseResult>) -> Vec<Vec<CaseResult>> {
    cases.sort_by(|a, b| (&a.file, a.line, a.index).cmp(&(&b.file, b.line, b.index)));
    let mut files: Vec<Vec<CaseResult>> = Vec::new();
    for case in cases {
        match files.last_mut() {
            Some(file) if file[0].file == case.file => file.push(case),
            _ => files.push(vec![case]),
        }
    }
    files
}
