use crate::messages::{record, snapshot_messages};
use serde_json::{Value, json};

use super::*;
use crate::base::control::Signal;

/// A report read from JSON text. `fields` replace those of a plain run of every case.
fn report(fields: Value, cases: &[Value]) -> Report {
    let mut header =
        json!({"seed": 0, "seconds": 0.0, "selection": {}, "problems": [], "warnings": []});
    for (key, value) in fields.as_object().unwrap() {
        header[key] = value.clone();
    }
    let header = serde_json::from_str(&header.to_string()).unwrap();
    let cases = serde_json::from_str(&json!(cases).to_string()).unwrap();
    Report::new(header, Report::by_file(cases))
}

fn plain_report(cases: &[Value]) -> Report {
    report(json!({}), cases)
}

/// A case of `a.yaml`. Its number is its line, and gives it a name and a setup of its own.
fn case(number: usize, status: &str) -> Value {
    json!({
        "file": "a.yaml",
        "line": number,
        "index": number,
        "name": format!("case {number}"),
        "kind": "wall",
        "setup": {"vikings": "J".repeat(number), "saxons": "E"},
        "status": status,
        "tags": [],
        "seconds": 0.0,
        "details": {"expect": {"winner": "draw"}},
    })
}

/// The error that stands in the place of a case that couldn't be read.
fn unread(number: usize) -> Value {
    with(case(number, "error"), "setup", Value::Null)
}

fn with(mut object: Value, key: &str, value: impl Into<Value>) -> Value {
    object[key] = value.into();
    object
}

/// One case for each status, numbered from 1.
fn cases(statuses: &[&str]) -> Vec<Value> {
    statuses.iter().zip(1..).map(|(status, number)| case(number, status)).collect()
}

/// The header of one shard of a run of `total` entries.
fn shard(index: u32, count: u32, total: usize) -> Value {
    json!({"shard": {"index": index, "count": count, "total": total, "digest": "same"}})
}

fn names(report: &Report) -> Vec<&str> {
    report.cases().map(CaseResult::name).collect()
}

#[test]
fn a_case_gives_its_line() {
    let report = plain_report(&[case(7, "pass")]);
    assert_eq!(report.cases().map(CaseResult::line).collect::<Vec<_>>(), [7]);
}

mod outcome {
    use super::*;

    #[test]
    fn an_error_outranks_a_failure_which_outranks_the_rest() {
        for (statuses, outcome) in [
            (&["pass"][..], RunOutcome::Passed),
            (&["pass", "xfail", "skip"], RunOutcome::Passed),
            (&["pass", "fail"], RunOutcome::Failed),
            (&["pass", "error"], RunOutcome::Error),
            (&["fail", "error"], RunOutcome::Error),
        ] {
            let report = plain_report(&cases(statuses));
            assert_eq!(report.outcome(), outcome, "{statuses:?}");
            assert_eq!(report.passed(), outcome == RunOutcome::Passed, "{statuses:?}");
        }
    }

    #[test]
    fn a_cancelled_case_is_an_error_unless_a_failure_explains_it() {
        assert_eq!(plain_report(&cases(&["fail", "cancelled"])).outcome(), RunOutcome::Failed);
        assert_eq!(plain_report(&cases(&["pass", "cancelled"])).outcome(), RunOutcome::Error);
    }

    #[test]
    fn a_problem_is_an_error_and_a_warning_is_not() {
        let outcome = |fields, status| report(fields, &[case(1, status)]).outcome();
        assert_eq!(outcome(json!({"problems": ["oh"]}), "pass"), RunOutcome::Error);
        assert_eq!(outcome(json!({"problems": ["oh"]}), "fail"), RunOutcome::Error);
        assert_eq!(outcome(json!({"warnings": ["oh"]}), "pass"), RunOutcome::Passed);
    }

    #[test]
    fn a_signal_outranks_everything() {
        let fields = json!({"interrupted": "SIGTERM", "problems": ["oh"]});
        let report = report(fields, &cases(&["fail", "error"]));
        assert_eq!(report.outcome(), RunOutcome::Interrupted(Signal::Terminate));
    }
}

mod min_cases {
    use super::*;

    fn checked(fields: Value, statuses: &[&str]) -> Report {
        let mut report = report(fields, &cases(statuses));
        report.check_min_cases(None);
        report
    }

    #[test]
    fn passes_failures_and_expected_failures_count() {
        snapshot_messages!();
        let statuses = ["pass", "pass", "fail", "xfail", "skip", "error"];
        assert!(checked(json!({"min_cases": 4}), &statuses).problems().is_empty());
        record(checked(json!({"min_cases": 5}), &statuses).problems().join("\n"));
    }

    #[test]
    fn too_few_is_an_error_that_is_said_once() {
        let mut report = checked(json!({"min_cases": 2}), &["pass"]);
        report.check_min_cases(None);
        assert_eq!((report.outcome(), report.problems().len()), (RunOutcome::Error, 1));
    }

    #[test]
    fn only_a_whole_run_is_held_to_it() {
        let one_of = |count| with(shard(1, count, 1), "min_cases", 9);
        assert_eq!(checked(one_of(1), &["pass"]).problems().len(), 1);
        assert!(checked(one_of(2), &["pass"]).problems().is_empty());
        assert!(checked(json!({"min_cases": 9}), &["fail", "cancelled"]).problems().is_empty());
    }
}

mod merging {
    use super::*;

    /// The reports are called `a`, `b`, `c` and so on.
    fn merged(reports: Vec<Report>) -> Result<Report, String> {
        let named = ('a'..).map(String::from).zip(reports).collect();
        merge(named).map_err(|error| error.to_string())
    }

    /// Why reports with these headers, and one passing case each, can't be merged.
    fn refusal(headers: &[Value]) -> String {
        let part = |(header, number): (&Value, _)| report(header.clone(), &[case(number, "pass")]);
        merged(headers.iter().zip(1..).map(part).collect()).unwrap_err()
    }

    #[test]
    fn shards_in_any_order_give_the_cases_of_a_whole_run() {
        let in_other_file = with(case(1, "pass"), "file", "b.yaml");
        let first = report(shard(1, 2, 4), &[case(3, "fail"), in_other_file]);
        let second = report(shard(2, 2, 4), &[case(2, "pass"), case(4, "skip")]);
        let whole = merged(vec![second, first]).unwrap();
        assert_eq!(names(&whole), ["case 2", "case 3", "case 4", "case 1"]);
        assert_eq!((whole.summary.total, whole.summary.count(Status::Pass)), (4, 2));
        assert_eq!(whole.outcome(), RunOutcome::Failed);
        assert!(whole.header.shard.is_none() && whole.header.warnings.is_empty());
    }

    #[test]
    fn times_add_up_the_worst_use_is_kept_and_nothing_is_said_twice() {
        let first = json!({
            "shard": shard(1, 2, 2)["shard"],
            "seconds": 1.5,
            "usage": {"cpu_seconds": 0.5, "peak_mib": 10.0},
            "min_cases": 1,
            "warnings": ["shared"],
            "problems": ["shared"],
        });
        let second = json!({
            "shard": shard(2, 2, 2)["shard"],
            "seconds": 2.25,
            "usage": {"cpu_seconds": 0.25, "peak_mib": 30.0},
            "min_cases": 2,
            "warnings": ["shared", "own warning"],
            "problems": ["shared", "own problem"],
            "interrupted": "SIGINT",
        });
        let parts = vec![report(first, &[case(1, "pass")]), report(second, &[case(2, "pass")])];
        let header = merged(parts).unwrap().header;
        assert_eq!(header.seconds, 3.75);
        assert_eq!(header.usage, Some(Usage { cpu_seconds: 0.5, peak_mib: 30.0 }));
        assert_eq!((header.min_cases, header.interrupted), (Some(2), Some(Signal::Interrupt)));
        assert_eq!(header.warnings, ["shared", "own warning"]);
        assert_eq!(header.problems, ["shared", "own problem"]);
    }

    #[test]
    fn an_unread_entry_is_in_every_shard_and_is_kept_once() {
        let first = report(shard(1, 2, 4), &[unread(1), unread(2), case(3, "pass")]);
        let second = report(shard(2, 2, 4), &[unread(1), unread(2), case(4, "pass")]);
        let whole = merged(vec![first, second]).unwrap();
        assert_eq!(names(&whole), ["case 1", "case 2", "case 3", "case 4"]);
    }

    #[test]
    fn a_comparison_is_kept_only_if_every_shard_has_one() {
        let failure = [case(1, "fail")];
        let allowed = |fields| {
            let mut part = report(fields, &failure);
            Baseline::new("old.json".into(), plain_report(&failure), true)
                .compare(&mut part, &Default::default());
            part
        };
        assert!(merged(vec![allowed(json!({}))]).unwrap().passed());

        let whole = merged(vec![allowed(shard(1, 2, 1)), report(shard(2, 2, 1), &[])]).unwrap();
        assert_eq!(whole.outcome(), RunOutcome::Failed);
        assert!(whole.cases().all(|case| case.change.is_none()));
    }

    #[test]
    fn different_versions_are_only_a_warning() {
        snapshot_messages!();
        let first = report(with(shard(1, 2, 2), "version", "1.1.0"), &[case(1, "pass")]);
        let second = report(with(shard(2, 2, 2), "version", "1.0.0"), &[case(2, "pass")]);
        let whole = merged(vec![first, second]).unwrap();
        assert!(whole.passed());
        record(whole.header.warnings.join("\n"));
    }

    #[test]
    fn a_whole_of_skipped_cases_is_a_problem() {
        snapshot_messages!();
        let parts = vec![report(shard(1, 2, 1), &[case(1, "skip")]), report(shard(2, 2, 1), &[])];
        record(merged(parts).unwrap().problems().join("\n"));
    }

    #[test]
    fn shards_of_different_runs_are_refused() {
        snapshot_messages!();
        let mut other_digest = shard(2, 2, 2);
        other_digest["shard"]["digest"] = json!("other");
        let options =
            json!({"protocol": "text", "keep_alive": false, "timeout": 1.0, "extended": false});
        for second in [
            shard(2, 3, 2),
            with(shard(2, 2, 2), "seed", 7),
            with(shard(2, 2, 2), "solver", "./mine"),
            with(shard(2, 2, 2), "solver_options", options),
            other_digest,
        ] {
            record(refusal(&[shard(1, 2, 2), second]));
        }
    }

    #[test]
    fn each_shard_must_be_given_exactly_once() {
        snapshot_messages!();
        record(refusal(&[]));
        record(refusal(&[shard(1, 3, 3), shard(3, 3, 3)]));
        record(refusal(&[shard(2, 3, 3)]));
        record(refusal(&[shard(2, 2, 2), shard(1, 2, 2), shard(2, 2, 2)]));
        record(refusal(&[json!({}), json!({})]));
    }

    #[test]
    fn shards_that_contradict_their_own_records_are_refused() {
        snapshot_messages!();
        record(refusal(&[shard(0, 2, 2)]));
        record(refusal(&[shard(3, 2, 2)]));
        record(refusal(&[shard(1, 2, 3), shard(2, 2, 3)]));
    }
}

mod comparing {
    use super::*;

    /// The baseline and this run both took the cases of the current folder.
    fn report_here(cases: &[Value]) -> Report {
        report(json!({"selection": {"paths": ["."]}}), cases)
    }

    fn compare(before: Report, mut now: Report, allow_known: bool) -> Report {
        Baseline::new("old.json".into(), before, allow_known)
            .compare(&mut now, &Default::default());
        now
    }

    fn compared(before: &[Value], now: &[Value]) -> Report {
        compare(report_here(before), report_here(now), false)
    }

    fn changes(report: &Report) -> Vec<Option<Change>> {
        report.cases().map(|case| case.change).collect()
    }

    /// The names in one of the comparison's lists, by its key in `report.json`.
    fn listed(report: &Report, list: &str) -> Vec<String> {
        let comparison = json!(report.header.comparison);
        let cases = comparison[list].as_array().unwrap();
        cases.iter().map(|case| case["name"].as_str().unwrap().to_owned()).collect()
    }

    #[test]
    fn every_pair_of_statuses_has_its_change() {
        let new = Some(Change::NewFailure);
        let known = Some(Change::KnownFailure);
        let fixed = Some(Change::Fixed);
        let skipped = Some(Change::NewlySkipped);
        let now = cases(&["pass", "fail", "error", "xfail", "skip", "cancelled"]);
        for (before, expected) in [
            ("pass", [None, new, new, skipped, skipped, None]),
            ("fail", [fixed, known, known, skipped, skipped, None]),
            ("error", [fixed, new, known, skipped, skipped, None]),
            ("xfail", [None, new, new, None, None, None]),
            ("skip", [None, new, new, None, None, None]),
            ("cancelled", [None, new, new, None, None, None]),
        ] {
            assert_eq!(changes(&compared(&cases(&[before; 6]), &now)), expected, "from {before}");
        }
        assert_eq!(changes(&compared(&[], &now)), [None, new, new, None, None, None]);
    }

    #[test]
    fn each_change_is_listed() {
        let before = cases(&["pass", "fail", "fail", "pass", "pass"]);
        let mut now = cases(&["fail", "fail", "pass", "skip"]);
        now.push(case(6, "fail"));
        let report = compared(&before, &now);
        assert_eq!(listed(&report, "new_failures"), ["case 1", "case 6"]);
        assert_eq!(listed(&report, "known_failures"), ["case 2"]);
        assert_eq!(listed(&report, "fixed"), ["case 3"]);
        assert_eq!(listed(&report, "newly_skipped"), ["case 4"]);
        assert_eq!(listed(&report, "removed"), ["case 5"]);
        assert_eq!(listed(&report, "added"), ["case 6"]);
    }

    #[test]
    fn a_case_is_followed_by_its_setup_and_not_by_its_name() {
        let failure = case(1, "fail");
        let renamed = with(failure.clone(), "name", "renamed");
        let moved = with(failure.clone(), "file", "b.yaml");
        let both = with(renamed.clone(), "file", "b.yaml");
        let before = [failure];
        for now in [renamed, moved, both] {
            let report = compared(&before, &[now]);
            assert_eq!(changes(&report), [Some(Change::KnownFailure)]);
            assert!(listed(&report, "added").is_empty() && listed(&report, "removed").is_empty());
        }

        let report = compared(&before, &[with(case(2, "fail"), "name", "case 1")]);
        assert_eq!(changes(&report), [Some(Change::NewFailure)]);
        assert_eq!(listed(&report, "added"), ["case 1"]);
        assert_eq!(listed(&report, "removed"), ["case 1"]);
    }

    /// The changes to cases of one setup, each given by its name, its status and what it expects.
    fn changes_of_repeats(before: &[[&str; 3]], now: &[[&str; 3]]) -> Vec<Option<Change>> {
        let repeat = |(&[name, status, expect], number): (&[&str; 3], usize)| {
            let repeat = with(
                with(case(number, status), "name", name),
                "setup",
                case(1, "")["setup"].take(),
            );
            let repeat = with(repeat, "default_name", name.starts_with("J v E"));
            with(repeat, "details", json!({"expect": {"winner": expect}}))
        };
        let all = |cases: &[[&str; 3]]| cases.iter().zip(1..).map(repeat).collect::<Vec<_>>();
        changes(&compared(&all(before), &all(now)))
    }

    #[test]
    fn cases_of_one_setup_pair_alike_whatever_their_order_or_names() {
        let known = Some(Change::KnownFailure);
        for [one, two] in [["a", "b"], ["b", "a"], ["x", "y"], ["J v E", "J v E (2)"]] {
            for before in [["a", "b"], ["J v E", "J v E (2)"]] {
                let before = [[before[0], "pass", ""], [before[1], "fail", "draw"]];
                let passing = [one, "pass", ""];
                let failing = [two, "fail", "draw"];
                assert_eq!(changes_of_repeats(&before, &[passing, failing]), [None, known]);
                assert_eq!(changes_of_repeats(&before, &[failing, passing]), [known, None]);
            }
        }
    }

    #[test]
    fn a_failure_is_known_just_if_the_same_check_failed() {
        let new = Some(Change::NewFailure);
        let known = Some(Change::KnownFailure);
        let unnamed = [["J v E", "fail", "draw"], ["J v E (2)", "pass", ""]];
        let named = [["a", "fail", "draw"], ["b", "pass", ""]];
        for (before, now, expected) in [
            (&named[..], &[["b", "fail", "draw"]][..], &[known][..]),
            (&unnamed, &[["J v E", "fail", "saxons"]], &[new]),
            (&named[..1], &[["c", "fail", "saxons"]], &[new]),
            (&named[..1], &[["c", "fail", "draw"]], &[known]),
            (&named[..1], &[["a", "fail", "saxons"]], &[new]),
            (&unnamed[..1], &[["J v E", "fail", "saxons"]], &[new]),
            (&named[..1], &[["c", "fail", "draw"], ["a", "fail", "draw"]], &[known, known]),
        ] {
            assert_eq!(changes_of_repeats(before, now), expected, "{before:?} {now:?}");
        }
    }

    #[test]
    fn an_unread_entry_is_followed_by_its_file_and_name() {
        let report = compared(&[unread(1), case(2, "pass")], &[case(1, "pass"), unread(2)]);
        assert_eq!(changes(&report), [Some(Change::Fixed), Some(Change::NewFailure)]);
        assert!(listed(&report, "added").is_empty() && listed(&report, "removed").is_empty());

        let elsewhere = with(case(1, "pass"), "file", "b.yaml");
        assert_eq!(changes(&compared(&[unread(1)], &[elsewhere])), [None]);
    }

    #[test]
    fn a_case_is_removed_only_if_this_run_would_have_taken_it() {
        let before = [with(case(1, "pass"), "file", "cases/a.yaml")];
        for (selection, is_removed) in [
            (json!({"paths": ["cases"]}), true),
            (json!({"paths": ["other"]}), false),
            (json!({"paths": ["cases"], "kinds": ["grid"]}), false),
            (json!({"paths": ["cases"], "filters": ["case 2"]}), false),
            (json!({"paths": ["cases"], "rerun_failed": true}), false),
        ] {
            let now = report(json!({"selection": selection}), &[]);
            let removed = listed(&compare(report_here(&before), now, false), "removed");
            assert_eq!(!removed.is_empty(), is_removed, "{selection}");
        }
    }

    #[test]
    fn a_file_that_cannot_be_read_adds_and_removes_nothing() {
        let readable = [case(1, "pass")];
        let unreadable = [with(unread(1), "name", "(file)")];
        let broken = compared(&readable, &unreadable);
        assert_eq!(listed(&broken, "new_failures"), ["(file)"]);
        assert!(listed(&broken, "added").is_empty() && listed(&broken, "removed").is_empty());
        assert!(listed(&compared(&unreadable, &readable), "removed").is_empty());
    }

    #[test]
    fn allow_known_excuses_known_failures_and_nothing_else() {
        for (now, allow_known, outcome) in [
            (["fail", "pass"], true, RunOutcome::Passed),
            (["fail", "pass"], false, RunOutcome::Failed),
            (["fail", "fail"], true, RunOutcome::Failed),
            (["pass", "fail"], true, RunOutcome::Failed),
            (["error", "pass"], true, RunOutcome::Error),
        ] {
            let before = report_here(&cases(&["fail", "pass"]));
            let report = compare(before, report_here(&cases(&now)), allow_known);
            assert_eq!(report.outcome(), outcome, "{now:?}, allow_known: {allow_known}");
        }
    }

    #[test]
    fn the_engines_failures_do_not_excuse_a_programs() {
        let failure = [case(1, "fail")];
        let wrong_answer = [with(case(1, "fail"), "reason", "wrong")];
        let judged = |solver: &str| report(json!({"solver": solver}), &wrong_answer);

        let after_engine = compare(plain_report(&failure), judged("./new"), true);
        assert_eq!(after_engine.outcome(), RunOutcome::Error);
        assert!(after_engine.problems()[0].contains("`--allow-known`"));

        let after_program = compare(judged("./old"), judged("./new"), true);
        assert_eq!(after_program.outcome(), RunOutcome::Passed);
        assert!(after_program.header.warnings[0].contains("./old"));
    }
}
