//! What `grades.html` and a feedback page both show. None of it tells of another submission.

use serde_json::{Value, json};

use crate::base::diagnostic::Diagnostic;
use crate::base::text::{printable_lines, shown};
use crate::grade::marks::grades::{Example, Grade, Grades};
use crate::grade::marks::points::{Part, WeightedPart};
use crate::grade::reports::notes::{diagnosis_of, hints_for};
use crate::puzzle::Kind;
use crate::report::html::picture;

/// How the submissions were judged.
pub(super) fn conditions(grades: &Grades) -> Value {
    json!({
        "kind": grades.kind,
        // As text, since JavaScript would round a large one.
        "seed": grades.seed.to_string(),
        "options": grades.options,
        "fuzz": grades.fuzz,
        "isAllOrNothing": grades.all_or_nothing,
        "partCount": grades.weights.len(),
    })
}

pub(super) fn own_results(grade: &Grade, kind: &str) -> Value {
    let mut scores = Vec::new();
    for score in &grade.scores {
        let mut shown = weighted_part(&score.of);
        shown["passed"] = score.passed.into();
        shown["total"] = score.total.into();
        shown["points"] = score.points.into();
        scores.push(shown);
    }
    json!({
        "name": shown(&grade.own_name, 300),
        "language": shown(&grade.language, 60),
        "bytes": grade.bytes,
        "uncountedBytes": grade.uncounted_bytes,
        "verdict": grade.verdict,
        "passed": grade.passed,
        "failed": grade.failures.count(),
        "total": grade.total,
        "points": grade.points,
        "scores": scores,
        "cpuSeconds": grade.cpu_seconds,
        "peakMib": grade.peak_mib,
        "examples": Vec::from_iter(grade.examples.iter().map(|one| example(one, kind))),
        "hints": hints_for(grade),
        "diagnosis": diagnosis_of(grade),
        "faults": named_faults(grade, kind),
        "note": grade.note.as_deref().map(|note| shown(note, 1000)),
        "buildLog": grade.build_log.as_deref().map(printable_lines),
    })
}

fn named_faults(grade: &Grade, kind: &str) -> Vec<&'static str> {
    let Some(kind) = Kind::named(kind) else { return Vec::new() };
    grade.diagnosis.singled_out(kind).iter().map(|fault| fault.id.as_str()).collect()
}

pub(super) fn weighted_part(weighted: &WeightedPart) -> Value {
    let (part, title) = match &weighted.part {
        Part::Tag(tag) => ("tag", shown(tag, 100)),
        Part::AllCases => ("cases", "All cases".to_owned()),
        Part::Untagged => ("cases", "Cases with no tag".to_owned()),
        Part::Fuzzing => ("fuzzing", "Fuzzing".to_owned()),
    };
    json!({"part": part, "title": title, "weight": weighted.weight})
}

fn example(Example { found, replay }: &Example, kind: &str) -> Value {
    let kind = Kind::named(kind).ok_or_else(|| Diagnostic::new("its kind is unknown"));
    let setup = kind.and_then(|kind| (kind.puzzle.restore)(&found.setup));
    json!({
        "name": shown(&found.name, 300),
        "message": shown(&found.message, 1000),
        "reason": found.reason,
        "replay": replay.as_deref().map(printable_lines),
        "neverVaries": found.never_varies,
        "picture": picture(setup, found.right_answer.as_ref(), found.answer.as_ref()),
        "input": found.input.as_deref().map(printable_lines),
        "stdout": found.stdout.as_deref().map(printable_lines),
        "stderr": found.stderr.as_deref().map(printable_lines),
    })
}
