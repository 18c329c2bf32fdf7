//! `holmgang init`.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use clap::Args;

use super::Exit;
use super::console::Console;
use crate::atomic::{Draft, folder_of};
use crate::author::{STARTER_LANGUAGES, shipped_cases, starter_cases};
use crate::puzzle::Kind;
use crate::report::terminal::{GREEN, YELLOW, paint};
use crate::results::RunOutcome;
use crate::settings::{DEFAULT_PATH, DEFAULT_REPORT_DIR};
use crate::suite::shown_path;
use crate::text::{printable, quoted, suggest};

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

impl InitCommand {
    pub(super) fn execute(&self, console: &mut Console) -> Exit {
        let starter =
            self.solver.as_deref().map(|words| starter(&words[0], &words[1])).transpose()?;
        let cases = match starter {
            _ if self.full => shipped_cases(None),
            Some((_, kind)) => shipped_cases(Some(kind)),
            None => starter_cases(),
        };
        let folder = self.dir.join(DEFAULT_PATH);
        cases.iter().try_for_each(|(name, text)| write(&folder.join(name), text, console))?;
        write(&self.dir.join(DEFAULT_REPORT_DIR).join(".gitignore"), "*\n", console)?;

        let quote = |text: &str| shlex::try_quote(text).unwrap_or_default().into_owned();
        let cases = Some(shown_path(&folder))
            .filter(|it| it != DEFAULT_PATH)
            .map_or_else(String::new, |it| format!(" {}", quote(&it)));
        let Some((index, kind)) = starter else {
            console.hint(&format!("now try `holmgang run{cases}`"));
            return Ok(RunOutcome::Passed);
        };
        let (language, program) = (STARTER_LANGUAGES[index], self.dir.join(kind.name()));
        let source = program.with_extension(language.extension);
        write(&source, kind.puzzle.programs[index], console)?;
        let [source, program] =
            [shown_path(&source), program.display().to_string()].map(|path| quote(&path));
        let (build, command) = match language.interpreter {
            Some(interpreter) => (String::new(), format!("{interpreter} {source}")),
            None => (format!("cc -O2 -o {program} {source} && "), program),
        };
        console.hint(&format!("fill in `solve` in {source}, and then judge it with:"));
        console.say(&printable(&format!(
            "  {build}holmgang run{cases} --kind {} --solver {}",
            kind.name(),
            quote(&command)
        )));
        Ok(RunOutcome::Passed)
    }
}

/// The index of the language, and the puzzle.
fn starter(language: &str, kind: &str) -> Result<(usize, Kind), String> {
    let index = STARTER_LANGUAGES.iter().position(|it| {
        [it.name, it.extension].iter().any(|name| name.eq_ignore_ascii_case(language))
    });
    let names = STARTER_LANGUAGES.map(|it| it.name);
    let index = index.ok_or_else(|| {
        format!("there is no starter in {}; {}", quoted(language), suggest(language, &names))
    })?;
    Ok((index, kind.parse().map_err(|help| format!("{} is not a puzzle; {help}", quoted(kind)))?))
}

fn write(path: &Path, text: &str, console: &mut Console) -> Result<(), String> {
    let shown = shown_path(path);
    std::fs::create_dir_all(folder_of(path))
        .map_err(|error| format!("the folder of {shown} can't be made: {error}"))?;
    let written = match path.symlink_metadata() {
        Ok(_) => Err(ErrorKind::AlreadyExists.into()),
        Err(_) => Draft::write(path, |out| out.write_all(text.as_bytes())).and_then(Draft::create),
    };
    let verb = match written {
        Ok(()) => paint(GREEN, "wrote"),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => paint(YELLOW, "kept your"),
        Err(error) => return Err(format!("{shown} can't be written: {error}")),
    };
    console.say(&format!("{verb} {}", printable(&shown)));
    Ok(())
}
