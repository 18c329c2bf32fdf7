//! The line that a program is sent, and the reading of what it prints.

use std::fmt;

use crate::data::Data;
use crate::diagnostic::Diagnostic;
use crate::puzzle::{Answer, Kind, Setup};
use crate::results::RequestFormat;
use crate::solver::Request;
use crate::source::Source;
use crate::text::quoted;
use crate::yaml::Tree;

pub(crate) fn request_line(request: &Request<'_>, format: RequestFormat) -> String {
    let setup = request.setup;
    match format {
        RequestFormat::Text => setup.request_text(),
        RequestFormat::Json => {
            let mut fields = vec![
                ("kind", Data::word(setup.kind().name())),
                ("seed", Data::Number(request.rng().next_u32().into())),
            ];
            fields.extend(setup.request());
            Data::Map(fields).to_json().get().to_owned()
        }
    }
}

/// Output that is no answer.
#[derive(Debug)]
pub(crate) struct Unreadable {
    kind: Kind,
    output: String,
    cause: Cause,
}

#[derive(Debug)]
enum Cause {
    NotUtf8,
    Empty,
    Notation(Box<Diagnostic>),
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let output = quoted(&self.output);
        match &self.cause {
            Cause::NotUtf8 => write!(f, "the output is not UTF-8: {output}")?,
            Cause::Empty => write!(f, "the program printed nothing")?,
            Cause::Notation(error) => {
                write!(f, "the output {output} is unreadable: {}", error.cause)?
            }
        }
        write!(f, "; {}", self.kind.puzzle.reply_help)
    }
}

pub(crate) fn read_reply(setup: &dyn Setup, output: &[u8]) -> Result<Box<dyn Answer>, Unreadable> {
    let source = Source::decode(output);
    let text = source.text.trim_start_matches('\u{feff}').trim();
    let cause = if source.error.is_some() {
        Cause::NotUtf8
    } else if text.is_empty() {
        Cause::Empty
    } else {
        match setup.read_reply(Tree::of_value(text).root()) {
            Ok(answer) => return Ok(answer),
            Err(error) => Cause::Notation(Box::new(error)),
        }
    };
    Err(Unreadable { kind: setup.kind(), output: text.to_owned(), cause })
}
