//! The names that Java needs: that of the source file, and that of the class to run.

use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use walkdir::WalkDir;

const TYPE_KEYWORDS: [&str; 4] = ["class", "interface", "enum", "record"];
/// The name becomes a file's.
const MAX_NAME_CHARS: usize = 200;
/// The text `main` in a class file's constant pool: a tag, a length of two bytes, and the letters.
const MAIN_CONSTANT: &[u8] = b"\x01\0\x04main";

/// Java wants a file to be named after its public class.
pub(super) fn public_class(source: &str) -> Option<String> {
    let code = top_level_words(&without_comments(source));
    let mut words = code.split_whitespace();
    words.find(|word| *word == "public")?;
    words.find(|word| TYPE_KEYWORDS.contains(word))?;
    let name = words.next()?;
    Some(name.chars().take(MAX_NAME_CHARS).collect())
}

fn without_comments(source: &str) -> String {
    let mut code = String::new();
    for part in source.split("/*") {
        let after_block_comment = match part.split_once("*/") {
            Some((_comment, rest)) => rest,
            None => part,
        };
        for line in after_block_comment.lines() {
            let before_line_comment = match line.split_once("//") {
                Some((start, _comment)) => start,
                None => line,
            };
            code.push_str(before_line_comment);
            code.push('\n');
        }
    }
    code
}

/// `code` with spaces in place of its punctuation, and of all that is between braces.
fn top_level_words(code: &str) -> String {
    let mut words = String::new();
    let mut depth = 0_i32;
    for character in code.chars() {
        match character {
            '{' => depth += 1,
            '}' => depth -= 1,
            _ => {}
        }
        let is_in_word = character.is_alphanumeric() || character == '_' || character == '$';
        words.push(if depth == 0 && is_in_word { character } else { ' ' });
    }
    words
}

/// The full name of a class built in `folder` that has a `main`: the public one if it can be.
pub(super) fn main_class(folder: &Path, public_class: Option<&str>) -> Option<String> {
    let candidates = classes_with_main(folder);
    let preferred_name = public_class.unwrap_or("Main");
    let preferred =
        candidates.iter().find(|path| path.file_stem() == Some(preferred_name.as_ref()));
    let class_file = preferred.or(candidates.first())?;

    // Each folder on the way is a package.
    let relative = class_file.strip_prefix(folder).ok()?.with_extension("");
    Some(relative.to_str()?.replace(MAIN_SEPARATOR, "."))
}

fn classes_with_main(folder: &Path) -> Vec<PathBuf> {
    let mut classes = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().flatten() {
        let is_class =
            entry.file_type().is_file() && entry.path().extension() == Some("class".as_ref());
        if is_class && mentions_main(entry.path()) {
            classes.push(entry.into_path());
        }
    }
    classes
}

fn mentions_main(class_file: &Path) -> bool {
    fs::read(class_file).is_ok_and(|bytes| memchr::memmem::find(&bytes, MAIN_CONSTANT).is_some())
}
