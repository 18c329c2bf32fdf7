//! The code under test: a breadth-first search for a shortest plan.

use std::collections::{HashMap, VecDeque};

use holmgang::hydra::Sword;

pub fn my_plan(heads: u64, regrow: u64, swords: &[Sword]) -> Option<Vec<Sword>> {
    let largest_cut = swords.iter().map(|&sword| cut_by(sword, 0)).max().unwrap_or(0);
    // A shortest plan may let the hydra grow first, but never beyond this.
    let most_heads = heads + 12 * (largest_cut + regrow);

    let mut came_from = HashMap::new();
    let mut queue = VecDeque::from([heads]);
    while let Some(now) = queue.pop_front() {
        for &sword in swords {
            let cut = cut_by(sword, now);
            if cut > now || (sword == Sword::Bisector && now % 2 == 1) {
                continue;
            }
            if cut == now {
                return Some(plan_to(now, sword, &came_from));
            }
            let next = now - cut + regrow;
            if next <= most_heads && next != heads && !came_from.contains_key(&next) {
                came_from.insert(next, (now, sword));
                queue.push_back(next);
            }
        }
    }
    None
}

fn cut_by(sword: Sword, heads: u64) -> u64 {
    match sword {
        Sword::Cut(cut) => cut,
        Sword::Bisector => heads / 2,
    }
}

/// The moves that lead to `heads`, and then `last`.
fn plan_to(mut heads: u64, last: Sword, came_from: &HashMap<u64, (u64, Sword)>) -> Vec<Sword> {
    let mut plan = vec![last];
    while let Some(&(before, sword)) = came_from.get(&heads) {
        plan.push(sword);
        heads = before;
    }
    plan.reverse();
    plan
}
