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
