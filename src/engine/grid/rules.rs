//! Where a step can end: in its own direction, or at the nearest free cell along the ring.

use super::direction::Direction;

/// A place on a map, counted from 0 at the top left. Cells sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cell {
    pub(crate) row: u8,
    pub(crate) column: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Map {
    pub(crate) width: usize,
    /// Whether each cell is a wall, row by row.
    pub(crate) walls: Vec<bool>,
    pub(crate) player: Cell,
}

impl Map {
    pub(crate) fn height(&self) -> usize {
        self.walls.len() / self.width
    }

    pub(crate) fn cell(&self, index: usize) -> Cell {
        Cell { row: (index / self.width) as u8, column: (index % self.width) as u8 }
    }

    pub(crate) fn index(&self, cell: Cell) -> usize {
        usize::from(cell.row) * self.width + usize::from(cell.column)
    }

    pub(crate) fn with_player(&self, player: Cell) -> Self {
        Self { player, ..self.clone() }
    }

    /// The next cell in `direction`, unless it is a wall. Off the map is wall.
    pub(crate) fn free(&self, from: Cell, direction: Direction) -> Option<Cell> {
        let (down, right) = direction.offset();
        let row = from.row.checked_add_signed(down as i8)?;
        let column = from.column.checked_add_signed(right as i8)?;
        let cell = Cell { row, column };
        (usize::from(column) < self.width && self.walls.get(self.index(cell)) == Some(&false))
            .then_some(cell)
    }

    /// The two cells where one step may end. They are the same cell unless there is a tie.
    pub(crate) fn step(&self, from: Cell, direction: Direction) -> [Cell; 2] {
        let ring = Direction::RING;
        let Some(asked) = ring.iter().position(|&other| other == direction) else {
            return [from; 2];
        };
        for distance in 0..=4 {
            let either_way = [asked + ring.len() - distance, asked + distance];
            match either_way.map(|place| self.free(from, ring[place % ring.len()])) {
                [Some(left), Some(right)] => return [left, right],
                [Some(only), None] | [None, Some(only)] => return [only; 2],
                [None, None] => {}
            }
        }
        [from; 2]
    }

    /// Every cell that one step from any of `cells` may end in, sorted.
    pub(crate) fn spread(&self, cells: &[Cell], direction: Direction) -> Vec<Cell> {
        let mut next: Vec<_> = cells.iter().flat_map(|&cell| self.step(cell, direction)).collect();
        if next.len() > self.walls.len() / 16 + 16 {
            // On a large open map, sorting at each step would take seconds.
            let mut is_reached = vec![false; self.walls.len()];
            next.drain(..).for_each(|cell| is_reached[self.index(cell)] = true);
            next.extend((0..is_reached.len()).filter(|&it| is_reached[it]).map(|it| self.cell(it)));
        } else {
            next.sort_unstable();
            next.dedup();
        }
        next
    }
}
