//! Searches that don't find a shortest plan.

use super::super::method::{
    Algorithm, BisectorPlace, CutOrder, Follows, Method, Moment, Order, Overwrite, Takes,
};
use super::Faults;
use crate::puzzle::Shows;

const MOMENTS: [Moment; 2] = [Moment::Found, Moment::Taken];

/// For an algorithm in which the order only decides between the bisector and a cut of half.
const TIE_BREAKS: [Order; 2] = [
    Order::new(CutOrder::Listed, BisectorPlace::Last),
    Order::new(CutOrder::Listed, BisectorPlace::First),
];

pub(super) fn add(faults: &mut Faults) {
    faults.shows = Shows::Published;
    add_algorithms(
        faults,
        "depth-first",
        "searches depth first, and prints the first plan that it finds",
        depth_first(),
    );
    add_algorithms(
        faults,
        "fewest-heads-first",
        "searches from the fewest heads, not from the fewest moves",
        best_first(Takes::FewestHeads),
    );
    add_algorithms(
        faults,
        "greedy",
        "always takes the move that leaves the fewest heads",
        greedy(),
    );

    faults.shows = Shows::HintOnly;
    add_algorithms(
        faults,
        "heads-as-estimate",
        "searches from the least sum of moves and heads, not from the fewest moves",
        best_first(Takes::FewestHeadsPlusMoves),
    );
    add_algorithms(
        faults,
        "first-sword-that-fits",
        "always takes the first sword that fits, and never goes back to try another",
        first_that_fits(),
    );
    add_algorithms(
        faults,
        "parent-overwritten",
        "overwrites its record of how it reached a number of heads when it reaches it again",
        overwritten_parents(),
    );
    add_algorithms(
        faults,
        "seen-before-regrowth",
        "marks the heads after regrowth as seen, but looks up the heads before regrowth",
        Order::USUAL.map(|order| Algorithm {
            order,
            looks_up_before_regrowth: true,
            ..Algorithm::default()
        }),
    );
    faults.add(
        "not-shortest",
        "prints a plan that kills, but not always a shortest one",
        |rules| {
            rules.method = Method::AnyPlan;
        },
    );
}

fn add_algorithms(
    faults: &mut Faults,
    id: &str,
    summary: &str,
    algorithms: impl IntoIterator<Item = Algorithm>,
) {
    faults.add_forms(id, summary, algorithms, |rules, algorithm| {
        rules.method = Method::Exact(algorithm);
    });
}

/// Recursion acts as a stack that marks a state when it is taken.
fn depth_first() -> Vec<Algorithm> {
    let mut algorithms = Vec::new();
    for marks_seen in MOMENTS {
        for sees_kill in MOMENTS {
            let stack =
                Algorithm { takes: Takes::Newest, marks_seen, sees_kill, ..Algorithm::default() };
            for order in Order::USUAL {
                algorithms.push(Algorithm { order, ..stack });
            }
        }
        for order in TIE_BREAKS {
            algorithms.push(Algorithm {
                takes: Takes::Newest,
                order,
                prefers_fewest_heads: true,
                marks_seen,
                ..Algorithm::default()
            });
        }
    }
    algorithms
}

fn best_first(takes: Takes) -> Vec<Algorithm> {
    let mut algorithms = Vec::new();
    for marks_seen in MOMENTS {
        for order in TIE_BREAKS {
            algorithms.push(Algorithm { takes, order, marks_seen, ..Algorithm::default() });
        }
    }
    algorithms
}

fn greedy() -> Vec<Algorithm> {
    let mut algorithms = Vec::new();
    for follows in [Follows::First, Follows::FirstUnseen] {
        for order in TIE_BREAKS {
            let prefers_fewest_heads = true;
            algorithms.push(Algorithm {
                order,
                prefers_fewest_heads,
                follows,
                ..Algorithm::default()
            });
        }
    }
    algorithms
}

fn first_that_fits() -> Vec<Algorithm> {
    let mut algorithms = Vec::new();
    for cuts in [CutOrder::Descending, CutOrder::Listed] {
        for bisector in [BisectorPlace::First, BisectorPlace::Last] {
            for sees_kill in MOMENTS {
                algorithms.push(Algorithm {
                    order: Order::new(cuts, bisector),
                    follows: Follows::First,
                    sees_kill,
                    ..Algorithm::default()
                });
            }
        }
    }
    algorithms
}

fn overwritten_parents() -> Vec<Algorithm> {
    let mut algorithms = Vec::new();
    for order in Order::USUAL {
        for (overwrite, sees_kill) in [
            (Overwrite::UntilTaken, Moment::Found),
            (Overwrite::UntilTaken, Moment::Taken),
            (Overwrite::Always, Moment::Found),
            (Overwrite::Always, Moment::Taken),
            (Overwrite::SwordOnly, Moment::Found),
            (Overwrite::ParentOnly, Moment::Found),
        ] {
            let overwrites = Some(overwrite);
            algorithms.push(Algorithm { order, overwrites, sees_kill, ..Algorithm::default() });
        }
    }
    algorithms
}
