//! A puzzle as a value, for code that handles all of them alike.

use std::fmt;

use super::{Fault, KINDS, Scope, Setup, Shows};
use crate::base::data::Json;
use crate::base::diagnostic::Diagnostic;
use crate::base::rng::Rng;
use crate::yaml::Node;

type Read = Result<Box<dyn Setup>, Diagnostic>;

/// All that can be asked of a puzzle before there is a setup.
pub(crate) struct Puzzle {
    pub(crate) name: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) keys: &'static [Key],
    /// Flags that make a valid setup, as typed in a shell.
    pub(crate) example: &'static str,
    /// What a program should print, or a function return.
    pub(crate) reply_help: &'static str,
    /// How a right answer can get past the limit on output, and what to do about it.
    pub(crate) too_long_help: Option<&'static str>,
    /// Those of `solve` in the starters.
    pub(crate) parameters: &'static [&'static str],
    /// About how many calls of a usual function take as long as starting its interpreter. Fewer
    /// are not worth a process of their own.
    pub(crate) least_block: usize,
    /// JSON with a schema for the `setup` and one for its `expect`.
    pub(crate) schema: &'static str,
    /// The cases that `init` writes.
    pub(crate) starter: &'static str,
    /// The programs that `init --solver` writes: in Python, JavaScript and C.
    pub(crate) programs: [&'static str; 3],
    /// JavaScript that adds this puzzle to the pages' `pictures`.
    pub(crate) script: &'static str,

    /// Reads a setup in any spelling, and adds to a list of warnings.
    pub(crate) read: fn(Node<'_>, &mut Vec<Diagnostic>) -> Read,
    /// The reverse of `Notation::write`, for a setup in a stored report.
    pub(crate) restore: fn(&Json) -> Read,
    /// If some text has a case as the published puzzle writes its tests: how to write it here.
    pub(crate) pasted: fn(&str) -> Option<String>,
    /// A random setup. It may be a little beyond the scope, as a draw is.
    pub(crate) generate: fn(&mut Rng, Scope) -> Box<dyn Setup>,
    /// Every setup of the published puzzle, or none if there are too many to list.
    pub(crate) every_setup: fn() -> Vec<Box<dyn Setup>>,
    /// Setups at the edges of the published range that are too rare among random ones.
    pub(crate) edge_setups: fn() -> Vec<Box<dyn Setup>>,
    pub(crate) faults: fn() -> &'static [Fault],
}

/// A key of a setup, which is also a flag of `solve` and `add`.
pub(crate) struct Key {
    pub(crate) name: &'static str,
    pub(crate) is_required: bool,
    pub(crate) help: &'static str,
}

impl Key {
    pub(super) const fn required(name: &'static str, help: &'static str) -> Self {
        Self { name, is_required: true, help }
    }

    pub(super) const fn optional(name: &'static str, help: &'static str) -> Self {
        Self { name, is_required: false, help }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Kind {
    pub(crate) puzzle: &'static Puzzle,
}

impl Kind {
    pub(crate) fn named(name: &str) -> Option<Self> {
        KINDS.iter().copied().find(|kind| kind.name().eq_ignore_ascii_case(name))
    }

    /// Each of `kinds` once, in the order that they first come.
    pub(crate) fn among(kinds: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut distinct = Vec::new();
        for kind in kinds {
            if !distinct.contains(&kind) {
                distinct.push(kind);
            }
        }
        distinct
    }

    pub(crate) const fn name(self) -> &'static str {
        self.puzzle.name
    }

    /// The known faults that `audit` counts within `scope`.
    pub(crate) fn faults(self, scope: Scope) -> impl Iterator<Item = &'static Fault> {
        self.nameable_faults(scope).filter(|fault| fault.shows != Shows::HintOnly)
    }

    /// The known faults that a hint may name within `scope`.
    pub(crate) fn nameable_faults(self, scope: Scope) -> impl Iterator<Item = &'static Fault> {
        let all = (self.puzzle.faults)().iter();
        all.filter(move |fault| scope.extended || fault.shows != Shows::Extended)
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
