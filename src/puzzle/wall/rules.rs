//! How a battle is fought: line up, aim, strike all at once, close ranks.

use std::ops::Range;

use super::fighter::{Fighter, letters};
use super::line::{Line, Soldier};

/// Two walls, ready to fight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Battle {
    /// Vikings, then Saxons, here and in every pair in this module.
    pub(super) walls: [Vec<Fighter>; 2],
    pub(super) close_ranks: bool,
}

/// How a battle ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Winner {
    /// Only Vikings are left.
    Vikings,
    /// Only Saxons are left.
    Saxons,
    /// The last of both sides fell in the same round.
    Draw,
    /// Both sides stand, but a round would cost nobody any health.
    Stalemate,
}

/// The result of [`Battle::fight`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub(super) winner: Winner,
    pub(super) rounds: u64,
    pub(super) survivors: Vec<Fighter>,
    pub(super) health: Vec<u64>,
}

impl Outcome {
    /// Who won.
    pub fn winner(&self) -> Winner {
        self.winner
    }

    /// How many rounds cost somebody health.
    pub fn rounds(&self) -> u64 {
        self.rounds
    }

    /// The letters of the winners still standing, from left to right; empty if nobody won.
    pub fn survivors(&self) -> String {
        letters(&self.survivors)
    }

    /// The health of each of the [`survivors`](Self::survivors).
    pub fn health(&self) -> &[u64] {
        &self.health
    }
}

impl Battle {
    /// Fights the battle to its end. Nothing in it is left to chance.
    pub fn fight(&self) -> Outcome {
        let mut field = Field::new(self);
        let mut rounds = 0;
        while field.strike(|_| {}) {
            field.close_ranks();
            rounds += 1;
        }
        field.outcome(rounds)
    }
}

/// One fighter striking another. Both are named by their index in their own wall.
pub(super) struct Blow {
    pub(super) side: usize,
    pub(super) striker: usize,
    pub(super) target: usize,
    pub(super) damage: u8,
}

/// A battle under way.
pub(super) struct Field {
    pub(super) lines: [Line; 2],
    close_ranks: bool,
    /// The damage dealt this round to each engaged soldier; kept only to save allocating.
    wounds: [Vec<u8>; 2],
}

impl Field {
    pub(super) fn new(battle: &Battle) -> Self {
        Self {
            lines: battle.walls.each_ref().map(|wall| Line::new(wall)),
            close_ranks: battle.close_ranks,
            wounds: Default::default(),
        }
    }

    /// The place at which each wall starts: centre on centre, with an odd man out on the right.
    pub(super) fn line_up(&self) -> [usize; 2] {
        let [vikings, saxons] = self.lines.each_ref().map(Line::len);
        [saxons.saturating_sub(vikings) / 2, vikings.saturating_sub(saxons) / 2]
    }

    /// Those in each wall who are within one place of the other. Nobody else strikes or is struck,
    /// which is why a round takes time in proportion to the shorter wall.
    fn engaged(&self) -> [Range<usize>; 2] {
        let starts = self.line_up();
        [(0, 1), (1, 0)].map(|(own, enemy)| {
            let end = starts[enemy] + self.lines[enemy].len() + 1;
            starts[enemy].saturating_sub(1)..end.min(self.lines[own].len())
        })
    }

    /// Fights one round, up to closing ranks. Returns whether anybody lost health.
    pub(super) fn strike(&mut self, mut watch: impl FnMut(Blow)) -> bool {
        let (starts, engaged) = (self.line_up(), self.engaged());
        let lengths = self.lines.each_ref().map(Line::len);
        let [vikings, saxons] = &mut self.lines;
        // One more than the engaged, since the last of them has a neighbour.
        let fronts = [vikings.first(engaged[0].end + 1), saxons.first(engaged[1].end + 1)];

        for (side, enemy) in [(0, 1), (1, 0)] {
            let wounds = &mut self.wounds[enemy];
            wounds.clear();
            wounds.resize(engaged[enemy].len(), 0);
            for striker in engaged[side].clone() {
                let damage = damage(fronts[side], striker);
                // One place left of the enemy's wall wraps to an index that nobody has.
                let opposite = (starts[side] + striker).wrapping_sub(starts[enemy]);
                if damage > 0
                    && let Some(target) = aim(fronts[enemy], lengths[enemy], opposite)
                {
                    wounds[target - engaged[enemy].start] += damage;
                    watch(Blow { side, striker, target, damage });
                }
            }
        }

        let mut anybody_hurt = false;
        for ((front, wounds), engaged) in fronts.into_iter().zip(&mut self.wounds).zip(engaged) {
            // All protection is counted first, as a priest who falls this round still gives it.
            for (wound, place) in wounds.iter_mut().zip(engaged.clone()) {
                let is_protected = is_beside(front, place, |other| other == Fighter::Priest);
                *wound = wound.saturating_sub(is_protected.into());
            }
            for (soldier, &wound) in front[engaged].iter_mut().zip(&*wounds) {
                soldier.health = soldier.health.saturating_sub(wound);
                anybody_hurt |= wound > 0;
            }
        }
        anybody_hurt
    }

    pub(super) fn close_ranks(&mut self) {
        if self.close_ranks {
            let engaged = self.engaged();
            for (line, places) in self.lines.iter_mut().zip(engaged) {
                line.close_up(places);
            }
        }
    }

    /// The result, once no round can cost anybody health.
    pub(super) fn outcome(&self, rounds: u64) -> Outcome {
        let [vikings, saxons] = &self.lines;
        let (winner, victors) =
            match self.lines.each_ref().map(|line| line.iter().any(Soldier::is_alive)) {
                [true, false] => (Winner::Vikings, Some(vikings)),
                [false, true] => (Winner::Saxons, Some(saxons)),
                [false, false] => (Winner::Draw, None),
                [true, true] => (Winner::Stalemate, None),
            };
        let standing =
            victors.into_iter().flat_map(Line::iter).filter(|soldier| soldier.is_alive());
        let (survivors, health) =
            standing.map(|soldier| (soldier.fighter, u64::from(soldier.health))).unzip();
        Outcome { winner, rounds, survivors, health }
    }
}

fn living(wall: &[Soldier], place: usize) -> Option<&Soldier> {
    wall.get(place).filter(|soldier| soldier.is_alive())
}

fn either_side(place: usize) -> [usize; 2] {
    [place.wrapping_sub(1), place.wrapping_add(1)]
}

fn is_beside(wall: &[Soldier], place: usize, wanted: impl Fn(Fighter) -> bool) -> bool {
    either_side(place)
        .into_iter()
        .any(|next| living(wall, next).is_some_and(|soldier| wanted(soldier.fighter)))
}

fn damage(wall: &[Soldier], place: usize) -> u8 {
    use Fighter::*;
    let Some(&Soldier { fighter, .. }) = living(wall, place) else {
        return 0;
    };
    let has_bonus = match fighter {
        Jarl | Berserker | Chieftain | Freeman => is_beside(wall, place, |other| other == Skald),
        Warrior => is_beside(wall, place, |other| matches!(other, Knight | Earl)),
        Skald | Earl | Knight | Fyrd | Priest => false,
    };
    fighter.profile().damage + u8::from(has_bonus)
}

/// The enemy opposite; or else the weaker diagonal one, the one nearer an end, the left one.
fn aim(enemies: &[Soldier], wall_length: usize, opposite: usize) -> Option<usize> {
    if living(enemies, opposite).is_some() {
        return Some(opposite);
    }
    let ranked = either_side(opposite).into_iter().filter_map(|place| {
        let health = living(enemies, place)?.health;
        Some((health, place.min(wall_length - 1 - place), place))
    });
    ranked.min().map(|(_, _, place)| place)
}
