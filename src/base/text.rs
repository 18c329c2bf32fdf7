//! Wording helpers, and the one definition of which characters may be shown as they are.

use std::borrow::Cow;
use std::fmt::{Display, Write};

/// Whether showing `character` could move the cursor, reorder text or break an XML file.
pub(crate) fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}'
        )
}

/// `text` on one line, with each unprintable character spelt as an escape.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unprintable(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    Cow::Owned(shown)
}

/// `text` with its line breaks kept and every other unprintable character spelt as an escape.
pub(crate) fn printable_lines(text: &str) -> String {
    joined(text.lines().map(printable), "\n")
}

/// Users' text as it may be shown: printable, and cut to `most` characters.
pub(crate) fn shown(text: &str, most: usize) -> String {
    printable(&shorten(text, most)).into_owned()
}

/// The first `most` characters of `text`, with an ellipsis if there were more.
pub(crate) fn shorten(text: &str, most: usize) -> Cow<'_, str> {
    match text.char_indices().nth(most) {
        Some((end, _)) => Cow::Owned(format!("{}…", &text[..end])),
        None => Cow::Borrowed(text),
    }
}

/// Two texts without as much of their start as would keep their first difference out of `room`
/// characters.
pub(crate) fn from_the_difference(texts: [&str; 2], room: usize) -> [String; 2] {
    const CONTEXT: usize = 40;

    let same = texts[0].chars().zip(texts[1].chars()).take_while(|(old, new)| old == new).count();
    if same + CONTEXT <= room {
        return texts.map(String::from);
    }
    texts.map(|text| "…".chars().chain(text.chars().skip(same.saturating_sub(CONTEXT))).collect())
}

/// A user's value in backticks, fit to stand inside a one-line message.
pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", shown(text, 60))
}

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut shown = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            shown.push(',');
        }
        shown.push(digit);
    }
    shown
}

/// `1 case`, `2 cases`.
pub(crate) fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    let ending = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

/// `items` with `separator` between them.
pub(crate) fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    let mut text = String::new();
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            text.push_str(separator);
        }
        // Writing to a String cannot fail.
        let _ = write!(text, "{item}");
    }
    text
}

/// The items of a list written as one string: separated by commas or spaces, perhaps in brackets.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    let text = text.trim();
    let inner = text.strip_prefix('[').and_then(|text| text.strip_suffix(']'));
    inner
        .unwrap_or(text)
        .split(|c: char| c == ',' || c.is_whitespace())
        .filter(|word| !word.is_empty())
}

/// The word among `known` that `typed` is most likely a slip for.
pub(crate) fn closest<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed = shorten(typed.trim(), 40).to_lowercase();
    known
        .into_iter()
        .map(|word| (strsim::damerau_levenshtein(&typed, word), word))
        .filter(|(distance, word)| *distance <= word.len().max(typed.len()).div_ceil(3))
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, word)| word)
}

/// The help for a word that is not among `known`: the likeliest one, or else all of them.
pub(crate) fn suggest(typed: &str, known: &[&str]) -> String {
    match closest(typed, known.iter().copied()) {
        Some(word) => format!("did you mean `{word}`?"),
        None => format!("use one of `{}`", known.join("`, `")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_what_could_steer_a_terminal() {
        assert_eq!(printable("a\u{1b}[31m\n\u{9b}\u{202e}ö"), "a\\u{1b}[31m\\n\\u{9b}\\u{202e}ö");
    }

    #[test]
    fn shortens_between_characters() {
        assert_eq!(shorten("öööö", 2), "öö…");
        assert_eq!(shorten("öö", 2), "öö");
    }

    #[test]
    fn a_late_difference_is_brought_into_view() {
        let start = "ö".repeat(500);
        let cut = from_the_difference([&format!("{start}1"), &format!("{start}2")], 100);
        assert_eq!(cut, [1, 2].map(|end| format!("…{}{end}", "ö".repeat(40))));
        assert_eq!(from_the_difference(["a1", "a2"], 100), ["a1", "a2"]);
    }

    #[test]
    fn counts_in_plain_english() {
        assert_eq!(counted(1, "case"), "1 case");
        assert_eq!(counted(100, "case"), "100 cases");
        assert_eq!(counted(1_002_304, "case"), "1,002,304 cases");
    }

    #[test]
    fn suggests_only_near_words() {
        let known = ["heads", "regrow"];
        assert_eq!(closest("Regorw", known), Some("regrow"));
        assert_eq!(closest("colour", known), None);
        assert!(suggest("colour", &known).contains("`heads`, `regrow`"));
    }
}
