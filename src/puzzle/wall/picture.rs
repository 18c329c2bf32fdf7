//! The data that `picture.js` draws.

use serde_json::{Value, json};

use super::check::WallAnswer;
use super::fighter_notation;
use super::log::{SIDES, Slip};
use super::replay::{MAX_PLACES, Replay, Shield};
use super::working::MAX_IN_FULL;
use crate::base::text::{grouped, joined, printable, shown};
use crate::engine::wall::{Battle, Gift, Letter, Outcome, Roster, letters};
use crate::puzzle::comparison::Comparison;

/// The most rounds times places in a picture, so that a narrow battle gets more rounds.
const MAX_SHIELDS: usize = 1600;
const MAX_ROUNDS: usize = 500;
const LAST_ROUNDS: u64 = 10;

pub(super) fn data(battle: &Battle, wrong: Option<&WallAnswer>) -> Value {
    let width = battle.walls[0].len().max(battle.walls[1].len());
    let rounds = (MAX_SHIELDS / width.clamp(1, MAX_PLACES)).min(MAX_ROUNDS) as u64;
    let log = wrong.and_then(|answer| answer.log.as_ref());
    let slip = log.and_then(|log| log.first_slip(battle));
    let focus = match &slip {
        Some(Slip::InRound(wall)) => Some(wall.focus()),
        Some(Slip::PastTheEnd { .. }) | None => None,
    };
    let replay = Replay::new(battle, [rounds - LAST_ROUNDS, LAST_ROUNDS], MAX_PLACES, focus);
    let frames = replay.frames.iter().map(|it| [it.title(), row(&it.rows[0]), row(&it.rows[1])]);
    let left_out = (!replay.left_out.is_empty()).then(|| {
        let can_be_shown = replay.outcome.rounds.saturating_mul(width as u64) <= MAX_IN_FULL;
        json!({
            "rounds": Vec::from_iter(replay.left_out.iter().map(|gap| [gap.start, gap.end - 1])),
            "command": can_be_shown.then(|| command(battle)),
        })
    });
    json!({
        "frames": frames.collect::<Vec<_>>(),
        "fighters": fighters(battle),
        "closeRanks": battle.close_ranks,
        "leftOut": left_out,
        "verdict": replay.conclusion(),
        "comparison": wrong.map(|wrong| comparison(wrong, &replay.outcome, slip.as_ref())),
        "focus": focus.and_then(|focus| focused_frame(&replay, focus.round)),
    })
}

/// Battles are most of a page, so this is short. `J15-2r3` is a jarl with 15 health who loses 2, and
/// strikes to the right (or `l`eft, or `a`head) for 3. A `.` is an empty place.
fn row(shields: &[Option<Shield>]) -> String {
    let (mut row, mut digits) = (String::with_capacity(8 * shields.len()), itoa::Buffer::new());
    for shield in shields {
        let Some(Shield { letter, health, health_after, blow }) = *shield else {
            row.push('.');
            continue;
        };
        row.extend([letter.text(), digits.format(health)]);
        if health_after < health {
            row.extend(["-", digits.format(health - health_after)]);
        }
        if let Some((right, damage)) = blow {
            row.extend([["l", "a", "r"][(right + 1) as usize], digits.format(damage)]);
        }
    }
    row
}

fn focused_frame(replay: &Replay, round: u64) -> Option<Value> {
    let index = replay.frames.iter().position(|frame| frame.round == Some(round))?;
    Some(json!({"frame": index, "marked": replay.frames[index].marked}))
}

/// The fields that `answer` has, beside the right ones.
fn comparison(answer: &WallAnswer, outcome: &Outcome, slip: Option<&Slip>) -> Vec<Comparison> {
    let mut rows =
        vec![Comparison::of_values("winner", answer.winner.word(), outcome.winner.word())];
    if let Some(rounds) = answer.rounds {
        rows.push(Comparison::of_values("rounds", grouped(rounds), grouped(outcome.rounds)));
    }
    if let Some(survivors) = &answer.survivors {
        let [given, right] = [survivors, &outcome.survivors]
            .map(|wall| wall.iter().map(|letter| letter.char()).collect::<Vec<_>>());
        rows.push(Comparison::of_lists("survivors", &given, &right, ""));
    }
    if let Some(health) = &answer.health {
        rows.push(Comparison::of_lists("health", health, &outcome.health, " "));
    }
    match (slip, &answer.log) {
        (Some(Slip::InRound(wall)), _) => {
            let name = format!("{} after round {}", SIDES[wall.side], grouped(wall.round));
            let given = if wall.fighter().is_some() { &wall.given } else { &wall.written };
            rows.push(Comparison::of_lists(&name, given, &wall.right, " "));
        }
        (Some(Slip::PastTheEnd { last_round }), Some(log)) => {
            let given = grouped(log.rounds.len());
            rows.push(Comparison::of_values("rounds in the log", given, grouped(last_round)));
        }
        _ => {}
    }
    rows
}

/// The letter, name, health and other traits of each sort of fighter in the battle.
fn fighters(battle: &Battle) -> Value {
    let gift = |verb: &str, gift: Gift| match gift.letters() {
        None => format!(", {verb} all"),
        Some(some) if some.is_empty() => String::new(),
        Some(some) => format!(", {verb} {}", joined(some.into_iter().map(Letter::char), " ")),
    };
    let fights = |letter: &Letter| battle.walls.iter().any(|wall| wall.contains(letter));
    let present = battle.roster.fighters().filter(|(letter, _)| fights(letter));
    let described = present.map(|(letter, it)| {
        let origin = match Roster::STANDARD.fighter(letter) {
            None => " (new)",
            Some(standard) if standard != it => " (changed)",
            Some(_) => "",
        };
        let gifts = gift("boosts", it.boosts) + &gift("protects", it.protects);
        let traits = format!("damage {}{gifts}", it.damage);
        json!([letter.text(), shown(&it.name, 60) + origin, it.health, traits])
    });
    described.collect()
}

/// The command that prints every round.
fn command(battle: &Battle) -> String {
    let [vikings, saxons] = battle.walls.each_ref().map(|wall| letters(wall));
    let mut command = format!("holmgang solve wall --vikings {vikings} --saxons {saxons}");
    if !battle.close_ranks {
        command += " --close-ranks false";
    }
    if !battle.roster.is_standard() {
        let changes = fighter_notation::write_changes(&battle.roster).to_json();
        command += &format!(" --fighters '{}'", printable(changes.get()).replace('\'', r"'\''"));
    }
    command + " --all-rounds"
}
