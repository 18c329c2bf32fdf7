//! How a log is spelt.

use serde::Deserialize;

use super::{Log, SIDES};
use crate::base::data::Data;
use crate::base::diagnostic::Diagnostic;
use crate::yaml::{Node, Shape, whole_number};

const EXAMPLE: &str = "{vikings: [7, 0, 4], saxons: [3]}";

#[derive(Deserialize)]
pub(in crate::puzzle::wall) struct StoredRound {
    vikings: Vec<u64>,
    saxons: Vec<u64>,
}

impl Log {
    pub(in crate::puzzle::wall) fn read(node: Node<'_>) -> Result<Self, Diagnostic> {
        let Shape::List(rounds) = node.shape() else {
            let help = format!("write `log: [{EXAMPLE}]`, with one item for each round");
            return Err(node.unexpected("a list of rounds in `log`").help(help));
        };
        Ok(Self { rounds: rounds.map(read_round).collect::<Result<_, _>>()? })
    }

    pub(in crate::puzzle::wall) fn restore(stored: Vec<StoredRound>) -> Self {
        Self { rounds: stored.into_iter().map(|round| [round.vikings, round.saxons]).collect() }
    }

    pub(in crate::puzzle::wall) fn write(&self) -> Data {
        Data::list(&self.rounds, |walls| {
            let lists = walls.iter().map(|wall| Data::list(wall.iter().copied(), Data::Number));
            Data::Map(SIDES.into_iter().zip(lists).collect())
        })
    }
}

fn read_round(node: Node<'_>) -> Result<[Vec<u64>; 2], Diagnostic> {
    if !node.is_map() {
        let wanted = "a round of `log` with the keys `vikings` and `saxons`";
        return Err(node.unexpected(wanted).help(format!("write it as `{EXAMPLE}`")));
    }
    let [vikings, saxons] = node.fields("a round of `log`", &SIDES)?;
    let vikings = read_wall(node.require(vikings, "vikings: [7, 0, 4]")?)?;
    let saxons = read_wall(node.require(saxons, "saxons: [3]")?)?;
    Ok([vikings, saxons])
}

fn read_wall(node: Node<'_>) -> Result<Vec<u64>, Diagnostic> {
    let health = match node.shape() {
        Shape::List(items) => items.map(read_health).collect(),
        _ => read_health(node).map(|health| vec![health]),
    };
    health.map_err(|error| error.help("write a list of health, with 0 for the fallen: `[7, 0, 4]`"))
}

fn read_health(node: Node<'_>) -> Result<u64, Diagnostic> {
    let text = node.text("a fighter's health in `log`")?;
    if text.strip_prefix('-').is_some_and(|digits| whole_number(digits).is_ok()) {
        return Ok(0);
    }
    node.number("health", 0..=u64::MAX)
}
