//! One case file.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::entry::{Body, Entry, Located};
use super::load::{broken_file, load_source};
use crate::base::diagnostic::Diagnostic;
use crate::base::lines::Lines;
use crate::base::paths::shown_path;
use crate::base::source::{MAX_FILE_BYTES, Source};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct CaseFile {
    pub(crate) path: PathBuf,
    /// The path with every link followed, which is the same however the file was reached.
    pub(crate) real_path: PathBuf,
    /// The path as reports give it.
    pub(crate) shown: Arc<str>,
    /// The lines asked for with `FILE:LINE`; `None` asks for the whole file.
    pub(crate) lines: Option<Vec<u32>>,
    /// Why it can't be opened, where the search for files already knows.
    pub(crate) error: Option<Diagnostic>,
    /// What it holds, if it is not on disk: a shipped file, or standard input.
    pub(crate) content: Option<&'static [u8]>,
}

impl CaseFile {
    /// The whole file at `path`, which need not exist.
    pub(crate) fn at(path: &Path) -> Self {
        Self { path: path.to_owned(), shown: shown_path(path).into(), ..Self::default() }
    }

    /// The entries asked for. There is always at least one.
    pub(crate) fn load(&self) -> Vec<Entry> {
        self.narrow(self.load_whole())
    }

    /// As [`load`](Self::load), whichever lines were asked for.
    pub(crate) fn load_whole(&self) -> Vec<Entry> {
        let mut entries = load_source(&Source::of(&self.read()));
        // Only a file on disk can be blessed.
        if self.content.is_none() {
            entries.iter_mut().for_each(advise_blessing);
        }
        entries
    }

    pub(crate) fn read(&self) -> Result<Vec<u8>, Diagnostic> {
        match (&self.error, self.content) {
            (Some(error), _) => Err(error.clone()),
            (None, Some(bytes)) => Ok(bytes.into()),
            (None, None) => read_bytes(&self.path),
        }
    }

    /// In bytes, as far as it would be read.
    pub(crate) fn size(&self) -> u64 {
        match self.content {
            Some(bytes) => bytes.len() as u64,
            None => self.path.metadata().map_or(0, |metadata| metadata.len().min(MAX_FILE_BYTES)),
        }
    }

    /// What is odd about `entries`, though they can be read.
    pub(crate) fn warnings(&self, entries: &[Entry]) -> impl Iterator<Item = String> {
        let warnings = entries.iter().filter_map(Entry::case).flat_map(|case| &case.warnings);
        warnings.map(|warning| {
            format!(
                "{}:{}: {}",
                self.shown,
                warning.position.map_or(1, |(line, _)| line),
                warning.message()
            )
        })
    }

    /// Keeps what `FILE:LINE` asked for, with an error for each line that is in no case.
    pub(crate) fn narrow(&self, mut entries: Vec<Entry>) -> Vec<Entry> {
        let Some(lines) = &self.lines else { return entries };
        let holds = |entry: &Entry, line: &u32| (entry.line..=entry.last_line).contains(line);
        let mut missed = Vec::new();
        for (line, index) in lines.iter().zip(entries.len() as u32..) {
            let nearest = entries
                .iter()
                .filter(|entry| !entry.is_of_file())
                .min_by_key(|entry| entry.line.abs_diff(*line));
            if let Some(nearest) = nearest
                && !entries.iter().any(|entry| holds(entry, line))
            {
                let error = Diagnostic::new(format!("no case holds line {line}"))
                    .help(format!("the nearest starts on line {}", nearest.line));
                missed.push(Entry { index, line: *line, ..broken_file(error, &Lines::new("")) });
            }
        }
        entries.retain(|entry| entry.is_of_file() || lines.iter().any(|line| holds(entry, line)));
        entries.extend(missed);
        entries.sort_by_key(|entry| entry.line);
        entries
    }
}

fn advise_blessing(entry: &mut Entry) {
    if let Body::Case(case) = &mut entry.body
        && let Some(error) = &mut case.missing_expect
        && let Some(help) = &mut error.help
    {
        help.push_str(", or let `holmgang bless` fill it in");
    }
}

/// An error in a file, shown on one line as `FILE:LINE:COLUMN: MESSAGE`.
#[derive(Debug)]
pub(crate) struct FileError {
    file: String,
    error: Box<Located>,
}

impl FileError {
    pub(crate) fn new(path: &Path, error: Box<Located>) -> Self {
        Self { file: shown_path(path), error }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        if let Some((line, column)) = self.error.position {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {}", self.error.message())
    }
}

impl std::error::Error for FileError {}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let too_large = || {
        Diagnostic::new(format!("the file is over the limit of {} MiB", MAX_FILE_BYTES >> 20))
            .help("split it into several")
    };
    // Opening a pipe can wait for ever, so look before opening.
    let metadata = path.metadata().map_err(|error| unreadable(&error))?;
    if !metadata.is_file() {
        return Err(Diagnostic::new("this is not a plain file").help("save the cases in one"));
    }
    if metadata.len() > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    let read =
        File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
    match read {
        Ok(length) if length as u64 > MAX_FILE_BYTES => Err(too_large()),
        Ok(_) => Ok(bytes),
        Err(error) => Err(unreadable(&error)),
    }
}

pub(super) fn unreadable(error: &io::Error) -> Diagnostic {
    Diagnostic::new(format!("it can't be read: {error}")).help(match error.kind() {
        io::ErrorKind::PermissionDenied => "check its permissions",
        _ => "check the path, and where it leads if it is a link",
    })
}
