//! A setup and its expectation with the puzzle's types erased, so that cases of all kinds mix.

use super::{Expect, Kind, Mismatch, Puzzle};
use crate::data::Data;
use crate::diagnostic::Diagnostic;
use crate::rng::Rng;
use crate::yaml::Node;

/// See [`Puzzle`] for what each method means.
pub(crate) trait Task: Send + Sync {
    fn kind(&self) -> Kind;
    fn setup(&self) -> Data;
    fn label(&self) -> String;
    fn read_expect(&mut self, node: Node<'_>) -> Result<(), Diagnostic>;
    /// Whether a blank `expect` is followed by an answer that YAML took for a comment.
    fn is_lost_to_comment(&self, blank: Node<'_>) -> bool;
    fn has_expect(&self) -> bool;
    fn expect(&self) -> Option<Data>;
    fn solve(&self) -> Result<Box<dyn Solved + '_>, Diagnostic>;
    fn picture(&self, right: Option<Node<'_>>, wrong: Option<Node<'_>>) -> serde_json::Value;
    fn request(&self) -> Vec<(&'static str, Data)>;
    fn request_text(&self) -> String;
    fn beyond_puzzle(&self) -> Option<&'static str>;
    fn size(&self) -> u128;
    /// Strictly smaller setups, smallest first.
    fn simpler(&self) -> Vec<Box<dyn Task>>;
}

/// A task with all its right answers known.
pub(crate) trait Solved {
    /// `None` if the task has no expectation.
    fn check_expect(&self) -> Option<Result<(), Mismatch>>;
    /// Reads a program's reply, and returns it in canonical form with its verdict.
    fn check_reply(&self, node: Node<'_>) -> Result<(Data, Result<(), Mismatch>), Diagnostic>;
    fn answer(&self, rng: Rng) -> Data;
    fn expectation(&self, rng: Rng) -> Data;
    fn working(&self, rng: Rng) -> String;
    fn asks_for_chance(&self) -> bool;
}

pub(super) struct Posed<P: Puzzle> {
    setup: P,
    expect: Option<Expect<P::Claim>>,
}

impl<P: Puzzle> Posed<P> {
    pub(super) fn boxed(setup: P) -> Box<dyn Task> {
        Box::new(Self { setup, expect: None })
    }
}

impl<P: Puzzle> Task for Posed<P> {
    fn kind(&self) -> Kind {
        Kind::of::<P>()
    }

    fn setup(&self) -> Data {
        self.setup.write()
    }

    fn label(&self) -> String {
        self.setup.label()
    }

    fn read_expect(&mut self, node: Node<'_>) -> Result<(), Diagnostic> {
        self.expect =
            Some(Expect { claim: self.setup.read_claim(node)?, is_mapping: node.is_map() });
        Ok(())
    }

    fn is_lost_to_comment(&self, blank: Node<'_>) -> bool {
        blank.nearby_comments().any(|(_, comment)| self.setup.starts_claim(comment))
    }

    fn has_expect(&self) -> bool {
        self.expect.is_some()
    }

    fn expect(&self) -> Option<Data> {
        self.expect.as_ref().map(|expect| self.setup.write_claim(&expect.claim))
    }

    fn solve(&self) -> Result<Box<dyn Solved + '_>, Diagnostic> {
        Ok(Box::new(Answered { posed: self, solution: self.setup.solve()? }))
    }

    fn picture(&self, right: Option<Node<'_>>, wrong: Option<Node<'_>>) -> serde_json::Value {
        let read = |node| self.setup.read_claim(node).ok();
        self.setup.picture(right.and_then(read).as_ref(), wrong.and_then(read).as_ref())
    }

    fn request(&self) -> Vec<(&'static str, Data)> {
        self.setup.request()
    }

    fn request_text(&self) -> String {
        self.setup.request_text()
    }

    fn beyond_puzzle(&self) -> Option<&'static str> {
        self.setup.beyond_puzzle()
    }

    fn size(&self) -> u128 {
        self.setup.size()
    }

    fn simpler(&self) -> Vec<Box<dyn Task>> {
        let (mut setups, size) = (self.setup.simpler(), self.size());
        setups.retain(|setup| setup.size() < size);
        setups.sort_by_cached_key(P::size);
        setups.into_iter().map(Self::boxed).collect()
    }
}

struct Answered<'t, P: Puzzle> {
    posed: &'t Posed<P>,
    solution: P::Solution,
}

impl<P: Puzzle> Answered<'_, P> {
    fn drawn(&self, mut rng: Rng) -> P::Claim {
        self.posed.setup.draw(&self.solution, &mut rng)
    }
}

impl<P: Puzzle> Solved for Answered<'_, P> {
    fn check_expect(&self) -> Option<Result<(), Mismatch>> {
        let Posed { setup, expect } = self.posed;
        expect.as_ref().map(|expect| setup.check(&self.solution, &expect.claim))
    }

    fn check_reply(&self, node: Node<'_>) -> Result<(Data, Result<(), Mismatch>), Diagnostic> {
        let setup = &self.posed.setup;
        let claim = setup.read_reply(node)?;
        Ok((setup.write_claim(&claim), setup.check(&self.solution, &claim)))
    }

    fn answer(&self, rng: Rng) -> Data {
        self.posed.setup.write_claim(&self.drawn(rng))
    }

    fn expectation(&self, rng: Rng) -> Data {
        let Posed { setup, expect } = self.posed;
        setup.expectation(&self.solution, self.drawn(rng), expect.as_ref())
    }

    fn working(&self, rng: Rng) -> String {
        self.posed.setup.working(&self.drawn(rng))
    }

    fn asks_for_chance(&self) -> bool {
        P::asks_for_chance(&self.solution)
    }
}
