//! `grades.html`: a row for each submission.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::submission::{conditions, own_results, weighted_part};
use crate::base::parallel;
use crate::base::text::shown;
use crate::grade::hand_ins::omission::Omission;
use crate::grade::marks::grades::{Grade, Grades};
use crate::grade::reports::notes::other_reasons;
use crate::report::html::{FILTERS_SCRIPT, Page, needs_script, notes, to_json};

/// How many files that were left out are named.
const MAX_LEFT_OUT: usize = 200;

pub(in crate::grade::reports) fn write(grades: &Grades, out: &mut dyn Write) -> io::Result<()> {
    let mut problems = grades.problems.clone();
    if grades.interrupted.is_some() {
        problems.insert(0, "grading was interrupted, so not every submission is graded".to_owned());
    }
    let mut run = conditions(grades);
    run["seconds"] = grades.seconds.into();
    run["hasUncountedBytes"] = grades.has_uncounted_bytes().into();
    run["hasSeveralLanguages"] = grades.has_several_languages().into();
    run["weights"] = grades.weights.iter().map(weighted_part).collect();
    run["problems"] = notes(problems.iter()).into();
    run["notGraded"] = grades.not_graded.iter().map(omission).collect();
    run["leftOut"] = grades.left_out.iter().take(MAX_LEFT_OUT).map(omission).collect();
    run["leftOutCount"] = grades.left_out.len().into();

    let rows = parallel::map(&grades.submissions, |grade| to_json(&row(grade, grades.kind)));
    let page = Page {
        name: "grades",
        mark: "",
        outcome: grades.outcome(),
        headline: grades.outcome().word(),
        tally: grades.tally(),
        without_script: &needs_script("grades.json"),
        main: include_str!("grades.html"),
        run: &to_json(&run)?,
        rows: &rows.into_iter().collect::<io::Result<Vec<_>>>()?,
        scripts: &[
            FILTERS_SCRIPT,
            include_str!("submission.js"),
            include_str!("grade_rows.js"),
            include_str!("grades.js"),
        ],
    };
    page.write(out)
}

fn row(grade: &Grade, kind: &str) -> Value {
    let mut row = own_results(grade, kind);
    row["name"] = shown(&grade.name, 300).into();
    row["ownName"] = shown(&grade.own_name, 300).into();
    row["rank"] = grade.rank.into();
    row["languageRank"] = grade.language_rank.into();
    row["isAsExpected"] = grade.as_expected.into();
    row["expected"] = match grade.expected {
        // An accepted program in `accepted` is nothing to remark on.
        Some(expected) if !grade.as_expected || grade.has_failed_as_expected() => {
            json!({"folder": expected.folder(), "what": expected.description()})
        }
        _ => Value::Null,
    };
    row["otherReasons"] = other_reasons(grade).iter().map(|note| shown(note, 1000)).collect();
    row["feedback"] = grade.feedback.to_string().into();
    row
}

fn omission(Omission { name, reason, .. }: &Omission) -> Value {
    json!({"name": shown(name, 300), "reason": shown(reason, 1000)})
}
