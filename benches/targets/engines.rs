//! The engines, timed inside one process.

use std::hint::black_box;

use holmgang::hydra::{Goal, Hydra, Sword, VariantHydra, VariantSword};
use holmgang::wall::{Battle, Fighter, Roster, Side};

use crate::measure::{Target, medians, row, verdict};
use crate::plain;

pub fn engines() {
    let slay = |heads: u64| {
        let armouries: [(u64, &[u64]); 4] = [
            (0, &[1]),
            (7, &[3, 19, 44]),
            (23, &[1, 8, 32, 49]),
            (41, &[2, 9, 17, 30, 43, 46, 49]),
        ];
        for (regrow, cuts) in armouries {
            let swords: Vec<_> =
                cuts.iter().copied().map(Sword::Cut).chain([Sword::Bisector]).collect();
            assert!(
                Hydra::new(heads, regrow, &swords).unwrap().shortest_plan(0).unwrap().is_some()
            );
        }
    };
    let [huge, large] = medians(101, [&|| slay(10_u64.pow(18)), &|| slay(10_u64.pow(9))]);
    row("four hydras of 10^18 heads", huge, "10^9 heads", large, Target::AtMost(3.0));

    let fight = |priests: usize| {
        assert!(Battle::new("J", &"P".repeat(priests)).unwrap().fight().rounds() > priests as u64)
    };
    let [long, short] = medians(101, [&|| fight(10_000), &|| fight(1000)]);
    row("one jarl against 10,000 priests", long, "1,000 priests", short, Target::AtMost(12.0));

    let fight = |length: usize| {
        let skalds = "S".repeat(length / 2);
        let vikings = format!("{skalds}J{}", &skalds[1..]);
        black_box(Battle::new(&vikings, &"P".repeat(length)).unwrap().fight());
    };
    let [long, short] = medians(101, [&|| fight(10_000), &|| fight(1000)]);
    row(
        "9,999 skalds round a jarl, against 10,000 priests",
        long,
        "1,000 a side",
        short,
        Target::AtMost(12.0),
    );

    longest_battles();
    million_heads();
}

/// The most rounds, and the most work: a fighter dies in nearly every round of a full line.
fn longest_battles() {
    let fighter = |name, side, health, damage| Fighter::new(name, side, health, damage);
    let roster = Roster::with([
        ('A', fighter("axe", Side::Both, 1000, 1)),
        ('D', fighter("dummy", Side::Both, 1000, 0)),
        ('T', fighter("twig", Side::Both, 997, 0)),
    ])
    .unwrap();
    let wings = format!("A{}A", "D".repeat(9998));
    let battles = [
        ("A".to_owned(), "D".repeat(10_000)),
        (wings.clone(), "DT".repeat(5000)),
        ("AD".repeat(5000), "TDT".repeat(3333)),
    ];
    let timed = battles.map(|(vikings, saxons)| {
        let battle = Battle::with_roster(&vikings, &saxons, roster.clone()).unwrap();
        (medians(1, [&|| drop(battle.fight())])[0], battle.fight().rounds())
    });
    let (time, rounds) =
        (timed.iter().map(|it| it.0).max().unwrap(), timed.iter().map(|it| it.1).max().unwrap());
    let met = verdict(time.as_secs() < 10);
    println!(
        "| the slowest of three battles at the limits, of up to {rounds} rounds | {time:.1?} | | | | seconds | {met} |"
    );
}

fn million_heads() {
    let cuts = [(100, 97), (61, 60), (13, 40), (7, 0), (1, 100), (88, 81)];
    let cuts = cuts.map(|(cut, regrow)| VariantSword::cut(cut).with_regrow(regrow));
    let divisors =
        [(97, 3), (89, 100)].map(|(by, regrow)| VariantSword::divide(by).with_regrow(regrow));
    // With no divisor, every number of heads on the way down has to be looked at.
    let armouries = [[&cuts[..], &divisors].concat(), cuts.to_vec()];
    for goal in [Goal::Moves, Goal::Wounds] {
        let ours = || {
            for swords in &armouries {
                black_box(
                    VariantHydra::new(1_000_000, None, swords, goal)
                        .unwrap()
                        .best_plan(0)
                        .unwrap()
                        .unwrap(),
                );
            }
        };
        let dijkstra = || {
            for swords in &armouries {
                let swords: Vec<_> =
                    swords.iter().map(|it| plain::Sword::spelt(&it.to_string(), 0)).collect();
                black_box(
                    plain::least_cost(1_000_000, &swords, goal == Goal::Wounds, 1_020_000).unwrap(),
                );
            }
        };
        let [ours, dijkstra] = medians(15, [&ours, &dijkstra]);
        let work = format!("two variant hydras of 1,000,000 heads, fewest {goal:?}").to_lowercase();
        row(&work, ours, "a plain Dijkstra", dijkstra, Target::AtMost(1.0));
    }
}
