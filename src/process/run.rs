//! Running a command, such as a compiler, from its start to its end.

use std::io;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::Duration;

use thiserror::Error;

use super::{
    Exceeded, Launch, Launcher, Limits, LimitsUnsupported, OUTPUT_LIMIT, Starvation, Stopwatch,
    Streams, TICK,
};

pub(crate) struct Finished {
    /// Standard output and standard error together.
    pub(crate) output: String,
    pub(crate) ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ending {
    Success,
    BadExit(ExitStatus),
    OverLimit(Exceeded),
    TimedOut(Option<Starvation>),
    TooMuchOutput,
    Interrupted,
}

/// The command couldn't be run, so there is no telling how it would have ended.
#[derive(Clone, Debug, Error)]
pub(crate) enum RunError {
    #[error(transparent)]
    Limits(#[from] LimitsUnsupported),
    #[error(transparent)]
    Io(Arc<io::Error>),
}

impl From<io::Error> for RunError {
    fn from(error: io::Error) -> Self {
        Self::Io(Arc::new(error))
    }
}

/// The command's input is one empty line. However it ends, it is no longer running afterwards.
pub(crate) fn run_to_end(
    launch: Launch,
    limits: Limits,
    timeout: Duration,
    is_interrupted: &dyn Fn() -> bool,
) -> Result<Finished, RunError> {
    let launcher = Launcher::new(launch, limits)?;
    let mut process = launcher.start()?;
    let mut stopwatch = Stopwatch::start();
    let mut streams = Streams { is_merged: true, ..Streams::default() };
    process.send(b"\n".to_vec());
    process.close_input();

    let ending = loop {
        let time_left = timeout.saturating_sub(stopwatch.elapsed());
        process.pump(time_left.min(TICK), &mut streams)?;
        if is_interrupted() {
            break Ending::Interrupted;
        }
        if let Some(ending) = ending_of(&streams, limits) {
            break ending;
        }
        if time_left.is_zero() {
            let meter = streams.meter.unwrap_or_default();
            break Ending::TimedOut(Starvation::detect(meter.cpu, meter.starved, timeout));
        }
    };
    Ok(Finished { output: String::from_utf8_lossy(&streams.stdout).into_owned(), ending })
}

/// `None` while it runs within its limits. They come first, as going over one can cause the exit.
fn ending_of(streams: &Streams, limits: Limits) -> Option<Ending> {
    let meter = streams.meter.unwrap_or_default();
    if let Some(exceeded) = limits.exceeded(meter.cpu, meter.peak_kib) {
        return Some(Ending::OverLimit(exceeded));
    }
    if streams.stdout.len() > OUTPUT_LIMIT {
        return Some(Ending::TooMuchOutput);
    }
    match streams.exit {
        Some(status) if status.success() => Some(Ending::Success),
        Some(status) => Some(Ending::BadExit(status)),
        None => None,
    }
}
