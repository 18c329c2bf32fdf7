//! Why a program can't be started.

use std::io::{self, ErrorKind};
use std::path::Path;

use super::toolchain::first_line;
use crate::text::quoted;

/// What is sure to go wrong, though the start itself would seem to work.
pub(super) fn foresee(words: &[String]) -> Option<String> {
    let path = which::which(&words[0]).ok()?;
    let line = first_line(&path)?;
    // After an option, as in `perl -w`, the interpreter may cope with it.
    let is_in_name = line.ends_with('\r') && !line.contains(" -");
    is_in_name.then(|| {
        cannot_start(
            &words[0],
            "its `#!` line has a Windows line end; save the file with LF line ends",
        )
    })
}

pub(super) fn explain(words: &[String], error: &io::Error) -> String {
    let Some(name) = words.first() else { return format!("it can't be started: {error}") };
    if let Some(cause) = unquoted_space(words) {
        return cannot_start(name, &cause);
    }
    let (path, interpreter) = (Path::new(name), first_line(Path::new(name)));
    let cause = match error.kind() {
        _ if path.is_dir() => "it is a folder".to_owned(),
        ErrorKind::NotFound if path.is_file() && path.components().count() == 1 => {
            format!("it is not on the PATH; write `./{name}`")
        }
        ErrorKind::NotFound | ErrorKind::PermissionDenied
            if path.is_file() && which::which(path).is_err() =>
        {
            format!("it is not executable; run `chmod +x {name}`, or name its interpreter")
        }
        ErrorKind::NotFound if interpreter.is_some() => {
            format!(
                "the interpreter in its first line, {}, is not there",
                quoted(&interpreter.unwrap_or_default())
            )
        }
        ErrorKind::NotFound => {
            format!(
                "{error}; it is run without a shell, so give a path (./mine) or an interpreter (python3 mine.py)"
            )
        }
        _ if path.is_file() && interpreter.is_none() => {
            format!("{error}; if it is a script, add a `#!` line or name its interpreter")
        }
        _ => error.to_string(),
    };
    cannot_start(name, &cause)
}

fn cannot_start(name: &str, cause: &str) -> String {
    format!("the program {} can't be started: {cause}", quoted(name))
}

/// Words that name a file only when they are taken together.
pub(super) fn unquoted_space(words: &[String]) -> Option<String> {
    let starts = (0..words.len()).filter(|&start| !Path::new(&words[start]).is_file());
    let mut joined = starts
        .flat_map(|start| (start + 2..=words.len()).map(move |end| words[start..end].join(" ")));
    let path = joined.find(|path| Path::new(path).is_file())?;
    Some(format!(
        "{} has a space in it, so it is read as several words; put quotes round it inside the command",
        quoted(&path)
    ))
}
