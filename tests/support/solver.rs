//! A program for the tests to judge, on the text protocol. Its argument chooses how it behaves.
//!
//! It shares no code with holmgang. `right` solves all three puzzles, `faulty` has the three faults
//! that published answers have, and the rest are unruly in one way each.
//!
//! The tests compile it with `rustc` alone, so it can use nothing but `std`.

use std::collections::{HashMap, VecDeque};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::process::exit;
use std::time::Duration;

#[cfg_attr(test, expect(dead_code, reason = "the tests include this file only to have it linted"))]
fn main() -> io::Result<()> {
    let mode = std::env::args().nth(1).unwrap_or_default();
    let mut out = io::stdout();
    for (index, line) in io::stdin().lines().enumerate() {
        let line = line?;
        let right = || answer(&line, false, true);
        match mode.as_str() {
            "right" => writeln!(out, "{}", right())?,
            "faulty" => writeln!(out, "{}", answer(&line, true, true))?,
            "predictable" => writeln!(out, "{}", answer(&line, false, false))?,
            "dies-on-second" if index == 1 => {
                eprintln!("second thoughts");
                exit(3);
            }
            "dies-on-second" => writeln!(out, "{}", right())?,
            "one-shot" => return writeln!(out, "{}", right()),
            "twice" => out.write_all(format!("{0}\n{0}\n", right()).as_bytes())?,
            "chatty-on-jarls" if line.starts_with('J') => writeln!(out, "thinking\n{}", right())?,
            "chatty-on-jarls" => writeln!(out, "{}", right())?,
            "afterthought" => {
                writeln!(out, "{}", right())?;
                std::thread::sleep(Duration::from_millis(20));
                writeln!(out, "done")?;
            }
            "garbles-second" if index == 1 => writeln!(out, "garble")?,
            "garbles-second" => writeln!(out, "{}", right())?,
            "noisy" => {
                io::stderr().write_all(&vec![b'.'; 3 << 20])?;
                writeln!(out, "{}", right())?;
            }
            _ => std::thread::sleep(Duration::from_secs(60)),
        }
    }
    Ok(())
}

fn answer(line: &str, is_faulty: bool, tosses_coin: bool) -> String {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        [key, map] if map.contains('@') => grid(key, map, is_faulty, tosses_coin),
        [vikings, saxons] => wall(vikings, saxons, is_faulty).to_owned(),
        [heads, regrow, _, ref swords @ ..] => {
            hydra(heads.parse().unwrap(), regrow.parse().unwrap(), swords, is_faulty)
        }
        _ => panic!("no such setup: {line}"),
    }
}

/// The fault: the empty place beside a skald on the flank is boosted, and strikes.
fn wall(vikings: &str, saxons: &str, is_faulty: bool) -> &'static str {
    type Wall = Vec<(char, i32)>;
    let stat = |letter, table: [i32; 10]| "JBCMSEKWFP".find(letter).map_or(0, |at| table[at]);
    let letter = |wall: &Wall, at: i32| wall.get(at as usize).map_or(' ', |man| man.0);
    let beside = |wall: &Wall, at: i32, letters: &str| {
        [at - 1, at + 1].iter().any(|&at| letters.contains(letter(wall, at)))
    };
    let struck = |wall: &Wall, foes: &Wall| -> Wall {
        let mut taken = vec![0; wall.len()];
        for at in -1..=foes.len() as i32 {
            let foe = letter(foes, at);
            let is_boosted =
                beside(foes, at, "S") && ("JBCM".contains(foe) || (foe == ' ' && is_faulty));
            let bonus = is_boosted || (foe == 'W' && beside(foes, at, "KE"));
            let facing = at + (wall.len() as i32 - foes.len() as i32) / 2;
            if let Some(target) =
                [facing, facing - 1, facing + 1].into_iter().find(|&at| letter(wall, at) != ' ')
            {
                taken[target as usize] +=
                    stat(foe, [2, 3, 2, 1, 0, 1, 2, 2, 1, 0]) + i32::from(bonus);
            }
        }
        let left = wall.iter().zip(taken).zip(0..);
        let left = left.map(|((man, taken), at)| {
            (man.0, man.1 - (taken - i32::from(beside(wall, at, "P"))).max(0))
        });
        left.filter(|man| man.1 > 0).collect()
    };
    let mut walls = [vikings, saxons].map(|wall| {
        wall.chars().map(|c| (c, stat(c, [15, 6, 10, 8, 8, 20, 10, 8, 5, 15]))).collect()
    });
    loop {
        let next = [struck(&walls[0], &walls[1]), struck(&walls[1], &walls[0])];
        if next == walls {
            return ["stalemate", "vikings", "saxons", "draw"]
                [usize::from(next[1].is_empty()) + 2 * usize::from(next[0].is_empty())];
        }
        walls = next;
    }
}

/// The fault: nearness is measured in a straight line.
fn grid(key: &str, map: &str, is_faulty: bool, tosses_coin: bool) -> String {
    let asked = "789456123".find(key).unwrap() as i32;
    let place_in_ring = |cell: i32| [7, 0, 1, 6, 0, 2, 5, 4, 3][cell as usize];
    let distance = |cell: i32| {
        let turn: i32 = (place_in_ring(cell) - place_in_ring(asked) + 8) % 8;
        if is_faulty {
            (cell / 3 - asked / 3).pow(2) + (cell % 3 - asked % 3).pow(2)
        } else {
            turn.min(8 - turn)
        }
    };
    let coin = RandomState::new();
    let free = (0..9).filter(|&cell| asked != 4 && map.as_bytes()[cell as usize] == b'.');
    let end = free
        .min_by_key(|&cell| (distance(cell), tosses_coin.then(|| coin.hash_one(cell))))
        .unwrap_or(4) as usize;
    let mut moved = map.replace('@', ".");
    moved.replace_range(end..=end, "@");
    moved
}

/// The fault: the search gives up a little above "heads + largest sword".
fn hydra(start: u64, regrow: u64, swords: &[&str], is_faulty: bool) -> String {
    let cut = |sword: &str| sword.strip_prefix('-').map(|cut| cut.parse::<u64>().unwrap());
    let largest = swords.iter().filter_map(|sword| cut(sword)).max().unwrap_or(0);
    let cap = if is_faulty { start + largest + regrow } else { start + 12 * (largest + regrow) };
    let mut came_from = HashMap::from([(start, (start, ""))]);
    let mut queue = VecDeque::from([start]);
    while let Some(heads) = queue.pop_front() {
        for &sword in swords {
            match cut(sword)
                .map_or((heads % 2 == 0).then_some(heads / 2), |cut| heads.checked_sub(cut))
            {
                Some(0) => {
                    let earlier = std::iter::successors(Some((heads, sword)), |&(heads, _)| {
                        (heads != start).then(|| came_from[&heads])
                    });
                    return earlier
                        .fold(String::new(), |plan, (_, sword)| format!("{sword} {plan}"));
                }
                Some(left) if left + regrow <= cap && !came_from.contains_key(&(left + regrow)) => {
                    came_from.insert(left + regrow, (heads, sword));
                    queue.push_back(left + regrow);
                }
                _ => {}
            }
        }
    }
    "impossible".to_owned()
}
