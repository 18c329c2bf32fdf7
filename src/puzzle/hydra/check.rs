//! Holding a claimed plan, count or `impossible` against the search.

use super::plan::{Plan, Run};
use super::rules::{Hydra, Sword};
use super::search::Search;
use crate::puzzle::Mismatch;
use crate::rng::Rng;
use crate::text::{counted, grouped, shorten};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    Impossible,
    /// At least one of the two is given.
    Kill {
        moves: Option<u128>,
        plan: Option<Plan>,
    },
}

impl Claim {
    pub(super) fn of(plan: Option<Plan>) -> Self {
        plan.map_or(Self::Impossible, |plan| Self::Kill {
            moves: Some(plan.moves()),
            plan: Some(plan),
        })
    }

    pub(super) fn plan(&self) -> Option<&Plan> {
        match self {
            Self::Impossible => None,
            Self::Kill { plan, .. } => plan.as_ref(),
        }
    }
}

/// How far a plan has got.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    pub(super) moves: u128,
    pub(super) heads: u128,
}

/// Plays `plan`, showing `watch` each run as far as it is legal. An error says why it doesn't kill.
pub(super) fn replay(
    hydra: &Hydra,
    plan: &Plan,
    mut watch: impl FnMut(Run, Progress),
) -> Result<(), String> {
    let mut now = Progress { moves: 0, heads: hydra.heads.into() };
    for &Run { sword, count } in &plan.runs {
        let is_owned = hydra.swords.contains(&sword);
        let (made, heads) = hydra.strike_often(now.heads, sword, if is_owned { count } else { 0 });
        now = Progress { moves: now.moves + u128::from(made), heads };
        if made > 0 {
            watch(Run { sword, count: made }, now);
        }
        if made < count {
            let heads = counted(heads, "head");
            let why = match sword {
                _ if now.heads == 0 => "the hydra is already dead".to_owned(),
                _ if !is_owned => format!("this case has no such sword (the hydra has {heads})"),
                Sword::Bisector => format!("the hydra has {heads}, which is odd"),
                Sword::Cut(_) => format!("the hydra has only {heads}"),
            };
            return Err(format!("move {} (`{sword}`) is illegal: {why}", grouped(now.moves + 1)));
        }
    }
    match now.heads {
        0 => Ok(()),
        heads => Err(format!(
            "the plan doesn't kill: it leaves {} after {}",
            counted(heads, "head"),
            counted(now.moves, "move")
        )),
    }
}

pub(super) fn check(hydra: &Hydra, search: &Search, claim: &Claim) -> Result<(), Mismatch> {
    let Some(message) = flaw(hydra, search.fewest_moves().map(u128::from), claim) else {
        return Ok(());
    };
    // A fixed stream keeps the message the same under every seed.
    let detail = match search.draw(hydra, &mut Rng::new(0, 0)) {
        Some(plan) => format!("a shortest plan: {}", shorten(&plan.to_string(), 400)),
        None => "no plan kills this hydra".to_owned(),
    };
    Err(Mismatch { message, detail: Some(detail) })
}

fn flaw(hydra: &Hydra, fewest: Option<u128>, claim: &Claim) -> Option<String> {
    let Claim::Kill { moves, plan } = claim else {
        return fewest.map(|fewest| {
            format!("it is not impossible: it can be killed in {}", counted(fewest, "move"))
        });
    };
    if let Some(Err(why)) = plan.as_ref().map(|plan| replay(hydra, plan, |_, _| {})) {
        return Some(why);
    }
    let Some(fewest) = fewest else {
        return Some("it is impossible to kill this hydra".to_owned());
    };
    if let Some(taken) = plan.as_ref().map(Plan::moves).filter(|&taken| taken != fewest) {
        let verb = if fewest == 1 { "is" } else { "are" };
        return Some(format!(
            "legal, but takes {} where {} {verb} enough",
            counted(taken, "move"),
            grouped(fewest)
        ));
    }
    moves
        .filter(|&moves| moves != fewest)
        .map(|moves| format!("`moves` is {}, not {}", grouped(fewest), grouped(moves)))
}
