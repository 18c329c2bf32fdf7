//! Holding an answer against how the battle really ended.

use std::fmt::Display;

use super::errata::erratum;
use super::log::Log;
use crate::base::data::Data;
use crate::base::diagnostic::Diagnostic;
use crate::base::rng::Rng;
use crate::base::text::{counted, grouped, joined};
use crate::engine::wall::{Battle, Letter, Outcome, Winner};
use crate::puzzle::{Answer, Author, Expect, Mismatch, Solution, Solve};

/// A list longer than this is described by its first difference, not printed.
const MAX_SHOWN_WHOLE: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct WallAnswer {
    pub(super) winner: Winner,
    pub(super) rounds: Option<u64>,
    pub(super) survivors: Option<Vec<Letter>>,
    pub(super) health: Option<Vec<u64>>,
    pub(super) log: Option<Log>,
}

impl WallAnswer {
    pub(super) fn of(outcome: &Outcome) -> Self {
        let is_win = !outcome.survivors.is_empty();
        Self {
            winner: outcome.winner,
            rounds: Some(outcome.rounds),
            survivors: is_win.then(|| outcome.survivors.clone()),
            health: is_win.then(|| outcome.health.clone()),
            log: None,
        }
    }

    pub(super) fn only(winner: Winner) -> Self {
        Self { winner, rounds: None, survivors: None, health: None, log: None }
    }

    /// For each field that differs from `outcome`, what this says and what is right. The log is
    /// not among them.
    pub(super) fn differences(&self, outcome: &Outcome) -> Vec<[String; 2]> {
        let mut found = Vec::new();
        if self.winner != outcome.winner {
            found.push([self.winner, outcome.winner].map(|it| format!("`winner: {}`", it.word())));
        }
        if let Some(rounds) = self.rounds.filter(|&rounds| rounds != outcome.rounds) {
            found.push([rounds, outcome.rounds].map(|rounds| format!("`rounds: {rounds}`")));
        }
        if let Some(survivors) = self.survivors.as_ref().filter(|&it| *it != outcome.survivors) {
            let [given, right] = [survivors, &outcome.survivors]
                .map(|wall| wall.iter().map(|letter| letter.char()).collect::<Vec<_>>());
            found.push(compare("survivors", [&given, &right], ""));
        }
        if let Some(health) = self.health.as_ref().filter(|&it| *it != outcome.health) {
            found.push(compare("health", [health, &outcome.health], " "));
        }
        found
    }
}

fn compare<T: PartialEq + Display>(field: &str, lists: [&[T]; 2], separator: &str) -> [String; 2] {
    let difference = lists[0].iter().zip(lists[1]).position(|(given, right)| given != right);
    let is_short = lists.iter().all(|list| list.len() <= MAX_SHOWN_WHOLE);
    lists.map(|list| match difference {
        _ if list.is_empty() => format!("`{field}: []`"),
        _ if is_short => format!("`{field}: {}`", joined(list, separator)),
        Some(index) => format!("{} in place {} of `{field}`", list[index], index + 1),
        None => format!("{} in `{field}`", counted(list.len(), "place")),
    })
}

fn ending_differs(differences: &[[String; 2]], author: Author) -> String {
    let [given, right] = [0, 1].map(|at| joined(differences.iter().map(|pair| &pair[at]), " and "));
    format!("{} {given}, but the right answer has {right}", author.says())
}

pub(super) struct WallSolution<'b> {
    pub(super) battle: &'b Battle,
    pub(super) outcome: Outcome,
}

impl WallSolution<'_> {
    /// `old` if it is right, so that its spelling stays. Otherwise as many right rounds.
    fn log_in_place_of(&self, old: &Log) -> Log {
        match old.first_slip(self.battle) {
            None => old.clone(),
            Some(_) => Log::of(self.battle, old.rounds.len()),
        }
    }
}

impl Solve for Battle {
    fn solve(&self) -> Result<Box<dyn Solution + '_>, Diagnostic> {
        Ok(Box::new(WallSolution { battle: self, outcome: self.fight() }))
    }
}

impl Solution for WallSolution<'_> {
    fn pick(&self, _: Rng) -> Box<dyn Answer> {
        Box::new(WallAnswer::of(&self.outcome))
    }

    fn check(&self, answer: &dyn Answer, author: Author) -> Result<(), Mismatch> {
        let answer: &WallAnswer = answer.typed();
        let slip = answer.log.as_ref().and_then(|log| log.first_slip(self.battle));
        let differences = answer.differences(&self.outcome);
        let mut mismatch = match slip {
            None if differences.is_empty() => return Ok(()),
            None => {
                let mut message = ending_differs(&differences, author);
                if let Some(log) = answer.log.as_ref().filter(|log| !log.rounds.is_empty()) {
                    message +=
                        &format!("; the log is right, to round {}", grouped(log.rounds.len()));
                }
                Mismatch { message, detail: None }
            }
            Some(slip) => {
                let mut mismatch = slip.mismatch(self.battle);
                if !differences.is_empty() {
                    mismatch.message +=
                        &format!("; also, {}", ending_differs(&differences, author));
                }
                mismatch
            }
        };
        if let Some(erratum) = erratum(self.battle, answer) {
            mismatch.message += &format!("; {erratum}");
        }
        Err(mismatch)
    }

    fn expectation(&self, _: Rng, old: Option<&Expect>) -> Expect {
        let mut answer = WallAnswer::of(&self.outcome);
        if let Some(old) = old.map(|old| old.answer.typed::<WallAnswer>()) {
            answer.rounds = old.rounds.and(answer.rounds);
            answer.survivors = old.survivors.as_ref().and(answer.survivors);
            answer.health = old.health.as_ref().and(answer.health);
            answer.log = old.log.as_ref().map(|log| self.log_in_place_of(log));
        }
        let is_word = old.is_some_and(|old| !old.is_mapping);
        let spelling = if is_word { Data::word(answer.winner.word()) } else { answer.write() };
        Expect::spelt(answer, spelling)
    }
}
