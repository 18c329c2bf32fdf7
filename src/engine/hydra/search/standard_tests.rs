use std::collections::{BTreeSet, VecDeque};

use super::readable::readable;
use super::standard::StandardSearch;
use super::standard_zones::standard_zones;
use crate::base::rng::Rng;
use crate::engine::hydra::testing::{QUINTILLION, hydra};
use crate::engine::hydra::{Hydra, Plan, Sword, VariantHydra};

fn kills(hydra: &Hydra, plan: &Plan) -> bool {
    VariantHydra::from(hydra.clone()).wounds(&plan.0).is_some()
}

/// The fewest moves, after making sure that a chosen plan really kills in that many.
fn fewest(hydra: &Hydra) -> Option<u64> {
    let plan = hydra.shortest_plan(hydra.heads).unwrap()?;
    assert!(kills(hydra, &plan), "{hydra:?}: {plan}");
    let moves = StandardSearch::run(hydra, usize::MAX).unwrap().fewest_moves();
    assert_eq!(moves.map(u128::from), Some(plan.moves()), "{hydra:?}: {plan}");
    moves
}

/// One move, sharing nothing with the engine.
fn plain_move(heads: u64, regrow: u64, sword: Sword) -> Option<u64> {
    match sword {
        Sword::Cut(cut) if cut == heads => Some(0),
        Sword::Cut(cut) if cut < heads => Some(heads - cut + regrow),
        Sword::Bisector if heads & 1 == 0 && heads > 0 => Some(heads / 2 + regrow),
        _ => None,
    }
}

/// The fewest moves from every number of heads below `cap`, by plain search back from the kill.
fn plain_table(regrow: u64, swords: &[Sword], cap: u64) -> Vec<Option<u64>> {
    let mut leads_to = vec![Vec::new(); cap as usize];
    for heads in 1..cap {
        for after in swords
            .iter()
            .filter_map(|&sword| plain_move(heads, regrow, sword))
            .filter(|&after| after < cap)
        {
            leads_to[after as usize].push(heads as usize);
        }
    }
    let mut table = vec![None; cap as usize];
    table[0] = Some(0);
    let mut queue = VecDeque::from([(0, 0)]);
    while let Some((after, moves)) = queue.pop_front() {
        for &heads in &leads_to[after] {
            if table[heads].is_none() {
                table[heads] = Some(moves + 1);
                queue.push_back((heads, moves + 1));
            }
        }
    }
    table
}

fn random_swords(rng: &mut Rng, largest: u64) -> Vec<Sword> {
    let cuts = rng.within(1..=4);
    let mut swords: Vec<_> = (0..cuts).map(|_| Sword::Cut(rng.within(0..=largest))).collect();
    if !rng.one_in(3) {
        swords.push(Sword::Bisector);
    }
    swords
}

#[test]
fn published_and_stated_values() {
    for (heads, regrow, swords, moves) in [
        (5, 9, "-1, -2, -5", Some(1)),
        (12, 1, "/2, -1", None),
        (8, 2, "-9, -1", Some(2)),
        (3, 23, "/2, -1, -26", Some(10)),
        (16, 1, "/2, 4, 2", Some(4)),
        (1, 2, "/2, -4", None),
        (3, 2, "/2, -4, -1", Some(2)),
        (3, 4, "/2, -4, -1", None),
        (3, 23, "/2, -1, -8, -32", Some(8)),
        (5, 1, "", None),
        (QUINTILLION, 0, "/2, -1", Some(83)),
        (QUINTILLION, 1, "/2, -4, -2", Some(82)),
        (QUINTILLION, 2, "-9, -1", Some(142_857_142_857_142_858)),
        (QUINTILLION, 2, "/2, -4, -6", Some(96)),
        (QUINTILLION - 1, 2, "/2, -4, -6", None),
        (QUINTILLION, 500, "/2, -1000, -999, -3", Some(66)),
        (997_001, 0, "-1000, -999", None),
        (997_002, 0, "-1000, -999", Some(998)),
    ] {
        assert_eq!(fewest(&hydra(heads, regrow, swords)), moves, "{heads} {regrow} {swords}");
    }
}

#[test]
fn small_hydras_agree_with_plain_search() {
    let mut rng = Rng::new(4, 0);
    for _ in 0..250 {
        let regrow = rng.within(0..=30);
        let swords = random_swords(&mut rng, regrow + 12);
        let table = plain_table(regrow, &swords, 1500);
        for heads in 1..=3 * regrow + 10 {
            let hydra = Hydra::new(heads, regrow, &swords).unwrap();
            assert_eq!(fewest(&hydra), table[heads as usize], "{hydra:?}");
        }
    }
}

/// These have far more heads than their zones are wide, so the windows and the change are in use.
#[test]
fn large_hydras_agree_with_plain_search() {
    let mut rng = Rng::new(5, 0);
    for _ in 0..80 {
        let regrow = rng.pick(&[0, 1, 2, 5, 11, 24]);
        let largest = regrow + rng.pick(&[3, 12, 60]);
        let swords = random_swords(&mut rng, largest);
        let table = plain_table(regrow, &swords, 14_000);
        for _ in 0..50 {
            let most = rng.pick(&[300, 2000, 12_000]);
            let hydra = Hydra::new(rng.within(1..=most), regrow, &swords).unwrap();
            assert_eq!(fewest(&hydra), table[hydra.heads as usize], "{hydra:?}");
        }
    }
}

#[test]
fn halving_and_cutting_one_has_a_closed_form() {
    let mut rng = Rng::new(6, 0);
    for _ in 0..300 {
        let heads = (rng.within(1..=QUINTILLION) >> rng.index(60)).max(1);
        assert_eq!(
            fewest(&hydra(heads, 0, "/2, -1")),
            Some((heads.count_ones() + heads.ilog2()).into())
        );
    }
}

/// The figures are worked by hand from the bounds in `standard_zones.rs`.
#[test]
fn the_zones_are_the_proven_ones() {
    let inside = |hydra: &Hydra, change_from| {
        let zones = standard_zones(hydra, change_from);
        let all: Vec<_> = (1..2000).filter(|&heads| zones.contains(heads)).collect();
        all.chunk_by(|a, b| a + 1 == *b)
            .map(|zone| (zone[0], zone[zone.len() - 1]))
            .collect::<Vec<_>>()
    };
    // P = 5 and U = 3; the centres are 1000, 504, 256, 132, 70, 39, 23 and 15.
    let windows = [(1, 46), (60, 77), (122, 139), (246, 263), (494, 511), (990, 1007)];
    assert_eq!(inside(&hydra(1000, 4, "/2, -1, -9"), 20), windows);
    assert_eq!(inside(&hydra(1000, 4, "-1, -9"), 20), [(1, 31)]);
    assert_eq!(inside(&hydra(2, 4, "/2, -1, -9"), u64::MAX), [(1, 23)]);
}

#[test]
fn a_spent_budget_is_an_error_and_never_impossible() {
    let error = StandardSearch::run(&hydra(997_001, 0, "-1000, -999"), 1000).err().unwrap();
    assert!(error.to_string().contains(" 1,000 "));
    // Exactly 10, 7, 4 and 1 heads are reached.
    assert!(StandardSearch::run(&hydra(10, 0, "-3"), 4).is_ok());
    assert!(StandardSearch::run(&hydra(10, 0, "-3"), 3).is_err());
}

#[test]
fn huge_hydras_without_a_bisector_need_no_search() {
    for (heads, moves) in
        [(QUINTILLION, Some(QUINTILLION / 10)), (QUINTILLION - 1, None), (990, Some(99))]
    {
        assert_eq!(
            StandardSearch::run(&hydra(heads, 0, "-10, -4"), 1).unwrap().fewest_moves(),
            moves
        );
    }
}

#[test]
fn swords_that_never_beat_the_regrowth_need_no_search() {
    // A move that doesn't kill leaves at least 3 heads, and no sword cuts so many.
    assert_eq!(
        StandardSearch::run(&hydra(QUINTILLION, 2, "/2, -1, -2"), 1).unwrap().fewest_moves(),
        None
    );
}

#[test]
fn the_seed_reaches_every_shortest_plan_of_a_small_hydra() {
    let hydra = hydra(7, 0, "-2, -3");
    let plans: BTreeSet<_> =
        (0..50).map(|seed| hydra.shortest_plan(seed).unwrap().unwrap().to_string()).collect();
    assert_eq!(Vec::from_iter(plans), ["-2 -3 -2", "-2 x2 -3", "-3 -2 x2"]);
}

#[test]
fn long_plans_have_few_repeats() {
    for hydra in [
        hydra(998_500, 0, "-1000, -999"),
        hydra(500_500, 0, "-1000, -999, -998"),
        hydra(1, 900, "wait, -2, -901, -1000"),
    ] {
        for seed in 0..3 {
            let plan = hydra.shortest_plan(seed).unwrap().unwrap();
            assert!(plan.runs().count() <= 9, "{plan}");
            assert!(kills(&hydra, &plan) && plan.moves() == fewest(&hydra).unwrap().into());
        }
    }
}

#[test]
fn only_a_stretch_of_many_repeats_is_regrouped() {
    let hydra = hydra(100, 0, "/2, -1, -2");
    let runs = |first_stretch: usize| {
        let turns = [Sword::Cut(1), Sword::Cut(2)].into_iter().cycle();
        let swords =
            turns.clone().take(first_stretch).chain([Sword::Bisector]).chain(turns.take(3));
        let moves: Vec<_> = swords.map(|sword| (sword, 1)).collect();
        readable(&hydra, &moves, &mut Rng::new(0, 0)).runs().count()
    };
    assert_eq!([runs(8), runs(9), runs(20)], [8 + 1 + 3, 2 + 1 + 3, 2 + 1 + 3]);
}
