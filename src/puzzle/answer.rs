//! What somebody says the answer is.

use std::any::Any;

use crate::base::data::Data;

/// An `expect`, a program's reply, or the engine's own pick.
pub(crate) trait Answer: Any + Send + Sync {
    /// The canonical spelling, as reports give it.
    fn write(&self) -> Data;
    /// How many items it holds: cells, survivors, numbers of a log, or runs of one sword.
    fn size(&self) -> usize;
    /// What more a solver could give, so that a failure would show where it goes wrong.
    fn advice(&self) -> Option<&'static str> {
        None
    }
}

impl dyn Answer {
    /// An answer only ever goes back to the puzzle that made it.
    pub(super) fn typed<A: Answer>(&self) -> &A {
        (self as &dyn Any).downcast_ref().expect("the answer is of this puzzle")
    }
}

/// An answer under `expect`.
pub(crate) struct Expect {
    pub(crate) answer: Box<dyn Answer>,
    /// Whether it is a mapping, where a puzzle also has a shorter form.
    pub(crate) is_mapping: bool,
    /// How to write a new one. `None` if it was read from a file.
    pub(super) spelling: Option<Data>,
}

impl Expect {
    pub(crate) fn read(answer: Box<dyn Answer>, is_mapping: bool) -> Self {
        Self { answer, is_mapping, spelling: None }
    }

    pub(super) fn spelt(answer: impl Answer, spelling: Data) -> Self {
        let is_mapping = matches!(spelling, Data::Map(_));
        Self { answer: Box::new(answer), is_mapping, spelling: Some(spelling) }
    }

    /// What to write under `expect`. One that was read keeps to its short form if it has one.
    pub(crate) fn spelling(&self) -> Data {
        self.spelling.clone().unwrap_or_else(|| match (self.answer.write(), self.is_mapping) {
            (Data::Map(mut fields), false) => {
                fields.pop().map_or(Data::Map(fields), |(_, last)| last)
            }
            (whole, _) => whole,
        })
    }
}

/// Whose answer is being checked, so that a message can say so.
#[derive(Clone, Copy)]
pub(crate) enum Author {
    Case,
    Program,
}

impl Author {
    pub(super) fn says(self) -> &'static str {
        match self {
            Self::Case => "the case expects",
            Self::Program => "the program answered",
        }
    }

    /// As in "the expected plan".
    pub(super) fn adjective(self) -> &'static str {
        match self {
            Self::Case => "expected",
            Self::Program => "program's",
        }
    }
}

/// Why an answer is not right.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Mismatch {
    /// One line.
    pub(crate) message: String,
    /// Lines that show the difference.
    pub(crate) detail: Option<String>,
}
