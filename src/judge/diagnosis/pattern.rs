//! Finding a plain fact that every failure shares, and that most cases lack.

use super::Observation;
use crate::base::parallel;
use crate::base::text::{counted, grouped};
use crate::puzzle::{Fact, Kind};
use crate::results::Reason;

/// A fact is told only if failures at random would all have it less often than this.
const MAX_CHANCE: f64 = 1e-4;

/// A limit on a count is chosen to fit the failures, so it must be this much less likely.
const COUNT_PENALTY: f64 = 100.0;

/// Something that a case may have. The index is into its puzzle's facts.
#[derive(Clone, Copy)]
enum Condition {
    Has(usize),
    AtLeast(usize, u64),
    AtMost(usize, u64),
}

/// The sentence is true of all of `observations`.
pub(super) fn find(kind: Kind, observations: &[Observation<'_>]) -> Option<String> {
    let (passes, failures): (Vec<&Observation<'_>>, Vec<_>) =
        observations.iter().partition(|observation| observation.reason.is_none());
    let example = facts_of(failures.first()?)?;
    let shared = shared_conditions(&example, &failures)?;
    let counts = passes_without(&shared, &passes);

    let mut best = None;
    let mut least_chance = MAX_CHANCE.ln();
    for (condition, without) in shared.into_iter().zip(counts) {
        let mut chance = log_chance(failures.len(), passes.len() - without, passes.len());
        if !matches!(condition, Condition::Has(_)) {
            // Large cases meet more faults of any sort. A real limit fails most of those past it.
            if passes.len() - without > failures.len() {
                continue;
            }
            chance += COUNT_PENALTY.ln();
        }
        // A fact that most cases have says little about where to look.
        let is_common = 2 * without < observations.len();
        if chance < least_chance && !is_common {
            least_chance = chance;
            best = Some((condition, without));
        }
    }
    let (condition, without) = best?;

    let are_all_wrong = failures.iter().all(|failure| failure.reason == Some(Reason::Wrong));
    let failure = if are_all_wrong { "wrong answer" } else { "failure" };
    let kind = kind.name();
    let fact = condition.words(&example);
    let others = match without {
        1 => "the 1 case without that is right".to_owned(),
        _ => format!("all {} cases without that are right", grouped(without)),
    };
    Some(format!("every {failure} is on a {kind} case with {fact}; {others}"))
}

fn facts_of(observation: &Observation<'_>) -> Option<Vec<Fact>> {
    Some(observation.setup.solve().ok()?.facts())
}

/// `None` if a failure's facts can't be worked out.
fn shared_conditions(example: &[Fact], failures: &[&Observation<'_>]) -> Option<Vec<Condition>> {
    let mut shared = Vec::new();
    for (index, fact) in example.iter().enumerate() {
        match *fact {
            Fact::Has(_, true) => shared.push(Condition::Has(index)),
            Fact::Has(_, false) => {}
            Fact::Count { number, .. } => {
                shared.push(Condition::AtLeast(index, number));
                shared.push(Condition::AtMost(index, number));
            }
        }
    }
    for group in failures.chunks(1024) {
        for facts in parallel::map(group, |failure| facts_of(failure)) {
            let facts = facts?;
            shared = shared.into_iter().filter_map(|one| one.widened_to(&facts)).collect();
        }
    }
    Some(shared)
}

/// For each condition, how many of `passes` lack it.
fn passes_without(conditions: &[Condition], passes: &[&Observation<'_>]) -> Vec<usize> {
    let mut counts = vec![0; conditions.len()];
    for group in passes.chunks(1024) {
        let facts = parallel::filter_map(group, |pass| facts_of(pass));
        for (count, condition) in counts.iter_mut().zip(conditions) {
            *count += facts.iter().filter(|facts| !condition.holds(facts)).count();
        }
    }
    counts
}

/// The logarithm of the chance that `failures` cases, picked at random, all have a condition.
fn log_chance(failures: usize, passes_with: usize, passes: usize) -> f64 {
    let mut sum = 0.0;
    for left in 1..=failures {
        sum += ((passes_with + left) as f64 / (passes + left) as f64).ln();
    }
    sum
}

impl Condition {
    fn fact(self, facts: &[Fact]) -> Fact {
        match self {
            Self::Has(index) | Self::AtLeast(index, _) | Self::AtMost(index, _) => facts[index],
        }
    }

    fn holds(self, facts: &[Fact]) -> bool {
        match (self, self.fact(facts)) {
            (Self::AtLeast(_, least), Fact::Count { number, .. }) => number >= least,
            (Self::AtMost(_, most), Fact::Count { number, .. }) => number <= most,
            (_, fact) => matches!(fact, Fact::Has(_, true)),
        }
    }

    /// The narrowest condition that holds wherever this one does, and for `facts`.
    fn widened_to(self, facts: &[Fact]) -> Option<Self> {
        match (self, self.fact(facts)) {
            _ if self.holds(facts) => Some(self),
            (Self::AtLeast(index, _), Fact::Count { number, .. }) => {
                Some(Self::AtLeast(index, number))
            }
            (Self::AtMost(index, _), Fact::Count { number, .. }) => {
                Some(Self::AtMost(index, number))
            }
            _ => None,
        }
    }

    fn words(self, facts: &[Fact]) -> String {
        match (self, self.fact(facts)) {
            (Self::AtLeast(_, least), Fact::Count { noun, words, .. }) => {
                format!("at least {}{words}", counted(least, noun))
            }
            (Self::AtMost(_, most), Fact::Count { noun, words, .. }) => {
                format!("at most {}{words}", counted(most, noun))
            }
            (_, Fact::Has(words, _) | Fact::Count { words, .. }) => words.to_owned(),
        }
    }
}
