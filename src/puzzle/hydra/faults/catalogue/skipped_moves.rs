//! Legal moves that are never tried.

use super::super::method::{Algorithm, BisectorPlace, CutOrder, Method, Order};
use super::super::rules::{Choice, MustHalve};
use super::Faults;
use crate::puzzle::Shows;

pub(super) fn add(faults: &mut Faults) {
    by_heads(faults);
    by_earlier_moves(faults);
}

fn by_heads(faults: &mut Faults) {
    faults.shows = Shows::Published;
    faults.add_forms(
        "must-halve",
        "always halves an even number of heads",
        [MustHalve::UnlessCutKills, MustHalve::Always],
        |rules, must_halve| rules.choice.must_halve = Some(must_halve),
    );
    faults.add("must-shrink", "never makes a move that leaves more heads than before", |rules| {
        rules.choice.cut_must_shrink = true;
        rules.choice.bisector_must_shrink = true;
    });
    faults.add("must-cut", "uses the bisector only when no fixed sword fits", |rules| {
        rules.choice.must_cut = true;
    });

    faults.shows = Shows::HintOnly;
    faults.add(
        "bisector-must-shrink",
        "never uses the bisector when that leaves more heads than before",
        |rules| rules.choice.bisector_must_shrink = true,
    );
    faults.add("no-bisector-at-start", "never uses the bisector on the first move", |rules| {
        rules.choice.never_bisects_at_start = true;
    });
    faults.add_forms(
        "stops-at-large-sword",
        "skips the rest of the swords once one of them is too large",
        [CutOrder::Listed, CutOrder::Reversed, CutOrder::Descending],
        |rules, order| rules.cutting.stops_early = Some(order),
    );
    faults.add(
        "start-marked-before-regrowth",
        "marks the heads as seen before they regrow, and so mistakes a later state for the start",
        |rules| rules.choice.never_leaves_start = true,
    );
}

fn by_earlier_moves(faults: &mut Faults) {
    faults.shows = Shows::Published;
    add_with_memory(
        faults,
        "bisects-only-at-start",
        "never uses the bisector after another sword",
        |choice| choice.bisects_only_at_start = true,
    );
    add_with_memory(faults, "bisects-once", "uses the bisector at most once", |choice| {
        choice.bisects_once = true;
    });
    add_with_memory(
        faults,
        "never-twice-in-a-row",
        "never uses a sword twice in a row",
        |choice| {
            choice.never_repeats_cut = true;
            choice.never_repeats_bisector = true;
        },
    );
    faults.add("one-sword-only", "never mixes swords in a plan", |rules| {
        rules.choice.one_sword_only = true;
    });
    add_with_memory(faults, "each-sword-once", "uses each sword at most once", |choice| {
        choice.cuts_once = true;
        choice.bisects_once = true;
    });

    faults.shows = Shows::HintOnly;
    add_with_memory(faults, "each-cut-once", "uses each fixed sword at most once", |choice| {
        choice.cuts_once = true;
    });
    add_with_memory(
        faults,
        "never-cuts-twice-in-a-row",
        "never uses a fixed sword twice in a row",
        |choice| choice.never_repeats_cut = true,
    );
    add_with_memory(
        faults,
        "never-bisects-twice-in-a-row",
        "never uses the bisector twice in a row",
        |choice| choice.never_repeats_bisector = true,
    );
}

/// Adds a fault in which a move depends on earlier moves. If the program marks only the heads as
/// seen, it loses some more plans, and the order of its swords decides which.
fn add_with_memory(faults: &mut Faults, id: &str, summary: &str, change: fn(&mut Choice)) {
    let orders = [
        None,
        Some(Order::new(CutOrder::Listed, BisectorPlace::Last)),
        Some(Order::new(CutOrder::Listed, BisectorPlace::First)),
        Some(Order::new(CutOrder::Ascending, BisectorPlace::Last)),
        Some(Order::new(CutOrder::Descending, BisectorPlace::First)),
    ];
    faults.add_forms(id, summary, orders, move |rules, order| {
        change(&mut rules.choice);
        if let Some(order) = order {
            rules.method = Method::Exact(Algorithm { order, ..Algorithm::default() });
        }
    });
}
