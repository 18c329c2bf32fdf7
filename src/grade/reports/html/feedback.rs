//! One submission's page, which is sent to its author and so has nothing of any other.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::plain_feedback::plain_feedback;
use super::submission::{conditions, own_results};
use crate::base::text::{counted, grouped, printable};
use crate::grade::marks::failures::FailedCase;
use crate::grade::marks::grades::{Grade, GradeVerdict, Grades};
use crate::report::html::{Page, to_json};
use crate::results::RunOutcome;

/// What the page with this file name has near its start.
pub(in crate::grade::reports) fn mark(file_name: &str) -> String {
    format!("<meta name=\"holmgang-feedback\" content=\"{file_name}\">")
}

pub(in crate::grade::reports) fn write(
    grade: &Grade,
    grades: &Grades,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut row = own_results(grade, grades.kind);
    row["reasons"] = failures_by_reason(grade).into();
    let is_accepted = grade.verdict == GradeVerdict::Accepted;
    let cases = counted(grade.total, "case");
    let page = Page {
        name: "feedback",
        mark: &mark(&grade.feedback.file_name()),
        outcome: if is_accepted { RunOutcome::Passed } else { RunOutcome::Failed },
        headline: &grade.verdict.word().replace('_', " "),
        tally: format!(
            "{} of 100 points, {} of {cases} passed",
            grade.points,
            grouped(grade.passed)
        ),
        without_script: &plain_feedback(grade),
        main: include_str!("feedback.html"),
        run: &to_json(&conditions(grades))?,
        rows: &[to_json(&row)?],
        scripts: &[include_str!("submission.js"), include_str!("feedback.js")],
    };
    page.write(out)
}

fn failures_by_reason(grade: &Grade) -> Vec<Value> {
    let mut reasons = Vec::new();
    for group in &grade.failures.by_reason {
        let listed = grade.failures.listed.iter().filter(|case| case.reason == group.reason);
        let mut cases: Vec<_> = listed.map(failed_case).collect();
        if cases.is_empty() {
            cases.push(failed_case(&group.first));
        }
        reasons.push(json!({"reason": group.reason, "count": group.count, "cases": cases}));
    }
    reasons
}

fn failed_case(case: &FailedCase) -> Value {
    json!({
        "name": printable(&case.name),
        "label": printable(&case.label),
        "message": printable(&case.message),
    })
}
