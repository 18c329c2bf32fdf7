//! Which cases a submission is asked, when it is stopped, and what is kept of its failure.

use super::marking::grades;
use crate::base::control::Control;
use crate::grade::builds::file_names::FileNames;
use crate::grade::conditions::Conditions;
use crate::grade::hand_ins::flaw::Flaw;
use crate::grade::hand_ins::submission::Submission;
use crate::grade::marks::marker::Marker;
use crate::grade::trials::findings::{EarlyStop, Findings};
use crate::grade::trials::trial::{FirstLook, Trial, spread};
use crate::grade::trials::ways::Way;
use crate::judge::Outcome;
use crate::judge::stub::{Stub, fails, number, numbered, right, says, wall};
use crate::puzzle::Kind;
use crate::results::Reason;
use crate::solver::{Failure, Verdict, read_reply};

/// A trial on `cases` copies of a battle that the Vikings win.
fn with_trial<T>(cases: u64, fuzz: usize, work: impl FnOnce(&Trial<'_>) -> T) -> T {
    let conditions = Conditions {
        kind: Kind::named("wall").unwrap(),
        seed: 0,
        fuzz,
        options: grades(Vec::new()).options,
        function: None,
        weights: &[],
        is_all_or_nothing: false,
        is_process_per_case: false,
        sandbox: None,
        control: &Control::default(),
    };
    let setup = wall("JJ", "E");
    work(&Trial { conditions: &conditions, requests: &numbered(&*setup, cases) })
}

fn findings(cases: u64, fuzz: usize, solver: &Stub) -> Findings {
    with_trial(cases, fuzz, |trial| match trial.first_look(solver) {
        FirstLook::Ends(findings) => *findings,
        FirstLook::GoesOn(sample) => trial.run(solver, &sample),
    })
}

fn asked(findings: &Findings) -> Vec<usize> {
    (0..findings.outcomes.len()).filter(|&index| findings.outcomes[index].is_some()).collect()
}

fn passed(findings: &Findings) -> usize {
    findings.outcomes.iter().flatten().filter(|outcome| outcome.is_pass()).count()
}

fn fails_where(reason: Reason, is_failed: impl Fn(u64) -> bool + Send + Sync + 'static) -> Stub {
    Stub::new(
        move |question, _| {
            if is_failed(number(question)) { fails(reason) } else { right(question) }
        },
    )
}

#[test]
fn a_sample_is_evenly_spread_from_the_first_to_the_last() {
    assert_eq!(spread(10, 4), [0, 3, 6, 9]);
    assert_eq!(spread(3, 4), [0, 1, 2]);
}

#[test]
fn no_answer_to_50_cases_spread_over_the_suite_ends_the_trial() {
    for reason in [Reason::Crash, Reason::Unreadable, Reason::OutputLimit] {
        let found = findings(99, 0, &fails_where(reason, |_| true));
        assert_eq!(asked(&found), Vec::from_iter((0..99).step_by(2)));
        assert!(found.stop == Some(EarlyStop::NoAnswers));
    }
}

#[test]
fn a_trial_that_asked_every_case_has_not_stopped_early() {
    assert!(findings(50, 0, &fails_where(Reason::Crash, |_| true)).stop.is_none());
    assert!(findings(3, 0, &fails_where(Reason::Timeout, |_| true)).stop.is_none());
}

#[test]
fn one_answer_among_the_50_earns_every_case_a_turn() {
    let found = findings(99, 0, &fails_where(Reason::Crash, |case| case < 97));
    assert_eq!(asked(&found).len(), 99);
    assert_eq!(passed(&found), 2);
}

#[test]
fn quick_ways_are_tested_only_with_a_case_that_was_answered() {
    let answered = |solver: Stub| {
        with_trial(9, 0, |trial| match trial.first_look(&solver) {
            FirstLook::GoesOn(sample) => sample.answered.map(|request| request.seed),
            FirstLook::Ends(_) => panic!("the trial has ended"),
        })
    };
    assert_eq!(answered(fails_where(Reason::Crash, |case| case < 4)), Some(4));
    assert_eq!(answered(fails_where(Reason::Timeout, |case| case == 0)), None);
}

#[test]
fn a_failure_at_first_look_stands_unless_it_came_of_other_cases() {
    let fails_once = |depends_on_others| {
        Stub::new(move |question, times_before| {
            if number(question) > 0 || times_before > 0 {
                return right(question);
            }
            Verdict::failed(Failure { depends_on_others, ..Failure::new(Reason::Crash, "once") })
        })
    };
    assert_eq!(passed(&findings(5, 0, &fails_once(false))), 4);
    assert_eq!(passed(&findings(5, 0, &fails_once(true))), 5);
}

#[test]
fn going_over_a_limit_3_times_in_a_row_ends_the_trial() {
    for reason in [Reason::Timeout, Reason::MemoryLimit] {
        let found = findings(20, 0, &fails_where(reason, |case| (5..8).contains(&case)));
        assert_eq!(asked(&found).len(), 8);
        assert!(found.stop == Some(EarlyStop::OverLimits));

        let found = findings(20, 0, &fails_where(reason, |case| (5..7).contains(&case)));
        assert_eq!(passed(&found), 18);
        assert!(found.stop.is_none());
    }
}

#[test]
fn going_over_a_limit_10_times_in_all_ends_the_trial() {
    let found = findings(30, 0, &fails_where(Reason::Timeout, |case| case % 2 == 1));
    assert_eq!(asked(&found).len(), 20);
    assert!(found.stop == Some(EarlyStop::OverLimits));
}

#[test]
fn mostly_right_is_right_on_more_than_half() {
    let is_mostly_right = |cases, passes| {
        let solver = fails_where(Reason::Crash, move |case| case >= passes);
        with_trial(cases, 0, |trial| trial.is_mostly_right(&solver))
    };
    assert!(is_mostly_right(5, 3));
    assert!(!is_mostly_right(5, 2));
    assert!(!is_mostly_right(4, 2));
}

/// The passes of 9 cases. `None` if the runner is not believed.
fn passes_under(runner: &Stub, real: &Stub) -> Option<usize> {
    with_trial(9, 0, |trial| {
        let FirstLook::GoesOn(sample) = trial.first_look(real) else {
            panic!("the trial has ended");
        };
        let findings = trial.run_quickly(runner, real, &sample).ok()?;
        assert!(findings.counterexample.iter().all(|found| !found.failure.is_from_a_runner));
        Some(passed(&findings))
    })
}

#[test]
fn a_runner_is_believed_only_if_a_real_process_can_do_as_it_did() {
    let wrong_on = |case| fails_where(Reason::Wrong, move |number| number == case);
    let runner_wrong_on = |case| {
        Stub::new(move |question, _| {
            if number(question) != case {
                return right(question);
            }
            Verdict::failed(Failure { is_from_a_runner: true, ..Failure::new(Reason::Wrong, "no") })
        })
    };
    assert_eq!(passes_under(&runner_wrong_on(3), &wrong_on(3)), Some(8));
    assert_eq!(passes_under(&runner_wrong_on(3), &wrong_on(99)), None);
    assert_eq!(passes_under(&runner_wrong_on(99), &wrong_on(8)), None);

    let wrong_at_first = Stub::new(|question, times_before| {
        let is_wrong = number(question) == 8 && times_before == 0;
        says(question, if is_wrong { "saxons" } else { "vikings" })
    });
    assert_eq!(passes_under(&runner_wrong_on(99), &wrong_at_first), Some(8));
}

#[test]
fn only_a_wrong_answer_is_shrunk_and_only_with_fuzzing() {
    let vikings_shown = |reason, fuzz| {
        // Its first case is right, so that a crash doesn't end the trial at first look.
        let solver = Stub::new(move |question, _| {
            let is_first_case = number(question) == 0 && question.setup().request_text() == "JJ E";
            if is_first_case { right(question) } else { fails(reason) }
        });
        let found = findings(2, fuzz, &solver);
        assert!(found.outcomes[0].as_ref().is_some_and(Outcome::is_pass));
        found.counterexample.unwrap().setup.request_text().find(' ').unwrap()
    };
    assert_eq!(vikings_shown(Reason::Wrong, 1), 1);
    assert_eq!(vikings_shown(Reason::Wrong, 0), 2);
    assert_eq!(vikings_shown(Reason::Crash, 1), 2);
}

#[test]
fn a_row_keeps_only_so_much_of_its_counterexample() {
    let mut findings = findings(1, 0, &fails_where(Reason::Wrong, |_| true));
    let found = findings.counterexample.as_mut().unwrap();
    let reply = format!("{{winner: vikings, health: [{}1]}}", "1000000, ".repeat(13_000));
    found.answer = read_reply(&*found.setup, reply.as_bytes()).ok();
    assert!(found.answer.is_some());
    found.failure.message = "m".repeat(1001);
    found.failure.details.input = Some("i".repeat(20_001));
    found.failure.details.stderr = Some("e".repeat(20_001));

    let submission = Submission::flawed(&super::place("a"), Flaw::Empty);
    let grade = with_trial(0, 0, |trial| {
        Marker::new(trial.conditions, &[]).mark(
            &submission,
            findings,
            Way::Forks,
            &FileNames::default(),
        )
    });
    let kept = grade.counterexample.unwrap();
    assert!(kept.answer.is_none());
    assert_eq!(kept.message, "m".repeat(1000) + "…");
    assert_eq!(kept.input, Some("i".repeat(20_000) + "…"));
    assert_eq!(kept.stderr, Some("e".repeat(20_000) + "…"));
}
