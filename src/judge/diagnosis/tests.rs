use super::*;
use crate::base::rng::Rng;
use crate::judge::fuzz;
use crate::messages::{record, snapshot_messages};
use crate::puzzle::{Fault, KINDS};
use crate::solver::{Failure, Question, Request, Ticket};
use crate::yaml::Tree;

const PUBLISHED: Scope = Scope { extended: false, variants: false };

fn wall() -> Kind {
    Kind::named("wall").unwrap()
}

/// The diagnosis of a solver that gives `verdict` on each of `count` generated setups.
fn diagnosis_of(kind: Kind, count: usize, verdict: impl Fn(&dyn Setup) -> Verdict) -> Diagnosis {
    let mut setups: Vec<_> = (kind.puzzle.every_setup)();
    Rng::new(3, 0).shuffle(&mut setups);
    if setups.is_empty() {
        setups.extend(fuzz::setups(kind, PUBLISHED, 3, count).flatten());
    }
    setups.truncate(count);
    let verdicts: Vec<_> = setups.iter().map(|setup| verdict(&**setup)).collect();
    let mut observations = Vec::new();
    for (setup, verdict) in setups.iter().zip(&verdicts) {
        observations.push(Observation::new(&**setup, verdict));
    }
    diagnose(kind, PUBLISHED, &observations)
}

fn question(setup: &dyn Setup) -> Question<'_> {
    Question::new(Request::of_setup(setup, 0), Ticket::default()).unwrap()
}

fn right(setup: &dyn Setup) -> Verdict {
    let question = question(setup);
    Verdict::on(question.solution().pick(Rng::new(0, 0)), &question)
}

fn crash() -> Verdict {
    Verdict::failed(Failure::new(Reason::Crash, String::new()))
}

/// Where the faults leave the answer open, it gives the last that they allow.
fn with_faults(ids: &[&str], setup: &dyn Setup) -> Verdict {
    let changes: Vec<_> = ids.iter().map(|id| Fault::with_id(id).unwrap().forms[0]).collect();
    let question = question(setup);
    Verdict::on(question.solution().faulty_answers(&changes).unwrap().pop().unwrap(), &question)
}

#[test]
fn right_answers_alone_say_nothing() {
    for &kind in KINDS {
        assert_eq!(diagnosis_of(kind, 20, right), Diagnosis::default());
    }
}

#[test]
fn two_faults_that_fit_only_together_are_named_as_a_pair() {
    for ids in [
        ["wall-no-diagonal", "wall-skald-forgotten"],
        ["grid-max-distance-2", "grid-upside-down"],
        ["hydra-halves-down", "hydra-overkill"],
    ] {
        let kind = Kind::named(ids[0].split('-').next().unwrap()).unwrap();
        let diagnosis = diagnosis_of(kind, 300, |setup| with_faults(&ids, setup));
        assert!(
            diagnosis.likely_together.contains(&ids.map(String::from).to_vec()),
            "{diagnosis:?}"
        );
        assert!(ids.iter().all(|id| diagnosis.likely_faults.iter().any(|named| named == id)));
        assert_eq!(diagnosis.failure_pattern, None);
    }
}

#[test]
fn a_limit_on_size_is_found_beside_a_pair() {
    let ids = ["wall-max-rounds-1000-vikings", "wall-no-diagonal", "wall-skald-forgotten"];
    let diagnosis = diagnosis_of(wall(), 1200, |setup| with_faults(&ids, setup));
    assert!(diagnosis.likely_together.contains(&ids.map(String::from).to_vec()), "{diagnosis:?}");
}

#[test]
fn one_fault_is_not_dressed_up_as_a_pair() {
    let diagnosis = diagnosis_of(wall(), 300, |setup| with_faults(&["wall-no-diagonal"], setup));
    assert_eq!(diagnosis.likely_faults.first().unwrap(), "wall-no-diagonal");
    assert!(diagnosis.likely_together.is_empty());
}

#[test]
fn a_pattern_gives_the_shared_fact_and_the_true_count_without_it() {
    snapshot_messages!();
    let without = std::cell::Cell::new(0);
    let diagnosis = diagnosis_of(wall(), 200, |setup| {
        let line = setup.request_text();
        if line.contains(" P") || line.ends_with('P') {
            return crash();
        }
        without.set(without.get() + 1);
        right(setup)
    });
    let sentence = diagnosis.failure_pattern.unwrap();
    assert!(sentence.contains(&format!(" {} ", without.get())), "{sentence}");
    record(sentence);
}

#[test]
fn a_pattern_may_be_a_limit_on_a_count() {
    snapshot_messages!();
    let diagnosis = diagnosis_of(wall(), 400, |setup| {
        let is_long = setup.request_text().split(' ').any(|wall| wall.len() > 12);
        if is_long { crash() } else { right(setup) }
    });
    let sentence = diagnosis.failure_pattern.unwrap();
    assert!(sentence.contains(" 13 "), "{sentence}");
    record(sentence);
}

#[test]
fn failures_at_random_have_no_pattern() {
    for &kind in KINDS {
        for (seed, one_in) in (0..6).zip([2, 5, 20, 50, 100, 150]) {
            let rng = std::cell::RefCell::new(Rng::new(seed, 0));
            let diagnosis = diagnosis_of(kind, 150, |setup| {
                if rng.borrow_mut().one_in(one_in) { crash() } else { right(setup) }
            });
            assert_eq!(diagnosis, Diagnosis::default());
        }
    }
}

#[test]
fn a_fact_that_most_cases_have_is_no_pattern() {
    let diagnosis = diagnosis_of(wall(), 400, |setup| {
        let is_long = setup.request_text().split(' ').any(|wall| wall.len() > 3);
        if is_long { crash() } else { right(setup) }
    });
    assert_eq!(diagnosis, Diagnosis::default());
}

#[test]
fn a_fault_is_singled_out_only_if_no_other_fits() {
    let answers =
        |count| diagnosis_of(wall(), count, |setup| with_faults(&["wall-always-vikings"], setup));
    let few = answers(3);
    assert!(few.likely_faults.len() > 1 && few.singled_out(wall()).is_empty(), "{few:?}");
    assert_eq!(answers(300).singled_out(wall())[0].id, "wall-always-vikings");
}

#[test]
fn kept_state_is_the_whole_diagnosis() {
    let diagnosis = diagnosis_of(wall(), 300, |setup| {
        let mut verdict = with_faults(&["wall-no-diagonal"], setup);
        if let Some(failure) = &mut verdict.failure {
            failure.details.right_alone = true;
        }
        verdict
    });
    assert_eq!(diagnosis, Diagnosis::of_kept_state());
}

#[test]
fn a_wrong_log_neither_suggests_a_fault_nor_hides_one() {
    let with_wrong_log = |verdict: Verdict, setup: &dyn Setup| {
        let json = verdict.answer.unwrap().write().to_json();
        let reply = json.get().replace('}', r#","log":[{"vikings":[99],"saxons":[99]}]}"#);
        Verdict::on(setup.read_reply(Tree::of_value(&reply).root()).unwrap(), &question(setup))
    };
    let diagnosis = diagnosis_of(wall(), 5, |setup| with_wrong_log(right(setup), setup));
    assert_eq!(diagnosis, Diagnosis::default());
    let id = "wall-no-bonus-beside-earl";
    let diagnosis =
        diagnosis_of(wall(), 400, |setup| with_wrong_log(with_faults(&[id], setup), setup));
    assert_eq!(diagnosis.likely_faults, [id]);
}
