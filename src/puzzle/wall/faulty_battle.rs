//! A plain battle in which every rule can be bent. The real engine knows nothing of it.

use crate::wall::{Battle, Letter, Outcome, Roster, Winner};

/// The standard rules by default. Each known fault changes one.
#[derive(Default)]
pub(super) struct BattleRules {
    /// A change to one sort's health, and to one sort's damage.
    pub(super) health: Option<(char, i32)>,
    pub(super) damage: Option<(char, i32)>,
    pub(super) gifts: Gifts,
    /// Whether a man with no damage strikes when he is boosted.
    pub(super) boosts_unarmed: bool,
    pub(super) boosts_empty_places: bool,
    pub(super) protection: Protection,
    pub(super) line_up: LineUp,
    pub(super) reach: Reach,
    pub(super) choice: Choice,
    pub(super) blows: Blows,
    /// A man falls at this much health or less.
    pub(super) falls_at: i32,
    pub(super) ranks: Ranks,
    pub(super) stop: Stop,
    pub(super) max_length: Option<usize>,
    /// The result that is printed in place of another.
    pub(super) renames: &'static [(Winner, Winner)],
}

/// The skald's bonus, the nobles' bonus and the priest's protection.
pub(super) struct Gifts(pub(super) [GiftRule; 3]);

impl Default for Gifts {
    fn default() -> Self {
        Self([("S", "JBCMS"), ("KE", "W"), ("P", "EKWFP")].map(|(givers, takers)| GiftRule {
            givers,
            takers,
            amount: 1,
            from: &[-1, 1],
            adds_up: false,
            wraps: false,
            needs_both: false,
            memory: Memory::None,
            outlives_giver: false,
        }))
    }
}

pub(super) struct GiftRule {
    pub(super) givers: &'static str,
    pub(super) takers: &'static str,
    pub(super) amount: i32,
    /// Where a giver may stand, from the taker. None at all means anywhere in the wall.
    pub(super) from: &'static [i32],
    pub(super) adds_up: bool,
    pub(super) wraps: bool,
    pub(super) needs_both: bool,
    pub(super) memory: Memory,
    pub(super) outlives_giver: bool,
}

/// What a program wrongly keeps of a gift from earlier rounds.
#[derive(PartialEq)]
pub(super) enum Memory {
    None,
    FixedAtStart,
    NeverCleared,
    AddedEachRound,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Protection {
    #[default]
    OffTheRound,
    OffEachBlow,
    Heals,
    NeverBelowOne,
    NotFromTheFalling,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum LineUp {
    #[default]
    Centre,
    RoundUp,
    /// Signed division that rounds down, with this side's length taken from the other's.
    Floor(usize),
    HalfOfEach,
    Left,
    Right,
    OnlyOnce,
}

/// For each side, the places that a man can strike when nobody faces him, nearest first.
pub(super) struct Reach(pub(super) [&'static [i32]; 2]);

impl Default for Reach {
    fn default() -> Self {
        Self([&[-1, 1]; 2])
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Choice {
    #[default]
    Weaker,
    Stronger,
    IgnoresHealth,
    IgnoresEnds,
    NearerTheMiddle,
    RightOnTie,
    /// Even when somebody faces him.
    WeakestOfThree,
    BothDiagonals,
    Nearest,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Blows {
    #[default]
    Together,
    FirstBy(usize),
    OnlyTheLast,
    Wraps,
    WoundsHeal,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Ranks {
    #[default]
    AsAsked,
    NeverClose,
    AlwaysClose,
    OneLeavesEachRound,
    SkipsAfterRemoval,
    OnlySideCloses(usize),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Stop {
    #[default]
    WhenNobodyIsHurt,
    /// With this result, or else with the side that has more health.
    AfterRounds(u64, Option<Winner>),
    WhenNobodyFalls,
    WhenOneSideIsUnhurt,
    AtTheLastMan,
}

#[derive(Clone, Copy)]
struct Man {
    letter: char,
    health: i32,
    damage: i32,
    is_alive: bool,
    kept_gifts: [i32; 3],
}

impl BattleRules {
    /// A battle that goes on past `max_rounds` counts as a stalemate.
    pub(super) fn fight(&self, battle: &Battle, max_rounds: u64) -> Outcome {
        let mut walls = battle.walls.each_ref().map(|wall| self.fresh_wall(wall));
        let first_lengths = walls.each_ref().map(Vec::len);
        let (mut rounds, mut decided) = (0, None);
        while decided.is_none() && rounds < max_rounds && !stands(&walls).contains(&false) {
            let lengths = if self.line_up == LineUp::OnlyOnce {
                first_lengths
            } else {
                walls.each_ref().map(Vec::len)
            };
            let before = walls.each_ref().map(|wall| living(wall).count());
            let hurt = self.round(&mut walls, self.shift(lengths));
            if hurt == [false; 2] {
                break;
            }
            rounds += 1;
            let after = walls.each_ref().map(|wall| living(wall).count());
            for (side, wall) in walls.iter_mut().enumerate() {
                self.close(wall, side, battle.close_ranks);
                self.remember_gifts(wall);
            }
            let leader = || {
                let [vikings, saxons] =
                    walls.each_ref().map(|wall| living(wall).map(|it| it.health).sum::<i32>());
                Winner::of([vikings > saxons, saxons > vikings])
            };
            decided = match self.stop {
                _ if after.contains(&0) => None,
                Stop::AfterRounds(limit, result) if rounds == limit => {
                    Some(result.unwrap_or_else(leader))
                }
                Stop::WhenNobodyFalls if before == after => Some(Winner::Stalemate),
                Stop::WhenOneSideIsUnhurt if hurt.contains(&false) => Some(Winner::Stalemate),
                Stop::AtTheLastMan if after.contains(&1) => Some(leader()),
                _ => None,
            };
        }
        let winner = decided.unwrap_or(Winner::of(stands(&walls)));
        let victors = match winner {
            Winner::Vikings => &walls[0][..],
            Winner::Saxons => &walls[1],
            Winner::Draw | Winner::Stalemate => &[],
        };
        let (survivors, health) =
            living(victors).map(|it| (Letter::of(it.letter), it.health.max(0) as u64)).unzip();
        let renamed = self.renames.iter().find(|(from, _)| *from == winner);
        Outcome { winner: renamed.map_or(winner, |(_, to)| *to), rounds, survivors, health }
    }

    fn fresh_wall(&self, wall: &[Letter]) -> Vec<Man> {
        let kept = wall.iter().take(self.max_length.unwrap_or(usize::MAX));
        let mut men: Vec<_> = kept.filter_map(|letter| self.fresh(letter.char())).collect();
        for place in 0..men.len() {
            men[place].kept_gifts = self.gifts.0.each_ref().map(|gift| gift.now(&men, place));
        }
        men
    }

    fn remember_gifts(&self, wall: &mut [Man]) {
        for (index, gift) in self.gifts.0.iter().enumerate() {
            for place in 0..wall.len() {
                let kept = wall[place].kept_gifts[index];
                wall[place].kept_gifts[index] = match gift.memory {
                    Memory::None | Memory::FixedAtStart => break,
                    Memory::NeverCleared => kept.max(gift.now(wall, place)),
                    Memory::AddedEachRound => kept + gift.now(wall, place),
                };
            }
        }
    }

    fn fresh(&self, letter: char) -> Option<Man> {
        let change =
            |change: Option<(char, i32)>| change.filter(|it| it.0 == letter).map_or(0, |it| it.1);
        Roster::STANDARD.get(letter).map(|fighter| Man {
            letter,
            health: i32::from(fighter.health) + change(self.health),
            damage: i32::from(fighter.damage) + change(self.damage),
            is_alive: true,
            kept_gifts: [0; 3],
        })
    }

    /// The index of the Saxon who faces the first Viking.
    fn shift(&self, lengths: [usize; 2]) -> i32 {
        let [vikings, saxons] = lengths.map(|length| length as i32);
        let difference = saxons - vikings;
        match self.line_up {
            LineUp::Centre | LineUp::OnlyOnce => difference / 2,
            LineUp::RoundUp => difference - difference / 2,
            LineUp::Floor(0) => difference.div_euclid(2),
            LineUp::Floor(_) => -(-difference).div_euclid(2),
            LineUp::HalfOfEach => saxons / 2 - vikings / 2,
            LineUp::Left => 0,
            LineUp::Right => difference,
        }
    }

    /// Returns whether each side lost health.
    fn round(&self, walls: &mut [Vec<Man>; 2], shift: i32) -> [bool; 2] {
        let losses = |walls: &[Vec<Man>; 2], side: usize| {
            self.losses(walls, side, if side == 1 { shift } else { -shift })
        };
        let mut hurt = [false; 2];
        let first = if let Blows::FirstBy(side) = self.blows { 1 - side } else { 0 };
        let early = (!matches!(self.blows, Blows::FirstBy(_))).then(|| losses(walls, 1 - first));
        for (side, early) in [(first, None), (1 - first, early)] {
            let losses = early.unwrap_or_else(|| losses(walls, side));
            for (man, loss) in walls[side].iter_mut().zip(losses).filter(|(man, _)| man.is_alive) {
                hurt[side] |= loss > 0;
                man.health -= loss;
                man.is_alive = man.health > self.falls_at;
                if self.blows == Blows::WoundsHeal && man.is_alive && loss == 0 {
                    *man = Man {
                        kept_gifts: man.kept_gifts,
                        ..self.fresh(man.letter).unwrap_or(*man)
                    };
                }
            }
        }
        hurt
    }

    /// What each man of `side` loses. `shift` leads from an enemy to the man that he faces.
    fn losses(&self, walls: &[Vec<Man>; 2], side: usize, shift: i32) -> Vec<i32> {
        let (wall, enemies, [skald, noble, priest]) =
            (&walls[side], &walls[1 - side], &self.gifts.0);
        let mut taken = vec![0; wall.len()];
        for place in -1..=enemies.len() as i32 {
            let damage = match at(enemies, place) {
                Some(man) if man.damage > 0 || self.boosts_unarmed => {
                    let index = place as usize;
                    man.damage + skald.given(enemies, index, 0) + noble.given(enemies, index, 1)
                }
                None if self.boosts_empty_places => i32::from(
                    [place - 1, place + 1]
                        .iter()
                        .any(|&it| at(enemies, it).is_some_and(|it| it.letter == 'S')),
                ),
                _ => 0,
            };
            if damage <= 0 {
                continue;
            }
            for target in self.targets(wall, place + shift, 1 - side).into_iter().flatten() {
                let shield = if self.protection == Protection::OffEachBlow {
                    priest.given(wall, target, 2)
                } else {
                    0
                };
                let earlier = if self.blows == Blows::OnlyTheLast { 0 } else { taken[target] };
                taken[target] = earlier + damage - shield;
            }
        }
        let standing = (self.protection == Protection::NotFromTheFalling).then(|| {
            let men = wall.iter().zip(&taken).enumerate();
            men.map(|(place, (man, taken))| Man {
                is_alive: man.is_alive && man.health > taken - priest.given(wall, place, 2),
                ..*man
            })
            .collect::<Vec<_>>()
        });
        for (place, taken) in taken.iter_mut().enumerate() {
            let shield = || priest.given(standing.as_ref().unwrap_or(wall), place, 2);
            *taken = match self.protection {
                Protection::Heals => *taken - shield(),
                _ if *taken == 0 => 0,
                Protection::OffEachBlow => *taken,
                Protection::NeverBelowOne => (*taken - shield()).max(1),
                _ => (*taken - shield()).max(0),
            };
        }
        taken
    }

    fn targets(&self, wall: &[Man], mut facing: i32, striking_side: usize) -> [Option<usize>; 2] {
        let last = wall.len() as i32 - 1;
        if self.choice == Choice::Nearest {
            facing = facing.clamp(0, last.max(0));
        } else if self.blows == Blows::Wraps && facing == -1 {
            facing = last;
        }
        let place = |offset: i32| at(wall, facing + offset).map(|_| (facing + offset) as usize);
        if self.choice != Choice::WeakestOfThree && place(0).is_some() {
            return [place(0), None];
        }
        if self.choice == Choice::BothDiagonals {
            return [place(-1), place(1)];
        }
        let rank = |&place: &usize| {
            let (health, index) = (wall[place].health, place as i32);
            let from_end = index.min(last - index);
            match self.choice {
                Choice::Stronger => (-health, from_end, index),
                Choice::IgnoresHealth => (0, from_end, index),
                Choice::IgnoresEnds => (health, 0, index),
                Choice::NearerTheMiddle => (health, -from_end, index),
                Choice::RightOnTie => (health, from_end, -index),
                _ => (health, from_end, index),
            }
        };
        let offsets = self.reach.0[striking_side].iter().chain(&[0]);
        [offsets.filter_map(|&offset| place(offset)).min_by_key(rank), None]
    }

    fn close(&self, wall: &mut Vec<Man>, side: usize, is_asked: bool) {
        let mut has_removed = false;
        wall.retain(|man| {
            let removes = !man.is_alive
                && match self.ranks {
                    Ranks::AsAsked => is_asked,
                    Ranks::NeverClose => false,
                    Ranks::AlwaysClose => true,
                    Ranks::OneLeavesEachRound | Ranks::SkipsAfterRemoval => {
                        is_asked && !has_removed
                    }
                    Ranks::OnlySideCloses(only) => is_asked && side == only,
                };
            has_removed = removes || (has_removed && self.ranks == Ranks::OneLeavesEachRound);
            !removes
        });
        if is_asked && matches!(self.ranks, Ranks::OneLeavesEachRound | Ranks::SkipsAfterRemoval) {
            // Those who were missed fight on.
            wall.iter_mut().for_each(|man| man.is_alive = true);
        }
    }
}

impl GiftRule {
    /// `index` is this gift's among the three.
    fn given(&self, wall: &[Man], place: usize, index: usize) -> i32 {
        if self.memory != Memory::None {
            wall[place].kept_gifts[index]
        } else {
            self.now(wall, place)
        }
    }

    fn now(&self, wall: &[Man], place: usize) -> i32 {
        if !self.takers.contains(wall[place].letter) {
            return 0;
        }
        let gives =
            |man: &&Man| (man.is_alive || self.outlives_giver) && self.givers.contains(man.letter);
        let near = self.from.iter().filter_map(|offset| {
            let index = place as i32 + offset;
            wall.get(if self.wraps && index == -1 { wall.len() - 1 } else { index as usize })
        });
        let count = if self.from.is_empty() {
            wall.iter().find(gives).iter().count()
        } else {
            near.filter(gives).count()
        };
        self.amount
            * if self.adds_up {
                count as i32
            } else {
                i32::from(count > usize::from(self.needs_both))
            }
    }
}

fn at(wall: &[Man], place: i32) -> Option<&Man> {
    wall.get(usize::try_from(place).ok()?).filter(|man| man.is_alive)
}

fn living(wall: &[Man]) -> impl Iterator<Item = &Man> {
    wall.iter().filter(|man| man.is_alive)
}

fn stands(walls: &[Vec<Man>; 2]) -> [bool; 2] {
    walls.each_ref().map(|wall| living(wall).next().is_some())
}
