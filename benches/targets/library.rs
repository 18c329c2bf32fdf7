//! Judging Rust closures, timed inside one process.

use holmgang::Suite;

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
