//! A battle round by round, for its working and its picture.

use std::ops::Range;

use crate::base::text::{counted, grouped, joined, shorten};
use crate::engine::wall::{Battle, Field, Letter, Outcome, Winner};

/// A wider battle is shown by this many places, round the fighting.
pub(super) const MAX_PLACES: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Shield {
    pub(super) letter: Letter,
    pub(super) health: u16,
    pub(super) health_after: u16,
    /// How many places to the right he strikes (-1, 0 or 1), and how hard.
    pub(super) blow: Option<(isize, u16)>,
}

/// A round to look at.
#[derive(Clone, Copy)]
pub(super) struct Focus {
    pub(super) round: u64,
    pub(super) side: usize,
    /// One to mark, among those of that side who begin the round.
    pub(super) fighter: Option<usize>,
}

/// The field in one round, or at the end.
pub(super) struct Frame {
    pub(super) round: Option<u64>,
    /// The places shown, out of `width`.
    pub(super) places: Range<usize>,
    pub(super) width: usize,
    /// The place at which each wall starts.
    pub(super) starts: [usize; 2],
    pub(super) rows: [Vec<Option<Shield>>; 2],
    /// A side, and an index into its row.
    pub(super) marked: Option<(usize, usize)>,
}

impl Frame {
    pub(super) fn of(battle: &Battle, focus: Focus) -> Self {
        let mut field = Field::new(battle);
        field.skip_to(focus.round - 1);
        Self::capture(&mut field, Some(focus))
    }

    /// Fights the next round. At the end of a battle that changes nothing.
    fn capture(field: &mut Field, focus: Option<Focus>) -> Self {
        let starts = field.line_up();
        let width = field.lines[0].len().max(field.lines[1].len());
        let soldier = |field: &Field, side: usize, place: usize| {
            field.lines[side].get(place.checked_sub(starts[side])?).copied()
        };
        let mut rows = [0, 1].map(|side| {
            let living =
                (0..width).map(|place| soldier(field, side, place).filter(|it| it.is_alive()));
            let shields = living.map(|soldier| {
                soldier.map(|it| Shield {
                    letter: it.letter,
                    health: it.health,
                    health_after: it.health,
                    blow: None,
                })
            });
            shields.collect::<Vec<_>>()
        });
        let mut blows = Vec::new();
        let is_fought = field.strike(1, |blow| blows.push(blow));
        for blow in blows.into_iter().filter(|_| is_fought) {
            let (place, target) =
                (starts[blow.side] + blow.striker, starts[1 - blow.side] + blow.target);
            if let Some(shield) = &mut rows[blow.side][place] {
                shield.blow = Some((target as isize - place as isize, blow.damage));
            }
            if let (Some(shield), Some(now)) =
                (&mut rows[1 - blow.side][target], soldier(field, 1 - blow.side, target))
            {
                shield.health_after = now.health;
            }
        }
        field.close_ranks();

        let round = is_fought.then_some(field.rounds);
        let mut marked = None;
        if let Some(Focus { round: wanted, side, fighter: Some(fighter) }) = focus
            && round == Some(wanted)
        {
            let mut taken = (0..width).filter(|&place| rows[side][place].is_some());
            marked = taken.nth(fighter).map(|place| (side, place));
        }
        Self { round, places: 0..width, width, starts, rows, marked }
    }

    /// A whole frame, cut to the places round the marked fighter, or else round the fighting.
    pub(super) fn narrowed(self, max_places: usize) -> Self {
        let centre = match self.marked {
            Some((_, place)) => place,
            None => self.centre_of_the_fighting(max_places),
        };
        let last_start = self.width.saturating_sub(max_places);
        let first = centre.saturating_sub(max_places / 2).min(last_start);
        let places = first..self.width.min(first.saturating_add(max_places));
        Self {
            rows: self.rows.map(|row| row[places.clone()].to_vec()),
            marked: self.marked.map(|(side, place)| (side, place - first)),
            places,
            ..self
        }
    }

    /// The middle of the field, unless nobody is hurt within `max_places` round it.
    fn centre_of_the_fighting(&self, max_places: usize) -> usize {
        let is_hurt = |&place: &usize| {
            let mut shields = self.rows.iter().filter_map(|row| row[place]);
            shields.any(|shield| shield.health_after < shield.health)
        };
        let middle = self.width / 2;
        match (0..self.width).filter(is_hurt).min_by_key(|place| place.abs_diff(middle)) {
            Some(nearest) if nearest.abs_diff(middle) + 2 > max_places / 2 => nearest,
            _ => middle,
        }
    }

    pub(super) fn title(&self) -> String {
        let name =
            self.round.map_or("at the end".to_owned(), |round| format!("round {}", grouped(round)));
        if self.places.len() == self.width {
            return name;
        }
        let (first, last) = (grouped(self.places.start + 1), grouped(self.places.end));
        format!("{name} (places {first} to {last} of {})", grouped(self.width))
    }
}

pub(super) struct Replay {
    /// The last one is the end.
    pub(super) frames: Vec<Frame>,
    /// The numbers of the rounds that have no frame.
    pub(super) left_out: Vec<Range<u64>>,
    pub(super) outcome: Outcome,
}

impl Replay {
    /// The `first` rounds, any round in `focus`, the `last` rounds, and the end.
    pub(super) fn new(
        battle: &Battle,
        [first, last]: [u64; 2],
        max_places: usize,
        focus: Option<Focus>,
    ) -> Self {
        let outcome = battle.fight();
        let resume = outcome.rounds.saturating_sub(last);
        let mut field = Field::new(battle);
        let mut frames = Vec::new();
        let mut left_out = Vec::new();
        while frames.last().is_none_or(|frame: &Frame| frame.round.is_some()) {
            let skipped_to = match focus {
                Some(focus) if focus.round > field.rounds => resume.min(focus.round - 1),
                _ => resume,
            };
            if (first..skipped_to).contains(&field.rounds) {
                left_out.push(field.rounds + 1..skipped_to + 1);
                field.skip_to(skipped_to);
            }
            frames.push(Frame::capture(&mut field, focus).narrowed(max_places));
        }
        Self { frames, left_out, outcome }
    }

    pub(super) fn conclusion(&self) -> String {
        let rounds = counted(self.outcome.rounds, "round");
        match self.outcome.winner {
            Winner::Draw => format!("draw: both walls fall after {rounds}"),
            Winner::Stalemate => format!("stalemate after {rounds}: nobody can lose any health"),
            winner => format!(
                "{} win after {rounds}, with {} left on {}",
                winner.word(),
                shorten(&self.outcome.survivors(), MAX_PLACES),
                self.health_of_first_survivors(),
            ),
        }
    }

    /// It is cut between numbers, as part of one would read as a smaller number.
    fn health_of_first_survivors(&self) -> String {
        let health = &self.outcome.health;
        if health.len() > MAX_PLACES {
            format!("{} …", joined(&health[..MAX_PLACES], " "))
        } else {
            joined(health, " ")
        }
    }
}
