//! How battles and their results are spelt.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::check::WallAnswer;
use super::fighter_notation::{self, StoredFighter};
use super::log::{Log, StoredRound};
use crate::base::data::{Data, Json};
use crate::base::diagnostic::Diagnostic;
use crate::base::text::{quoted, suggest};
use crate::engine::wall::{Battle, Letter, Roster, Side, Winner, letters};
use crate::puzzle::{Answer, Notation};
use crate::yaml::{Node, Shape};

impl Winner {
    const ALL: [Self; 4] = [Self::Vikings, Self::Saxons, Self::Draw, Self::Stalemate];

    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Vikings => "vikings",
            Self::Saxons => "saxons",
            Self::Draw => "draw",
            Self::Stalemate => "stalemate",
        }
    }

    fn named(text: &str) -> Result<Self, Diagnostic> {
        if let Some(winner) = Self::ALL.into_iter().find(|winner| winner.word() == text) {
            return Ok(winner);
        }
        let phrase = text.trim_end_matches(['.', '!']).to_ascii_lowercase();
        let endings = [" victory", " win", " wins", " won"];
        let side = endings.iter().find_map(|ending| phrase.strip_suffix(ending)).unwrap_or(&phrase);
        match (side.trim_end().trim_start_matches("the "), phrase.as_str()) {
            ("viking" | "vikings" | "v", _) => Ok(Self::Vikings),
            ("saxon" | "saxons" | "s", _) => Ok(Self::Saxons),
            (_, "draw") => Ok(Self::Draw),
            (_, "stalemate") => Ok(Self::Stalemate),
            _ => Err(Diagnostic::new(format!("{} is not a winner", quoted(text)))
                .help(suggest(text, &Self::ALL.map(Self::word)))),
        }
    }
}

pub(super) fn read(node: Node<'_>) -> Result<Battle, Diagnostic> {
    let [vikings, saxons, close_ranks, fighters] =
        node.fields("`wall`", &["vikings", "saxons", "close_ranks", "fighters"])?;
    let roster = fighters.map_or(Ok(Roster::STANDARD), fighter_notation::read)?;
    let wall = |node: Node<'_>, side| {
        let wall = if node.is_blank() { Vec::new() } else { read_fighters(node, &roster, side)? };
        roster.check_not_empty(&wall, side).map(|()| wall).map_err(|error| node.blame(error))
    };
    let walls = [
        wall(node.require(vikings, "vikings: MJM")?, Side::Vikings)?,
        wall(node.require(saxons, "saxons: FEF")?, Side::Saxons)?,
    ];
    Ok(Battle { walls, close_ranks: close_ranks.map_or(Ok(true), Node::switch)?, roster })
}

fn read_fighters(node: Node<'_>, roster: &Roster, side: Side) -> Result<Vec<Letter>, Diagnostic> {
    let mut wall = Vec::with_capacity(16);
    for part in node.scalars("fighters' letters or names") {
        let (part, text) = part.map_err(|error| error.help(roster.legend(side)))?;
        roster.extend(&mut wall, text, side).map_err(|error| part.blame(error))?;
    }
    Ok(wall)
}

pub(super) fn restore(json: &Json) -> Result<Battle, Diagnostic> {
    #[derive(Deserialize)]
    struct StoredBattle {
        vikings: String,
        saxons: String,
        close_ranks: Option<bool>,
        #[serde(default)]
        fighters: BTreeMap<char, StoredFighter>,
    }
    let StoredBattle { vikings, saxons, close_ranks, fighters } = json.parse()?;
    let battle = Battle::with_roster(&vikings, &saxons, fighter_notation::restore(fighters)?)?;
    Ok(battle.close_ranks(close_ranks.unwrap_or(true)))
}

impl Notation for Battle {
    fn write(&self) -> Data {
        // As text, since a battle's own letters can spell `NO` or `NULL`.
        let [vikings, saxons] = self.walls.each_ref().map(|wall| Some(Data::Text(letters(wall))));
        let fighters =
            (!self.roster.is_standard()).then(|| fighter_notation::write_changes(&self.roster));
        Data::map([
            ("vikings", vikings),
            ("saxons", saxons),
            ("close_ranks", (!self.close_ranks).then_some(Data::Switch(false))),
            ("fighters", fighters),
        ])
    }

    fn label(&self) -> String {
        let [vikings, saxons] = self.walls.each_ref().map(|wall| letters(wall));
        let ranks = if self.close_ranks { "" } else { " (open ranks)" };
        let label = [&vikings, " v ", &saxons, ranks].concat();
        if self.roster.is_standard() {
            label
        } else {
            label + &fighter_notation::label(&self.roster)
        }
    }

    fn read_expect(&self, node: Node<'_>) -> Result<Box<dyn Answer>, Diagnostic> {
        if !node.is_map() {
            return Ok(Box::new(WallAnswer::only(read_winner(node)?)));
        }
        let [winner, rounds, survivors, health, log] =
            node.fields("a battle's result", &["winner", "rounds", "survivors", "health", "log"])?;
        Ok(Box::new(WallAnswer {
            winner: read_winner(node.require(winner, "winner: vikings")?)?,
            rounds: rounds.map(|rounds| rounds.number("rounds", 0..=u64::MAX)).transpose()?,
            survivors: survivors
                .map(|it| read_fighters(it, &self.roster, Side::Both))
                .transpose()?,
            health: health.map(read_health).transpose()?,
            log: log.map(Log::read).transpose()?,
        }))
    }

    fn restore_answer(&self, json: &Json) -> Result<Box<dyn Answer>, Diagnostic> {
        #[derive(Deserialize)]
        struct StoredResult {
            winner: String,
            rounds: Option<u64>,
            survivors: Option<String>,
            health: Option<Vec<u64>>,
            log: Option<Vec<StoredRound>>,
        }
        let StoredResult { winner, rounds, survivors, health, log } = json.parse()?;
        let survivors = survivors.map(|text| text.chars().filter_map(Letter::new).collect());
        let log = log.map(Log::restore);
        Ok(Box::new(WallAnswer { winner: Winner::named(&winner)?, rounds, survivors, health, log }))
    }
}

fn read_winner(node: Node<'_>) -> Result<Winner, Diagnostic> {
    let known = || suggest("", &Winner::ALL.map(Winner::word));
    let text = node.text("a winner").map_err(|error| error.help(known()))?;
    Winner::named(text).map_err(|error| node.blame(error))
}

fn read_health(node: Node<'_>) -> Result<Vec<u64>, Diagnostic> {
    let number = |node: Node<'_>| node.number("health", 0..=u64::MAX);
    match node.shape() {
        Shape::List(items) => items.map(number).collect(),
        _ => number(node)
            .map(|health| vec![health])
            .map_err(|error| error.help("write a list, such as `[1, 2, 7]`")),
    }
}

impl Answer for WallAnswer {
    fn advice(&self) -> Option<&'static str> {
        if *self != Self::only(self.winner) {
            return None;
        }
        Some(
            r#"to see the round that goes wrong, also give the health after each of the first 30: `{"winner": …, "log": [{"vikings": [7, 0], "saxons": [3]}, …]}`"#,
        )
    }

    fn size(&self) -> usize {
        let survivors = self.survivors.as_ref().map_or(0, Vec::len);
        survivors.max(self.health.as_ref().map_or(0, Vec::len))
            + self.log.as_ref().map_or(0, Log::size)
    }

    fn write(&self) -> Data {
        Data::map([
            ("winner", Some(Data::word(self.winner.word()))),
            ("rounds", self.rounds.map(Data::Number)),
            ("survivors", self.survivors.as_ref().map(|wall| Data::Text(letters(wall)))),
            ("health", self.health.as_ref().map(|it| Data::list(it.iter().copied(), Data::Number))),
            ("log", self.log.as_ref().map(Log::write)),
        ])
    }
}
