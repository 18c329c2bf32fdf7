use std::collections::BTreeSet;

use super::zones::Zones;
use super::*;
use crate::puzzle::testing::{assert_verdicts, refusal, setup, verdict};

const QUINTILLION: u64 = 1_000_000_000_000_000_000;

fn hydra(heads: u64, regrow: u64, swords: &str) -> Hydra {
    setup(&format!("{{heads: {heads}, regrow: {regrow}, swords: [{swords}]}}"))
}

/// The fewest moves, after making sure that a drawn plan really kills in that many.
fn fewest(hydra: &Hydra) -> Option<u64> {
    let search = hydra.solve().unwrap();
    let answer = hydra.draw(&search, &mut Rng::new(hydra.heads, 0));
    assert_eq!(hydra.check(&search, &answer), Ok(()), "{hydra:?}");
    search.fewest_moves()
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
    let (mut layer, mut moves) = (vec![0], 0);
    while !layer.is_empty() {
        layer.retain(|&heads| table[heads].is_none() && table[heads].replace(moves).is_none());
        layer = layer.iter().flat_map(|&heads| leads_to[heads].clone()).collect();
        moves += 1;
    }
    table
}

fn random_swords(rng: &mut Rng, largest: u64) -> Vec<Sword> {
    let cuts =
        (0..rng.within(1..=4)).map(|_| Sword::Cut(rng.within(0..=largest))).collect::<Vec<_>>();
    cuts.into_iter().chain((!rng.one_in(3)).then_some(Sword::Bisector)).collect()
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

/// The figures are worked by hand from the bounds in `docs/hydra-search.md`.
#[test]
fn the_zones_are_the_proven_ones() {
    let inside = |hydra: &Hydra, change_from| {
        let zones = Zones::new(hydra, change_from);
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
    let error = Search::run(&hydra(997_001, 0, "-1000, -999"), 1000).err().unwrap();
    assert!(error.cause.contains("budget of 1,000 states"));
    // Exactly 10, 7, 4 and 1 heads are reached.
    assert!(Search::run(&hydra(10, 0, "-3"), 4).is_ok());
    assert!(Search::run(&hydra(10, 0, "-3"), 3).is_err());
}

#[test]
fn huge_hydras_without_a_bisector_need_no_search() {
    for (heads, moves) in
        [(QUINTILLION, Some(QUINTILLION / 10)), (QUINTILLION - 1, None), (990, Some(99))]
    {
        assert_eq!(Search::run(&hydra(heads, 0, "-10, -4"), 1).unwrap().fewest_moves(), moves);
    }
}

#[test]
fn swords_that_never_beat_the_regrowth_need_no_search() {
    // A move that doesn't kill leaves at least 3 heads, and no sword cuts so many.
    assert_eq!(Search::run(&hydra(QUINTILLION, 2, "/2, -1, -2"), 1).unwrap().fewest_moves(), None);
}

#[test]
fn the_draw_reaches_every_shortest_plan_of_a_small_hydra() {
    let hydra = hydra(7, 0, "-2, -3");
    let plans: BTreeSet<_> =
        (0..50).map(|seed| hydra.shortest_plan(seed).unwrap().unwrap().to_string()).collect();
    assert_eq!(Vec::from_iter(plans), ["-2 -3 -2", "-2 x2 -3", "-3 -2 x2"]);
}

#[test]
fn long_plans_are_drawn_as_few_runs() {
    for hydra in [
        hydra(998_500, 0, "-1000, -999"),
        hydra(500_500, 0, "-1000, -999, -998"),
        hydra(1, 900, "wait, -2, -901, -1000"),
    ] {
        for seed in 0..3 {
            let plan = hydra.shortest_plan(seed).unwrap().unwrap();
            assert!(plan.runs().count() <= 9, "{plan}");
            assert_eq!(verdict(&hydra, &format!("'{plan}'")), "pass");
        }
    }
}

#[test]
fn only_a_stretch_of_many_runs_is_regrouped() {
    let hydra = hydra(100, 0, "/2, -1, -2");
    let runs = |first_stretch: usize| {
        let turns = [Sword::Cut(1), Sword::Cut(2)].into_iter().cycle();
        let swords =
            turns.clone().take(first_stretch).chain([Sword::Bisector]).chain(turns.take(3));
        let moves: Vec<_> = swords.map(|sword| (sword, 1)).collect();
        search::readable(&hydra, &moves, &mut Rng::new(0, 0)).runs().count()
    };
    assert_eq!([runs(8), runs(9), runs(20)], [8 + 1 + 3, 2 + 1 + 3, 2 + 1 + 3]);
}

#[test]
fn the_working_and_the_chart_follow_each_legal_move() {
    let hydra = hydra(8, 2, "-9, -1");
    let right = Claim::of(hydra.shortest_plan(0).unwrap());
    let lines = [
        "move  sword  heads",
        "      start      8",
        "   1  -1         9",
        "   2  -9         0",
        "killed in 2 moves: -1 -9",
    ];
    assert_eq!(hydra.working(&right), lines.join("\n"));
    let wrong = hydra.read_claim(Tree::of_text("-1 /2").root()).unwrap();
    assert_eq!(
        hydra.picture(None, Some(&wrong))["wrong"]["points"],
        serde_json::json!([["1", "9", "-1"]])
    );
}

#[test]
fn a_run_does_what_its_moves_do_one_at_a_time() {
    for (heads, regrow, cut, count) in (1..40).flat_map(|h| {
        (0..6).flat_map(move |r| (0..10).flat_map(move |c| [1, 2, 3, 7, 50].map(|n| (h, r, c, n))))
    }) {
        let sword = if cut == 9 { Sword::Bisector } else { Sword::Cut(cut) };
        let (mut made, mut now) = (0, heads);
        while let Some(after) = plain_move(now, regrow, sword).filter(|_| made < count && now > 0) {
            (made, now) = (made + 1, after);
        }
        let hydra = Hydra { heads, regrow, swords: vec![sword] };
        assert_eq!(
            hydra.strike_often(heads.into(), sword, count),
            (made, now.into()),
            "{hydra:?} x{count}"
        );
    }
}

#[test]
fn every_wrong_claim_fails_and_says_why() {
    assert_verdicts::<Hydra>(
        "{heads: 3, regrow: 23, swords: [/2, -1, -8, -32]}",
        &[
            ("-1 -1 -8 /2 /2 -32 -32 -32", "pass"),
            ("{moves: 8, plan: [1 x2, −8, bisector X2, -32x3]}", "pass"),
            ("{moves: 8}", "pass"),
            ("{moves: 7}", "fail: `moves` is 8, not 7"),
            ("{moves: 9, plan: [-1 x2, -8, /2 x2, -32 x3]}", "fail: `moves` is 8, not 9"),
            ("impossible", "fail: it is not impossible: it can be killed in 8 moves"),
            ("[]", "fail: it is not impossible"),
            ("[-1, /2]", "fail: move 2 (`/2`) is illegal: the hydra has 25 heads, which is odd"),
            ("[-1 x2, -32 x9]", "fail: move 5 (`-32`) is illegal: the hydra has only 29 heads"),
            ("-3", "fail: move 1 (`-3`) is illegal: this case has no such sword"),
            (
                "[-1 x2, -8, /2 x2, -32 x4]",
                "fail: move 9 (`-32`) is illegal: the hydra is already dead",
            ),
            ("[-1 x2]", "fail: the plan doesn't kill: it leaves 47 heads after 2 moves"),
            (
                "[-1 x18446744073709551615, -1 x18446744073709551615]",
                "fail: the plan doesn't kill: it leaves 811,656,",
            ),
            (
                "8",
                "error: `8` could be a count of moves or a sword; write `{moves: 8}` for the count, or `[-8]`",
            ),
            ("''", "error: a blank says nothing"),
            ("' , '", "error: a blank says nothing"),
            ("{}", "error: this asserts nothing"),
            ("{plan: }", "error"),
            ("{moves: 8, plan: []}", "error"),
            ("[-1 x0]", "error"),
            ("[x2]", "error"),
            ("[-1 x2 x2]", "error"),
            ("imposible", "error: `imposible` is not a sword; did you mean `impossible`?"),
        ],
    );
    assert_verdicts::<Hydra>(
        "{heads: 4, regrow: 0, swords: [-4, -2, wait]}",
        &[
            ("[-2 x2]", "fail: legal, but takes 2 moves where 1 is enough"),
            (
                "['-0', wait x1000000000000000000, -4]",
                "fail: legal, but takes 1,000,000,000,000,000,002 moves",
            ),
            ("[-4, wait]", "fail: move 2 (`wait`) is illegal: the hydra is already dead"),
        ],
    );
    assert_verdicts::<Hydra>(
        "{heads: 12, regrow: 1, swords: [/2, -1]}",
        &[
            ("No solution.", "pass"),
            ("'[]'", "pass"),
            ("{moves: 0}", "fail: it is impossible"),
            ("[/2]", "fail"),
        ],
    );
}

#[test]
fn ambiguous_and_oversized_hydras_are_refused() {
    let many = joined(1..=33, " ");
    for (heads, regrow, swords, cause) in [
        ("5", "0", "[0]", "could cut nothing or be the bisector"),
        ("5", "0", "[-0]", "could cut nothing or be the bisector"),
        ("5", "0", "'-1,000'", "`000` could cut nothing"),
        ("5", "0", "[/3]", "`/3` is not a sword"),
        ("5", "0", "[--3]", "is not a sword"),
        ("5", "0", "[-3 x2]", "`x2` is not a sword"),
        ("5", "0", "", "found nothing"),
        ("5", "0", "[-1000001]", "at most 1,000,000"),
        ("5", "0", &many, "limit of 32 swords"),
        ("0", "0", "[1]", "`heads` goes from 1"),
        ("1000000000000000001", "0", "[1]", "outside the limit"),
        ("1e18", "0", "[1]", "write out its digits"),
        ("5", "1000001", "[1]", "`regrow` goes from 0 to 1,000,000"),
    ] {
        let refusal =
            refusal::<Hydra>(&format!("{{heads: {heads}, regrow: {regrow}, swords: {swords} }}"));
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn most_generated_hydras_need_several_moves_and_some_are_impossible() {
    let mut rng = Rng::new(0, 0);
    let answers: Vec<_> =
        (0..300).map(|_| fewest(&Hydra::generate(&mut rng, Reach::Ordinary))).collect();
    assert!(answers.iter().filter(|&&moves| moves > Some(1)).count() > 200);
    assert!(answers.iter().filter(|moves| moves.is_none()).count() > 10);
}
