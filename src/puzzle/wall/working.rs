//! A battle's rounds as text, and as a trace for programs.

use super::check::WallAnswer;
use super::picture;
use super::replay::{Frame, MAX_PLACES, Replay, Shield};
use crate::base::data::Data;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::{counted, grouped, joined};
use crate::engine::wall::Battle;
use crate::puzzle::{Answer, Explain};

/// A longer battle is shown by its first and last rounds.
const ROUNDS_SHOWN: [u64; 2] = [40, 10];

/// The most rounds times places that are shown in full, which keeps it to a few seconds.
pub(super) const MAX_IN_FULL: u64 = 2_000_000;

impl Explain for Battle {
    fn working(&self, _: &dyn Answer) -> String {
        text(&Replay::new(self, ROUNDS_SHOWN, MAX_PLACES, None))
    }

    fn picture(&self, _: Option<&dyn Answer>, wrong: Option<&dyn Answer>) -> serde_json::Value {
        picture::data(self, wrong.map(<dyn Answer>::typed::<WallAnswer>))
    }

    fn full_working(&self, _: &dyn Answer) -> Result<String, Diagnostic> {
        whole(self, MAX_PLACES).map(|replay| text(&replay))
    }

    fn trace(&self) -> Result<Option<Data>, Diagnostic> {
        let frames = whole(self, usize::MAX)?.frames;
        Ok(Some(Data::List(frames.iter().filter_map(traced).collect())))
    }
}

fn whole(battle: &Battle, max_places: usize) -> Result<Replay, Diagnostic> {
    let (rounds, width) = (battle.fight().rounds, battle.walls[0].len().max(battle.walls[1].len()));
    if rounds * width as u64 > MAX_IN_FULL {
        let size = format!("{} of {}", counted(rounds, "round"), counted(width, "place"));
        let cause = format!("{size} are over the limit of {} places in all", grouped(MAX_IN_FULL));
        return Err(Diagnostic::new(cause).help("leave out `--all-rounds`"));
    }
    Ok(Replay::new(battle, [rounds, 0], max_places, None))
}

fn traced(frame: &Frame) -> Option<Data> {
    let [vikings, saxons] = frame.rows.each_ref().map(|row| {
        let living =
            row.iter().zip(1_u64..).filter_map(|(shield, place)| Some(((*shield)?, place)));
        Data::list(living, |(it, place)| {
            Data::map([
                ("place", Some(Data::Number(place))),
                ("letter", Some(Data::word(it.letter.text()))),
                ("health", Some(Data::Number(it.health.into()))),
                ("health_after", Some(Data::Number(it.health_after.into()))),
                (
                    "target",
                    it.blow
                        .map(|(right, _)| Data::Number(place.saturating_add_signed(right as i64))),
                ),
                ("damage", it.blow.map(|(_, damage)| Data::Number(damage.into()))),
            ])
        })
    });
    Some(Data::Map(vec![
        ("round", Data::Number(frame.round?)),
        ("vikings", vikings),
        ("saxons", saxons),
    ]))
}

fn text(replay: &Replay) -> String {
    let mut parts = Vec::new();
    for (frame, text) in replay.frames.iter().zip(frames_text(&replay.frames)) {
        if frame.width > 0 {
            parts.push(text);
        }
        for skipped in replay.left_out.iter().filter(|gap| frame.round == Some(gap.start - 1)) {
            parts.push(format!(
                "… {} after round {} not shown; `holmgang solve wall --all-rounds` shows them",
                counted(skipped.end - skipped.start, "round"),
                skipped.start - 1
            ));
        }
    }
    parts.push(replay.conclusion());
    parts.join("\n")
}

/// The text of each, with places of one width.
pub(super) fn frames_text(frames: &[Frame]) -> Vec<String> {
    let shields = frames.iter().flat_map(|frame| frame.rows.iter().flatten().flatten());
    let numbers = shields.map(|shield| shield.health.max(shield.blow.map_or(0, |blow| blow.1)));
    let cell_width = 2 + numbers.max().unwrap_or(0).to_string().len().max(2);
    frames.iter().map(|frame| frame_text(frame, cell_width)).collect()
}

fn frame_text(frame: &Frame, cell_width: usize) -> String {
    let row = |side: usize, label: &str, cell: &dyn Fn(&Shield) -> Option<String>| {
        let cells =
            frame.rows[side].iter().map(|it| it.as_ref().and_then(cell).unwrap_or_default());
        let cells = joined(cells.map(|cell| format!("{cell:cell_width$}")), "");
        format!("\n  {label:9}{cells}").trim_end().to_owned()
    };
    let shield = |it: &Shield| Some(format!("{}{}", it.letter.char(), it.health));
    let blows = |side: usize, arrows: [char; 3]| {
        row(side, "", &|it| {
            it.blow.map(|(right, damage)| format!("{}{damage}", arrows[(right + 1) as usize]))
        })
    };
    let mark = |side: usize, sign: &str| match frame.marked {
        Some((marked, index)) if marked == side => {
            format!("\n  {:9}{}{sign}", "", " ".repeat(index * cell_width))
        }
        _ => String::new(),
    };
    [
        frame.title(),
        mark(0, "vv"),
        row(0, "vikings", &shield),
        blows(0, ['↙', '↓', '↘']),
        blows(1, ['↖', '↑', '↗']),
        row(1, "saxons", &shield),
        mark(1, "^^"),
    ]
    .concat()
}
