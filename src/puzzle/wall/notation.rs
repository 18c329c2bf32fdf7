//! How battles and their results are spelt.

use super::check::Claim;
use super::fighter::{Fighter, Side, letters};
use super::rules::{Battle, Winner};
use crate::data::Data;
use crate::diagnostic::Diagnostic;
use crate::puzzle::Expect;
use crate::text::{closest, grouped, joined, quoted, suggest};
use crate::yaml::{Node, Shape, words};

const MAX_FIGHTERS: usize = 10_000;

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
}

pub(super) fn read_battle(node: Node<'_>) -> Result<Battle, Diagnostic> {
    let [vikings, saxons, close_ranks] =
        node.fields("`wall`", &["vikings", "saxons", "close_ranks"])?;
    Ok(Battle {
        walls: [
            read_wall(node.require(vikings, "vikings: MJM")?, Side::Vikings)?,
            read_wall(node.require(saxons, "saxons: FEF")?, Side::Saxons)?,
        ],
        close_ranks: close_ranks.map_or(Ok(true), Node::switch)?,
    })
}

pub(super) fn write_battle(battle: &Battle) -> Data {
    let [vikings, saxons] = battle.walls.each_ref().map(|wall| Some(Data::word(letters(wall))));
    let close_ranks = (!battle.close_ranks).then_some(Data::Switch(false));
    Data::map([("vikings", vikings), ("saxons", saxons), ("close_ranks", close_ranks)])
}

pub(super) fn read_wall(node: Node<'_>, side: Side) -> Result<Vec<Fighter>, Diagnostic> {
    let wall = if node.is_blank() { Vec::new() } else { read_fighters(node, Some(side))? };
    if wall.is_empty() {
        return Err(node.error("a wall needs at least one fighter").help(roster(Some(side))));
    }
    Ok(wall)
}

/// Fighters of `side`, or of either side.
fn read_fighters(node: Node<'_>, side: Option<Side>) -> Result<Vec<Fighter>, Diagnostic> {
    let mut fighters = Vec::with_capacity(16);
    for part in node.scalars("fighters' letters or names") {
        let (part, text) = part.map_err(|error| error.help(roster(side)))?;
        for word in words(text) {
            read_word(word, side, &mut fighters).map_err(|error| error.at(part.span()))?;
        }
    }
    Ok(fighters)
}

/// One fighter's name, or a run of letters.
fn read_word(
    word: &str,
    side: Option<Side>,
    fighters: &mut Vec<Fighter>,
) -> Result<(), Diagnostic> {
    let mut enlist = |fighter: Fighter, typed: &str| {
        if side.is_some_and(|side| !side.fighters().contains(&fighter)) {
            let other = if side == Some(Side::Vikings) { Side::Saxons } else { Side::Vikings };
            let cause =
                format!("{} is a {} ({})", quoted(typed), other.people(), fighter.profile().name);
            return Err(Diagnostic::new(cause).help(roster(side)));
        }
        if fighters.len() == MAX_FIGHTERS {
            return Err(Diagnostic::new(format!(
                "this wall is over the limit of {} fighters",
                grouped(MAX_FIGHTERS)
            ))
            .help("shorten it"));
        }
        fighters.push(fighter);
        Ok(())
    };

    // Every name has a vowel or a `y` that is nobody's letter, so the two never clash.
    let Some(stranger) =
        word.chars().take(MAX_FIGHTERS + 1).find(|&letter| Fighter::of_letter(letter).is_none())
    else {
        let mut lettered = word.chars().map_while(Fighter::of_letter).enumerate();
        return lettered.try_for_each(|(index, fighter)| enlist(fighter, &word[index..=index]));
    };
    match Fighter::all().find(|fighter| word.eq_ignore_ascii_case(fighter.profile().name)) {
        Some(fighter) => enlist(fighter, word),
        None => Err(match closest(word, Fighter::all().map(|fighter| fighter.profile().name)) {
            Some(name) => Diagnostic::new(format!("{} is not a fighter", quoted(word)))
                .help(format!("did you mean `{name}`?")),
            None => Diagnostic::new(format!("{} is not a fighter", quoted(&stranger.to_string())))
                .help(roster(side)),
        }),
    }
}

fn roster(side: Option<Side>) -> String {
    let describe = |side: Side| {
        let fighters =
            side.fighters().map(Fighter::profile).map(|it| format!("{} ({})", it.letter, it.name));
        format!("the {} letters are {}", side.people(), fighters.join(", "))
    };
    side.map_or_else(|| joined(Side::BOTH.map(describe), ", and "), describe)
}

pub(super) fn read_claim(node: Node<'_>) -> Result<Claim, Diagnostic> {
    if !node.is_map() {
        return Ok(Claim {
            winner: read_winner(node)?,
            rounds: None,
            survivors: None,
            health: None,
        });
    }
    let [winner, rounds, survivors, health] =
        node.fields("a battle's result", &["winner", "rounds", "survivors", "health"])?;
    Ok(Claim {
        winner: read_winner(node.require(winner, "winner: vikings")?)?,
        rounds: rounds.map(|rounds| rounds.number("rounds", 0, u64::MAX)).transpose()?,
        survivors: survivors.map(|survivors| read_fighters(survivors, None)).transpose()?,
        health: health.map(read_health).transpose()?,
    })
}

fn read_winner(node: Node<'_>) -> Result<Winner, Diagnostic> {
    let known = || Winner::ALL.map(Winner::word);
    let text = node.text("a winner").map_err(|error| error.help(suggest("", &known())))?;
    let phrase = text.trim_end_matches(['.', '!']).to_ascii_lowercase();
    let side = phrase.strip_suffix(" victory").unwrap_or(&phrase).trim_end();
    match (side, phrase.as_str()) {
        ("viking" | "vikings", _) => Ok(Winner::Vikings),
        ("saxon" | "saxons", _) => Ok(Winner::Saxons),
        (_, "draw") => Ok(Winner::Draw),
        (_, "stalemate") => Ok(Winner::Stalemate),
        _ => Err(node
            .error(format!("{} is not a winner", quoted(text)))
            .help(suggest(text, &known()))),
    }
}

fn read_health(node: Node<'_>) -> Result<Vec<u64>, Diagnostic> {
    let number = |node: Node<'_>| node.number("health", 0, u64::MAX);
    match node.shape() {
        Shape::List(items) => items.map(number).collect(),
        _ => number(node)
            .map(|health| vec![health])
            .map_err(|error| error.help("write a list, such as `[1, 2, 7]`")),
    }
}

pub(super) fn write_claim(claim: &Claim) -> Data {
    Data::map([
        ("winner", Some(Data::word(claim.winner.word()))),
        ("rounds", claim.rounds.map(Data::Number)),
        ("survivors", claim.survivors.as_ref().map(|survivors| Data::Text(letters(survivors)))),
        (
            "health",
            claim.health.as_ref().map(|health| Data::list(health.iter().copied(), Data::Number)),
        ),
    ])
}

pub(super) fn write_expectation(right: Claim, old: Option<&Expect<Claim>>) -> Data {
    match old {
        None => write_claim(&right),
        Some(Expect { is_mapping: false, .. }) => Data::word(right.winner.word()),
        Some(Expect { claim: old, .. }) => write_claim(&Claim {
            winner: right.winner,
            rounds: old.rounds.and(right.rounds),
            survivors: old.survivors.as_ref().and(right.survivors),
            health: old.health.as_ref().and(right.health),
        }),
    }
}
