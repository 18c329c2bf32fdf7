//! What a battle's `expect` asserts.

use super::check::WallAnswer;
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
    Claims::new(claims)
}
