//! A summary in GitHub's Markdown.

use std::io::{self, Write};

use super::hints;
use super::order::reading_order;
use crate::base::text::{counted, grouped, shown};
use crate::results::{Change, Comparison, List, Report, RunOutcome, Status};

/// GitHub drops a step's summary past 1 MiB. A quarter leaves room for other runs in the step.
const TABLE_BYTES: usize = 256 << 10;
const MAX_ROWS: usize = 200;
const MAX_NOTES: usize = 20;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let (outcome, header) = (report.outcome(), &report.header);
    let sign = if outcome == RunOutcome::Passed { "✅" } else { "❌" };
    writeln!(out, "## {sign} holmgang: {}\n", outcome.word())?;
    let tally = report.summary.tally(|_, part| part);
    write!(out, "{}: {tally}", counted(report.summary.total, "case"))?;
    if let Some(text) = header.what_was_not_selected() {
        write!(out, "; {}", escaped(&text, 600))?;
    }
    write!(out, ". Seed {}.", header.seed)?;
    if let Some(shard) = &header.shard {
        write!(out, " Shard {} of {}.", shard.index, shard.count)?;
    }
    if let Some(solver) = &header.solver {
        write!(out, " Program: {}.", escaped(solver, 300))?;
    }
    writeln!(out, "\n")?;
    if let Some(comparison) = &header.comparison {
        writeln!(out, "**Since the baseline:** {}.\n", comparison.tally())?;
        comparison.allowance().map_or(Ok(()), |text| writeln!(out, "**Note:** {text}.\n"))?;
    }
    let hints = hints::run_diagnosis(report);
    let errors = report.complaints().map(|text| ("Error", text));
    let warnings = header.warnings.iter().map(|text| ("Warning", text.as_str()));
    for (label, text) in
        errors.chain(warnings).chain(hints.iter().map(|text| ("Hint", &**text))).take(MAX_NOTES)
    {
        writeln!(out, "**{label}:** {}\n", escaped(text, 400))?;
    }
    table(report, out)?;
    header.comparison.as_ref().map_or(Ok(()), |comparison| changes(comparison, out))
}

/// The lists that the table of failures doesn't show.
fn changes(comparison: &Comparison, out: &mut dyn Write) -> io::Result<()> {
    for (list, cases) in comparison.lists() {
        let is_of_failures =
            matches!(list, List::Changed(Change::NewFailure | Change::KnownFailure));
        if is_of_failures || cases.is_empty() {
            continue;
        }
        writeln!(out, "**{} {}**\n", grouped(cases.len()), list.title())?;
        for case in cases.iter().take(MAX_NOTES) {
            writeln!(
                out,
                "- in {}:{}, {}",
                escaped(&case.file, 300),
                case.line,
                escaped(&case.name, 200)
            )?;
        }
        writeln!(
            out,
            "{}",
            if cases.len() > MAX_NOTES { "- and more, which report.json lists\n" } else { "" }
        )?;
    }
    Ok(())
}

fn table(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let listed = [Status::Error, Status::Fail, Status::Xfail];
    let mut left: usize = listed.iter().map(|&status| report.summary.count(status)).sum();
    if left == 0 {
        return Ok(());
    }
    let mut table = "| status | case | place | message |\n|---|---|---|---|\n".to_owned();
    let mut cases: Vec<_> =
        reading_order(report).filter(|case| listed.contains(&case.status)).collect();
    cases.sort_by_key(|case| {
        (case.change != Some(Change::NewFailure), listed.iter().position(|&it| it == case.status))
    });
    for case in cases.into_iter().take(MAX_ROWS) {
        if table.len() > TABLE_BYTES {
            break;
        }
        let (name, file) = (escaped(&case.name, 200), escaped(&case.file, 300));
        let message = escaped(case.message().unwrap_or_default(), 500);
        let change =
            case.change.map_or_else(String::new, |change| format!(" ({})", change.words()));
        table += &format!(
            "| {}{change} | {name} | {file}:{} | {message} |\n",
            case.status.word(),
            case.line
        );
        left -= 1;
    }
    writeln!(out, "{table}")?;
    if left > 0 {
        writeln!(out, "And {} more, which report.json lists.\n", grouped(left))?;
    }
    Ok(())
}

/// `text` such that it can start no markup, link or table cell.
pub(crate) fn escaped(text: &str, most: usize) -> String {
    let mut escaped = String::new();
    for character in shown(text, most).chars() {
        match character {
            // Tables are split before backslashes are read, so these go as entities.
            '|' | '\\' => escaped += &format!("&#{};", u32::from(character)),
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '`' | '*' | '_' | '~' | '[' | ']' | '!' | '#' | '$' | ':' => {
                escaped.extend(['\\', character])
            }
            // GitHub links an address or a user even after an escape, but not across a code span.
            '@' if escaped.ends_with("@`") => escaped.insert(escaped.len() - 1, '@'),
            '@' => escaped += "`@`",
            '.' if escaped.ends_with("www") => escaped += "\\.",
            _ => escaped.push(character),
        }
    }
    escaped
}
