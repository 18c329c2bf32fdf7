//! The engines, timed inside one process.

use std::hint::black_box;

use holmgang::hydra::{Goal, Hydra, Sword, VariantHydra, VariantSword};
use holmgang::wall::{Battle, Fighter, Gift, Roster, Side};

use crate::measure::{Target, medians, row, verdict};
use crate::plain;

pub fn engines() {
    let slay = |heads: u64| {
        let sets: [(u64, &[u64]); 4] = [
            (0, &[1]),
            (7, &[3, 19, 44]),
            (23, &[1, 8, 32, 49]),
            (41, &[2, 9, 17, 30, 43, 46, 49]),
        ];
        for (regrow, cuts) in sets {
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

    longest_battle();
    million_heads();
}

/// Everybody strikes, but only one man's blows get through, so the men fall one at a time.
fn longest_battle() {
    let mut guard = Fighter::new("guard", Side::Both, 1000, 1);
    guard.protects = Gift::ALL;
    let roster = Roster::with([('G', guard), ('X', Fighter::new("axe", Side::Both, 1000, 2))]);
    let guards = "G".repeat(5000);
    let vikings = format!("{guards}X{}", &guards[1..]);
    let battle = Battle::with_roster(&vikings, &guards.repeat(2), roster.unwrap()).unwrap();
    let ([time], rounds) = (medians(1, [&|| drop(battle.fight())]), battle.fight().rounds());
    let met = verdict(time.as_secs() < 10);
    println!(
        "| 10,000 a side with 1,000 health: {rounds} rounds | {time:.1?} | | | | seconds | {met} |"
    );
}

fn million_heads() {
    let cuts = [(100, 97), (61, 60), (13, 40), (7, 0), (1, 100), (88, 81)];
    let cuts = cuts.map(|(cut, regrow)| VariantSword::cut(cut).with_regrow(regrow));
    let divisors =
        [(97, 3), (89, 100)].map(|(by, regrow)| VariantSword::divide(by).with_regrow(regrow));
    // With no divisor, every number of heads on the way down has to be looked at.
    let sets = [[&cuts[..], &divisors].concat(), cuts.to_vec()];
    for goal in [Goal::Moves, Goal::Wounds] {
        let ours = || {
            for swords in &sets {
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
            for swords in &sets {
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
