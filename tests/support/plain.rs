//! The rules written out with no thought for speed. They share no code with the engines.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

#[derive(Clone, Debug)]
pub struct Sort {
    pub health: i64,
    pub damage: i64,
    /// The letters that get each gift.
    pub boosts: String,
    pub protects: String,
}

pub type Table = BTreeMap<char, Sort>;

pub const EVERYBODY: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub fn standard_table() -> Table {
    let health = [15, 6, 10, 8, 8, 20, 10, 8, 5, 15];
    let damage = [2, 3, 2, 1, 0, 1, 2, 2, 1, 0];
    let sort = |(index, letter): (usize, char)| {
        let boosts = match letter {
            'S' => EVERYBODY,
            'K' | 'E' => "W",
            _ => "",
        };
        let protects = if letter == 'P' { EVERYBODY } else { "" };
        let (health, damage) = (health[index], damage[index]);
        (letter, Sort { health, damage, boosts: boosts.into(), protects: protects.into() })
    };
    "JBCMSEKWFP".chars().enumerate().map(sort).collect()
}

/// Each place has a letter and health, or is empty.
type Row = Vec<Option<(char, i64)>>;

/// The two walls at the start, and after each round. The fallen of a round still have their places.
fn history(walls: [&str; 2], close_ranks: bool, table: &Table) -> Vec<[Row; 2]> {
    let at = |row: &Row, index: i64| usize::try_from(index).ok().and_then(|i| *row.get(i)?);
    let is_given = |row: &Row, index: i64, gift: fn(&Sort) -> &str| {
        let Some((letter, _)) = at(row, index) else { return false };
        let gives =
            |i: &i64| at(row, *i).is_some_and(|(giver, _)| gift(&table[&giver]).contains(letter));
        [index - 1, index + 1].iter().any(gives)
    };
    let after_round = |attackers: &Row, defenders: &Row| -> Row {
        let length = defenders.len() as i64;
        let shift = (length - attackers.len() as i64) / 2;
        let mut taken = vec![0; defenders.len()];
        for index in 0..attackers.len() as i64 {
            let Some((letter, _)) = at(attackers, index) else { continue };
            let mut damage = table[&letter].damage;
            if damage > 0 && is_given(attackers, index, |giver| &giver.boosts) {
                damage += 1;
            }
            let (left, facing, right) = (index + shift - 1, index + shift, index + shift + 1);
            let from_end = |i: i64| i.min(length - 1 - i);
            let target = match (at(defenders, left), at(defenders, facing), at(defenders, right)) {
                (_, Some(_), _) => facing,
                (None, _, None) => continue,
                (Some(_), _, None) => left,
                (None, _, Some(_)) => right,
                (Some((_, l)), _, Some((_, r)))
                    if r < l || r == l && from_end(right) < from_end(left) =>
                {
                    right
                }
                _ => left,
            };
            taken[target as usize] += damage;
        }
        let wounded = (0..length).map(|index| {
            let (letter, health) = at(defenders, index)?;
            let shield = i64::from(is_given(defenders, index, |giver| &giver.protects));
            let loss = (taken[index as usize] - shield).max(0);
            (health > loss).then_some((letter, health - loss))
        });
        wounded.collect()
    };

    let mut rows: [Row; 2] =
        walls.map(|wall| wall.chars().map(|c| Some((c, table[&c].health))).collect());
    let mut history = vec![rows.clone()];
    loop {
        let next = [after_round(&rows[1], &rows[0]), after_round(&rows[0], &rows[1])];
        if next == rows {
            return history;
        }
        history.push(next.clone());
        rows = next;
        for row in &mut rows {
            row.retain(|place| place.is_some() || !close_ranks);
        }
    }
}

/// After each round, the health of all who began the battle.
pub fn log(walls: [&str; 2], close_ranks: bool, table: &Table) -> Vec<[Vec<i64>; 2]> {
    let mut health = walls.map(|wall| vec![1; wall.len()]);
    let mut log = Vec::new();
    for rows in &history(walls, close_ranks, table)[1..] {
        for (wall, row) in health.iter_mut().zip(rows) {
            let in_the_row = wall.iter_mut().filter(|health| **health > 0 || !close_ranks);
            for (health, place) in in_the_row.zip(row) {
                *health = place.map_or(0, |(_, left)| left);
            }
        }
        log.push(health.clone());
    }
    log
}

/// The winner, the rounds, the survivors and their health.
pub fn battle(
    walls: [&str; 2],
    close_ranks: bool,
    table: &Table,
) -> (String, u64, String, Vec<u64>) {
    let mut history = history(walls, close_ranks, table);
    let rows = history.pop().unwrap();
    let rounds = history.len() as u64;
    let [vikings, saxons] = rows.map(|row| row.into_iter().flatten().collect::<Vec<_>>());
    let (winner, left) = match (vikings.is_empty(), saxons.is_empty()) {
        (false, true) => ("vikings", vikings),
        (true, false) => ("saxons", saxons),
        (true, true) => ("draw", vec![]),
        (false, false) => ("stalemate", vec![]),
    };
    let (letters, health) =
        left.into_iter().map(|(letter, health)| (letter, health as u64)).unzip();
    (winner.to_owned(), rounds, letters, health)
}

#[derive(Clone, Copy, Debug)]
pub struct Sword {
    divides: bool,
    by: u64,
    regrow: u64,
}

impl Sword {
    /// From a spelling such as `-5`, `wait+1` or `/3+2`.
    pub fn spelt(word: &str, usual_regrowth: u64) -> Self {
        let (action, regrow) = word.split_once('+').unwrap_or((word, ""));
        Self {
            divides: action.starts_with('/'),
            by: action[1..].parse().unwrap_or(0),
            regrow: regrow.parse().unwrap_or(usual_regrowth),
        }
    }

    pub fn strike(self, heads: u64) -> Option<u64> {
        let left = match self.divides {
            true => heads.is_multiple_of(self.by).then_some(heads / self.by)?,
            false => heads.checked_sub(self.by)?,
        };
        (heads > 0).then_some(if left == 0 { 0 } else { left + self.regrow })
    }
}

/// What one move costs if it leaves `heads`.
pub fn price(heads: u64, counts_wounds: bool) -> u64 {
    match heads {
        _ if !counts_wounds => 1,
        0 => 0,
        _ => 1 + u64::from(heads.next_power_of_two().trailing_zeros()),
    }
}

/// The least cost of a kill that never has over `cap` heads, by Dijkstra's search.
pub fn least_cost(heads: u64, swords: &[Sword], counts_wounds: bool, cap: u64) -> Option<u64> {
    let mut best = vec![u64::MAX; cap as usize + 1];
    let mut waiting = BinaryHeap::from([Reverse((0, heads))]);
    best[heads as usize] = 0;
    while let Some(Reverse((cost, heads))) = waiting.pop() {
        if heads == 0 {
            return Some(cost);
        }
        if cost > best[heads as usize] {
            continue;
        }
        for after in swords.iter().filter_map(|sword| sword.strike(heads)) {
            let cost = cost + price(after, counts_wounds);
            if after <= cap && cost < best[after as usize] {
                best[after as usize] = cost;
                waiting.push(Reverse((cost, after)));
            }
        }
    }
    None
}
