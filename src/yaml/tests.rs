use crate::messages::{record, snapshot_messages};
use serde::Deserialize;
use serde_yaml::Value;

use super::*;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::lines::Lines;
use crate::base::rng::Rng;
use crate::base::source::{Encoding, Source};
use crate::base::text::joined;

/// The tree in a notation that a test can spell out.
fn show(node: Node<'_>) -> String {
    match node.shape() {
        Shape::Blank => "~".into(),
        Shape::Text(text) => format!("{text:?}"),
        Shape::List(items) => format!("[{}]", joined(items.map(show), ",")),
        Shape::Map => {
            let entries = node.own_entries().map(|e| show(e.key) + ":" + &show(e.value));
            format!("{{{}}}", joined(entries, ","))
        }
    }
}

fn shown(text: &str) -> String {
    joined(Tree::parse(text).unwrap().documents().map(show), " ")
}

fn refusal(text: &str) -> String {
    Tree::parse(text).unwrap_err().to_string()
}

#[test]
fn scalars_keep_their_text() {
    assert_eq!(
        shown("[1.10, -0, 0x1F, N, true, 'null', null, !!str ~]"),
        r#"["1.10","-0","0x1F","N","true","null",~,"~"]"#
    );
}

#[test]
fn a_reused_anchor_means_its_latest_value() {
    assert_eq!(shown("[&a 1, &a 2, *a, &b 3]"), r#"["1","2","2","3"]"#);
    assert_eq!(shown("[&a [&a 1], *a]"), r#"[["1"],"1"]"#);
}

#[test]
fn empty_documents_do_not_take_their_neighbours_values() {
    assert_eq!(shown("---\n---\na\n...\n---\n"), r#"~ "a" ~"#);
    assert_eq!(shown("# nothing\n"), "~");
}

#[test]
fn broken_yaml_ends_at_its_first_error() {
    snapshot_messages!();
    record(refusal("a: *nowhere\n---\nb: ]\n"));
    record(refusal("a: [1\n---\nb: 2\n"));
    record(refusal("&a [*a]"));
    record(refusal("name: !important"));
    record(refusal("```yaml\na: 1\n```"));
    record(refusal("a:\u{a0}1\nb: 2"));
    record(refusal("a: 1\nb: \u{1}"));
    record(refusal("a: 1\n\u{feff}b: 2"));
}

#[test]
fn nesting_stops_at_64() {
    snapshot_messages!();
    for nest in [
        |depth: usize| "[".repeat(depth) + &"]".repeat(depth),
        |depth: usize| "- ".repeat(depth),
        |depth: usize| (0..depth).map(|n| " ".repeat(n) + "a:\n").collect(),
        |depth: usize| "[\"]\", ".repeat(depth) + &"]".repeat(depth),
    ] {
        assert!(Tree::parse(&nest(64)).is_ok());
        record(refusal(&nest(65)));
    }
    record(refusal(&"[".repeat(1_000_000)));
}

#[test]
fn input_that_would_swamp_the_parser_is_refused_first() {
    snapshot_messages!();
    let list = format!("[{}]", ("1,".repeat(1000) + "a: b,").repeat(8400));
    record(refusal(&list));
    // As many commas, in lists that are no longer than a wall, are within the limit.
    let walls = format!("- [{}M]\n", "M,".repeat(9999)).repeat(850);
    assert!(super::tokens::scan(&walls, 0..walls.len()).is_ok());
    record(refusal(&"%TAG !a! b\n".repeat(101)));
}

#[test]
fn what_other_writers_produce_is_read() {
    snapshot_messages!();
    for (text, tree) in [
        (r#"{"a \ud83d\udee1": "\\ud83d\u00e9", "b": 1}"#, r#"{"a 🛡":"\\ud83dé","b":"1"}"#),
        (
            "a: 1\n\t\nb: |\n  x\n\t\n  y\n \t# note\nc: 2\n\t",
            r#"{"a":"1","b":"x\n\ny\n","c":"2"}"#,
        ),
        (
            r#"[! "1", ! "null", !!null "null", !!null '', "null", ! [a], ! {a: b}]"#,
            r#"["1",~,~,~,"null",["a"],{"a":"b"}]"#,
        ),
    ] {
        assert_eq!(shown(text), tree);
    }
    record(refusal("[\n\t{\"a\": {}\n\t\"b\": 2}\n]"));
    record(refusal("a:\n\tb: 1"));
}

#[test]
fn the_guards_ignore_brackets_and_anchors_in_text() {
    let noise = "[{&a *a ".repeat(100);
    let text = format!(
        "# {noise}\na: '{noise}'\nb: \"\\\"{noise}\"\nc: |\n  {noise}\nd: it's {noise}\n  {noise}\ne: >2\n   {noise}\n"
    );
    assert_eq!(Tree::parse(&text).unwrap().root().own_entries().count(), 5);
}

#[test]
fn aliases_may_not_blow_up() {
    snapshot_messages!();
    let mut laughs = "a0: &a0 [x, x]\n".to_owned();
    for n in 1..200 {
        laughs += &format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1);
    }
    record(refusal(&laughs));
    let wide = |uses| format!("[&a {}{}]", "x".repeat(1 << 20), ", *a".repeat(uses));
    assert!(Tree::parse(&wide(31)).is_ok());
    record(refusal(&wide(32)));
}

#[test]
fn merges_chain_and_the_nearest_wins() {
    let text =
        "- &a {x: 1, y: 1, z: 1}\n- &b {<<: *a, y: 2}\n- &c {y: 3, z: 3}\n- {<<: [*b, *c], X: 4}";
    let tree = Tree::parse(text).unwrap();
    let last = tree.root().children().last().unwrap();
    let values = last.fields("it", &["x", "y", "z"]).unwrap();
    assert_eq!(values.map(|v| v.unwrap().as_text().unwrap()), ["4", "2", "1"]);
}

#[test]
fn numbers_are_exact_or_refused() {
    for spelling in ["1000", "+1000", "1_000", "1e3", "1000.0", "0.1E4", "0x3e8", "10000e-1"] {
        assert_eq!(whole_number(spelling), Ok(1000), "{spelling}");
    }
    for spelling in [
        "1,000",
        "1.000",
        "-1",
        "1.5",
        "8.0000000000000001",
        "1e18",
        "9007199254740992.0",
        "1e-1",
        "",
        ".",
        "e5",
        "_1",
        "++1",
        ".inf",
        "1e99999999999",
        "1 000",
        "٣",
    ] {
        assert!(whole_number(spelling).is_err(), "{spelling}");
    }
}

#[test]
fn every_encoding_round_trips() {
    use Encoding::*;
    for encoding in [Utf8, Utf8WithBom, Utf16Le, Utf16Be] {
        let source = Source::decode(&encoding.encode("é: 🐉\r\n"));
        assert_eq!((source.text.as_str(), source.encoding), ("é: 🐉\r\n", encoding));
    }
}

#[test]
fn an_excerpt_underlines_wide_text_and_clips_long_lines() {
    let text = format!("a: 1\r\n竜: oops {}", "é".repeat(1000));
    let error = Diagnostic::new("x").at(Span::new(11, 15));
    let excerpt = Lines::new(&text).excerpt(&error).unwrap();
    let expected = format!("  |\n2 | 竜: oops {}…\n  |     ^^^^", "é".repeat(32));
    assert_eq!(excerpt, expected);
}

/// Whether `node` holds `value`, and its span holds the text that spells it.
fn agrees(node: Node<'_>, value: &Value, source: &str) -> bool {
    let written = &source[node.span().range()];
    let reread = |text: &str| serde_yaml::from_str::<Value>(text).ok();
    let is_in_place = match (node.shape(), node.style()) {
        (Shape::Text(text), Style::Plain) => text.split_whitespace().eq(written.split_whitespace()),
        (Shape::Text(_), Style::Quoted) => reread(written).as_ref() == Some(value),
        (Shape::Text(text), _) => {
            written.starts_with(['|', '>'])
                && written.ends_with(text.split_whitespace().last().unwrap_or(""))
                || written.ends_with(char::is_whitespace)
        }
        (_, Style::Flow) => written.starts_with(['[', '{']) && written.ends_with([']', '}']),
        _ => true,
    };
    let agrees = |node, value| agrees(node, value, source);
    is_in_place
        && match (node.shape(), value) {
            (Shape::Blank, Value::Null) => true,
            (Shape::Text(text), Value::String(other)) => text == other,
            (Shape::Text(text), Value::Number(_) | Value::Bool(_)) => {
                reread(text).as_ref() == Some(value)
            }
            (Shape::List(items), Value::Sequence(others)) => {
                items.clone().count() == others.len()
                    && items.zip(others).all(|(a, b)| agrees(a, b))
            }
            (Shape::Map, Value::Mapping(others)) => {
                let mut pairs = node.own_entries().zip(others);
                node.own_entries().count() == others.len()
                    && pairs
                        .all(|(own, (key, value))| agrees(own.key, key) && agrees(own.value, value))
            }
            _ => false,
        }
}

/// The token pass must never disagree with the parser, on any scrap of YAML.
#[test]
fn the_tree_agrees_with_serde_yaml_on_random_text() {
    let scraps = [
        "a", "b c", "7", "a: ", "b:", "c: ", "- ", "- ", "-", "\n", "\n", "\n ", "\n  ", "\n    ",
        " ", "\r\n", "[", "]", "{", "}", ", ", ":", " #[", "#", "'", "''", "\"", "\\", "'x]'",
        "|\n", ">-\n", "|2\n", "|+\n", "| #\n ", "&x ", "*x", "*x ", "---", "\n---\n", "\n...\n",
        "é", "\u{2028}", "\t", "~",
    ];
    let mut rng = Rng::new(1, 0);
    let mut valid = 0;
    for _ in 0..60_000 {
        let text: String = (0..rng.within(1..=12)).map(|_| rng.pick(&scraps)).collect();
        let documents = serde_yaml::Deserializer::from_str(&text);
        let values: Result<Vec<_>, _> = documents.map(Value::deserialize).collect();
        let tree = Tree::parse(&text);
        let Ok(values) = values else { continue };
        if text.starts_with('a') {
            let in_parts = documents::parse_in_parts(&text, 1).unwrap();
            assert_eq!(joined(in_parts.documents().map(show), " "), shown(&text), "{text:?}");
        }
        let tree = tree.unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(tree.documents().count(), values.len(), "{text:?}");
        let mut pairs = tree.documents().zip(&values);
        assert!(pairs.all(|(node, value)| agrees(node, value, &text)), "{text:?}");
        valid += 1;
    }
    assert!(valid > 10_000, "only {valid} texts were YAML");
}
