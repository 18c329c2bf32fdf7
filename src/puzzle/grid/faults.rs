//! The known faults of programs for the grid, and a plain walk that follows them.

use std::sync::LazyLock;

use super::check::{GridAnswer, GridSolution};
use crate::grid::{Cell, Direction, Keypad, Map};
use crate::puzzle::fault::Catalogue;
use crate::puzzle::{Answer, Fit, Form, KnownFaults, Shows};

/// The most cells times directions that a plain walk is taken for.
const MAX_WORK: usize = 100_000;

/// Rows down and columns right.
type Offset = (isize, isize);

/// The standard rules by default. Each known fault changes one.
pub(super) struct WalkRules {
    /// The direction that is taken for the one that is asked.
    reads: fn(Offset) -> Offset,
    /// How far a cell is from the one that is asked. `None` means that it is never tried.
    distance: fn(Offset, Offset) -> Option<isize>,
    quirk: Quirk,
    /// The directions that are followed.
    steps: fn(&mut Vec<Direction>),
}

#[derive(Clone, Copy, PartialEq)]
enum Quirk {
    None,
    StayMoves,
    NoSqueeze,
    BoxedInEntersWall,
    /// It finds the right distance, and then goes this way round without looking.
    Unchecked(isize),
    EdgesWrap,
    RowsRunOn,
    SlidesOnlyOnce,
    StartsAtOneOne,
    AlwaysFromStart,
}

impl Default for WalkRules {
    fn default() -> Self {
        Self {
            reads: |asked| asked,
            distance: |asked, cell| Some(ring(asked, cell)),
            quirk: Quirk::None,
            steps: |_| {},
        }
    }
}

fn ring_place(offset: Offset) -> isize {
    Direction::RING.iter().position(|direction| direction.offset() == offset).unwrap_or(0) as isize
}

fn turned(offset: Offset, by: isize) -> Offset {
    Direction::RING[(ring_place(offset) + by).rem_euclid(8) as usize].offset()
}

fn clockwise(from: Offset, to: Offset) -> isize {
    (ring_place(to) - ring_place(from)).rem_euclid(8)
}

fn ring(a: Offset, b: Offset) -> isize {
    clockwise(a, b).min(clockwise(b, a))
}

fn within<const LIMIT: isize>(a: Offset, b: Offset) -> Option<isize> {
    Some(ring(a, b)).filter(|&distance| distance <= LIMIT)
}

pub(super) static CATALOGUE: LazyLock<Catalogue<WalkRules>> = LazyLock::new(|| {
    type Distance = fn(Offset, Offset) -> Option<isize>;
    type Reading = fn(Offset) -> Offset;
    type Steps = fn(&mut Vec<Direction>);
    let distances: [(&str, &str, Distance); 15] = [
        ("straight-line", "measures nearness in a straight line, not along the ring", |a, b| {
            Some((a.0 - b.0).pow(2) + (a.1 - b.1).pow(2))
        }),
        (
            "rows-plus-columns",
            "measures nearness in rows plus columns, not along the ring",
            |a, b| Some((a.0 - b.0).abs() + (a.1 - b.1).abs()),
        ),
        (
            "key-difference",
            "measures nearness by the difference between the keys' numbers",
            |a, b| Some((3 * (a.0 - b.0) - (a.1 - b.1)).abs()),
        ),
        (
            "ring-not-closed",
            "forgets that the two ends of its list of directions are neighbours",
            |a, b| Some((ring_place(a) - ring_place(b)).abs()),
        ),
        ("clockwise-only", "looks only clockwise", |a, b| Some(clockwise(a, b))),
        ("anticlockwise-only", "looks only anticlockwise", |a, b| Some(clockwise(b, a))),
        ("one-side-first", "looks half way round one side before it tries the other", |a, b| {
            Some(if clockwise(a, b) <= 4 { clockwise(a, b) } else { 4 + clockwise(b, a) })
        }),
        ("farthest", "slides to the farthest free cell, not the nearest", |a, b| {
            Some(if a == b { -8 } else { -ring(a, b) })
        }),
        ("never-slides", "stays put when the way is blocked", within::<0>),
        ("max-distance-1", "looks only one place each way", within::<1>),
        ("max-distance-2", "looks only two places each way", within::<2>),
        ("max-distance-3", "never steps straight back", within::<3>),
        ("skips-asked", "slides even when the way is free", |a, b| (a != b).then(|| ring(a, b))),
        ("turns-by-two", "tries only every second cell of the ring", |a, b| {
            Some(ring(a, b)).filter(|it| it % 2 == 0)
        }),
        ("no-diagonal-slide", "never slides to a diagonal cell", |a, b| {
            (a == b || b.0 * b.1 == 0).then(|| ring(a, b))
        }),
    ];
    let readings: [(&str, &str, Reading); 5] = [
        ("upside-down", "reads the keys as a phone's, with 1 2 3 on top", |(down, right)| {
            (-down, right)
        }),
        ("mirrored", "swaps left and right", |(down, right)| (down, -right)),
        ("transposed", "swaps rows and columns", |(down, right)| (right, down)),
        ("turned-clockwise", "is off by one place clockwise in the ring", |asked| turned(asked, 1)),
        ("turned-anticlockwise", "is off by one place anticlockwise in the ring", |asked| {
            turned(asked, -1)
        }),
    ];
    let mut faults = Catalogue::<WalkRules>::new("grid");
    for (id, summary, distance) in distances {
        faults.add(id, summary, move |it| it.distance = distance);
    }
    for (id, summary, reads) in readings {
        faults.add(id, summary, move |it| it.reads = reads);
    }
    for (is_extended, id, summary, quirk) in [
        (false, "stay-moves", "moves on the key 5, which means stay", Quirk::StayMoves),
        (false, "no-squeeze", "never steps diagonally between two walls", Quirk::NoSqueeze),
        (
            false,
            "boxed-in-enters-wall",
            "walks into the wall when no cell is free",
            Quirk::BoxedInEntersWall,
        ),
        (
            false,
            "unchecked-clockwise",
            "slides clockwise into a wall when only the other side is free",
            Quirk::Unchecked(1),
        ),
        (
            false,
            "unchecked-anticlockwise",
            "slides anticlockwise into a wall when only the other side is free",
            Quirk::Unchecked(-1),
        ),
        (true, "edges-wrap", "steps off one edge of the map and onto the other", Quirk::EdgesWrap),
        (
            true,
            "rows-run-on",
            "steps from the end of one row to the start of the next",
            Quirk::RowsRunOn,
        ),
        (
            true,
            "slides-only-once",
            "slides only on the first step of a walk",
            Quirk::SlidesOnlyOnce,
        ),
        (
            true,
            "assumes-middle",
            "assumes that the player starts at row 2 column 2",
            Quirk::StartsAtOneOne,
        ),
        (
            true,
            "always-from-start",
            "takes each step from where the player started",
            Quirk::AlwaysFromStart,
        ),
    ] {
        faults.shows = if is_extended { Shows::Extended } else { Shows::Published };
        faults.add(id, summary, move |it| it.quirk = quirk);
    }
    let steps: [(&str, &str, Steps); 4] = [
        ("first-step-only", "takes only the first step of a walk", |steps| steps.truncate(1)),
        ("misses-last-step", "misses the last step of a walk of several", |steps| {
            steps.truncate(steps.len().max(2) - 1)
        }),
        ("steps-reversed", "takes the steps of a walk in reverse order", |steps| steps.reverse()),
        ("stay-ends-walk", "ends a walk at the key 5", |steps| {
            steps.truncate(
                steps.iter().position(|&step| step == Direction::Stay).unwrap_or(steps.len()),
            )
        }),
    ];
    for (id, summary, steps) in steps {
        faults.add(id, summary, move |it| it.steps = steps);
    }
    faults
});

impl WalkRules {
    /// Every cell where the player may end, sorted.
    fn ends(&self, map: &Map, directions: &[Direction]) -> Vec<Cell> {
        let mut directions = directions.to_vec();
        (self.steps)(&mut directions);
        let start =
            if self.quirk == Quirk::StartsAtOneOne { super::generate::MIDDLE } else { map.player };
        let mut cells = vec![start];
        for (number, direction) in directions.into_iter().enumerate() {
            let from = if self.quirk == Quirk::AlwaysFromStart { vec![start] } else { cells };
            cells =
                from.into_iter().flat_map(|cell| self.step(map, cell, direction, number)).collect();
            cells.sort_unstable();
            cells.dedup();
        }
        cells
    }

    fn step(&self, map: &Map, from: Cell, direction: Direction, number: usize) -> Vec<Cell> {
        let asked = match direction {
            Direction::Stay if self.quirk == Quirk::StayMoves => {
                Keypad::Numpad.directions()[5].offset()
            }
            Direction::Stay => return vec![from],
            _ => (self.reads)(direction.offset()),
        };
        let free =
            |offset| self.next(map, from, offset).filter(|&cell| !map.walls[map.index(cell)]);
        let options = Direction::RING.map(Direction::offset).into_iter().filter_map(|offset| {
            let is_squeezed =
                offset.0 * offset.1 != 0 && free((offset.0, 0)).or(free((0, offset.1))).is_none();
            let is_barred = match self.quirk {
                Quirk::NoSqueeze => is_squeezed,
                Quirk::SlidesOnlyOnce => number > 0 && offset != asked,
                _ => false,
            };
            (self.distance)(asked, offset).zip(free(offset)).filter(|_| !is_barred)
        });
        let unchecked = |offset| vec![self.next(map, from, offset).unwrap_or(from)];
        match (options.clone().map(|(distance, _)| distance).min(), self.quirk) {
            (None, Quirk::BoxedInEntersWall) => unchecked(asked),
            (None, _) => vec![from],
            (Some(nearest), Quirk::Unchecked(way)) => unchecked(turned(asked, way * nearest)),
            (Some(nearest), _) => {
                options.filter(|it| it.0 == nearest).map(|(_, cell)| cell).collect()
            }
        }
    }

    /// The cell at `offset`, unless it is off the map.
    fn next(&self, map: &Map, from: Cell, (down, right): Offset) -> Option<Cell> {
        let (height, width) = (map.height() as isize, map.width as isize);
        let (row, column) = (isize::from(from.row) + down, isize::from(from.column) + right);
        let index = match self.quirk {
            Quirk::EdgesWrap => row.rem_euclid(height) * width + column.rem_euclid(width),
            _ if self.quirk == Quirk::RowsRunOn || (0..width).contains(&column) => {
                row * width + column
            }
            _ => return None,
        };
        (0..height * width).contains(&index).then(|| map.cell(index as usize))
    }
}

impl GridSolution<'_> {
    fn faulty_ends(&self, changes: &[Form]) -> Option<Vec<Cell>> {
        let (map, directions) = (&self.setup.walk.map, &self.setup.walk.directions);
        (map.walls.len() * directions.len() <= MAX_WORK)
            .then(|| CATALOGUE.rules(changes).ends(map, directions))
    }

    /// A player who walks into a wall takes its place.
    fn map_with(&self, player: Cell) -> Map {
        let mut map = self.setup.walk.map.with_player(player);
        let index = map.index(player);
        map.walls[index] = false;
        map
    }
}

impl GridSolution<'_> {
    fn faulty_answer(&self, changes: &[Form]) -> Option<Box<dyn Answer>> {
        let end =
            self.faulty_ends(changes)?.into_iter().min_by_key(|end| !self.ends.contains(end))?;
        Some(Box::new(self.setup.answer(self.map_with(end))))
    }

    fn could_answer(&self, changes: &[Form], answer: &dyn Answer) -> Option<bool> {
        let (ends, maps) = (self.faulty_ends(changes)?, &answer.typed::<GridAnswer>().maps);
        Some(maps.iter().all(|map| ends.contains(&map.player) && *map == self.map_with(map.player)))
    }
}

impl KnownFaults for GridSolution<'_> {
    fn faulty_answers(&self, changes: &[Form]) -> Option<Vec<Box<dyn Answer>>> {
        Some(vec![self.faulty_answer(changes)?])
    }

    fn fit(&self, changes: &[Form], answer: &dyn Answer) -> Fit {
        match self.could_answer(changes, answer) {
            Some(true) => Fit::Exact,
            Some(false) => Fit::No,
            None => Fit::Unknown,
        }
    }

    fn cost(&self) -> u64 {
        100
    }
}
