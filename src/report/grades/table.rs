//! The ranked table: for a terminal, a spreadsheet and Markdown.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::grade::{Grade, Grades};
use crate::report::hints::for_likely_faults;
use crate::report::markdown::escaped;
use crate::report::terminal::{BOLD, CYAN, DIM, GREEN, RED, bold_name, paint};
use crate::results::RunOutcome;
use crate::text::{joined, printable, shown};

const HEADINGS: [&str; 10] = [
    "rank",
    "name",
    "language",
    "bytes",
    "verdict",
    "passed",
    "total",
    "points",
    "cpu_seconds",
    "peak_mib",
];
const VERDICT: usize = 4;
const MAX_LOG_LINES: usize = 6;

fn cells(grade: &Grade) -> [String; 10] {
    let figure = |value: Option<f64>, digits| {
        value.map_or_else(String::new, |value| format!("{value:.digits$}"))
    };
    [
        grade.rank.to_string(),
        printable(&grade.name).into_owned(),
        printable(&grade.language).into_owned(),
        grade.bytes.to_string(),
        grade.verdict.word().to_owned(),
        grade.passed.to_string(),
        grade.total.to_string(),
        grade.points.to_string(),
        figure(grade.cpu_seconds, 3),
        figure(grade.peak_mib, 1),
    ]
}

/// What the table's cells leave unsaid.
fn notes(grade: &Grade) -> Vec<String> {
    let expected = grade.expected.map(|it| match grade.as_expected {
        true => format!("as its folder `{}` expects", it.folder()),
        false => format!("its folder `{}` expects another verdict", it.folder()),
    });
    let counterexample =
        grade.counterexample.iter().flat_map(|it| [format!("on {}", it.name), it.message.clone()]);
    let notes = expected.into_iter().chain(grade.note.clone()).chain(counterexample);
    notes.chain(for_likely_faults(&grade.likely_faults)).collect()
}

pub(crate) fn terminal(grades: &Grades) -> Vec<String> {
    let mut lines = Vec::new();
    for grade in grades.submissions.iter().filter(|grade| !grade.as_expected) {
        lines.push(format!(
            "{} {}",
            paint(RED, grade.verdict.word().to_uppercase()),
            bold_name(&grade.name)
        ));
        lines.extend(notes(grade).iter().map(|note| format!("      {}", shown(note, 400))));
        let log = grade.build_log.iter().flat_map(|log| log.lines().take(MAX_LOG_LINES));
        lines.extend(log.map(|line| format!("      {} {}", paint(CYAN, "|"), shown(line, 200))));
        lines.push(String::new());
    }
    let headings =
        ["#", "name", "language", "bytes", "verdict", "passed", "of", "points", "CPU s", "MiB"]
            .map(String::from);
    let rows: Vec<_> = [headings].into_iter().chain(grades.submissions.iter().map(cells)).collect();
    let widths: [_; 10] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    for (row, grade) in
        rows.iter().zip([None].into_iter().chain(grades.submissions.iter().map(Some)))
    {
        let padded = row.iter().zip(widths).enumerate().map(|(column, (cell, width))| {
            let gap = " ".repeat(width - cell.width());
            match (column, grade) {
                (VERDICT, Some(grade)) => {
                    paint(if grade.as_expected { GREEN } else { RED }, cell) + &gap
                }
                (1 | 2 | VERDICT, _) => format!("{cell}{gap}"),
                _ => gap + cell,
            }
        });
        let line = joined(padded, "  ");
        lines.push(match grade {
            None => paint(BOLD, line),
            Some(grade) if grade.as_expected && grade.expected.is_some() => {
                line + &paint(DIM, "  as expected")
            }
            Some(_) => line,
        });
    }
    if grades.submissions.is_empty() { Vec::new() } else { lines }
}

pub(super) fn csv(grades: &Grades, out: &mut dyn Write) -> io::Result<()> {
    // Without the byte-order mark, Excel takes UTF-8 for the local code page.
    out.write_all("\u{feff}".as_bytes())?;
    let mut sheet = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out);
    sheet.write_record(HEADINGS.into_iter().chain(["counterexample", "likely_faults", "notes"]))?;
    for grade in &grades.submissions {
        let counterexample = grade.counterexample.as_ref().map_or("", |it| &it.name);
        let more = [counterexample, &grade.likely_faults.join(" "), &notes(grade).join("; ")]
            .map(|text| shown(text, 1000));
        let row = cells(grade).into_iter().chain(more).enumerate();
        sheet.write_record(row.map(|(column, cell)| {
            if matches!(column, 1 | 2 | 10..) { as_text(cell) } else { cell }
        }))?;
    }
    sheet.flush()
}

/// A spreadsheet runs a cell that starts like a formula, and turns one such as `007` into a number.
fn as_text(cell: String) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula || cell.parse::<f64>().is_ok() { format!("'{cell}") } else { cell }
}

pub(super) fn markdown(grades: &Grades, out: &mut dyn Write) -> io::Result<()> {
    let sign = if grades.outcome() == RunOutcome::Passed { "✅" } else { "❌" };
    writeln!(out, "## {sign} holmgang grades: {}\n\n{}.\n", grades.kind, grades.tally())?;
    writeln!(out, "| {} | notes |\n|{}", HEADINGS.join(" | "), "---|".repeat(HEADINGS.len() + 1))?;
    for grade in &grades.submissions {
        let row = cells(grade).into_iter().chain([notes(grade).join("; ")]);
        writeln!(out, "| {} |", joined(row.map(|cell| escaped(&cell, 600)), " | "))?;
    }
    let errors = grades.errors().map(|text| ("Error", text));
    for (label, text) in errors.chain(grades.warnings().map(|text| ("Warning", text))) {
        writeln!(out, "\n**{label}:** {}", escaped(&text, 400))?;
    }
    Ok(())
}
