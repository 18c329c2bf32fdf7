use super::folder_with;
use crate::grade::hand_ins::expected::Expected;
use crate::grade::hand_ins::omission::Omission;
use crate::grade::marks::failures::Failures;
use crate::grade::marks::grades::{Grade, GradeVerdict, Grades};
use crate::grade::marks::page_name::PageName;
use crate::grade::marks::points::{Rules, Scheme};
use crate::grade::trials::findings::Fuzzing;
use crate::messages::{record, snapshot_messages};
use crate::results::{Diagnosis, ProgramOptions, Reason, RequestFormat, RunOutcome};
use crate::settings::Weight;
use crate::suite::{LoadedSuite, Selection, discover};

const BY_SHARE: Rules<'_> = Rules { weights: &[], is_all_or_nothing: false, has_fuzzing: true };
const ALL_OR_NOTHING: Rules<'_> = Rules { is_all_or_nothing: true, ..BY_SHARE };
const WITHOUT_FUZZING: Rules<'_> = Rules { has_fuzzing: false, ..ALL_OR_NOTHING };

fn points_for(tags: &[&str], is_passed: &[bool], weights: &[&str]) -> f64 {
    scheme_for(tags, weights, BY_SHARE).score(is_passed, Fuzzing::NotRun).0
}

/// For a suite with one case for each item of `tags`.
fn scheme_for(tags: &[&str], weights: &[&str], rules: Rules<'_>) -> Scheme {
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
    Scheme::new(&cases, Rules { weights: &weights, ..rules })
}

#[test]
fn all_or_nothing_gives_each_tag_the_untagged_cases_and_fuzzing_one_share() {
    let tags = ["a", "A, a", "b", ""];
    let scheme = scheme_for(&tags, &[], ALL_OR_NOTHING);
    assert_eq!(scheme.score(&[true; 4], Fuzzing::Passed).0, 100.0);
    assert_eq!(scheme.score(&[true; 4], Fuzzing::Failed).0, 75.0);
    assert_eq!(scheme.score(&[true, false, true, true], Fuzzing::NotRun).0, 50.0);
    assert_eq!(scheme.score(&[true, true, true, false], Fuzzing::NotRun).0, 50.0);
    assert_eq!(scheme.score(&[], Fuzzing::NotRun).0, 0.0);
    assert_eq!(scheme.score(&[], Fuzzing::NotRun).1[0].total, 2);

    let scheme = scheme_for(&tags, &[], WITHOUT_FUZZING);
    assert_eq!(scheme.score(&[true; 4], Fuzzing::NotRun).0, 100.0);
    assert_eq!(scheme.score(&[false, true, true, true], Fuzzing::NotRun).0, 66.7);
}

#[test]
fn fuzzing_weighs_as_much_as_the_average_tag_unless_it_is_named() {
    let weights_for = |tags: &[&str], named: &[&str]| -> Vec<f64> {
        scheme_for(tags, named, ALL_OR_NOTHING).parts().iter().map(|part| part.weight).collect()
    };
    assert_eq!(weights_for(&["a", "b", "c"], &["A=10", "b=30"]), [16.67, 50.0, 33.33, 0.0]);
    assert_eq!(weights_for(&["a", "b"], &["a=10", "b=30", "fuzzing=60"]), [10.0, 30.0, 60.0]);
    // A tag of that name is still a tag.
    assert_eq!(weights_for(&["a", "fuzzing"], &["a=10", "fuzzing=30"]), [16.67, 50.0, 33.33]);
    for rules in [BY_SHARE, WITHOUT_FUZZING] {
        assert!(scheme_for(&["a"], &["fuzzing=1"], rules).problems[0].contains("--all-or-nothing"));
    }
}

#[test]
fn all_or_nothing_never_gives_full_marks_after_a_failure_that_has_no_weight() {
    let scheme = scheme_for(&["a", "b"], &["a=1"], WITHOUT_FUZZING);
    assert_eq!(scheme.score(&[true, false], Fuzzing::NotRun).0, 99.9);
}

#[test]
fn a_row_keeps_few_scores_but_its_points_count_every_tag() {
    let tags: Vec<_> = (0..400).map(|number| format!("t{number:03}")).collect();
    let tags: Vec<_> = tags.iter().map(String::as_str).collect();
    let (points, scores) =
        scheme_for(&tags, &[], WITHOUT_FUZZING).score(&[true; 300], Fuzzing::NotRun);
    assert_eq!((points, scores.len()), (75.0, 200));
}

#[test]
fn page_names_are_plain_short_and_apart_on_any_disk() {
    let long = "𠀀".repeat(300);
    let longer = format!("x{long}");
    let names =
        ["a.py", "A.py", "a/py", "a.py", "../../x", "con.c", "...", "<\"&>#?%", &long, &longer];
    let mut pages = names.map(|name| PageName::of(name, name));
    PageName::keep_apart(pages.iter_mut());
    let mut files = pages.map(|page| page.file_name().to_lowercase()).to_vec();
    for file in &files {
        let stem = file.strip_suffix(".html").unwrap();
        assert!(stem.chars().all(|letter| letter.is_alphanumeric() || letter == '-'), "{file}");
        assert!(!stem.starts_with('-') && file.len() < 255, "{file}");
    }
    files.sort();
    files.dedup();
    assert_eq!(files.len(), names.len());
    assert!(
        PageName::of("Åsa Öst.py", "subs/Åsa Öst.py")
            .to_string()
            .starts_with("feedback/Åsa-Öst-py-")
    );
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
        as_expected: verdict == GradeVerdict::Accepted,
        passed: 0,
        total: 0,
        points,
        way: None,
        cpu_seconds: None,
        peak_mib: None,
        counterexample: None,
        diagnosis: Diagnosis::default(),
        note: None,
        build_log: None,
        feedback: PageName::of(name, name),
        own_name: name.to_owned(),
        examples: Vec::new(),
        scores: Vec::new(),
        failures: Failures::default(),
        may_not_flush: false,
        better_protocol: None,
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
        all_or_nothing: false,
        weights: Vec::new(),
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
fn a_folder_needs_a_failure_and_must_permit_every_one() {
    use Reason::{Crash, MemoryLimit, OutputLimit, Timeout, Unreadable, Wrong};
    let folders =
        ["wrong_answer", "time_limit_exceeded", "run_time_error", "brute_force", "rejected"];
    let rows: [(&[Reason], &[&str]); 7] = [
        (&[], &[]),
        (&[Wrong, Unreadable, OutputLimit], &["wrong_answer", "rejected"]),
        (&[Timeout], &["time_limit_exceeded", "brute_force", "rejected"]),
        (&[Crash, MemoryLimit], &["run_time_error", "brute_force", "rejected"]),
        (&[Timeout, Crash], &["brute_force", "rejected"]),
        (&[Wrong, Crash], &["rejected"]),
        (&[Timeout, Wrong], &["rejected"]),
    ];
    for (reasons, met) in rows {
        for folder in folders {
            let expected = Expected::of_folder(folder).unwrap();
            assert_eq!(expected.is_met_by(reasons), met.contains(&folder), "{reasons:?} {folder}");
        }
    }
    let unbuilt = grade("a", GradeVerdict::BuildError, 1, 0.0);
    assert!(!Grade { expected: Some(Expected::Rejected), ..unbuilt }.meets_expectation());
}

#[test]
fn the_tally_and_the_outcome_follow_what_was_expected() {
    snapshot_messages!();
    let expected_wrong = |verdict: GradeVerdict| Grade {
        expected: Some(Expected::WrongAnswer),
        as_expected: verdict == WRONG,
        ..grade("a", verdict, 1, 0.0)
    };
    let mut grades =
        grades(vec![grade("a", GradeVerdict::Accepted, 1, 100.0), expected_wrong(WRONG)]);
    record(grades.tally());
    assert_eq!(grades.outcome(), RunOutcome::Passed);

    grades.submissions.push(expected_wrong(GradeVerdict::Accepted));
    assert_eq!(grades.outcome(), RunOutcome::Failed);

    grades.submissions.push(grade("a", WRONG, 1, 0.0));
    grades.not_graded.push(Omission::new("b", "it is lost".to_owned()));
    record(grades.tally());
    assert_eq!(grades.outcome(), RunOutcome::Error);
}
