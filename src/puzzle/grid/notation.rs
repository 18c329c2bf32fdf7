//! How walks and their outcomes are spelt.

use super::Walk;
use super::check::Claim;
use super::direction::{Direction, Keypad};
use super::map_notation::Symbols;
use super::rules::{Cell, Map};
use crate::data::Data;
use crate::diagnostic::Diagnostic;
use crate::puzzle::Expect;
use crate::text::{closest, grouped, quoted, suggest};
use crate::yaml::{Node, Shape, is_word, whole_number, words};

const MAX_DIRECTIONS: usize = 1000;
/// With more right answers than this, a list of them all is too long to be worth reading.
const MAX_OUTCOMES_WRITTEN: usize = 16;

const DIRECTIONS: &str =
    "use a key from 1 to 9, a compass point such as `NE` or `north-east`, or `stay`";

pub(super) fn read_walk(node: Node<'_>) -> Result<Walk, Diagnostic> {
    let [direction, map, keypad, symbols] =
        node.fields("`grid`", &["direction", "map", "keypad", "symbols"])?;
    let keypad = keypad.map_or(Ok(Keypad::Numpad), read_keypad)?;
    let symbols = symbols.map_or(Ok(Symbols::STANDARD), Symbols::read)?;
    Ok(Walk {
        directions: read_directions(node.require(direction, "direction: 9")?, keypad)?,
        map: symbols.read_map(node.require(map, "map: \"#../.@#/#.#\"")?)?,
        keypad,
        symbols,
    })
}

pub(super) fn write_walk(walk: &Walk) -> Data {
    let direction = match walk.directions[..] {
        [only] => Data::Number(walk.keypad.key(only)),
        _ => Data::list(walk.keys(walk.keypad), Data::Number),
    };
    Data::map([
        ("direction", Some(direction)),
        ("keypad", (walk.keypad == Keypad::Phone).then(|| Data::word("phone"))),
        ("symbols", (walk.symbols != Symbols::STANDARD).then(|| walk.symbols.write())),
        ("map", Some(Data::Rows(walk.symbols.rows(&walk.map)))),
    ])
}

fn read_keypad(node: Node<'_>) -> Result<Keypad, Diagnostic> {
    match node.as_text().map_or("", str::trim) {
        text if is_word(text, "numpad") => Ok(Keypad::Numpad),
        text if is_word(text, "phone") => Ok(Keypad::Phone),
        text => Err(node.unexpected("a keypad").help(suggest(text, &["numpad", "phone"]))),
    }
}

pub(super) fn read_directions(
    node: Node<'_>,
    keypad: Keypad,
) -> Result<Vec<Direction>, Diagnostic> {
    let mut directions = Vec::new();
    for part in node.scalars("a direction") {
        let (part, text) = part.map_err(|error| error.help(DIRECTIONS))?;
        let has_spaced_names = |item: &str| {
            item.trim().contains(char::is_whitespace) && item.contains(char::is_alphabetic)
        };
        if let Some(item) = text.split(',').find(|item| has_spaced_names(item)) {
            return Err(part
                .error(format!("{} could be one direction or several", quoted(item.trim())))
                .help("write `north-east` for one, or `[north, east]` for two"));
        }
        for word in words(text) {
            if directions.len() == MAX_DIRECTIONS {
                let cause =
                    format!("this is over the limit of {} directions", grouped(MAX_DIRECTIONS));
                return Err(node.error(cause).help("split the walk into several cases"));
            }
            directions.push(read_direction(word, keypad).map_err(|error| error.at(part.span()))?);
        }
    }
    if directions.is_empty() {
        return Err(node.error("a walk needs at least one direction").help(DIRECTIONS));
    }
    Ok(directions)
}

fn read_direction(word: &str, keypad: Keypad) -> Result<Direction, Diagnostic> {
    let directions = keypad.directions();
    if let Ok(key @ 1..=9) = whole_number(word) {
        return Ok(directions[key as usize - 1]);
    }
    let squeeze = |name: &str| name.to_ascii_lowercase().replace(['-', '_'], "");
    let typed = squeeze(word);
    directions
        .into_iter()
        .find(|direction| direction.names().map(squeeze).contains(&typed))
        .ok_or_else(|| {
            let near = closest(word, directions.map(Direction::name));
            Diagnostic::new(format!("{} is not a direction", quoted(word))).help(
                near.map_or_else(
                    || DIRECTIONS.to_owned(),
                    |name| format!("did you mean `{name}`?"),
                ),
            )
        })
}

pub(super) fn read_claim(node: Node<'_>, symbols: Symbols) -> Result<Claim, Diagnostic> {
    if !node.is_map() {
        return symbols.read_map(node).map(Claim::One);
    }
    let [outcomes] = node.fields("a grid's `expect`", &["outcomes"])?;
    let outcomes = node.require(outcomes, "outcomes: [MAP, MAP]")?;
    let Shape::List(maps) = outcomes.shape() else {
        return Err(outcomes.unexpected("a list of maps").help("write `outcomes: [MAP, MAP]`"));
    };
    maps.map(|map| symbols.read_map(map)).collect::<Result<_, _>>().map(Claim::Exactly)
}

pub(super) fn write_claim(claim: &Claim, symbols: Symbols) -> Data {
    let rows = |map: &Map| Data::Rows(symbols.rows(map));
    match claim {
        Claim::One(map) => rows(map),
        Claim::Exactly(maps) => Data::Map(vec![("outcomes", Data::list(maps, rows))]),
    }
}

pub(super) fn write_expectation(
    walk: &Walk,
    ends: &[Cell],
    drawn: &Claim,
    old: Option<&Expect<Claim>>,
) -> Data {
    let wants_all = ends.len() > 1 || old.is_some_and(|old| old.is_mapping);
    if wants_all && ends.len() <= MAX_OUTCOMES_WRITTEN {
        let all = ends.iter().map(|&end| walk.map.with_player(end)).collect();
        return write_claim(&Claim::Exactly(all), walk.symbols);
    }
    write_claim(drawn, walk.symbols)
}
