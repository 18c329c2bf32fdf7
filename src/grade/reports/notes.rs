//! What the figures of a row leave unsaid.

use crate::base::text::{counted, shown};
use crate::grade::marks::grades::{Grade, GradeVerdict};
use crate::report::hints;
use crate::results::RequestFormat;

const MAX_CHARACTERS: usize = 700;

/// Each is one printable line.
pub(super) fn notes(grade: &Grade) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(expected) = grade.expected {
        let folder = expected.folder();
        if grade.has_failed_as_expected() {
            notes.push(format!("as its folder `{folder}` expects"));
        } else if !grade.as_expected {
            notes.push(format!("its folder `{folder}` expects {}", expected.description()));
        }
    }
    notes.extend(grade.note.clone());
    if let Some(counterexample) = &grade.counterexample {
        notes.push(format!("on {}", counterexample.name));
        notes.push(counterexample.message.clone());
    }
    notes.extend(other_reasons(grade));
    notes.extend(hints_for(grade));
    notes.extend(diagnosis_of(grade));
    notes.iter().map(|note| shown(note, MAX_CHARACTERS)).collect()
}

pub(super) fn diagnosis_of(grade: &Grade) -> Vec<String> {
    let reasons = grade.failures.by_reason.iter().map(|count| count.reason);
    hints::for_diagnosis(&grade.diagnosis, reasons)
}

/// The notes and the start of any build log, for a table's cell.
pub(super) fn in_one_line(grade: &Grade) -> String {
    let mut notes = notes(grade);
    if let Some(log) = &grade.build_log {
        let words: Vec<_> = log.split_whitespace().collect();
        notes.push(shown(&words.join(" "), MAX_CHARACTERS));
    }
    notes.join("; ")
}

/// The verdict names only the first failure's reason, which could hide a crash on a later case.
pub(super) fn other_reasons(grade: &Grade) -> Vec<String> {
    let mut notes = Vec::new();
    for other in &grade.failures.by_reason {
        if grade.verdict != GradeVerdict::Failed(other.reason) {
            let reason = other.reason.word();
            let first = &other.first;
            let cases = counted(other.count, "case");
            notes.push(format!(
                "also `{reason}` on {cases}, first on {}: {}",
                first.label, first.message
            ));
        }
    }
    notes
}

/// What to try where the way in which a submission was asked may be why it failed.
pub(super) fn hints_for(grade: &Grade) -> Vec<String> {
    let mut hints = Vec::new();
    if grade.may_not_flush {
        hints.push(hints::FLUSH.to_owned());
    }
    if let Some(better) = grade.better_protocol {
        let protocol = match better {
            RequestFormat::Json => "json",
            RequestFormat::Text => "text",
        };
        hints.push(format!(
            "it seems to read the other form of input: it does better with `--protocol {protocol}`"
        ));
    }
    hints
}
