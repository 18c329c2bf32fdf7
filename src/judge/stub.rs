//! For tests: a solver that is a closure, and requests that it can tell apart by number.

use std::sync::Mutex;

use crate::base::control::Control;
use crate::base::rng::Rng;
use crate::puzzle::{Kind, Scope, Setup};
use crate::results::Reason;
use crate::solver::{Failure, Halted, Question, Request, Solver, Verdict, read_reply};
use crate::yaml::Tree;

type Reply = dyn Fn(&Question<'_>, usize) -> Verdict + Send + Sync;

pub(crate) struct Stub {
    reply: Box<Reply>,
    asked: Mutex<Vec<Asked>>,
}

#[derive(Clone, PartialEq)]
struct Asked {
    setup: String,
    number: u64,
}

impl Stub {
    /// `reply` is also told how often it has been asked the same before.
    pub(crate) fn new(
        reply: impl Fn(&Question<'_>, usize) -> Verdict + Send + Sync + 'static,
    ) -> Self {
        Self { reply: Box::new(reply), asked: Mutex::default() }
    }

    /// The text of each setup that it was asked, in order.
    pub(crate) fn setups_asked(&self) -> Vec<String> {
        self.asked.lock().unwrap().iter().map(|asked| asked.setup.clone()).collect()
    }

    pub(crate) fn numbers_asked(&self) -> Vec<u64> {
        self.asked.lock().unwrap().iter().map(|asked| asked.number).collect()
    }
}

impl Solver for Stub {
    fn scope(&self) -> Scope {
        Scope { extended: false, variants: false }
    }

    fn answer(&self, question: &Question<'_>, _: &Control) -> Result<Verdict, Halted> {
        let this = Asked { setup: question.setup().request_text(), number: number(question) };
        let mut asked = self.asked.lock().unwrap();
        let times_before = asked.iter().filter(|earlier| **earlier == this).count();
        asked.push(this);
        Ok((self.reply)(question, times_before))
    }
}

pub(crate) fn wall(vikings: &str, saxons: &str) -> Box<dyn Setup> {
    let text = format!("{{vikings: {vikings}, saxons: {saxons}}}");
    let read = Kind::named("wall").unwrap().puzzle.read;
    read(Tree::parse(&text).unwrap().root(), &mut Vec::new()).unwrap()
}

/// `count` requests for one setup. Their seeds number them from 0.
pub(crate) fn numbered(setup: &dyn Setup, count: u64) -> Vec<Request<'_>> {
    (0..count).map(|number| Request::of_setup(setup, number)).collect()
}

/// The number of one of the [`numbered`] requests.
pub(crate) fn number(question: &Question<'_>) -> u64 {
    question.request.seed
}

/// Always the same one, where several answers are right.
pub(crate) fn right(question: &Question<'_>) -> Verdict {
    Verdict::on(question.solution().pick(Rng::new(0, 0)), question)
}

pub(crate) fn says(question: &Question<'_>, reply: &str) -> Verdict {
    let Ok(answer) = read_reply(question.setup(), reply.as_bytes()) else {
        panic!("{reply} can't be read");
    };
    Verdict::on(answer, question)
}

pub(crate) fn fails(reason: Reason) -> Verdict {
    Verdict::failed(Failure::new(reason, reason.word()))
}

/// More threads would ask ahead, and so make it a matter of chance what a solver is asked.
pub(crate) fn on_one_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    crate::base::threads::pool(Some(1)).unwrap().install(work)
}
