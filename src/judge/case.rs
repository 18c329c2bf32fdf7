//! The result of one entry.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use super::contestant::Question;
use super::{Contestant, Control, Failure, Run};
use crate::results::{CaseResult, Details, Position, Status};
use crate::suite::{Body, Case, CaseFile, Entry, Identity, LoadedSuite, Located};

/// Rounded to the microsecond, to keep reports short.
pub(super) fn seconds_since(start: Instant) -> f64 {
    start.elapsed().as_micros() as f64 / 1e6
}

/// `entry` as an error.
pub(crate) fn entry_error(file: &CaseFile, entry: &Entry, error: &Located) -> CaseResult {
    let mut result = blank_result(file, entry);
    result.set_error(error);
    result
}

/// What a run would report as an error before it evaluates anything.
pub(crate) fn load_errors(suite: &LoadedSuite, needs_expect: bool) -> Vec<CaseResult> {
    let error = |(file, entry): (&CaseFile, &Entry)| {
        let case = entry.case().filter(|case| needs_expect && case.skip.is_none());
        let error = entry.error().or(case.and_then(|case| case.missing_expect.as_deref()))?;
        Some(entry_error(file, entry, error))
    };
    suite.entries().filter_map(error).collect()
}

fn blank_result(file: &CaseFile, entry: &Entry) -> CaseResult {
    CaseResult {
        file: Arc::clone(&file.shown),
        line: entry.line,
        name: entry.name.clone(),
        kind: entry.kind.map(|kind| kind.name().into()),
        // Nothing passes by default.
        status: Status::Error,
        reason: None,
        change: None,
        message: None,
        answer: None,
        setup: None,
        tags: Arc::clone(&entry.tags),
        index: entry.index,
        seconds: 0.0,
        details: None,
    }
}

impl CaseResult {
    fn set(&mut self, status: Status, message: impl Into<Box<str>>) {
        (self.status, self.message) = (status, Some(message.into()));
    }

    fn set_error(&mut self, error: &Located) {
        self.set(Status::Error, error.message());
        let at = error.position.map(|(line, column)| Position { line, column });
        *self.details() = Details {
            at,
            help: error.help.clone(),
            text: error.excerpt.clone(),
            ..Details::default()
        };
    }

    /// A program's failure. If the case has failed already, the message gains this one.
    pub(super) fn set_failure(&mut self, Failure { reason, message, mut details }: Failure) {
        if let (Status::Fail, Some(first)) = (self.status, &self.message) {
            return self.set(Status::Fail, format!("{first}; also, {message}"));
        }
        self.set(Status::Fail, message);
        if let Some(old) = self.details.take() {
            (details.description, details.working) = (old.description, old.working);
        }
        (self.reason, self.details) = (Some(reason), Some(details));
    }

    fn details(&mut self) -> &mut Details {
        self.details.get_or_insert_default()
    }
}

pub(super) struct Judge<'j> {
    pub(super) run: &'j Run<'j>,
    pub(super) control: &'j Control,
}

impl Judge<'_> {
    pub(super) fn result(&self, file: &CaseFile, entry: &Entry, ticket: u64) -> CaseResult {
        let started = Instant::now();
        let mut result = blank_result(file, entry);
        match &entry.body {
            Body::BrokenCase(error) | Body::BrokenFile(error) => result.set_error(error),
            Body::Case(case) => {
                let setup = case.setup.write().to_json();
                let identity = Identity::new(&result.name, &setup);
                result.setup = Some(setup);
                self.evaluate(case, identity, ticket, &mut result);
                if let Some(description) = &case.description {
                    result.details().description = Some(description.clone());
                }
            }
        }
        result.seconds = seconds_since(started);
        result
    }

    pub(super) fn reason_to_skip(&self, case: &Case) -> Option<String> {
        case.skip.clone().or_else(|| {
            let (exclusion, feature) = self.run.contestant.scope().excludes(&*case.setup)?;
            Some(format!(
                "{} ({feature}); `{}` includes it",
                exclusion.description(),
                exclusion.flag()
            ))
        })
    }

    fn reason_to_stop(&self) -> Option<&'static str> {
        if self.control.signal().is_some() {
            Some("not reached, as the run was interrupted")
        } else if self.run.contestant.is_halted(self.control) {
            Some("not reached, as the program couldn't be run")
        } else {
            let is_spent =
                self.run.max_fail.is_some_and(|max| self.control.failures.load(Relaxed) >= max);
            is_spent.then_some("not reached, as `--max-fail` stopped the run")
        }
    }

    fn evaluate(&self, case: &Case, identity: Identity, ticket: u64, result: &mut CaseResult) {
        let (contestant, rng) = (self.run.contestant, || identity.rng(self.run.seed));
        let is_engine = matches!(contestant, Contestant::Engine);
        if let Some(reason) = self.reason_to_skip(case) {
            return result.set(Status::Skip, reason);
        }
        if let Some(error) = case.missing_expect.as_ref().filter(|_| is_engine) {
            return result.set_error(error);
        }
        if let Some(reason) = self.reason_to_stop() {
            return result.set(Status::Cancelled, reason);
        }
        let solution = match case.setup.solve() {
            Ok(solution) => solution,
            Err(undecided) => return result.set(Status::Error, undecided.to_string()),
        };
        let question = Question {
            setup: &*case.setup,
            solution: &*solution,
            expect: case.expect.as_ref(),
            rng: rng(),
            ticket,
        };
        let Some(verdict) = contestant.ask(question, self.control) else {
            return result.set(Status::Cancelled, self.reason_to_stop().unwrap_or("not finished"));
        };
        result.answer = verdict.answer.map(|answer| answer.write().to_json());
        match verdict.failure {
            failure if is_engine => set_expectation_status(case, failure, result),
            None => result.status = Status::Pass,
            Some(mut failure) => {
                failure.details.right_answer = Some(solution.pick(rng()).write().to_json());
                result.set_failure(failure);
            }
        }
        if self.run.explain {
            result.details().working = Some(case.setup.working(&*solution.pick(rng())));
        }
    }
}

fn set_expectation_status(case: &Case, failure: Option<Failure>, result: &mut CaseResult) {
    match (failure, &case.xfail) {
        (None, None) => result.status = Status::Pass,
        (None, Some(reason)) => {
            result.set(
                Status::Fail,
                format!("it passes, but is marked `xfail` ({reason}); remove the mark"),
            );
        }
        (Some(Failure { message, details, .. }), xfail) => {
            result.details = Some(details);
            result.details().expect =
                case.expect.as_ref().map(|expect| expect.answer.write().to_json());
            if let Some(reason) = xfail {
                result.set(Status::Xfail, reason.as_str());
                result.details().text = Some(message);
            } else {
                result.set(Status::Fail, message);
            }
        }
    }
}
