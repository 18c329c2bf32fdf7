//! Finding the first round and fighter in which a log is wrong.
//!
//! A wall's list is right if it is the health of all who began the battle, with any of the fallen
//! left out.

use super::{Log, living};
use crate::engine::wall::{Battle, Field};
use crate::puzzle::wall::replay::Focus;

/// Where a log first differs from the battle.
pub(in crate::puzzle::wall) enum Slip {
    /// It goes on after the battle's last round.
    PastTheEnd {
        last_round: u64,
    },
    InRound(WrongWall),
}

/// One wall after one round.
pub(in crate::puzzle::wall) struct WrongWall {
    pub(in crate::puzzle::wall) round: u64,
    pub(in crate::puzzle::wall) side: usize,
    /// The health of each fighter who began the round.
    pub(in crate::puzzle::wall) right: Vec<u64>,
    /// The same, as the log has it.
    pub(in crate::puzzle::wall) given: Vec<u64>,
    /// The log's own list.
    pub(in crate::puzzle::wall) written: Vec<u64>,
}

impl WrongWall {
    /// Which of those who began the round is the first to differ. `None` if the list has too many
    /// numbers, or a 0 where nobody fell.
    pub(in crate::puzzle::wall) fn fighter(&self) -> Option<usize> {
        self.right.iter().zip(&self.given).position(|(right, given)| right != given)
    }

    pub(in crate::puzzle::wall) fn focus(&self) -> Focus {
        Focus { round: self.round, side: self.side, fighter: self.fighter() }
    }
}

/// A fighter who began a round.
#[derive(Clone, Copy)]
struct Standing {
    /// His index in the wall that began the battle.
    origin: usize,
    /// After the round.
    health: u64,
}

impl Log {
    pub(in crate::puzzle::wall) fn first_slip(&self, battle: &Battle) -> Option<Slip> {
        let mut field = Field::new(battle);
        let mut walls = battle.walls.each_ref().map(|wall| {
            (0..wall.len()).map(|origin| Standing { origin, health: 0 }).collect::<Vec<_>>()
        });
        for lists in &self.rounds {
            if !field.strike(1, |_| {}) {
                return Some(Slip::PastTheEnd { last_round: field.rounds });
            }
            for (side, wall) in walls.iter_mut().enumerate() {
                for (index, fighter) in wall.iter_mut().enumerate() {
                    let place = if battle.close_ranks { index } else { fighter.origin };
                    fighter.health =
                        field.lines[side].get(place).map_or(0, |man| man.health.into());
                }
                let length = battle.walls[side].len();
                if !is_right(&lists[side], wall, length) {
                    return Some(Slip::InRound(WrongWall {
                        round: field.rounds,
                        side,
                        right: wall.iter().map(|fighter| fighter.health).collect(),
                        given: by_fighter(&lists[side], wall, length),
                        written: lists[side].clone(),
                    }));
                }
                wall.retain(|fighter| fighter.health > 0);
            }
            field.close_ranks();
        }
        None
    }
}

/// `length` is how many began the battle.
fn is_right(mut list: &[u64], wall: &[Standing], length: usize) -> bool {
    let mut next_origin = 0;
    for fighter in wall.iter().filter(|fighter| fighter.health > 0) {
        list = without_zeros(list, fighter.origin - next_origin);
        if list.first() != Some(&fighter.health) {
            return false;
        }
        list = &list[1..];
        next_origin = fighter.origin + 1;
    }
    without_zeros(list, length - next_origin).is_empty()
}

/// `list` without up to `most` zeros at its start.
fn without_zeros(list: &[u64], most: usize) -> &[u64] {
    &list[list.iter().take(most).take_while(|&&health| health == 0).count()..]
}

/// What a wrong `list` gives each fighter of `wall`. This only chooses whom the message names.
fn by_fighter(list: &[u64], wall: &[Standing], length: usize) -> Vec<u64> {
    if list.len() == wall.len() {
        return list.to_vec();
    }
    if list.len() == length {
        return wall.iter().map(|fighter| list[fighter.origin]).collect();
    }
    with_gaps(&living(list).collect::<Vec<_>>(), wall)
}

/// The health of the living, with a 0 for each fighter of `wall` that it most likely leaves out.
fn with_gaps(mut list: &[u64], wall: &[Standing]) -> Vec<u64> {
    let right: Vec<_> = wall.iter().map(|fighter| fighter.health).collect();
    let mut fallen_to_come = right.len() - living(&right).count();
    let mut given = Vec::new();
    for (index, &health) in right.iter().enumerate() {
        let gaps = (right.len() - index).saturating_sub(list.len());
        let fits_the_next = gaps > 0 && list.first().copied() == living(&right[index + 1..]).next();
        let is_left_out = if health == 0 {
            gaps >= fallen_to_come || fits_the_next
        } else {
            list.first() != Some(&health) && gaps > fallen_to_come && fits_the_next
        };
        fallen_to_come -= usize::from(health == 0);
        match list.split_first() {
            Some((&first, rest)) if !is_left_out => {
                given.push(first);
                list = rest;
            }
            _ => given.push(0),
        }
    }
    given
}
