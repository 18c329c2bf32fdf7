use super::folder_with;
use crate::grade::points::points;
use crate::grade::results::{Expected, GradeVerdict, Omission};
use crate::grade::{Grade, Grades, Weight};
use crate::results::{Diagnosis, ProgramOptions, Reason, RequestFormat, RunOutcome};
use crate::suite::{LoadedSuite, Selection, discover};

/// The points on a suite with one case for each item of `tags`.
fn points_for(tags: &[&str], is_passed: &[bool], weights: &[&str]) -> f64 {
    let mut yaml = String::new();
    for (index, tags) in tags.iter().enumerate() {
        yaml += &format!(
            "- {{name: c{index}, tags: [{tags}], wall: {{vikings: J, saxons: E}}, expect: vikings}}\n"
        );
    }
    let folder = folder_with(&[("a.yaml", &yaml)]);
    let suite = LoadedSuite::load(discover(&[folder.path().join("a.yaml")]), &Selection::default());
    let cases: Vec<_> = suite.cases().collect();
    assert_eq!(cases.len(), tags.len());
    let weights: Vec<Weight> = weights.iter().map(|weight| weight.parse().unwrap()).collect();
    points(&cases, is_passed, &weights)
}

#[test]
fn without_weights_all_cases_count_alike() {
    let tags = ["a", "a", "b"];
    assert_eq!(points_for(&tags, &[true, true, true], &[]), 100.0);
    assert_eq!(points_for(&tags, &[true, false, true], &[]), 66.7);
    assert_eq!(points_for(&tags, &[false, false, true], &[]), 33.3);
    assert_eq!(points_for(&tags, &[false, false, false], &[]), 0.0);
}

#[test]
fn cases_that_were_not_asked_earn_nothing() {
    assert_eq!(points_for(&["a"; 4], &[true], &[]), 25.0);
}

#[test]
fn each_weight_is_earned_by_its_share_of_passes() {
    let tags = ["a", "a", "a, b", "a", "b", "c"];
    let is_passed = [true, true, true, false, false, false];
    // 3/4 of 1 and 1/2 of 3 make 2.25 of 4, which is 56.25%.
    assert_eq!(points_for(&tags, &is_passed, &["a=1", "b=3"]), 56.3);
    // The case that has neither tag doesn't count.
    assert_eq!(points_for(&tags, &[true, true, true, true, true, false], &["a=1", "b=3"]), 100.0);
}

#[test]
fn a_failure_never_rounds_to_full_marks() {
    assert_eq!(points_for(&["a", "b"], &[true, false], &["a=9999", "b=1"]), 99.9);
}

#[test]
fn a_weight_is_a_tag_and_a_positive_number() {
    assert_eq!(" rules = 0.5 ".parse::<Weight>().unwrap().tag, "rules");
    assert_eq!("n=1=40".parse::<Weight>().unwrap().tag, "n=1");
    for bad in ["rules", "=40", "rules=", "rules=0", "rules=-1", "rules=NaN", "rules=1e9"] {
        assert!(bad.parse::<Weight>().is_err(), "{bad}");
    }
}

const WRONG: GradeVerdict = GradeVerdict::Failed(Reason::Wrong);

fn grade(name: &str, verdict: GradeVerdict, bytes: u64, points: f64) -> Grade {
    Grade {
        rank: 0,
        language_rank: 0,
        name: name.to_owned(),
        language: "c".to_owned(),
        bytes,
        uncounted_bytes: 0,
        verdict,
        expected: None,
        as_expected: verdict.meets(None),
        passed: 0,
        total: 0,
        points,
        cpu_seconds: None,
        peak_mib: None,
        counterexample: None,
        diagnosis: Diagnosis::default(),
        note: None,
        build_log: None,
    }
}

pub(super) fn grades(submissions: Vec<Grade>) -> Grades {
    let options = ProgramOptions {
        protocol: RequestFormat::Json,
        keep_alive: false,
        timeout: 1.0,
        extended: false,
        variants: false,
        cpu_limit: None,
        memory_limit: None,
        sandbox: false,
        function: false,
    };
    Grades {
        kind: "wall",
        seed: 0,
        seconds: 0.0,
        options,
        fuzz: 0,
        functions: None,
        interrupted: None,
        problems: Vec::new(),
        not_graded: Vec::new(),
        left_out: Vec::new(),
        submissions,
    }
}

#[test]
fn the_accepted_rank_by_bytes_and_the_rest_by_points_and_equals_share_a_rank() {
    let mut grades = grades(vec![
        grade("unbuilt", GradeVerdict::BuildError, 1, 0.0),
        grade("hopeless", WRONG, 1, 0.0),
        grade("half-b", WRONG, 5, 50.0),
        grade("half-a", GradeVerdict::Failed(Reason::Timeout), 9, 50.0),
        grade("over-half", WRONG, 9, 50.1),
        grade("failed-fuzzing", WRONG, 1, 100.0),
        grade("long", GradeVerdict::Accepted, 900, 100.0),
        grade("short-b", GradeVerdict::Accepted, 20, 100.0),
        grade("short-a", GradeVerdict::Accepted, 20, 100.0),
    ]);
    grades.rank();
    let ranks: Vec<_> = grades.submissions.iter().map(|grade| (grade.rank, &*grade.name)).collect();
    assert_eq!(
        ranks,
        [
            (1, "short-a"),
            (1, "short-b"),
            (3, "long"),
            (4, "failed-fuzzing"),
            (5, "over-half"),
            (6, "half-a"),
            (6, "half-b"),
            (8, "hopeless"),
            (9, "unbuilt"),
        ]
    );
}

#[test]
fn each_language_is_ranked_by_the_same_rule_and_uncounted_bytes_play_no_part() {
    let in_perl = |grade: Grade| Grade { language: "perl".to_owned(), ..grade };
    let accepted = |name, bytes| grade(name, GradeVerdict::Accepted, bytes, 100.0);
    let mut grades = grades(vec![
        in_perl(grade("wrong.pl", WRONG, 1, 50.0)),
        accepted("long.c", 30),
        accepted("c.c", 20),
        in_perl(accepted("b.pl", 20)),
        Grade { uncounted_bytes: 500, ..accepted("a.c", 20) },
        in_perl(accepted("short.pl", 10)),
    ]);
    grades.rank();
    let ranks: Vec<_> = grades
        .submissions
        .iter()
        .map(|grade| (&*grade.name, grade.rank, grade.language_rank))
        .collect();
    assert_eq!(
        ranks,
        [
            ("short.pl", 1, 1),
            ("a.c", 2, 1),
            ("b.pl", 2, 2),
            ("c.c", 2, 1),
            ("long.c", 5, 3),
            ("wrong.pl", 6, 3),
        ]
    );
}

#[test]
fn each_verdict_meets_only_its_own_folder() {
    let verdicts = [
        (GradeVerdict::Accepted, "accepted"),
        (WRONG, "wrong_answer"),
        (GradeVerdict::Failed(Reason::Unreadable), "wrong_answer"),
        (GradeVerdict::Failed(Reason::OutputLimit), "wrong_answer"),
        (GradeVerdict::Failed(Reason::Timeout), "time_limit_exceeded"),
        (GradeVerdict::Failed(Reason::Crash), "run_time_error"),
        (GradeVerdict::Failed(Reason::MemoryLimit), "run_time_error"),
    ];
    for folder in ["accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"] {
        let expected = Expected::of_folder(folder);
        for (verdict, own_folder) in verdicts {
            let word = verdict.word();
            assert_eq!(verdict.meets(expected), folder == own_folder, "{word} in {folder}");
        }
        assert!(!GradeVerdict::BuildError.meets(expected));
    }
}

#[test]
fn the_tally_and_the_outcome_follow_what_was_expected() {
    let expected_wrong = |verdict: GradeVerdict| Grade {
        expected: Some(Expected::WrongAnswer),
        as_expected: verdict.meets(Some(Expected::WrongAnswer)),
        ..grade("a", verdict, 1, 0.0)
    };
    let mut grades =
        grades(vec![grade("a", GradeVerdict::Accepted, 1, 100.0), expected_wrong(WRONG)]);
    assert_eq!(grades.tally(), "2 submissions: 1 accepted, 1 failed as expected");
    assert_eq!(grades.outcome(), RunOutcome::Passed);

    grades.submissions.push(expected_wrong(GradeVerdict::Accepted));
    assert_eq!(grades.outcome(), RunOutcome::Failed);

    grades.submissions.push(grade("a", WRONG, 1, 0.0));
    grades.not_graded.push(Omission::new("b", "it is lost".to_owned()));
    assert_eq!(
        grades.tally(),
        "5 submissions: 1 accepted, 1 failed as expected, 1 not as expected, 1 not accepted, 1 not graded"
    );
    assert_eq!(grades.outcome(), RunOutcome::Error);
}
