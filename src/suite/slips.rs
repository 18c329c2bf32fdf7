//! Slips that leave valid YAML, so that the error which follows names the wrong cause.

use crate::diagnostic::{Diagnostic, Span};
use crate::lines::Lines;
use crate::text::quoted;
use crate::yaml::{Node, Style};

/// How many lines of a broken case are looked at.
const MAX_LINES: u32 = 100;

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

/// The real cause of `error`, if a line of `span` or the error's own is indented with a no-break space.
pub(super) fn or_no_break_space(error: Diagnostic, span: Span, lines: &Lines<'_>) -> Diagnostic {
    let (first, last) = (lines.line_of(span.start()), lines.line_of(span.end()));
    let own = error.span.map(|span| lines.line_of(span.start()));
    let odd_space = own.into_iter().chain(first..=last.min(first + MAX_LINES)).find_map(|line| {
        let (start, text) = lines.numbered(line);
        let mut indent =
            text.char_indices().take(200).take_while(|(_, c)| c.is_whitespace() || *c == '-');
        indent
            .find(|(_, c)| !c.is_ascii())
            .map(|(at, c)| Span::new(start + at, start + at + c.len_utf8()))
    });
    odd_space.map_or(error, |span| {
        Diagnostic::new("this line is indented with no-break spaces")
            .help("retype them as ordinary spaces")
            .at(span)
    })
}
