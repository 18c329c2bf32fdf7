//! Slips in finding a target.

use super::Faults;
use crate::puzzle::Shows;
use crate::puzzle::wall::faults::aim::{Choice, DiagonalDamage, Diagonals, Idle, Targets, Wrap};
use crate::puzzle::wall::faults::line::End;
use crate::puzzle::wall::faults::side::{PerSide, Side};

/// A slip may be in the code of either side, or in code that they share.
const SIDES: [&[Side]; 3] = [&Side::BOTH, &[Side::Vikings], &[Side::Saxons]];

const NO_DIAGONALS: Diagonals = Diagonals(&[]);
const LEFT_ONLY: Diagonals = Diagonals(&[&[-1]]);
const RIGHT_ONLY: Diagonals = Diagonals(&[&[1]]);

pub(super) fn add(faults: &mut Faults) {
    faults.shows = Shows::Published;
    diagonals(faults);
    targets(faults);
    faults.shows = Shows::HintOnly;
    rare_diagonals(faults);
    rare_targets(faults);
    bounds(faults);
    faults.shows = Shows::Extended;
    choices(faults);
}

fn diagonals(faults: &mut Faults) {
    for (diagonals, id, summary) in [
        (NO_DIAGONALS, "no-diagonal", "forgets diagonal blows"),
        (LEFT_ONLY, "diagonal-left-only", "strikes diagonally only to the left"),
        (RIGHT_ONLY, "diagonal-right-only", "strikes diagonally only to the right"),
    ] {
        faults.add(id, summary, move |rules| rules.aim.diagonals = PerSide::both(diagonals));
    }
    for (side, id, summary) in [
        (Side::Vikings, "no-viking-diagonal", "forgets the Vikings' diagonal blows"),
        (Side::Saxons, "no-saxon-diagonal", "forgets the Saxons' diagonal blows"),
    ] {
        faults.add(id, summary, move |rules| rules.aim.diagonals[side] = NO_DIAGONALS);
    }
    faults.add_forms(
        "diagonal-two-places",
        "lets a diagonal blow reach two places",
        [Diagonals(&[&[-1, 1, -2, 2]]), Diagonals(&[&[-1, 1], &[-2, 2]])],
        |rules, diagonals| rules.aim.diagonals = PerSide::both(diagonals),
    );
}

fn targets(faults: &mut Faults) {
    faults.add("nobody-idle", "lets every man strike the nearest enemy, however far", |rules| {
        rules.aim.idle = Idle::StrikesNearest;
    });
    faults.add(
        "weakest-of-three",
        "strikes the weakest enemy in reach, even when one is opposite",
        |rules| rules.aim.targets = Targets::OneOfThree,
    );
    faults.add(
        "strikes-all-three",
        "strikes the diagonal enemies as well as the one opposite",
        |rules| rules.aim.targets = Targets::AllThree,
    );
    faults.add(
        "blow-wraps",
        "sends a blow from beyond the left end to the man at the right end",
        |rules| rules.aim.wrap = Wrap::FacingMinusOne,
    );
}

fn rare_diagonals(faults: &mut Faults) {
    for side in Side::BOTH {
        faults.add_forms(
            &format!("{}-diagonal-one-way", side.id()),
            &format!("lets the {} strike diagonally in only one direction", side.name()),
            [LEFT_ONLY, RIGHT_ONLY],
            move |rules, diagonals| rules.aim.diagonals[side] = diagonals,
        );
    }
    for (damage, id, summary) in [
        (DiagonalDamage::Doubled, "diagonal-doubled", "counts a diagonal blow twice"),
        (DiagonalDamage::Halved, "diagonal-halved", "halves the damage of a diagonal blow"),
        (DiagonalDamage::OneLess, "diagonal-weaker", "takes 1 off a diagonal blow"),
        (DiagonalDamage::WithoutBonus, "diagonal-no-bonus", "gives a diagonal blow no bonus"),
    ] {
        faults.add(id, summary, move |rules| rules.aim.diagonal_damage = damage);
    }
}

fn rare_targets(faults: &mut Faults) {
    faults.add_forms(
        "diagonal-first",
        "looks for a diagonal enemy before the one opposite",
        [Targets::LeftmostOfThree, Targets::OneDiagonalOrFacing],
        |rules, targets| rules.aim.targets = targets,
    );
    faults.add_forms(
        "stale-target",
        "lets a man with no target strike the target of the man before him",
        [false, true],
        |rules, unarmed_men_aim| {
            rules.aim.idle = Idle::StrikesLastTarget;
            rules.aim.unarmed_men_aim |= unarmed_men_aim;
        },
    );
    faults.add(
        "negative-target-wraps",
        "lets a target's index below 0 count from the right end of the wall",
        |rules| rules.aim.wrap = Wrap::NegativePlaces,
    );
    faults.add("target-modulo", "takes a target's index modulo the length of the wall", |rules| {
        rules.aim.wrap = Wrap::Modulo;
    });
}

fn bounds(faults: &mut Faults) {
    for (end, which) in [(End::Left, "first"), (End::Right, "last")] {
        faults.add_forms(
            &format!("{which}-never-strikes"),
            &format!("never lets the {which} man of a wall strike"),
            SIDES,
            move |rules, sides| {
                for &side in sides {
                    rules.aim.end_that_never_strikes[side] = Some(end);
                }
            },
        );
    }
}

fn choices(faults: &mut Faults) {
    for (choice, id, summary) in [
        (Choice::Stronger, "strikes-stronger", "strikes the stronger of two diagonal enemies"),
        (
            Choice::IgnoresHealth,
            "ignores-health",
            "ignores health when it chooses between two diagonal enemies",
        ),
        (
            Choice::IgnoresEnds,
            "ignores-ends",
            "doesn't prefer the enemy nearer an end when their health is equal",
        ),
        (
            Choice::NearerTheMiddle,
            "prefers-middle",
            "prefers the enemy nearer the middle when their health is equal",
        ),
        (Choice::RightOnTie, "prefers-right", "takes the right one of two equal diagonal enemies"),
    ] {
        faults.add(id, summary, move |rules| rules.aim.choice = choice);
    }
    faults.add("strikes-both", "strikes both diagonal enemies", |rules| {
        rules.aim.targets = Targets::FacingOrBothDiagonals;
    });
}
