//! A hydra as the published puzzle writes it: `8 heads, 2 each turn, [-9, -1] -> [-1, -9]`.

use super::notation;
use crate::base::data::Data;
use crate::puzzle::{Expect, Notation};
use crate::yaml::{Tree, inline};

pub(super) fn help(text: &str) -> Option<String> {
    let line = text.lines().find(|line| line.contains(" each turn"))?;
    let (start, rest) = line.split_once(" each turn")?;
    let (before_heads, before_turn) = start.split_once(" head")?;
    let (swords, rest) = rest.split_once('[')?.1.split_once(']')?;
    let values = [
        ("heads", Tree::of_text(last_number(before_heads)?)),
        ("regrow", Tree::of_text(last_number(before_turn)?)),
        ("swords", Tree::of_text(swords)),
    ];
    let hydra = notation::read(Tree::of_pairs(&values).root(), &mut Vec::new()).ok()?;
    let answer = rest.split_once("->").map(|(_, answer)| Tree::of_value(answer.trim()));
    let answer = answer.and_then(|answer| hydra.read_expect(answer.root()).ok());
    let case = Data::map([
        ("hydra", Some(hydra.write())),
        ("expect", answer.map(|answer| Expect::read(answer, false).spelling())),
    ]);
    Some(format!("write the case as `- {}`", inline(&case)))
}

fn last_number(text: &str) -> Option<&str> {
    text.rsplit(|digit: char| !digit.is_ascii_digit()).find(|digits| !digits.is_empty())
}
