use super::frontier::Frontier;
use super::variant::VariantSearch;
use super::variant_zones::variant_zones;
use crate::base::rng::Rng;
use crate::engine::hydra::testing::variant;
use crate::engine::hydra::{Goal, VariantHydra};
use crate::plain;

/// The cost of the chosen plan, which is played move by move under the plain rules.
fn cost(hydra: &VariantHydra, seed: u64) -> Option<u64> {
    let plan = hydra.best_plan(seed).unwrap()?;
    let mut heads = hydra.heads;
    let mut cost = 0;
    for (sword, count) in plan.runs() {
        assert!(hydra.swords.contains(&sword));
        let sword = plain::Sword::spelt(&sword.to_string(), 0);
        for _ in 0..count {
            heads = sword.strike(heads).unwrap();
            cost += plain::price(heads, hydra.goal == Goal::Wounds);
        }
    }
    assert_eq!(heads, 0, "{hydra:?}: {plan}");
    Some(cost)
}

fn random_swords(largest: u64, rng: &mut Rng) -> String {
    let cuts = (0..=rng.index(3)).map(|_| ('-', rng.within(0..=largest))).collect::<Vec<_>>();
    let divisors = (0..rng.index(3)).map(|_| ('/', rng.pick(&[2, 2, 3, 4, 5, 7, 12]))).collect();
    let swords = [cuts, divisors].concat().into_iter();
    crate::base::text::joined(
        swords.map(|(sign, by)| format!("{sign}{by}+{}", rng.within(0..=largest))),
        " ",
    )
}

fn assert_agrees(heads: u64, swords: &str, goal: Goal) -> bool {
    let plain_swords = Vec::from_iter(swords.split(' ').map(|word| plain::Sword::spelt(word, 0)));
    // Far above the proven ceiling, so that the reference doesn't lean on the proof.
    let right = plain::least_cost(heads, &plain_swords, goal == Goal::Wounds, 2 * heads + 3000);
    assert_eq!(cost(&variant(heads, swords, goal), heads), right, "{heads} {swords} {goal:?}");
    right.is_some()
}

#[test]
fn published_values() {
    for (heads, swords, goal, least) in [
        (9, "-5+2 -7+10", Goal::Moves, None),
        (9, "-5+2 -7+10 -1+5", Goal::Moves, Some(4)),
        (3, "-1+3 -4+2", Goal::Moves, None),
        (3, "-1+3 -4+2", Goal::Wounds, None),
        (15, "-2+4 -3+1 -1+0 /2+0", Goal::Moves, Some(5)),
        (15, "-2+4 -3+1 -1+0 /2+0", Goal::Wounds, Some(16)),
    ] {
        assert_eq!(cost(&variant(heads, swords, goal), 0), least, "{heads} {swords}");
    }
}

#[test]
fn small_variants_agree_with_plain_search() {
    let mut rng = Rng::new(8, 0);
    let mut slain = 0;
    for _ in 0..1200 {
        let swords = random_swords(rng.pick(&[4, 9, 20]), &mut rng);
        let goal = rng.pick(&[Goal::Moves, Goal::Wounds]);
        slain += usize::from(assert_agrees(rng.within(1..=80), &swords, goal));
    }
    assert!((300..900).contains(&slain), "{slain}");
}

/// These have far more heads than their windows are wide, so the windows and the jump are in use.
#[test]
fn large_variants_agree_with_plain_search() {
    let mut rng = Rng::new(9, 0);
    for round in 0..500 {
        let swords = random_swords(rng.pick(&[3, 6, 12]), &mut rng);
        let goal = if round % 8 == 0 { Goal::Wounds } else { Goal::Moves };
        assert_agrees(rng.within(300..=9000), &swords, goal);
    }
}

#[test]
fn a_quintillion_heads_with_two_divisors_are_decided() {
    // With `-1`, `/2` and `/3`, the fewest moves follow a well-known recursion.
    fn by_recursion(heads: u64, known: &mut std::collections::HashMap<u64, u64>) -> u64 {
        if heads < 3 {
            return heads;
        }
        if !known.contains_key(&heads) {
            let [half, third] = [2, 3].map(|by| heads % by + 1 + by_recursion(heads / by, known));
            known.insert(heads, half.min(third));
        }
        known[&heads]
    }
    for heads in [1_000_000_000_000_000_000, 999_999_999_999_999_989, 123_456_789_012_345] {
        let right = by_recursion(heads, &mut std::collections::HashMap::new());
        assert_eq!(cost(&variant(heads, "-1+0 /2+0 /3+0", Goal::Moves), 0), Some(right));
    }
}

/// The figures are worked by hand from the bounds in `variant_zones.rs`.
#[test]
fn the_zones_and_the_jump_are_the_proven_ones() {
    let inside = |heads, swords, goal| {
        let (zones, _) = variant_zones(&variant(heads, swords, goal), goal);
        let all: Vec<_> = (1..2000).filter(|&heads| zones.contains(heads)).collect();
        let zones = all.chunk_by(|a, b| a + 1 == *b);
        zones.map(|zone| (zone[0], zone[zone.len() - 1])).collect::<Vec<_>>()
    };
    // M = 7, N = 3, P = D = 5 and U = 3, so Z = 29. The centres are 1111, 370 and 123.
    let swords = "-7+2 -1+4 /3+1";
    assert_eq!(inside(10, swords, Goal::Wounds), [(1, 35)]);
    assert_eq!(inside(100, swords, Goal::Wounds), [(1, 106)]);
    assert_eq!(inside(1111, swords, Goal::Moves), [(1, 65), (108, 147), (355, 394), (1096, 1135)]);
    // With N = 2 and U = 5, the other half of Z is the larger, and Z = 32.
    assert_eq!(inside(10, "-7+2 -1+6 /2+1", Goal::Wounds), [(1, 37)]);

    // It ends just above Z + D², which is 54.
    let (_, jump) = variant_zones(&variant(1111, swords, Goal::Moves), Goal::Moves);
    let moves = [59, 60, 64, 65].map(|heads| jump.unwrap().moves_from(heads));
    assert_eq!(moves, [None, Some(1), Some(1), Some(2)]);
}

#[test]
fn the_budget_counts_the_numbers_of_heads_that_are_reached() {
    // All of 5, 3, 2, 1 and 0 heads are reached, two at a time.
    let hydra = variant(5, "-3+0 -2+0", Goal::Moves);
    let is_decided = [1, 2, 3, 4, 5].map(|budget| VariantSearch::run(&hydra, budget).is_ok());
    assert_eq!(is_decided, [false, false, false, false, true]);
}

#[test]
fn a_spent_budget_is_an_error_and_never_impossible() {
    let error = VariantSearch::run(&variant(5000, "-3+0 -2+0", Goal::Wounds), 100).err().unwrap();
    assert!(error.to_string().contains(" 100 "), "{error}");
    // No plan exists, and the search for moves shows so in few states.
    let search = VariantSearch::run(&variant(5001, "-4+0 -2+0", Goal::Wounds), 100).unwrap();
    assert_eq!(search.fewest(), None);
}

#[test]
fn swords_that_can_never_kill_need_no_search() {
    // A move that doesn't kill leaves at least 4 heads, and no sword cuts so many.
    let search = VariantSearch::run(&variant(5000, "-3+3 -2+4 /2+3", Goal::Moves), 0).unwrap();
    assert_eq!(search.fewest(), None);
}

#[test]
fn the_frontier_gives_the_cheapest_first() {
    let mut rng = Rng::new(11, 0);
    let mut frontier = Frontier::new();
    let mut waiting = Vec::new();
    let mut now = 0;
    for heads in 0..5000 {
        let reach = rng.pick(&[5, 70, 300]);
        let cost = now + rng.within(0..=reach);
        frontier.push(cost, heads);
        waiting.push(cost);
        waiting.sort_unstable();
        while !waiting.is_empty() && rng.one_in(2) {
            now = frontier.pop().unwrap().0;
            assert_eq!(now, waiting.remove(0));
        }
    }
}
