//! A program that is asked in batches, under a [`Runner`], in place of a process for each case.
//!
//! A batch is one process to the supervisor, so nothing that measures it is within its reach. It
//! counts only if all of it stays within the limits of one answer, since then each answer did. Any
//! case to which no batch gives a readable answer is asked in a real process.

mod pace;
mod runner;

use std::error::Error;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use pace::Pace;
pub(crate) use runner::{JAVA_RUNNER, Runner, Unfit};
use rustc_hash::FxHashMap;

use super::hash_seeds::{HashSeed, SeededLauncher};
use super::protocol::{read_reply, request_line};
use super::{Block, Halted, Program, Question, Request, Solver, SolverSummary, Ticket, Verdict};
use crate::base::control::Control;
use crate::process::{Allowance, Launch, Limits, LimitsUnsupported, Process, Progress};
use crate::puzzle::{Kind, Scope};
use crate::results::ProgramOptions;

const SMALLEST_BLOCK: usize = 64;
const LARGEST_BLOCK: usize = 2048;
const FIRST_BATCH: usize = 192;
/// A runner holds all of its input, and what it prints must stay within the limit on output.
const LARGEST_BATCH: usize = 512;
/// A case is charged a little less than in a real process, so a batch keeps this far within the limits.
const SHARE_OF_LIMITS: f64 = 0.8;

pub(crate) struct Quick<'p> {
    real: &'p Program,
    launcher: SeededLauncher,
    needs_hash_seed: bool,
    options: ProgramOptions,
    /// The size of batch with which a block starts.
    size: AtomicUsize,
    unfit: OnceLock<Unfit>,
}

struct Printed {
    /// For each case. `None` if its start failed.
    outputs: Vec<Option<Vec<u8>>>,
    /// How much it took of the time that one answer may take.
    share_of_time: f64,
}

/// What batches have printed for cases that are yet to be judged.
type Outputs = FxHashMap<usize, Option<Vec<u8>>>;

impl<'p> Quick<'p> {
    /// `launch` starts a real process.
    pub(crate) fn new(
        real: &'p Program,
        runner: &Runner,
        launch: Launch,
        options: ProgramOptions,
    ) -> Result<Self, LimitsUnsupported> {
        Ok(Self {
            real,
            launcher: SeededLauncher::new(&runner.command(launch), options.limits())?,
            needs_hash_seed: runner.needs_hash_seed(),
            options,
            size: AtomicUsize::new(FIRST_BATCH),
            unfit: OnceLock::new(),
        })
    }

    /// Whether the runner works at all. `answered` is a request that a real process has answered.
    pub(crate) fn try_out(&self, answered: Request<'_>, control: &Control) -> Result<(), Unfit> {
        let output =
            self.run(&[answered], control).and_then(|mut printed| printed.outputs.pop()?);
        self.check_is_fit()?;
        match output {
            Some(output) if read_reply(answered.setup, &output).is_ok() => Ok(()),
            _ => Err(Unfit("gives no answer in any quicker way".to_owned())),
        }
    }

    /// Once the runner has given up, this solver answers no more.
    pub(crate) fn check_is_fit(&self) -> Result<(), Unfit> {
        match self.unfit.get() {
            Some(unfit) => Err(unfit.clone()),
            None => Ok(()),
        }
    }

    /// Runs a batch that starts with the first of `waiting`, unless that must be asked alone.
    fn run_next_batch(
        &self,
        waiting: &[(Ticket, Request<'_>)],
        outputs: &mut Outputs,
        pace: &mut Pace,
        control: &Control,
    ) {
        let Some((_, first)) = waiting.first() else { return };
        let seed = HashSeed::of(first);
        let fits = |(_, request): &&(Ticket, Request<'_>)| {
            !self.needs_hash_seed || HashSeed::of(request) == seed
        };
        let (tickets, requests): (Vec<Ticket>, Vec<_>) =
            waiting.iter().filter(fits).take(pace.size.min(LARGEST_BATCH)).copied().unzip();
        while let Some(size) = pace.next_batch(requests.len())
            && !control.is_interrupted()
            && self.unfit.get().is_none()
        {
            match self.run(&requests[..size], control) {
                Some(printed) => {
                    pace.succeeded(size, printed.share_of_time);
                    outputs.extend(tickets.iter().map(|ticket| ticket.index).zip(printed.outputs));
                    return;
                }
                None => pace.failed(size),
            }
        }
    }

    /// `None` unless it ends cleanly within the limits, and has a mark for each of `requests`.
    fn run(&self, requests: &[Request<'_>], control: &Control) -> Option<Printed> {
        let mut input = String::new();
        for request in requests {
            input += &request_line(request, self.options.protocol);
            input.push('\n');
        }
        let mut process = self.launcher.with(HashSeed::of(requests.first()?)).start().ok()?;
        process.send(input.into_bytes());
        process.close_input();

        let look = |process: &mut Process, waited| Progress {
            used: process.meter(),
            awaited: process.streams.exit.map(|status| (status, waited)),
        };
        let ending = process.wait_for(self.allowance(), control, look).ok()?;
        process.stop();
        if let Err(unfit) = runner::check_is_fit(&process.streams.stdout) {
            self.unfit.get_or_init(|| unfit);
            return None;
        }
        let (status, waited) = ending.ok()?;
        if !status.success() {
            return None;
        }
        let by_clock = waited.as_secs_f64() / self.options.timeout;
        let cpu_seconds = process.meter().cpu.as_secs_f64();
        let by_cpu = self.options.cpu_limit.map_or(0.0, |limit| cpu_seconds / limit);
        let outputs = runner::split(&process.streams.stdout, requests.len())?;
        Some(Printed { outputs, share_of_time: by_clock.max(by_cpu) })
    }

    /// That of a whole batch.
    fn allowance(&self) -> Allowance {
        let Limits { cpu_seconds, memory_mib } = self.options.limits();
        let limits = Limits {
            cpu_seconds: cpu_seconds.map(|seconds| seconds * SHARE_OF_LIMITS),
            memory_mib: memory_mib.map(|mib| (f64::from(mib) * SHARE_OF_LIMITS) as u32),
        };
        Allowance { time: self.options.time_allowed().mul_f64(SHARE_OF_LIMITS), limits }
    }
}

/// `None` if the output is no answer.
fn verdict_on(output: &[u8], question: &Question<'_>) -> Option<Verdict> {
    let answer = read_reply(question.setup(), output).ok()?;
    let mut verdict = Verdict::on(answer, question);
    if let Some(failure) = &mut verdict.failure {
        failure.is_from_a_runner = true;
    }
    Some(verdict)
}

impl Solver for Quick<'_> {
    fn scope(&self) -> Scope {
        self.real.scope()
    }

    fn answer(&self, question: &Question<'_>, control: &Control) -> Result<Verdict, Halted> {
        self.real.answer(question, control)
    }

    /// No case can reach another, so here the blocks may depend on the threads.
    fn prepare(&self, _: &[Kind], count: usize) -> usize {
        count.div_ceil(rayon::current_num_threads()).clamp(SMALLEST_BLOCK, LARGEST_BLOCK)
    }

    fn answer_block<'q>(&self, block: &mut dyn Block<'q>, control: &Control) {
        let upcoming = block.upcoming();
        let mut pace = Pace::new(self.size.load(Relaxed));
        let mut outputs = Outputs::default();
        while let Some(question) = block.next_question() {
            if !outputs.contains_key(&question.ticket.index) {
                let first = upcoming.partition_point(|(ticket, _)| *ticket < question.ticket);
                self.run_next_batch(&upcoming[first..], &mut outputs, &mut pace, control);
            }
            if self.unfit.get().is_some() {
                return;
            }
            let output = outputs.remove(&question.ticket.index).flatten();
            let verdict = match output.and_then(|output| verdict_on(&output, &question)) {
                Some(verdict) => verdict,
                None => match self.real.answer(&question, control) {
                    Ok(verdict) => verdict,
                    Err(Halted) => return,
                },
            };
            block.record(question, verdict);
        }
        self.size.store(pace.size, Relaxed);
    }

    fn stands_in_for(&self) -> Option<&dyn Solver> {
        Some(self.real)
    }

    fn fatal_error(&self) -> Option<&(dyn Error + 'static)> {
        match self.unfit.get() {
            Some(unfit) => Some(unfit),
            None => self.real.fatal_error(),
        }
    }

    fn summary(&self) -> SolverSummary {
        self.real.summary()
    }
}
