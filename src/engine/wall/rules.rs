//! How a battle is fought: line up, aim, strike all at once, close ranks.
//!
//! Until somebody falls or changes his target, each round is the same as the last. So a run of
//! such rounds is fought as one step, and a battle's time depends on its men, not on their health.

use std::ops::Range;

use super::battle::{Battle, Outcome, Winner};
use super::fighter::Gift;
use super::line::{Line, Soldier};

/// One fighter striking another. Both are named by their index in their own wall.
pub(crate) struct Blow {
    pub(crate) side: usize,
    pub(crate) striker: usize,
    pub(crate) target: usize,
    pub(crate) damage: u16,
}

/// A battle under way.
pub(crate) struct Field {
    pub(crate) lines: [Line; 2],
    /// How many have been fought.
    pub(crate) rounds: u64,
    close_ranks: bool,
    /// The places in each wall that could be struck in the latest step.
    struck: [Range<usize>; 2],
    /// What each of those loses in a round; kept only to save allocating.
    losses: Vec<u16>,
}

/// The living enemy that a fighter strikes, and the one that he passes over.
struct Aim {
    target: usize,
    other: Option<usize>,
}

impl Field {
    pub(crate) fn new(battle: &Battle) -> Self {
        Self {
            lines: battle.walls.each_ref().map(|wall| Line::new(wall, &battle.roster)),
            rounds: 0,
            close_ranks: battle.close_ranks,
            struck: [0..0, 0..0],
            losses: Vec::with_capacity(32),
        }
    }

    /// The place at which each wall starts: centre on centre, with an odd man out on the right.
    pub(crate) fn line_up(&self) -> [usize; 2] {
        let [vikings, saxons] = self.lines.each_ref().map(Line::len);
        [saxons.saturating_sub(vikings) / 2, vikings.saturating_sub(saxons) / 2]
    }

    /// Fights until `round` is over, or the battle is.
    pub(crate) fn skip_to(&mut self, round: u64) {
        while self.rounds < round && self.strike(round - self.rounds, |_| {}) {
            self.close_ranks();
        }
    }

    /// Who in each wall may strike, and who may be struck. Nobody else is looked at.
    fn engaged(&self) -> ([Range<usize>; 2], [Range<usize>; 2]) {
        let starts = self.line_up();
        // The places of `wall` that are within one place of `places` in the other wall.
        let facing = |wall: usize, places: &Range<usize>| {
            let end = (starts[1 - wall] + places.end + 1).saturating_sub(starts[wall]);
            let start = (starts[1 - wall] + places.start).saturating_sub(starts[wall] + 1);
            if places.is_empty() { 0..0 } else { start..end.min(self.lines[wall].len()) }
        };
        let strikers = [0, 1].map(|side| {
            let (near, armed) =
                (facing(side, &(0..self.lines[1 - side].len())), &self.lines[side].armed);
            near.start.max(armed.start)..near.end.min(armed.end)
        });
        let struck = [0, 1].map(|side| facing(side, &strikers[1 - side]));
        (strikers, struck)
    }

    /// Fights as many rounds as are alike, up to `max_rounds`, and stops before closing ranks.
    /// Returns whether anybody lost health.
    pub(crate) fn strike(&mut self, max_rounds: u64, mut watch: impl FnMut(Blow)) -> bool {
        let (starts, (strikers, struck)) = (self.line_up(), self.engaged());
        let lengths = self.lines.each_ref().map(Line::len);
        // One more than the engaged, since the last of them has a neighbour.
        let ends = [0, 1].map(|side| strikers[side].end.max(struck[side].end) + 1);
        let [vikings, saxons] = &mut self.lines;
        let fronts = [vikings.first(ends[0]), saxons.first(ends[1])];
        self.losses.clear();
        self.losses.resize(struck[0].len() + struck[1].len(), 0);
        let losses: [_; 2] = self.losses.split_at_mut(struck[0].len()).into();

        let mut rounds = u16::MAX;
        for (side, enemy) in [(0, 1), (1, 0)] {
            let (enemies, first) = (&*fronts[enemy], struck[enemy].start);
            let losses = &mut *losses[enemy];
            let mut choices = Vec::new();
            for striker in strikers[side].clone() {
                let damage = damage(fronts[side], striker);
                // One place left of the enemy's wall wraps to an index that nobody has.
                let opposite = (starts[side] + striker).wrapping_sub(starts[enemy]);
                if damage > 0
                    && let Some(Aim { target, other }) = aim(enemies, lengths[enemy], opposite)
                {
                    losses[target - first] += damage;
                    choices.extend(other.map(|other| (target, other)));
                    watch(Blow { side, striker, target, damage });
                }
            }
            for (loss, place) in losses.iter_mut().zip(first..).filter(|(loss, _)| **loss > 0) {
                *loss -= u16::from(has_gift(enemies, place, |giver| giver.protects));
                if *loss > 0 {
                    rounds = rounds.min(enemies[place].health.div_ceil(*loss));
                }
            }
            // A fighter may turn on the other enemy once that one is no longer the stronger.
            for (target, other) in choices {
                if let Some(gain @ 1..) = losses[other - first].checked_sub(losses[target - first])
                {
                    let lead = enemies[other].health - enemies[target].health;
                    rounds = rounds.min(lead.div_ceil(gain).max(1));
                }
            }
        }
        if rounds == u16::MAX {
            return false;
        }

        let rounds = u64::from(rounds).min(max_rounds);
        for side in 0..2 {
            for (soldier, &loss) in
                fronts[side][struck[side].clone()].iter_mut().zip(&*losses[side])
            {
                soldier.health = soldier.health.saturating_sub(loss * rounds as u16);
            }
        }
        (self.rounds, self.struck) = (self.rounds + rounds, struck);
        true
    }

    pub(crate) fn close_ranks(&mut self) {
        for (line, places) in self.lines.iter_mut().zip(&mut self.struck) {
            if self.close_ranks && places.start < places.end {
                line.close_up(std::mem::take(places));
            }
        }
    }

    /// The result, once no round can cost anybody health.
    pub(crate) fn outcome(&self) -> Outcome {
        let winner =
            Winner::of(self.lines.each_ref().map(|line| line.iter().any(Soldier::is_alive)));
        let lines = if winner == Winner::Stalemate { &[][..] } else { &self.lines };
        let standing = lines.iter().flat_map(Line::iter).filter(|soldier| soldier.is_alive());
        let (survivors, health) =
            standing.map(|soldier| (soldier.letter, u64::from(soldier.health))).unzip();
        Outcome { winner, rounds: self.rounds, survivors, health }
    }
}

fn living(wall: &[Soldier], place: usize) -> Option<&Soldier> {
    wall.get(place).filter(|soldier| soldier.is_alive())
}

fn either_side(place: usize) -> [usize; 2] {
    [place.wrapping_sub(1), place.wrapping_add(1)]
}

fn has_gift(wall: &[Soldier], place: usize, gift: impl Fn(&Soldier) -> Gift) -> bool {
    let gives =
        |next| living(wall, next).is_some_and(|giver| gift(giver).reaches(wall[place].letter));
    either_side(place).into_iter().any(gives)
}

fn damage(wall: &[Soldier], place: usize) -> u16 {
    match living(wall, place).map_or(0, |soldier| soldier.damage) {
        0 => 0,
        damage => damage + u16::from(has_gift(wall, place, |giver| giver.boosts)),
    }
}

/// The enemy opposite; or else the weaker diagonal one, the one nearer an end, the left one.
fn aim(enemies: &[Soldier], wall_length: usize, opposite: usize) -> Option<Aim> {
    if living(enemies, opposite).is_some() {
        return Some(Aim { target: opposite, other: None });
    }
    let rank = |place: usize| {
        let health = living(enemies, place)?.health;
        Some((health, place.min(wall_length - 1 - place), place))
    };
    match either_side(opposite).map(rank) {
        [Some(left), Some(right)] => {
            Some(Aim { target: left.min(right).2, other: Some(left.max(right).2) })
        }
        [left, right] => left.or(right).map(|(_, _, target)| Aim { target, other: None }),
    }
}
