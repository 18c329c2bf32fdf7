//! From what a trial found to a submission's row.

use super::builds::FileNames;
use super::findings::{EarlyStop, Findings, Fuzzing};
use super::points::points;
use super::results::{Grade, GradeVerdict, StoredCounterexample};
use super::submission::Submission;
use super::{Grader, Grades};
use crate::judge::Outcome;
use crate::results::Diagnosis;
use crate::suite::SuiteCase;
use crate::text::counted;

pub(super) struct Marker<'m> {
    pub(super) grader: &'m Grader<'m>,
    pub(super) cases: &'m [SuiteCase<'m>],
}

impl Marker<'_> {
    /// With no submissions yet. Its problems are those of the way in which points are given.
    pub(super) fn empty_grades(&self) -> Grades {
        let grader = self.grader;
        let mut problems = Vec::new();
        for weight in grader.weights {
            if !self.cases.iter().any(|case| case.entry.has_tag(&weight.tag)) {
                let tag = crate::text::quoted(&weight.tag);
                problems
                    .push(format!("`--points` names the tag {tag}, which no case to be asked has"));
            }
        }
        Grades {
            kind: grader.kind.name(),
            seed: grader.seed,
            seconds: 0.0,
            options: grader.options,
            fuzz: grader.fuzz,
            functions: grader.function.map(ToString::to_string),
            interrupted: None,
            problems,
            not_graded: Vec::new(),
            left_out: Vec::new(),
            submissions: Vec::new(),
        }
    }

    pub(super) fn build_error(&self, submission: &Submission, log: String) -> Grade {
        Grade {
            build_log: Some(log),
            note: submission.encoding_note.clone(),
            ..self.blank(submission)
        }
    }

    pub(super) fn mark(
        &self,
        submission: &Submission,
        findings: Findings,
        names: &FileNames,
    ) -> Grade {
        let mut grade = self.blank(submission);
        let is_passed: Vec<_> = findings
            .outcomes
            .iter()
            .map(|outcome| outcome.as_ref().is_some_and(Outcome::is_pass))
            .collect();
        grade.passed = is_passed.iter().filter(|&&is_passed| is_passed).count();
        grade.points = points(self.cases, &is_passed, self.grader.weights);
        grade.note = note(&findings);
        if let Some(usage) = findings.usage {
            grade.cpu_seconds = Some(usage.cpu_seconds);
            grade.peak_mib = Some(usage.peak_mib);
        }
        grade.verdict = match &findings.counterexample {
            None => GradeVerdict::Accepted,
            Some(found) => {
                let mut stored = StoredCounterexample::new(found, self.grader.seed);
                stored.stderr = stored.stderr.map(|stderr| names.restore(&stderr));
                grade.counterexample = Some(stored);
                GradeVerdict::Failed(found.failure.reason)
            }
        };
        if findings.counterexample.is_some() {
            grade.note = submission.with_encoding_note(grade.note);
        }
        grade.diagnosis = findings.diagnosis;
        grade.as_expected = grade.verdict.meets(grade.expected);
        grade
    }

    fn blank(&self, submission: &Submission) -> Grade {
        Grade {
            rank: 0,
            language_rank: 0,
            name: submission.name.clone(),
            language: submission.language.name.clone(),
            bytes: submission.bytes.counted,
            uncounted_bytes: submission.bytes.uncounted,
            // Nothing is accepted by default.
            verdict: GradeVerdict::BuildError,
            expected: submission.expected,
            as_expected: false,
            passed: 0,
            total: self.cases.len(),
            points: 0.0,
            cpu_seconds: None,
            peak_mib: None,
            counterexample: None,
            diagnosis: Diagnosis::default(),
            note: None,
            build_log: None,
        }
    }
}

fn note(findings: &Findings) -> Option<String> {
    let why = match findings.stop {
        Some(EarlyStop::OverLimits) => "it kept going over a limit",
        Some(EarlyStop::NoAnswers) => "it gave no answer that could be read",
        None if findings.fuzzing == Fuzzing::Failed => {
            return Some("it passed every case, and then failed in fuzzing".to_owned());
        }
        None => return None,
    };
    let not_asked = findings.outcomes.iter().filter(|outcome| outcome.is_none()).count();
    Some(format!("stopped early, as {why}; {} not asked", counted(not_asked, "case")))
}
