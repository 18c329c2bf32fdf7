use std::collections::BTreeSet;

use super::*;
use crate::puzzle::testing::{assert_verdicts, refusal, setup, verdict};

/// The rule as a sort by distance round the number pad, sharing nothing with the engine.
fn plain_outcomes(rows: &[String], keys: &[u8]) -> BTreeSet<Vec<String>> {
    let step = |rows: &Vec<String>, key: u8| -> Vec<Vec<String>> {
        let ring = |key: u8| "89632147".find(char::from(b'0' + key)).map(|at| at as i32);
        let y = rows.iter().position(|row| row.contains('@')).unwrap();
        let x = rows[y].find('@').unwrap();
        let mut options = Vec::new();
        for other in [1, 2, 3, 4, 6, 7, 8, 9] {
            let to_y = (y + 1).wrapping_sub((other - 1) / 3);
            let to_x = (x + (other - 1) % 3).wrapping_sub(1);
            let is_floor = rows.get(to_y).and_then(|row| row.as_bytes().get(to_x)) == Some(&b'.');
            if let (true, Some(asked), Some(taken)) = (is_floor, ring(key), ring(other as u8)) {
                let mut moved: Vec<_> = rows.iter().map(|row| row.replace('@', ".")).collect();
                moved[to_y].replace_range(to_x..=to_x, "@");
                options.push(((asked - taken).abs().min(8 - (asked - taken).abs()), moved));
            }
        }
        let Some(least) = options.iter().map(|(distance, _)| *distance).min() else {
            return vec![rows.clone()];
        };
        options
            .into_iter()
            .filter(|(distance, _)| *distance == least)
            .map(|(_, rows)| rows)
            .collect()
    };
    let start = BTreeSet::from([rows.to_vec()]);
    keys.iter().fold(start, |maps, &key| maps.iter().flat_map(|rows| step(rows, key)).collect())
}

fn assert_agrees(walk: &Walk) {
    let keys: Vec<_> = walk.keys(Keypad::Numpad).map(|key| key as u8).collect();
    let right = plain_outcomes(&walk.symbols.rows(&walk.map), &keys);
    assert_eq!(walk.outcomes().len(), right.len(), "{}", walk.label());
    assert_eq!(BTreeSet::from_iter(walk.outcomes()), right, "{}", walk.label());
    assert!(right.contains(&walk.outcome(7)), "{}", walk.label());
}

#[test]
fn all_2304_grids_agree_with_a_plain_reference() {
    let walks = Walk::every_setup();
    assert_eq!(walks.iter().map(Walk::label).collect::<BTreeSet<_>>().len(), 2304);
    assert_eq!(walks.iter().filter(|walk| walk.ends().len() == 2).count(), 336);
    assert!(walks.iter().all(|walk| walk.beyond_puzzle().is_none()));
    walks.iter().for_each(assert_agrees);
}

#[test]
fn larger_walks_agree_with_a_plain_reference() {
    let mut rng = Rng::new(3, 0);
    (0..1000).for_each(|_| assert_agrees(&Walk::generate(&mut rng, Reach::Extended)));
}

#[test]
fn published_steps() {
    for (key, map, right) in [
        (9, "#../.@#/#.#", "#.@/..#/#.#"),
        (3, "#../.@#/#.#", "#../..#/#@#"),
        (7, "##./#@#/..#", "##@/#.#/..# ##./#.#/@.#"),
        (5, ".../.@./...", ".../.@./..."),
        (2, "###/#@#/###", "###/#@#/###"),
        (8, "###/#@#/#..", "###/#.#/#.@"),
    ] {
        let outcomes = Walk::new(map, &[key]).unwrap().outcomes();
        assert_eq!(joined(outcomes.iter().map(|rows| rows.join("/")), " "), right);
    }
}

#[test]
fn the_largest_map_has_a_far_edge() {
    let mut rows = vec![".".repeat(256); 256];
    rows[255].replace_range(255.., "@");
    assert_agrees(&Walk::new(&rows.join("/"), &[3, 6, 2]).unwrap());
    rows.push(".".repeat(256));
    assert!(Walk::new(&rows.join("/"), &[3]).unwrap_err().to_string().contains("256×256"));
    assert!(Walk::new(".../.@./...", &[5; 1000]).is_ok());
    assert!(
        Walk::new(".../.@./...", &[5; 1001]).unwrap_err().to_string().contains("1,000 directions")
    );
}

#[test]
fn the_phone_keypad_is_the_number_pad_upside_down() {
    for (phone, numpad) in (1..=9).zip([7, 8, 9, 4, 5, 6, 1, 2, 3]) {
        let walk: Walk =
            setup(&format!("{{direction: {phone}, keypad: phone, map: '.../.@./...'}}"));
        assert_eq!(walk.outcomes(), Walk::new(".../.@./...", &[numpad]).unwrap().outcomes());
    }
}

#[test]
fn every_wrong_claim_fails_and_says_why() {
    assert_verdicts::<Walk>(
        "{direction: 7, map: '##./#@#/..#'}",
        &[
            ("'##@/#.#/..#'", "pass"),
            ("'##.#.#@.#'", "pass"),
            ("outcomes: ['##./#.#/@.#', ['##@', '#.#', '..#']]", "pass"),
            (
                "'##./#.#/.@#'",
                "fail: the player ends at row 1 column 3 or row 3 column 1, not at row 3 column 2",
            ),
            ("'##@/#.#/...'", "fail: the walls differ: row 3 column 3 is a wall"),
            ("'##@/#.#/#.#'", "fail: the walls differ: row 3 column 1 is not a wall"),
            ("'##@/#.#/..#/###'", "fail: the map has 3 rows of 3, not 4 rows of 3"),
            (
                "outcomes: ['##@/#.#/..#']",
                "fail: `outcomes` is missing 1 right answer: the player can end at row 3 column 1",
            ),
            ("outcomes: ['##@/#.#/..#', '##@/#.#/..#']", "fail: `outcomes` is missing 1"),
            ("outcomes: []", "fail: `outcomes` is missing 2"),
            (
                "outcomes: ['##@/#.#/..#', '##./#.#/@.#', '##./#@#/..#']",
                "fail: outcome 3: the player ends at",
            ),
            ("'##./#.#/..#'", "error: a map must be a rectangle of at least 3×3 with one player"),
            ("'##@/#.#/@.#'", "error: a map must be"),
            ("['##@/#.#/..#', '##./#.#/@.#']", "error: a row holds a `/`"),
            ("{}", "error: `outcomes` is missing"),
        ],
    );
}

#[test]
fn a_failure_shows_the_maps_side_by_side() {
    let walk = Walk::new("#../.@#/#.#", &[3]).unwrap();
    let mismatch = walk.check(&walk.ends(), &Claim::One(walk.map.clone())).unwrap_err();
    let lines = [
        "start   claimed   right",
        "#..     #..       #..",
        ".@#     .@#       ..#",
        "#.#     #.#       #@#",
    ];
    assert_eq!(mismatch.detail.unwrap(), lines.join("\n"));
}

#[test]
fn a_large_map_is_shown_round_the_wall_that_differs() {
    let walk = Walk::new(&format!("@{}", &vec![".".repeat(40); 40].join("/")[1..]), &[5]).unwrap();
    let mut claimed = walk.map.clone();
    claimed.walls[40 * 40 - 1] = true;
    let detail = walk.check(&walk.ends(), &Claim::One(claimed)).unwrap_err().detail.unwrap();
    assert!(
        detail.contains('#') && detail.contains("rows 26-40") && detail.contains("columns 20-40"),
        "{detail}"
    );
}

#[test]
fn the_seed_breaks_a_tie_either_way_and_is_spent_on_ties_alone() {
    let draws = |keys: &[u8]| {
        (0..20)
            .map(|seed| Walk::new("##./#@#/..#", keys).unwrap().outcome(seed))
            .collect::<Vec<_>>()
    };
    assert_eq!(BTreeSet::from_iter(draws(&[7])).len(), 2);
    assert_eq!(draws(&[5, 7]), draws(&[7]));
}

#[test]
fn many_right_answers_are_counted_not_listed() {
    let cells: Vec<_> = (0..5).map(|column| Cell { row: 0, column }).collect();
    let walk = Walk::new("...../..@../.....", &[5]).unwrap();
    let mismatch = walk.check(&cells, &Claim::One(walk.map.clone())).unwrap_err();
    assert!(
        mismatch.message.contains("row 1 column 3 or 2 other places, not"),
        "{}",
        mismatch.message
    );
}

#[test]
fn slash_and_space_can_be_symbols() {
    let walk: Walk =
        setup("{direction: 8, symbols: {wall: /, floor: ' '}, map: ['// ', ' @/', '   ']}");
    assert_eq!(verdict(&walk, "'//@  /   '"), "pass");
    assert_eq!(verdict(&walk, "\"//@\\n  /\\n   \\n\""), "pass");
}

#[test]
fn ambiguous_walks_are_refused() {
    for (yaml, cause) in [
        ("{direction: north east, map: '.../.@./...'}", "could be one direction or several"),
        ("{direction: 0, map: '.../.@./...'}", "`0` is not a direction"),
        ("{direction: 93, map: '.../.@./...'}", "`93` is not a direction"),
        ("{direction: [], map: '.../.@./...'}", "at least one direction"),
        ("{direction: 5, map: ['. . .', '. @ .', '. . .']}", "space within a row"),
        ("direction: 5\nmap:\n  ...\n  .@.\n  #..\n  ...", "the line above is a comment"),
        ("direction: 5\nmap:\n  ...\n  .@.\n  ...\n  #..", "space within a row"),
        ("direction: 5\nmap:\n  - ...\n  - .@.\n  - #..\n  - ...", "row of the map is empty"),
        ("direction: 5\nmap:\n  #########\n  ....@....\n  #########", "read as a comment"),
        ("direction: 5\nmap:\n  ....@....\n  #########\n  #########", "read as a comment"),
        ("direction: 5\nmap: [\n  ###,\n  ...,\n  .@.,\n  ...,\n]", "read as a comment"),
        ("direction: 5\nmap: |\n  ...\n  .@.\n  ...\n#.#", "read as a comment"),
        ("{direction: 5, map: '.../.@./..'}", "row 3 has 2 cells and row 1 has 3"),
        ("{direction: 5, map: ['....@....']}", "1 row of 9 cells"),
        ("{direction: 5, map: '.../.@./.x.'}", "`x` is not a symbol"),
        ("{direction: 5, map: '.../.@./...', symbols: {wall: .}}", "two symbols are the same"),
        ("{direction: 5, map: '.../.@./...', symbols: {wall: █}}", "printable ASCII"),
    ] {
        let refusal = refusal::<Walk>(yaml);
        assert!(refusal.contains(cause), "{yaml}: {refusal}");
    }
}

#[test]
fn the_working_names_the_other_right_answer() {
    let walk = Walk::new("##./#@#/..#", &[7]).unwrap();
    let answer = Claim::One(walk.map.with_player(Cell { row: 2, column: 0 }));
    let lines = [
        "north-west (7): blocked, so slides south-west (north-east is as near)",
        "before   after   also right",
        "##.      ##.     ##@",
        "#@#      #.#     #.#",
        "..#      @.#     ..#",
        "the player ends at row 3 column 1, one of 2 right answers",
    ];
    assert_eq!(walk.working(&answer), lines.join("\n"));
}
