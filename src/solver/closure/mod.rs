//! A caller's Rust functions as a solver.

mod panics;
mod watchdog;

use panics::Panic;
use watchdog::Watchdog;

use super::{Failure, Halted, Question, Request, Solver, SolverSummary, Verdict};
use crate::base::control::Control;
use crate::base::data::Data;
use crate::base::text::{printable, shorten, shown};
use crate::puzzle::{Closure, Scope};
use crate::results::{ProgramOptions, Reason};
use crate::suite::default_name;

/// What reports give in place of a command.
pub(crate) const CLOSURE_NAME: &str = "a Rust closure";

const MAX_PANIC_CHARS: usize = 2000;

#[derive(Debug, thiserror::Error)]
#[error("a `Hydra` can't hold a variant, so give `variant_hydra` to have variants asked")]
pub(crate) struct VariantsNotTaken;

pub(crate) struct Closures {
    /// Those for the published puzzle come first, so that each setup finds the narrowest.
    closures: Vec<Closure>,
    options: ProgramOptions,
    watchdog: Watchdog,
}

impl Closures {
    pub(crate) fn new(
        mut closures: Vec<Closure>,
        options: ProgramOptions,
    ) -> Result<Self, VariantsNotTaken> {
        let takes_variants =
            |kind| closures.iter().any(|closure| closure.kind == kind && closure.takes_variants);
        if options.variants && !closures.iter().all(|closure| takes_variants(closure.kind)) {
            return Err(VariantsNotTaken);
        }
        closures.sort_by_key(|closure| closure.takes_variants);
        Ok(Self { closures, options, watchdog: Watchdog::start(options.time_allowed()) })
    }
}

impl Solver for Closures {
    fn scope(&self) -> Scope {
        self.options.scope()
    }

    fn answer(&self, question: &Question<'_>, _: &Control) -> Result<Verdict, Halted> {
        let setup = question.setup();
        let call = || self.closures.iter().find_map(|closure| closure.call(setup));
        let returned = self.watchdog.watching(describe(&question.request), || panics::catch(call));
        let mut verdict = match returned {
            Ok(Some(Ok(answer))) => Verdict::on(answer, question),
            Ok(Some(Err(error))) => {
                let message = format!("what the closure returned is no answer: {error}");
                Verdict::failed(Failure::new(Reason::Unreadable, message))
            }
            Ok(None) => Verdict::failed(Failure::new(Reason::Crash, VariantsNotTaken.to_string())),
            Err(panic) => Verdict::failed(crash(panic)),
        };
        if let Some(failure) = &mut verdict.failure {
            failure.details.input = Some(Data::Map(setup.request()).to_json().get().to_owned());
        }
        Ok(verdict)
    }

    fn summary(&self) -> SolverSummary {
        SolverSummary {
            name: Some(CLOSURE_NAME.to_owned()),
            options: Some(self.options),
            usage: None,
            warnings: self.watchdog.warnings(),
        }
    }
}

fn describe(request: &Request<'_>) -> String {
    match request.case {
        Some(case) => {
            let name = shown(&case.entry.name, 200);
            format!("{}:{}  {name}", printable(&case.file.shown), case.entry.line)
        }
        None => format!("the generated setup {}", default_name(request.setup)),
    }
}

fn crash(Panic { place, message }: Panic) -> Failure {
    let place = place.map(|place| format!(" at {place}")).unwrap_or_default();
    let message = shorten(&message, MAX_PANIC_CHARS);
    let (first_line, rest) = message.split_once('\n').unwrap_or((&message, ""));
    let mut failure =
        Failure::new(Reason::Crash, format!("the closure panicked{place}: {first_line}"));
    if !rest.trim().is_empty() {
        failure.details.text = Some(rest.to_owned());
    }
    failure
}
