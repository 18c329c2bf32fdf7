//! A whole suite as one test.

mod slayer;

use slayer::my_plan;

#[test]
fn my_hydra() {
    holmgang::Suite::shipped()
        .hydra(|hydra| my_plan(hydra.heads(), hydra.regrow(), hydra.swords()))
        .fuzz(1000)
        .run()
        .assert_passed();
}
