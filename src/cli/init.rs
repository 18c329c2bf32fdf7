//! `holmgang init`.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use clap::Args;

use super::Exit;
use super::console::Console;
use crate::author::{STARTER_LANGUAGES, StarterLanguage, shipped_cases, starter_cases};
use crate::base::atomic::Draft;
use crate::base::paths::{folder_of, shown_path};
use crate::base::text::{printable, quoted, suggest};
use crate::puzzle::Kind;
use crate::report::folder::DEFAULT_REPORT_DIR;
use crate::report::terminal::{GREEN, YELLOW, paint};
use crate::results::RunOutcome;
use crate::settings::{BadValue, DEFAULT_PATH, Value};

/// Write starter cases into DIR/cases, or a starter program; nothing is overwritten
#[derive(Args)]
#[command(
    after_help = "Examples:\n  holmgang init\n  holmgang init --full\n  holmgang init --solver python wall"
)]
pub(super) struct InitCommand {
    /// The folder to hold `cases`
    #[arg(default_value = ".")]
    dir: PathBuf,

    /// Write the whole shipped suite, which catches every known fault
    #[arg(long)]
    full: bool,

    /// Write a program to fill in (python, javascript or c), and that puzzle's shipped cases
    #[arg(long, num_args = 2, value_names = ["LANGUAGE", "KIND"], action = clap::ArgAction::Set)]
    solver: Option<Vec<String>>,
}

#[derive(Debug, thiserror::Error)]
enum InitError {
    #[error(
        "there is no starter in {}; {}",
        quoted(.0),
        suggest(.0, &STARTER_LANGUAGES.map(|language| language.name))
    )]
    UnknownLanguage(String),
    #[error("{} is not a puzzle; {help}", quoted(.word))]
    UnknownKind { word: String, help: BadValue },
    #[error("the folder of {file} can't be made: {error}")]
    NoFolder { file: String, error: io::Error },
    #[error("{file} can't be written: {error}")]
    Unwritable { file: String, error: io::Error },
}

/// A program to fill in.
struct Starter {
    language: StarterLanguage,
    kind: Kind,
    text: &'static str,
}

impl InitCommand {
    pub(super) fn execute(&self, console: &mut Console) -> Exit {
        let starter = match self.solver.as_deref() {
            Some([language, kind]) => Some(Starter::new(language, kind)?),
            _ => None,
        };
        let cases = match &starter {
            _ if self.full => shipped_cases(None),
            Some(starter) => shipped_cases(Some(starter.kind)),
            None => starter_cases(),
        };
        let folder = self.dir.join(DEFAULT_PATH);
        for (name, text) in &cases {
            write(&folder.join(name), text, console)?;
        }
        write(&self.dir.join(DEFAULT_REPORT_DIR).join(".gitignore"), "*\n", console)?;

        let mut run = "holmgang run".to_owned();
        if shown_path(&folder) != DEFAULT_PATH {
            run += &format!(" {}", shell_word(&shown_path(&folder)));
        }
        match starter {
            Some(starter) => starter.write(&self.dir, &run, console)?,
            None => console.hint(&format!("now try `{run}`")),
        }
        Ok(RunOutcome::Passed)
    }
}

impl Starter {
    fn new(language: &str, kind: &str) -> Result<Self, InitError> {
        let is_meant = |known: &StarterLanguage| {
            language.eq_ignore_ascii_case(known.name)
                || language.eq_ignore_ascii_case(known.extension)
        };
        let Some(index) = STARTER_LANGUAGES.iter().position(is_meant) else {
            return Err(InitError::UnknownLanguage(language.to_owned()));
        };
        let kind = Kind::parse(kind)
            .map_err(|help| InitError::UnknownKind { word: kind.to_owned(), help })?;
        Ok(Self { language: STARTER_LANGUAGES[index], kind, text: kind.puzzle.programs[index] })
    }

    /// Also says how to judge it, with a command that starts with `run`.
    fn write(&self, folder: &Path, run: &str, console: &mut Console) -> Result<(), InitError> {
        let program = folder.join(self.kind.name());
        let source = program.with_extension(self.language.extension);
        write(&source, self.text, console)?;

        let source = shell_word(&shown_path(&source));
        let program = shell_word(&program.display().to_string());
        let run = format!("{run} --kind {}", self.kind.name());
        let mut say = |hint: &str, command: String| {
            console.hint(hint);
            console.say(&format!("  {}", printable(&command)));
        };
        let fill_in = format!("fill in `solve` in {source}, and then judge it with:");
        match self.language.interpreter {
            Some(interpreter) => {
                say(&fill_in, format!("{run} --function {source}"));
                let solver = shell_word(&format!("{interpreter} {source}"));
                say("or, more slowly, as a whole program:", format!("{run} --solver {solver}"));
            }
            None => {
                let solver = shell_word(&program);
                say(&fill_in, format!("cc -O2 -o {program} {source} && {run} --solver {solver}"));
            }
        }
        Ok(())
    }
}

fn shell_word(text: &str) -> String {
    shlex::try_quote(text).unwrap_or_default().into_owned()
}

fn write(path: &Path, text: &str, console: &mut Console) -> Result<(), InitError> {
    let file = shown_path(path);
    if let Err(error) = std::fs::create_dir_all(folder_of(path)) {
        return Err(InitError::NoFolder { file, error });
    }
    let written = match path.symlink_metadata() {
        Ok(_) => Err(ErrorKind::AlreadyExists.into()),
        Err(_) => Draft::write(path, |out| out.write_all(text.as_bytes())).and_then(Draft::create),
    };
    let verb = match written {
        Ok(()) => paint(GREEN, "wrote"),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => paint(YELLOW, "kept your"),
        Err(error) => return Err(InitError::Unwritable { file, error }),
    };
    console.say(&format!("{verb} {}", printable(&file)));
    Ok(())
}
