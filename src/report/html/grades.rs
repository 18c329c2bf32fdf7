//! `grades.html`: a row for each submission.

use std::io::{self, Write};

use rayon::prelude::*;
use serde_json::{Value, json};

use super::{Page, notes, picture, to_json};
use crate::diagnostic::Diagnostic;
use crate::grade::{Grade, Grades, StoredCounterexample};
use crate::puzzle::Kind;
use crate::report::hints;
use crate::text::{printable_lines, shorten, shown};

/// For each of a program's streams, and for its build log.
const MAX_CHARACTERS: usize = 20_000;

pub(in crate::report) fn write(grades: &Grades, out: &mut dyn Write) -> io::Result<()> {
    let interruption = grades
        .interrupted
        .map(|_| "grading was interrupted, so only the finished submissions are listed".to_owned());
    let run = json!({
        "kind": grades.kind,
        // As text, since JavaScript would round a large one.
        "seed": grades.seed.to_string(),
        "seconds": grades.seconds,
        "options": grades.options,
        "fuzz": grades.fuzz,
        "hasUncountedBytes": grades.has_uncounted_bytes(),
        "hasSeveralLanguages": grades.has_several_languages(),
        "problems": notes(interruption.into_iter().chain(grades.errors())),
        "warnings": notes(grades.warnings()),
    });
    let rows = grades.submissions.par_iter().map(|grade| to_json(&row(grade, grades.kind)));
    let page = Page {
        name: "grades",
        outcome: grades.outcome(),
        tally: grades.tally(),
        main: include_str!("grades.html"),
        run: &to_json(&run)?,
        rows: &rows.collect::<io::Result<Vec<_>>>()?,
        scripts: &[include_str!("grades.js")],
    };
    page.write(out)
}

fn row(grade: &Grade, kind: &str) -> Value {
    json!({
        "rank": grade.rank,
        "name": shown(&grade.name, 300),
        "language": shown(&grade.language, 60),
        "languageRank": grade.language_rank,
        "bytes": grade.bytes,
        "uncountedBytes": grade.uncounted_bytes,
        "verdict": grade.verdict,
        "expected": grade.expected,
        "isAsExpected": grade.as_expected,
        "passed": grade.passed,
        "total": grade.total,
        "points": grade.points,
        "cpuSeconds": grade.cpu_seconds,
        "peakMib": grade.peak_mib,
        "counterexample": grade.counterexample.as_ref().map(|found| counterexample(found, kind)),
        "hints": hints::for_diagnosis(&grade.diagnosis),
    "faults": grade.diagnosis.likely_faults,
        "note": grade.note.as_deref().map(|note| shown(note, 1000)),
        "buildLog": lines(grade.build_log.as_deref()),
    })
}

fn counterexample(found: &StoredCounterexample, kind: &str) -> Value {
    let kind = Kind::named(kind).ok_or_else(|| Diagnostic::new("its kind is unknown"));
    let setup = kind.and_then(|kind| (kind.puzzle.restore)(&found.setup));
    json!({
        "name": shown(&found.name, 300),
        "message": shown(&found.message, 1000),
        "picture": picture(setup, found.right_answer.as_ref(), found.answer.as_ref()),
        "input": lines(found.input.as_deref()),
        "stdout": lines(found.stdout.as_deref()),
        "stderr": lines(found.stderr.as_deref()),
    })
}

fn lines(text: Option<&str>) -> Option<String> {
    text.map(|text| printable_lines(&shorten(text, MAX_CHARACTERS)))
}
