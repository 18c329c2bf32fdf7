//! A puzzle as a value, for code that handles all of them alike.

use std::fmt;

use super::task::{Posed, Task};
use super::{KINDS, Puzzle, Reach};
use crate::diagnostic::Diagnostic;
use crate::rng::Rng;
use crate::yaml::Node;

/// What the command line, the schema, `init` and the HTML report need to know of a puzzle.
pub(crate) struct Guide {
    pub(crate) name: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) keys: &'static [Key],
    /// Flags that make a valid setup, as typed in a shell.
    pub(crate) example: &'static str,
    /// JSON with a schema for the `setup` and one for its `expect`.
    pub(crate) schema: &'static str,
    /// The cases that `init` writes.
    pub(crate) starter: &'static str,
    /// JavaScript that adds this puzzle to the report's `pictures`.
    pub(crate) script: &'static str,
}

/// A key of a setup, which is also a flag of `solve` and `add`.
pub(crate) struct Key {
    pub(crate) name: &'static str,
    pub(crate) is_required: bool,
    pub(crate) help: &'static str,
}

#[derive(Clone, Copy)]
pub(crate) struct Kind {
    pub(crate) guide: &'static Guide,
    read: fn(Node<'_>) -> Result<Box<dyn Task>, Diagnostic>,
    generate: fn(&mut Rng, Reach) -> Box<dyn Task>,
    every_setup: fn() -> Vec<Box<dyn Task>>,
}

impl Kind {
    pub(super) const fn of<P: Puzzle>() -> Self {
        Self {
            guide: P::GUIDE,
            read: |node| P::read(node).map(Posed::boxed),
            generate: |rng, reach| Posed::boxed(P::generate(rng, reach)),
            every_setup: || P::every_setup().into_iter().map(Posed::boxed).collect(),
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        KINDS.iter().copied().find(|kind| kind.name().eq_ignore_ascii_case(name))
    }

    pub(crate) fn name(self) -> &'static str {
        self.guide.name
    }

    pub(crate) fn read(self, setup: Node<'_>) -> Result<Box<dyn Task>, Diagnostic> {
        (self.read)(setup)
    }

    pub(crate) fn generate(self, rng: &mut Rng, reach: Reach) -> Box<dyn Task> {
        (self.generate)(rng, reach)
    }

    /// Every ordinary setup, or none if there are too many to list.
    pub(crate) fn every_setup(self) -> Vec<Box<dyn Task>> {
        (self.every_setup)()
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
