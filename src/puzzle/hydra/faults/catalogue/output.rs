//! Slips in printing a plan that was found.

use super::super::printing::{BisectorName, CutName};
use super::Faults;
use crate::puzzle::Shows;

pub(super) fn add(faults: &mut Faults) {
    faults.shows = Shows::Published;
    faults.add("plan-reversed", "prints its plan backwards", |rules| {
        rules.printing.is_reversed = true;
    });
    faults.add("no-last-move", "leaves out the last move of its plan", |rules| {
        rules.printing.drops_last = true;
    });
    faults.add("no-first-move", "leaves out the first move of its plan", |rules| {
        rules.printing.drops_first = true;
    });
    faults.add("repeats-once", "prints a repeated move only once", |rules| {
        rules.printing.drops_repeats = true;
    });
    faults.add(
        "bisector-printed-as-half",
        "prints the bisector as a cut of half the heads",
        |rules| {
            rules.printing.bisector = BisectorName::CutOfHalf;
        },
    );

    faults.shows = Shows::HintOnly;
    faults.add_forms(
        "bisector-printed-as-number",
        "prints the bisector as a fixed sword, not as `/2`",
        [2, 1],
        |rules, cut| rules.printing.bisector = BisectorName::CutOf(cut),
    );
    faults.add("bisector-not-printed", "leaves the bisector out of its plan", |rules| {
        rules.printing.drops_bisector = true;
    });
    faults.add("first-move-twice", "prints the first move of its plan twice", |rules| {
        rules.printing.doubles_first = true;
    });
    faults.add("last-move-twice", "prints the last move of its plan twice", |rules| {
        rules.printing.doubles_last = true;
    });
    faults.add("only-first-move", "prints only the first move of its plan", |rules| {
        rules.printing.keeps_only_first = true;
    });
    faults.add("only-last-move", "prints only the last move of its plan", |rules| {
        rules.printing.keeps_only_last = true;
    });
    faults.add("prints-net-cut", "prints the change in heads, not the sword's cut", |rules| {
        rules.printing.cut = CutName::LessRegrowth;
    });
    faults.add("prints-heads", "prints the number of heads, not the sword's cut", |rules| {
        rules.printing.cut = CutName::HeadsBefore;
    });
    faults.add_forms(
        "prints-sword-index",
        "prints a sword's place in the list, not its cut",
        [0, 1],
        |rules, first| rules.printing.cut = CutName::PlaceFrom(first),
    );
    faults.add_forms(
        "prints-one-sword",
        "prints the same fixed sword, whichever it used",
        [CutName::LastListed, CutName::FirstListed],
        |rules, name| rules.printing.cut = name,
    );
}
