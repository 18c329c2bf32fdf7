//! Who faces whom.

use super::side::Side;

#[derive(Clone, Copy, Default)]
pub(super) enum LineUp {
    #[default]
    Centre,
    RoundUp,
    /// Python's `round`, which takes a half to the even number.
    RoundToEven,
    /// Python's `str.center`, which rounds up if the longer wall has an odd length.
    StrCenter,
    /// The indent is rounded up only when this side is the longer.
    RoundUpIfLonger(Side),
    /// Each side works out its own signed offset, and rounds it down.
    EachRoundsDown,
    /// Each side works out its own signed offset, and rounds it up.
    EachRoundsUp,
    HalfOfEach,
    Left,
    Right,
    /// The indent is wrong by this much, unless the walls are of one length.
    IndentOffBy(isize),
    IndentsLonger,
    /// This side is indented if it is the shorter, and the other never is.
    IndentsOnly(Side),
    /// This side is indented even if it is the longer.
    AlwaysIndents(Side),
    /// Both sides use the offset that is right for this one.
    OffsetOf(Side),
}

impl LineUp {
    /// The place in the enemy wall that faces the first man of `side`.
    pub(super) fn offset(self, side: Side, own_length: usize, enemy_length: usize) -> isize {
        let own = own_length as isize;
        let enemy = enemy_length as isize;
        let difference = enemy - own;
        let gap = difference.abs();
        let longer = if own > enemy { side } else { side.enemy() };
        let half_down = gap / 2;
        let half_up = gap - half_down;
        let indented_by = |indent: isize| indent * difference.signum();
        match self {
            Self::Centre => indented_by(half_down),
            Self::RoundUp => indented_by(half_up),
            Self::RoundToEven if half_down % 2 == 1 => indented_by(half_up),
            Self::StrCenter if own.max(enemy) % 2 == 1 => indented_by(half_up),
            Self::RoundUpIfLonger(named) if named == longer => indented_by(half_up),
            Self::RoundToEven | Self::StrCenter | Self::RoundUpIfLonger(_) => {
                indented_by(half_down)
            }
            Self::EachRoundsDown => difference.div_euclid(2),
            Self::EachRoundsUp => (difference + 1).div_euclid(2),
            Self::HalfOfEach => enemy / 2 - own / 2,
            Self::Left => 0,
            Self::Right => difference,
            Self::IndentOffBy(error) => indented_by((half_down + error).max(0)),
            Self::IndentsLonger => -indented_by(half_down),
            Self::IndentsOnly(named) if named == longer => 0,
            Self::IndentsOnly(_) => indented_by(half_down),
            Self::AlwaysIndents(named) if named == side => half_down,
            Self::AlwaysIndents(_) => -half_down,
            Self::OffsetOf(named) if named == side => indented_by(half_down),
            Self::OffsetOf(_) => -indented_by(half_down),
        }
    }
}
