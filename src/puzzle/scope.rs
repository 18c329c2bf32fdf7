//! Which setups a program may be asked.

use serde::{Deserialize, Serialize};

use super::Setup;

/// The default is the published puzzle alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scope {
    pub(crate) extended: bool,
    pub(crate) variants: bool,
}

/// The flag that a setup needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Exclusion {
    #[serde(rename = "extended")]
    Extended,
    #[serde(rename = "variants")]
    Variant,
}

impl Scope {
    pub(crate) const EVERYTHING: Self = Self { extended: true, variants: true };

    /// Why `setup` is outside this scope, with the feature that puts it there.
    pub(crate) fn excludes(self, setup: &dyn Setup) -> Option<(Exclusion, &'static str)> {
        if !self.variants
            && let Some(feature) = setup.variant()
        {
            return Some((Exclusion::Variant, feature));
        }
        if !self.extended
            && let Some(feature) = setup.extension()
        {
            return Some((Exclusion::Extended, feature));
        }
        None
    }

    pub(crate) fn holds(self, setup: &dyn Setup) -> bool {
        self.excludes(setup).is_none()
    }

    /// The flags that choose this scope, each with a space before it.
    pub(crate) fn flags(self) -> String {
        let flags = [(self.extended, " --extended"), (self.variants, " --variants")];
        flags.into_iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag).collect()
    }
}

impl Exclusion {
    pub(crate) const ALL: [Self; 2] = [Self::Extended, Self::Variant];

    /// How the message of a case starts when it is skipped for this reason.
    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::Extended => "beyond the published puzzle",
            Self::Variant => "with a variant of the rules",
        }
    }

    pub(crate) fn flag(self) -> &'static str {
        match self {
            Self::Extended => "--extended",
            Self::Variant => "--variants",
        }
    }
}
