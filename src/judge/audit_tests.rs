//! That what an audit calls caught is so: each known fault goes through the judge as a solver.

use std::collections::BTreeSet;

use super::list::ends_in_failure;
use super::{Audit, ask_list};
use crate::base::control::Control;
use crate::base::parallel;
use crate::puzzle::{Answer, Author, Fault, Form, KINDS, Kind, Scope, Setup};
use crate::results::Reason;
use crate::solver::{Failure, Halted, Question, Request, Solver, Verdict, read_reply};
use crate::suite::{LoadedSuite, Selection, discover, discover_shipped};

const PUBLISHED: Scope = Scope { extended: false, variants: false };
const EXTENDED: Scope = Scope { extended: true, variants: false };

const ONE_OF_EACH: &str = "
- {wall: {vikings: J, saxons: E}, expect: vikings}
- {grid: {direction: 8, map: ....@....}, expect: .@.......}
- {hydra: {heads: 1, regrow: 0, swords: [-1]}, expect: [-1]}
";

/// What a program does where its fault leaves the answer open.
#[derive(Clone, Copy, Debug)]
enum Ending {
    First,
    Last,
    /// It gives a right answer whenever it can.
    Lucky,
    /// It knows of no draw or stalemate, and names this side.
    Winner(&'static str),
}

struct FaultyProgram {
    fault: &'static Fault,
    form: Form,
    ending: Ending,
    scope: Scope,
}

impl FaultyProgram {
    /// `None` if the setup is too large to tell.
    fn output(&self, question: &Question<'_>) -> Option<String> {
        let solution = question.solution();
        let answers = solution.faulty_answers(&[self.form])?;
        let text = |answer: &dyn Answer| answer.write().to_json().get().to_owned();
        let first = text(&**answers.first()?);
        Some(match self.ending {
            Ending::First => first,
            Ending::Last => text(&**answers.last()?),
            Ending::Lucky => {
                let mut answers = answers.iter().map(Box::as_ref);
                let right = answers.find(|&one| solution.check(one, Author::Program).is_ok());
                right.map_or(first, text)
            }
            Ending::Winner(side) if self.has_no_word_for(&first) => side.to_owned(),
            Ending::Winner(_) => first,
        })
    }

    /// A fault such as "calls a draw a stalemate" says itself what is printed.
    fn has_no_word_for(&self, answer: &str) -> bool {
        let is_about_no_winner = |text: &str| text.contains("draw") || text.contains("stalemate");
        is_about_no_winner(answer) && !is_about_no_winner(&self.fault.summary)
    }
}

impl Solver for FaultyProgram {
    fn scope(&self) -> Scope {
        self.scope
    }

    fn answer(&self, question: &Question<'_>, _: &Control) -> Result<Verdict, Halted> {
        let Some(output) = self.output(question) else {
            return Ok(Verdict { answer: None, failure: None });
        };
        Ok(match read_reply(question.request.setup, output.as_bytes()) {
            Ok(answer) => Verdict::on(answer, question),
            Err(_) => Verdict::failed(Failure::new(Reason::Unreadable, output)),
        })
    }
}

/// Each fault, with its ending, that passes all of `setups`.
fn escapes(setups: &[&dyn Setup], scope: Scope) -> Vec<String> {
    let control = Control::default();
    let mut escapes = Vec::new();
    for &kind in KINDS {
        let own: Vec<_> = setups.iter().filter(|setup| setup.kind() == kind).collect();
        let solutions: Vec<_> = parallel::map(&own, |setup| setup.solve().unwrap());
        let mut requests = Vec::new();
        for (setup, solution) in own.iter().zip(&solutions) {
            requests.push(Request { solution: Some(&**solution), ..Request::of_setup(**setup, 0) });
        }

        let mut endings = vec![Ending::First, Ending::Last, Ending::Lucky];
        if kind.name() == "wall" {
            endings.extend([Ending::Winner("vikings"), Ending::Winner("saxons")]);
        }
        for fault in kind.faults(scope) {
            for &form in &fault.forms {
                for &ending in &endings {
                    let program = FaultyProgram { fault, form, ending, scope };
                    if !ends_in_failure(&ask_list(&program, &control, &requests, ends_in_failure)) {
                        escapes.push(format!("{} {form:?} {ending:?}", fault.id));
                    }
                }
            }
        }
    }
    escapes
}

#[test]
fn no_known_fault_passes_a_filled_suite() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("one.yaml");
    std::fs::write(&path, ONE_OF_EACH).unwrap();
    let suite = LoadedSuite::load(discover(&[path]), &Selection::default());
    let control = Control::default();
    for scope in [PUBLISHED, EXTENDED] {
        let mut setups: Vec<_> = suite.cases().map(|case| &*case.case.setup).collect();
        assert!(escapes(&setups, scope).len() > 100);

        let findings = Audit::new(&suite, scope, &control).findings();
        setups.extend(findings.iter().filter_map(|finding| finding.suggestion.as_deref()));
        assert_eq!(escapes(&setups, scope), [""; 0]);
    }
}

#[test]
fn no_known_fault_passes_the_shipped_suite_or_its_minimal_one() {
    let suite = LoadedSuite::load(discover_shipped(&[]), &Selection::default());
    let control = Control::default();
    for scope in [PUBLISHED, EXTENDED] {
        let shipped: Vec<_> = suite.cases_within(scope).map(|case| &*case.case.setup).collect();
        assert_eq!(escapes(&shipped, scope), [""; 0]);

        let audit = Audit::new(&suite, scope, &control);
        let chosen = audit.minimal(&audit.findings());
        let minimal: Vec<_> = chosen.iter().map(|case| &*case.case.setup).collect();
        assert_eq!(escapes(&minimal, scope), [""; 0]);
    }
}

#[test]
fn each_case_of_a_minimal_suite_is_alone_in_catching_some_fault() {
    let grid = Kind::named("grid").unwrap();
    let suite = LoadedSuite::load(discover_shipped(&[grid]), &Selection::default());
    let control = Control::default();
    let audit = Audit::new(&suite, PUBLISHED, &control);
    let chosen = audit.minimal(&audit.findings());
    let solutions: Vec<_> = chosen.iter().map(|case| case.case.setup.solve().unwrap()).collect();
    let mut needed = BTreeSet::new();
    for fault in grid.faults(PUBLISHED) {
        let catchers: Vec<_> =
            (0..chosen.len()).filter(|&index| fault.is_caught_by(&*solutions[index])).collect();
        assert!(!catchers.is_empty(), "{}", fault.id);
        if let [only] = catchers[..] {
            needed.insert(only);
        }
    }
    assert_eq!(needed.len(), chosen.len());
}

#[test]
fn each_shipped_audit_case_catches_the_fault_in_its_description() {
    let suite = LoadedSuite::load(discover_shipped(&[]), &Selection::default());
    let mut untrue = Vec::new();
    for case in suite.cases().filter(|case| case.entry.has_tag("audit")) {
        let id = case.case.description.as_ref().unwrap().split('`').nth(1).unwrap();
        let solution = case.case.setup.solve().unwrap();
        if !Fault::with_id(id).unwrap().is_caught_by(&*solution) {
            untrue.push(&case.entry.name);
        }
    }
    assert_eq!(untrue, [""; 0]);
}
