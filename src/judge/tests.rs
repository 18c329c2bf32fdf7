use std::collections::BTreeSet;

use rayon::prelude::*;

use super::fuzz::setups;
use crate::puzzle::{Fault, Fit, KINDS, Kind, Scope, Setup};

const PUBLISHED: Scope = Scope { extended: false, variants: false };
const EXTENDED: Scope = Scope { extended: true, variants: false };

/// Takes out of `faults` those that are wrong on `setup`.
fn catch(setup: &dyn Setup, faults: &mut Vec<&Fault>) {
    let solution = setup.solve().unwrap();
    faults.retain(|fault| !fault.is_caught_by(&*solution));
}

fn missed_by_default_fuzz(kind: Kind, scope: Scope, seed: u64) -> Vec<&'static str> {
    let mut faults: Vec<_> = kind.faults(scope).collect();
    for setup in setups(kind, scope, seed, 5000).flatten() {
        catch(&*setup, &mut faults);
        if faults.is_empty() {
            break;
        }
    }
    faults.iter().map(|fault| fault.id.as_str()).collect()
}

#[test]
fn every_known_fault_is_wrong_on_some_setup() {
    for &kind in KINDS {
        assert_eq!(missed_by_default_fuzz(kind, EXTENDED, 0), [""; 0]);
    }
}

#[test]
#[ignore = "slow"]
fn default_fuzz_finds_every_known_fault_under_ten_seeds() {
    let missed: Vec<_> = (0..10_u64)
        .into_par_iter()
        .flat_map_iter(|seed| {
            KINDS
                .iter()
                .flat_map(move |&kind| [PUBLISHED, EXTENDED].map(|scope| (kind, scope, seed)))
        })
        .map(|(kind, scope, seed)| (seed, scope.flags(), missed_by_default_fuzz(kind, scope, seed)))
        .filter(|(_, _, ids)| !ids.is_empty())
        .collect();
    assert_eq!(missed, []);
}

#[test]
fn each_fault_has_an_id_and_a_sentence_of_its_own() {
    for kind in KINDS {
        let faults = (kind.puzzle.faults)();
        assert_eq!(BTreeSet::from_iter(faults.iter().map(|fault| &fault.id)).len(), faults.len());
        assert_eq!(
            BTreeSet::from_iter(faults.iter().map(|fault| &fault.summary)).len(),
            faults.len()
        );
    }
}

#[test]
fn a_fault_explains_its_own_answers() {
    for &kind in KINDS {
        let some: Vec<_> = setups(kind, PUBLISHED, 1, 40).flatten().take(25).collect();
        for setup in some {
            let solution = setup.solve().unwrap();
            for fault in kind.nameable_faults(PUBLISHED) {
                for &form in &fault.forms {
                    for answer in solution.faulty_answers(&[form]).unwrap() {
                        let fit = solution.fit(&[form], &*answer);
                        assert_ne!(fit, Fit::No, "{} on {}", fault.id, setup.label());
                    }
                }
            }
        }
    }
}

#[test]
fn ordinary_hydras_reach_the_edges_of_the_published_range() {
    let requests = setups(Kind::named("hydra").unwrap(), PUBLISHED, 0, 5000)
        .flatten()
        .map(|setup| setup.request_text());
    let numbers: Vec<Vec<i64>> =
        requests.map(|line| line.split_whitespace().flat_map(str::parse).collect()).collect();
    let most = |of: fn(&Vec<i64>) -> i64| numbers.iter().map(of).max().unwrap();
    assert_eq!(
        [most(|line| line[0]), most(|line| line[1]), most(|line| -line.iter().min().unwrap())],
        [1000; 3]
    );
}
