//! The data that `picture.js` draws.

use serde_json::{Value, json};

use super::GridSetup;
use super::check::GridAnswer;
use super::route::{MAX_OTHER_ANSWERS, Route};
use crate::grid::{Cell, Symbols};

pub(super) fn data(
    setup: &GridSetup,
    right: Option<&GridAnswer>,
    wrong: Option<&GridAnswer>,
) -> Value {
    let (walk, route) = (&setup.walk, Route::new(setup, right));
    let points =
        |cells: &[Cell]| cells.iter().map(|cell| [cell.row, cell.column]).collect::<Vec<_>>();
    let given = wrong.map_or(&[][..], |answer| &answer.maps).iter().take(MAX_OTHER_ANSWERS + 1);
    json!({
        "map": Symbols::STANDARD.rows(&walk.map),
        "asked": walk.directions.first().map(|direction| direction.offset()),
        "route": points(&route.cells),
        "others": points(route.others_shown()),
        "steps": route.steps(setup),
        "verdict": route.conclusion(),
        "wrong": given.map(|map| Symbols::STANDARD.rows(map)).collect::<Vec<_>>(),
    })
}
