//! An outside program as a solver.

mod dialogue;

use std::error::Error;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use dialogue::{Closing, Dialogue, Response};

use super::hash_seeds::{HashSeed, SeededLauncher};
use super::protocol::{Unreadable, read_reply, request_line};
use super::state::StateCheck;
use super::{Block, Failure, Halted, LateFailure, Question, Solver, SolverSummary, Verdict};
use crate::base::control::Control;
use crate::base::parallel;
use crate::base::sync::lock;
use crate::process::{
    Access, CommandError, Launch, LimitsUnsupported, Sandbox, StartError, split_command,
    unquoted_space,
};
use crate::puzzle::{Kind, Scope};
use crate::results::{ProgramOptions, Reason, Usage};

const ONE_LINE: &str =
    "under `--keep-alive` each answer is one line, and anything else goes to standard error";
const DID_NOT_EXIT: &str =
    "the program didn't exit when its input ended, so it was stopped after the time-out";

/// A kept process is asked this many cases in a row. So it meets cases that stand together in a
/// file, which is how one that keeps state is caught on any number of threads.
const KEPT_BLOCK: usize = 16;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ProgramError {
    #[error(transparent)]
    Command(#[from] CommandError),
    #[error(transparent)]
    Limits(#[from] LimitsUnsupported),
}

pub(crate) struct Program {
    /// As the user wrote it.
    command: String,
    options: ProgramOptions,
    /// The words of `--solver`, before any sandbox was put round them. A submission has none.
    words: Vec<String>,
    launcher: SeededLauncher,
    /// Under `--keep-alive`, the processes that are between blocks. There is at most one a worker.
    idle: Mutex<Vec<Dialogue>>,
    late_failures: Mutex<Vec<LateFailure>>,
    worst_usage: Mutex<Option<Usage>>,
    start_error: OnceLock<StartError>,
    did_not_exit: AtomicBool,
    state: StateCheck,
    sandbox_warning: Option<&'static str>,
}

impl Program {
    /// The program that `--solver` names.
    pub(crate) fn from_command(
        command: &str,
        options: ProgramOptions,
        sandbox: Option<&Sandbox>,
    ) -> Result<Self, ProgramError> {
        let words = split_command(command)?;
        let launch = match (StartError::predict(&words), sandbox) {
            (Some(error), _) => Err(error),
            (None, Some(sandbox)) => {
                sandbox.wrap(Launch::new(&words), &Access::to_files_in(&words))
            }
            (None, None) => Ok(Launch::new(&words)),
        };
        let mut program = Self::new(command, launch.clone().unwrap_or_default(), options)?;
        program.words = words;
        program.sandbox_warning = sandbox.and_then(Sandbox::warning);
        // The run goes on without it, so that the reports list every case as cancelled.
        if let Err(error) = launch {
            program.start_error = OnceLock::from(error);
        }
        Ok(program)
    }

    pub(crate) fn new(
        command: &str,
        launch: Launch,
        options: ProgramOptions,
    ) -> Result<Self, LimitsUnsupported> {
        Ok(Self {
            command: command.to_owned(),
            options,
            words: Vec::new(),
            launcher: SeededLauncher::new(&launch, options.limits())?,
            idle: Mutex::default(),
            late_failures: Mutex::default(),
            worst_usage: Mutex::default(),
            start_error: OnceLock::new(),
            did_not_exit: AtomicBool::new(false),
            state: StateCheck::default(),
            sandbox_warning: None,
        })
    }

    fn start(&self, question: &Question<'_>) -> io::Result<Dialogue> {
        Dialogue::start(self.launcher.with(HashSeed::of(&question.request)), self.options)
    }

    /// Asks a kept process if one can be used, and otherwise a new one.
    fn ask(
        &self,
        kept: Option<Dialogue>,
        question: &Question<'_>,
        control: &Control,
    ) -> io::Result<(Dialogue, Response)> {
        let input = request_line(&question.request, self.options.protocol);
        if let Some(mut dialogue) = self.unless_surplus(kept, control) {
            let response = dialogue.ask(&input, question.ticket, control)?;
            // A program that ends cleanly after each answer is slow, but not wrong.
            let has_ended = matches!(&response, Response::Reply(output) if output.is_empty());
            if !has_ended {
                return Ok((dialogue, response));
            }
            self.note_usage(&dialogue);
        }
        let mut dialogue = self.start(question)?;
        let response = dialogue.ask(&input, question.ticket, control)?;
        Ok((dialogue, response))
    }

    fn unless_surplus(&self, kept: Option<Dialogue>, control: &Control) -> Option<Dialogue> {
        let dialogue = kept?;
        if dialogue.has_surplus() {
            self.dismiss(dialogue, control);
            return None;
        }
        Some(dialogue)
    }

    /// `kept` is the process to ask, and afterwards the one to ask next.
    fn answer_with(
        &self,
        kept: &mut Option<Dialogue>,
        question: &Question<'_>,
        control: &Control,
    ) -> Result<Verdict, Halted> {
        match self.judge(kept, question, control) {
            Ok(verdict) => verdict.ok_or(Halted),
            Err(error) => {
                self.start_error.get_or_init(|| StartError::explain(&self.words, &error));
                Err(Halted)
            }
        }
    }

    /// `None` if a signal came.
    fn judge(
        &self,
        kept: &mut Option<Dialogue>,
        question: &Question<'_>,
        control: &Control,
    ) -> io::Result<Option<Verdict>> {
        let (mut dialogue, response) = self.ask(kept.take(), question, control)?;
        let mut verdict = match response {
            Response::Interrupted => return Ok(None),
            Response::Failed(failure) => Verdict::failed(failure),
            Response::Reply(output) => match read_reply(question.setup(), &output) {
                Ok(answer) => Verdict::on(answer, question),
                Err(unreadable) => {
                    Verdict::failed(self.explain(&unreadable, &mut dialogue, question, control)?)
                }
            },
        };
        let is_kept =
            self.options.keep_alive && matches!(verdict.reason(), None | Some(Reason::Wrong));
        if !is_kept {
            dialogue.stop();
        }
        self.note_usage(&dialogue);
        if let Some(failure) = &mut verdict.failure {
            dialogue.describe(&mut failure.details);
            self.check_sandbox_started(failure)?;
            if failure.reason == Reason::Wrong && dialogue.times_asked > 1 {
                self.state.examine(failure, "program", || self.ask_afresh(question, control));
            }
        }
        if is_kept && dialogue.is_open() {
            *kept = Some(dialogue);
        } else if is_kept {
            self.dismiss(dialogue, control);
        }
        Ok(Some(verdict))
    }

    /// `None` if a process of its own gives no answer that can be read.
    fn ask_afresh(&self, question: &Question<'_>, control: &Control) -> Option<Verdict> {
        let input = request_line(&question.request, self.options.protocol);
        let mut dialogue = self.start(question).ok()?;
        let response = dialogue.ask(&input, question.ticket, control).ok()?;
        dialogue.stop();
        let Response::Reply(output) = response else { return None };
        Some(Verdict::on(read_reply(question.setup(), &output).ok()?, question))
    }

    fn explain(
        &self,
        unreadable: &Unreadable,
        dialogue: &mut Dialogue,
        question: &Question<'_>,
        control: &Control,
    ) -> io::Result<Failure> {
        // What follows a kept process's line may tell what went wrong.
        let closing =
            if self.options.keep_alive { dialogue.close(control)? } else { Closing::Clean };
        let message = match closing {
            Closing::Failed(failure) => return Ok(failure),
            Closing::Clean => unreadable.as_printed(),
            Closing::Surplus if read_reply(question.setup(), dialogue.printed()).is_ok() => {
                format!("the answer is spread over more than one line, but {ONE_LINE}")
            }
            Closing::Surplus => {
                format!(
                    "the program printed more than one line: {}; {ONE_LINE}",
                    unreadable.as_printed()
                )
            }
        };
        Ok(Failure::new(Reason::Unreadable, message))
    }

    /// bubblewrap has no other way to say that it couldn't start the program. A submission could
    /// print the same words, so only `--solver` is believed.
    fn check_sandbox_started(&self, failure: &Failure) -> io::Result<()> {
        let stderr = failure.details.stderr.as_deref().unwrap_or_default();
        if self.options.sandbox && !self.words.is_empty() && stderr.starts_with("bwrap: ") {
            return Err(io::Error::other(stderr));
        }
        Ok(())
    }

    /// Ends a kept process, and notes anything wrong that it did after its last answer.
    fn dismiss(&self, mut dialogue: Dialogue, control: &Control) {
        let closing = match dialogue.close(control) {
            Ok(closing) => closing,
            Err(error) => Closing::Failed(Failure::new(Reason::Crash, error.to_string())),
        };
        let is_still_running = dialogue.is_running();
        dialogue.stop();
        self.note_usage(&dialogue);
        let mut failure = match closing {
            Closing::Clean => {
                if is_still_running && !control.is_interrupted() {
                    self.did_not_exit.store(true, Relaxed);
                }
                return;
            }
            Closing::Surplus => Failure::new(
                Reason::Unreadable,
                format!("the program printed more than one line for a case; {ONE_LINE}"),
            ),
            Closing::Failed(failure) => {
                Failure::new(failure.reason, format!("after its answer, {}", failure.message))
            }
        };
        failure.depends_on_others = true;
        dialogue.describe(&mut failure.details);
        lock(&self.late_failures).push(LateFailure { ticket: dialogue.ticket, failure });
    }

    fn note_usage(&self, dialogue: &Dialogue) {
        if let Some(usage) = dialogue.usage() {
            let mut worst = lock(&self.worst_usage);
            *worst = Usage::worst(*worst, Some(usage));
        }
    }
}

impl Solver for Program {
    fn scope(&self) -> Scope {
        self.options.scope()
    }

    fn answer(&self, question: &Question<'_>, control: &Control) -> Result<Verdict, Halted> {
        let mut kept = lock(&self.idle).pop();
        let verdict = self.answer_with(&mut kept, question, control);
        lock(&self.idle).extend(kept);
        verdict
    }

    fn prepare(&self, _: &[Kind], _: usize) -> usize {
        if self.options.keep_alive { KEPT_BLOCK } else { 1 }
    }

    fn answer_block<'q>(&self, block: &mut dyn Block<'q>, control: &Control) {
        let mut kept = lock(&self.idle).pop();
        while let Some(question) = block.next_question() {
            match self.answer_with(&mut kept, &question, control) {
                Ok(verdict) => block.record(question, verdict),
                Err(Halted) => break,
            }
        }
        lock(&self.idle).extend(kept);
    }

    fn settle(&self, control: &Control) -> Vec<LateFailure> {
        let idle = std::mem::take(&mut *lock(&self.idle));
        parallel::map_owned(idle, |dialogue| self.dismiss(dialogue, control));
        std::mem::take(&mut lock(&self.late_failures))
    }

    fn fatal_error(&self) -> Option<&(dyn Error + 'static)> {
        Some(self.start_error.get()?)
    }

    fn summary(&self) -> SolverSummary {
        let mut warnings = Vec::new();
        warnings.extend(self.sandbox_warning.map(String::from));
        // If the program didn't start, its error has said this.
        if self.start_error.get().is_none()
            && let Some(space) = unquoted_space(&self.words)
        {
            warnings.push(space.to_string());
        }
        if self.did_not_exit.load(Relaxed) {
            warnings.push(DID_NOT_EXIT.to_owned());
        }
        SolverSummary {
            name: Some(self.command.clone()),
            options: Some(self.options),
            usage: *lock(&self.worst_usage),
            warnings,
        }
    }
}
