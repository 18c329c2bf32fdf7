//! Random walks that lean toward ties and boxed-in players, and smaller versions of a walk.

use super::Walk;
use super::direction::{Direction, Keypad};
use super::rules::{Cell, Map};
use crate::puzzle::Reach;
use crate::rng::Rng;

const MIDDLE: Cell = Cell { row: 1, column: 1 };

pub(super) fn walk(rng: &mut Rng, reach: Reach) -> Walk {
    let is_large = reach == Reach::Extended && !rng.one_in(4);
    let (side, steps) = if is_large { (3..=8, rng.within(1..=6)) } else { (3..=3, 1) };
    let [width, height] = [side.clone(), side].map(|side| rng.within(side) as usize);
    // Ties and long slides need many walls, and eight in eight boxes the player in.
    let walls_in_eight = rng.pick(&[2, 4, 4, 5, 5, 6, 7, 8]);
    let walls = (0..width * height).map(|_| rng.index(8) < walls_in_eight).collect();

    let mut map = Map { width, walls, player: MIDDLE };
    if is_large {
        map.player = map.cell(rng.index(width * height));
    }
    let player = map.index(map.player);
    map.walls[player] = false;
    Walk::plain(map, (0..steps).map(|_| rng.pick(&Keypad::Numpad.directions())).collect())
}

/// The published puzzle's 2,304 inputs.
pub(super) fn every_walk() -> Vec<Walk> {
    let layouts =
        (0..1_u16 << 9).map(|bits| (0..9).map(|index| (bits >> index) & 1 == 1).collect());
    let maps = layouts.map(|walls| Map { width: 3, walls, player: MIDDLE });
    let maps: Vec<_> = maps.filter(|map| !map.walls[map.index(MIDDLE)]).collect();
    let walks = |direction: Direction| {
        maps.iter().map(move |map| Walk::plain(map.clone(), vec![direction]))
    };
    Keypad::Numpad.directions().into_iter().flat_map(walks).collect()
}

/// Directions count most, then cells, then walls.
pub(super) fn size(walk: &Walk) -> u128 {
    let walls = walk.map.walls.iter().filter(|&&is_wall| is_wall).count();
    ((walk.directions.len() as u128) << 64) + ((walk.map.walls.len() as u128) << 32) + walls as u128
}

pub(super) fn simpler(walk: &Walk) -> Vec<Walk> {
    let Walk { map, directions, .. } = walk;
    let mut walks = Vec::new();
    if let [first, rest @ ..] = &directions[..]
        && !rest.is_empty()
    {
        walks.extend(
            map.step(map.player, *first)
                .map(|cell| Walk::plain(map.with_player(cell), rest.to_vec())),
        );
        for index in 0..directions.len() {
            walks.push(Walk::plain(
                map.clone(),
                [&directions[..index], &directions[index + 1..]].concat(),
            ));
        }
    }
    let mut maps: Vec<_> = [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]
        .into_iter()
        .filter_map(|margins| cropped(map, margins))
        .collect();
    for index in (0..map.walls.len()).filter(|&index| map.walls[index]) {
        let mut opened = map.clone();
        opened.walls[index] = false;
        maps.push(opened);
    }
    walks.extend(maps.into_iter().map(|map| Walk::plain(map, directions.clone())));
    walks
}

/// `map` without its margins, if that leaves 3×3 cells and the player.
fn cropped(map: &Map, [top, bottom, left, right]: [usize; 4]) -> Option<Map> {
    let (rows, columns) = (top..map.height() - bottom, left..map.width - right);
    let is_kept =
        |cell: Cell| rows.contains(&cell.row.into()) && columns.contains(&cell.column.into());
    (rows.len().min(columns.len()) >= 3 && is_kept(map.player)).then(|| Map {
        width: columns.len(),
        walls: (0..map.walls.len())
            .filter(|&index| is_kept(map.cell(index)))
            .map(|index| map.walls[index])
            .collect(),
        player: Cell { row: map.player.row - top as u8, column: map.player.column - left as u8 },
    })
}
