use super::*;
use crate::base::rng::Rng;
use crate::base::text::joined;
use crate::messages::{record, snapshot_messages};
use crate::puzzle::Scope;
use crate::puzzle::testing::{answer, assert_verdicts, mismatch, record_refusal, setup, working};

#[test]
fn the_working_follows_each_move() {
    let lines = [
        "move  sword  heads",
        "      start      8",
        "   1  -1         9",
        "   2  -9         0",
        "killed in 2 moves: -1 -9",
    ];
    assert_eq!(working(&*setup(KIND, "{heads: 8, regrow: 2, swords: [-9, -1]}")), lines.join("\n"));
}

#[test]
fn every_wrong_answer_fails_and_says_why() {
    snapshot_messages!();
    assert_verdicts(
        KIND,
        "{heads: 3, regrow: 23, swords: [/2, -1, -8, -32]}",
        &[
            ("-1 -1 -8 /2 /2 -32 -32 -32", "pass"),
            ("{moves: 8, plan: [1 x2, −8, bisector X2, -32x3]}", "pass"),
            ("{moves: 8}", "pass"),
            ("{moves: 7}", "fail"),
            ("{moves: 9, plan: [-1 x2, -8, /2 x2, -32 x3]}", "fail"),
            ("impossible", "fail"),
            ("[]", "fail"),
            ("[-1, /2]", "fail"),
            ("[-1 x2, -32 x9]", "fail"),
            ("-3", "fail"),
            ("[-1 x2, -8, /2 x2, -32 x4]", "fail"),
            ("[-1 x2]", "fail"),
            ("[-1 x18446744073709551615, -1 x18446744073709551615]", "fail"),
            ("8", "error"),
            ("''", "error"),
            ("' , '", "error"),
            ("{}", "error"),
            ("{plan: }", "error"),
            ("{moves: 8, plan: []}", "error"),
            ("[-1 x0]", "error"),
            ("[x2]", "error"),
            ("[-1 x2 x2]", "error"),
            ("imposible", "error"),
        ],
    );
    assert_verdicts(
        KIND,
        "{heads: 4, regrow: 0, swords: [-4, -2, wait]}",
        &[
            ("[-2 x2]", "fail"),
            ("['-0', wait x1000000000000000000, -4]", "fail"),
            ("[-4, wait]", "fail"),
        ],
    );
    assert_verdicts(
        KIND,
        "{heads: 12, regrow: 1, swords: [/2, -1]}",
        &[("No solution.", "pass"), ("'[]'", "pass"), ("{moves: 0}", "fail"), ("[/2]", "fail")],
    );
}

#[test]
fn ambiguous_and_oversized_hydras_are_refused() {
    snapshot_messages!();
    let many = joined(1..=33, " ");
    for (heads, regrow, swords) in [
        ("5", "0", "[0]"),
        ("5", "0", "[-0]"),
        ("5", "0", "'-1,000'"),
        ("5", "0", "[/1]"),
        ("5", "0", "[/0]"),
        ("5", "0", "[/1001]"),
        ("5", "0", "[-1+1000001]"),
        ("5", "0", "[-1+]"),
        ("5", "0", "[-1+2+3]"),
        ("5", "0", "[--3]"),
        ("5", "0", "[-3 x2]"),
        ("5", "0", ""),
        ("5", "0", "[-1000001]"),
        ("5", "0", &many),
        ("0", "0", "[1]"),
        ("1000000000000000001", "0", "[1]"),
        ("1e18", "0", "[1]"),
        ("5", "1000001", "[1]"),
    ] {
        record_refusal(KIND, &format!("{{heads: {heads}, regrow: {regrow}, swords: {swords} }}"));
    }
}

#[test]
fn most_generated_hydras_need_several_moves_and_some_are_impossible() {
    let mut rng = Rng::new(0, 0);
    let answers: Vec<_> = (0..300)
        .map(|_| {
            generate::hydra(&mut rng, Scope::default())
                .best_plan(0)
                .unwrap()
                .map(|plan| plan.moves())
        })
        .collect();
    assert!(answers.iter().filter(|&&moves| moves > Some(1)).count() > 200);
    assert!(answers.iter().filter(|moves| moves.is_none()).count() > 10);
}

#[test]
fn wounds_are_judged_by_their_total() {
    snapshot_messages!();
    let yaml = "{heads: 15, swords: [-2+4, -3+1, -1+0, /2+0], goal: wounds}";
    assert!(answer(&*setup(KIND, yaml)).starts_with(r#"{"wounds":16,"moves":"#));
    assert_verdicts(
        KIND,
        yaml,
        &[
            ("{wounds: 16}", "pass"),
            // 14, 7, 6, 3 and 0 heads cost 5 + 4 + 4 + 3.
            ("[-1, /2, -1+0, /2+0, -3]", "pass"),
            ("{wounds: 16, moves: 5, plan: -1 /2 -1 /2 -3}", "pass"),
            ("{wounds: 16, moves: 6, plan: -1 /2 -1 /2 -3}", "fail"),
            ("{wounds: 17, plan: -1 /2 -1 /2 -3}", "fail"),
            ("{wounds: 15}", "fail"),
            // 13, 12, 6, 3 and 0 heads cost 5 + 5 + 4 + 3.
            ("[-3, -1, /2, /2, -3]", "fail"),
            ("[-1+1]", "fail"),
            ("impossible", "fail"),
            ("{moves: 5}", "error"),
        ],
    );
}

#[test]
fn a_sword_is_named_without_its_regrowth_only_where_that_is_clear() {
    snapshot_messages!();
    assert_verdicts(
        KIND,
        "{heads: 4, swords: [-1+0, -1+5, -3+0]}",
        &[("[-1+0, -3]", "pass"), ("[-1+5, -3]", "fail"), ("[-1, -3]", "error")],
    );
    record_refusal(KIND, "{heads: 4, swords: [-1+0, -3]}");
}

#[test]
fn a_failure_shows_a_right_plan_if_there_is_one() {
    snapshot_messages!();
    for yaml in [
        "{heads: 8, regrow: 2, swords: [-9, -1]}",
        "{heads: 8, regrow: 2, swords: [-9, -1], goal: wounds}",
        "{heads: 8, regrow: 2, swords: [-1]}",
    ] {
        record(mismatch(&*setup(KIND, yaml), "[-1]").detail.unwrap());
    }
}
