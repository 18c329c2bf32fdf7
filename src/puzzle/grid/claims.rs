//! What a walk's `expect` asserts, whichever symbols it is written in.

use std::collections::BTreeSet;

use super::check::GridAnswer;
use super::key::map_parts;
use crate::puzzle::claims::{Claim, Claims};
use crate::puzzle::key::KeyParts;

pub(super) fn claims(answer: &GridAnswer) -> Claims {
    let mut claims: Vec<_> =
        answer.maps.iter().map(|map| Claim::new("can end at", map_parts(map))).collect();
    if answer.is_complete {
        let maps: BTreeSet<_> = answer.maps.iter().map(|map| map_parts(map).hash()).collect();
        let mut set = KeyParts::new();
        for map in maps {
            set.bytes(map.to_le_bytes().into_iter());
        }
        claims.push(Claim::new("ends nowhere else", set));
    }
    Claims::new(claims)
}
