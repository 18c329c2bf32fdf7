//! A run as a person reads it in a terminal. The text holds styles, which the console may strip.

use anstyle::{AnsiColor, Style};

use super::brief;
use super::order::reading_order;
use crate::base::text::{counted, grouped, joined, printable, printable_lines, shorten, shown};
use crate::results::{CaseResult, Change, Comparison, List, Report, RunOutcome, Status, Usage};

/// How many failures, and how many errors, are shown in full without `-v`.
const MAX_SHOWN: usize = 25;
const MAX_CHANGES_SHOWN: usize = 10;
const LONGEST_LINE: usize = 600;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const RED: Style = AnsiColor::Red.on_default().bold();
pub(crate) const GREEN: Style = AnsiColor::Green.on_default().bold();
pub(crate) const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const CYAN: Style = AnsiColor::Cyan.on_default().bold();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verbosity {
    /// The summary alone.
    Quiet,
    Normal,
    /// A line for each case, and no failure left out.
    Verbose,
}

pub(crate) fn paint(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

/// `text` without its styles.
pub(crate) fn plain(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

fn style(status: Status) -> Style {
    match status {
        Status::Pass => GREEN,
        Status::Fail | Status::Error => RED,
        Status::Xfail | Status::Skip | Status::Cancelled => YELLOW,
    }
}

/// The text for each case of a run that is worth showing, then for any left out.
pub(crate) fn run_cases(report: &Report, verbosity: Verbosity, mut show: impl FnMut(&str)) {
    let is_brief = verbosity == Verbosity::Normal
        && report.header.solver.is_some()
        && !report.cases().any(has_working);
    if !is_brief {
        return cases(reading_order(report), verbosity, show);
    }
    for text in brief::texts(reading_order(report).filter(|case| needs_a_look(case))) {
        show(&text);
    }
}

fn has_working(case: &CaseResult) -> bool {
    case.details.as_ref().is_some_and(|details| details.working.is_some())
}

fn needs_a_look(case: &CaseResult) -> bool {
    case.status == Status::Error
        || (case.status == Status::Fail && case.change != Some(Change::KnownFailure))
}

/// The text for each case worth showing, then for any left out.
pub(crate) fn cases<'c>(
    cases: impl Iterator<Item = &'c CaseResult>,
    verbosity: Verbosity,
    mut show: impl FnMut(&str),
) {
    if verbosity == Verbosity::Quiet {
        return;
    }
    let (mut failures, mut errors) = (0_usize, 0_usize);
    for result in cases {
        if verbosity == Verbosity::Verbose || has_working(result) {
            show(&case(result));
        } else if needs_a_look(result) {
            let seen = if result.status == Status::Fail { &mut failures } else { &mut errors };
            *seen += 1;
            if *seen <= MAX_SHOWN {
                show(&case(result));
            }
        }
    }
    let left_out = [(failures, "more failure"), (errors, "more error")]
        .into_iter()
        .filter(|(seen, _)| *seen > MAX_SHOWN);
    match joined(left_out.map(|(seen, noun)| counted(seen - MAX_SHOWN, noun)), " and ") {
        left_out if left_out.is_empty() => {}
        left_out => {
            show(&format!("… and {left_out}, which `holmgang run -v` and the reports show\n"))
        }
    }
}

/// A line for each change but a new failure, which is shown in full, and then their counts.
pub(crate) fn comparison(comparison: &Comparison, verbosity: Verbosity) -> Vec<String> {
    let mut lines = Vec::new();
    let max = if verbosity == Verbosity::Verbose { usize::MAX } else { MAX_CHANGES_SHOWN };
    for (list, cases) in comparison.lists() {
        if verbosity == Verbosity::Quiet || list == List::Changed(Change::NewFailure) {
            continue;
        }
        let style = if list == List::Changed(Change::Fixed) { GREEN } else { YELLOW };
        let label = paint(style, format!("{:>14}", list.label()));
        for case in cases.iter().take(max) {
            let name = bold_name(&case.name);
            lines.push(format!("{label} {}:{}  {name}", printable(&case.file), case.line));
        }
        if cases.len() > max {
            lines.push(format!("{label} … and {} more", grouped(cases.len() - max)));
        }
    }
    lines.push(format!("since the baseline: {}", comparison.tally()));
    lines.extend(comparison.allowance().map(|text| paint(YELLOW, text)));
    lines
}

pub(crate) fn outcome_label(outcome: RunOutcome) -> String {
    paint(if outcome == RunOutcome::Passed { GREEN } else { RED }, outcome.word().to_uppercase())
}

pub(crate) fn worst_answer(usage: Usage) -> String {
    format!("worst answer: {:.3} s of CPU, {:.1} MiB", usage.cpu_seconds, usage.peak_mib)
}

pub(crate) fn bold_name(name: &str) -> String {
    paint(BOLD, shown(name, 200))
}

pub(crate) fn case(case: &CaseResult) -> String {
    shortened_case(case, usize::MAX)
}

/// Of more evidence than `max_lines`, the middle is left out.
pub(super) fn shortened_case(case: &CaseResult, max_lines: usize) -> String {
    let label = paint(style(case.status), format!("{:>5}", case.status.word().to_uppercase()));
    let mut text = format!("{label} {}  {}", case.place(), bold_name(&case.name));
    if let Some(change) = case.change {
        text += &paint(
            if change == Change::NewFailure { RED } else { DIM },
            format!("  [{}]", change.words()),
        );
    }
    let message = case.message().unwrap_or_default();
    let details = case.details.as_deref();
    let mut lines = Vec::new();
    if case.status.is_red() {
        let help = details.and_then(|details| details.help.as_deref());
        let cause = help.and_then(|help| message.strip_suffix(help)?.strip_suffix("; "));
        lines.push(shown(cause.unwrap_or(message), LONGEST_LINE));
        let evidence = case.evidence().lines().map(evidence_line).collect();
        lines.extend(without_middle(evidence, max_lines));
        lines.extend(
            cause
                .and(help)
                .map(|help| format!("{} {}", paint(CYAN, "help:"), shown(help, LONGEST_LINE))),
        );
    } else if !message.is_empty() {
        text += &paint(DIM, format!("  ({})", shown(message, LONGEST_LINE)));
    }
    let working = details
        .and_then(|details| details.working.as_deref())
        .map(printable_lines)
        .unwrap_or_default();
    lines.extend(working.lines().map(String::from));
    for line in &lines {
        text += &format!("\n      {line}");
    }
    if !lines.is_empty() {
        text.push('\n');
    }
    text
}

fn without_middle(mut lines: Vec<String>, max_lines: usize) -> Vec<String> {
    if lines.len() > max_lines.saturating_add(1) {
        let middle = max_lines / 2..lines.len() - max_lines / 2;
        let note = paint(DIM, format!("… {} left out", counted(middle.len(), "line")));
        lines.splice(middle, [note]);
    }
    lines
}

/// Colours the underline of a source excerpt.
fn evidence_line(line: &str) -> String {
    let marks = line.trim_start_matches([' ', '|']);
    if marks.starts_with('^') && marks.chars().all(|mark| mark == '^') {
        return line.replace(marks, &paint(RED, marks));
    }
    shorten(line, LONGEST_LINE).into_owned()
}

/// The closing line. `outcome` may be worse than the report's own, if it couldn't be written.
pub(crate) fn summary(report: &Report, outcome: RunOutcome) -> String {
    let label = outcome_label(outcome);
    let tally = report.summary.tally(|status, part| {
        if report.summary.count(status) > 0 { paint(style(status), part) } else { part }
    });
    let shard = report
        .header
        .shard
        .as_ref()
        .map_or_else(String::new, |shard| format!(", shard {}/{}", shard.index, shard.count));
    let run = format!("({:.2} s, seed {}{shard})", report.header.seconds, report.header.seed);
    let (cases, files) =
        (counted(report.summary.total, "case"), counted(report.files.len(), "file"));
    let left_out = match report.header.what_was_not_selected() {
        Some(text) => format!("; {text}"),
        None => String::new(),
    };
    format!("{label} {cases} in {files}: {tally}{left_out} {}", paint(DIM, run))
}
