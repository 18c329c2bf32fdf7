//! A wall in the field, stored so that closing ranks doesn't move the men far from the fighting.

use std::ops::Range;

use super::fighter::Fighter;

#[derive(Clone, Copy, Debug)]
pub(super) struct Soldier {
    pub(super) fighter: Fighter,
    pub(super) health: u8,
}

impl Soldier {
    pub(super) fn is_alive(&self) -> bool {
        self.health > 0
    }
}

/// A gap buffer. The fighting moves only as fast as men fall, so the gap can follow it cheaply.
pub(super) struct Line {
    soldiers: Vec<Soldier>,
    gap: Range<usize>,
}

impl Line {
    pub(super) fn new(wall: &[Fighter]) -> Self {
        let fresh = |&fighter: &Fighter| Soldier { fighter, health: fighter.profile().health };
        Self { soldiers: wall.iter().map(fresh).collect(), gap: wall.len()..wall.len() }
    }

    pub(super) fn len(&self) -> usize {
        self.soldiers.len() - self.gap.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Soldier> {
        self.soldiers[..self.gap.start].iter().chain(&self.soldiers[self.gap.end..])
    }

    /// The first `count` soldiers, or all if there are fewer.
    pub(super) fn first(&mut self, count: usize) -> &mut [Soldier] {
        let count = count.min(self.len());
        let Range { start, end } = self.gap;
        let new_end = count + self.gap.len();
        if count < start {
            self.soldiers.copy_within(count..start, new_end);
        } else {
            self.soldiers.copy_within(end..new_end, start);
        }
        self.gap = count..new_end;
        &mut self.soldiers[..count]
    }

    /// Takes out the fallen, who must all be among `places`.
    pub(super) fn close_up(&mut self, places: Range<usize>) {
        let soldiers = self.first(places.end);
        let mut kept = places.start;
        for place in places {
            soldiers[kept] = soldiers[place];
            kept += usize::from(soldiers[place].is_alive());
        }
        self.gap.start = kept;
    }
}
