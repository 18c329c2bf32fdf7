//! The two sides, and a value for each.

use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Vikings,
    Saxons,
}

impl Side {
    pub(super) const BOTH: [Self; 2] = [Self::Vikings, Self::Saxons];

    pub(super) fn enemy(self) -> Self {
        match self {
            Self::Vikings => Self::Saxons,
            Self::Saxons => Self::Vikings,
        }
    }

    /// As it is written in a sentence.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Vikings => "Vikings",
            Self::Saxons => "Saxons",
        }
    }

    /// As it is written in a fault's id.
    pub(super) fn id(self) -> &'static str {
        match self {
            Self::Vikings => "vikings",
            Self::Saxons => "saxons",
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct PerSide<T> {
    pub(super) vikings: T,
    pub(super) saxons: T,
}

impl<T> PerSide<T> {
    pub(super) fn new(value_of: impl Fn(Side) -> T) -> Self {
        Self { vikings: value_of(Side::Vikings), saxons: value_of(Side::Saxons) }
    }

    /// The value of `side` to read, and that of its enemy to change.
    pub(super) fn own_and_enemy(&mut self, side: Side) -> (&T, &mut T) {
        match side {
            Side::Vikings => (&self.vikings, &mut self.saxons),
            Side::Saxons => (&self.saxons, &mut self.vikings),
        }
    }
}

impl<T: Copy> PerSide<T> {
    pub(super) fn both(value: T) -> Self {
        Self { vikings: value, saxons: value }
    }
}

impl<T> Index<Side> for PerSide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Vikings => &self.vikings,
            Side::Saxons => &self.saxons,
        }
    }
}

impl<T> IndexMut<Side> for PerSide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Vikings => &mut self.vikings,
            Side::Saxons => &mut self.saxons,
        }
    }
}
