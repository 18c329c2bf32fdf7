//! Each submission in turn: build it, put the cases to it, and then fuzz it.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use rayon::prelude::*;

use super::build::{Build, Builder};
use super::points::{Weight, points};
use super::results::{Grade, GradeVerdict, Grades, Omission, StoredCounterexample};
use super::submission::{Submission, Submissions};
use crate::judge::{
    Contestant, Control, Counterexample, Evidence, FuzzResult, Fuzzer, Program, Verdict, in_order,
};
use crate::process::{Launch, Sandbox};
use crate::puzzle::Kind;
use crate::results::{ProgramOptions, Reason};
use crate::suite::{Identity, LoadedSuite, SuiteCase};
use crate::text::{counted, quoted};

/// A submission is stopped once it has hit the time or memory limit this often in a row, or in all.
const MAX_OVER_LIMIT_IN_A_ROW: usize = 3;
const MAX_OVER_LIMIT: usize = 10;

const MAX_SHRINK_ATTEMPTS: u64 = 150;

pub(crate) struct Grader<'g> {
    pub(crate) kind: Kind,
    pub(crate) seed: u64,
    pub(crate) fuzz: usize,
    pub(crate) options: ProgramOptions,
    pub(crate) weights: &'g [Weight],
    pub(crate) sandbox: Option<&'g Sandbox>,
    pub(crate) control: &'g Control,
}

impl Grader<'_> {
    /// With any of `problems`, nothing is graded.
    pub(crate) fn grade(
        &self,
        submissions: Submissions,
        suite: &LoadedSuite,
        mut problems: Vec<String>,
    ) -> Grades {
        let started = Instant::now();
        let scope = self.options.scope();
        let mut cases: Vec<_> = suite
            .cases()
            .filter(|it| it.case.skip.is_none() && scope.holds(&*it.case.setup))
            .collect();
        // Smallest first, so that the first failure is the one to show.
        cases.sort_by_cached_key(|it| it.case.setup.size());
        let Submissions { found, left_out, mut not_graded } = submissions;
        problems.extend(self.check(&cases));
        if found.is_empty() && not_graded.is_empty() {
            problems.push("no submission was found".to_owned());
        }

        let mut graded = Vec::new();
        match problems.is_empty().then(|| self.grade_each(&found, &cases)) {
            Some(Ok(results)) => {
                for (submission, result) in found.iter().zip(results) {
                    match result {
                        Ok(grade) => graded.push(grade),
                        Err(reason) => not_graded.push(Omission::new(&submission.name, reason)),
                    }
                }
            }
            Some(Err(error)) => {
                problems.push(format!("there is no temporary folder to build in: {error}"))
            }
            None => {}
        }
        let mut grades = Grades {
            kind: self.kind.name(),
            seed: self.seed,
            seconds: started.elapsed().as_millis() as f64 / 1e3,
            options: self.options,
            fuzz: self.fuzz,
            interrupted: self.control.signal(),
            problems,
            not_graded,
            left_out,
            submissions: graded,
        };
        grades.rank();
        grades
    }

    fn check(&self, cases: &[SuiteCase<'_>]) -> Vec<String> {
        let unused = self
            .weights
            .iter()
            .filter(|weight| !cases.iter().any(|it| it.entry.has_tag(&weight.tag)));
        let mut problems: Vec<_> = unused
            .map(|it| {
                format!(
                    "`--points` names the tag {}, which no case to be asked has",
                    quoted(&it.tag)
                )
            })
            .collect();
        problems.extend(
            cases.is_empty().then(|| format!("there is no {} case to ask", self.kind.name())),
        );
        problems.par_extend(cases.par_iter().filter_map(|it| {
            it.case
                .setup
                .solve()
                .err()
                .map(|error| format!("{}:{}: {error}", it.file.shown, it.entry.line))
        }));
        problems
    }

    fn grade_each(
        &self,
        submissions: &[Submission],
        cases: &[SuiteCase<'_>],
    ) -> std::io::Result<Vec<Result<Grade, String>>> {
        let workshop = crate::atomic::ScratchFolder::new()?;
        let builder =
            Builder { sandbox: self.sandbox, options: self.options, control: self.control };
        self.control.work.store(submissions.len() as u64, Relaxed);
        let by_language: BTreeMap<_, _> =
            submissions.iter().map(|it| (&it.language.name, it)).collect();
        let tools: BTreeMap<_, _> = by_language
            .into_par_iter()
            .map(|(name, it)| {
                (name, builder.tools(it, workshop.path()).map_err(|error| error.to_string()))
            })
            .collect();

        // A few are built at a time, so that the first rows are done early.
        let mut results = Vec::new();
        for batch in submissions.chunks(rayon::current_num_threads()) {
            let build = |(index, it): (usize, &Submission)| {
                let folder = workshop.path().join((results.len() + index).to_string());
                builder
                    .build(it, tools[&it.language.name].as_ref()?, &folder)
                    .map_err(|error| error.to_string())
            };
            let builds: Vec<_> = batch
                .par_iter()
                .enumerate()
                .map(|pair| self.unless_interrupted(|| build(pair)))
                .collect();
            for (submission, build) in batch.iter().zip(builds) {
                results.push(build.and_then(|build| {
                    self.unless_interrupted(|| self.judge(submission, build, cases))
                }));
                self.control.work_done.fetch_add(1, Relaxed);
            }
        }
        Ok(results)
    }

    fn unless_interrupted<T>(&self, work: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
        let result =
            self.control.signal().is_none().then(work).filter(|_| self.control.signal().is_none());
        result.unwrap_or_else(|| Err("grading was interrupted".to_owned()))
    }

    fn judge(
        &self,
        submission: &Submission,
        build: Build,
        cases: &[SuiteCase<'_>],
    ) -> Result<Grade, String> {
        let mut grade = Grade {
            rank: 0,
            name: submission.name.clone(),
            language: submission.language.name.clone(),
            bytes: submission.bytes,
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
            likely_faults: Vec::new(),
            note: None,
            build_log: None,
        };
        match build {
            Build::Failed(log) => grade.build_log = Some(log),
            Build::Ready(launch) => self.run(launch, cases, &mut grade)?,
        }
        Ok(Grade { as_expected: grade.verdict.meets(grade.expected), ..grade })
    }

    fn run(
        &self,
        launch: Launch,
        cases: &[SuiteCase<'_>],
        grade: &mut Grade,
    ) -> Result<(), String> {
        let program = Program::new(&grade.name, launch, self.options)?;
        let contestant = Contestant::Program(&program);
        let verdicts = self.ask(contestant, cases);
        let is_passed: Vec<_> = verdicts.iter().map(|verdict| verdict.failure.is_none()).collect();
        grade.passed = is_passed.iter().filter(|&&is_passed| is_passed).count();
        grade.points = points(cases, &is_passed, self.weights);
        grade.note = (verdicts.len() < cases.len()).then(|| {
            format!(
                "stopped early, as it kept going over a limit; {} not asked",
                counted(cases.len() - verdicts.len(), "case")
            )
        });

        // The fuzzer has its own measure of progress, which is not this display's.
        let control = &self.control.with_own_progress();
        let (kind, count, seed) = (self.kind, self.fuzz, self.seed);
        let fuzzer = Fuzzer {
            kind,
            count,
            seed,
            max_shrink_attempts: MAX_SHRINK_ATTEMPTS,
            is_strict: true,
            contestant,
            control,
        };
        let likely_faults = self.likely_faults(cases, &verdicts);
        let first =
            verdicts.into_iter().zip(cases).find_map(|(Verdict { answer, failure }, it)| {
                failure.map(|failure| {
                    Counterexample::new(it.case.setup.duplicate(), answer, failure, 0)
                })
            });
        let found = match first {
            Some(mut found) => {
                if self.fuzz > 0 && found.failure.reason == Reason::Wrong {
                    fuzzer.shrink(&mut found);
                }
                Some(Counterexample { likely_faults, ..found })
            }
            None => match (self.fuzz > 0).then(|| fuzzer.run()) {
                Some(FuzzResult::Failed(found)) => {
                    grade.note =
                        Some("it passed every case, and then failed in fuzzing".to_owned());
                    Some(*found)
                }
                _ => None,
            },
        };
        if let Some(error) = program.start_error() {
            return Err(error.to_owned());
        }
        let usage = program.worst_usage();
        (grade.cpu_seconds, grade.peak_mib) =
            (usage.map(|it| it.cpu_seconds), usage.map(|it| it.peak_mib));
        grade.verdict = found
            .as_ref()
            .map_or(GradeVerdict::Accepted, |it| GradeVerdict::Failed(it.failure.reason));
        grade.counterexample = found.as_ref().map(|found| StoredCounterexample::new(found, seed));
        grade.likely_faults = found.map(|found| found.likely_faults).unwrap_or_default();
        Ok(())
    }

    /// The verdicts on the first of `cases`: all of them, unless it was stopped early.
    fn ask(&self, contestant: Contestant<'_>, cases: &[SuiteCase<'_>]) -> Vec<Verdict> {
        let ask = |index: usize| {
            let SuiteCase { entry, case, .. } = cases[index];
            self.control.note_case(0, false);
            contestant.ask_setup(
                &*case.setup,
                (Identity::of(&entry.name, &*case.setup), self.seed),
                index as u64,
                self.control,
            )
        };
        let is_over = |verdict: &&Verdict| {
            matches!(verdict.reason(), Some(Reason::Timeout | Reason::MemoryLimit))
        };
        let mut verdicts = in_order(cases.len(), ask, |done| {
            match done.iter().rev().take_while(is_over).count() {
                0 => false,
                in_a_row => {
                    in_a_row == MAX_OVER_LIMIT_IN_A_ROW
                        || done.iter().filter(is_over).count() == MAX_OVER_LIMIT
                }
            }
        });
        for late in contestant.settle(self.control) {
            if let Some(verdict) = verdicts.get_mut(late.ticket as usize) {
                verdict.failure.get_or_insert(late.failure);
            }
        }
        verdicts
    }

    fn likely_faults(&self, cases: &[SuiteCase<'_>], verdicts: &[Verdict]) -> Vec<String> {
        let with = |reason| {
            cases.iter().zip(verdicts).filter(move |(_, verdict)| verdict.reason() == reason)
        };
        let mut evidence = Evidence::new(self.kind, self.options.scope());
        let right = with(Some(Reason::Wrong)).next().map(|_| with(None));
        for (it, verdict) in with(Some(Reason::Wrong)).chain(right.into_iter().flatten()) {
            verdict.answer.iter().for_each(|answer| {
                evidence.add(&*it.case.setup, &**answer, verdict.failure.is_some())
            });
        }
        evidence.ids()
    }
}
