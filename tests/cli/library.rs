//! `Suite`, as a caller in Rust uses it.

use holmgang::Suite;

use crate::project::*;

#[test]
fn a_report_has_passed_just_when_the_command_exits_0() {
    let skipped = PASSING.replace("name: good", "skip: later");
    for (yaml, code) in [(PASSING, 0), (FAILING, 1), (BROKEN, 2), (&skipped, 2)] {
        let project = Project::with(yaml);
        project.run("run", code);
        assert_eq!(Suite::new([project.path("cases")]).run().passed(), code == 0, "{yaml}");
    }
}

/// A caller may match these without a wildcard, so they can never gain a variant.
#[test]
fn the_released_enums_are_whole() {
    use holmgang::hydra::Sword;
    use holmgang::wall::{Battle, Winner};
    let is_level = match Battle::new("B", "W").unwrap().fight().winner() {
        Winner::Draw | Winner::Stalemate => true,
        Winner::Vikings | Winner::Saxons => false,
    };
    let cut = |sword| match sword {
        Sword::Cut(cut) => Some(cut),
        Sword::Bisector => None,
    };
    assert_eq!((is_level, cut(Sword::Cut(3))), (true, Some(3)));
}
