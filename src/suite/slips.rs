//! Slips that leave valid YAML, so that the error which follows names the wrong cause.

use super::entry::{Body, Entry, Located};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::lines::Lines;
use crate::base::text::quoted;
use crate::puzzle::KINDS;
use crate::yaml::{MisplacedSpaces, Node, Style};

/// `name: duel #1` is named `duel`. A real comment has a space after its `#`, so one like that is
/// blamed only if the name `is_repeated`.
pub(super) fn cut_by_comment(name: Node<'_>, is_repeated: bool) -> Option<Diagnostic> {
    let (span, comment) = name.comment_after().filter(|_| name.style() == Style::Plain)?;
    let (kept, is_glued) = (name.as_text()?, comment[1..].starts_with(char::is_numeric));
    (is_repeated || is_glued).then(|| {
        Diagnostic::new(format!("`#` starts a comment, so this name is only {}", quoted(kept)))
            .help(format!("put it in quotes: {}", quoted(&format!("name: \"{kept} {comment}\""))))
            .at(span)
    })
}

/// `error`, with the right spelling as its help if `text` has a test from a published puzzle.
pub(super) fn or_pasted(error: Diagnostic, text: &str) -> Diagnostic {
    const MAX_BYTES: usize = 2000;

    let text = &text[..text.floor_char_boundary(MAX_BYTES)];
    match KINDS.iter().find_map(|kind| (kind.puzzle.pasted)(text)) {
        Some(help) => error.help(help),
        None => error,
    }
}

/// As [`or_pasted`], for an error that is in no case. A pasted test has up to three lines.
pub(super) fn or_pasted_nearby(error: Diagnostic, text: &str, lines: &Lines<'_>) -> Diagnostic {
    let Some(span) = error.span else { return error };
    let line = lines.line_of(span.start());
    let (start, _) = lines.numbered(line.saturating_sub(2).max(1));
    let (last_start, last) = lines.numbered(lines.line_of(text.len()).min(line + 2));
    or_pasted(error, text.get(start..last_start + last.len()).unwrap_or_default())
}

/// The real cause of `error`, if an odd space is misplaced on its own lines or on those of `span`.
pub(super) fn or_odd_space(
    error: Diagnostic,
    span: Span,
    spaces: &MisplacedSpaces<'_>,
    lines: &Lines<'_>,
) -> Diagnostic {
    let on_lines_of = |span: Span| {
        spaces.first_in(lines.around(span.start()).start()..lines.around(span.end()).end())
    };
    error.span.and_then(on_lines_of).or_else(|| on_lines_of(span)).unwrap_or(error)
}

/// Gives each misplaced space that broke no case to the case that holds or follows it, or else to
/// the last. It may still have changed a tag, or turned `skip: false` into a reason.
pub(super) fn warn_of_odd_spaces(
    entries: &mut [Entry],
    spaces: &MisplacedSpaces<'_>,
    lines: &Lines<'_>,
) {
    if spaces.is_empty() {
        return;
    }
    let count = entries.len();
    let mut start = 0;
    for (index, entry) in entries.iter_mut().enumerate() {
        let (line_start, line) = lines.numbered(entry.last_line);
        let end = if index + 1 == count { usize::MAX } else { line_start + line.len() };
        if let Body::Case(case) = &mut entry.body
            && let Some(warning) = spaces.first_in(start..end)
        {
            case.warnings.push(*Located::new(warning, lines));
        }
        start = start.max(end);
    }
}
