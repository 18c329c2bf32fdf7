use super::*;
use crate::base::data::Data;
use crate::base::rng::Rng;
use crate::base::source::{Encoding, Source};
use crate::base::text::{joined, shown};
use crate::messages::{record, snapshot_messages};
use crate::puzzle::{KINDS, Scope};
use crate::yaml::inline;

fn load(text: &str) -> Vec<Entry> {
    load_source(&Source::decode(text.as_bytes()))
}

fn names(text: &str) -> String {
    joined(load(text).iter().map(|entry| &entry.name), " | ")
}

#[test]
fn each_kind_of_mistake_names_its_cause_place_and_fix() {
    snapshot_messages!();
    let duel = "wall: {vikings: J, saxons: E}";
    for (text, position) in [
        ("- hydra: {heads: 5, regrow: 0, swrods: [5]}", (1, 32)),
        ("- grid:\n    direction: 5\n    map: ....@....\n    expect: x", (4, 5)),
        ("- wall:\n  vikings: J", (2, 3)),
        ("cases:\n- {DUEL, expect: vikings}\nexpect: x", (3, 1)),
        ("- DUEL\n  expect: draw\n  Wall: {}", (3, 3)),
        ("- DUEL\n  hydra: {}", (2, 10)),
        ("- {name: a, DUEL}\n- {name: ' a', DUEL}", (2, 10)),
        ("- wall: {vikings:J, saxons: E}", (1, 10)),
        ("- wall: {saxons: E}", (1, 9)),
        ("- name: a", (1, 3)),
        ("case:\n- DUEL", (1, 1)),
        ("cases:\n  DUEL", (2, 3)),
        ("tags: [a]\n---\nDUEL", (1, 1)),
        (&format!("tags: {}\ncases: []", "t".repeat(2001)), (1, 1)),
        (&format!("tags: [{}]\ncases: []", joined(0..51, ", ")), (1, 1)),
        ("x-a: 1\nX-A: 2\ncases: []", (2, 1)),
        ("- {DUEL, x-note: 1}", (1, 35)),
        ("- {DUEL, tags: a b}", (1, 41)),
        ("- {DUEL, skip: }", (1, 40)),
        ("- {DUEL, skip: 0}", (1, 41)),
        ("- {DUEL, <<: 3}", (1, 39)),
        ("- grid:\n    direction: 5\n    map:\n      #.#\n      .@.\n      ...", (5, 7)),
        ("- grid: {direction: 5, map: [..., @.., ...]}", (1, 35)),
        ("- DUEL\n\texpect: vikings", (2, 1)),
        ("- DUEL\n\u{a0}\u{a0}expect: vikings", (2, 1)),
        ("- grid: {direction: 5, map: ....@....}\n  expect: #@./.../...", (2, 10)),
        ("- grid: {direction: 5, map: ....@....}\n  expect: #...@....", (2, 10)),
        ("- grid: {direction: 5, map: ....@....}\n  expect:\n    ###\n    #@#\n    ###", (2, 10)),
        ("x-a: 1\nX-A: 2\nDUEL", (2, 1)),
        ("name: suite\ncases: []", (1, 1)),
        ("- name: a: b", (1, 10)),
    ] {
        let entries = load(&text.replace("DUEL", duel));
        let error = entries.iter().find_map(Entry::error).expect(text);
        record(format!("{}\n    {}", shown(text, 100), error.message()));
        assert_eq!(error.position, Some(position), "{text}");
        assert!(error.excerpt.as_ref().unwrap().contains('^'));
    }
}

#[test]
fn bytes_that_are_not_text_are_one_error_that_says_how_to_save() {
    snapshot_messages!();
    for bytes in [
        &b"# fine\n- name: caf\xe9\n"[..],
        b"\xff\xfe-\0\n\0\0\xd8",
        b"-\0 \0a\0",
        b"\xff\xfe\0\0-\0\0\0",
    ] {
        let [entry] = &load_source(&Source::decode(bytes))[..] else { panic!("{bytes:?}") };
        record(entry.error().unwrap().message());
    }
}

#[test]
fn a_file_with_no_case_is_one_error() {
    snapshot_messages!();
    for text in ["", "# only a comment", "---\n---\n", "[]", "cases: []", "cases:", "x-a: 1", "{}"]
    {
        let [entry] = &load(text)[..] else { panic!("{text}") };
        record(&entry.error().unwrap().cause);
    }
}

#[test]
fn default_names_are_numbered_round_written_ones() {
    let duel = "- wall: {vikings: J, saxons: E}\n";
    assert_eq!(names(&duel.repeat(3)), "J v E | J v E (2) | J v E (3)");
    assert_eq!(
        names(&format!("{duel}{duel}{duel}  name: J v E (2)\n{duel}  name: J v E")),
        "J v E (3) | J v E (4) | J v E (2) | J v E"
    );
}

#[test]
fn long_default_names_are_short_and_still_distinct() {
    let case = |last: &str| format!("- wall: {{vikings: {}{last}, saxons: E}}\n", "M".repeat(500));
    let both = names(&(case("J") + &case("B")));
    assert!(both.len() < 150 && both.ends_with(&names(&case("B"))), "{both}");
}

#[test]
fn a_case_starts_at_its_dash_or_alias() {
    let text = "x-a: &a\n  wall: {vikings: J, saxons: E}\ncases:\n  -\n    # note\n    <<: *a\n\n  - *a\r\n  - {description: \"a\n    b\", <<: *a}";
    let lines: Vec<_> = load(text).iter().map(|entry| (entry.line, entry.last_line)).collect();
    assert_eq!(lines, [(4, 6), (8, 8), (9, 10)]);
}

/// Writes values in a random one of the spellings that mean the same.
struct Speller(Rng);

impl Speller {
    fn one_of<const N: usize>(&mut self, spellings: [String; N]) -> String {
        spellings[self.0.index(N)].clone()
    }

    fn key(&mut self, key: &str) -> String {
        self.one_of([key.to_owned(), key.to_uppercase(), format!("' {} '", key.replace('_', "-"))])
    }

    fn number(&mut self, number: u64) -> String {
        let digits = number.to_string();
        let spaced = joined(digits.chars(), "_");
        self.one_of([
            format!("'{number}'"),
            format!("+{number}"),
            format!("{number}.0"),
            format!("{number}0e-1"),
            spaced,
            digits,
        ])
    }

    fn value(&mut self, key: &str, data: &Data) -> String {
        match (key, data) {
            ("vikings" | "saxons" | "survivors", Data::Word(_) | Data::Text(_)) => {
                let letters = inline(data);
                let full = [
                    "jarl",
                    "berserker",
                    "chieftain",
                    "freeman",
                    "skald",
                    "earl",
                    "knight",
                    "warrior",
                    "fyrd",
                    "priest",
                ];
                let named = joined(
                    letters.chars().map(|letter| full["JBCMSEKWFP".find(letter).unwrap()]),
                    ", ",
                );
                let listed = joined(letters.chars(), ",");
                let spaced = joined(letters.to_lowercase().chars(), " ");
                self.one_of([
                    format!("'{listed}'"),
                    format!("'[{listed}]'"),
                    format!("[{listed}]"),
                    format!("[{named}]"),
                    spaced,
                    letters,
                ])
            }
            ("winner", Data::Word(word)) if word.ends_with('s') => {
                let one = &word[..word.len() - 1];
                self.one_of([word.to_uppercase(), one.to_owned(), format!("{one} Victory.")])
            }
            ("direction", &Data::Number(key)) => {
                let short = ["SW", "S", "SE", "W", "stay", "E", "NW", "N", "NE"][key as usize - 1];
                let long = short
                    .replace('N', "north-")
                    .replace('S', "South-")
                    .replace('E', "east")
                    .replace('W', "west");
                let number = self.number(key);
                self.one_of([short.to_owned(), long.trim_end_matches('-').to_owned(), number])
            }
            ("swords" | "plan", Data::List(swords)) => {
                let swords: Vec<_> = swords
                    .iter()
                    .map(inline)
                    .map(|it| {
                        self.one_of([
                            it.replace('-', ""),
                            it.replace("/2", "Bisector").replace("wait", "-0"),
                            it,
                        ])
                    })
                    .collect();
                let quoted = joined(swords.iter().map(|sword| format!("'{sword}'")), ", ");
                self.one_of([
                    format!("[{quoted}]"),
                    format!("'[{}]'", swords.join(" ")),
                    format!("'[{}]'", swords.join(",")),
                ])
            }
            (_, Data::Word(word)) if word == "impossible" => {
                self.one_of(["No solution", "[]", "IMPOSSIBLE"].map(String::from))
            }
            (_, Data::Switch(false)) => self.one_of(["false", "No", "OFF"].map(String::from)),
            (_, &Data::Number(number)) => self.number(number),
            (_, Data::Rows(rows)) => {
                let spaced = joined(rows.iter().map(|row| joined(row.chars(), " ")), "\\n");
                let short = if rows.concat().len() == 9 { rows.concat() } else { rows.join(" / ") };
                self.one_of([
                    inline(data),
                    format!("'{}'", rows.join("/")),
                    format!("\" {spaced}\\n\""),
                    format!("'{short}'"),
                ])
            }
            (_, Data::List(items)) => {
                format!("[{}]", joined(items.iter().map(|item| self.value(key, item)), ", "))
            }
            (_, Data::Map(entries)) => {
                let mut entries: Vec<_> = entries
                    .iter()
                    .map(|(key, value)| format!("{}: {}", self.key(key), self.value(key, value)))
                    .collect();
                self.0.shuffle(&mut entries);
                let entries = entries.join(", ");
                self.one_of([format!("{{{entries}}}"), format!("{{<<: {{<<: [{{{entries}}}]}}}}")])
            }
            _ => inline(data),
        }
    }
}

#[test]
fn a_case_in_any_spelling_loads_to_the_same_case() {
    let mut speller = Speller(Rng::new(7, 0));
    for round in 0..1500 {
        let scope = Scope { extended: true, variants: false };
        let setup = (KINDS[round % KINDS.len()].puzzle.generate)(&mut speller.0, scope);
        let answer = setup.solve().unwrap().pick(Rng::new(0, 0)).write();
        let case = speller.value(
            "",
            &Data::Map(vec![(setup.kind().name(), setup.write()), ("expect", answer.clone())]),
        );
        let text = speller.one_of([
            format!("{case}\n"),
            format!("# é\n- {case}"),
            format!("---\nCases:\n- {case}\n---\n"),
        ]);
        let text = speller.one_of([text.replace('\n', "\r\n"), text]);
        let encoding = speller.0.pick(&[
            Encoding::Utf8,
            Encoding::Utf8WithBom,
            Encoding::Utf16Le,
            Encoding::Utf16Be,
        ]);

        let [entry] = &load_source(&Source::decode(&encoding.encode(&text)))[..] else {
            panic!("{text}")
        };
        assert_eq!(entry.error(), None, "{text}");
        let loaded = entry.case().unwrap();
        assert_eq!(
            (loaded.setup.write(), loaded.expect.as_ref().map(|it| it.answer.write()), &entry.name),
            (setup.write(), Some(answer), &default_name(&*setup)),
            "{text}"
        );
    }
}

#[test]
fn a_mangled_file_gives_cases_or_errors_and_never_panics() {
    let original = include_bytes!("../../tests/frozen/1/cases/every-feature.yaml");
    let mut rng = Rng::new(8, 0);
    let mut with_cases = 0;
    for _ in 0..1000 {
        let mut bytes = original.to_vec();
        for _ in 0..rng.within(1..=4) {
            let at = rng.index(bytes.len());
            let end = bytes.len().min(at + rng.index(6));
            let scrap: &str = rng.pick(&[
                "",
                "",
                "[",
                "}",
                "\n",
                "\t",
                "#",
                "*kit",
                "&kit ",
                "'",
                "é",
                "9999999999999999999999",
                "|",
                ": ",
                "\r",
            ]);
            bytes.splice(at..end, scrap.bytes());
        }
        let entries = load_source(&Source::decode(&bytes));
        assert!(
            entries
                .iter()
                .filter_map(Entry::error)
                .all(|error| !error.cause.contains("too unusual"))
        );
        assert!(
            entries.iter().zip(0..).all(|(entry, index)| entry.index == index)
                && !entries.is_empty()
        );
        with_cases += usize::from(entries.len() > 1);
    }
    assert!(with_cases > 100);
}

const SPACED: &str = r#"%YAML 1.2
--- # first
tags: [slow, "big"]
x-base: &base {vikings: J, saxons: E}
cases:
  # a comment
  - name: one
    wall: *base
    expect: vikings # sure
  
  - {name: two, wall: {vikings: &one J, saxons: E}, expect: vikings}
  - grid:
      direction: 5
      map: | # rows
        ...
        .@.
        ...
    tags:
      - a
      - b
    expect: "....@...."
  - name: "three" # quoted
    hydra: { heads: 8, regrow: 2, swords: [-9, -1] }
    skip: false # on
    expect: [-1, -9] 
--- 
- wall: {vikings: J, saxons: E}
  tags: x # y
  expect: vikings
--- [{wall: {vikings: JJ, saxons: E}, expect: vikings}]
"#;

/// All that was read from `entries`.
fn meaning(entries: &[Entry]) -> String {
    let of_entry = |entry: &Entry| {
        let case = entry.case().map(|case| {
            let expect = case.expect.as_ref().map(|expect| expect.answer.write());
            (case.setup.write(), expect, &case.skip)
        });
        format!("{} {:?} {case:?}", entry.name, entry.tags)
    };
    joined(entries.iter().map(of_entry), "\n")
}

fn errors_and_warnings(entries: &[Entry]) -> Vec<&Located> {
    let warnings = entries.iter().filter_map(Entry::case).flat_map(|case| &case.warnings);
    entries.iter().filter_map(Entry::error).chain(warnings).collect()
}

#[test]
fn an_odd_space_anywhere_changes_nothing_or_is_named_at_its_place() {
    let original = load(SPACED);
    assert!(errors_and_warnings(&original).is_empty());
    let lines = crate::base::lines::Lines::new(SPACED);
    for (space, code) in [("\u{a0}", "U+00A0"), ("\u{202f}", "U+202F"), ("\u{2007}", "U+2007")] {
        for (at, _) in SPACED.match_indices(' ') {
            let entries = load(&[&SPACED[..at], space, &SPACED[at + 1..]].concat());
            let place = Some((lines.line_of(at), lines.column_of(at)));
            let said = errors_and_warnings(&entries);
            let is_named =
                said.iter().any(|said| said.position == place && said.cause.contains(code));
            assert!(is_named || meaning(&entries) == meaning(&original), "{place:?}: {said:?}");
        }
    }
}

#[test]
fn an_odd_space_in_text_stays_text_and_takes_no_blame() {
    let text = "- name: Q:_duel_# 1\n  description:\n    -_a:_b\n  tags: [a,_b c_d]\n  \
                skip: see:_#12\n  wall: {vikings: J, saxons: E}\n"
        .replace('_', "\u{a0}");
    let entries = load(&text);
    assert_eq!(entries[0].name, "Q:\u{a0}duel\u{a0}# 1");
    assert!(errors_and_warnings(&entries).is_empty());
    for (mistake, cause) in [("  expcet: draw", "unknown key"), ("  expect: [", "invalid YAML")] {
        let entries = load(&format!("{text}{mistake}"));
        assert!(entries[0].error().unwrap().cause.contains(cause), "{mistake}");
    }
}
