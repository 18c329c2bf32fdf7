//! The data that `picture.js` draws.

use serde_json::{Value, json};

use super::check::WallAnswer;
use super::replay::{MAX_PLACES, Replay, Shield};
use crate::puzzle::Answer;
use crate::text::joined;
use crate::wall::Battle;

pub(super) fn data(battle: &Battle, wrong: Option<&WallAnswer>) -> Value {
    let replay = Replay::new(battle, [40, 10], MAX_PLACES);
    // A shield is "LETTER HEALTH AFTER [RIGHT DAMAGE]": far smaller than an object would be.
    let shield = |it: &Shield| {
        let blow = it.blow.map_or_else(String::new, |(right, damage)| format!(" {right} {damage}"));
        format!("{} {} {}{blow}", it.letter.char(), it.health, it.health_after)
    };
    let row = |row: &Vec<Option<Shield>>| {
        joined(row.iter().map(|it| it.as_ref().map(shield).unwrap_or_default()), ",")
    };
    let frames = replay.frames.iter().map(|it| [it.title(), row(&it.rows[0]), row(&it.rows[1])]);
    json!({
        "frames": frames.collect::<Vec<_>>(),
        "verdict": replay.conclusion(),
        "note": replay.note(),
        "right": wrong.map(|_| WallAnswer::of(&replay.outcome).write()),
        "wrong": wrong.map(Answer::write),
    })
}
