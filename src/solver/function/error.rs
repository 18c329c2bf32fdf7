//! Why a function can't be called at all.

use std::fmt;
use std::io;

use super::source::FunctionName;
use crate::base::text::{closest, counted, joined, shorten};
use crate::process::StartError;
use crate::puzzle::Kind;

const MAX_NAMES_SHOWN: usize = 10;

#[derive(Debug, thiserror::Error)]
pub(crate) enum FunctionError {
    #[error("{file} can't be read: {error}")]
    Unreadable { file: String, error: io::Error },
    #[error("a function in {file} needs `{interpreter}`, which is not on the PATH")]
    NoInterpreter { file: String, interpreter: &'static str },
    #[error(transparent)]
    Start(#[from] StartError),
    #[error(
        "a function solves one puzzle, but the selection has several; choose one: {}",
        joined(.0.iter().map(|wanted| format!("`--kind {}` calls {wanted}", wanted.kind.name())), ", ")
    )]
    SeveralKinds(Vec<Signature>),
    /// The only one that is the fault of the file's author.
    #[error("{file}{flaw}; holmgang calls {wanted}")]
    Flawed { file: String, flaw: Flaw, wanted: Signature },
}

/// Its text follows the name of the file.
#[derive(Debug)]
pub(crate) enum Flaw {
    Unloadable {
        line: Option<u32>,
        cause: String,
    },
    Missing {
        name: FunctionName,
        others: Vec<String>,
    },
    Unexported(FunctionName),
    /// `last_trial` says how that failed, where the language itself accepts any number.
    Arguments {
        name: FunctionName,
        parameters: usize,
        last_trial: Option<String>,
    },
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unloadable { line, cause } => {
                if let Some(line) = line {
                    write!(f, ":{line}")?;
                }
                write!(f, " can't be loaded: {}", shorten(cause, 400))
            }
            Self::Missing { name, others } => {
                write!(f, " has no function `{name}`")?;
                let Some(likeliest) = likeliest(name, others) else { return Ok(()) };
                let shown = joined(others.iter().take(MAX_NAMES_SHOWN), "`, `");
                write!(f, ", but it has `{shown}` (if yours is `{likeliest}`, name it `{name}`)")
            }
            Self::Unexported(name) => {
                write!(f, " is an ES module that doesn't export `{name}` (put `export` before it)")
            }
            Self::Arguments { name, parameters, last_trial } => {
                write!(f, ": `{name}` takes {}", counted(parameters, "argument"))?;
                if let Some(failure) = last_trial {
                    write!(f, ", and every trial call failed ({})", shorten(failure, 200))?;
                }
                Ok(())
            }
        }
    }
}

fn likeliest<'o>(name: &FunctionName, others: &'o [String]) -> Option<&'o str> {
    let near = closest(&name.to_string(), others.iter().map(String::as_str));
    near.or(others.last().map(String::as_str))
}

/// How a function is called.
#[derive(Debug)]
pub(crate) struct Signature {
    pub(super) name: FunctionName,
    pub(super) kind: Kind,
    /// Whether it gets the protocol's object.
    pub(super) takes_object: bool,
}

impl Signature {
    pub(super) fn parameters(&self) -> &'static [&'static str] {
        if self.takes_object { &["case"] } else { self.kind.puzzle.parameters }
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}({})`", self.name, self.parameters().join(", "))?;
        if self.takes_object {
            write!(f, " with one object, as `--extended` or `--variants` is given")?;
        }
        Ok(())
    }
}
