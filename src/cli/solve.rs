//! `holmgang solve`.

use clap::Args;

use super::Exit;
use super::console::Console;
use super::options::Output;
use super::setup::SetupFlags;
use crate::report::{RunOutcome, json};
use crate::suite::Identity;

/// Answer one setup and show the working
#[derive(Args)]
pub(super) struct SolveCommand {
    #[command(subcommand)]
    setup: SetupFlags,

    /// Picks among right answers
    #[arg(long, global = true, value_name = "N", default_value_t = 0, display_order = 100)]
    seed: u64,

    /// With `json`, standard output holds the answer alone
    #[arg(
        long = "format",
        global = true,
        value_name = "FORMAT",
        default_value = "human",
        display_order = 100
    )]
    output: Output,
}

impl SolveCommand {
    pub(super) fn execute(&self, console: &mut Console) -> Exit {
        let task = self.setup.task()?;
        let solved = task.solve().map_err(|undecided| undecided.to_string())?;
        let rng = Identity::unnamed(&*task).draw(self.seed);
        match self.output {
            Output::Human => console.say(&solved.working(rng)),
            Output::Json => console.data(|out| json::print(&solved.answer(rng), out)),
        }
        Ok(RunOutcome::Passed)
    }
}
