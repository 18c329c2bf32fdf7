//! What a battle's `expect` asserts.

use super::check::WallAnswer;
use super::log::living;
use crate::puzzle::claims::{Claim, Claims, VERDICT};

pub(super) fn claims(answer: &WallAnswer) -> Claims {
    let mut claims = vec![Claim::of_count(VERDICT, answer.winner as u128)];
    if let Some(rounds) = answer.rounds {
        claims.push(Claim::of_count("rounds", rounds.into()));
    }
    // That nobody is left follows from the winner, so an empty list adds nothing.
    if let Some(survivors) = &answer.survivors
        && !survivors.is_empty()
    {
        let letters = survivors.iter().map(|letter| letter.char().into());
        claims.push(Claim::of_numbers("survivors", letters));
    }
    if let Some(health) = &answer.health
        && !health.is_empty()
    {
        claims.push(Claim::of_numbers("health", health.iter().copied()));
    }
    for ([vikings, saxons], round) in answer.log.iter().flat_map(|log| &log.rounds).zip(1..) {
        // The fallen follow from the living, so only those count. A 0 parts the two walls.
        let health = living(vikings).chain([0]).chain(living(saxons));
        claims.push(Claim::of_numbers("log", health).about_part(round));
    }
    Claims::new(claims)
}
