//! `Suite`, as a caller in Rust uses it.

use std::panic::{RefUnwindSafe, UnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use holmgang::grid::Walk;
use holmgang::hydra::{Hydra, Sword, VariantHydra, VariantSword};
use holmgang::wall::{Battle, Winner};
use holmgang::{Reason, Report, Status, Suite};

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

#[test]
fn a_suite_keeps_its_released_traits() {
    fn has_them<T: Clone + std::fmt::Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    has_them::<Suite>();
    has_them::<Report>();
    assert!(format!("{:?}", Suite::shipped().wall(winner)).contains("wall"));
}

fn winner(battle: &Battle) -> Winner {
    let rebuilt = Battle::with_roster(&battle.vikings(), &battle.saxons(), battle.roster().clone());
    rebuilt.unwrap().close_ranks(battle.closes_ranks()).fight().winner()
}

/// The seed is not the suite's, so that other right answers are given.
fn step(walk: &Walk) -> Vec<String> {
    Walk::new(&walk.map().join("/"), &walk.directions()).unwrap().outcome(99)
}

fn plan(hydra: &Hydra) -> Option<Vec<Sword>> {
    let rebuilt = Hydra::new(hydra.heads(), hydra.regrow(), hydra.swords()).unwrap();
    Some(rebuilt.shortest_plan(99).unwrap()?.swords().collect())
}

fn runs(hydra: &VariantHydra) -> Option<Vec<(VariantSword, u64)>> {
    Some(hydra.best_plan(99).unwrap()?.runs().collect())
}

fn count(report: &Report, status: Status) -> usize {
    report.cases().filter(|case| case.status() == status).count()
}

fn panic_message(report: &Report) -> String {
    *catch_unwind(|| report.assert_passed()).unwrap_err().downcast().unwrap()
}

fn suite_in(project: &Project) -> Suite {
    Suite::new([project.path("cases")])
}

#[test]
fn right_closures_pass_and_the_switches_choose_what_they_are_asked() {
    let published = Suite::shipped().wall(winner).grid(step).hydra(plan).run();
    published.assert_passed();
    assert!(count(&published, Status::Skip) > 0);

    let everything = Suite::shipped().extended(true).variants(true).wall(winner).grid(step);
    let everything = everything.variant_hydra(runs).run();
    everything.assert_passed();
    assert_eq!(count(&everything, Status::Pass), published.cases().count());

    let cannot_take_them = Suite::shipped().variants(true).hydra(plan).run();
    assert!(panic_message(&cannot_take_them).contains("`variant_hydra`"));
    let both = Suite::shipped().variants(true).variant_hydra(runs);
    both.clone().hydra(plan).run().assert_passed();
    assert!(!both.hydra(|_| None).run().passed(), "`hydra` gets those that it can take");
}

#[test]
fn only_the_kinds_that_have_a_closure_are_run() {
    let report = Suite::new([repository("cases")]).hydra(plan).tag("published").run();
    report.assert_passed();
    assert!(report.cases().all(|case| case.file().contains("cases/hydra/")));
    let by_name = Suite::shipped().hydra(plan).filter("one blow").run();
    assert_eq!(by_name.cases().map(|case| case.name()).collect::<Vec<_>>(), ["one blow"]);
}

#[test]
fn a_failure_is_shown_as_in_the_terminal_with_its_likely_fault() {
    snapshot_messages!();
    let message = panic_message(&Suite::shipped().wall(|_| Winner::Vikings).run());
    record(&message);
    assert!(!message.contains('\x1b'));
}

#[test]
fn a_panic_or_a_bad_map_fails_only_its_own_case() {
    let project = Project::with(&format!(
        "{PASSING}- wall: {{vikings: M, saxons: K}}\n- grid: {{direction: 5, map: ....@....}}"
    ));
    let shy = |battle: &Battle| {
        assert_eq!(battle.vikings(), "J", "no jarl");
        Winner::Vikings
    };
    let report = suite_in(&project).wall(shy).grid(|_| vec!["?".to_owned()]).run();
    let reasons: Vec<_> = report.cases().map(|case| case.reason()).collect();
    assert_eq!(reasons, [None, Some(Reason::Crash), Some(Reason::Unreadable)]);
    let message = panic_message(&report);
    for words in ["tests/cli/library.rs:", "no jarl", "left: \"M\""] {
        assert!(message.contains(words), "{words}: {message}");
    }
}

#[test]
fn a_slow_case_is_named_and_still_judged() {
    let project = Project::with(PASSING);
    let slow = |_: &Battle| {
        std::thread::sleep(Duration::from_secs(1));
        Winner::Vikings
    };
    let suite = suite_in(&project).wall(slow).timeout(Duration::from_millis(1));
    suite.reports(project.path("reports")).run().assert_passed();
    assert!(project.report()["warnings"][0].as_str().unwrap().ends_with("a.yaml:1  good"));
}

#[test]
fn a_run_that_checks_nothing_or_is_set_up_wrongly_fails() {
    snapshot_messages!();
    let project = Project::with(PASSING);
    let suite = || suite_in(&project);
    for suite in [
        suite().hydra(plan),
        Suite::new([""; 0]),
        suite().tag("nope"),
        suite().min_cases(2),
        suite().shard(3, 2),
        suite().kind("hidra"),
        suite().wall(winner).kind("grid"),
        suite().wall(winner).solver("echo vikings"),
        suite().fuzz(1),
        suite().allow_known(true),
        suite().reports(project.path("cases/a.yaml")),
    ] {
        record(panic_message(&suite.run()));
    }
}

#[test]
fn fuzzing_follows_the_cases_and_shrinks_what_it_finds() {
    let project = Project::with(PASSING);
    let suite = suite_in(&project).reports(project.path("reports")).fuzz(300);
    suite.clone().wall(winner).run().assert_passed();
    assert_eq!(project.report()["fuzzed"], 300);

    let fails_on_skalds = |battle: &Battle| {
        assert!(!battle.vikings().contains('S'));
        winner(battle)
    };
    let report = suite.wall(fails_on_skalds).run();
    let found = report.cases().find(|case| case.status() == Status::Fail).unwrap();
    assert_eq!((found.file(), &found.name()[..4], found.name().len()), ("(generated)", "S v ", 5));
    assert!(panic_message(&report).contains("- wall: {vikings: S, saxons: "));
    project.run("merge reports/report.json --report html,tap", 1);
}

#[test]
fn a_caller_gets_reruns_baselines_and_shards_as_the_command_does() {
    let project = Project::with(&[PASSING, FAILING].concat());
    let suite = suite_in(&project).reports(project.path("reports"));
    assert!(!suite.run().passed());
    assert!(
        project.path("reports/junit.xml").exists() && project.path("reports/index.html").exists()
    );

    let compared = suite_in(&project).baseline(project.path("reports/report.json"));
    assert!(!compared.run().passed());
    compared.allow_known(true).run().assert_passed();

    let shards = [1, 2].map(|index| suite_in(&project).shard(index, 2).run().cases().count());
    assert_eq!(shards[0] + shards[1], 2);
    assert_eq!(count(&suite_in(&project).jobs(1).max_fail(1).run(), Status::Fail), 1);

    assert!(!suite.rerun_failed(true).run().passed());
    assert_eq!(project.column("name"), "bad");
}

#[test]
#[cfg(unix)]
fn a_caller_can_judge_a_program() {
    let project = Project::with(PASSING);
    let reason = |command: &str, seconds: f64| {
        let suite = suite_in(&project).solver(command).timeout(Duration::from_secs_f64(seconds));
        suite.run().cases().next().unwrap().reason()
    };
    assert_eq!(reason("echo saxons", 60.0), Some(Reason::Wrong));
    assert_eq!(reason("sleep 60", 0.1), Some(Reason::Timeout));
    suite_in(&project).solver("echo vikings").run().assert_passed();
}

#[test]
fn a_closure_has_a_deep_stack_and_is_called_once_for_each_case() {
    fn dig(depth: usize) -> usize {
        let frame = std::hint::black_box([1_u8; 1024]);
        if depth == 0 { 0 } else { dig(depth - 1) + usize::from(frame[depth % 1024]) }
    }
    let dug = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&dug);
    let deep = move |_: &Battle| {
        counter.fetch_add(dig(8000), Relaxed);
        Winner::Vikings
    };
    suite_in(&Project::with(PASSING)).wall(deep).run().assert_passed();
    assert_eq!(dug.load(Relaxed), 8000);
}

/// A panic hook is the whole process's, so this runs itself again to see what is printed.
#[test]
fn only_a_closures_own_panic_is_kept_off_standard_error() {
    const IS_INNER: &str = "HOLMGANG_TEST_IS_INNER";
    let project = Project::with(PASSING);
    if std::env::var_os(IS_INNER).is_some() {
        assert!(!suite_in(&project).wall(|_| panic!("in the closure")).run().passed());
        panic!("in the caller");
    }
    let name = "library::only_a_closures_own_panic_is_kept_off_standard_error";
    let mut inner = project.program(std::env::current_exe().unwrap().to_str().unwrap());
    inner.args([name, "--exact", "--nocapture"]).env(IS_INNER, "1");
    Ran::from(inner.output().unwrap()).stderr_has("in the caller").output_lacks("in the closure");
}
