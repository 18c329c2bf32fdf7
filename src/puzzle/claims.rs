//! What an `expect` means: the things that it asserts, however they are spelt.

use super::key::KeyParts;

/// One thing that an `expect` asserts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Claim {
    /// What it is about, such as the rounds or the plan.
    aspect: &'static str,
    /// Which one, where an aspect has several parts, as a log has rounds.
    part: u32,
    /// A hash of what it says.
    value: u128,
}

/// The aspect that decides which others there can be: a draw has no survivors to assert.
pub(super) const VERDICT: &str = "verdict";

impl Claim {
    pub(super) fn new(aspect: &'static str, value: KeyParts) -> Self {
        Self { aspect, part: 0, value: value.hash() }
    }

    pub(super) fn about_part(self, part: u32) -> Self {
        Self { part, ..self }
    }

    pub(super) fn of_numbers(aspect: &'static str, numbers: impl IntoIterator<Item = u64>) -> Self {
        let mut value = KeyParts::new();
        for number in numbers {
            value.number(number);
        }
        Self::new(aspect, value)
    }

    pub(super) fn of_count(aspect: &'static str, count: u128) -> Self {
        Self { aspect, part: 0, value: count }
    }
}

/// A set of claims. A case with no `expect` has the default, which is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Claims(Vec<Claim>);

impl Claims {
    pub(super) fn new(mut claims: Vec<Claim>) -> Self {
        claims.sort_unstable();
        claims.dedup();
        Self(claims)
    }

    pub(crate) fn all(&self) -> &[Claim] {
        &self.0
    }

    pub(crate) fn hash(&self) -> u64 {
        let mut parts = KeyParts::new();
        for claim in &self.0 {
            parts.bytes(claim.aspect.bytes());
            parts.bytes(claim.value.to_le_bytes().into_iter());
        }
        parts.hash() as u64
    }

    /// Whether these assert all that `other` does.
    pub(crate) fn include(&self, other: &Self) -> bool {
        other.0.iter().all(|claim| self.0.binary_search(claim).is_ok())
    }

    /// Whether these say something of all that `other` speaks of.
    pub(crate) fn have_aspects_of(&self, other: &Self) -> bool {
        let subject = |claim: &Claim| (claim.aspect, claim.part);
        other.0.iter().all(|claim| self.0.binary_search_by_key(&subject(claim), subject).is_ok())
    }

    pub(crate) fn have_verdict_of(&self, other: &Self) -> bool {
        self.verdict().eq(other.verdict())
    }

    fn verdict(&self) -> impl Iterator<Item = &Claim> {
        self.0.iter().filter(|claim| claim.aspect == VERDICT)
    }
}
