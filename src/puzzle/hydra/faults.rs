//! The known faults of programs for the hydra.

use std::sync::LazyLock;

use super::check::{HydraAnswer, HydraSolution};
use super::faulty_search::{HydraRules, Method, Strike, safe_ceiling};
use crate::hydra::{Hydra, Sword, VariantPlan};
use crate::puzzle::fault::Catalogue;
use crate::puzzle::{Answer, Fit, Form, KnownFaults, Shows};
use crate::text::grouped;

/// The most heads that a plain search is run for.
const MAX_HEADS: u64 = 50_000;

type Faults = Catalogue<HydraRules>;
type Reading = fn(&mut Hydra, u64);
type Ceiling = fn(&Hydra, u64) -> u64;

pub(super) static CATALOGUE: LazyLock<Faults> = LazyLock::new(|| {
    let mut faults = Faults::new("hydra");
    [moves, methods, readings, ceilings, limits, extended]
        .into_iter()
        .for_each(|add: fn(&mut Faults)| add(&mut faults));
    faults
});

fn keep_cuts(hydra: &mut Hydra, keep: impl Fn(u64) -> bool) {
    hydra.swords.retain(|&sword| !matches!(sword, Sword::Cut(cut) if !keep(cut)));
}

fn largest_cut(hydra: &Hydra) -> u64 {
    hydra.cuts().max().unwrap_or(0)
}

fn give_up(hydra: &mut Hydra, when: bool) {
    hydra.swords.retain(|_| !when);
}

fn moves(faults: &mut Faults) {
    for (id, summary, strike) in [
        ("regrows-first", "regrows the heads before the cut, not after it", Strike::RegrowsFirst),
        ("regrows-when-dead", "lets a hydra with no heads grow them back", Strike::RegrowsWhenDead),
        (
            "no-regrowth-after-bisector",
            "forgets the regrowth after the bisector",
            Strike::NoRegrowthAfterBisector,
        ),
        ("no-regrowth-after-cut", "regrows only after the bisector", Strike::NoRegrowthAfterCut),
        ("overkill", "kills with a sword that cuts more heads than there are", Strike::Overkill),
        (
            "borrows-from-regrowth",
            "allows too large a cut if the regrowth makes up for it",
            Strike::BorrowsFromRegrowth,
        ),
        ("dies-at-one", "counts a hydra with one head left as dead", Strike::DiesAtOne),
        ("halves-down", "halves an odd number of heads, rounding down", Strike::HalvesDown),
        ("halves-up", "halves an odd number of heads, rounding up", Strike::HalvesUp),
        ("must-halve", "always halves an even number of heads", Strike::MustHalve),
        (
            "must-shrink",
            "never makes a move that leaves more heads than before",
            Strike::MustShrink,
        ),
        ("no-first-move-kill", "misses a kill on the first move", Strike::NoFirstMoveKill),
    ] {
        faults.add(id, summary, move |it| it.strike = strike);
    }
}

fn methods(faults: &mut Faults) {
    for (id, summary, method) in [
        (
            "depth-first",
            "searches depth first, and prints the first plan that it finds",
            Method::DepthFirst,
        ),
        (
            "fewest-heads-first",
            "searches from the fewest heads, not from the fewest moves",
            Method::FewestHeadsFirst,
        ),
        ("greedy", "always takes the move that leaves the fewest heads", Method::Greedy),
        (
            "bisects-only-at-start",
            "never uses the bisector after another sword",
            Method::BisectsOnlyAtStart,
        ),
        ("bisects-once", "uses the bisector at most once", Method::BisectsOnce),
        ("never-twice-in-a-row", "never uses a sword twice in a row", Method::NeverTwiceInARow),
        ("one-sword-only", "never mixes swords in a plan", Method::OneSwordOnly),
    ] {
        faults.add(id, summary, move |it| it.method = method);
    }
    faults.add("plan-reversed", "prints its plan backwards", move |it| {
        it.prints = Some(|plan| plan.reverse())
    });
    faults.add("no-last-move", "leaves out the last move of its plan", move |it| {
        it.prints = Some(|plan| drop(plan.split_off(plan.len() - 1)))
    });
    faults.add("no-first-move", "leaves out the first move of its plan", move |it| {
        it.prints = Some(|plan| *plan = plan.split_off(1))
    });
    faults.add("repeats-once", "prints a repeated move only once", move |it| {
        it.prints = Some(Vec::dedup)
    });
}

fn readings(faults: &mut Faults) {
    let readings: [(&str, &str, Reading); 19] = [
        ("no-regrowth", "forgets the regrowth", |it, _| it.regrow = 0),
        ("regrowth-doubled", "regrows twice after each move", |it, _| it.regrow *= 2),
        ("regrowth-high", "regrows one head too many", |it, _| it.regrow += 1),
        ("regrowth-low", "regrows one head too few", |it, _| {
            it.regrow = it.regrow.saturating_sub(1)
        }),
        ("zero-regrowth-as-one", "takes a regrowth of 0 for 1", |it, _| {
            it.regrow = it.regrow.max(1)
        }),
        ("heads-and-regrowth-swapped", "swaps the heads and the regrowth", |it, _| {
            (it.heads, it.regrow) = (it.regrow.max(1), it.heads)
        }),
        ("no-bisector", "never uses the bisector", |it, _| {
            it.swords.retain(|&sword| sword != Sword::Bisector)
        }),
        ("always-has-bisector", "uses the bisector even when it has none", |it, _| {
            it.swords.push(Sword::Bisector)
        }),
        ("drops-weak-swords", "never uses a sword that cuts less than grows back", |it, _| {
            let (heads, regrow) = (it.heads, it.regrow);
            keep_cuts(it, |cut| cut >= regrow || cut == heads);
        }),
        (
            "drops-large-swords",
            "never uses a sword that is too large for the first move",
            |it, _| {
                let heads = it.heads;
                keep_cuts(it, |cut| cut <= heads);
            },
        ),
        (
            "drops-level-sword",
            "never uses a sword that cuts just what grows back, even to kill",
            |it, _| {
                let regrow = it.regrow;
                keep_cuts(it, |cut| cut != regrow);
            },
        ),
        ("drops-sword-one", "never uses the sword that cuts one", |it, _| {
            keep_cuts(it, |cut| cut != 1)
        }),
        ("largest-sword-only", "uses no fixed sword but the largest", |it, _| {
            let largest = largest_cut(it);
            keep_cuts(it, |cut| cut == largest);
        }),
        ("misses-first-sword", "misses the first sword of the list", |it, _| {
            drop(it.swords.drain(..it.swords.len().min(1)))
        }),
        ("misses-last-sword", "misses the last sword of the list", |it, _| {
            it.swords.truncate(it.swords.len().saturating_sub(1))
        }),
        ("always-impossible", "always answers `impossible`", |it, _| give_up(it, true)),
        ("gives-up-on-fast-regrowth", "gives up if the regrowth is at least the heads", |it, _| {
            give_up(it, it.regrow >= it.heads)
        }),
        (
            "gives-up-without-gain",
            "gives up if no sword cuts more than grows back, even if one kills at once",
            |it, _| give_up(it, largest_cut(it) <= it.regrow),
        ),
        ("gives-up-on-one-head", "gives up on a hydra with one head", |it, _| {
            give_up(it, it.heads == 1)
        }),
    ];
    for (id, summary, reads) in readings {
        faults.add(id, summary, move |it| it.reads = reads);
    }
}

fn ceilings(faults: &mut Faults) {
    let ceilings: [(&str, &str, Ceiling); 8] = [
        ("start", "the heads at the start", |it, _| it.heads),
        ("twice-start", "twice the heads at the start", |it, _| 2 * it.heads),
        ("ten-times-start", "ten times the heads at the start", |it, _| 10 * it.heads),
        ("largest-sword", "the heads or the largest sword", |it, _| it.heads.max(largest_cut(it))),
        ("start-plus-sword", "the heads plus the largest sword", |it, _| {
            it.heads + largest_cut(it)
        }),
        (
            "start-plus-sword-plus-regrowth",
            "the heads plus the largest sword plus the regrowth",
            |it, _| it.heads + largest_cut(it) + it.regrow,
        ),
        ("twice-largest", "twice the heads or twice the largest sword", |it, _| {
            2 * it.heads.max(largest_cut(it))
        }),
        ("start-plus-all-swords", "the heads plus all the swords", |it, _| {
            it.heads + it.cuts().sum::<u64>()
        }),
    ];
    for (id, above, ceiling) in ceilings {
        faults.add(&format!("ceiling-{id}"), &format!("never searches above {above}"), move |it| {
            it.ceiling = ceiling
        });
    }
    for limit in [100, 255, 500, 999, 1000, 1024, 1500, 2000] {
        let summary = format!("never searches above {} heads", grouped(limit));
        faults.add(&format!("max-heads-{limit}"), &summary, move |it| {
            it.limit = limit;
            it.ceiling = |_, limit| limit;
        });
    }
}

fn limits(faults: &mut Faults) {
    for limit in [5, 10, 20, 30, 50, 100, 255, 500] {
        let summary = format!("never finds a plan of over {limit} moves");
        faults.add(&format!("max-moves-{limit}"), &summary, move |it| it.max_moves = limit);
    }
    let limits: [(&str, [&str; 2], &[u64], Reading); 4] = [
        (
            "swords",
            ["reads only the first ", " swords"],
            &[2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 25],
            |it, limit| it.swords.truncate(limit as usize),
        ),
        ("cut", ["can't read a sword that cuts over ", ""], &[9, 99, 255, 999], |it, limit| {
            keep_cuts(it, |cut| cut <= limit)
        }),
        ("regrowth", ["can't read a regrowth of over ", ""], &[9, 99, 255, 999], |it, limit| {
            give_up(it, it.regrow > limit)
        }),
        ("start", ["can't start from over ", " heads"], &[99, 255, 999], |it, limit| {
            give_up(it, it.heads > limit)
        }),
    ];
    for (id, [before, after], values, reads) in limits {
        for &limit in values {
            faults.add(
                &format!("max-{id}-{limit}"),
                &format!("{before}{limit}{after}"),
                move |it| (it.limit, it.reads) = (limit, reads),
            );
        }
    }
}

fn extended(faults: &mut Faults) {
    faults.shows = Shows::Extended;
    faults.add("never-waits", "never uses `wait`", move |it| {
        it.reads = |it, _| keep_cuts(it, |cut| cut > 0)
    });
    faults.add("no-regrowth-after-wait", "forgets the regrowth after `wait`", move |it| {
        it.strike = Strike::NoRegrowthAfterWait
    });
    faults.add("wait-as-bisector", "takes a cut of 0 for the bisector", move |it| {
        it.reads = |it, _| {
            it.swords
                .iter_mut()
                .filter(|it| **it == Sword::Cut(0))
                .for_each(|it| *it = Sword::Bisector)
        }
    });
    faults.add("max-start-1000", "can't start from over 1,000 heads", move |it| {
        it.reads = |it, _| give_up(it, it.heads > 1000)
    });
}

/// Each move on its own. `None` for a plan that no plain search could have made.
fn spelt_out(plan: &VariantPlan) -> Option<Vec<Sword>> {
    let moves = plan
        .runs()
        .flat_map(|(sword, count)| std::iter::repeat_n(sword.standard(), count as usize));
    (plan.moves() <= u128::from(32 * MAX_HEADS)).then(|| moves.collect())?
}

impl HydraSolution<'_> {
    /// The hydra, and the plan that a program with `rules` prints for it.
    fn faulty_plan(&self, rules: &HydraRules) -> Option<(Hydra, Option<Vec<Sword>>)> {
        let hydra = self.hydra.standard().filter(|hydra| safe_ceiling(hydra) <= MAX_HEADS)?;
        let right = self.some_plan().as_ref().and_then(spelt_out);
        if rules.is_harmless(&hydra, right.as_deref()) {
            return Some((hydra, right));
        }
        let plan = match (rules.search(&hydra), right) {
            (Some(plan), Some(right)) if is_as_good(rules, &hydra, &plan, &right) => Some(right),
            (plan, _) => plan,
        };
        Some((hydra, plan))
    }
}

/// Whether a program that found `plan` could have found `other` in its place.
fn is_as_good(rules: &HydraRules, hydra: &Hydra, plan: &[Sword], other: &[Sword]) -> bool {
    plan == other
        || (rules.finds_any_shortest() && plan.len() == other.len() && rules.allows(hydra, other))
}

impl HydraSolution<'_> {
    fn faulty_answer(&self, changes: &[Form]) -> Option<Box<dyn Answer>> {
        let plan = self.faulty_plan(&CATALOGUE.rules(changes))?.1.map(|moves| {
            let mut plan = VariantPlan::default();
            moves.into_iter().for_each(|sword| plan.push(sword.into(), 1));
            plan
        });
        Some(Box::new(HydraAnswer::only(plan)))
    }

    fn could_answer(&self, changes: &[Form], answer: &dyn Answer) -> Option<bool> {
        let rules = &CATALOGUE.rules(changes);
        let (hydra, plan) = self.faulty_plan(rules)?;
        Some(match (plan, answer.typed::<HydraAnswer>().plan.as_ref().map(spelt_out)) {
            (None, None) => true,
            (Some(plan), Some(Some(given))) => {
                is_as_good(rules, &hydra, &plan, &given) || rules.could_print(&hydra, &plan, given)
            }
            _ => false,
        })
    }
}

impl KnownFaults for HydraSolution<'_> {
    fn faulty_answers(&self, changes: &[Form]) -> Option<Vec<Box<dyn Answer>>> {
        Some(vec![self.faulty_answer(changes)?])
    }

    fn fit(&self, changes: &[Form], answer: &dyn Answer) -> Fit {
        match self.could_answer(changes, answer) {
            Some(true) => Fit::Exact,
            Some(false) => Fit::No,
            None => Fit::Unknown,
        }
    }

    fn cost(&self) -> u64 {
        100
    }
}
