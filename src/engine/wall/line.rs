//! A wall in the field, stored so that a round costs nothing for the men far from the fighting.

use std::ops::Range;

use super::fighter::{Gift, Letter};
use super::roster::Roster;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Soldier {
    pub(crate) letter: Letter,
    pub(crate) health: u16,
    pub(super) damage: u16,
    pub(super) boosts: Gift,
    pub(super) protects: Gift,
}

impl Soldier {
    pub(crate) fn is_alive(&self) -> bool {
        self.health > 0
    }
}

/// A gap buffer. The fighting moves only as fast as men fall, so the gap can follow it cheaply.
pub(crate) struct Line {
    soldiers: Vec<Soldier>,
    gap: Range<usize>,
    /// Nobody outside these places deals damage.
    pub(super) armed: Range<usize>,
}

impl Line {
    pub(super) fn new(wall: &[Letter], roster: &Roster) -> Self {
        let mut soldiers = Vec::with_capacity(wall.len());
        soldiers.extend(wall.iter().filter_map(|&letter| {
            let it = roster.fighter(letter)?;
            let (boosts, protects) = (it.boosts, it.protects);
            Some(Soldier { letter, health: it.health, damage: it.damage, boosts, protects })
        }));
        let end = soldiers.len();
        let mut line = Self { soldiers, gap: end..end, armed: 0..end };
        line.narrow_armed();
        line
    }

    pub(crate) fn len(&self) -> usize {
        self.soldiers.len() - self.gap.len()
    }

    pub(crate) fn get(&self, place: usize) -> Option<&Soldier> {
        self.soldiers.get(if place < self.gap.start { place } else { place + self.gap.len() })
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Soldier> {
        self.soldiers[..self.gap.start].iter().chain(&self.soldiers[self.gap.end..])
    }

    /// The first `count` soldiers, or all if there are fewer.
    pub(super) fn first(&mut self, count: usize) -> &mut [Soldier] {
        let count = count.min(self.len());
        let Range { start, end } = self.gap;
        let new_end = count + self.gap.len();
        if start == end {
            // Nothing has to move.
        } else if count < start {
            self.soldiers.copy_within(count..start, new_end);
        } else {
            self.soldiers.copy_within(end..new_end, start);
        }
        self.gap = count..new_end;
        &mut self.soldiers[..count]
    }

    /// Takes out the fallen, who must all be among `places`.
    pub(super) fn close_up(&mut self, places: Range<usize>) {
        let (before, mut armed) = (self.armed.clone(), self.armed.clone());
        let soldiers = self.first(places.end);
        let mut kept = places.start;
        for place in places {
            if soldiers[place].is_alive() {
                soldiers[kept] = soldiers[place];
                kept += 1;
            } else {
                armed.start -= usize::from(place < before.start);
                armed.end -= usize::from(place < before.end);
            }
        }
        (self.gap.start, self.armed) = (kept, armed);
        self.narrow_armed();
    }

    fn narrow_armed(&mut self) {
        let is_armed = |&place: &usize| self.get(place).is_some_and(|soldier| soldier.damage > 0);
        let [first, last] = [self.armed.clone().find(is_armed), self.armed.clone().rfind(is_armed)];
        self.armed = first.zip(last).map_or(0..0, |(first, last)| first..last + 1);
    }
}
