//! Applies sorted edits, or shows them as a diff.
//!
//! The edits already say what changed, so a diff takes linear time, where comparing the two
//! texts would take time in the square of the number of edits.

use std::ops::Range;

use crate::diagnostic::Span;
use crate::lines::Lines;

const CONTEXT_LINES: usize = 3;

/// New text for a span. It uses `\n` whatever the file does.
pub(super) type Edit = (Span, String);

/// `source[range]` with `edits`, which lie inside it, applied.
pub(super) fn splice(
    source: &str,
    range: Range<usize>,
    edits: &[Edit],
    line_break: &str,
) -> String {
    let mut text = String::with_capacity(range.len());
    let mut copied_to = range.start;
    for (span, new) in edits {
        text += &source[copied_to..span.start().max(copied_to)];
        text += &new.replace('\n', line_break);
        copied_to = copied_to.max(span.end());
    }
    text + &source[copied_to..range.end.max(copied_to)]
}

/// Lines that give way to others. `old` is counted from 0.
struct Change {
    old: Range<usize>,
    new: Vec<String>,
}

pub(super) fn unified(source: &str, lines: &Lines<'_>, edits: &[Edit]) -> Vec<String> {
    let old: Vec<_> = lines.all().collect();
    let line_of = |offset| lines.line_of(offset) as usize - 1;
    let groups = edits.chunk_by(|(a, _), (b, _)| line_of(b.start()) <= line_of(a.end()));
    let changes: Vec<_> = groups
        .map(|group| {
            let (first, last) = (group[0].0.start(), group[group.len() - 1].0.end());
            let text =
                splice(source, lines.around(first).start()..lines.around(last).end(), group, "\n");
            let mut change = Change {
                old: line_of(first)..(line_of(last) + 1).min(old.len()),
                new: Lines::new(&text).all().map(String::from).collect(),
            };
            if !change.old.is_empty()
                && change.new.first().is_some_and(|line| line == old[change.old.start])
            {
                change.old.start += 1;
                change.new.remove(0);
            }
            change
        })
        .collect();

    let mut diff = Vec::new();
    let mut growth = 0;
    for hunk in changes.chunk_by(|a, b| b.old.start <= a.old.end + 2 * CONTEXT_LINES) {
        let start = hunk[0].old.start.saturating_sub(CONTEXT_LINES);
        let end = (hunk[hunk.len() - 1].old.end + CONTEXT_LINES).min(old.len());
        let added: isize =
            hunk.iter().map(|it| it.new.len() as isize - it.old.len() as isize).sum();
        let (new_start, new_length) = (start as isize + growth + 1, (end - start) as isize + added);
        diff.push(format!("@@ -{},{} +{new_start},{new_length} @@", start + 1, end - start));
        let marked = |mark: char, range: Range<usize>| {
            old[range].iter().map(move |line| format!("{mark}{line}"))
        };
        let mut shown_to = start;
        for change in hunk {
            diff.extend(marked(' ', shown_to.min(change.old.start)..change.old.start));
            diff.extend(marked('-', change.old.clone()));
            diff.extend(change.new.iter().map(|line| format!("+{line}")));
            shown_to = change.old.end;
        }
        diff.extend(marked(' ', shown_to..end));
        growth += added;
    }
    diff
}
