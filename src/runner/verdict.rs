//! The status of one entry.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use super::solver::Judgement;
use super::{Control, Run, Solver};
use crate::data::Json;
use crate::puzzle::Solved;
use crate::report::{CaseResult, Details, Position, Status};
use crate::suite::{Body, Case, CaseFile, Entry, Identity, Located};

/// Rounded to the microsecond, to keep reports short.
pub(super) fn seconds_since(start: Instant) -> f64 {
    start.elapsed().as_micros() as f64 / 1e6
}

/// `entry` as an error.
pub(crate) fn entry_error(file: &CaseFile, entry: &Entry, diagnostic: &Located) -> CaseResult {
    let mut result = blank_result(file, entry, entry.name.clone());
    result.set_error(diagnostic);
    result
}

fn blank_result(file: &CaseFile, entry: &Entry, name: String) -> CaseResult {
    CaseResult {
        file: Arc::clone(&file.shown),
        line: entry.line,
        name,
        kind: entry.kind.map(|kind| kind.name().into()),
        // Nothing passes by default.
        status: Status::Error,
        reason: None,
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

    fn set_error(&mut self, diagnostic: &Located) {
        self.set(Status::Error, diagnostic.message());
        let Located { help, position, excerpt, .. } = diagnostic;
        let at = position.map(|(line, column)| Position { line, column });
        *self.details() =
            Details { at, help: help.clone(), text: excerpt.clone(), ..Details::default() };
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
    pub(super) fn would_evaluate(&self, entry: &Entry) -> bool {
        entry.case().is_some_and(|case| self.reason_to_skip(case).is_none())
    }

    pub(super) fn result(&self, file: &CaseFile, mut entry: Entry) -> CaseResult {
        let started = Instant::now();
        let name = std::mem::take(&mut entry.name);
        let mut result = blank_result(file, &entry, name);
        match &entry.body {
            Body::BrokenCase(diagnostic) | Body::BrokenFile(diagnostic) => {
                result.set_error(diagnostic)
            }
            Body::Case(case) => {
                let setup = case.task.setup().to_json();
                let identity = Identity::new(&result.name, &setup);
                result.setup = Some(setup);
                self.evaluate(case, identity, &mut result);
            }
        }
        result.seconds = seconds_since(started);
        result
    }

    fn reason_to_skip(&self, case: &Case) -> Option<String> {
        let is_published_only = self.run.solver.is_some_and(|solver| !solver.options.extended);
        let beyond = || is_published_only.then(|| case.task.beyond_puzzle()).flatten();
        case.skip.clone().or_else(|| beyond().map(CaseResult::beyond_puzzle_message))
    }

    fn reason_to_stop(&self) -> Option<&'static str> {
        if self.control.signal().is_some() {
            Some("not reached, as the run was interrupted")
        } else if self.run.solver.is_some_and(|solver| solver.breakdown().is_some()) {
            Some("not reached, as the program couldn't be run")
        } else {
            let is_spent =
                self.run.max_fail.is_some_and(|most| self.control.red.load(Relaxed) >= most);
            is_spent.then_some("not reached, as `--max-fail` stopped the run")
        }
    }

    fn evaluate(&self, case: &Case, identity: Identity, result: &mut CaseResult) {
        if let Some(reason) = self.reason_to_skip(case) {
            return result.set(Status::Skip, reason);
        }
        if let (None, Some(diagnostic)) = (self.run.solver, &case.missing_expect) {
            return result.set_error(diagnostic);
        }
        if let Some(reason) = self.reason_to_stop() {
            return result.set(Status::Cancelled, reason);
        }
        let solved = match case.task.solve() {
            Ok(solved) => solved,
            Err(undecided) => return result.set(Status::Error, undecided.to_string()),
        };
        match self.run.solver {
            Some(solver) => self.judge_program(solver, case, &*solved, identity, result),
            None => {
                result.answer = Some(solved.answer(identity.draw(self.run.seed)).to_json());
                judge_expectation(case, &*solved, result);
            }
        }
        if self.run.explain {
            result.details().working = Some(solved.working(identity.draw(self.run.seed)));
        }
    }

    fn judge_program(
        &self,
        solver: &Solver,
        case: &Case,
        solved: &dyn Solved,
        identity: Identity,
        result: &mut CaseResult,
    ) {
        let rng = || identity.draw(self.run.seed);
        match solver.judge(&*case.task, solved, rng(), self.control) {
            Some(judgement) => result.set_judgement(judgement, || solved.answer(rng()).to_json()),
            None => result.set(Status::Cancelled, self.reason_to_stop().unwrap_or("not finished")),
        }
    }
}

impl CaseResult {
    fn set_judgement(&mut self, judgement: Judgement, right_answer: impl FnOnce() -> Json) {
        self.answer = judgement.answer.map(|answer| answer.to_json());
        let Some(failure) = judgement.failure else {
            self.status = Status::Pass;
            return;
        };
        self.set(Status::Fail, failure.message);
        self.reason = Some(failure.reason);
        self.details =
            Some(Box::new(Details { right_answer: Some(right_answer()), ..failure.details }));
    }
}

fn judge_expectation(case: &Case, solved: &dyn Solved, result: &mut CaseResult) {
    match (solved.check_expect(), &case.xfail) {
        (None, _) => result.set(Status::Error, "this case has no `expect`"),
        (Some(Ok(())), None) => result.status = Status::Pass,
        (Some(Ok(())), Some(reason)) => {
            result.set(
                Status::Fail,
                format!("it passes, but is marked `xfail` ({reason}); remove the mark"),
            );
        }
        (Some(Err(mismatch)), xfail) => {
            result.details().expect = case.task.expect().map(|expect| expect.to_json());
            if let Some(reason) = xfail {
                result.set(Status::Xfail, reason.as_str());
                result.details().text = Some(mismatch.message);
            } else {
                result.set(Status::Fail, mismatch.message);
                result.details().text = mismatch.detail;
            }
        }
    }
}
