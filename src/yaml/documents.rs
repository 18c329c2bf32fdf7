//! Parsing a whole text: a large one in parts, on all threads.

use std::ops::Range;

use super::build::{self, Part};
use super::conflict::{leftover_marker, whole_conflict};
use super::spaces::or_odd_space;
use super::tree::{Content, Slot, Tree};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::parallel;
use crate::base::source::MAX_FILE_BYTES;
use crate::base::text::grouped;

const MIN_PART_BYTES: usize = 256 << 10;

const EXPANDED_NODES_ALWAYS_ALLOWED: u64 = 1_000_000;
const EXPANSION_FACTOR: u64 = 10;

impl<'s> Tree<'s> {
    pub(crate) fn parse(source: &'s str) -> Result<Self, Diagnostic> {
        if let Some(conflict) = whole_conflict(source) {
            return Err(conflict);
        }
        let error_in = |text: &str| parse_in_parts(text, MIN_PART_BYTES).err();
        parse_in_parts(source, MIN_PART_BYTES).map_err(|error| match leftover_marker(source) {
            Some(marker) => marker,
            None => or_odd_space(error, source, error_in),
        })
    }
}

pub(super) fn parse_in_parts(source: &str, min_bytes: usize) -> Result<Tree<'_>, Diagnostic> {
    let ranges = split(source, min_bytes);
    let parts = (ranges.len() > 1).then(|| {
        let parts = parallel::map(&ranges, |range| build::parse(source, range.clone()).ok());
        parts.into_iter().collect::<Option<Vec<_>>>()
    });
    // The parser counts lines from the start of its input, so an error needs the whole text.
    let parts = match parts.flatten() {
        Some(parts) => parts,
        None => vec![build::parse(source, 0..source.len())?],
    };
    check_expansion(&parts)?;
    Ok(join(source, parts))
}

/// A line that starts with `---` always starts a document, even in the middle of a quoted string.
fn split(source: &str, min_bytes: usize) -> Vec<Range<usize>> {
    let bytes = source.as_bytes();
    let (mut ranges, mut start) = (Vec::new(), 0);
    while let Some(rest) = bytes.get(start + min_bytes..) {
        let is_marker = |&at: &usize| rest.get(at + 4).is_none_or(u8::is_ascii_whitespace);
        let Some(at) = memchr::memmem::find_iter(rest, b"\n---").find(is_marker) else { break };
        let end = start + min_bytes + at + 1;
        ranges.push(start..end);
        start = end;
    }
    ranges.push(start..bytes.len());
    ranges
}

fn check_expansion(parts: &[Part<'_>]) -> Result<(), Diagnostic> {
    let aliases = parts.iter().rev().filter_map(|part| part.heaviest_alias);
    let Some((_, alias)) = aliases.max_by_key(|(weight, _)| *weight) else { return Ok(()) };
    let sum = |size: fn(&Part<'_>) -> u64| parts.iter().map(size).fold(0, u64::saturating_add);
    let written = sum(|part| part.tree.slots.len() as u64);
    let max_nodes = EXPANDED_NODES_ALWAYS_ALLOWED.max(written * EXPANSION_FACTOR);
    let limit = if sum(|part| part.expanded.nodes) > max_nodes {
        format!("{} nodes", grouped(max_nodes))
    } else if sum(|part| part.expanded.text) > MAX_FILE_BYTES {
        format!("{} MiB of text", MAX_FILE_BYTES >> 20)
    } else {
        return Ok(());
    };
    Err(Diagnostic::new(format!(
        "with its aliases expanded, the file is over the limit of {limit}"
    ))
    .help("use fewer aliases, or split the file")
    .at(alias))
}

fn join<'s>(source: &'s str, mut parts: Vec<Part<'s>>) -> Tree<'s> {
    if parts.len() == 1 {
        return parts.remove(0).tree;
    }
    let mut whole = Tree { source, ..Tree::default() };
    whole.slots.reserve_exact(parts.iter().map(|part| part.tree.slots.len()).sum());
    for Part { tree, .. } in parts {
        let (slots, decoded) = (whole.slots.len() as u32, whole.decoded.len());
        whole.slots.extend(tree.slots.iter().map(|&slot| {
            let content = match slot.content {
                Content::Alias(target) => Content::Alias(slots + target),
                Content::Decoded(span) => {
                    Content::Decoded(Span::new(decoded + span.start(), decoded + span.end()))
                }
                other => other,
            };
            Slot { content, next: slots + slot.next, ..slot }
        }));
        whole.decoded += &tree.decoded;
        whole.comments.extend(tree.comments);
    }
    whole
}
