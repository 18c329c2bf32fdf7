//! The list of faults, by topic.

mod aiming;
mod blows;
mod endings;
mod formation;
mod gifts;
mod givers;
mod numbers;

use std::sync::LazyLock;

use super::rules::Rules;
use crate::puzzle::fault::Catalogue;

type Faults = Catalogue<Rules>;

pub(in crate::puzzle::wall) static CATALOGUE: LazyLock<Faults> = LazyLock::new(|| {
    let mut faults = Faults::new("wall");
    numbers::add(&mut faults);
    gifts::add(&mut faults);
    givers::add(&mut faults);
    formation::add(&mut faults);
    aiming::add(&mut faults);
    blows::add(&mut faults);
    endings::add(&mut faults);
    faults
});
