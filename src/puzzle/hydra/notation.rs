//! How hydras, swords and plans are spelt.

use std::fmt;

use super::check::Claim;
use super::plan::{Plan, Run};
use super::rules::{Hydra, Sword};
use crate::data::Data;
use crate::diagnostic::Diagnostic;
use crate::puzzle::Expect;
use crate::text::{closest, grouped, joined, quoted};
use crate::yaml::{Node, Style, whole_number, words};

const MAX_HEADS: u64 = 1_000_000_000_000_000_000;
const MAX_CUT: u64 = 1_000_000;
const MAX_SWORDS: usize = 32;

const SWORDS: &str = "write `-4` for a sword that cuts four, `/2` for the bisector, or `wait`";
const RUN_SIGNS: [char; 3] = ['x', 'X', '×'];

impl Run {
    /// Every case spells several of these, and `fmt` would take longer than solving it.
    fn spell(self, out: &mut String) {
        match self.sword {
            Sword::WAIT => out.push_str("wait"),
            Sword::Cut(cut) => out.extend(["-", itoa::Buffer::new().format(cut)]),
            Sword::Bisector => out.push_str("/2"),
        }
        if self.count > 1 {
            out.extend([" x", itoa::Buffer::new().format(self.count)]);
        }
    }

    fn word(self) -> String {
        let mut word = String::with_capacity(16);
        self.spell(&mut word);
        word
    }

    fn once(sword: Sword) -> Self {
        Self { sword, count: 1 }
    }
}

impl fmt::Display for Sword {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Run::once(*self).fmt(f)
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.word())
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&joined(&self.runs, " "))
    }
}

pub(super) fn read_hydra(node: Node<'_>) -> Result<Hydra, Diagnostic> {
    let [heads, regrow, swords] = node.fields("`hydra`", &["heads", "regrow", "swords"])?;
    let mut hydra =
        read_unarmed(node.require(heads, "heads: 8")?, node.require(regrow, "regrow: 0")?)?;
    each_word(node.require(swords, "swords: [-9, /2]")?, |word, part| {
        arm(&mut hydra, read_sword(word, part)?)
    })?;
    Ok(hydra)
}

pub(super) fn read_unarmed(heads: Node<'_>, regrow: Node<'_>) -> Result<Hydra, Diagnostic> {
    Ok(Hydra {
        heads: heads.number("heads", 1, MAX_HEADS)?,
        regrow: regrow.number("regrow", 0, MAX_CUT)?,
        swords: Vec::new(),
    })
}

/// Adds `sword`, unless it is there already.
pub(super) fn arm(hydra: &mut Hydra, sword: Sword) -> Result<(), Diagnostic> {
    if matches!(sword, Sword::Cut(cut) if cut > MAX_CUT) {
        return Err(Diagnostic::new(format!("`{sword}` is over the limit"))
            .help(format!("a sword cuts at most {}", grouped(MAX_CUT))));
    }
    if !hydra.swords.contains(&sword) {
        hydra.swords.push(sword);
    }
    if hydra.swords.len() > MAX_SWORDS {
        return Err(Diagnostic::new(format!("this is over the limit of {MAX_SWORDS} swords"))
            .help("use fewer"));
    }
    Ok(())
}

pub(super) fn label(hydra: &Hydra) -> String {
    let mut label = String::with_capacity(64);
    let heads = if hydra.heads == 1 { " head +" } else { " heads +" };
    label.extend([
        itoa::Buffer::new().format(hydra.heads),
        heads,
        itoa::Buffer::new().format(hydra.regrow),
        " v",
    ]);
    for &sword in &hydra.swords {
        label.push(' ');
        Run::once(sword).spell(&mut label);
    }
    label + if hydra.swords.is_empty() { " no swords" } else { "" }
}

pub(super) fn write_hydra(hydra: &Hydra) -> Data {
    Data::Map(vec![
        ("heads", Data::Number(hydra.heads)),
        ("regrow", Data::Number(hydra.regrow)),
        ("swords", Data::list(&hydra.swords, |&sword| Data::word(Run::once(sword).word()))),
    ])
}

/// Visits each word of a list of strings, or of one string, with the scalar that holds it.
fn each_word<'t>(
    node: Node<'t>,
    mut visit: impl FnMut(&'t str, Node<'t>) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    for part in node.scalars("a sword") {
        let (part, text) = part.map_err(|error| error.help(SWORDS))?;
        let mut words = words(text).peekable();
        if words.peek().is_none() && !text.contains('[') {
            return Err(part.error("a blank says nothing").help("write `[]` for none"));
        }
        words.try_for_each(|word| visit(word, part)).map_err(|error| error.at(part.span()))?;
    }
    Ok(())
}

fn read_sword(word: &str, part: Node<'_>) -> Result<Sword, Diagnostic> {
    if word == "/2" || word.eq_ignore_ascii_case("bisector") {
        return Ok(Sword::Bisector);
    }
    // Other YAML readers turn an unquoted -0 into 0, so it counts only where it is surely text.
    let is_text = part.style() != Style::Plain || part.as_text() != Some(word);
    if word.eq_ignore_ascii_case("wait") || (word == "-0" && is_text) {
        return Ok(Sword::WAIT);
    }
    // Web pages and word processors print the minus as a dash.
    let digits = word.strip_prefix(['-', '−', '–']).unwrap_or(word);
    let number = whole_number(digits).ok().filter(|_| !digits.starts_with("0x"));
    match number.map(u64::try_from) {
        Some(Ok(0)) => Err(Diagnostic::new(format!(
            "the sword {} could cut nothing or be the bisector",
            quoted(word)
        ))
        .help("write `wait` or `/2`")),
        Some(Ok(cut)) => Ok(Sword::Cut(cut)),
        _ if word.eq_ignore_ascii_case("impossible") => {
            Err(Diagnostic::new("`impossible` is not a move")
                .help("write it alone, with no brackets"))
        }
        _ => {
            let near = closest(word, ["bisector", "wait", "impossible"]);
            Err(Diagnostic::new(format!("{} is not a sword", quoted(word))).help(
                near.map_or_else(|| SWORDS.to_owned(), |word| format!("did you mean `{word}`?")),
            ))
        }
    }
}

/// `None` is "there is no plan".
fn read_plan(node: Node<'_>) -> Result<Option<Plan>, Diagnostic> {
    let phrase = node.as_text().map_or("", |text| text.trim().trim_end_matches('.'));
    if ["impossible", "no solution"].iter().any(|none| phrase.eq_ignore_ascii_case(none)) {
        return Ok(None);
    }
    let mut plan = Plan::default();
    // The latest sword, while a count may still follow it.
    let mut open = None;
    each_word(node, |word, part| {
        let (sword, count) = match word.split_once(RUN_SIGNS) {
            // `-0x10` is a number to YAML, and `-0 x10` a run.
            Some((sword, count)) if !sword.ends_with("-0") => (sword, Some(count)),
            _ => (word, None),
        };
        if !sword.is_empty() {
            let sword = read_sword(sword, part)?;
            plan.push(sword, 1);
            open = Some(sword);
        }
        let Some(count) = count else { return Ok(()) };
        match (open.take(), whole_number(count).map(u64::try_from)) {
            (Some(sword), Ok(Ok(count @ 1..))) => {
                plan.push(sword, count - 1);
                Ok(())
            }
            _ => Err(Diagnostic::new(format!("{} is not a run of moves", quoted(word)))
                .help("write a sword and then a count from 1, as in `-26 x8`")),
        }
    })?;
    Ok((!plan.runs.is_empty()).then_some(plan))
}

fn read_claim(node: Node<'_>) -> Result<Claim, Diagnostic> {
    let [moves, plan] = if node.is_map() {
        node.fields("a hydra's answer", &["moves", "plan"])?
    } else {
        [None, Some(node)]
    };
    let moves =
        moves.map(|moves| moves.number("moves", 0, u64::MAX).map(u128::from)).transpose()?;
    match (moves, plan.map(read_plan).transpose()?) {
        (None, None) => {
            Err(node.error("this asserts nothing").help("give `moves`, `plan` or both"))
        }
        (None, Some(None)) => Ok(Claim::Impossible),
        (Some(_), Some(None)) => Err(node
            .error("`plan` says that there is none, but `moves` counts one")
            .help("write `impossible` alone")),
        (moves, plan) => Ok(Claim::Kill { moves, plan: plan.flatten() }),
    }
}

pub(super) fn read_expect(node: Node<'_>) -> Result<Claim, Diagnostic> {
    let bare = node
        .as_text()
        .map(str::trim)
        .filter(|text| text.starts_with(|c: char| c == '+' || c.is_ascii_digit()));
    if let Some(Ok(number @ 1..)) = bare.map(whole_number) {
        return Err(node.error(format!("`{number}` could be a count of moves or a sword")).help(
            format!("write `{{moves: {number}}}` for the count, or `[-{number}]` for the sword"),
        ));
    }
    read_claim(node)
}

pub(super) fn read_reply(node: Node<'_>) -> Result<Claim, Diagnostic> {
    match read_claim(node)? {
        Claim::Kill { plan: None, .. } => {
            Err(node.error("this is a count with no plan").help("print the moves too"))
        }
        claim => Ok(claim),
    }
}

fn write_plan(plan: &Plan) -> Data {
    Data::list(&plan.runs, |run| Data::word(run.word()))
}

pub(super) fn write_claim(claim: &Claim) -> Data {
    match claim {
        Claim::Impossible => Data::word("impossible"),
        Claim::Kill { moves, plan } => {
            let moves =
                moves.or(plan.as_ref().map(Plan::moves)).and_then(|moves| moves.try_into().ok());
            Data::map([("moves", moves.map(Data::Number)), ("plan", plan.as_ref().map(write_plan))])
        }
    }
}

pub(super) fn write_expectation(right: Claim, old: Option<&Expect<Claim>>) -> Data {
    match (old, &right) {
        (
            Some(Expect { claim: Claim::Kill { moves, plan }, is_mapping }),
            Claim::Kill { plan: Some(right), .. },
        ) => {
            if !is_mapping {
                return write_plan(right);
            }
            let moves = moves.map(|_| Data::Number(right.moves() as u64));
            Data::map([("moves", moves), ("plan", plan.as_ref().map(|_| write_plan(right)))])
        }
        _ => write_claim(&right),
    }
}
