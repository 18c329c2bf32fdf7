//! Slips in the order of blows, and in what they do to a man.

use super::Faults;
use crate::puzzle::Shows;
use crate::puzzle::wall::faults::gift::Gift;
use crate::puzzle::wall::faults::rules::{Between, Order, Rules};
use crate::puzzle::wall::faults::side::Side;
use crate::puzzle::wall::faults::wounds::Total;

pub(super) fn add(faults: &mut Faults) {
    faults.shows = Shows::Published;
    for side in Side::BOTH {
        one_side_first(faults, side);
    }
    wounds(faults);
    faults.shows = Shows::HintOnly;
    rare_orders(faults);
    rare_wounds(faults);
}

/// What a man loses when he is struck down before his own turn.
#[derive(Clone, Copy)]
enum Loses {
    Blow,
    Bonus,
    BlowAndBonus,
}

fn take_turns(rules: &mut Rules, order: Order, loses: Loses) {
    rules.order = order;
    if let Loses::Blow | Loses::BlowAndBonus = loses {
        rules.aim.falling_men_are_idle = true;
    }
    if let Loses::Bonus | Loses::BlowAndBonus = loses {
        for gift in Gift::BONUSES {
            rules.gifts[gift].falling_give = false;
        }
    }
}

fn one_side_first(faults: &mut Faults, first: Side) {
    let wall_by_wall = |between| Order::WallByWall { first, between };
    faults.add_forms(
        &format!("{}-first", first.id()),
        &format!(
            "lets the {} strike first, so that fallen {} don't strike back",
            first.name(),
            first.enemy().name()
        ),
        [
            (wall_by_wall(Between::Nothing), Loses::BlowAndBonus),
            (wall_by_wall(Between::Nothing), Loses::Blow),
            (wall_by_wall(Between::CloseRanks), Loses::BlowAndBonus),
            (wall_by_wall(Between::CloseRanksAndLineUp), Loses::BlowAndBonus),
            (Order::ManByMan { first }, Loses::BlowAndBonus),
            (Order::ManByMan { first }, Loses::Blow),
        ],
        |rules, (order, loses)| take_turns(rules, order, loses),
    );
}

fn rare_orders(faults: &mut Faults) {
    let mut forms = Vec::new();
    for first in Side::BOTH {
        forms.push((Order::PlaceByPlace { first }, Loses::BlowAndBonus));
        forms.push((Order::PlaceByPlace { first }, Loses::Blow));
    }
    faults.add_forms(
        "man-by-man",
        "lands the blows one at a time along the wall, so that a man can fall before he strikes",
        forms,
        |rules, (order, loses)| take_turns(rules, order, loses),
    );
    faults.add_forms(
        "bonus-falls-first",
        "drops a bonus in the round when its giver falls",
        Side::BOTH,
        |rules, first| {
            take_turns(rules, Order::WallByWall { first, between: Between::Nothing }, Loses::Bonus);
        },
    );
    faults.add(
        "aims-past-the-falling",
        "lands each blow at once, so that a man turns away from an enemy who has just fallen",
        |rules| rules.order = Order::ManByMan { first: Side::Vikings },
    );
}

fn wounds(faults: &mut Faults) {
    faults.add_forms(
        "last-blow-only",
        "counts only the last of several blows on one man",
        [false, true],
        |rules, unarmed_men_aim| {
            rules.wounds.total = Total::Last;
            rules.aim.unarmed_men_aim |= unarmed_men_aim;
        },
    );
    faults.add("wounds-heal", "restores the health of a man who is not hurt in a round", |rules| {
        rules.wounds.unhurt_men_recover = true;
    });
    faults.add("shared-health", "keeps one health for all the men of one letter", |rules| {
        rules.wounds.shares_health = true;
    });
    faults.add("stands-at-zero", "lets a man fight on with 0 health", |rules| {
        rules.wounds.falls_at = -1;
    });
    faults.add("falls-at-one", "lets a man fall with 1 health left", |rules| {
        rules.wounds.falls_at = 1;
    });
}

fn rare_wounds(faults: &mut Faults) {
    faults.add_forms(
        "first-blow-only",
        "counts only the first of several blows on one man",
        [false, true],
        |rules, unarmed_men_aim| {
            rules.wounds.total = Total::First;
            rules.aim.unarmed_men_aim |= unarmed_men_aim;
        },
    );
    faults.add(
        "largest-blow-only",
        "counts only the largest of several blows on one man",
        |rules| {
            rules.wounds.total = Total::Largest;
        },
    );
    faults.add_forms(
        "blows-never-cleared",
        "never clears the total of the blows, so that they land again in each later round",
        [Total::KeptByMan, Total::KeptByPlace],
        |rules, total| rules.wounds.total = total,
    );
}
