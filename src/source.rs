//! A file's bytes as text, and back again in the same encoding.

use crate::diagnostic::{Diagnostic, Span};

pub(crate) const MAX_FILE_BYTES: u64 = 32 << 20;

const SAVE_AS_UTF8: &str = "save the file as UTF-8";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Encoding {
    #[default]
    Utf8,
    Utf8WithBom,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    pub(crate) fn encode(self, text: &str) -> Vec<u8> {
        let units = || std::iter::once(0xfeff).chain(text.encode_utf16());
        match self {
            Self::Utf8 => text.into(),
            Self::Utf8WithBom => ["\u{feff}", text].concat().into(),
            Self::Utf16Le => units().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => units().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// The text of a file, without its byte-order mark.
#[derive(Debug, Default)]
pub(crate) struct Source {
    pub(crate) text: String,
    pub(crate) encoding: Encoding,
    /// Why the bytes are not text. `text` then holds just enough to show the place.
    pub(crate) error: Option<Diagnostic>,
}

impl Source {
    pub(crate) fn decode(bytes: Vec<u8>) -> Self {
        match bytes.as_slice() {
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
                Self::unreadable(Diagnostic::new("the file is UTF-32").help(SAVE_AS_UTF8))
            }
            [0xff, 0xfe, rest @ ..] => Self::utf16(rest, Encoding::Utf16Le, u16::from_le_bytes),
            [0xfe, 0xff, rest @ ..] => Self::utf16(rest, Encoding::Utf16Be, u16::from_be_bytes),
            [0xef, 0xbb, 0xbf, rest @ ..] => Self::utf8(rest.to_vec(), Encoding::Utf8WithBom),
            [0, _, ..] | [_, 0, ..] => Self::unreadable(
                Diagnostic::new("the file is binary, or UTF-16 without a byte-order mark")
                    .help(SAVE_AS_UTF8),
            ),
            _ => Self::utf8(bytes, Encoding::Utf8),
        }
    }

    pub(crate) fn parse(&self) -> Result<crate::yaml::Tree<'_>, Diagnostic> {
        self.error.clone().map_or_else(|| crate::yaml::Tree::parse(&self.text), Err)
    }

    pub(crate) fn unreadable(error: Diagnostic) -> Self {
        Self { error: Some(error), ..Self::default() }
    }

    fn utf8(bytes: Vec<u8>, encoding: Encoding) -> Self {
        match String::from_utf8(bytes) {
            Ok(text) => Self { text, encoding, error: None },
            Err(error) => {
                let offset = error.utf8_error().valid_up_to();
                let bytes = error.as_bytes();
                let shown = &bytes[..bytes.len().min(offset + 200)];
                Self::broken_at(String::from_utf8_lossy(shown).into(), offset, "UTF-8")
            }
        }
    }

    fn utf16(bytes: &[u8], encoding: Encoding, unit: fn([u8; 2]) -> u16) -> Self {
        let (pairs, odd_byte) = bytes.as_chunks();
        let mut text = String::with_capacity(pairs.len());
        let whole = char::decode_utf16(pairs.iter().copied().map(unit))
            .try_for_each(|character| character.map(|character| text.push(character)));
        if whole.is_err() || !odd_byte.is_empty() {
            let offset = text.len();
            return Self::broken_at(text, offset, "UTF-16");
        }
        Self { text, encoding, error: None }
    }

    fn broken_at(text: String, offset: usize, encoding: &str) -> Self {
        let line = crate::lines::Lines::new(&text).line_of(offset);
        let error = Diagnostic::new(format!("line {line} is not {encoding}"))
            .help(SAVE_AS_UTF8)
            .at(Span::point(offset));
        Self { text, ..Self::unreadable(error) }
    }
}
