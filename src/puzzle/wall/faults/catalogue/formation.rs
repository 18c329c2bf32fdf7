//! Slips in reading the walls, lining them up and closing their ranks.

use super::Faults;
use crate::puzzle::Shows;
use crate::puzzle::wall::faults::line_up::LineUp;
use crate::puzzle::wall::faults::ranks::{Closing, Removal};
use crate::puzzle::wall::faults::side::{PerSide, Side};

pub(super) fn add(faults: &mut Faults) {
    faults.shows = Shows::Published;
    reading(faults);
    lining_up(faults);
    closing(faults);

    faults.shows = Shows::HintOnly;
    faults.add_forms(
        "max-length",
        "reads only the first fighters of a long wall",
        [5, 12, 15, 30, 40, 80, 200, 256],
        |rules, limit| rules.max_length = Some(limit),
    );
    rare_lining_up(faults);
    rare_closing(faults);

    faults.shows = Shows::Extended;
    faults.add("always-closes", "closes ranks even when told not to", |rules| {
        rules.ranks.closing = PerSide::both(Closing::Always);
    });
}

fn reading(faults: &mut Faults) {
    for limit in [8, 10, 16, 20, 25, 32, 50, 64, 100, 128, 255] {
        faults.add(
            &format!("max-length-{limit}"),
            &format!("reads only the first {limit} fighters of a wall"),
            move |rules| rules.max_length = Some(limit),
        );
    }
    for side in Side::BOTH {
        faults.add(
            &format!("{}-reversed", side.id()),
            &format!("turns the wall of the {} from right to left", side.name()),
            move |rules| rules.is_reversed[side] = true,
        );
    }
}

fn lining_up(faults: &mut Faults) {
    for (line_up, id, summary) in [
        (LineUp::RoundUp, "odd-man-left", "puts the odd man out on the left"),
        (
            LineUp::RoundUpIfLonger(Side::Vikings),
            "floor-long-vikings",
            "centres by floor division, which is off by one when the Vikings are longer",
        ),
        (
            LineUp::RoundUpIfLonger(Side::Saxons),
            "floor-long-saxons",
            "centres by floor division, which is off by one when the Saxons are longer",
        ),
        (
            LineUp::EachRoundsDown,
            "floor-each-side",
            "finds each side's offset by floor division, which is off by one for the longer wall",
        ),
        (
            LineUp::RoundToEven,
            "indent-rounds-to-even",
            "rounds the indent to the even number, as Python's `round` does, and not down",
        ),
        (
            LineUp::StrCenter,
            "indent-by-str-center",
            "rounds the indent up when the longer wall's length is odd, as Python's `center` does",
        ),
        (
            LineUp::HalfOfEach,
            "half-of-each",
            "centres by halving each wall's length, not their difference",
        ),
        (LineUp::Left, "lines-up-left", "lines the walls up at their left ends"),
        (LineUp::Right, "lines-up-right", "lines the walls up at their right ends"),
    ] {
        faults.add(id, summary, move |rules| rules.line_up = line_up);
    }
    faults.add("lines-up-once", "centres the walls only before the first round", |rules| {
        rules.lines_up_once = true;
    });
}

fn rare_lining_up(faults: &mut Faults) {
    let mut add = |id: &str, summary: &str, forms: &[LineUp]| {
        faults.add_forms(id, summary, forms.iter().copied(), |rules, form| rules.line_up = form);
    };
    add(
        "ceiling-each-side",
        "rounds each side's offset up, which is off by one for the shorter wall",
        &[LineUp::EachRoundsUp],
    );
    add(
        "indent-off-by-one",
        "indents the shorter wall one place too much or too little",
        &[LineUp::IndentOffBy(1), LineUp::IndentOffBy(-1)],
    );
    add("indents-longer", "indents the longer wall, not the shorter", &[LineUp::IndentsLonger]);
    add(
        "indents-one-side",
        "only ever indents the wall of one side",
        &[Side::BOTH.map(LineUp::IndentsOnly), Side::BOTH.map(LineUp::AlwaysIndents)].concat(),
    );
    add(
        "offset-not-negated",
        "adds the indent for the blows of both sides, where one side must subtract it",
        &Side::BOTH.map(LineUp::OffsetOf),
    );
}

fn closing(faults: &mut Faults) {
    faults.add("never-closes", "never closes ranks", |rules| {
        rules.ranks.closing = PerSide::both(Closing::Never);
    });
    for side in Side::BOTH {
        faults.add(
            &format!("only-{}-close", side.id()),
            &format!("closes only the {}' ranks", side.name()),
            move |rules| rules.ranks.closing[side.enemy()] = Closing::Never,
        );
    }
    faults.add_forms(
        "removes-one",
        "takes only one fallen man out of a wall in each round",
        [false, true],
        |rules, are_gaps| {
            rules.ranks.removal = Removal::OnlyTheFirst;
            rules.ranks.missed_men_are_gaps = are_gaps;
        },
    );
    faults.add(
        "removal-skips",
        "misses a fallen man who is next to another, and lets him fight on",
        |rules| rules.ranks.removal = Removal::SkipsTheNext,
    );
}

fn rare_closing(faults: &mut Faults) {
    faults.add(
        "removal-leaves-gap",
        "misses a fallen man who is next to another, and leaves him as a gap for a round",
        |rules| {
            rules.ranks.removal = Removal::SkipsTheNext;
            rules.ranks.missed_men_are_gaps = true;
        },
    );
    faults.add_forms(
        "removes-by-old-index",
        "takes out the fallen by indexes that each removal shifts, and so takes out the wrong men",
        [false, true],
        |rules, are_gaps| {
            rules.ranks.removal = Removal::ByOldPlaces;
            rules.ranks.missed_men_are_gaps = are_gaps;
        },
    );
}
