//! Telling a solver that tosses a coin from one that doesn't.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::fuzzer;
use crate::base::control::Control;
use crate::base::rng::Rng;
use crate::judge::stub::{Stub, on_one_thread, right};
use crate::judge::{FuzzResult, Fuzzer};
use crate::solver::{Question, Verdict};

/// A right answer to a tie, other than the one that [`right`] gives.
fn other_choice(question: &Question<'_>) -> Verdict {
    let solution = question.solution();
    let usual = right(question).answer.unwrap().write();
    let mut choices = (1..100).map(|seed| solution.pick(Rng::new(seed, 0)));
    Verdict::on(choices.find(|choice| choice.write() != usual).unwrap(), question)
}

/// It makes another choice just once, after `answers` answers.
fn varies_after(answers: usize) -> Stub {
    let given = AtomicUsize::new(0);
    Stub::new(move |question, _| {
        if given.fetch_add(1, Relaxed) == answers {
            other_choice(question)
        } else {
            right(question)
        }
    })
}

fn check_ties(solver: &Stub, is_strict: bool) -> FuzzResult {
    let control = Control::default();
    on_one_thread(|| Fuzzer { is_strict, ..fuzzer("grid", solver, &control) }.check_ties(1))
}

#[test]
fn one_other_choice_on_48_ties_is_enough() {
    for answers in [0, 1, 50, 95] {
        let result = check_ties(&varies_after(answers), false);
        assert!(matches!(result, FuzzResult::Passed { never_varies: false, .. }), "{answers}");
    }
    let result = check_ties(&varies_after(96), false);
    assert!(matches!(result, FuzzResult::Passed { never_varies: true, .. }));
}

#[test]
fn a_strict_check_waits_for_a_coin_that_is_seeded_from_the_clock() {
    let solver = varies_after(99);
    assert!(matches!(check_ties(&solver, true), FuzzResult::Passed { never_varies: false, .. }));
    assert_eq!(solver.setups_asked().len(), 100);
}
