//! The line that a program is sent, and the reading of what it prints.

use crate::data::Data;
use crate::puzzle::{Mismatch, Solved, Task};
use crate::report::Protocol;
use crate::text::quoted;
use crate::yaml::Tree;

pub(super) fn request(task: &dyn Task, protocol: Protocol, seed: u32) -> String {
    match protocol {
        Protocol::Text => task.request_text(),
        Protocol::Json => {
            let mut fields =
                vec![("kind", Data::word(task.kind().name())), ("seed", Data::Number(seed.into()))];
            fields.extend(task.request());
            Data::Map(fields).to_json().get().to_owned()
        }
    }
}

/// The answer in canonical form, with its verdict. The error says why it is unreadable.
pub(crate) fn check_reply(
    solved: &dyn Solved,
    output: &[u8],
) -> Result<(Data, Result<(), Mismatch>), String> {
    let Ok(text) = str::from_utf8(output) else {
        return Err(format!(
            "the output is not UTF-8: {}",
            quoted(&String::from_utf8_lossy(output))
        ));
    };
    let text = text.trim_start_matches('\u{feff}').trim();
    if text.is_empty() {
        return Err("the program printed nothing".to_owned());
    }
    // JSON is YAML, so one reader serves case files and programs, and they accept the same.
    let parsed = text.starts_with(['{', '[', '"']).then(|| Tree::parse(text).ok()).flatten();
    let tree =
        parsed.filter(|tree| tree.documents().count() == 1).unwrap_or_else(|| Tree::of_text(text));
    solved
        .check_reply(tree.root())
        .map_err(|error| format!("the output {} is unreadable: {}", quoted(text), error.cause))
}
