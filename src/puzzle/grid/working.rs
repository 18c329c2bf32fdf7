//! A walk step by step, as text.

use super::route::{Panel, Route, side_by_side};
use super::{GridSetup, picture};
use crate::puzzle::{Answer, Explain};

impl Explain for GridSetup {
    fn working(&self, answer: &dyn Answer) -> String {
        let (route, map) = (Route::new(self, Some(answer.typed())), &self.walk.map);
        let at = |title, cell| Panel::new(title, map.with_player(cell));
        let mut panels = vec![at("before", map.player), at("after", route.end)];
        panels.extend(route.others_shown().iter().map(|&end| at("also right", end)));
        [route.steps(self).join("\n"), side_by_side(&panels, self.symbols), route.conclusion()]
            .join("\n")
    }

    fn picture(&self, right: Option<&dyn Answer>, wrong: Option<&dyn Answer>) -> serde_json::Value {
        picture::data(self, right.map(<dyn Answer>::typed), wrong.map(<dyn Answer>::typed))
    }
}
