//! The known faults of programs for the grid, and the answers that they lead to.

mod catalogue;
mod compass;
mod flip;
mod ring;
mod rules;
mod search;
mod step;
#[cfg(test)]
mod tests;
mod walk;

pub(super) use catalogue::CATALOGUE;
use walk::FaultyWalk;

use super::check::{GridAnswer, GridSolution};
use crate::puzzle::{Answer, Fit, Form, KnownFaults};

/// Each answer is a whole map, so not all the ends of a long walk are listed.
const MAX_ENDS_LISTED: usize = 8;

impl KnownFaults for GridSolution<'_> {
    fn faulty_answers(&self, changes: &[Form]) -> Option<Vec<Box<dyn Answer>>> {
        let rules = CATALOGUE.rules(changes);
        let walk = FaultyWalk::new(&rules, &self.setup.walk);
        let mut ends = walk.ends()?;
        // Those that may be right come first, so that they are kept.
        ends.sort_by_key(|&end| self.ends.binary_search(&walk.printed_at(end)).is_err());
        ends.truncate(MAX_ENDS_LISTED);

        let mut answers: Vec<Box<dyn Answer>> = Vec::new();
        for end in ends {
            for map in walk.printed_maps(end) {
                answers.push(Box::new(self.setup.answer(map)));
            }
        }
        Some(answers)
    }

    fn fit(&self, changes: &[Form], answer: &dyn Answer) -> Fit {
        let rules = CATALOGUE.rules(changes);
        if rules.search.is_contradictory() {
            return Fit::No;
        }
        let walk = FaultyWalk::new(&rules, &self.setup.walk);
        let Some(ends) = walk.ends() else { return Fit::Unknown };
        for map in &answer.typed::<GridAnswer>().maps {
            let Some(&end) = ends.iter().find(|&&end| walk.printed_at(end) == map.player) else {
                return Fit::No;
            };
            if !walk.printed_maps(end).contains(map) {
                return Fit::No;
            }
        }
        let is_true_tie = ends == self.ends;
        if rules.is_vague() && ends.len() > 1 && !is_true_tie { Fit::Open } else { Fit::Exact }
    }

    fn cost(&self) -> u64 {
        let walk = &self.setup.walk;
        // Each step is taken from about as many cells as the right walk can end in.
        let steps = (walk.directions.len() * self.ends.len()).min(walk::MAX_STEPS);
        (25 + 25 * walk.directions.len() + 10 * steps + walk.map.walls.len() / 4) as u64
    }
}
