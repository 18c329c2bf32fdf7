use crate::messages::{record, snapshot_messages};
use std::collections::BTreeSet;

use super::*;
use crate::puzzle::testing::{answer, assert_verdicts, mismatch, record_refusal, setup, verdict};
use crate::puzzle::{Notation, Scope};
use crate::yaml::Tree;

#[test]
fn every_published_grid_is_listed_once() {
    let walks = generate::every_walk();
    assert_eq!(walks.iter().map(GridSetup::label).collect::<BTreeSet<_>>().len(), 2304);
    assert!(walks.iter().all(|walk| Scope::default().holds(walk)));
}

#[test]
fn the_phone_keypad_is_the_number_pad_upside_down() {
    let end = |keys: String| answer(&*setup(KIND, &format!("{{{keys}, map: '.../.@./...'}}")));
    for (phone, numpad) in (1..=9).zip([7, 8, 9, 4, 5, 6, 1, 2, 3]) {
        assert_eq!(
            end(format!("direction: {phone}, keypad: phone")),
            end(format!("direction: {numpad}"))
        );
    }
}

#[test]
fn every_wrong_answer_fails_and_says_why() {
    snapshot_messages!();
    assert_verdicts(
        KIND,
        "{direction: 7, map: '##./#@#/..#'}",
        &[
            ("'##@/#.#/..#'", "pass"),
            ("'##.#.#@.#'", "pass"),
            ("outcomes: ['##./#.#/@.#', ['##@', '#.#', '..#']]", "pass"),
            ("'##./#.#/.@#'", "fail"),
            ("'##@/#.#/...'", "fail"),
            ("'##@/#.#/#.#'", "fail"),
            ("'##@/#.#/..#/###'", "fail"),
            ("outcomes: ['##@/#.#/..#']", "fail"),
            ("outcomes: ['##@/#.#/..#', '##@/#.#/..#']", "fail"),
            ("outcomes: []", "fail"),
            ("outcomes: ['##@/#.#/..#', '##./#.#/@.#', '##./#@#/..#']", "fail"),
            ("'##./#.#/..#'", "error"),
            ("'##@/#.#/@.#'", "error"),
            ("['##@/#.#/..#', '##./#.#/@.#']", "error"),
            ("{}", "error"),
        ],
    );
}

#[test]
fn a_failure_shows_the_maps_side_by_side() {
    let walk = setup(KIND, "{direction: 3, map: '#../.@#/#.#'}");
    let lines = [
        "start   expected   right",
        "#..     #..        #..",
        ".@#     .@#        ..#",
        "#.#     #.#        #@#",
    ];
    assert_eq!(mismatch(&*walk, "'#../.@#/#.#'").detail.unwrap(), lines.join("\n"));
}

#[test]
fn a_large_map_is_shown_round_the_wall_that_differs() {
    let map = format!("@{}", &vec![".".repeat(40); 40].join("/")[1..]);
    let walk = setup(KIND, &format!("{{direction: 5, map: '{map}'}}"));
    let detail = mismatch(&*walk, &format!("'{}#'", &map[..map.len() - 1])).detail.unwrap();
    assert!(["#", "rows 26-40", "columns 20-40"].iter().all(|it| detail.contains(it)), "{detail}");
}

#[test]
fn many_right_answers_are_counted_not_listed() {
    snapshot_messages!();
    let mut rng = crate::base::rng::Rng::new(0, 0);
    let mut walks = std::iter::repeat_with(|| {
        generate::walk(&mut rng, Scope { extended: true, variants: false })
    });
    let setup = walks
        .find(|it| it.walk.ends().len() == 5 && !it.walk.ends().contains(&it.walk.map.player))
        .unwrap();
    let message = mismatch(&setup, &format!("{:?}", setup.symbols.rows(&setup.walk.map))).message;
    record(message);
}

#[test]
fn slash_and_space_can_be_symbols() {
    let walk =
        setup(KIND, "{direction: 8, symbols: {wall: /, floor: ' '}, map: ['// ', ' @/', '   ']}");
    assert_eq!(verdict(&*walk, "'//@  /   '"), "pass");
    assert_eq!(verdict(&*walk, "\"//@\\n  /\\n   \\n\""), "pass");
}

#[test]
fn ambiguous_walks_are_refused() {
    snapshot_messages!();
    for yaml in [
        "{direction: north east, map: '.../.@./...'}",
        "{direction: 0, map: '.../.@./...'}",
        "{direction: 93, map: '.../.@./...'}",
        "{direction: [], map: '.../.@./...'}",
        "{direction: 5, map: ['. . .', '. @ .', '. . .']}",
        "direction: 5\nmap:\n  ...\n  .@.\n  #..\n  ...",
        "direction: 5\nmap:\n  ...\n  .@.\n  ...\n  #..",
        "direction: 5\nmap:\n  - ...\n  - .@.\n  - #..\n  - ...",
        "direction: 5\nmap:\n  #########\n  ....@....\n  #########",
        "direction: 5\nmap:\n  ....@....\n  #########\n  #########",
        "direction: 5\nmap: [\n  ###,\n  ...,\n  .@.,\n  ...,\n]",
        "direction: 5\nmap: |\n  ...\n  .@.\n  ...\n#.#",
        "{direction: 5, map: '.../.@./..'}",
        "{direction: 5, map: ['....@....']}",
        "{direction: 5, map: '.../.@./.x.'}",
        "{direction: 5, map: '.../.@./...', symbols: {wall: .}}",
        "{direction: 5, map: '.../.@./...', symbols: {wall: █}}",
    ] {
        record_refusal(KIND, yaml);
    }
}

#[test]
fn the_working_names_the_other_right_answer() {
    snapshot_messages!();
    let walk = setup(KIND, "{direction: 7, map: '##./#@#/..#'}");
    let answer = walk.read_expect(Tree::of_value("##./#.#/@.#").root()).unwrap();
    record(walk.working(&*answer));
}
