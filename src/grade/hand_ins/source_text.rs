//! From source as an editor saved it to source that the language's tools read.
//!
//! Any source loses its byte-order mark, and UTF-16 with a mark becomes UTF-8. The rest depends on
//! the [`SourceNeeds`] of its language.
//!
//! Data files, binaries and files over 32 MiB are not changed.

use std::fs;

use encoding_rs::UTF_8;

use super::handed_file::HandedFile;
use super::language::SourceNeeds;
use crate::base::source::{MAX_FILE_BYTES, SAVE_AS_UTF8, Source};

const UTF8_MARK: &[u8] = "\u{feff}".as_bytes();

/// Whether [`cleaned`] is for this file. Any other is copied as it is.
pub(crate) fn is_cleaned(file: &HandedFile) -> bool {
    file.role.is_text() && file.size <= MAX_FILE_BYTES
}

/// The text of a source, to search in. It is empty if it can't be read, which the build reports.
pub(crate) fn read(file: &HandedFile) -> String {
    Source::decode(&read_bytes(file)).text
}

fn read_bytes(file: &HandedFile) -> Vec<u8> {
    if !is_cleaned(file) {
        return Vec::new();
    }
    fs::read(&file.place.path).unwrap_or_default()
}

/// `saved` as its language needs it. A stray byte becomes U+FFFD, which is harmless in a comment.
pub(crate) fn cleaned(file: &HandedFile, saved: &[u8]) -> Vec<u8> {
    let (text, encoding, _) = UTF_8.decode(saved);
    let keeps_bytes = encoding == UTF_8 && !needs_utf8(file, &text);
    let source =
        if keeps_bytes { saved.strip_prefix(UTF8_MARK).unwrap_or(saved) } else { text.as_bytes() };

    // The system itself reads a `#!` line. After a NUL comes binary data, which has no line ends.
    let needs_lf = needs_of(file) == SourceNeeds::Lf || source.starts_with(b"#!");
    if needs_lf && !source.contains(&0) {
        return with_lf_for_crlf(source);
    }
    source.to_vec()
}

/// What to tell the author if the program fails, since the cause may be how the file was saved.
pub(crate) fn encoding_note(file: &HandedFile) -> Option<String> {
    let source = Source::decode(&read_bytes(file));
    if source.error.is_none() || !needs_utf8(file, &source.text) {
        return None;
    }
    let line =
        1 + source.text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER))?;
    let name = &file.place.own_name;
    Some(format!(
        "line {line} of {name} is not UTF-8, which matters outside a comment; {SAVE_AS_UTF8}"
    ))
}

fn needs_of(file: &HandedFile) -> SourceNeeds {
    file.role.language().map_or(SourceNeeds::Nothing, |language| language.needs)
}

fn needs_utf8(file: &HandedFile, text: &str) -> bool {
    match needs_of(file) {
        SourceNeeds::Utf8 => true,
        SourceNeeds::Utf8OrCodingLine => !text.lines().take(2).any(names_a_code_page),
        SourceNeeds::Nothing | SourceNeeds::Lf => false,
    }
}

/// Whether this is a Python comment such as `# coding: latin-1`.
fn names_a_code_page(line: &str) -> bool {
    let Some((_, name)) = line.split_once("coding:").or(line.split_once("coding=")) else {
        return false;
    };
    let name = name.trim_start().to_ascii_lowercase().replace(['-', '_'], "");
    line.trim_start().starts_with('#') && !name.starts_with("utf8")
}

fn with_lf_for_crlf(source: &[u8]) -> Vec<u8> {
    let mut clean = Vec::with_capacity(source.len());
    for &byte in source {
        if byte == b'\n' && clean.ends_with(b"\r") {
            clean.pop();
        }
        clean.push(byte);
    }
    clean
}
