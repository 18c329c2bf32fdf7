use super::*;
use crate::base::rng::Rng;
use crate::engine::wall::Winner;
use crate::messages::{record, snapshot_messages};
use crate::puzzle::testing::{answer, assert_verdicts, record_refusal, setup, working};
use crate::puzzle::{Notation, Scope};

#[test]
fn every_wrong_field_fails_and_is_named() {
    snapshot_messages!();
    assert_verdicts(
        KIND,
        "{vikings: MMMBBCJCBBMMM, saxons: FFFWWKEKWWFFF}",
        &[
            ("Viking victory.", "pass"),
            ("{winner: vikings, rounds: 8, survivors: m m j m m, health: [1, 2, 7, 2, 1]}", "pass"),
            ("draw", "fail"),
            ("{winner: vikings, rounds: 9}", "fail"),
            ("{winner: vikings, survivors: MMJM}", "fail"),
            ("{winner: vikings, survivors: E}", "fail"),
            ("{winner: vikings, survivors: ''}", "fail"),
            ("{winner: vikings, health: [1, 2, 8, 2, 1]}", "fail"),
            ("{rounds: 8}", "error"),
            ("{winner: vikings, rounds: }", "error"),
            ("{winner: vikings, survivors: }", "error"),
            ("vikigns", "error"),
            ("not vikings", "error"),
            ("[vikings]", "error"),
        ],
    );
    assert_verdicts(
        KIND,
        "{vikings: B, saxons: W}",
        &[
            ("{winner: draw, survivors: [], health: []}", "pass"),
            ("{winner: draw, health: [0]}", "fail"),
        ],
    );
}

#[test]
fn an_answer_has_survivors_only_after_a_win() {
    for (vikings, saxons, json) in [
        ("J", "E", r#"{"winner":"vikings","rounds":10,"survivors":"J","health":[5]}"#),
        ("B", "W", r#"{"winner":"draw","rounds":3}"#),
    ] {
        let battle = Battle::new(vikings, saxons).unwrap();
        assert_eq!(answer(&battle), json);
    }
}

#[test]
fn a_long_list_is_described_by_its_first_difference() {
    snapshot_messages!();
    let survivors = |text: String| format!("{{winner: vikings, survivors: {text}}}");
    assert_verdicts(
        KIND,
        &format!("{{vikings: {}, saxons: F}}", "J".repeat(30)),
        &[(&survivors("J".repeat(29) + "M"), "fail"), (&survivors("J".repeat(29)), "fail")],
    );
}

#[test]
fn bad_walls_are_refused_with_their_cause() {
    snapshot_messages!();
    for vikings in ["MKM", "[earl]", "[beserker]", "MMöM", "[]", "[M, ~]", &"M".repeat(10_001)] {
        record_refusal(KIND, &format!("{{vikings: {vikings}, saxons: E}}"));
    }
    assert!(Battle::new(&"M".repeat(10_000), "E").is_ok());
}

#[test]
fn the_working_shows_who_strikes_whom() {
    snapshot_messages!();
    let battle = setup(KIND, "{vikings: SB, saxons: F}");
    record(working(&*battle));
}

#[test]
fn the_working_of_a_long_wide_battle_says_what_it_leaves_out() {
    snapshot_messages!();
    let battle = Battle::new("J", &"P".repeat(40)).unwrap();
    let text = working(&battle);
    let titles: Vec<_> = text.lines().filter(|line| !line.starts_with(' ')).collect();
    // The first 40 rounds, what is left out, the last 10, the end and the result.
    assert_eq!(titles.len(), 53);
    record([0, 39, 40, 41, 50].map(|index| titles[index]).join("\n"));
}

#[test]
fn the_generator_reaches_every_result() {
    let mut rng = Rng::new(0, 0);
    let battles: Vec<_> = (0..100).map(|_| generate::battle(&mut rng, Scope::default())).collect();
    for winner in [Winner::Vikings, Winner::Saxons, Winner::Draw, Winner::Stalemate] {
        assert!(battles.iter().any(|battle| battle.fight().winner == winner), "{winner:?}");
    }
    for corner in ["S v ", "PP", "open ranks"] {
        assert!(battles.iter().any(|battle| battle.label().contains(corner)), "{corner}");
    }
}

#[test]
fn a_case_may_change_and_add_fighters() {
    snapshot_messages!();
    let fighters = "{A: {name: archer, side: vikings, health: 4, damage: 3}, K: {health: 12}}";
    let right = "{winner: vikings, rounds: 6, survivors: J, health: [11]}";
    for vikings in ["MAJ", "[freeman, archer, jarl]", "m a j"] {
        let yaml = format!("{{vikings: {vikings}, saxons: KW, fighters: {fighters}}}");
        assert_verdicts(
            KIND,
            &yaml,
            &[(right, "pass"), ("{winner: vikings, survivors: A}", "fail")],
        );
    }
}

#[test]
fn fighters_that_change_nothing_are_no_variant() {
    let same = setup(KIND, "{vikings: J, saxons: K, fighters: {K: {health: 10, boosts: [W]}}}");
    assert_eq!(same.write(), setup(KIND, "{vikings: J, saxons: K}").write());
    assert_eq!(same.variant(), None);
}

#[test]
fn bad_fighters_are_refused_with_their_cause() {
    snapshot_messages!();
    for fighters in [
        "{A: {side: saxons, health: 1, damage: 1}}",
        "{A: {side: vikings, health: 1}}",
        "{A: {side: danes, health: 1, damage: 1}}",
        "{A: {side: both, health: 0, damage: 1}}",
        "{A: {side: both, health: 1, damage: 1001}}",
        "{A: {side: both, health: 1, damage: 1, boosts: [Q]}}",
        "{A: {side: both, helth: 1, damage: 1}}",
        "{AB: {side: both, health: 1, damage: 1}}",
        "{K: {health: 1}, k: {health: 2}}",
    ] {
        record_refusal(KIND, &format!("{{vikings: A, saxons: K, fighters: {fighters}}}"));
    }
}

#[test]
fn a_long_list_of_health_is_cut_between_numbers() {
    // The priest deals nothing, so all forty keep their health.
    let fighters = "{M: {health: 1000}}";
    let wall = format!("{{vikings: {}, saxons: P, fighters: {fighters}}}", "M".repeat(40));
    let working = working(&*setup(KIND, &wall));
    let conclusion = working.lines().last().unwrap();
    assert!(conclusion.ends_with(&format!(" {}…", "1000 ".repeat(32))), "{conclusion}");
}

#[test]
fn a_word_in_capitals_is_letters_if_it_can_be_and_any_other_is_a_name() {
    let fighters = "{A: {name: old man, side: both, health: 1, damage: 1}, B: {name: Mam}}";
    for (written, letters) in [("old man", "A"), ("mam", "B"), ("MAM", "MAM"), ("JARL", "J")] {
        let wall = |vikings| format!("{{vikings: {vikings}, saxons: E, fighters: {fighters}}}");
        assert_eq!(setup(KIND, &wall(written)).write(), setup(KIND, &wall(letters)).write());
    }
}

#[test]
fn a_stray_character_at_the_end_of_the_longest_wall_is_refused() {
    snapshot_messages!();
    for length in [9_999, 10_000] {
        let yaml = format!("{{vikings: {}!, saxons: E}}", "M".repeat(length));
        record_refusal(KIND, &yaml);
    }
}

#[test]
fn a_fighter_with_no_damage_strikes_no_blow() {
    let working = working(&*setup(KIND, "{vikings: BSB, saxons: FFF}"));
    assert!(working.contains("↓4") && !working.contains("↓0"), "{working}");
}
