use super::Slip;
use crate::base::rng::Rng;
use crate::engine::wall::Battle;
use crate::messages::{record, snapshot_messages};
use crate::plain;
use crate::puzzle::testing::{assert_verdicts, mismatch, setup, verdict};
use crate::puzzle::wall::KIND;
use crate::puzzle::wall::check::WallAnswer;
use crate::puzzle::{Explain, Notation};
use crate::yaml::Tree;

fn expect(winner: &str, rounds: &[[Vec<i64>; 2]]) -> String {
    let round =
        |[vikings, saxons]: &[Vec<i64>; 2]| format!("{{vikings: {vikings:?}, saxons: {saxons:?}}}");
    format!(
        "{{winner: {winner}, log: [{}]}}",
        rounds.iter().map(round).collect::<Vec<_>>().join(", ")
    )
}

/// Random battles, each with the winner and the log of the plain reference.
fn battles() -> impl Iterator<Item = (Battle, String, Vec<[Vec<i64>; 2]>)> {
    let mut rng = Rng::new(33, 0);
    (0..300).map(move |number| {
        let [vikings, saxons] = [b"JBCMS", b"EKWFP"].map(|letters| {
            (0..rng.within(1..=7)).map(|_| char::from(rng.pick(letters))).collect::<String>()
        });
        let close_ranks = number % 2 == 0;
        let table = plain::standard_table();
        let (winner, ..) = plain::battle([&vikings, &saxons], close_ranks, &table);
        let log = plain::log([&vikings, &saxons], close_ranks, &table);
        (Battle::new(&vikings, &saxons).unwrap().close_ranks(close_ranks), winner, log)
    })
}

#[test]
fn a_right_log_passes_with_any_of_the_fallen_left_out_and_at_any_length() {
    let mut rng = Rng::new(1, 0);
    for (battle, winner, mut log) in battles() {
        assert_eq!(verdict(&battle, &expect(&winner, &log)), "pass");
        for wall in log.iter_mut().flatten() {
            wall.retain(|&health| health > 0 || rng.one_in(2));
            wall.iter_mut().filter(|health| **health == 0).for_each(|health| *health = -2);
        }
        assert_eq!(verdict(&battle, &expect(&winner, &log)), "pass");
        log.truncate(rng.index(log.len() + 1));
        assert_eq!(verdict(&battle, &expect(&winner, &log)), "pass");
    }
}

#[test]
fn one_wrong_number_is_found_in_its_round_and_place() {
    let mut rng = Rng::new(2, 0);
    for (battle, winner, mut log) in battles().filter(|(.., log)| log.len() > 1) {
        let round = 1 + rng.index(log.len() - 1);
        let side = rng.index(2);
        let before = &log[round - 1][side];
        let standing: Vec<_> = (0..before.len()).filter(|&index| before[index] > 0).collect();
        let fighter = rng.index(standing.len());
        log[round][side][standing[fighter]] += 100;
        if rng.one_in(2) {
            log[round][side].retain(|&health| health > 0);
        }
        let yaml = expect(&winner, &log);
        let answer = battle.read_expect(Tree::parse(&yaml).unwrap().root()).unwrap();
        let given = answer.typed::<WallAnswer>().log.as_ref().unwrap();
        let Some(Slip::InRound(wall)) = given.first_slip(&battle) else { panic!("{yaml}") };
        assert_eq!((wall.round, wall.side), (round as u64 + 1, side), "{yaml}");
        let is_whole = log[round][side].len() == battle.walls[side].len();
        assert!(!is_whole || wall.fighter() == Some(fighter), "{yaml}");
    }
}

#[test]
fn a_wrong_log_says_who_struck_and_which_gifts_counted() {
    snapshot_messages!();
    let battle = setup(KIND, "{vikings: SBM, saxons: PF}");
    let found = mismatch(&*battle, &expect("vikings", &[[vec![8, 5, 8], vec![15, 2]]]));
    record(found.message);
    record(found.detail.unwrap());
}

#[test]
fn each_way_to_be_wrong_is_named() {
    snapshot_messages!();
    // The berserker kills the middle fyrd in round 2.
    let second = |saxons: &str| {
        format!(
            "{{winner: vikings, log: [{{vikings: [7, 5, 7], saxons: [4, 2, 4]}}, {{vikings: [6, 4, 6], saxons: {saxons}}}]}}"
        )
    };
    assert_verdicts(
        KIND,
        "{vikings: MBM, saxons: FFF}",
        &[
            (&second("[3, 0, 3]"), "pass"),
            (&second("[3.0, -1.0, '3']"), "pass"),
            (&second("[3, 1, 3]"), "fail"),
            (&second("[3, 3, 0]"), "fail"),
            (&second("[3]"), "fail"),
            (&second("[3, 2]"), "fail"),
            (&second("[3, 0, 0, 3]"), "fail"),
            (&second("[3, 0, 3, 3, 3]"), "fail"),
            (&second("[3, ~, 3]"), "error"),
            (&second("[3, -x, 3]"), "error"),
            (&second(""), "error"),
            ("{winner: vikings, log: []}", "pass"),
            ("{winner: saxons, log: []}", "fail"),
            ("{winner: vikings, log: [{vikings: [7, 5, 7]}]}", "error"),
            ("{winner: vikings, log: [[[7, 5, 7], [4, 2, 4]]]}", "error"),
            ("{winner: vikings, log: }", "error"),
        ],
    );
    let stalemate = setup(KIND, "{vikings: S, saxons: P}");
    let found = mismatch(&*stalemate, &expect("stalemate", &[[vec![8], vec![15]]]));
    record(found.message);
}

#[test]
fn a_shorter_log_claims_less_and_the_fallen_add_nothing() {
    let battle = setup(KIND, "{vikings: B, saxons: F}");
    let claims = |rounds: &[[Vec<i64>; 2]]| {
        let yaml = expect("vikings", rounds);
        battle.claims(&*battle.read_expect(Tree::parse(&yaml).unwrap().root()).unwrap())
    };
    let whole = claims(&[[vec![5], vec![2]], [vec![4], vec![0]]]);
    assert_eq!(whole, claims(&[[vec![5], vec![2]], [vec![4], vec![]]]));
    let short = claims(&[[vec![5], vec![2]]]);
    assert!(whole.include(&short) && !short.include(&whole));
    assert!(!claims(&[[vec![5], vec![1]]]).have_aspects_of(&whole));
    assert_ne!(short, claims(&[[vec![5, 2], vec![]]]));
}

#[test]
fn the_picture_has_the_wrong_round_even_in_the_middle_of_a_long_battle() {
    let priests = "P".repeat(40);
    let battle = Battle::new("J", &priests).unwrap();
    let mut log = plain::log(["J", &priests], true, &plain::standard_table());
    log.truncate(200);
    log[199][0] = vec![14];
    let yaml = expect("vikings", &log);
    let answer = battle.read_expect(Tree::parse(&yaml).unwrap().root());
    let data = battle.picture(None, Some(&*answer.unwrap()));
    let frame = &data["frames"][data["focus"]["frame"].as_u64().unwrap() as usize];
    assert!(frame[0].as_str().unwrap().split(' ').any(|word| word == "200"), "{frame}");
    assert_eq!(data["focus"]["marked"][0], 0);
    assert_eq!(data["leftOut"]["rounds"][0], serde_json::json!([41, 199]));
    assert_eq!(data["leftOut"]["rounds"][1][0], 201);
}
