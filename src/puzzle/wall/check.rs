//! Holding a claim against how the battle really ended.

use std::fmt::Display;

use super::fighter::Fighter;
use super::rules::{Outcome, Winner};
use crate::puzzle::Mismatch;
use crate::text::{counted, joined};

/// A list longer than this is described by its first difference, not printed.
const SHOWN_WHOLE: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Claim {
    pub(super) winner: Winner,
    pub(super) rounds: Option<u64>,
    pub(super) survivors: Option<Vec<Fighter>>,
    pub(super) health: Option<Vec<u64>>,
}

impl Claim {
    pub(super) fn of(outcome: &Outcome) -> Self {
        let is_win = !outcome.survivors.is_empty();
        Self {
            winner: outcome.winner,
            rounds: Some(outcome.rounds),
            survivors: is_win.then(|| outcome.survivors.clone()),
            health: is_win.then(|| outcome.health.clone()),
        }
    }
}

pub(super) fn check(outcome: &Outcome, claim: &Claim) -> Result<(), Mismatch> {
    let mut differences = Vec::new();
    if claim.winner != outcome.winner {
        differences.push(format!(
            "`winner` is {}, not {}",
            outcome.winner.word(),
            claim.winner.word()
        ));
    }
    if let Some(rounds) = claim.rounds.filter(|&rounds| rounds != outcome.rounds) {
        differences.push(format!("`rounds` is {}, not {rounds}", outcome.rounds));
    }
    if let Some(survivors) =
        claim.survivors.as_ref().filter(|&claimed| *claimed != outcome.survivors)
    {
        let letters = |wall: &[Fighter]| {
            wall.iter().map(|fighter| fighter.profile().letter).collect::<Vec<_>>()
        };
        differences.push(compare(
            "survivors",
            &letters(&outcome.survivors),
            &letters(survivors),
            "",
        ));
    }
    if let Some(health) = claim.health.as_ref().filter(|&claimed| *claimed != outcome.health) {
        differences.push(compare("health", &outcome.health, health, " "));
    }
    if differences.is_empty() { Ok(()) } else { Err(Mismatch::new(differences.join("; "))) }
}

fn compare<T: PartialEq + Display>(
    field: &str,
    right: &[T],
    claimed: &[T],
    separator: &str,
) -> String {
    if right.len().max(claimed.len()) <= SHOWN_WHOLE {
        let show = |items: &[T]| {
            if items.is_empty() { "empty".to_owned() } else { joined(items, separator) }
        };
        return format!("`{field}` is {}, not {}", show(right), show(claimed));
    }
    match right.iter().zip(claimed).enumerate().find(|(_, (right, claimed))| right != claimed) {
        Some((index, (right, claimed))) => {
            format!("`{field}` has {right} in place {}, not {claimed}", index + 1)
        }
        None => format!("`{field}` has {}, not {}", counted(right.len(), "place"), claimed.len()),
    }
}
