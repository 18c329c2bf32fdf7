//! A battle as the published puzzle writes it: `V: [M,J]`, `S: [F,E]` and `Viking victory.`

use crate::base::data::Data;
use crate::engine::wall::Battle;
use crate::puzzle::Notation;
use crate::yaml::inline;

pub(super) fn help(text: &str) -> Option<String> {
    let battle = Battle::new(&wall_after("V:", text)?, &wall_after("S:", text)?).ok()?;
    let winners = [("Viking victory", "vikings"), ("Saxon victory", "saxons")];
    let winner = winners.into_iter().find(|(words, _)| text.contains(words));
    let case = Data::map([
        ("wall", Some(battle.write())),
        ("expect", winner.map(|(_, winner)| Data::word(winner))),
    ]);
    Some(format!("did you mean `vikings` and `saxons`? Write the case as `- {}`", inline(&case)))
}

/// The letters of the list or the word that follows `key`.
fn wall_after(key: &str, text: &str) -> Option<String> {
    let value = text.split_once(key)?.1.trim_start();
    let wall = match value.strip_prefix('[') {
        Some(list) => list.split_once(']')?.0,
        None => value.split(|letter: char| !letter.is_ascii_alphabetic()).next()?,
    };
    Some(wall.chars().filter(char::is_ascii_alphabetic).collect())
}
