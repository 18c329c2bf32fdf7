//! The swords, and how they are displayed.

use std::fmt;

/// A sword of the published puzzle. It is displayed as `-4`, `wait` or `/2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sword {
    /// Cuts exactly this many heads, and needs at least as many. `Cut(0)` is `wait`.
    Cut(u64),
    /// Cuts half of the heads, and needs an even number.
    Bisector,
}

/// What a [`VariantSword`] does to the heads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Cuts exactly this many, and needs at least as many. `Cut(0)` is `wait`.
    Cut(u64),
    /// Divides them by this, and needs a multiple of it.
    Divide(u64),
}

/// A sword with any divisor, and perhaps its own regrowth. It is displayed as `/3` or `-5+2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct VariantSword {
    /// What it does.
    pub action: Action,
    /// How many heads grow after it, in place of the hydra's own regrowth.
    pub regrow: Option<u64>,
}

impl VariantSword {
    /// A sword that cuts this many heads.
    pub const fn cut(heads: u64) -> Self {
        Self { action: Action::Cut(heads), regrow: None }
    }

    /// A sword that divides the heads by this.
    pub const fn divide(by: u64) -> Self {
        Self { action: Action::Divide(by), regrow: None }
    }

    /// The same sword with its own regrowth.
    #[must_use]
    pub const fn with_regrow(self, regrow: u64) -> Self {
        Self { regrow: Some(regrow), ..self }
    }

    /// This sword as one of the published puzzle, if it is one.
    pub(crate) fn standard(self) -> Option<Sword> {
        match (self.action, self.regrow) {
            (Action::Cut(cut), None) => Some(Sword::Cut(cut)),
            (Action::Divide(2), None) => Some(Sword::Bisector),
            _ => None,
        }
    }

    /// Every case spells several swords, and `fmt` would take longer than solving it.
    pub(crate) fn spell(self, out: &mut String) {
        let mut digits = itoa::Buffer::new();
        match self.action {
            Action::Cut(0) => out.push_str("wait"),
            Action::Cut(cut) => out.extend(["-", digits.format(cut)]),
            Action::Divide(by) => out.extend(["/", digits.format(by)]),
        }
        if let Some(regrow) = self.regrow {
            out.extend(["+", digits.format(regrow)]);
        }
    }
}

impl From<Sword> for VariantSword {
    fn from(sword: Sword) -> Self {
        match sword {
            Sword::Cut(cut) => Self::cut(cut),
            Sword::Bisector => Self::divide(2),
        }
    }
}

impl fmt::Display for VariantSword {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut word = String::new();
        self.spell(&mut word);
        f.pad(&word)
    }
}

impl fmt::Display for Sword {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        VariantSword::from(*self).fmt(f)
    }
}
