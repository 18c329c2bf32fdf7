//! The slips in the published puzzle, which anybody who copies its examples will meet.

use super::check::WallAnswer;
use super::log::living;
use crate::engine::wall::{Battle, Winner};

/// What to add to the failure of an `answer` that is the published one.
pub(super) fn erratum(battle: &Battle, answer: &WallAnswer) -> Option<&'static str> {
    let is = |vikings, saxons| Battle::new(vikings, saxons).is_ok_and(|known| known == *battle);
    let lengths = battle.walls.each_ref().map(Vec::len);
    if lengths != [13, 13] || answer.winner != Winner::Vikings {
        return None;
    }
    if is("MMBCBCJCBCBMM", "FFWKWKEKWKWFF") {
        return Some(
            "the puzzle gives this battle to the Vikings, but that is a known erratum: by its own rules they lose",
        );
    }
    let has_published_end = answer.health.as_deref() == Some(&[1, 2, 8, 2, 1]);
    let third_round = answer.log.as_ref().and_then(|log| log.rounds.get(2));
    let has_published_round = third_round
        .is_some_and(|[_, saxons]| living(saxons).eq([2, 2, 2, 1, 4, 14, 4, 1, 2, 2, 2]));
    if is("MMMBBCJCBBMMM", "FFFWWKEKWWFFF") && (has_published_end || has_published_round) {
        return Some("the puzzle's own table has this slip, which is a known erratum");
    }
    None
}
