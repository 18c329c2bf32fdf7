//! Putting an outside program in the engine's place.

mod exchange;
mod orphans;
#[cfg(any(not(unix), portable_processes))]
mod process_portable;
#[cfg(all(unix, not(portable_processes)))]
mod process_unix;
mod protocol;
mod streams;

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

pub(crate) use orphans::Orphans;
#[cfg(fuzzing)]
pub(crate) use protocol::check_reply;

use super::Control;
use crate::data::Data;
use crate::puzzle::{Solved, Task};
use crate::report::{Details, Reason, SolverOptions};
use crate::rng::Rng;
use crate::text::quoted;
use exchange::{Dialogue, Ending};
#[cfg(any(not(unix), portable_processes))]
use process_portable::Process;
#[cfg(all(unix, not(portable_processes)))]
use process_unix::Process;

pub(crate) struct Solver {
    pub(crate) command: String,
    pub(crate) options: SolverOptions,
    words: Vec<String>,
    /// Under `--keep-alive`, the processes that are between cases. There is at most one a worker.
    idle: Mutex<Vec<Dialogue>>,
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

    /// `None` if a signal came or the program can't be run.
    pub(crate) fn judge(
        &self,
        task: &dyn Task,
        solved: &dyn Solved,
        mut rng: Rng,
        control: &Control,
    ) -> Option<Judgement> {
        let input = protocol::request(task, self.options.protocol, rng.next_u32());
        self.converse(&input, solved, control).unwrap_or_else(|error| {
            self.breakdown.get_or_init(|| {
                format!(
                    "the program {} can't be started: {error}; it is run without a shell, \
                     so give a path (./mine) or an interpreter (python3 mine.py)",
                    quoted(&self.words[0])
                )
            });
            None
        })
    }

    /// Ends the kept processes. Returns a warning if any of them broke the protocol.
    pub(crate) fn finish(&self) -> Option<String> {
        let has_surplus = exchange::dismiss(std::mem::take(&mut self.idle()));
        (has_surplus || self.has_strayed.load(Relaxed)).then(|| {
            "the program printed more than one line for a case, which can pass for its next \
             answer; print anything else to standard error, or leave out `--keep-alive`"
                .to_owned()
        })
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Dialogue>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn converse(
        &self,
        input: &str,
        solved: &dyn Solved,
        control: &Control,
    ) -> io::Result<Option<Judgement>> {
        let kept = self.idle().pop();
        if let Some(mut dialogue) = kept {
            if dialogue.has_stray_output()? {
                self.has_strayed.store(true, Relaxed);
            } else {
                let ending = dialogue.exchange(input, self.options, control)?;
                // A program that ends cleanly after each answer is slow, but not at error.
                let has_left = matches!(&ending, Ending::Answered(output) if output.is_empty());
                let judgement = judgement(ending, input, solved, &mut dialogue);
                // If an answer follows, the unreadable line may be a late one from the case before.
                // Only a fresh process can tell, and so keep the verdict from hanging on a race.
                let is_unreadable =
                    judgement.as_ref().and_then(Judgement::reason) == Some(Reason::Unreadable);
                if is_unreadable && dialogue.has_more_to_say(self.options, control)? {
                    self.has_strayed.store(true, Relaxed);
                } else if !has_left {
                    return Ok(self.keep(dialogue, judgement));
                }
            }
        }
        let mut dialogue = Dialogue::start(&self.words)?;
        let judgement = judgement(
            dialogue.exchange(input, self.options, control)?,
            input,
            solved,
            &mut dialogue,
        );
        Ok(self.keep(dialogue, judgement))
    }

    /// Keeps the process for the next case, unless it was at any error but a wrong answer.
    fn keep(&self, dialogue: Dialogue, judgement: Option<Judgement>) -> Option<Judgement> {
        if self.options.keep_alive
            && matches!(judgement.as_ref()?.reason(), None | Some(Reason::Wrong))
        {
            self.idle().push(dialogue);
        }
        judgement
    }
}

impl Judgement {
    fn reason(&self) -> Option<Reason> {
        self.failure.as_ref().map(|failure| failure.reason)
    }
}

fn judgement(
    ending: Ending,
    input: &str,
    solved: &dyn Solved,
    dialogue: &mut Dialogue,
) -> Option<Judgement> {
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
            input: Some(input.to_owned()),
            stderr: dialogue.stderr(),
            ..Details::default()
        };
        Failure { reason, message, details }
    });
    Some(Judgement { answer, failure })
}
