//! Slips of one gift: who gives it, who gets it, and how protection works.

use super::Faults;
use crate::puzzle::Shows;
use crate::puzzle::wall::faults::gift::Gift::{self, Noble, Priest, Skald};
use crate::puzzle::wall::faults::gift::Reach;
use crate::puzzle::wall::faults::letters::Letters;
use crate::puzzle::wall::faults::rules::Rules;
use crate::puzzle::wall::faults::wounds::{LeastLoss, ProtectionTime};

/// More than any man can be struck for in one round.
const FULL_PROTECTION: i32 = 100;

pub(super) fn add(faults: &mut Faults) {
    faults.shows = Shows::Published;
    missing_takers(faults);
    wrong_takers(faults);
    wrong_givers(faults);
    protection(faults);
    faults.shows = Shows::HintOnly;
    rare_givers(faults);
    rare_protection(faults);
}

fn missing_takers(faults: &mut Faults) {
    for (gift, takers, id, summary) in [
        (Skald, "J", "skald-skips-jarl", "gives a jarl no bonus from a skald"),
        (Skald, "B", "skald-skips-berserker", "gives a berserker no bonus from a skald"),
        (Skald, "C", "skald-skips-chieftain", "gives a chieftain no bonus from a skald"),
        (Skald, "M", "skald-skips-freeman", "gives a freeman no bonus from a skald"),
        (Priest, "P", "priest-skips-priest", "doesn't let a priest protect another priest"),
        (Priest, "E", "priest-skips-earl", "doesn't let a priest protect an earl"),
        (Priest, "K", "priest-skips-knight", "doesn't let a priest protect a knight"),
        (Priest, "W", "priest-skips-warrior", "doesn't let a priest protect a warrior"),
        (Priest, "F", "priest-skips-fyrd", "doesn't let a priest protect the fyrd"),
    ] {
        faults.add(id, summary, move |rules| rules.gifts[gift].takers.remove(takers));
    }
}

fn wrong_takers(faults: &mut Faults) {
    faults.add_forms(
        "noble-boosts-all",
        "gives the nobles' bonus to every Saxon, not only to warriors",
        [false, true],
        |rules, arms_priests| {
            rules.gifts[Noble].takers.add("EKFP");
            rules.gifts[Noble].reaches_unarmed = arms_priests;
        },
    );
    faults.add("noble-boosts-fyrd", "gives the nobles' bonus to the fyrd too", |rules| {
        rules.gifts[Noble].takers.add("F");
    });
    faults.add(
        "noble-boosts-fyrd-only",
        "gives the nobles' bonus to the fyrd, not to the warrior",
        |rules| rules.gifts[Noble].takers = Letters::of("F"),
    );
    faults.add(
        "bonus-to-noble",
        "gives the bonus to the noble, not to the warrior beside him",
        |rules| {
            rules.gifts[Noble].givers = Letters::of("W");
            rules.gifts[Noble].takers = Letters::of("KE");
        },
    );
    faults.add("priest-protects-himself", "lets a priest protect himself", |rules| {
        rules.gifts[Priest].gives_to_himself = true;
    });
    faults.add(
        "boosted-skald-strikes",
        "lets a skald strike when he stands beside a skald",
        |rules| rules.gifts[Skald].reaches_unarmed = true,
    );
    faults.add("empty-place-strikes", "lets the empty place beside a skald strike", |rules| {
        rules.aim.boosts_empty_places = true;
    });
}

fn add_giver(faults: &mut Faults, gift: Gift, giver: &'static str, id: &str, summary: &str) {
    faults.add(id, summary, move |rules| rules.gifts[gift].givers.add(giver));
}

fn wrong_givers(faults: &mut Faults) {
    for (gift, giver, id, summary) in [
        (Skald, "J", "jarl-boosts", "lets a jarl boost his neighbours, as a skald does"),
        (Skald, "C", "chieftain-boosts", "lets a chieftain boost his neighbours, as a skald does"),
        (
            Noble,
            "W",
            "bonus-beside-warrior",
            "gives a warrior his bonus beside another warrior too",
        ),
        (Noble, "P", "bonus-beside-priest", "gives a warrior his bonus beside a priest too"),
        (Priest, "E", "earl-protects", "lets an earl protect his neighbours, as a priest does"),
    ] {
        add_giver(faults, gift, giver, id, summary);
    }
    for (giver, id, summary) in [
        ("E", "no-bonus-beside-earl", "gives a warrior no bonus beside an earl"),
        ("K", "no-bonus-beside-knight", "gives a warrior no bonus beside a knight"),
    ] {
        faults.add(id, summary, move |rules| rules.gifts[Noble].givers.remove(giver));
    }
    faults.add(
        "skald-protects",
        "lets a skald protect his neighbours too, as a priest does",
        |rules| {
            rules.gifts[Priest].givers.add("S");
            rules.gifts[Priest].takers = Letters::ALL;
        },
    );
}

fn rare_givers(faults: &mut Faults) {
    for (giver, id, summary) in [
        ("E", "earl-boosts-all", "lets an earl boost every neighbour, not only warriors"),
        ("K", "knight-boosts-all", "lets a knight boost every neighbour, not only warriors"),
    ] {
        faults.add_forms(id, summary, [false, true], move |rules, arms_priests| {
            rules.gifts[Noble].give_to_all.add(giver);
            rules.gifts[Noble].reaches_unarmed = arms_priests;
        });
    }
    faults.add_forms(
        "noble-boosts-noble",
        "gives the nobles' bonus to a noble beside another noble too",
        ["K", "E", "KE"],
        |rules, takers| rules.gifts[Noble].takers.add(takers),
    );
    let summary = "gives a warrior his bonus beside the fyrd too";
    add_giver(faults, Noble, "F", "bonus-beside-fyrd", summary);
    faults.add(
        "priest-protects-only-himself",
        "lets a priest protect himself, and not his neighbours",
        |rules| {
            rules.gifts[Priest].reach = Reach::Places(&[]);
            rules.gifts[Priest].gives_to_himself = true;
        },
    );
}

/// How far a man can be healed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Healing {
    WithoutLimit,
    ToFullHealth,
}

const HEALINGS: [Healing; 2] = [Healing::WithoutLimit, Healing::ToFullHealth];

fn heal(rules: &mut Rules, when: LeastLoss, healing: Healing) {
    rules.wounds.least_loss = when;
    rules.wounds.heals_past_full_health = healing == Healing::WithoutLimit;
}

fn protection(faults: &mut Faults) {
    faults.add(
        "priest-each-blow",
        "takes a priest's protection off each blow, not off the round",
        |rules| rules.wounds.protects_from_each_blow = true,
    );
    faults.add_forms(
        "priest-heals",
        "lets a priest heal a neighbour who is not struck",
        HEALINGS,
        |rules, healing| heal(rules, LeastLoss::Heals, healing),
    );
    faults.add(
        "priest-leaves-one",
        "never lets a priest's protection cancel the last point",
        |rules| rules.wounds.least_loss = LeastLoss::One,
    );
    faults.add_forms(
        "priest-falls-first",
        "drops a priest's protection in the round when he falls",
        [ProtectionTime::AfterTheLosses, ProtectionTime::DuringTheLosses],
        |rules, time| {
            rules.wounds.protection_time = time;
            rules.gifts[Priest].falling_give = false;
        },
    );
}

fn rare_protection(faults: &mut Faults) {
    faults.add_forms(
        "priest-heals-if-struck",
        "lets a priest heal a neighbour who is struck for 0 by a skald",
        HEALINGS,
        |rules, healing| {
            heal(rules, LeastLoss::HealsIfStruck, healing);
            rules.aim.unarmed_men_aim = true;
        },
    );
    faults.add_forms(
        "priest-heals-afterwards",
        "lets a priest give back 1 health after the blows, and only to those who outlive them",
        [
            (LeastLoss::Zero, Healing::ToFullHealth),
            (LeastLoss::Heals, Healing::ToFullHealth),
            (LeastLoss::Heals, Healing::WithoutLimit),
        ],
        |rules, (when, healing)| {
            heal(rules, when, healing);
            rules.wounds.protects_only_survivors = true;
        },
    );
    faults.add("priest-blocks-all", "lets a priest's neighbours lose nothing at all", |rules| {
        rules.gifts[Priest].amount = FULL_PROTECTION;
    });
    faults.add("priest-harms", "makes a priest's neighbours lose 1 more, not 1 less", |rules| {
        rules.gifts[Priest].amount = -1;
    });
}
