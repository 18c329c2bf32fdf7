//! `holmgang init`.

use std::io::ErrorKind;
use std::path::PathBuf;

use clap::Args;

use super::Exit;
use super::console::Console;
use super::options::DEFAULT_PATH;
use crate::atomic::Draft;
use crate::author::starter_files;
use crate::report::RunOutcome;
use crate::report::terminal::{GREEN, YELLOW, paint};
use crate::suite::shown_path;
use crate::text::printable;

/// Write starter cases and the schema into DIR/cases; nothing is overwritten
#[derive(Args)]
#[command(after_help = "Example:\n  holmgang init")]
pub(super) struct InitCommand {
    /// The folder to hold `cases`
    #[arg(default_value = ".")]
    dir: PathBuf,
}

impl InitCommand {
    pub(super) fn execute(&self, console: &mut Console) -> Exit {
        let folder = self.dir.join(DEFAULT_PATH);
        let shown = shown_path(&folder);
        std::fs::create_dir_all(&folder)
            .map_err(|error| format!("{shown} can't be made: {error}"))?;
        for (name, text) in starter_files() {
            let path = folder.join(&name);
            let written = match path.symlink_metadata() {
                Ok(_) => Err(ErrorKind::AlreadyExists.into()),
                Err(_) => Draft::write(&path, |out| out.write_all(text.as_bytes()))
                    .and_then(Draft::create),
            };
            let verb = match written {
                Ok(()) => paint(GREEN, "wrote"),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    paint(YELLOW, "kept your")
                }
                Err(error) => return Err(format!("{shown}/{name} can't be written: {error}")),
            };
            console.say(&format!("{verb} {}/{name}", printable(&shown)));
        }
        let path = if shown == DEFAULT_PATH {
            String::new()
        } else {
            format!(" {}", shlex::try_quote(&shown).unwrap_or_default())
        };
        console.hint(&format!("now try `holmgang run{path}`"));
        Ok(RunOutcome::Passed)
    }
}
