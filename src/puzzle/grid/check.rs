//! Holding a claimed map, or a claimed set of maps, against every right answer.

use super::Walk;
use super::rules::{Cell, Map};
use super::working::{Panel, side_by_side};
use crate::puzzle::Mismatch;
use crate::text::{counted, joined};

/// How many right answers a message names.
const MAX_NAMED: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    /// This is one of the right answers.
    One(Map),
    /// These are exactly the right answers.
    Exactly(Vec<Map>),
}

impl Claim {
    pub(super) fn maps(&self) -> &[Map] {
        match self {
            Self::One(map) => std::slice::from_ref(map),
            Self::Exactly(maps) => maps,
        }
    }
}

pub(super) fn check(walk: &Walk, ends: &[Cell], claim: &Claim) -> Result<(), Mismatch> {
    let mismatch = |message: String, claimed: Option<Panel>, right: &[Cell]| {
        let start = Panel::new("start", walk.map.clone());
        let right =
            right.iter().take(MAX_NAMED).map(|&end| Panel::new("right", walk.map.with_player(end)));
        let panels: Vec<_> = [start].into_iter().chain(claimed).chain(right).collect();
        Mismatch { message, detail: Some(side_by_side(&panels, walk.symbols)) }
    };

    for (index, map) in claim.maps().iter().enumerate() {
        if let Some((message, focus)) = flaw(&walk.map, ends, map) {
            let message = match claim {
                Claim::One(_) => message,
                Claim::Exactly(_) => format!("outcome {}: {message}", index + 1),
            };
            return Err(mismatch(
                message,
                Some(Panel { focus, ..Panel::new("claimed", map.clone()) }),
                ends,
            ));
        }
    }
    if let Claim::Exactly(maps) = claim {
        let mut listed: Vec<_> = maps.iter().map(|map| map.player).collect();
        listed.sort_unstable();
        let missing: Vec<_> =
            ends.iter().copied().filter(|end| listed.binary_search(end).is_err()).collect();
        if !missing.is_empty() {
            let count = counted(missing.len(), "right answer");
            let message = format!(
                "`outcomes` is missing {count}: the player can end at {}",
                name_some(&missing)
            );
            return Err(mismatch(message, None, &missing));
        }
    }
    Ok(())
}

/// What keeps `claimed` from being a right answer, and the cell to look at.
fn flaw(start: &Map, ends: &[Cell], claimed: &Map) -> Option<(String, Cell)> {
    let size = |map: &Map| format!("{} of {}", counted(map.height(), "row"), map.width);
    if (claimed.width, claimed.height()) != (start.width, start.height()) {
        return Some((
            format!("the map has {}, not {}", size(start), size(claimed)),
            claimed.player,
        ));
    }
    if let Some(index) =
        start.walls.iter().zip(&claimed.walls).position(|(wall, other)| wall != other)
    {
        let cell = start.cell(index);
        let truth = if start.walls[index] { "is a wall" } else { "is not a wall" };
        return Some((
            format!("the walls differ: {cell} {truth}, and a step changes no wall"),
            cell,
        ));
    }
    let player = claimed.player;
    let is_wrong = ends.binary_search(&player).is_err();
    is_wrong.then(|| (format!("the player ends at {}, not at {player}", name_some(ends)), player))
}

fn name_some(cells: &[Cell]) -> String {
    let named = joined(cells.iter().take(MAX_NAMED), " or ");
    match cells.len().saturating_sub(MAX_NAMED) {
        0 => named,
        more => format!("{named} or {}", counted(more, "other place")),
    }
}
