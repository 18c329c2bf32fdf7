//! Putting an outside program in the engine's place.

mod exchange;
mod orphans;
#[cfg_attr(all(unix, not(portable_processes)), path = "process_unix.rs")]
#[cfg_attr(any(not(unix), portable_processes), path = "process_portable.rs")]
mod process;
mod protocol;
mod streams;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

pub(crate) use orphans::Orphans;
#[cfg(fuzzing)]
pub(crate) use protocol::check_reply;

use super::Control;
use crate::draw::Draw;
use crate::puzzle::{Solved, Task};
use crate::report::{Details, Reason, SolverOptions};
use crate::text::quoted;
use crate::yaml::Data;
use exchange::{Ending, Session};

pub(crate) struct Solver {
    pub(crate) command: String,
    pub(crate) options: SolverOptions,
    words: Vec<String>,
    /// Under `--keep-alive`, the processes that are between cases. There is at most one a worker.
    idle: Mutex<Vec<Session>>,
    breakdown: OnceLock<String>,
    has_strayed: AtomicBool,
}

pub(crate) struct Judgement {
    /// What the program answered, if that could be read.
    pub(crate) answer: Option<Data>,
    pub(crate) failure: Option<Failure>,
}

pub(crate) struct Failure {
    pub(crate) reason: Reason,
    pub(crate) message: String,
    pub(crate) details: Details,
}

impl Solver {
    /// The error is a sentence.
    pub(crate) fn new(command: &str, options: SolverOptions) -> Result<Self, String> {
        // On Windows a backslash parts folders, and escapes nothing.
        let escaped =
            if cfg!(windows) { command.replace('\\', "\\\\") } else { command.to_owned() };
        let words = shlex::split(&escaped)
            .ok_or_else(|| format!("the command {} has an unclosed quote", quoted(command)))?;
        if words.is_empty() {
            return Err("`--solver` needs a command, such as \"python3 mine.py\"".to_owned());
        }
        Ok(Self {
            command: command.to_owned(),
            options,
            words,
            idle: Mutex::default(),
            breakdown: OnceLock::new(),
            has_strayed: AtomicBool::new(false),
        })
    }

    pub(crate) fn words(&self) -> &[String] {
        &self.words
    }

    /// Why the program can't be run at all, once that is known.
    pub(crate) fn breakdown(&self) -> Option<String> {
        self.breakdown.get().cloned()
    }

    pub(crate) fn warning(&self) -> Option<String> {
        self.has_strayed.load(Relaxed).then(|| {
            "the program printed more than one line for a case, and was started again; print anything else to standard error".to_owned()
        })
    }

    /// `None` if a signal came or the program can't be run.
    pub(crate) fn judge(
        &self,
        task: &dyn Task,
        solved: &dyn Solved,
        mut draw: Draw,
        control: &Control,
    ) -> Option<Judgement> {
        let input = protocol::request(task, self.options.protocol, draw.next_u32());
        let (mut session, ending) = match self.converse(&input, control) {
            Ok(conversation) => conversation,
            Err(error) => {
                self.breakdown.get_or_init(|| {
                    let program = quoted(&self.words[0]);
                    format!("the program {program} can't be started: {error}; it is run without a shell, so give a path (./mine) or an interpreter (python3 mine.py)")
                });
                return None;
            }
        };
        let (answer, flaw) = match ending {
            Ending::Interrupted => return None,
            Ending::Faulted(reason, message) => (None, Some((reason, message, None))),
            Ending::Answered(output) => match protocol::check_reply(solved, &output) {
                Ok((answer, verdict)) => {
                    (Some(answer), verdict.err().map(|it| (Reason::Wrong, it.message, it.detail)))
                }
                Err(message) => (None, Some((Reason::Unreadable, message, None))),
            },
        };
        let failure = flaw.map(|(reason, message, text)| {
            let details = Details {
                text,
                input: Some(input),
                stderr: session.stderr(),
                ..Details::default()
            };
            Failure { reason, message, details }
        });
        if self.options.keep_alive
            && failure.as_ref().is_none_or(|failure| failure.reason == Reason::Wrong)
        {
            self.idle().push(session);
        }
        Some(Judgement { answer, failure })
    }

    fn idle(&self) -> std::sync::MutexGuard<'_, Vec<Session>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn converse(&self, input: &str, control: &Control) -> std::io::Result<(Session, Ending)> {
        let kept = self.idle().pop();
        if let Some(mut session) = kept {
            if session.has_stray_output()? {
                self.has_strayed.store(true, Relaxed);
            } else {
                let ending = session.exchange(input, self.options, control)?;
                // A program that ends cleanly after each answer is slow, but not at fault.
                if !matches!(&ending, Ending::Answered(output) if output.is_empty() && !session.is_running())
                {
                    return Ok((session, ending));
                }
            }
        }
        let mut session = Session::start(&self.words)?;
        session.exchange(input, self.options, control).map(|ending| (session, ending))
    }
}

impl Drop for Solver {
    fn drop(&mut self) {
        exchange::dismiss(std::mem::take(&mut self.idle()));
    }
}
