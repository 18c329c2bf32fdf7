//! `holmgang solve`.

use clap::Args;

use super::Exit;
use super::console::Console;
use super::flags::{FormatFlag, set};
use super::setup::SetupFlags;
use crate::data::Data;
use crate::diagnostic::Diagnostic;
use crate::puzzle::Setup;
use crate::report::json;
use crate::results::RunOutcome;
use crate::settings::{Output, Settings};
use crate::suite::Identity;

/// Answer one setup and show the working
#[derive(Args)]
pub(super) struct SolveCommand {
    #[command(subcommand)]
    setup: SetupFlags,

    /// Show every round of a long battle; in JSON, add them as `trace`
    #[arg(long, global = true, display_order = 100)]
    all_rounds: bool,

    /// Picks among right answers [default: 0]
    #[arg(long, global = true, value_name = "N", display_order = 100)]
    seed: Option<u64>,

    #[command(flatten, next_display_order = 101)]
    format: FormatFlag,
}

impl SolveCommand {
    pub(super) fn execute(&self, settings: &mut Settings, console: &mut Console) -> Exit {
        set(&mut settings.seed, self.seed);
        settings.all_rounds |= self.all_rounds;
        self.format.apply(settings, console);
        let setup = self.setup.read(console)?;
        show(&*setup, settings, console)
            .map(|()| RunOutcome::Passed)
            .map_err(|error| error.to_string())
    }
}

fn show(setup: &dyn Setup, settings: &Settings, console: &mut Console) -> Result<(), Diagnostic> {
    let answer = setup.solve()?.pick(Identity::unnamed(setup).rng(settings.seed));
    match (settings.format, settings.all_rounds) {
        (Output::Human, false) => console.say(&setup.working(&*answer)),
        (Output::Human, true) => console.say(&setup.full_working(&*answer)?),
        (Output::Json, all_rounds) => {
            let mut answer = answer.write();
            if let (Data::Map(fields), true) = (&mut answer, all_rounds) {
                fields.extend(setup.trace()?.map(|trace| ("trace", trace)));
            }
            console.data(|out| json::print(&answer, out));
        }
    }
    Ok(())
}
