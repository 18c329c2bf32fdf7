//! The known faults of programs for the shield wall.

use std::sync::LazyLock;

use super::check::{WallAnswer, WallSolution};
use super::faulty_battle::{BattleRules, Blows, Choice, LineUp, Memory, Protection, Ranks, Stop};
use crate::puzzle::fault::Catalogue;
use crate::puzzle::{Answer, Fit, Form, KnownFaults, Shows};
use crate::text::grouped;
use crate::wall::Winner::{self, Draw, Saxons, Stalemate, Vikings};
use crate::wall::{Outcome, Roster};

/// The most rounds times fighters that a plain battle is fought for.
const MAX_WORK: u64 = 2_000_000;

type Faults = Catalogue<BattleRules>;

pub(super) static CATALOGUE: LazyLock<Faults> = LazyLock::new(|| {
    let mut faults = Faults::new("wall");
    [numbers, gifts, takers_and_givers, formation, blows, endings, limits, extended]
        .into_iter()
        .for_each(|add: fn(&mut Faults)| add(&mut faults));
    faults
});

fn numbers(faults: &mut Faults) {
    for (letter, fighter) in Roster::STANDARD.fighters() {
        let (letter, name) = (letter.char(), &fighter.name);
        for (by, way) in [(1, "high"), (-1, "low")] {
            let [health, damage] =
                [fighter.health, fighter.damage].map(|right| (i32::from(right) + by, right));
            let summary =
                |what, (wrong, right)| format!("gives the {name} {wrong} {what}, not {right}");
            faults.add(&format!("{name}-health-{way}"), &summary("health", health), move |it| {
                it.health = Some((letter, by))
            });
            if damage.0 >= 0 {
                faults.add(
                    &format!("{name}-damage-{way}"),
                    &summary("damage", damage),
                    move |it| it.damage = Some((letter, by)),
                );
            }
        }
    }
}

fn gifts(faults: &mut Faults) {
    let gifts = [("skald", "bonus"), ("noble", "bonus"), ("priest", "protection")];
    for (index, (giver, gift)) in gifts.into_iter().enumerate() {
        let gift = format!("the {giver}'s {gift}");
        let mut add = |id: &str,
                       summary: String,
                       change: fn(&mut super::faulty_battle::GiftRule)| {
            faults
                .add(&format!("{giver}-{id}"), &summary, move |it| change(&mut it.gifts.0[index]));
        };
        add("forgotten", format!("forgets {gift}"), move |it| it.amount = 0);
        add("doubled", format!("doubles {gift}"), move |it| it.amount = 2);
        add("adds-up", format!("counts {gift} twice between two {giver}s"), move |it| {
            it.adds_up = true
        });
        add("needs-two", format!("gives {gift} only between two {giver}s"), move |it| {
            it.needs_both = true
        });
        add("left-only", format!("gives {gift} only to the man on his left"), move |it| {
            it.from = &[1]
        });
        add("right-only", format!("gives {gift} only to the man on his right"), move |it| {
            it.from = &[-1]
        });
        add("two-places", format!("lets {gift} reach two places"), move |it| {
            it.from = &[-2, -1, 1, 2]
        });
        add("whole-wall", format!("lets {gift} reach along the whole wall"), move |it| {
            it.from = &[]
        });
        add("wraps", format!("lets {gift} wrap from the right end to the left end"), move |it| {
            it.wraps = true
        });
        add(
            "fixed-at-start",
            format!("works out {gift} only once, before the first round"),
            |it| it.memory = Memory::FixedAtStart,
        );
        add(
            "never-cleared",
            format!("lets a man keep {gift} after the {giver} has fallen"),
            |it| it.memory = Memory::NeverCleared,
        );
        add("piles-up", format!("adds {gift} again in each round"), move |it| {
            it.memory = Memory::AddedEachRound
        });
    }
}

fn takers_and_givers(faults: &mut Faults) {
    for (index, id, summary, takers) in [
        (0, "skald-skips-jarl", "gives a jarl no bonus from a skald", "BCM"),
        (0, "skald-skips-berserker", "gives a berserker no bonus from a skald", "JCM"),
        (0, "skald-skips-chieftain", "gives a chieftain no bonus from a skald", "JBM"),
        (0, "skald-skips-freeman", "gives a freeman no bonus from a skald", "JBC"),
        (
            1,
            "noble-boosts-all",
            "gives the nobles' bonus to every Saxon, not only to warriors",
            "EKWF",
        ),
        (1, "noble-boosts-fyrd", "gives the nobles' bonus to the fyrd too", "WF"),
        (
            1,
            "noble-boosts-fyrd-only",
            "gives the nobles' bonus to the fyrd, not to the warrior",
            "F",
        ),
        (2, "priest-skips-priest", "doesn't let a priest protect another priest", "EKWF"),
        (2, "priest-skips-earl", "doesn't let a priest protect an earl", "KWFP"),
        (2, "priest-skips-knight", "doesn't let a priest protect a knight", "EWFP"),
        (2, "priest-skips-warrior", "doesn't let a priest protect a warrior", "EKFP"),
        (2, "priest-skips-fyrd", "doesn't let a priest protect the fyrd", "EKWP"),
    ] {
        faults.add(id, summary, move |it| it.gifts.0[index].takers = takers);
    }
    for (index, id, summary, givers) in [
        (0, "jarl-boosts", "lets a jarl boost his neighbours, as a skald does", "SJ"),
        (0, "chieftain-boosts", "lets a chieftain boost his neighbours, as a skald does", "SC"),
        (1, "no-bonus-beside-earl", "gives a warrior no bonus beside an earl", "K"),
        (1, "no-bonus-beside-knight", "gives a warrior no bonus beside a knight", "E"),
        (1, "bonus-beside-warrior", "gives a warrior his bonus beside another warrior too", "KEW"),
        (1, "bonus-beside-priest", "gives a warrior his bonus beside a priest too", "KEP"),
        (2, "earl-protects", "lets an earl protect his neighbours, as a priest does", "PE"),
    ] {
        faults.add(id, summary, move |it| it.gifts.0[index].givers = givers);
    }
    faults.add(
        "bonus-to-noble",
        "gives the bonus to the noble, not to the warrior beside him",
        |it| (it.gifts.0[1].givers, it.gifts.0[1].takers) = ("W", "KE"),
    );
    faults.add(
        "skald-protects",
        "lets a skald protect his neighbours too, as a priest does",
        |it| (it.gifts.0[2].givers, it.gifts.0[2].takers) = ("PS", "JBCMSEKWFP"),
    );
    faults.add("priest-protects-himself", "lets a priest protect himself", move |it| {
        it.gifts.0[2].from = &[-1, 0, 1]
    });
    faults.add(
        "boosted-skald-strikes",
        "lets a skald strike when he stands beside a skald",
        |it| it.boosts_unarmed = true,
    );
    faults.add("empty-place-strikes", "lets the empty place beside a skald strike", move |it| {
        it.boosts_empty_places = true
    });
    for (id, summary, protection) in [
        (
            "priest-each-blow",
            "takes a priest's protection off each blow, not off the round",
            Protection::OffEachBlow,
        ),
        ("priest-heals", "lets a priest heal a neighbour who is not struck", Protection::Heals),
        (
            "priest-leaves-one",
            "never lets a priest's protection cancel the last point",
            Protection::NeverBelowOne,
        ),
        (
            "priest-falls-first",
            "drops a priest's protection in the round when he falls",
            Protection::NotFromTheFalling,
        ),
    ] {
        faults.add(id, summary, move |it| it.protection = protection);
    }
}

fn formation(faults: &mut Faults) {
    for (id, summary, line_up) in [
        ("odd-man-left", "puts the odd man out on the left", LineUp::RoundUp),
        (
            "floor-long-vikings",
            "centres by floor division, which is off by one when the Vikings are longer",
            LineUp::Floor(0),
        ),
        (
            "floor-long-saxons",
            "centres by floor division, which is off by one when the Saxons are longer",
            LineUp::Floor(1),
        ),
        (
            "half-of-each",
            "centres by halving each wall's length, not their difference",
            LineUp::HalfOfEach,
        ),
        ("lines-up-left", "lines the walls up at their left ends", LineUp::Left),
        ("lines-up-right", "lines the walls up at their right ends", LineUp::Right),
        ("lines-up-once", "centres the walls only before the first round", LineUp::OnlyOnce),
    ] {
        faults.add(id, summary, move |it| it.line_up = line_up);
    }
    for (id, summary, ranks) in [
        ("never-closes", "never closes ranks", Ranks::NeverClose),
        ("only-vikings-close", "closes only the Vikings' ranks", Ranks::OnlySideCloses(0)),
        ("only-saxons-close", "closes only the Saxons' ranks", Ranks::OnlySideCloses(1)),
        (
            "removes-one",
            "takes only one fallen man out of a wall in each round",
            Ranks::OneLeavesEachRound,
        ),
        (
            "removal-skips",
            "misses a fallen man who is next to another, and lets him fight on",
            Ranks::SkipsAfterRemoval,
        ),
    ] {
        faults.add(id, summary, move |it| it.ranks = ranks);
    }
}

fn blows(faults: &mut Faults) {
    let both: &[i32] = &[-1, 1];
    for (id, summary, reach) in [
        ("no-diagonal", "forgets diagonal blows", [&[][..]; 2]),
        ("no-viking-diagonal", "forgets the Vikings' diagonal blows", [&[], both]),
        ("no-saxon-diagonal", "forgets the Saxons' diagonal blows", [both, &[]]),
        ("diagonal-left-only", "strikes diagonally only to the left", [&[-1]; 2]),
        ("diagonal-right-only", "strikes diagonally only to the right", [&[1]; 2]),
        ("diagonal-two-places", "lets a diagonal blow reach two places", [&[-1, 1, -2, 2]; 2]),
    ] {
        faults.add(id, summary, move |it| it.reach.0 = reach);
    }
    faults.add("nobody-idle", "lets every man strike the nearest enemy, however far", move |it| {
        it.choice = Choice::Nearest
    });
    faults.add(
        "weakest-of-three",
        "strikes the weakest enemy in reach, even when one is opposite",
        |it| it.choice = Choice::WeakestOfThree,
    );
    for (id, summary, blows) in [
        (
            "vikings-first",
            "lets the Vikings strike first, so that fallen Saxons don't strike back",
            Blows::FirstBy(0),
        ),
        (
            "saxons-first",
            "lets the Saxons strike first, so that fallen Vikings don't strike back",
            Blows::FirstBy(1),
        ),
        ("last-blow-only", "counts only the last of several blows on one man", Blows::OnlyTheLast),
        (
            "blow-wraps",
            "sends a blow from beyond the left end to the man at the right end",
            Blows::Wraps,
        ),
        (
            "wounds-heal",
            "restores the health of a man who is not hurt in a round",
            Blows::WoundsHeal,
        ),
    ] {
        faults.add(id, summary, move |it| it.blows = blows);
    }
    faults.add("stands-at-zero", "lets a man fight on with 0 health", move |it| it.falls_at = -1);
    faults.add("falls-at-one", "lets a man fall with 1 health left", move |it| it.falls_at = 1);
}

fn endings(faults: &mut Faults) {
    for (id, summary, stop) in [
        (
            "stops-if-none-fall",
            "calls a stalemate after a round in which nobody falls",
            Stop::WhenNobodyFalls,
        ),
        (
            "stops-if-one-unhurt",
            "calls a stalemate after a round in which one side is not hurt",
            Stop::WhenOneSideIsUnhurt,
        ),
        (
            "stops-at-last-man",
            "stops when a wall has one man left, and picks the side with more health",
            Stop::AtTheLastMan,
        ),
    ] {
        faults.add(id, summary, move |it| it.stop = stop);
    }
    faults.add("always-vikings", "always answers that the Vikings win", move |it| {
        it.renames = &[(Saxons, Vikings), (Draw, Vikings), (Stalemate, Vikings)]
    });
    faults.add("always-saxons", "always answers that the Saxons win", move |it| {
        it.renames = &[(Vikings, Saxons), (Draw, Saxons), (Stalemate, Saxons)]
    });
    faults.add("names-the-loser", "names the loser, not the winner", move |it| {
        it.renames = &[(Vikings, Saxons), (Saxons, Vikings)]
    });
}

fn limits(faults: &mut Faults) {
    for limit in [8, 10, 16, 20, 25, 32, 50, 64, 100, 128, 255] {
        let summary = format!("reads only the first {limit} fighters of a wall");
        faults.add(&format!("max-length-{limit}"), &summary, move |it| it.max_length = Some(limit));
    }
    let results: [(&str, &str, Option<Winner>); 4] = [
        ("", "calls a stalemate", Some(Stalemate)),
        ("-leader", "picks the side with more health", None),
        ("-vikings", "answers that the Vikings win", Some(Vikings)),
        ("-saxons", "answers that the Saxons win", Some(Saxons)),
    ];
    for limit in [10, 20, 30, 50, 100, 255, 500, 1000] {
        let variants = if [30, 100, 1000].contains(&limit) { results.len() } else { 1 };
        for &(id, then, result) in &results[..variants] {
            let summary = format!("stops after {} rounds and {then}", grouped(limit));
            faults.add(&format!("max-rounds-{limit}{id}"), &summary, move |it| {
                it.stop = Stop::AfterRounds(limit, result)
            });
        }
    }
}

fn extended(faults: &mut Faults) {
    faults.shows = Shows::Extended;
    faults.add("draw-to-vikings", "gives a draw to the Vikings", move |it| {
        it.renames = &[(Draw, Vikings)]
    });
    faults.add("draw-to-saxons", "gives a draw to the Saxons", move |it| {
        it.renames = &[(Draw, Saxons)]
    });
    faults.add("draw-as-stalemate", "calls a draw a stalemate", move |it| {
        it.renames = &[(Draw, Stalemate)]
    });
    faults.add("stalemate-as-draw", "calls a stalemate a draw", move |it| {
        it.renames = &[(Stalemate, Draw)]
    });
    faults.add("stalemate-to-vikings", "gives a stalemate to the Vikings", move |it| {
        it.renames = &[(Stalemate, Vikings)]
    });
    faults.add("stalemate-to-saxons", "gives a stalemate to the Saxons", move |it| {
        it.renames = &[(Stalemate, Saxons)]
    });
    faults.add("always-closes", "closes ranks even when told not to", move |it| {
        it.ranks = Ranks::AlwaysClose
    });
    for (index, giver) in ["skald", "noble", "priest"].into_iter().enumerate() {
        let summary = format!("lets a fallen {giver} keep giving his gift in open ranks");
        faults.add(&format!("{giver}-fallen-gives"), &summary, move |it| {
            it.gifts.0[index].outlives_giver = true
        });
    }
    for (id, summary, choice) in [
        ("strikes-stronger", "strikes the stronger of two diagonal enemies", Choice::Stronger),
        (
            "ignores-health",
            "ignores health when it chooses between two diagonal enemies",
            Choice::IgnoresHealth,
        ),
        (
            "ignores-ends",
            "doesn't prefer the enemy nearer an end when their health is equal",
            Choice::IgnoresEnds,
        ),
        (
            "prefers-middle",
            "prefers the enemy nearer the middle when their health is equal",
            Choice::NearerTheMiddle,
        ),
        ("prefers-right", "takes the right one of two equal diagonal enemies", Choice::RightOnTie),
        ("strikes-both", "strikes both diagonal enemies", Choice::BothDiagonals),
    ] {
        faults.add(id, summary, move |it| it.choice = choice);
    }
}

impl WallSolution<'_> {
    fn faulty_outcome(&self, changes: &[Form]) -> Option<Outcome> {
        let fighters = self.battle.walls.iter().map(Vec::len).sum::<usize>() as u64;
        let is_known =
            self.battle.roster.is_standard() && self.outcome.rounds * fighters <= MAX_WORK;
        // Only a battle with healing goes on for this long, and that one never ends.
        let max_rounds = 1000 + 40 * fighters;
        is_known.then(|| CATALOGUE.rules(changes).fight(self.battle, max_rounds))
    }
}

impl WallSolution<'_> {
    fn faulty_answer(&self, changes: &[Form]) -> Option<Box<dyn Answer>> {
        Some(Box::new(WallAnswer::only(self.faulty_outcome(changes)?.winner)))
    }

    fn could_answer(&self, changes: &[Form], answer: &dyn Answer) -> Option<bool> {
        Some(answer.typed::<WallAnswer>().differences(&self.faulty_outcome(changes)?).is_empty())
    }
}

impl KnownFaults for WallSolution<'_> {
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
