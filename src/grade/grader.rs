//! Each submission in turn: build it, and put it on trial.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use rayon::prelude::*;

use super::build::{Build, Builder, HostError, Tool};
use super::points::Weight;
use super::results::{Grade, GradeVerdict, Grades, Omission};
use super::submission::{Submission, Submissions};
use super::trial::Trial;
use crate::atomic::ScratchFolder;
use crate::control::Control;
use crate::process::{LimitsUnsupported, Sandbox};
use crate::puzzle::Kind;
use crate::results::Diagnosis;
use crate::results::ProgramOptions;
use crate::solver::{Function, FunctionError, FunctionName, Program, Request, Solver};
use crate::suite::{Identity, LoadedSuite, SuiteCase};
use crate::text::quoted;

pub(crate) struct Grader<'g> {
    pub(crate) kind: Kind,
    pub(crate) seed: u64,
    pub(crate) fuzz: usize,
    pub(crate) options: ProgramOptions,
    pub(crate) function: Option<&'g FunctionName>,
    pub(crate) weights: &'g [Weight],
    pub(crate) sandbox: Option<&'g Sandbox>,
    pub(crate) control: &'g Control,
}

/// Why a submission has no grade. None of these is a verdict on it.
#[derive(Debug, thiserror::Error)]
enum NotGraded {
    #[error("grading was interrupted")]
    Interrupted,
    #[error(transparent)]
    Host(#[from] HostError),
    #[error(transparent)]
    Limits(#[from] LimitsUnsupported),
    /// The solver's own account, which doesn't outlive it.
    #[error("{0}")]
    CannotRun(String),
}

/// The tools of each language, by its name.
type Toolchains<'t> = BTreeMap<&'t str, Result<Vec<Tool>, HostError>>;

impl Grader<'_> {
    /// With any of `problems`, nothing is graded.
    pub(crate) fn grade(
        &self,
        submissions: Submissions,
        suite: &LoadedSuite,
        problems: Vec<String>,
    ) -> Grades {
        let started = Instant::now();
        let mut cases: Vec<_> = suite.cases_within(self.options.scope()).collect();
        // Smallest first, so that the first failure is the one to show.
        cases.sort_by_cached_key(|case| case.case.setup.size());
        let mut grades = Grades {
            kind: self.kind.name(),
            seed: self.seed,
            seconds: 0.0,
            options: self.options,
            fuzz: self.fuzz,
            functions: self.function.map(ToString::to_string),
            interrupted: None,
            problems,
            not_graded: submissions.not_graded,
            left_out: submissions.left_out,
            submissions: Vec::new(),
        };
        grades.problems.extend(self.check(&cases));
        if submissions.found.is_empty() && grades.not_graded.is_empty() {
            grades.problems.push("no submission was found".to_owned());
        }
        if grades.problems.is_empty() {
            match ScratchFolder::new() {
                Ok(scratch) => {
                    self.grade_each(&submissions.found, &cases, scratch.path(), &mut grades)
                }
                Err(error) => grades
                    .problems
                    .push(format!("there is no temporary folder to build in: {error}")),
            }
        }
        grades.seconds = started.elapsed().as_millis() as f64 / 1e3;
        grades.interrupted = self.control.signal();
        grades.rank();
        grades
    }

    /// What would make any grade on these cases unfair.
    fn check(&self, cases: &[SuiteCase<'_>]) -> Vec<String> {
        let mut problems = Vec::new();
        for weight in self.weights {
            if !cases.iter().any(|case| case.entry.has_tag(&weight.tag)) {
                let tag = quoted(&weight.tag);
                problems
                    .push(format!("`--points` names the tag {tag}, which no case to be asked has"));
            }
        }
        if cases.is_empty() {
            problems.push(format!("there is no {} case to ask", self.kind.name()));
        }
        problems.par_extend(cases.par_iter().filter_map(|SuiteCase { file, entry, case }| {
            let undecided = case.setup.solve().err()?;
            Some(format!("{}:{}: {undecided}", file.shown, entry.line))
        }));
        problems
    }

    fn grade_each(
        &self,
        submissions: &[Submission],
        cases: &[SuiteCase<'_>],
        scratch: &Path,
        grades: &mut Grades,
    ) {
        self.control.work.store(submissions.len() as u64, Relaxed);
        let toolchains = self.toolchains(submissions, scratch);
        let request = |&case| {
            let SuiteCase { entry, case: own, .. } = case;
            Request::of_case(case, Identity::of(&entry.name, &*own.setup), self.seed)
        };
        let requests: Vec<_> = cases.iter().map(request).collect();

        // A few are built at a time, so that the first rows are done early.
        let numbered: Vec<_> = submissions.iter().enumerate().collect();
        for group in numbered.chunks(rayon::current_num_threads()) {
            let build = |&(number, submission): &(usize, &Submission)| {
                self.build(submission, &toolchains, &scratch.join(number.to_string()))
            };
            let builds: Vec<_> = group.par_iter().map(build).collect();
            for ((_, submission), build) in group.iter().zip(builds) {
                match build.and_then(|build| self.judge(submission, build, cases, &requests)) {
                    Ok(grade) => grades.submissions.push(grade),
                    Err(reason) => {
                        grades.not_graded.push(Omission::new(&submission.name, reason.to_string()))
                    }
                }
                self.control.work_done.fetch_add(1, Relaxed);
            }
        }
    }

    fn builder(&self) -> Builder<'_> {
        Builder {
            sandbox: self.sandbox,
            options: self.options,
            function: self.function,
            control: self.control,
        }
    }

    fn toolchains<'s>(&self, submissions: &'s [Submission], scratch: &Path) -> Toolchains<'s> {
        let one_of_each: BTreeMap<_, _> =
            submissions.iter().map(|submission| (&*submission.language.name, submission)).collect();
        let tools = |(name, submission)| (name, self.builder().tools(submission, scratch));
        one_of_each.into_par_iter().map(tools).collect()
    }

    fn build(
        &self,
        submission: &Submission,
        toolchains: &Toolchains<'_>,
        folder: &Path,
    ) -> Result<Build, NotGraded> {
        self.check_not_interrupted()?;
        let tools = toolchains[&*submission.language.name].as_ref().map_err(HostError::clone)?;
        let build = self.builder().build(submission, tools, folder);
        self.check_not_interrupted()?;
        Ok(build?)
    }

    fn judge(
        &self,
        submission: &Submission,
        build: Build,
        cases: &[SuiteCase<'_>],
        requests: &[Request<'_>],
    ) -> Result<Grade, NotGraded> {
        self.check_not_interrupted()?;
        let mut grade = Grade {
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
            total: cases.len(),
            points: 0.0,
            cpu_seconds: None,
            peak_mib: None,
            counterexample: None,
            diagnosis: Diagnosis::default(),
            note: None,
            build_log: None,
        };
        match build {
            Build::Failed(log) => grade.build_log = Some(log),
            Build::Ready(launch) => {
                let program = Program::new(&submission.name, launch, self.options)?;
                grade = self.try_out(&program, grade, cases, requests)?;
            }
            Build::Function(launch) => {
                let function = Function::new(&launch, self.options.for_function(), self.sandbox)?;
                let tried = self.try_out(&function, grade.clone(), cases, requests);
                match function.error() {
                    // To a function, this is what a compiler's error is to a program.
                    Some(flaw @ FunctionError::Flawed { .. }) => {
                        self.check_not_interrupted()?;
                        grade.build_log = Some(flaw.to_string());
                    }
                    _ => grade = tried?,
                }
            }
        }
        grade.as_expected = grade.verdict.meets(grade.expected);
        Ok(grade)
    }

    fn try_out(
        &self,
        solver: &dyn Solver,
        mut grade: Grade,
        cases: &[SuiteCase<'_>],
        requests: &[Request<'_>],
    ) -> Result<Grade, NotGraded> {
        Trial { grader: self, solver, cases, requests }.run(&mut grade);
        // A trial that was halted has not seen every answer, so its verdict is void.
        self.check_not_interrupted()?;
        match solver.fatal_error() {
            Some(error) => Err(NotGraded::CannotRun(error.to_string())),
            None => Ok(grade),
        }
    }

    fn check_not_interrupted(&self) -> Result<(), NotGraded> {
        if self.control.is_interrupted() {
            return Err(NotGraded::Interrupted);
        }
        Ok(())
    }
}
