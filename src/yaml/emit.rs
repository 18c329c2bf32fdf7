//! Writes data the way a careful person would: short things on one line, pictures as blocks.

use super::scalar::switch;
use crate::base::data::Data;
use crate::base::text::{is_unprintable, joined};

/// A mapping any longer than this is written one key a line.
const INLINE_WIDTH: usize = 86;

/// A value that follows `key:`, split at the end of the key's line.
pub(super) struct Layout {
    /// What goes on the key's line, with its leading space.
    pub(super) head: String,
    /// The lines below, each with a line break before it.
    pub(super) body: String,
}

impl Layout {
    /// `data` as the value of a key that stands at `column`.
    pub(super) fn block(data: &Data, column: usize) -> Self {
        let inner = column + 2;
        let below = |line: String| format!("\n{}{line}", " ".repeat(inner));
        let (head, body) = match data {
            Data::Rows(rows) if has_block(data) => {
                (" |", rows.iter().cloned().map(below).collect())
            }
            Data::List(items) if has_block(data) => {
                let item = |item: &Data| match item {
                    Data::Map(_) => format!("- {}", inline(item)),
                    _ => entry("-", item, inner),
                };
                ("", items.iter().map(item).map(below).collect())
            }
            Data::Map(entries) if has_block(data) || inline(data).len() > INLINE_WIDTH => {
                ("", below(block_entries(entries, inner)))
            }
            _ => return Self { head: format!(" {}", inline(data)), body: String::new() },
        };
        let head = head.to_owned();
        Self { head, body }
    }
}

/// The mapping `entries` as a block list's item whose dash stands at `column`, with no final break.
pub(crate) fn list_item(entries: &[(&'static str, Data)], column: usize) -> String {
    format!("{}- {}", " ".repeat(column), block_entries(entries, column + 2))
}

/// One entry a line at `column`, with no indentation before the first.
fn block_entries(entries: &[(&'static str, Data)], column: usize) -> String {
    let entries = entries.iter().map(|(key, value)| entry(&format!("{key}:"), value, column));
    joined(entries, &format!("\n{}", " ".repeat(column)))
}

fn entry(lead: &str, value: &Data, column: usize) -> String {
    let Layout { head, body } = Layout::block(value, column);
    format!("{lead}{head}{body}")
}

fn has_block(data: &Data) -> bool {
    match data {
        // Editors strip spaces from the ends of a block's lines.
        Data::Rows(rows) => !rows.iter().any(|row| row.contains(' ')),
        Data::List(items) => {
            items.iter().any(|item| matches!(item, Data::Map(_)) || has_block(item))
        }
        Data::Map(entries) => entries.iter().any(|(_, value)| has_block(value)),
        _ => false,
    }
}

/// `data` on one line.
pub(crate) fn inline(data: &Data) -> String {
    match data {
        Data::Text(text) if is_safe_unquoted(text) => text.clone(),
        Data::Text(text) => double_quoted(text),
        Data::Word(word) => word.to_string(),
        Data::Number(number) => number.to_string(),
        Data::Switch(switch) => switch.to_string(),
        Data::Rows(rows) => {
            format!("[{}]", joined(rows.iter().map(|row| double_quoted(row)), ", "))
        }
        Data::List(items) => format!("[{}]", joined(items.iter().map(inline), ", ")),
        Data::Map(entries) => {
            let entries = entries.iter().map(|(key, value)| format!("{key}: {}", inline(value)));
            format!("{{{}}}", joined(entries, ", "))
        }
    }
}

fn is_safe_unquoted(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
        && !text.ends_with(' ')
        && text.chars().all(|c| c.is_alphanumeric() || " -_./'()".contains(c))
        && switch(text).is_none()
        && !["null", "y", "n"].contains(&text.to_ascii_lowercase().as_str())
}

fn double_quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            _ if is_unprintable(character) || character == '\u{feff}' => {
                quoted += &format!("\\u{:04x}", u32::from(character));
            }
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}
