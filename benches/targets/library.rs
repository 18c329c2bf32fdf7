//! Judging Rust closures, timed inside one process.

use std::time::Duration;

use holmgang::Suite;
use holmgang::wall::Winner;

use crate::measure::{Target, medians, row};

pub fn closures() {
    let plain = Suite::shipped().jobs(2);
    // Everything is asked, as the plain run checks everything.
    let engines = plain
        .clone()
        .extended(true)
        .variants(true)
        .wall(|battle| battle.fight().winner())
        .grid(|walk| walk.outcome(0))
        .variant_hydra(|hydra| Some(hydra.best_plan(0).unwrap()?.runs().collect()));
    let published = plain
        .clone()
        .wall(|battle| battle.fight().winner())
        .grid(|walk| walk.outcome(0))
        .hydra(|hydra| Some(hydra.shortest_plan(0).unwrap()?.swords().collect()));
    let [published, everything, plain] = medians(
        31,
        [&|| published.run().assert_passed(), &|| engines.run().assert_passed(), &|| {
            plain.run().assert_passed()
        }],
    );
    let work = "library: the shipped suite, with the engines as closures";
    row(work, published, "a plain library run", plain, Target::AtMost(1.2));
    row("the same with `extended` and `variants`", everything, "the same", plain, Target::None);
}

/// The slowest diagnosis: no fault or pair fits, so all are tried, and then every fact.
pub fn diagnosis() {
    let right = Suite::shipped()
        .jobs(2)
        .wall(|battle| battle.fight().winner())
        .grid(|walk| walk.outcome(0))
        .hydra(|hydra| Some(hydra.shortest_plan(0).unwrap()?.swords().collect()));
    let wrong = right
        .clone()
        .wall(|battle| match battle.vikings().len() % 7 {
            3 => Winner::Saxons,
            _ => battle.fight().winner(),
        })
        .grid(|walk| match walk.map().concat().matches('#').count() {
            3 => walk.map(),
            _ => walk.outcome(0),
        })
        .hydra(|hydra| match hydra.heads() % 7 {
            3 => None,
            _ => Some(hydra.shortest_plan(0).unwrap()?.swords().collect()),
        });
    let [naming, passing] =
        medians(15, [&|| assert!(!wrong.run().passed()), &|| right.run().assert_passed()]);
    let work = "naming faults: the shipped suite, with three wrong closures";
    let most = 1.0 + Duration::from_millis(250).div_duration_f64(passing);
    row(work, naming, "right ones", passing, Target::AtMost(most.floor()));
}
