//! Saying how a log is wrong, and why the fighter has the health that he has.

use super::check::{Slip, WrongWall};
use super::living;
use crate::base::text::{counted, grouped, joined, shorten, shown};
use crate::engine::wall::{Battle, Fighter, Gift, Letter};
use crate::puzzle::Mismatch;
use crate::puzzle::wall::replay::{Frame, Shield};
use crate::puzzle::wall::working::frames_text;

const PEOPLES: [&str; 2] = ["Viking", "Saxon"];

/// So many fit a terminal of 80 columns.
const PLACES_DRAWN: usize = 16;

impl Slip {
    pub(in crate::puzzle::wall) fn mismatch(&self, battle: &Battle) -> Mismatch {
        let wall = match self {
            Self::InRound(wall) => wall,
            Self::PastTheEnd { last_round } => {
                let extra = grouped(last_round + 1);
                let rounds = counted(last_round, "round");
                let message =
                    format!("the log has a round {extra}, but the battle is over after {rounds}");
                return Mismatch { message, detail: None };
            }
        };
        let frame = Frame::of(battle, wall.focus());
        let round = Round { battle, frame: &frame };
        let difference = match frame.marked {
            Some((side, place)) => round.difference(side, place, wall),
            None => None,
        };
        let difference = difference.unwrap_or_else(|| whole_list(wall));
        let mut message = format!("after round {} {difference}", grouped(wall.round));
        if wall.round == 1 && round.is_unhurt_in(wall) {
            message += "; if the log starts before the first round, leave that item out";
        }
        Mismatch { message, detail: Some(frames_text(&[frame.narrowed(PLACES_DRAWN)]).concat()) }
    }
}

fn whole_list(wall: &WrongWall) -> String {
    let list = |health: Vec<u64>| shorten(&joined(health, ", "), 200).into_owned();
    format!(
        "the {}s who stand have [{}], but the log has [{}]; it may add only a 0 where one has fallen",
        PEOPLES[wall.side],
        list(living(&wall.right).collect()),
        list(wall.written.clone()),
    )
}

/// Its frame has every place.
struct Round<'r> {
    battle: &'r Battle,
    frame: &'r Frame,
}

impl Round<'_> {
    fn shield(&self, side: usize, place: usize) -> Option<Shield> {
        *self.frame.rows[side].get(place)?
    }

    fn sort(&self, letter: Letter) -> Option<&Fighter> {
        self.battle.roster.fighter(letter)
    }

    /// Such as "fyrd in place 1". Places are counted in his own wall.
    fn name(&self, side: usize, place: usize) -> Option<String> {
        let sort = self.sort(self.shield(side, place)?.letter)?;
        let number = grouped(place - self.frame.starts[side] + 1);
        Some(format!("{} in place {number}", shown(&sort.name, 60)))
    }

    fn is_unhurt_in(&self, wall: &WrongWall) -> bool {
        let before = self.frame.rows[wall.side].iter().flatten();
        before.map(|shield| u64::from(shield.health)).eq(wall.written.iter().copied())
    }

    fn difference(&self, side: usize, place: usize, wall: &WrongWall) -> Option<String> {
        let index = wall.fighter()?;
        let state = match [wall.right[index], wall.given[index]] {
            [0, given] => format!("has fallen, but the log gives him {} health", grouped(given)),
            [right, 0] => format!("has {} health, but in the log he has fallen", grouped(right)),
            [right, given] => format!("has {} health, not {}", grouped(right), grouped(given)),
        };
        let name = self.name(side, place)?;
        Some(format!("the {} {name} {state}: {}", PEOPLES[side], self.cause(side, place)?))
    }

    fn cause(&self, side: usize, place: usize) -> Option<String> {
        let near = place.saturating_sub(1)..=place + 1;
        let blows: Vec<_> = near.filter_map(|from| self.blow(1 - side, from, place)).collect();
        if blows.is_empty() {
            return Some("nobody struck him".to_owned());
        }
        let health = grouped(self.shield(side, place)?.health);
        let mut cause = format!("he had {health}, and was struck {}", blows.join(", and "));
        if let Some(protector) = self.giver(side, place, |sort| sort.protects) {
            cause += &format!("; protection by the {protector} takes 1 off");
        }
        Some(cause)
    }

    /// `None` unless the fighter at `place` strikes the one at `target`.
    fn blow(&self, side: usize, place: usize, target: usize) -> Option<String> {
        let striker = self.shield(side, place)?;
        let (right, damage) = striker.blow?;
        if place.checked_add_signed(right) != Some(target) {
            return None;
        }
        let mut blow = format!("for {} by the {}", grouped(damage), self.name(side, place)?);
        if let Some(booster) = self.giver(side, place, |sort| sort.boosts) {
            blow += &format!(" ({}, and a boost of 1 from the {booster})", grouped(damage - 1));
        }
        Some(blow)
    }

    /// The name of the first neighbour who has this gift for the fighter at `place`.
    fn giver(&self, side: usize, place: usize, gift: fn(&Fighter) -> Gift) -> Option<String> {
        let letter = self.shield(side, place)?.letter;
        let gives = |&next: &usize| {
            let sort = self.shield(side, next).and_then(|shield| self.sort(shield.letter));
            sort.is_some_and(|sort| gift(sort).reaches(letter))
        };
        let next = [place.wrapping_sub(1), place + 1].into_iter().find(gives)?;
        self.name(side, next)
    }
}
