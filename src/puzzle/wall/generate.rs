//! Random battles that lean toward the rules' corners, and smaller versions of a battle.

use super::fighter::Fighter::{self, *};
use super::fighter::Side;
use super::rules::Battle;
use crate::puzzle::Reach;
use crate::rng::Rng;

pub(super) fn battle(rng: &mut Rng, reach: Reach) -> Battle {
    // In a short, even fight, one point of damage in the wrong place changes who wins.
    let longest = match reach {
        Reach::Extended if rng.one_in(10) => 40,
        _ => rng.pick(&[3, 4, 4, 5, 7, 12]),
    };
    let length = rng.within(1..=longest);
    let other_length = (length + rng.within(0..=4)).saturating_sub(2).max(1);
    let mut walls = [(Side::Vikings, length), (Side::Saxons, other_length)]
        .map(|(side, length)| (0..length).map(|_| rng.pick(&side.fighters())).collect::<Vec<_>>());

    let [vikings, saxons] = &mut walls;
    match rng.index(16) {
        0..=3 => put_on_flank(vikings, Skald, rng),
        4 => put_on_flank(saxons, Priest, rng),
        5 | 6 => {
            let at = rng.index(saxons.len());
            saxons.splice(at..=at, [Priest, Priest]);
        }
        7 => {
            // Men who barely hurt each other, for stalemates.
            vikings.fill_with(|| rng.pick(&[Skald, Skald, Freeman]));
            saxons.fill_with(|| rng.pick(&[Priest, Priest, Priest, Fyrd]));
        }
        8 => {
            // Pairs who kill each other in the same round, for draws.
            let pairs = (0..length).map(|_| rng.pick(&[(Berserker, Warrior), (Chieftain, Knight)]));
            (*vikings, *saxons) = pairs.unzip();
        }
        _ => {}
    }
    Battle { walls, close_ranks: !rng.one_in(8) }
}

fn put_on_flank(wall: &mut [Fighter], fighter: Fighter, rng: &mut Rng) {
    wall[rng.pick(&[0, wall.len() - 1])] = fighter;
}

/// Fighters count most, then open ranks, then each man who is not of the plainest sort.
pub(super) fn size(battle: &Battle) -> u128 {
    let fighters = || battle.walls.iter().flatten();
    let special = fighters().filter(|fighter| !matches!(fighter, Freeman | Fyrd)).count();
    ((fighters().count() as u128) << 32) + (u128::from(!battle.close_ranks) << 16) + special as u128
}

pub(super) fn simpler(battle: &Battle) -> Vec<Battle> {
    let with_walls = |vikings: &[Fighter], saxons: &[Fighter]| Battle {
        walls: [vikings.to_vec(), saxons.to_vec()],
        close_ranks: battle.close_ranks,
    };
    let [vikings, saxons] = &battle.walls;
    let mut battles = vec![Battle { close_ranks: true, ..battle.clone() }];

    // Cutting one wall alone shifts the line-up and tips the balance, so cut both as well.
    let (viking_cuts, saxon_cuts) = (cuts(vikings), cuts(saxons));
    for (at, cut) in &viking_cuts {
        battles.push(with_walls(cut, saxons));
        let lost = vikings.len() - cut.len();
        let matching = saxon_cuts.iter().filter(|(other_at, other)| {
            saxons.len() - other.len() == lost && (lost == 1 || at.abs_diff(*other_at) <= 1)
        });
        battles.extend(matching.map(|(_, other)| with_walls(cut, other)));
    }
    battles.extend(saxon_cuts.iter().map(|(_, cut)| with_walls(vikings, cut)));

    for (side, plainest) in [Freeman, Fyrd].into_iter().enumerate() {
        for place in 0..battle.walls[side].len() {
            let mut plainer = battle.clone();
            plainer.walls[side][place] = plainest;
            battles.push(plainer);
        }
    }
    battles
}

/// `wall` without one slice, or without its two ends, each with the place where the cut starts.
fn cuts(wall: &[Fighter]) -> Vec<(usize, Vec<Fighter>)> {
    let lengths =
        [1, 2, 3, wall.len() / 2].into_iter().filter(|length| (1..wall.len()).contains(length));
    let slices =
        lengths.flat_map(|length| (0..=wall.len() - length).map(move |at| (at, at + length)));
    let mut cuts: Vec<_> =
        slices.map(|(at, end)| (at, [&wall[..at], &wall[end..]].concat())).collect();
    if let [_, middle @ .., _] = wall
        && !middle.is_empty()
    {
        cuts.push((0, middle.to_vec()));
    }
    cuts
}
