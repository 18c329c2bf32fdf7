//! A value on its way out, to be written as YAML for people or as JSON for programs.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Data {
    /// Text that YAML quotes wherever it could be mistaken for something else.
    Text(String),
    /// A word of the project's own, such as `draw` or `-4`, that never needs quotes.
    Word(Cow<'static, str>),
    Number(u64),
    Switch(bool),
    /// The lines of a picture: a `|` block where one fits, and otherwise a list.
    Rows(Vec<String>),
    List(Vec<Data>),
    Map(Vec<(&'static str, Data)>),
}

impl Data {
    pub(crate) fn word(word: impl Into<Cow<'static, str>>) -> Self {
        Self::Word(word.into())
    }

    pub(crate) fn list<T>(items: impl IntoIterator<Item = T>, each: impl Fn(T) -> Self) -> Self {
        Self::List(items.into_iter().map(each).collect())
    }

    /// A mapping of the entries that have a value.
    pub(crate) fn map<const N: usize>(entries: [(&'static str, Option<Self>); N]) -> Self {
        let mut present = Vec::with_capacity(N);
        present.extend(entries.into_iter().filter_map(|(key, value)| Some((key, value?))));
        Self::Map(present)
    }

    pub(crate) fn to_json(&self) -> Json {
        let mut json = String::with_capacity(128);
        self.write_json(&mut json);
        Json(json.as_str().into())
    }

    /// This runs twice for every case, and serde_json's escaping and checking of words that need
    /// neither was a twentieth of a whole run.
    fn write_json(&self, out: &mut String) {
        fn each<T>(
            out: &mut String,
            [open, close]: [char; 2],
            items: &[T],
            write: impl Fn(&T, &mut String),
        ) {
            out.push(open);
            for (index, item) in items.iter().enumerate() {
                if index > 0 {
                    out.push(',');
                }
                write(item, out);
            }
            out.push(close);
        }
        match self {
            Self::Text(text) => write_text(text, out),
            Self::Word(word) => write_word(word, out),
            Self::Number(number) => out.push_str(itoa::Buffer::new().format(*number)),
            Self::Switch(switch) => out.push_str(if *switch { "true" } else { "false" }),
            Self::Rows(rows) => each(out, ['[', ']'], rows, |row, out| write_text(row, out)),
            Self::List(items) => each(out, ['[', ']'], items, Self::write_json),
            Self::Map(entries) => each(out, ['{', '}'], entries, |(key, value), out| {
                write_word(key, out);
                out.push(':');
                value.write_json(out);
            }),
        }
    }
}

fn write_word(word: &str, out: &mut String) {
    out.push('"');
    out.push_str(word);
    out.push('"');
}

fn write_text(text: &str, out: &mut String) {
    if text.bytes().all(|byte| byte >= b' ' && byte != b'"' && byte != b'\\') {
        return write_word(text, out);
    }
    out.push_str(&serde_json::Value::from(text).to_string());
}

impl Serialize for Data {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.to_json().serialize(out)
    }
}

/// One JSON value as text, which is the smallest way to keep a million of them.
#[derive(Clone, Debug)]
pub(crate) struct Json(Box<str>);

impl Json {
    pub(crate) fn get(&self) -> &str {
        &self.0
    }
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        serde_json::from_str::<&RawValue>(&self.0)
            .map_err(serde::ser::Error::custom)?
            .serialize(out)
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Box::<RawValue>::deserialize(input).map(|raw| Self(raw.into()))
    }
}
