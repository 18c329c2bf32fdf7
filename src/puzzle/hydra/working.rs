//! The heads after each move, as text and as the data for a chart.

use serde_json::{Value, json};

use super::check::{Claim, Progress, replay};
use super::plan::{Plan, Run};
use super::rules::Hydra;
use crate::text::{counted, grouped, joined, shorten};

/// A plan up to this long is shown move by move, and a longer one run by run.
const MAX_SINGLE_MOVES: u128 = 40;
/// No shortest plan has this many runs, so only a wrong one is ever cut short.
const MAX_RUNS: usize = 2500;

struct Course {
    steps: Vec<(Run, Progress)>,
    flaw: Option<String>,
}

impl Course {
    fn new(hydra: &Hydra, plan: &Plan) -> Self {
        let mut plan = plan.clone();
        if plan.moves() <= MAX_SINGLE_MOVES {
            plan.runs = plan
                .runs()
                .flat_map(|(sword, count)| vec![Run { sword, count: 1 }; count as usize])
                .collect();
        }
        let mut steps = Vec::new();
        let flaw = replay(hydra, &plan, |run, now| {
            if steps.len() == MAX_RUNS {
                steps.pop();
            }
            steps.push((run, now));
        });
        Self { steps, flaw: flaw.err() }
    }
}

fn verdict(hydra: &Hydra, answer: &Claim) -> String {
    match answer.plan() {
        Some(plan) => format!(
            "killed in {}: {}",
            counted(plan.moves(), "move"),
            shorten(&plan.to_string(), 200)
        ),
        None if hydra.cuts().all(|cut| cut <= hydra.regrow) => {
            "impossible: no sword kills at once, and no fixed sword cuts more than grows back"
                .to_owned()
        }
        None => "impossible: no sequence of moves reaches exactly 0 heads".to_owned(),
    }
}

pub(super) fn text(hydra: &Hydra, answer: &Claim) -> String {
    let Some(plan) = answer.plan() else { return verdict(hydra, answer) };
    let mut rows = vec![
        ["move", "sword", "heads"].map(String::from),
        [String::new(), "start".into(), grouped(hydra.heads)],
    ];
    let steps = Course::new(hydra, plan).steps;
    rows.extend(
        steps.iter().map(|(run, now)| [grouped(now.moves), run.to_string(), grouped(now.heads)]),
    );
    let [moves_width, sword_width, heads_width] =
        [0, 1, 2].map(|at| rows.iter().map(|row| row[at].len()).max().unwrap_or(0));
    let lines = rows.iter().map(|[moves, sword, heads]| {
        format!("{moves:>moves_width$}  {sword:sword_width$}  {heads:>heads_width$}")
    });
    format!("{}\n{}", joined(lines, "\n"), verdict(hydra, answer))
}

pub(super) fn picture(hydra: &Hydra, right: Option<&Claim>, wrong: Option<&Claim>) -> Value {
    // Numbers go as text, since JavaScript would round them.
    let line = |claim: Option<&Claim>| {
        let Course { steps, flaw } = Course::new(hydra, claim?.plan()?);
        let points = steps
            .iter()
            .map(|(run, now)| [now.moves.to_string(), now.heads.to_string(), run.to_string()]);
        Some(json!({"points": points.collect::<Vec<_>>(), "flaw": flaw}))
    };
    let summary = |claim: &Claim| match claim {
        Claim::Impossible => "impossible".to_owned(),
        Claim::Kill { moves, plan } => {
            let count = counted(moves.or(plan.as_ref().map(Plan::moves)).unwrap_or(0), "move");
            plan.as_ref().map_or(count.clone(), |plan| {
                format!("{count}: {}", shorten(&plan.to_string(), 200))
            })
        }
    };
    json!({
        "heads": hydra.heads.to_string(),
        "setup": format!("{}, regrowth {}, swords: {}", counted(hydra.heads, "head"), hydra.regrow, joined(&hydra.swords, " ")),
        "verdict": right.map(|answer| verdict(hydra, answer)),
        "right": line(right),
        "wrong": line(wrong),
        "summaries": wrong.map(|wrong| [Some(summary(wrong)), right.map(summary)]),
    })
}
