//! An outside program as a contestant.

mod dialogue;
mod protocol;

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use dialogue::{Dialogue, Response};
#[cfg(fuzzing)]
pub(crate) use protocol::read_reply;
use rayon::prelude::*;

use super::contestant::{LateFailure, Question};
use super::{Control, Failure, Verdict};
use crate::process::{
    Access, Launch, Launcher, Limits, Sandbox, StartError, split_command, unquoted_space,
};
use crate::results::{ProgramOptions, Reason, Usage};

const ONE_LINE: &str =
    "under `--keep-alive` each answer is one line, and anything else goes to standard error";

pub(crate) struct Program {
    /// As the user wrote it.
    pub(crate) command: String,
    pub(crate) options: ProgramOptions,
    /// The words of `--solver`, before any sandbox was put round them. A submission has none.
    words: Vec<String>,
    launcher: Launcher,
    /// Under `--keep-alive`, the processes that are between cases. There is at most one a worker.
    idle: Mutex<Vec<Dialogue>>,
    late_failures: Mutex<Vec<LateFailure>>,
    worst_usage: Mutex<Option<Usage>>,
    start_error: OnceLock<String>,
    has_outstayed: AtomicBool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn limits(options: ProgramOptions) -> Limits {
    Limits { cpu_seconds: options.cpu_limit, memory_mib: options.memory_limit }
}

impl Program {
    /// The program that `--solver` names. The error is a sentence.
    pub(crate) fn from_command(
        command: &str,
        options: ProgramOptions,
        sandbox: Option<&Sandbox>,
    ) -> Result<Self, String> {
        let words = split_command(command).map_err(|error| error.to_string())?;
        let launch = Launch::new(&words);
        let launch = match (StartError::predict(&words), sandbox) {
            (Some(cause), _) => Err(cause),
            (None, Some(sandbox)) => sandbox.wrap(launch, &Access::to_files_in(&words)),
            (None, None) => Ok(launch),
        };
        let program = Self::new(command, launch.clone().unwrap_or_default(), options)?;
        // This goes into the reports, so that old green ones are not left in their place.
        launch.err().into_iter().for_each(|cause| drop(program.start_error.set(cause.to_string())));
        Ok(Self { words, ..program })
    }

    pub(crate) fn new(
        command: &str,
        launch: Launch,
        options: ProgramOptions,
    ) -> Result<Self, String> {
        Ok(Self {
            command: command.to_owned(),
            options,
            words: Vec::new(),
            launcher: Launcher::new(launch, limits(options)).map_err(|error| error.to_string())?,
            idle: Mutex::default(),
            late_failures: Mutex::default(),
            worst_usage: Mutex::default(),
            start_error: OnceLock::new(),
            has_outstayed: AtomicBool::new(false),
        })
    }

    /// Why the program can't be run at all, once that is known.
    pub(crate) fn start_error(&self) -> Option<&str> {
        self.start_error.get().map(String::as_str)
    }

    /// `None` where it can't be measured, or nothing has run.
    pub(crate) fn worst_usage(&self) -> Option<Usage> {
        *lock(&self.worst_usage)
    }

    pub(crate) fn warnings(&self) -> Vec<String> {
        let outstayed = self.has_outstayed.load(Relaxed).then(|| {
            "the program didn't exit when its input ended, so it was stopped after the time-out"
                .to_owned()
        });
        let spaced = unquoted_space(&self.words).filter(|_| self.start_error().is_none());
        spaced.map(|space| space.to_string()).into_iter().chain(outstayed).collect()
    }

    /// `None` if a signal came or the program can't be run.
    pub(super) fn ask(&self, mut question: Question<'_>, control: &Control) -> Option<Verdict> {
        let input =
            protocol::request(question.setup, self.options.protocol, question.rng.next_u32());
        self.start_error().is_none().then_some(())?;
        self.converse(&input, &question, control).unwrap_or_else(|error| {
            self.start_error.get_or_init(|| StartError::explain(&self.words, &error).to_string());
            None
        })
    }

    /// Closes the input of each kept process, and accounts for all that it then prints and for its exit.
    pub(super) fn settle(&self, control: &Control) -> Vec<LateFailure> {
        let idle = std::mem::take(&mut *lock(&self.idle));
        idle.into_par_iter().for_each(|dialogue| self.dismiss(dialogue, control));
        std::mem::take(&mut lock(&self.late_failures))
    }

    fn converse(
        &self,
        input: &str,
        question: &Question<'_>,
        control: &Control,
    ) -> io::Result<Option<Verdict>> {
        let kept = lock(&self.idle).pop();
        if let Some(mut dialogue) = kept {
            if dialogue.has_surplus() {
                self.dismiss(dialogue, control);
            } else {
                let response = dialogue.ask(input, question.ticket, control)?;
                // A program that ends cleanly after each answer is slow, but not wrong.
                if !matches!(&response, Response::Reply(output) if output.is_empty()) {
                    return self.judge(dialogue, response, question, control);
                }
                self.note_usage(&dialogue);
            }
        }
        let mut dialogue = Dialogue::start(&self.launcher, self.options)?;
        let response = dialogue.ask(input, question.ticket, control)?;
        self.judge(dialogue, response, question, control)
    }

    fn judge(
        &self,
        mut dialogue: Dialogue,
        response: Response,
        question: &Question<'_>,
        control: &Control,
    ) -> io::Result<Option<Verdict>> {
        let failed = |failure| Verdict { answer: None, failure: Some(failure) };
        let mut verdict = match response {
            Response::Interrupted => return Ok(None),
            Response::Failed(failure) => failed(failure),
            Response::Reply(output) => match protocol::read_reply(question.setup, &output) {
                Ok(answer) => Verdict::on(answer, question.solution),
                Err(message) if !self.options.keep_alive => {
                    failed(Failure::new(Reason::Unreadable, message))
                }
                // What follows the line may tell what went wrong.
                Err(message) => failed(match dialogue.close(control)? {
                    Some(failure) if failure.reason != Reason::Unreadable => failure,
                    Some(_) if protocol::read_reply(question.setup, dialogue.printed()).is_ok() => {
                        Failure::new(
                            Reason::Unreadable,
                            format!("the answer is spread over more than one line, but {ONE_LINE}"),
                        )
                    }
                    Some(_) => Failure::new(
                        Reason::Unreadable,
                        format!("the program printed more than one line: {message}; {ONE_LINE}"),
                    ),
                    None => Failure::new(Reason::Unreadable, message),
                }),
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
            // bubblewrap says this, and exits, when it can't start the program.
            let stderr = failure
                .details
                .stderr
                .as_deref()
                .filter(|_| self.options.sandbox && !self.words.is_empty());
            if let Some(cause) = stderr.filter(|text| text.starts_with("bwrap: ")) {
                return Err(io::Error::other(cause));
            }
        }
        if is_kept && dialogue.is_open() {
            lock(&self.idle).push(dialogue);
        } else if is_kept {
            self.dismiss(dialogue, control);
        }
        Ok(Some(verdict))
    }

    fn dismiss(&self, mut dialogue: Dialogue, control: &Control) {
        let failure = dialogue
            .close(control)
            .unwrap_or_else(|error| Some(Failure::new(Reason::Crash, error.to_string())));
        if dialogue.is_running() && failure.is_none() && control.signal().is_none() {
            self.has_outstayed.store(true, Relaxed);
        }
        dialogue.stop();
        self.note_usage(&dialogue);
        if let Some(mut failure) = failure {
            failure.message = match failure.reason {
                Reason::Unreadable => {
                    format!("the program printed more than one line for a case; {ONE_LINE}")
                }
                _ => format!("after its answer, {}", failure.message),
            };
            dialogue.describe(&mut failure.details);
            lock(&self.late_failures).push(LateFailure { ticket: dialogue.ticket, failure });
        }
    }

    fn note_usage(&self, dialogue: &Dialogue) {
        if let usage @ Some(_) = dialogue.usage() {
            let mut worst = lock(&self.worst_usage);
            *worst = Usage::worst(*worst, usage);
        }
    }
}
