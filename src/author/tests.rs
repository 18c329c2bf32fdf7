use super::append::with_cases;
use super::edit::save;
use super::*;
use crate::base::source::{Encoding, Source};
use crate::messages::{record, snapshot_messages};
use crate::suite::{CaseFile, NewCase, Selection, Selector};

const DUEL: &str = "wall: {vikings: B, saxons: W}";
const RESULT: &str = "{winner: draw, rounds: 3}";

fn expand(text: &str) -> String {
    text.replace("DUEL", DUEL)
        .replace("RESULT", RESULT)
        .replace("STEP", "grid: {direction: 8, map: ....@....}")
}

fn bless(text: &str) -> (Option<String>, Blessing) {
    let selection = Selection::default();
    let bless =
        Bless { selector: &Selector::new(&selection), seed: 0, overwrite: true, dry_run: true };
    let mut blessing = Blessing::default();
    let edited = bless.text(&CaseFile::default(), &Source::decode(text.as_bytes()), &mut blessing);
    (edited.unwrap_or_else(|error| panic!("{text}: {error}")), blessing)
}

/// Each text must be blessed into the one beside it, with either line end, and then stay as it is.
fn assert_blessed(table: &[(&str, &str)]) {
    for ((before, after), line_end) in table.iter().flat_map(|pair| [(pair, "\n"), (pair, "\r\n")])
    {
        let [before, after] =
            [before, after].map(|text| format!("# top\n{}", expand(text)).replace('\n', line_end));
        assert_eq!(bless(&before).0.as_ref(), Some(&after));
        assert_eq!(bless(&after).0, None);
    }
}

#[test]
fn bless_fills_in_every_layout() {
    assert_blessed(&[
        ("DUEL", "DUEL\nexpect: RESULT"),
        (
            "- DUEL # why\n\n# next\n- {DUEL}\n",
            "- DUEL # why\n  expect: RESULT\n\n# next\n- {DUEL, expect: RESULT}\n",
        ),
        ("-   DUEL\n      # deeper\n", "-   DUEL\n      # deeper\n    expect: RESULT\n"),
        (
            "[{DUEL, }, {DUEL, name: }]",
            "[{DUEL, expect: RESULT, }, {DUEL, name: , expect: RESULT }]",
        ),
        ("- DUEL\n  expect:\n#####\n", "- DUEL\n  expect: RESULT\n#####\n"),
        ("- STEP\n  expect:\n#####\n", "- STEP\n  expect: |\n    .@.\n    ...\n    ...\n#####\n"),
        ("- Expect: # to do\n  DUEL\n", "- Expect: RESULT # to do\n  DUEL\n"),
        ("- {expect: ~, DUEL}", "- {expect: RESULT, DUEL}"),
        ("- {expect, DUEL}", "- {expect: RESULT, DUEL}"),
        (
            "- DUEL\n  description: |\n    text",
            "- DUEL\n  description: |\n    text\n  expect: RESULT",
        ),
        ("- STEP\n---\n", "- STEP\n  expect: |\n    .@.\n    ...\n    ...\n---\n"),
        ("- STEP\n  expect: # soon\n", "- STEP\n  expect: | # soon\n    .@.\n    ...\n    ...\n"),
        (
            "- DUEL\n  description: |+\n    text\n\n",
            "- DUEL\n  description: |+\n    text\n\n  expect: RESULT\n",
        ),
        ("- {\n    DUEL\n  }", "- {\n    DUEL,\n    expect: RESULT\n  }"),
        ("- {STEP}", "- {STEP, expect: [\".@.\", \"...\", \"...\"]}"),
        (
            "grid: {direction: 8, map: .#..@....}",
            "grid: {direction: 8, map: .#..@....}\nexpect:\n  outcomes:\n    - |\n      @#.\n      ...\n      ...\n    - |\n      .#@\n      ...\n      ...",
        ),
        (
            "- &a {DUEL}\n- {<<: *a, name: b}",
            "- &a {DUEL, expect: RESULT}\n- {<<: *a, name: b, expect: RESULT}",
        ),
    ]);
}

#[test]
fn overwriting_keeps_to_the_fields_and_comments_that_were_there() {
    assert_blessed(&[
        ("DUEL\nexpect:   saxons  # hm", "DUEL\nexpect:   draw  # hm"),
        (
            "DUEL\nexpect:\n  rounds: 9 # count\n  Winner: Draw # who",
            "DUEL\nexpect:\n  rounds: 3 # count\n  Winner: Draw # who",
        ),
        ("DUEL\nexpect: {winner: saxons}", "DUEL\nexpect: {winner: draw}"),
        (
            "DUEL\nexpect: # a\n  winner: saxons # b\n  survivors: W # c",
            "DUEL\n# a\n# b\nexpect: {winner: draw} # c",
        ),
        ("- DUEL\n  expect: &e saxons\n", "- DUEL\n  expect: &e draw\n"),
        ("x-e: &e saxons\nDUEL\nexpect: *e", "x-e: &e saxons\nDUEL\nexpect: draw"),
        (
            "x-c: &c {expect: saxons}\n<<: *c\nDUEL",
            "x-c: &c {expect: saxons}\n<<: *c\nDUEL\nexpect: draw",
        ),
        (
            "STEP\nexpect: | # a\n  @..\n  ...\n  ...\nname: b",
            "STEP\nexpect: | # a\n  .@.\n  ...\n  ...\nname: b",
        ),
        (
            "STEP\nexpect:\n  - '@..'\n  - ...\n  - ...\n  # end",
            "STEP\nexpect: [\".@.\", \"...\", \"...\"]\n  # end",
        ),
        (
            "hydra: {heads: 4, regrow: 0, swords: [2]}\nexpect: -2",
            "hydra: {heads: 4, regrow: 0, swords: [2]}\nexpect: [-2 x2]",
        ),
        (
            "hydra: {heads: 4, regrow: 0, swords: [2]}\nexpect: {plan: [-2]}",
            "hydra: {heads: 4, regrow: 0, swords: [2]}\nexpect: {plan: [-2 x2]}",
        ),
        (
            "hydra: {heads: 4, regrow: 0, swords: [2]}\nexpect: {moves: 1}",
            "hydra: {heads: 4, regrow: 0, swords: [2]}\nexpect: {moves: 2}",
        ),
        (
            "hydra: {heads: 3, regrow: 0, swords: [2]}\nexpect: {moves: 1}",
            "hydra: {heads: 3, regrow: 0, swords: [2]}\nexpect: impossible",
        ),
    ]);
}

#[test]
fn a_json_file_stays_json() {
    let setup = r#""wall": {"vikings": "B", "saxons": "W"}"#;
    let edited = bless(&format!(r#"[{{{setup}}}, {{{setup}, "expect": "saxons"}}]"#)).0.unwrap();
    let cases: serde_json::Value = serde_json::from_str(&edited).unwrap();
    assert_eq!((&cases[0]["expect"]["rounds"], &cases[1]["expect"]), (&3.into(), &"draw".into()));
}

#[test]
fn marked_cases_are_never_touched() {
    assert_eq!(
        bless(&expand("- {DUEL, skip: later}\n- {DUEL, xfail: wrong, expect: saxons}")).0,
        None
    );
}

#[test]
fn the_diff_is_a_unified_one() {
    let far_apart = format!("- DUEL\n{}- DUEL\n  expect: saxons\n", "#\n".repeat(7));
    let expected = "@@ -1,4 +1,5 @@\n - DUEL\n+  expect: RESULT\n #\n #\n #\n@@ -7,4 +8,4 @@\n #\n #\n - DUEL\n-  expect: saxons\n+  expect: draw";
    assert_eq!(bless(&expand(&far_apart)).1.diff.join("\n"), expand(expected));
}

#[test]
fn the_diff_counts_lines_as_the_parser_does() {
    let diff = bless(&expand("#\r\r\n#\r\r\n#\r\r\n- DUEL\r\r\n")).1.diff.join("\n");
    assert_eq!(diff, expand("@@ -5,4 +5,5 @@\n #\n \n - DUEL\n+  expect: RESULT\n "));
}

#[test]
fn add_follows_the_shape_of_the_file() {
    let old = "{wall: {vikings: J, saxons: E}}";
    for (before, after) in [
        ("", "cases:\n  - DUEL\n    expect: RESULT\n"),
        ("# empty", "# empty\ncases:\n  - DUEL\n    expect: RESULT\n"),
        ("x-a: 1\n", "x-a: 1\ncases:\n  - DUEL\n    expect: RESULT\n"),
        ("cases: [] # none\n", "cases: # none\n  - DUEL\n    expect: RESULT\n"),
        ("cases:\ntags: a\n", "cases:\n  - DUEL\n    expect: RESULT\ntags: a\n"),
        ("- OLD", "- OLD\n- DUEL\n  expect: RESULT"),
        (
            "cases:\n- OLD\n\n- OLD\ntags: a\n",
            "cases:\n- OLD\n\n- OLD\n\n- DUEL\n  expect: RESULT\ntags: a\n",
        ),
        (
            "cases:\n    - OLD # a\n      # b\n# c\n",
            "cases:\n    - OLD # a\n      # b\n    - DUEL\n      expect: RESULT\n# c\n",
        ),
        ("[OLD] # a", "[OLD, {DUEL, expect: RESULT}] # a"),
        ("[]", "[{DUEL, expect: RESULT}]"),
        ("{cases: []}", "{cases: [{DUEL, expect: RESULT}]}"),
        (
            "wall: {vikings: J, saxons: E}",
            "wall: {vikings: J, saxons: E}\n---\n- DUEL\n  expect: RESULT\n",
        ),
        ("wall: {vikings: K}\n", "wall: {vikings: K}\n---\n- DUEL\n  expect: RESULT\n"),
        ("- OLD\n---\n", "- OLD\n---\ncases:\n  - DUEL\n    expect: RESULT\n"),
        ("x-a: &a [OLD]\ncases: *a\n", "x-a: &a [OLD]\ncases: *a\n---\n- DUEL\n  expect: RESULT\n"),
    ] {
        let [before, after] = [before, after].map(|text| expand(text).replace("OLD", old));
        let duel = Box::new(crate::engine::wall::Battle::new("B", "W").unwrap());
        let added = with_cases(&before, &[NewCase::new(duel, None, 0).unwrap()]);
        assert_eq!(added.map(|(text, _)| text), Ok(after));
    }
}

#[test]
fn a_file_that_changed_meanwhile_is_left_alone() {
    snapshot_messages!();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.yaml");
    std::fs::write(&path, "theirs").unwrap();
    for original in [Some(&b"as it was read"[..]), None] {
        record(save(&path, original, "ours", Encoding::Utf8).unwrap_err());
    }
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "theirs");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}
