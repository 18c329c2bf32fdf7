use super::rules::Field;
use super::*;
use crate::puzzle::testing::{assert_verdicts, refusal, setup};
use crate::text::joined;

#[test]
fn the_worked_example_round_by_round() {
    let rounds = [
        ["7 7 7 4 3 8 14 8 3 4 7 7 7", "4 4 4 5 5 8 18 8 5 5 4 4 4"],
        ["6 6 6 2 0 6 13 6 0 2 6 6 6", "3 3 3 2 2 6 16 6 2 2 3 3 3"],
        ["4 5 4 0 4 12 4 0 4 5 4", "3 2 2 1 0 4 14 4 0 1 2 2 3"],
        ["2 4 1 2 11 2 1 4 2", "3 1 1 0 2 12 2 0 1 1 3"],
        ["1 3 0 0 10 0 0 3 1", "2 0 0 0 10 0 0 0 2"],
        ["1 2 9 2 1", "0 8 0"],
        ["1 2 8 2 1", "4"],
        ["1 2 7 2 1", "0"],
    ];
    let mut field = Field::new(&Battle::new("MMMBBCJCBBMMM", "FFFWWKEKWWFFF").unwrap());
    for health in rounds {
        assert!(field.strike(|_| {}));
        let found = field.lines.each_ref().map(|line| joined(line.iter().map(|it| it.health), " "));
        assert_eq!(found, health);
        field.close_ranks();
    }
    assert!(!field.strike(|_| {}));
}

#[test]
fn published_battles_and_rulings() {
    for (vikings, saxons, winner, rounds) in [
        ("MMBCBCJCBCBMM", "FFWKWKEKWKWFF", Winner::Saxons, 7),
        ("MMMMMMMMMM", "WWWWWWWWWW", Winner::Saxons, 4),
        ("BCMBCMMCBMCBM", "WFWFEEEFWFW", Winner::Vikings, 11),
        ("BBBJBBB", "WWWWKKKEKKKWWWW", Winner::Saxons, 6),
        ("J", "E", Winner::Vikings, 10),
        ("CCCCBBMMMMJJJMMMMBBCCCC", "KKKKKKKKKKWEWKKKKKKKKKK", Winner::Saxons, 8),
        ("MMSCBJBCSMM", "FKPWKEKWPKF", Winner::Saxons, 8),
        ("SSS", "PP", Winner::Stalemate, 0),
        ("MBM", "PE", Winner::Vikings, 17),
        ("B", "W", Winner::Draw, 3),
        ("BS", "WP", Winner::Stalemate, 3),
    ] {
        let outcome = Battle::new(vikings, saxons).unwrap().fight();
        assert_eq!((outcome.winner(), outcome.rounds()), (winner, rounds), "{vikings} v {saxons}");
    }
}

/// The rules written out with no thought for speed, sharing nothing with the engine.
fn plain_battle(vikings: &str, saxons: &str, close_ranks: bool) -> (Winner, u64, String, Vec<u64>) {
    type Row = Vec<Option<(char, i64)>>;
    let stat = |letter: char, table: [i64; 10]| table["JBCMSEKWFP".find(letter).unwrap()];
    let muster = |wall: &str| -> Row {
        wall.chars().map(|c| Some((c, stat(c, [15, 6, 10, 8, 8, 20, 10, 8, 5, 15])))).collect()
    };
    let at = |row: &Row, index: i64| usize::try_from(index).ok().and_then(|i| *row.get(i)?);
    let near = |row: &Row, index: i64, letters: &str| {
        [index - 1, index + 1].iter().any(|&i| at(row, i).is_some_and(|(c, _)| letters.contains(c)))
    };
    let after_round = |attackers: &Row, defenders: &Row| -> Row {
        let length = defenders.len() as i64;
        let shift = (length - attackers.len() as i64) / 2;
        let mut taken = vec![0; defenders.len()];
        for index in 0..attackers.len() as i64 {
            let Some((letter, _)) = at(attackers, index) else { continue };
            let mut damage = stat(letter, [2, 3, 2, 1, 0, 1, 2, 2, 1, 0]);
            if damage > 0
                && (near(attackers, index, "S") || letter == 'W' && near(attackers, index, "KE"))
            {
                damage += 1;
            }
            let (left, facing, right) = (index + shift - 1, index + shift, index + shift + 1);
            let from_end = |i: i64| i.min(length - 1 - i);
            let target = match (at(defenders, left), at(defenders, facing), at(defenders, right)) {
                (_, Some(_), _) => facing,
                (None, _, None) => continue,
                (Some(_), _, None) => left,
                (None, _, Some(_)) => right,
                (Some((_, l)), _, Some((_, r)))
                    if r < l || r == l && from_end(right) < from_end(left) =>
                {
                    right
                }
                _ => left,
            };
            taken[target as usize] += damage;
        }
        let wounded = (0..length).map(|index| {
            let (letter, health) = at(defenders, index)?;
            let loss = (taken[index as usize] - i64::from(near(defenders, index, "P"))).max(0);
            (health > loss).then_some((letter, health - loss))
        });
        wounded.filter(|place| place.is_some() || !close_ranks).collect()
    };

    let (mut vikings, mut saxons, mut rounds) = (muster(vikings), muster(saxons), 0);
    loop {
        let next = (after_round(&saxons, &vikings), after_round(&vikings, &saxons));
        if next == (vikings.clone(), saxons.clone()) {
            break;
        }
        ((vikings, saxons), rounds) = (next, rounds + 1);
    }
    let [vikings, saxons] =
        [vikings, saxons].map(|row| row.into_iter().flatten().collect::<Vec<_>>());
    let (winner, left) = match (vikings.is_empty(), saxons.is_empty()) {
        (false, true) => (Winner::Vikings, vikings),
        (true, false) => (Winner::Saxons, saxons),
        (true, true) => (Winner::Draw, vec![]),
        (false, false) => (Winner::Stalemate, vec![]),
    };
    let (letters, health) =
        left.into_iter().map(|(letter, health)| (letter, health as u64)).unzip();
    (winner, rounds, letters, health)
}

#[test]
fn the_engine_agrees_with_a_plain_reference() {
    let mut rng = Rng::new(2, 0);
    for round in 0..4000 {
        let [vikings, saxons] = [b"JBCMS", b"EKWFP"].map(|letters| {
            let longest = rng.pick(&[3, 6, 9, 25]);
            (0..rng.within(1..=longest)).map(|_| char::from(rng.pick(letters))).collect::<String>()
        });
        let close_ranks = round % 2 == 0;
        let outcome = Battle::new(&vikings, &saxons).unwrap().close_ranks(close_ranks).fight();
        assert_eq!(
            (outcome.winner(), outcome.rounds(), outcome.survivors(), outcome.health().to_vec()),
            plain_battle(&vikings, &saxons, close_ranks),
            "{vikings} v {saxons}, close_ranks: {close_ranks}"
        );
    }
}

/// Mirrored walls are what bring the two diagonal targets to equal health.
#[test]
fn ties_between_diagonal_targets_agree_with_the_reference() {
    for core in ["KFK", "EFE", "WFW", "PFP"] {
        for (left, right) in [(0, 0), (0, 1), (1, 0), (1, 2), (2, 1), (0, 3), (3, 0), (2, 2)] {
            for (striker, flank) in [("CBC", "F"), ("JJJ", "K"), ("MJM", "P"), ("JBJ", "E")] {
                let saxons = flank.repeat(left) + core + &flank.repeat(right);
                let vikings = "J".repeat(left) + striker + &"J".repeat(right);
                let outcome = Battle::new(&vikings, &saxons).unwrap().close_ranks(false).fight();
                let found = (
                    outcome.winner(),
                    outcome.rounds(),
                    outcome.survivors(),
                    outcome.health().to_vec(),
                );
                assert_eq!(found, plain_battle(&vikings, &saxons, false), "{vikings} v {saxons}");
            }
        }
    }
}

#[test]
fn every_wrong_field_fails_and_is_named() {
    assert_verdicts::<Battle>(
        "{vikings: MMMBBCJCBBMMM, saxons: FFFWWKEKWWFFF}",
        &[
            ("Viking victory.", "pass"),
            ("{winner: vikings, rounds: 8, survivors: m m j m m, health: [1, 2, 7, 2, 1]}", "pass"),
            ("draw", "fail: `winner` is vikings, not draw"),
            ("{winner: vikings, rounds: 9}", "fail: `rounds` is 8, not 9"),
            ("{winner: vikings, survivors: MMJM}", "fail: `survivors` is MMJMM, not MMJM"),
            ("{winner: vikings, survivors: E}", "fail: `survivors` is MMJMM, not E"),
            ("{winner: vikings, survivors: ''}", "fail: `survivors` is MMJMM, not empty"),
            (
                "{winner: vikings, health: [1, 2, 8, 2, 1]}",
                "fail: `health` is 1 2 7 2 1, not 1 2 8 2 1",
            ),
            ("{rounds: 8}", "error: `winner` is missing"),
            ("{winner: vikings, rounds: }", "error"),
            ("{winner: vikings, survivors: }", "error"),
            ("vikigns", "error: `vikigns` is not a winner; did you mean `vikings`?"),
            ("not vikings", "error"),
            ("[vikings]", "error"),
        ],
    );
    assert_verdicts::<Battle>(
        "{vikings: B, saxons: W}",
        &[
            ("{winner: draw, survivors: [], health: []}", "pass"),
            ("{winner: draw, health: [0]}", "fail"),
        ],
    );
}

#[test]
fn an_answer_has_survivors_only_after_a_win() {
    for (vikings, saxons, answer) in [
        ("J", "E", r#"{"winner":"vikings","rounds":10,"survivors":"J","health":[5]}"#),
        ("B", "W", r#"{"winner":"draw","rounds":3}"#),
    ] {
        let battle = Battle::new(vikings, saxons).unwrap();
        assert_eq!(battle.write_claim(&Claim::of(&battle.fight())).to_json().get(), answer);
    }
}

#[test]
fn a_long_list_is_described_by_its_first_difference() {
    let survivors = |text: String| format!("{{winner: vikings, survivors: {text}}}");
    assert_verdicts::<Battle>(
        &format!("{{vikings: {}, saxons: F}}", "J".repeat(30)),
        &[
            (&survivors("J".repeat(29) + "M"), "fail: `survivors` has J in place 30, not M"),
            (&survivors("J".repeat(29)), "fail: `survivors` has 30 places, not 29"),
        ],
    );
}

#[test]
fn bad_walls_are_refused_with_their_cause() {
    let refuse = |vikings: &str| refusal::<Battle>(&format!("{{vikings: {vikings}, saxons: E}}"));
    assert!(
        refuse("MKM").starts_with("`K` is a Saxon (knight); the Viking letters are J (jarl), B")
    );
    assert!(refuse("[earl]").starts_with("`earl` is a Saxon"));
    assert!(refuse("[beserker]").ends_with("did you mean `berserker`?"));
    assert!(refuse("MMöM").starts_with("`ö` is not a fighter"));
    assert!(refuse("[]").starts_with("a wall needs at least one fighter"));
    assert!(refuse("[M, ~]").contains("found nothing"));
    assert!(refuse(&"M".repeat(10_001)).contains("limit of 10,000"));
    assert!(Battle::new(&"M".repeat(10_000), "E").is_ok());
}

#[test]
fn the_working_shows_who_strikes_whom() {
    let battle: Battle = setup("{vikings: SB, saxons: F}");
    let lines = [
        "round 1",
        "  vikings  S8  B6",
        "               ↙4",
        "           ↑1",
        "  saxons   F5",
        "round 2",
        "  vikings  S7  B6",
        "               ↙4",
        "           ↑1",
        "  saxons   F1",
        "at the end",
        "  vikings  S6  B6",
        "  saxons",
        "vikings win after 2 rounds, with SB left on 6 6",
    ];
    assert_eq!(working::text(&battle), lines.join("\n"));
}

#[test]
fn the_working_of_a_long_wide_battle_says_what_it_leaves_out() {
    let battle = Battle::new("J", &"P".repeat(40)).unwrap();
    let (text, rounds) = (working::text(&battle), battle.fight().rounds());
    assert!(text.starts_with("round 1 (places 5 to 36 of 40)"), "{text}");
    assert_eq!(text.lines().filter(|line| line.starts_with("round ")).count(), 50);
    assert!(
        text.contains(&format!(
            "… {} rounds after round 40 not shown\nround {}\n",
            rounds - 50,
            rounds - 9
        )),
        "{text}"
    );
}

#[test]
fn the_generator_reaches_every_result() {
    let mut rng = Rng::new(0, 0);
    let battles: Vec<_> = (0..100).map(|_| Battle::generate(&mut rng, Reach::Ordinary)).collect();
    for winner in [Winner::Vikings, Winner::Saxons, Winner::Draw, Winner::Stalemate] {
        assert!(battles.iter().any(|battle| battle.fight().winner == winner), "{winner:?}");
    }
    for corner in ["S v ", "PP", "open ranks"] {
        assert!(battles.iter().any(|battle| battle.label().contains(corner)), "{corner}");
    }
}
