//! `Suite::run_as_tests`, seen from outside. This program starts itself as the harness under test.

use std::fs;
use std::process::{Command, ExitCode};

use holmgang::Suite;
use holmgang::wall::{Battle, Winner};
use libtest_mimic::{Arguments, Trial};
use tempfile::TempDir;

const ROLE: &str = "HARNESS_UNDER_TEST";

const CASES: &str = r#"
- {name: right, wall: {vikings: J, saxons: E}}
- {name: wrong, wall: {vikings: M, saxons: K}}
- {name: "two\nlines :: here", wall: {vikings: JJ, saxons: E}}
- {name: later, wall: {vikings: M, saxons: W}, skip: not yet}
- {name: level, wall: {vikings: B, saxons: W}}
- {name: other kind, hydra: {heads: 1, regrow: 0, swords: [1]}}
"#;

fn suite_for(role: &str) -> Suite {
    let suite = Suite::new(["cases"]).wall(|_: &Battle| Winner::Vikings);
    match role {
        "fuzz" => suite.filter("right").fuzz(50).seed(7),
        "unknown tag" => suite.tag("nope"),
        "gate" => suite.min_cases(1),
        _ => suite,
    }
}

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::create_dir(folder.0.path().join("cases")).unwrap();
        folder.write("a.yaml", CASES);
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join("cases").join(name), text).unwrap();
    }

    fn command(&self, role: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(arguments).env(ROLE, role).env_remove("NEXTEST").current_dir(self.0.path());
        command
    }

    /// What it printed on both streams.
    #[track_caller]
    fn run(&self, role: &str, arguments: &[&str], passes: bool) -> String {
        let output = self.command(role, arguments).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.success(), passes, "{text}");
        text
    }
}

fn the_list_is_as_nextest_wants_it() {
    let folder = Folder::new();
    let line = |name| format!("cases/a.yaml::{name}: test\n");
    let all = ["right", "wrong", r"two\nlines :: here", "later", "level"].map(line).concat();
    assert_eq!(folder.run("", &["--list", "--format", "terse"], true), all);
    let ignored = ["later", "level"].map(line).concat();
    assert_eq!(folder.run("", &["--list", "--format", "terse", "--ignored"], true), ignored);
}

fn each_case_has_its_own_verdict() {
    let folder = Folder::new();
    let text = folder.run("", &[], false);
    assert!(text.contains("2 passed; 1 failed; 2 ignored"), "{text}");
    assert!(text.contains("cases/a.yaml:3") && text.contains("`winner: saxons`"), "{text}");
    assert!(folder.run("", &["right"], true).contains("1 passed; 0 failed"));
    let name = r"cases/a.yaml::two\nlines :: here";
    assert!(folder.run("", &["--exact", name], true).contains("1 passed"));
}

fn ignored_runs_a_marked_case_but_none_beyond_the_puzzle() {
    let text = Folder::new().run("", &["--ignored"], false);
    assert!(text.contains("0 passed; 1 failed; 1 ignored"), "{text}");
}

fn exact_loads_only_its_own_file() {
    let folder = Folder::new();
    folder.write("b.yaml", CASES);
    // Whatever is loaded and not run is counted as filtered out.
    let text = folder.run("", &["--exact", "cases/b.yaml::right"], true);
    assert!(text.contains("1 passed") && text.contains("4 filtered out"), "{text}");
}

fn exact_runs_no_file_outside_the_suite() {
    let folder = Folder::new();
    folder.write("../outside.yaml", CASES);
    let text = folder.run("", &["--exact", "outside.yaml::wrong"], true);
    assert!(text.contains("0 passed; 0 failed"), "{text}");
}

fn nextest_is_never_given_a_pass_for_a_case_that_did_not_run() {
    let folder = Folder::new();
    for name in ["cases/a.yaml::gone", "cases/gone.yaml::right", "cases/a.yaml::level"] {
        let mut command = folder.command("", &["--exact", name, "--include-ignored"]);
        assert!(command.output().unwrap().status.success(), "{name}");
        assert!(!command.env("NEXTEST", "1").output().unwrap().status.success(), "{name}");
    }
}

fn what_cannot_be_read_fails_under_a_name_of_its_own() {
    let folder = Folder::new();
    folder.write("a.yaml", &"- {name: twin, wall: {vikings: J, saxons: E}}\n".repeat(2));
    folder.write("b.yaml", "- [");
    assert!(folder.run("", &[], false).contains("1 passed; 2 failed"));
    folder.run("", &["--exact", "cases/a.yaml::twin"], true);
    folder.run("", &["--exact", "cases/a.yaml::twin (entry 2)"], false);
    folder.run("", &["--exact", "cases/b.yaml::(file)"], false);
}

fn a_mistake_in_the_suite_is_a_failing_test() {
    let folder = Folder::new();
    assert!(folder.run("unknown tag", &[], false).contains("`nope`"));
    folder.run("unknown tag", &["--exact", "(suite)"], false);
    assert!(folder.run("gate", &[], false).contains("`min_cases`"));
    folder.write("a.yaml", "- {wall: {vikings: J, saxons: E}, skip: later}");
    assert!(folder.run("", &[], false).contains("(suite)"));
}

fn fuzzing_is_one_more_test() {
    let folder = Folder::new();
    assert!(folder.run("fuzz", &[], false).contains("1 passed; 1 failed"));
    let text = folder.run("fuzz", &["--exact", "(fuzz)::wall"], false);
    assert!(text.contains("- wall: {") && text.contains("seed 7"), "{text}");
}

macro_rules! trials {
    ($($test:ident),* $(,)?) => {
        vec![$(Trial::test(stringify!($test), || {
            $test();
            Ok(())
        })),*]
    };
}

fn main() -> ExitCode {
    if let Ok(role) = std::env::var(ROLE) {
        return suite_for(&role).run_as_tests();
    }
    let trials = trials![
        the_list_is_as_nextest_wants_it,
        each_case_has_its_own_verdict,
        ignored_runs_a_marked_case_but_none_beyond_the_puzzle,
        exact_loads_only_its_own_file,
        exact_runs_no_file_outside_the_suite,
        nextest_is_never_given_a_pass_for_a_case_that_did_not_run,
        what_cannot_be_read_fails_under_a_name_of_its_own,
        a_mistake_in_the_suite_is_a_failing_test,
        fuzzing_is_one_more_test,
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
