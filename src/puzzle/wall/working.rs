//! A battle round by round, as text and as the data for its picture.

use std::ops::Range;

use serde_json::{Value, json};

use super::check::Claim;
use super::fighter::Fighter;
use super::notation::write_claim;
use super::rules::{Battle, Field, Outcome, Winner};
use crate::text::{counted, grouped, joined, shorten};

/// A wider battle is shown by this many places round its centre.
const MAX_PLACES: usize = 32;
/// A longer battle is shown by its first and last rounds.
const FIRST_ROUNDS: u64 = 40;
const LAST_ROUNDS: u64 = 10;

#[derive(Clone, Copy)]
struct Shield {
    fighter: Fighter,
    health: u8,
    health_after: u8,
    /// How many places to the right he strikes (-1, 0 or 1), and how hard.
    blow: Option<(isize, u8)>,
}

/// The field in one round, or at the end.
struct Frame {
    round: Option<u64>,
    /// The places shown, out of `width`.
    places: Range<usize>,
    width: usize,
    rows: [Vec<Option<Shield>>; 2],
}

impl Frame {
    /// Plays the next round, up to closing ranks. At the end of a battle that changes nothing.
    fn capture(field: &mut Field, round: u64) -> Self {
        let starts = field.line_up();
        let width = field.lines[0].len().max(field.lines[1].len());
        let first = width.saturating_sub(MAX_PLACES) / 2;
        let places = first..width.min(first + MAX_PLACES);
        let soldiers = |field: &Field, side: usize| -> Vec<_> {
            let at = |place: usize| {
                field.lines[side].iter().nth(place.checked_sub(starts[side])?).copied()
            };
            places.clone().map(at).collect()
        };

        let mut rows = [0, 1].map(|side| {
            let living = soldiers(field, side).into_iter().map(|it| it.filter(|it| it.is_alive()));
            let shields = living.map(|soldier| {
                soldier.map(|it| Shield {
                    fighter: it.fighter,
                    health: it.health,
                    health_after: it.health,
                    blow: None,
                })
            });
            shields.collect::<Vec<_>>()
        });
        let anybody_hurt = field.strike(|blow| {
            let place = starts[blow.side] + blow.striker;
            if let Some(Some(shield)) = rows[blow.side].get_mut(place.wrapping_sub(first)) {
                let target = starts[1 - blow.side] + blow.target;
                shield.blow = Some((target as isize - place as isize, blow.damage));
            }
        });
        for (side, row) in rows.iter_mut().enumerate() {
            for pair in row.iter_mut().zip(soldiers(field, side)) {
                if let (Some(shield), Some(soldier)) = pair {
                    shield.health_after = soldier.health;
                }
            }
        }
        if !anybody_hurt {
            rows.iter_mut().flatten().flatten().for_each(|shield| shield.blow = None);
        }
        Self { round: anybody_hurt.then_some(round), places, width, rows }
    }

    fn title(&self) -> String {
        let name =
            self.round.map_or("at the end".to_owned(), |round| format!("round {}", grouped(round)));
        if self.places.len() == self.width {
            return name;
        }
        let (first, last) = (grouped(self.places.start + 1), grouped(self.places.end));
        format!("{name} (places {first} to {last} of {})", grouped(self.width))
    }

    fn text(&self) -> String {
        let row = |side: usize, label: &str, cell: &dyn Fn(&Shield) -> Option<String>| {
            let cells = self.rows[side]
                .iter()
                .map(|it| format!("{:4}", it.as_ref().and_then(cell).unwrap_or_default()));
            format!("\n  {label:9}{}", joined(cells, "")).trim_end().to_owned()
        };
        let shield = |it: &Shield| Some(format!("{}{}", it.fighter.profile().letter, it.health));
        let blows = |side: usize, arrows: [char; 3]| {
            row(side, "", &|it| {
                it.blow.map(|(right, damage)| format!("{}{damage}", arrows[(right + 1) as usize]))
            })
        };
        [
            self.title(),
            row(0, "vikings", &shield),
            blows(0, ['↙', '↓', '↘']),
            blows(1, ['↖', '↑', '↗']),
            row(1, "saxons", &shield),
        ]
        .concat()
    }
}

/// The first rounds, the last rounds, and the end.
fn replay(battle: &Battle) -> (Vec<Frame>, Outcome) {
    let (mut field, mut frames, mut rounds) = (Field::new(battle), Vec::new(), 0);
    loop {
        let frame = Frame::capture(&mut field, rounds + 1);
        let is_end = frame.round.is_none();
        frames.push(frame);
        if is_end {
            return (frames, field.outcome(rounds));
        }
        rounds += 1;
        if rounds > FIRST_ROUNDS + LAST_ROUNDS {
            frames.remove(FIRST_ROUNDS as usize);
        }
        field.close_ranks();
    }
}

fn rounds_left_out(outcome: &Outcome) -> Option<String> {
    let count =
        outcome.rounds.checked_sub(FIRST_ROUNDS + LAST_ROUNDS).filter(|&count| count > 0)?;
    Some(format!("{} after round {FIRST_ROUNDS} not shown", counted(count, "round")))
}

fn verdict(outcome: &Outcome) -> String {
    let rounds = counted(outcome.rounds, "round");
    match outcome.winner {
        Winner::Draw => format!("draw: both walls fall after {rounds}"),
        Winner::Stalemate => format!("stalemate after {rounds}: nobody can lose any health"),
        winner => format!(
            "{} win after {rounds}, with {} left on {}",
            winner.word(),
            shorten(&outcome.survivors(), MAX_PLACES),
            shorten(&joined(&outcome.health, " "), 3 * MAX_PLACES),
        ),
    }
}

pub(super) fn text(battle: &Battle) -> String {
    let (frames, outcome) = replay(battle);
    let mut parts = Vec::new();
    for frame in frames.iter().filter(|frame| frame.width > 0) {
        parts.push(frame.text());
        if frame.round == Some(FIRST_ROUNDS) {
            parts.extend(rounds_left_out(&outcome).map(|note| format!("… {note}")));
        }
    }
    parts.push(verdict(&outcome));
    parts.join("\n")
}

pub(super) fn picture(battle: &Battle, wrong: Option<&Claim>) -> Value {
    let (frames, outcome) = replay(battle);
    // A shield is "LETTER HEALTH AFTER [RIGHT DAMAGE]": far smaller than an object would be.
    let shield = |it: &Shield| {
        let blow = it.blow.map_or_else(String::new, |(right, damage)| format!(" {right} {damage}"));
        format!("{} {} {}{blow}", it.fighter.profile().letter, it.health, it.health_after)
    };
    let row = |row: &Vec<Option<Shield>>| {
        joined(row.iter().map(|it| it.as_ref().map(shield).unwrap_or_default()), ",")
    };

    let frames: Vec<_> =
        frames.iter().map(|it| [it.title(), row(&it.rows[0]), row(&it.rows[1])]).collect();
    json!({
        "frames": frames,
        "verdict": verdict(&outcome),
        "note": rounds_left_out(&outcome),
        "right": wrong.map(|_| write_claim(&Claim::of(&outcome))),
        "wrong": wrong.map(write_claim),
    })
}
