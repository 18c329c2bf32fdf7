//! The result of one case. Its fields are those of an entry in `report.json`.

use std::borrow::Cow;
use std::ops::Not;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Change;
use crate::base::data::Json;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::{joined, printable, printable_lines};
use crate::puzzle::{Exclusion, Kind, Setup, SetupKey};
use crate::suite::{Check, Tags, WHOLE_FILE, is_stand_in};

/// What became of a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// The expectation holds.
    Pass,
    /// The expectation doesn't hold, or it holds although the case is marked `xfail`.
    Fail,
    /// The case couldn't be checked.
    Error,
    /// The case is marked `xfail`, and fails.
    Xfail,
    /// The case is marked `skip`, or was kept from a program.
    Skip,
    /// The run stopped before it reached the case.
    Cancelled,
}

impl Status {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Error => "error",
            Self::Xfail => "xfail",
            Self::Skip => "skip",
            Self::Cancelled => "cancelled",
        }
    }

    pub(crate) fn is_red(self) -> bool {
        matches!(self, Self::Fail | Self::Error)
    }
}

/// Why a closure or a program failed a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// Its answer is not right.
    Wrong,
    /// It took too long.
    Timeout,
    /// It panicked, exited with an error, or was killed.
    Crash,
    /// What it gave is no answer.
    Unreadable,
    /// It printed too much.
    OutputLimit,
    /// It held too much memory.
    MemoryLimit,
}

impl Reason {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Wrong => "wrong",
            Self::Timeout => "timeout",
            Self::Crash => "crash",
            Self::Unreadable => "unreadable",
            Self::OutputLimit => "output_limit",
            Self::MemoryLimit => "memory_limit",
        }
    }
}

/// The result of one case, or of one thing that should have been a case.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaseResult {
    pub(crate) file: Arc<str>,
    pub(crate) line: u32,
    pub(crate) name: String,
    /// Whether `name` was made from the setup, for lack of its own.
    #[serde(rename = "default_name", default, skip_serializing_if = "Not::not")]
    pub(crate) has_default_name: bool,
    pub(crate) kind: Option<Cow<'static, str>>,
    pub(crate) status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) reason: Option<Reason>,
    /// The flag without which it was kept from a program.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) needs: Option<Exclusion>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) change: Option<Change>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) message: Option<Box<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) answer: Option<Json>,
    /// Absent exactly when the entry couldn't be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) setup: Option<Json>,
    pub(crate) tags: Tags,
    pub(crate) index: u32,
    pub(crate) seconds: f64,
    /// Boxed, since a run may hold a million passes that have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) details: Option<Box<Details>>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Details {
    /// Where an error's cause is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) at: Option<Position>,
    /// The end of `message` that says how to fix an error.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "mend")]
    pub(crate) help: Option<String>,
    /// Lines that show the difference, or the source of an error.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) text: Option<String>,
    /// A hash of the text of a case that is named after its line. A link follows it by this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) fingerprint: Option<String>,
    /// The expectation that didn't hold, or that did in spite of `xfail`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) expect: Option<Json>,
    /// Whether a case that failed is marked `xfail`.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) xfail: bool,
    /// What a program that failed could have answered.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) right_answer: Option<Json>,
    /// Whether a solver that failed after other cases was right in a fresh process.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) right_alone: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) input: Option<String>,
    /// The start of what a program that failed printed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) stdout: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) stderr: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) working: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) description: Option<String>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Position {
    pub(crate) line: u32,
    pub(crate) column: u32,
}

impl CaseResult {
    /// The case's file, as it was reached, with forward slashes.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The case's first line, counted from 1.
    pub fn line(&self) -> u32 {
        self.line
    }

    /// The case's name, as written or as made from its setup.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What became of the case.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Why it has that status. Every status but [`Status::Pass`] has a message.
    pub fn message(&self) -> Option<&str> {
        self.message.as_deref()
    }

    /// Why a closure or a program failed it. `None` if it didn't, or none was judged.
    pub fn reason(&self) -> Option<Reason> {
        self.reason
    }

    /// The typed setup. `None` if the entry couldn't be read.
    pub(crate) fn restore_setup(&self) -> Option<Result<Box<dyn Setup>, Diagnostic>> {
        let (setup, name) = (self.setup.as_ref()?, self.kind.as_deref()?);
        let kind =
            Kind::named(name).ok_or_else(|| Diagnostic::new("this holmgang doesn't know its kind"));
        Some(kind.and_then(|kind| (kind.puzzle.restore)(setup)))
    }

    /// A stored setup may have gained escapes, or white space from another tool.
    pub(super) fn canonical_setup(&self) -> Option<Cow<'_, Json>> {
        let setup = self.setup.as_ref()?;
        let is_respelt = memchr::memchr3(b'\\', b' ', b'\n', setup.get().as_bytes()).is_some();
        let restored = is_respelt.then(|| self.restore_setup()?.ok()).flatten();
        Some(restored.map_or(Cow::Borrowed(setup), |setup| Cow::Owned(setup.write().to_json())))
    }

    pub(crate) fn setup_key(&self) -> Option<SetupKey> {
        Some(self.restore_setup()?.ok()?.key())
    }

    /// `None` unless its status is `fail`, and the report says what it checked.
    pub(crate) fn failed_check(&self) -> Option<Check> {
        if self.status != Status::Fail {
            return None;
        }
        let setup = self.restore_setup()?.ok()?;
        let is_of_a_solver = self.reason.is_some();
        if is_of_a_solver {
            return Some(Check::new(&*setup, None, false));
        }
        let details = self.details.as_ref()?;
        let expect = setup.restore_answer(details.expect.as_ref()?).ok()?;
        Some(Check::new(&*setup, Some(&*expect), details.xfail))
    }

    pub(crate) fn has_stand_in_name(&self) -> bool {
        self.setup.is_none() && is_stand_in(&self.name)
    }

    pub(super) fn is_of_whole_file(&self) -> bool {
        self.setup.is_none() && self.name == WHOLE_FILE
    }

    /// `FILE:LINE`, printable.
    pub(crate) fn place(&self) -> String {
        format!("{}:{}", printable(&self.file), self.line)
    }

    /// All that the details add to the message, as printable lines.
    pub(crate) fn evidence(&self) -> String {
        let Some(details) = &self.details else { return String::new() };
        match details.at {
            Some(Position { line, column }) => {
                format!("--> {}:{line}:{column}\n{}", printable(&self.file), details.evidence())
            }
            None => details.evidence(),
        }
    }
}

impl Details {
    pub(crate) fn evidence(&self) -> String {
        let barred = |name: &str, text: &Option<String>| {
            text.as_ref()
                .map(|text| format!("{name}:\n  | {}", text.trim_end().replace('\n', "\n  | ")))
        };
        let parts = [
            self.text.clone(),
            self.input.as_ref().map(|input| format!("input: {input}")),
            barred("stdout", &self.stdout),
            barred("stderr", &self.stderr),
        ];
        printable_lines(&joined(parts.into_iter().flatten(), "\n"))
    }
}
