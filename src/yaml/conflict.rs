//! The markers that git leaves where it couldn't merge.

use memchr::memmem;

use crate::base::diagnostic::{Diagnostic, Span};

const MARKERS: [&str; 4] = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"];

/// The error for a whole conflict. Inside brackets or quotes, its markers could pass for text.
pub(super) fn whole_conflict(source: &str) -> Option<Diagnostic> {
    let [start, _, middle, end] = MARKERS;
    let first = line_with(start, source, 0)?;
    line_with(end, source, line_with(middle, source, first)?)?;
    Some(error_at(first))
}

/// The error for any marker, in a text that can't be parsed.
pub(super) fn leftover_marker(source: &str) -> Option<Diagnostic> {
    MARKERS.iter().filter_map(|marker| line_with(marker, source, 0)).min().map(error_at)
}

/// The offset of the first line after `from` that starts with `marker`.
fn line_with(marker: &str, source: &str, from: usize) -> Option<usize> {
    let bytes = source.as_bytes();
    let mut offsets = memmem::find_iter(&bytes[from..], marker).map(|offset| from + offset);
    offsets.find(|&offset| offset == 0 || bytes[offset - 1] == b'\n')
}

fn error_at(offset: usize) -> Diagnostic {
    Diagnostic::new("this is the marker of a merge conflict")
        .help(
            "keep the lines that you want, and delete those that start with `<<<<<<<`, `|||||||`, `=======` and `>>>>>>>`; \
             if both branches added cases, keep both",
        )
        .at(Span::new(offset, offset + MARKERS[0].len()))
}
