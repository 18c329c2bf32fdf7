//! A part of a wrong answer beside the same part of the right one, as a page shows them.

use std::fmt::Display;

use serde::Serialize;

use crate::base::text::joined;

/// Its numbers are text, since JavaScript would round a large one.
#[derive(Serialize)]
pub(super) struct Comparison {
    name: String,
    given: Vec<Piece>,
    right: Vec<Piece>,
}

/// Some text, and whether it is marked as a difference.
type Piece = (String, bool);

impl Comparison {
    pub(super) fn new(name: &str, given: String, right: String, differs: bool) -> Self {
        Self { name: name.to_owned(), given: vec![(given, differs)], right: vec![(right, differs)] }
    }

    pub(super) fn of_values<T: PartialEq + Display>(name: &str, given: T, right: T) -> Self {
        Self::new(name, given.to_string(), right.to_string(), given != right)
    }

    /// Only the items that differ are marked.
    pub(super) fn of_lists<T>(name: &str, given: &[T], right: &[T], separator: &str) -> Self
    where
        T: PartialEq + Display,
    {
        Self {
            name: name.to_owned(),
            given: pieces(given, right, separator),
            right: pieces(right, given, separator),
        }
    }
}

fn pieces<T: PartialEq + Display>(list: &[T], other: &[T], separator: &str) -> Vec<Piece> {
    if list.is_empty() {
        return vec![("none".to_owned(), !other.is_empty())];
    }
    let items: Vec<_> = list
        .iter()
        .enumerate()
        .map(|(index, item)| (item, other.get(index) != Some(item)))
        .collect();
    let mut pieces = Vec::new();
    for run in items.chunk_by(|(_, differs), (_, next_differs)| differs == next_differs) {
        if !pieces.is_empty() {
            pieces.push((separator.to_owned(), false));
        }
        pieces.push((joined(run.iter().map(|(item, _)| item), separator), run[0].1));
    }
    pieces
}
