//! From what a trial found to a submission's row.

use super::failures::{Failures, MAX_MESSAGE_CHARACTERS};
use super::grades::{Example, Grade, GradeVerdict, Grades};
use super::page_name::PageName;
use super::points::{Rules, Scheme};
use crate::base::data::Data;
use crate::base::text::{counted, shorten};
use crate::grade::builds::file_names::FileNames;
use crate::grade::conditions::Conditions;
use crate::grade::hand_ins::submission::{ByHand, Submission};
use crate::grade::trials::findings::{EarlyStop, Findings, Fuzzing};
use crate::grade::trials::ways::Way;
use crate::judge::{Counterexample, Outcome, StoredCounterexample};
use crate::results::{Diagnosis, ProgramOptions, Reason};
use crate::suite::SuiteCase;

/// For a build log, and a counterexample's input and standard error. Its `stdout` is short already.
const MAX_TEXT_CHARACTERS: usize = 20_000;
/// A counterexample's answer that is longer as JSON is left out.
const MAX_ANSWER_BYTES: usize = 100_000;

pub(crate) struct Marker<'m> {
    conditions: &'m Conditions<'m>,
    cases: &'m [SuiteCase<'m>],
    scheme: Scheme,
}

impl<'m> Marker<'m> {
    pub(crate) fn new(conditions: &'m Conditions<'m>, cases: &'m [SuiteCase<'m>]) -> Self {
        let rules = Rules {
            weights: conditions.weights,
            is_all_or_nothing: conditions.is_all_or_nothing,
            has_fuzzing: conditions.fuzz > 0,
        };
        Self { conditions, cases, scheme: Scheme::new(cases, rules) }
    }

    /// With no submissions yet. Its problems are those of the way in which points are given.
    pub(crate) fn empty_grades(&self) -> Grades {
        let conditions = self.conditions;
        Grades {
            kind: conditions.kind.name(),
            seed: conditions.seed,
            seconds: 0.0,
            options: conditions.options,
            fuzz: conditions.fuzz,
            all_or_nothing: conditions.is_all_or_nothing,
            weights: self.scheme.parts(),
            functions: conditions.function.map(ToString::to_string),
            interrupted: None,
            problems: self.scheme.problems.clone(),
            not_graded: Vec::new(),
            left_out: Vec::new(),
            submissions: Vec::new(),
        }
    }

    pub(crate) fn build_error(&self, submission: &Submission, log: String) -> Grade {
        let (points, scores) = self.scheme.score(&[], Fuzzing::NotRun);
        let build_log = Some(shortened(log, MAX_TEXT_CHARACTERS));
        let note = submission.failure_note.clone();
        Grade { points, scores, build_log, note, ..self.blank(submission) }
    }

    pub(crate) fn mark(
        &self,
        submission: &Submission,
        findings: Findings,
        way: Way,
        names: &FileNames,
    ) -> Grade {
        let mut grade = self.blank(submission);
        let is_passed: Vec<_> = findings
            .outcomes
            .iter()
            .map(|outcome| outcome.as_ref().is_some_and(Outcome::is_pass))
            .collect();
        grade.passed = is_passed.iter().filter(|&&is_passed| is_passed).count();
        (grade.points, grade.scores) = self.scheme.score(&is_passed, findings.fuzzing);
        grade.failures = Failures::among(self.cases, &findings.outcomes, names);
        grade.way = Some(way);
        grade.may_not_flush = way == Way::KeepAlive && is_first_a_timeout(&findings);
        grade.better_protocol = findings.better_protocol;
        grade.note = note(&findings);
        if let Some(usage) = findings.usage {
            grade.cpu_seconds = Some(usage.cpu_seconds);
            grade.peak_mib = Some(usage.peak_mib);
        }
        grade.verdict = match &findings.counterexample {
            None => GradeVerdict::Accepted,
            Some(found) => {
                grade.counterexample = Some(self.stored(found, names));
                GradeVerdict::Failed(found.failure.reason)
            }
        };
        let function = if way == Way::Function { self.conditions.function } else { None };
        let by_hand = submission.start_by_hand(function);
        for found in findings.counterexample.iter().chain(&self.other_failures(&findings)) {
            let replay = by_hand.as_ref().and_then(|start| self.replay(found, start));
            grade.examples.push(Example { found: self.stored(found, names), replay });
        }
        if findings.counterexample.is_some() {
            grade.note = submission.with_failure_note(grade.note);
        }
        grade.diagnosis = findings.diagnosis;
        grade.as_expected = grade.meets_expectation();
        grade
    }

    /// The first failure of each reason but the counterexample's.
    fn other_failures(&self, findings: &Findings) -> Vec<Counterexample> {
        let mut reasons =
            Vec::from_iter(findings.counterexample.iter().map(|found| found.failure.reason));
        let mut others = Vec::new();
        for (case, outcome) in self.cases.iter().zip(&findings.outcomes) {
            if let Some(outcome) = outcome
                && let Some(failure) = outcome.failure()
                && !reasons.contains(&failure.reason)
            {
                reasons.push(failure.reason);
                others.extend(Counterexample::copied_from(&*case.case.setup, outcome));
            }
        }
        others
    }

    /// `None` if the command would be too long to use.
    fn replay(&self, found: &Counterexample, start: &ByHand) -> Option<String> {
        let (input, command) = match start {
            ByHand::Program(command) => (found.failure.details.input.clone()?, command.clone()),
            ByHand::Function(function) => {
                let case = Data::Map(vec![(found.setup.kind().name(), found.setup.write())]);
                let mut command = format!("holmgang run - --function {function} --report none");
                let ProgramOptions { extended, variants, .. } = self.conditions.options;
                for (is_given, flag) in [(extended, " --extended"), (variants, " --variants")] {
                    if is_given {
                        command += flag;
                    }
                }
                (case.to_json().get().to_owned(), command)
            }
        };
        if input.len() > MAX_TEXT_CHARACTERS {
            return None;
        }
        Some(format!("echo '{}' | {command}", input.replace('\'', r"'\''")))
    }

    /// With the author's names for the files, and a bound on all that the program decides.
    fn stored(&self, found: &Counterexample, names: &FileNames) -> StoredCounterexample {
        let whole = StoredCounterexample::new(found, self.conditions.seed);
        let stream = |text: String| shortened(text, MAX_TEXT_CHARACTERS);
        StoredCounterexample {
            answer: whole.answer.filter(|answer| answer.get().len() <= MAX_ANSWER_BYTES),
            message: shortened(names.restore(&whole.message), MAX_MESSAGE_CHARACTERS),
            input: whole.input.map(stream),
            stderr: whole.stderr.map(|stderr| stream(names.restore(&stderr))),
            ..whole
        }
    }

    fn blank(&self, submission: &Submission) -> Grade {
        Grade {
            rank: 0,
            language_rank: 0,
            name: submission.name.clone(),
            own_name: submission.own_name.clone(),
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
            way: None,
            cpu_seconds: None,
            peak_mib: None,
            counterexample: None,
            examples: Vec::new(),
            diagnosis: Diagnosis::default(),
            note: None,
            build_log: None,
            feedback: PageName::of(&submission.own_name, &submission.name),
            scores: Vec::new(),
            failures: Failures::default(),
            may_not_flush: false,
            better_protocol: None,
        }
    }
}

fn shortened(text: String, most: usize) -> String {
    shorten(&text, most).into_owned()
}

fn is_first_a_timeout(findings: &Findings) -> bool {
    let first_failure = findings.outcomes.iter().flatten().next().and_then(Outcome::failure);
    first_failure.is_some_and(|failure| failure.reason == Reason::Timeout)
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
