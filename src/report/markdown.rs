//! A summary in GitHub's Markdown.

use std::io::{self, Write};

use super::{Report, RunOutcome, Status};
use crate::text::{counted, grouped, shown};

/// GitHub drops a step's summary past 1 MiB. A quarter leaves room for other runs in the step.
const TABLE_BYTES: usize = 256 << 10;
const MAX_ROWS: usize = 200;
const MAX_NOTES: usize = 20;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let (outcome, header) = (report.outcome(), &report.header);
    let sign = if outcome == RunOutcome::Passed { "✅" } else { "❌" };
    writeln!(out, "## {sign} holmgang: {}\n", outcome.word())?;
    let tally = report.summary.tally(|_, part| part);
    write!(out, "{}: {tally}. Seed {}.", counted(report.summary.total, "case"), header.seed)?;
    if let Some(shard) = &header.shard {
        write!(out, " Shard {} of {}.", shard.index, shard.count)?;
    }
    if let Some(solver) = &header.solver {
        write!(out, " Program: {}.", escaped(solver, 300))?;
    }
    writeln!(out, "\n")?;
    let errors = report.complaints().map(|text| ("Error", text));
    let warnings = header.warnings.iter().map(|text| ("Warning", text.as_str()));
    for (label, text) in errors.chain(warnings).take(MAX_NOTES) {
        writeln!(out, "**{label}:** {}\n", escaped(text, 400))?;
    }

    let listed = [Status::Error, Status::Fail, Status::Xfail];
    let mut left: usize = listed.iter().map(|&status| report.summary.count(status)).sum();
    if left == 0 {
        return Ok(());
    }
    let mut table = "| status | case | place | message |\n|---|---|---|---|\n".to_owned();
    let cases = listed
        .into_iter()
        .flat_map(|status| report.cases().filter(move |case| case.status == status));
    for case in cases.take(MAX_ROWS) {
        if table.len() > TABLE_BYTES {
            break;
        }
        let (name, file) = (escaped(&case.name, 200), escaped(&case.file, 300));
        let message = escaped(case.message().unwrap_or_default(), 500);
        table +=
            &format!("| {} | {name} | {file}:{} | {message} |\n", case.status.word(), case.line);
        left -= 1;
    }
    writeln!(out, "{table}")?;
    if left > 0 {
        writeln!(out, "And {} more, which report.json lists.\n", grouped(left))?;
    }
    Ok(())
}

/// `text` such that it can start no markup, link or table cell.
fn escaped(text: &str, most: usize) -> String {
    let mut escaped = String::new();
    for character in shown(text, most).chars() {
        match character {
            // Tables are split before backslashes are read, so these go as entities.
            '|' | '\\' => escaped += &format!("&#{};", u32::from(character)),
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '`' | '*' | '_' | '~' | '[' | ']' | '!' | '#' | '$' | ':' | '@' => {
                escaped.extend(['\\', character])
            }
            '.' if escaped.ends_with("www") => escaped += "\\.",
            _ => escaped.push(character),
        }
    }
    escaped
}
