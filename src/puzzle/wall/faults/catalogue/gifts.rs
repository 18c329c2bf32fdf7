//! Slips that any gift can have.
//!
//! One helper often serves several gifts, so each slip is listed for each gift, for both bonuses
//! and for all three gifts.

use super::Faults;
use crate::puzzle::Shows;
use crate::puzzle::wall::faults::gift::{Beyond, Gift, GiftRule, Memory, Reach};
use crate::puzzle::wall::faults::line::End;

/// Gifts that share a slip.
struct Group {
    gifts: &'static [Gift],
    id: &'static str,
    /// What a sentence calls the gifts, and one who gives them.
    name: &'static str,
    giver: &'static str,
}

const GROUPS: [Group; 5] = [
    Group { gifts: &[Gift::Skald], id: "skald", name: "the skald's bonus", giver: "skald" },
    Group { gifts: &[Gift::Noble], id: "noble", name: "the noble's bonus", giver: "noble" },
    Group {
        gifts: &[Gift::Priest],
        id: "priest",
        name: "the priest's protection",
        giver: "priest",
    },
    Group { gifts: &Gift::BONUSES, id: "bonuses", name: "each bonus", giver: "giver" },
    Group { gifts: &Gift::ALL, id: "gifts", name: "each bonus and protection", giver: "giver" },
];

impl Group {
    fn add(&self, faults: &mut Faults, id: &str, summary: &str, change: fn(&mut GiftRule)) {
        self.add_forms(faults, id, summary, &[change]);
    }

    fn add_forms(
        &self,
        faults: &mut Faults,
        id: &str,
        summary: &str,
        changes: &[fn(&mut GiftRule)],
    ) {
        let gifts = self.gifts;
        let id = format!("{}-{id}", self.id);
        faults.add_forms(&id, summary, changes.iter().copied(), move |rules, change| {
            for &gift in gifts {
                change(&mut rules.gifts[gift]);
            }
        });
    }
}

pub(super) fn add(faults: &mut Faults) {
    for group in &GROUPS {
        faults.shows = Shows::Published;
        amounts(faults, group);
        reach(faults, group);
        memory(faults, group);
        faults.shows = Shows::HintOnly;
        ends(faults, group);
        timing(faults, group);
        faults.shows = Shows::Extended;
        let Group { giver, id, .. } = group;
        let summary = match group.gifts {
            [_] => format!("lets a fallen {giver} keep giving his gift in open ranks"),
            _ => format!("lets the fallen keep giving their {id} in open ranks"),
        };
        group.add(faults, "fallen-gives", &summary, |rule| rule.fallen_give = true);
    }
}

fn amounts(faults: &mut Faults, group: &Group) {
    let Group { name, giver, .. } = group;
    group.add(faults, "forgotten", &format!("forgets {name}"), |rule| rule.amount = 0);
    group.add(faults, "doubled", &format!("doubles {name}"), |rule| rule.amount = 2);

    let summary = format!("counts {name} twice between two {giver}s");
    group.add(faults, "adds-up", &summary, |rule| rule.adds_up = true);

    let summary = format!("gives {name} only between two {giver}s");
    group.add(faults, "needs-two", &summary, |rule| rule.min_givers = 2);
}

fn reach(faults: &mut Faults, group: &Group) {
    let name = group.name;
    let summary = format!("gives {name} only to the man on his left");
    group.add(faults, "left-only", &summary, |rule| rule.reach = Reach::Places(&[1]));

    let summary = format!("gives {name} only to the man on his right");
    group.add(faults, "right-only", &summary, |rule| rule.reach = Reach::Places(&[-1]));

    let summary = format!("lets {name} reach two places");
    group.add(faults, "two-places", &summary, |rule| rule.reach = Reach::Places(&[-2, -1, 1, 2]));

    let mut forms: Vec<fn(&mut GiftRule)> = vec![|rule| rule.reach = Reach::WholeWall];
    if group.gifts.contains(&Gift::Priest) {
        // Only a priest can use his own gift.
        forms.push(|rule| {
            rule.reach = Reach::WholeWall;
            rule.gives_to_himself = true;
        });
    }
    let summary = format!("lets {name} reach along the whole wall");
    group.add_forms(faults, "whole-wall", &summary, &forms);

    let summary = format!("lets {name} wrap from the right end to the left end");
    group.add(faults, "wraps", &summary, |rule| rule.beyond_left_end = Beyond::OtherEnd);
}

fn memory(faults: &mut Faults, group: &Group) {
    let Group { name, giver, .. } = group;
    let summary = format!("works out {name} only once, before the first round");
    group.add(faults, "fixed-at-start", &summary, |rule| rule.memory = Memory::FixedAtStart);

    let summary = format!("lets a man keep {name} after the {giver} has fallen");
    group.add(faults, "never-cleared", &summary, |rule| rule.memory = Memory::NeverCleared);

    let summary = format!("adds {name} again in each round");
    group.add(faults, "piles-up", &summary, |rule| rule.memory = Memory::AddedEachRound);
}

fn ends(faults: &mut Faults, group: &Group) {
    let Group { name, giver, .. } = group;
    let summary = format!("lets {name} wrap round both ends of the wall");
    group.add(faults, "wraps-both-ways", &summary, |rule| {
        rule.beyond_left_end = Beyond::OtherEnd;
        rule.beyond_right_end = Beyond::OtherEnd;
    });

    let summary = format!("gives {name} at an end of the wall, even with no {giver} there");
    let forms: [fn(&mut GiftRule); 3] = [
        |rule| {
            rule.beyond_left_end = Beyond::Giver;
            rule.beyond_right_end = Beyond::Giver;
        },
        |rule| rule.beyond_left_end = Beyond::Giver,
        |rule| rule.beyond_right_end = Beyond::Giver,
    ];
    group.add_forms(faults, "free-at-ends", &summary, &forms);

    let summary = format!("misses {name} when the {giver} is the first man of the wall");
    group.add(faults, "not-from-first", &summary, |rule| {
        rule.end_that_gives_nothing = Some(End::Left);
    });

    let summary = format!("misses {name} when the {giver} is the last man of the wall");
    group.add(faults, "not-from-last", &summary, |rule| {
        rule.end_that_gives_nothing = Some(End::Right);
    });

    let summary = format!("keeps {name} from a man at an end of the wall");
    let forms: [fn(&mut GiftRule); 3] = [
        |rule| rule.ends_that_get_nothing = &[End::Left, End::Right],
        |rule| rule.ends_that_get_nothing = &[End::Left],
        |rule| rule.ends_that_get_nothing = &[End::Right],
    ];
    group.add_forms(faults, "not-to-ends", &summary, &forms);
}

fn timing(faults: &mut Faults, group: &Group) {
    let name = group.name;
    let summary = format!("works out {name} from the wall as it was before the ranks closed");
    let forms: [fn(&mut GiftRule); 2] = [
        |rule| rule.memory = Memory::FromBeforeClosing,
        |rule| {
            rule.memory = Memory::FromBeforeClosing;
            rule.falling_give = false;
        },
    ];
    group.add_forms(faults, "round-late", &summary, &forms);

    let summary = format!("leaves out {name} in the first round");
    group.add(faults, "not-in-first-round", &summary, |rule| rule.memory = Memory::FromEndOfRound);
}
