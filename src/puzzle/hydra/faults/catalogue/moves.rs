//! Slips in what a move does.

use super::super::rules::{DeadAt, Half, Halvable, Timing, TooLarge};
use super::Faults;
use crate::puzzle::Shows;

pub(super) fn add(faults: &mut Faults) {
    regrowth(faults);
    cuts(faults);
    bisector(faults);
    death(faults);
}

fn regrowth(faults: &mut Faults) {
    faults.shows = Shows::Published;
    faults.add("regrows-first", "regrows the heads before the cut, not after it", |rules| {
        rules.regrowth.at_cut = Timing::Before;
        rules.regrowth.at_bisector = Timing::Before;
    });
    faults.add("no-regrowth-after-bisector", "forgets the regrowth after the bisector", |rules| {
        rules.regrowth.at_bisector = Timing::Never;
    });
    faults.add("no-regrowth-after-cut", "regrows only after the bisector", |rules| {
        rules.regrowth.at_cut = Timing::Never;
    });
    faults.add("regrows-twice-after-bisector", "regrows twice after the bisector", |rules| {
        rules.regrowth.at_bisector = Timing::Twice;
    });
    faults.add(
        "no-regrowth-after-first-move",
        "forgets the regrowth after the first move",
        |rules| {
            rules.regrowth.skips_first_move = true;
        },
    );

    faults.shows = Shows::Extended;
    faults.add("no-regrowth-after-wait", "forgets the regrowth after `wait`", |rules| {
        rules.regrowth.skips_wait = true;
    });

    faults.shows = Shows::HintOnly;
    faults.add(
        "regrows-before-fixed-sword",
        "regrows before a fixed sword, not after it",
        |rules| {
            rules.regrowth.at_cut = Timing::Before;
        },
    );
    faults.add("regrows-twice-after-cut", "regrows twice after a fixed sword", |rules| {
        rules.regrowth.at_cut = Timing::Twice;
    });
    faults.add("no-regrowth-at-one", "forgets the regrowth when one head is left", |rules| {
        rules.regrowth.skips_one_head = true;
    });
    faults.add_forms(
        "regrows-before-bisector",
        "adds the regrowth before it halves the heads, not after",
        [None, Some(Halvable::EvenBeforeRegrowth)],
        |rules, halvable| {
            rules.regrowth.at_bisector = Timing::Before;
            if let Some(halvable) = halvable {
                rules.halving.allowed_on = halvable;
            }
        },
    );
}

fn cuts(faults: &mut Faults) {
    faults.shows = Shows::Published;
    faults.add("overkill", "kills with a sword that cuts more heads than there are", |rules| {
        rules.cutting.too_large = TooLarge::Kills;
    });
    faults.add_forms(
        "borrows-from-regrowth",
        "allows too large a cut if the regrowth makes up for it",
        [TooLarge::Borrows, TooLarge::BorrowsDownToZero, TooLarge::BorrowsOrKills],
        |rules, too_large| rules.cutting.too_large = too_large,
    );

    faults.shows = Shows::HintOnly;
    faults.add("overkill-by-one", "kills with a sword that cuts one head too many", |rules| {
        rules.cutting.too_large = TooLarge::KillsIfOneOver;
    });
    faults.add("large-cut-waits", "allows too large a cut as a move that cuts nothing", |rules| {
        rules.cutting.too_large = TooLarge::CutsNothing;
    });
    faults.add_forms(
        "cut-and-regrowth-as-one",
        "cuts and regrows in one step, and only then looks at how many heads are left",
        [TooLarge::BorrowsDownToZero, TooLarge::BorrowsOrKills],
        |rules, too_large| {
            rules.cutting.too_large = too_large;
            rules.death.is_tested_after_regrowth = true;
        },
    );
    faults.add("cut-high", "cuts one head too many with a fixed sword", |rules| {
        rules.cutting.error = 1;
    });
    faults.add("cut-low", "cuts one head too few with a fixed sword", |rules| {
        rules.cutting.error = -1;
    });
}

fn bisector(faults: &mut Faults) {
    faults.shows = Shows::Published;
    faults.add_forms(
        "halves-down",
        "halves an odd number of heads, rounding down",
        // Some programs take care not to halve a single head.
        [0, 2],
        |rules, min_heads| {
            rules.halving.allowed_on = Halvable::Any;
            rules.halving.min_heads = rules.halving.min_heads.max(min_heads);
        },
    );
    faults.add_forms(
        "halves-up",
        "halves an odd number of heads, rounding up",
        [0, 2],
        |rules, min_heads| {
            rules.halving.allowed_on = Halvable::Any;
            rules.halving.leaves = Half::RoundedUp;
            rules.halving.min_heads = rules.halving.min_heads.max(min_heads);
        },
    );

    faults.shows = Shows::HintOnly;
    faults.add_forms(
        "halves-only-odd",
        "uses the bisector on odd numbers of heads, not on even ones",
        [0, 2],
        |rules, min_heads| {
            rules.halving.allowed_on = Halvable::Odd;
            rules.halving.min_heads = rules.halving.min_heads.max(min_heads);
        },
    );
    faults.add_forms(
        "evenness-of-wrong-number",
        "tests the wrong number for being even before it uses the bisector",
        [Halvable::MultipleOfFour, Halvable::EvenWithRegrowth, Halvable::EvenAtStart],
        |rules, halvable| rules.halving.allowed_on = halvable,
    );
    faults.add("never-halves-two", "never uses the bisector on two heads", |rules| {
        rules.halving.min_heads = 3;
    });
    faults.add_forms(
        "half-off-by-one",
        "leaves one head too many or too few with the bisector",
        [Half::OneMore, Half::OneFewer],
        |rules, half| rules.halving.leaves = half,
    );
    faults.add_forms(
        "bisector-cuts-two",
        "cuts two heads with the bisector, not half of them",
        [Halvable::Even, Halvable::Any],
        |rules, halvable| {
            rules.halving.allowed_on = halvable;
            rules.halving.leaves = Half::AllButTwo;
        },
    );
}

fn death(faults: &mut Faults) {
    faults.shows = Shows::Published;
    faults.add("regrows-when-dead", "lets a hydra with no heads grow them back", |rules| {
        rules.death.is_tested_after_regrowth = true;
    });
    faults.add_forms(
        "dies-at-one",
        "counts a hydra with one head left as dead",
        [DeadAt::ZeroOrOne, DeadAt::One],
        |rules, dead_at| rules.death.at = dead_at,
    );
    faults.add("no-first-move-kill", "misses a kill on the first move", |rules| {
        rules.death.is_missed_on_first_move = true;
    });

    faults.shows = Shows::HintOnly;
    faults.add(
        "dies-below-regrowth",
        "counts a hydra as dead if no more heads are left than would grow back",
        |rules| rules.death.at = DeadAt::UpToRegrowth,
    );
}
