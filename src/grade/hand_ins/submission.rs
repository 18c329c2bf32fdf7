//! What one student handed in.

use super::contents::Contents;
use super::expected::Expected;
use super::flaw::Flaw;
use super::golf::ByteCount;
use super::handed_file::HandedFile;
use super::language::Language;
use super::main_file::{self, Main};
use super::omission::Omission;
use super::place::Place;
use super::source_text;
use crate::base::paths::shown_path;
use crate::base::text::quoted;
use crate::puzzle::Kind;
use crate::solver::FunctionName;

pub(crate) struct Submission {
    pub(crate) name: String,
    /// As its author may be told it.
    pub(crate) own_name: String,
    pub(crate) bytes: ByteCount,
    pub(crate) language: Language,
    pub(crate) expected: Option<Expected>,
    /// Its files, or why it can't be built.
    pub(crate) files: Result<Files, Flaw>,
    /// What may be the cause if it fails, such as a doubt about the encoding of a source.
    pub(crate) failure_note: Option<String>,
}

#[derive(Default)]
pub(crate) struct Submissions {
    pub(crate) found: Vec<Submission>,
    /// Files that are not programs.
    pub(crate) left_out: Vec<Omission>,
    /// What may be a program, but can't be graded.
    pub(crate) not_graded: Vec<Omission>,
    /// Advice on how the submissions are laid out.
    pub(crate) hint: Option<String>,
}

/// Each is ready for a shell.
pub(crate) enum ByHand {
    Program(String),
    /// `FILE:NAME`.
    Function(String),
}

pub(crate) struct Files {
    pub(crate) main: Main,
    pub(crate) others: Vec<HandedFile>,
}

impl Files {
    /// The main file comes first.
    pub(crate) fn all(&self) -> impl Iterator<Item = &HandedFile> {
        [&self.main.file].into_iter().chain(&self.others)
    }

    /// Among several scripts, the author may have meant another one to be started.
    fn main_file_note(&self) -> Option<String> {
        let is_script = self.main.language.build.is_none();
        if !is_script || !self.others.iter().any(|file| file.role.is_program()) {
            return None;
        }
        Some(format!(
            "the file that was started is {}",
            quoted(&shown_path(&self.main.file.relative))
        ))
    }
}

impl Submission {
    pub(crate) fn new(place: &Place, contents: Contents, kind: Kind) -> Self {
        let Contents { files: mut handed, folder_left_out } = contents;
        let main = match main_file::choose(&handed, kind) {
            Ok(main) => main,
            Err(flaw) => return Self::flawed(place, flaw),
        };
        handed.retain(|file| file.relative != main.file.relative);
        let files = Files { main, others: handed };

        let mut bytes = ByteCount::default();
        let mut data_bytes = 0;
        let mut encoding_note = None;
        for file in files.all() {
            let is_main = file.relative == files.main.file.relative;
            if is_main || file.role.is_text() {
                bytes += ByteCount::of_file(&file.place.path, file.size);
            } else {
                data_bytes += file.size;
            }
            if encoding_note.is_none() {
                encoding_note = source_text::encoding_note(file);
            }
        }
        let mut bytes = bytes.or_whole();
        bytes.uncounted += data_bytes;
        let folder_note = folder_left_out.map(|folder| {
            let folder = quoted(&shown_path(&folder));
            format!("the source in {folder} was left out, as builds make such a folder; rename it if it is your own")
        });
        let failure_note = encoding_note.or(folder_note).or_else(|| files.main_file_note());
        Self {
            name: place.name.clone(),
            own_name: place.own_name.clone(),
            bytes,
            language: files.main.language.clone(),
            expected: None,
            files: Ok(files),
            failure_note,
        }
    }

    /// The command with which its author can start it, in its folder. `function` is the name by
    /// which it is called, if it is judged as a function.
    pub(crate) fn start_by_hand(&self, function: Option<&FunctionName>) -> Option<ByHand> {
        let main = &self.files.as_ref().ok()?.main;
        let file = shown_path(&main.file.relative);
        let word = |text: &str| shlex::try_quote(text).map(String::from).ok();
        if let Some(function) = function {
            return Some(ByHand::Function(word(&format!("{file}:{function}"))?));
        }
        let interpreter = self.language.run.strip_suffix(" {source}");
        Some(ByHand::Program(match interpreter {
            Some(tool) if !tool.contains([' ', '/']) => format!("{tool} {}", word(&file)?),
            _ if self.language.runs_a_class() => format!("java {}", word(&file)?),
            _ => "./your-program".to_owned(),
        }))
    }

    /// The `note` on a row that failed, with the submission's own if there is one.
    pub(crate) fn with_failure_note(&self, note: Option<String>) -> Option<String> {
        match (note, &self.failure_note) {
            (Some(note), Some(own)) => Some(format!("{note}; {own}")),
            (note, None) => note,
            (None, own) => own.clone(),
        }
    }

    pub(crate) fn flawed(place: &Place, flaw: Flaw) -> Self {
        Self {
            name: place.name.clone(),
            own_name: place.own_name.clone(),
            bytes: ByteCount::default(),
            language: Language::unknown(),
            expected: None,
            files: Err(flaw),
            failure_note: None,
        }
    }
}
