//! Finding the known faults, alone or in pairs, that explain some answers.
//!
//! The work is bounded in steps and not in seconds, so that a report is the same on any machine.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::evidence::{Clue, Evidence};
use crate::puzzle::{Fault, Fit, Form, Kind, Scope};

/// The most steps that are spent on ruling out one list of suspects.
const MAX_WORK: u64 = 300_000_000;

/// The most steps that are spent on choosing the faults from which pairs are made.
const MAX_WORK_ON_LEADS: u64 = 8_000_000;
const MAX_LEADS: usize = 8;
/// This many are ranked again on a wider sample. Small setups alone favour limits on size.
const SHORTLIST: usize = 64;

/// There are so many pairs that some would explain fewer wrong answers than this by chance.
const MIN_WRONG_FOR_A_PAIR: usize = 3;

/// One form of one fault, or of each of two.
#[derive(Clone)]
pub(in crate::judge) struct Suspect {
    pub(super) faults: Vec<&'static Fault>,
    pub(in crate::judge) changes: Vec<Form>,
    /// How many answers it allows only among others. The fewer, the more specific it is.
    open: usize,
    /// How many wrong answers it is known to allow.
    explained: usize,
}

impl Suspect {
    fn single(fault: &'static Fault, form: Form) -> Self {
        Self { faults: vec![fault], changes: vec![form], open: 0, explained: 0 }
    }

    fn with(&self, other: &Self) -> Self {
        Self {
            faults: [&self.faults[..], &other.faults].concat(),
            changes: [&self.changes[..], &other.changes].concat(),
            open: 0,
            explained: 0,
        }
    }

    /// `None` if it can't have given one of the answers.
    fn tested_on(mut self, clues: &[&Clue<'_>]) -> Option<Self> {
        for clue in clues {
            match clue.fit(&self.changes) {
                Fit::No => return None,
                Fit::Unknown => continue,
                Fit::Open => self.open += 1,
                Fit::Exact => {}
            }
            self.explained += usize::from(clue.is_wrong);
        }
        Some(self)
    }
}

pub(super) fn find(kind: Kind, scope: Scope, evidence: &Evidence<'_>) -> Vec<Suspect> {
    let mut singles = Vec::new();
    for fault in kind.nameable_faults(scope) {
        singles.extend(fault.forms.iter().map(|&form| Suspect::single(fault, form)));
    }
    let clues: Vec<_> = evidence.clues.iter().collect();
    // Any fault may leave a few answers open, as when its battle ends in a draw.
    let slack = clues.len() / 8;

    let mut found = survivors(singles.clone(), &clues, evidence.wrong);
    let has_specific = found.iter().any(|suspect| suspect.open <= slack);
    if !has_specific && evidence.wrong >= MIN_WRONG_FOR_A_PAIR {
        let mut pairs = pairs(&singles, &clues, evidence.wrong);
        // A pair says more, so it must fit clearly better than any one fault.
        pairs.retain(|pair| found.iter().all(|single| pair.open + slack < single.open));
        if !pairs.is_empty() {
            found = pairs;
        }
    }

    found.sort_by_key(|suspect| {
        let forms: usize = suspect.faults.iter().map(|fault| fault.forms.len()).sum();
        (suspect.open, forms)
    });
    let fewest_open = found.first().map_or(0, |best| best.open);
    // Two faults that give the same answers still differ a little in which battles are drawn.
    found.retain(|suspect| suspect.open <= fewest_open + clues.len().div_ceil(32));
    found
}

/// Those that no clue rules out, and that explain most of the `wrong` answers.
fn survivors(mut suspects: Vec<Suspect>, mut clues: &[&Clue<'_>], wrong: usize) -> Vec<Suspect> {
    let mut work = 0;
    // Most suspects fail on the first few clues, so the groups start small.
    let mut group_size = 1;
    while !clues.is_empty() && !suspects.is_empty() {
        let (group, rest) = clues.split_at(group_size.min(clues.len()));
        work += suspects.len() as u64 * group.iter().map(|clue| clue.cost).sum::<u64>();
        if work > MAX_WORK {
            break;
        }
        suspects = suspects.into_par_iter().filter_map(|one| one.tested_on(group)).collect();
        clues = rest;
        group_size += 1 + group_size / 4;
    }
    suspects.retain(|suspect| 2 * suspect.explained > wrong);
    suspects
}

/// The pairs that fit. One of each is a lead: a fault that comes near to fitting on its own.
fn pairs(singles: &[Suspect], clues: &[&Clue<'_>], wrong: usize) -> Vec<Suspect> {
    let sample = cheap_sample(clues, MAX_WORK_ON_LEADS / singles.len() as u64);
    let shortlist: Vec<Suspect> = leads(singles, &sample, SHORTLIST).into_iter().cloned().collect();
    let wide_sample = cheap_sample(clues, 2 * MAX_WORK_ON_LEADS / SHORTLIST as u64);
    let leads = leads(&shortlist, &wide_sample, MAX_LEADS);
    let of_lead = |(number, lead): (usize, &&Suspect)| {
        let mut pairs = Vec::new();
        for other in singles {
            let was_tried = leads[..number].iter().any(|earlier| earlier.changes == other.changes);
            if !was_tried && other.faults[0].id != lead.faults[0].id {
                pairs.push(lead.with(other));
            }
        }
        // What the lead can't explain is what tells its partners apart.
        let mut clues = clues.to_vec();
        clues[..sample.len()].sort_by_cached_key(|clue| clue.fit(&lead.changes) != Fit::No);
        survivors(pairs, &clues, wrong)
    };
    leads.par_iter().enumerate().flat_map_iter(of_lead).collect()
}

/// As many wrong and right answers as `work` pays for, with half of it for each.
fn cheap_sample<'c, 'e>(clues: &[&'c Clue<'e>], work: u64) -> Vec<&'c Clue<'e>> {
    let mut sample = Vec::new();
    for is_wrong in [true, false] {
        let mut spent = 0;
        for &clue in clues.iter().filter(|clue| clue.is_wrong == is_wrong) {
            if spent > work / 2 {
                break;
            }
            spent += clue.cost;
            sample.push(clue);
        }
    }
    sample
}

/// The faults that explain the most wrong answers, less the right answers that they would spoil.
fn leads<'s>(singles: &'s [Suspect], sample: &[&Clue<'_>], most: usize) -> Vec<&'s Suspect> {
    let merit = |single: &Suspect| {
        let mut merit = 0;
        for clue in sample {
            merit += match (clue.is_wrong, clue.fit(&single.changes)) {
                (true, Fit::Exact) => 2,
                (true, Fit::Open) => 1,
                (false, Fit::No) => -2,
                _ => 0,
            };
        }
        merit
    };
    let mut ranked: Vec<(i32, _)> =
        singles.par_iter().map(|single| (merit(single), single)).collect();
    ranked.retain(|&(merit, _)| merit > 0);
    ranked.sort_by_key(|&(merit, _)| Reverse(merit));
    ranked.into_iter().take(most).map(|(_, single)| single).collect()
}
