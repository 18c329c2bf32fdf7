//! The line that a program is sent, and the reading of what it prints.

use crate::data::Data;
use crate::puzzle::{Answer, Setup};
use crate::results::RequestFormat;
use crate::source::Source;
use crate::text::quoted;
use crate::yaml::Tree;

pub(super) fn request(setup: &dyn Setup, format: RequestFormat, seed: u32) -> String {
    match format {
        RequestFormat::Text => setup.request_text(),
        RequestFormat::Json => {
            let mut fields = vec![
                ("kind", Data::word(setup.kind().name())),
                ("seed", Data::Number(seed.into())),
            ];
            fields.extend(setup.request());
            Data::Map(fields).to_json().get().to_owned()
        }
    }
}

/// The error says why the output is unreadable, and what to print.
pub(crate) fn read_reply(setup: &dyn Setup, output: &[u8]) -> Result<Box<dyn Answer>, String> {
    let source = Source::decode(output);
    let text = source.text.trim_start_matches('\u{feff}').trim();
    let cause = match source.error {
        Some(_) => format!("the output is not UTF-8: {}", quoted(text)),
        None if text.is_empty() => "the program printed nothing".to_owned(),
        None => match setup.read_reply(Tree::of_value(text).root()) {
            Ok(answer) => return Ok(answer),
            Err(error) => format!("the output {} is unreadable: {}", quoted(text), error.cause),
        },
    };
    Err(format!("{cause}; {}", setup.kind().puzzle.reply_help))
}
