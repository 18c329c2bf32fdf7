//! A Python or JavaScript function as a solver.
//!
//! Each block of questions goes to a fresh process. The blocks don't depend on the threads, so
//! neither do the answers of a function that keeps state.

mod driver;
mod error;
mod messages;
mod source;
#[cfg(test)]
mod source_tests;

use std::error::Error;
use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

use driver::{Call, Driver, Heard};
pub(crate) use error::FunctionError;
use error::{Flaw, Signature};
use messages::{Content, Exception};
pub(crate) use source::{DEFAULT_NAME, FunctionLanguage, FunctionName, FunctionPath};

use super::protocol::{read_reply, request_object};
use super::state::StateCheck;
use super::{Block, Failure, Halted, Question, Request, Solver, SolverSummary, Ticket, Verdict};
use crate::base::control::Control;
use crate::base::data::Data;
use crate::base::paths::shown_path;
use crate::base::rng::Rng;
use crate::base::sync::lock;
use crate::base::text::{joined, quoted, shorten};
use crate::process::{Access, Launch, Launcher, LimitsUnsupported, Process, Sandbox, StartError};
use crate::puzzle::{Kind, Scope};
use crate::results::{ProgramOptions, Reason, Usage};

/// However many questions there are, they keep this many threads busy at most.
const MAX_BLOCKS: usize = 64;

/// After a process has died, the next is sent twice as many calls as that one made, or this many.
/// Sending all that are left would take quadratic time if each call kills its process.
const LEAST_CALLS_SENT: usize = 64;

/// A function with an unexpected number of parameters must answer one of this many setups.
const TRIAL_SETUPS: usize = 5;

/// How to start a function's process.
pub(crate) struct FunctionLaunch {
    pub(crate) path: FunctionPath,
    /// What messages call the file.
    pub(crate) shown_file: String,
    pub(crate) interpreter: OsString,
    /// Where it starts, if not in the current folder.
    pub(crate) folder: Option<PathBuf>,
    /// A folder that holds all of a submission, such as its data, and nothing else.
    pub(crate) own_files: Option<PathBuf>,
}

impl FunctionLaunch {
    /// The function that `--function` names.
    pub(crate) fn of(path: &FunctionPath) -> Self {
        Self {
            path: path.clone(),
            shown_file: shown_path(&path.file),
            interpreter: path.language.interpreter().into(),
            folder: None,
            own_files: None,
        }
    }
}

pub(crate) struct Function {
    name: FunctionName,
    language: FunctionLanguage,
    shown_file: String,
    /// As the driver is told it, and so as tracebacks have it.
    real_file: String,
    interpreter: String,
    options: ProgramOptions,
    launcher: Launcher,
    /// It is started at once, so that the interpreter loads while the cases do.
    spare: Mutex<Option<Process>>,
    worst_usage: Mutex<Option<Usage>>,
    error: OnceLock<FunctionError>,
    /// Set once the number of its parameters has been looked into.
    parameters_checked: OnceLock<()>,
    sandbox_warning: Option<&'static str>,
}

/// A driver whose function is ready to be called.
struct Loaded {
    driver: Driver,
    /// How many the function declares, where the language doesn't check them.
    parameters: Option<usize>,
}

impl Function {
    pub(crate) fn new(
        function: &FunctionLaunch,
        options: ProgramOptions,
        sandbox: Option<&Sandbox>,
    ) -> Result<Self, LimitsUnsupported> {
        let real_file = function.path.file.canonicalize().unwrap_or_default();
        let (launch, error) = match launch(function, options, sandbox) {
            Ok(launch) => (launch, None),
            Err(error) => (Launch::default(), Some(error)),
        };
        let launcher = Launcher::new(launch, options.limits())?;
        // If this fails, so will the next start, which says why.
        let spare = if error.is_none() { launcher.start().ok() } else { None };
        Ok(Self {
            name: function.path.name.clone(),
            language: function.path.language,
            shown_file: function.shown_file.clone(),
            real_file: real_file.to_string_lossy().into_owned(),
            interpreter: function.interpreter.to_string_lossy().into_owned(),
            options,
            launcher,
            spare: Mutex::new(spare),
            worst_usage: Mutex::default(),
            // The run goes on without it, so that the reports list every case as cancelled.
            error: error.map(OnceLock::from).unwrap_or_default(),
            parameters_checked: OnceLock::new(),
            sandbox_warning: sandbox.and_then(Sandbox::warning),
        })
    }

    pub(crate) fn error(&self) -> Option<&FunctionError> {
        self.error.get()
    }

    fn signature(&self, kind: Kind) -> Signature {
        let takes_object = self.options.extended || self.options.variants;
        Signature { name: self.name.clone(), kind, takes_object }
    }

    fn arguments(&self, request: &Request<'_>) -> Vec<Data> {
        if self.options.extended || self.options.variants {
            return vec![request_object(request)];
        }
        request.setup.arguments()
    }

    fn call(&self, ticket: Ticket, request: &Request<'_>) -> Call {
        Call { ticket, arguments: Data::List(self.arguments(request)).to_json().get().to_owned() }
    }

    /// As it would be written in the function's language.
    fn shown_call(&self, request: &Request<'_>) -> String {
        let arguments = self.arguments(request);
        let literals = arguments.iter().map(|argument| self.language.literal(argument));
        format!("{}({})", self.name, joined(literals, ","))
    }

    fn halt(&self, error: FunctionError) -> Halted {
        self.error.get_or_init(|| error);
        Halted
    }

    fn halt_for(&self, flaw: Flaw, kind: Kind) -> Halted {
        let file = self.shown_file.clone();
        self.halt(FunctionError::Flawed { file, flaw, wanted: self.signature(kind) })
    }

    fn cannot_start(&self, error: &io::Error) -> Halted {
        self.halt(StartError::explain(std::slice::from_ref(&self.interpreter), error).into())
    }

    /// Starts a process on `calls`, which are of this kind.
    fn load(
        &self,
        kind: Kind,
        calls: impl Iterator<Item = Call>,
        control: &Control,
    ) -> Result<Loaded, Halted> {
        let spare = lock(&self.spare).take();
        let process = match spare {
            Some(process) => process,
            None => self.launcher.start().map_err(|error| self.cannot_start(&error))?,
        };
        let mut driver = Driver::new(process, self.options, calls);
        let heard = driver.wait_until_loaded(control).map_err(|error| self.cannot_start(&error))?;
        let flaw = match heard {
            Heard::Message(Content::Ready(parameters)) => return Ok(Loaded { driver, parameters }),
            Heard::Interrupted => return Err(Halted),
            Heard::Message(Content::Missing(others)) => {
                Flaw::Missing { name: self.name.clone(), others }
            }
            Heard::Message(Content::Unexported) => Flaw::Unexported(self.name.clone()),
            Heard::Message(Content::Unloadable(exception)) => {
                let cause = self.first_line(&exception) + self.sandbox_hint(&exception);
                Flaw::Unloadable { line: exception.line, cause }
            }
            Heard::Message(_) => Flaw::Unloadable { line: None, cause: out_of_turn().message },
            Heard::Failed(failure) => {
                let mut cause = failure.message;
                // The message of a crash has that line already.
                if failure.reason != Reason::Crash
                    && let Some(last) = driver.error_line().text()
                {
                    cause += &format!(", after it said: {last}");
                }
                Flaw::Unloadable { line: None, cause }
            }
        };
        Err(self.halt_for(flaw, kind))
    }

    /// The verdict on the driver's next call, which must be for `question`.
    fn judge(
        &self,
        loaded: &mut Loaded,
        question: &Question<'_>,
        control: &Control,
    ) -> Result<Verdict, Halted> {
        let kind = question.setup().kind();
        let heard = loaded.driver.next_call(control).map_err(|error| self.cannot_start(&error))?;
        let mut traceback = None;
        let mut verdict = match heard {
            Heard::Interrupted => return Err(Halted),
            Heard::Failed(failure) => Verdict::failed(failure),
            Heard::Message(Content::Returned(value)) => {
                match read_reply(question.setup(), &value) {
                    Ok(answer) => Verdict::on(answer, question),
                    Err(_) if value == b"null" => {
                        Verdict::failed(unfit(self.language.null(), kind))
                    }
                    Err(unreadable) => {
                        Verdict::failed(Failure::new(Reason::Unreadable, unreadable.as_returned()))
                    }
                }
            }
            Heard::Message(Content::Unfit(value)) => Verdict::failed(unfit(&value, kind)),
            Heard::Message(Content::Raised(exception)) => {
                traceback = Some(self.with_shown_file(&exception.traceback));
                Verdict::failed(self.raised(&exception))
            }
            Heard::Message(Content::Arguments(parameters)) => {
                let flaw =
                    Flaw::Arguments { name: self.name.clone(), parameters, last_trial: None };
                return Err(self.halt_for(flaw, kind));
            }
            // After this, no answer of that process could be matched to its question.
            Heard::Message(_) => {
                loaded.driver.stop();
                Verdict::failed(out_of_turn())
            }
        };
        if let Some(failure) = &mut verdict.failure {
            loaded.driver.describe(&mut failure.details, traceback.as_deref());
            failure.details.input = Some(self.shown_call(&question.request));
        }
        Ok(verdict)
    }

    /// JavaScript takes any number of arguments, and golfed code has spare parameters. So their
    /// number is blamed only if the function doesn't work at all. Every block waits for this
    /// before its first verdict, so that the report doesn't depend on the threads.
    fn check_parameters(
        &self,
        loaded: &Loaded,
        kind: Kind,
        control: &Control,
    ) -> Result<(), Halted> {
        let Some(parameters) = loaded.parameters else { return Ok(()) };
        if parameters == self.signature(kind).parameters().len() {
            return Ok(());
        }
        self.parameters_checked.get_or_init(|| {
            if let Some(failure) = self.fails_every_trial(kind, control) {
                let last_trial = Some(failure.message);
                self.halt_for(
                    Flaw::Arguments { name: self.name.clone(), parameters, last_trial },
                    kind,
                );
            }
        });
        if self.error().is_some() {
            return Err(Halted);
        }
        Ok(())
    }

    /// The last failure, if it answers none of some fixed setups of the published puzzle.
    fn fails_every_trial(&self, kind: Kind, control: &Control) -> Option<Failure> {
        let published = Scope::default();
        let mut rng = Rng::new(0, 0);
        let generated = std::iter::repeat_with(|| (kind.puzzle.generate)(&mut rng, published));
        let mut last_failure = None;
        for setup in generated.filter(|setup| published.holds(&**setup)).take(TRIAL_SETUPS) {
            let question = Question::new(Request::of_setup(&*setup, 0), Ticket::default()).ok()?;
            let call = self.call(question.ticket, &question.request);
            let mut loaded = self.load(kind, [call].into_iter(), control).ok()?;
            let verdict = self.judge(&mut loaded, &question, control).ok()?;
            if !matches!(verdict.reason(), Some(Reason::Crash | Reason::Unreadable)) {
                return None;
            }
            last_failure = verdict.failure;
        }
        last_failure
    }

    fn raised(&self, exception: &Exception) -> Failure {
        let mut message = format!("the function raised {}", self.first_line(exception));
        if let Some(line) = exception.line {
            message += &format!(", at {}:{line}", self.shown_file);
        }
        Failure::new(Reason::Crash, message + self.sandbox_hint(exception))
    }

    fn first_line(&self, exception: &Exception) -> String {
        let line = exception.summary.lines().next().unwrap_or_default();
        shorten(&self.with_shown_file(line), 300).into_owned()
    }

    /// Empty unless the sandbox may be why something was not found.
    fn sandbox_hint(&self, exception: &Exception) -> &'static str {
        let signs = ["ModuleNotFoundError", "FileNotFoundError", "Cannot find", "ENOENT"];
        if self.options.sandbox && signs.iter().any(|sign| exception.summary.contains(sign)) {
            return " (the sandbox hides files that are not the function's own sources)";
        }
        ""
    }

    fn with_shown_file(&self, text: &str) -> String {
        text.replace(&self.real_file, &self.shown_file)
    }

    fn finish(&self, loaded: Loaded) {
        let usage = loaded.driver.finish();
        let mut worst = lock(&self.worst_usage);
        *worst = Usage::worst(*worst, usage);
    }

    fn answer_all<'q>(&self, block: &mut dyn Block<'q>, control: &Control) -> Result<(), Halted> {
        let upcoming = block.upcoming();
        let state = StateCheck::default();
        let mut running: Option<Loaded> = None;
        let mut most_calls = upcoming.len();
        while let Some(question) = block.next_question() {
            if let Some(spent) = running.take_if(|loaded| !loaded.driver.is_at(question.ticket)) {
                most_calls = LEAST_CALLS_SENT.max(2 * spent.driver.calls_made);
                self.finish(spent);
            }
            let loaded = match &mut running {
                Some(loaded) => loaded,
                None => {
                    let next = upcoming.partition_point(|(ticket, _)| *ticket < question.ticket);
                    let left = upcoming[next..].iter().take(most_calls);
                    let calls = left.map(|(ticket, request)| self.call(*ticket, request));
                    let kind = question.setup().kind();
                    let loaded = self.load(kind, calls, control)?;
                    self.check_parameters(&loaded, kind, control)?;
                    running.insert(loaded)
                }
            };
            let mut verdict = self.judge(loaded, &question, control)?;
            if let Some(failure) = &mut verdict.failure
                && loaded.driver.calls_made > 1
            {
                state.examine(failure, "function", || self.answer(&question, control).ok());
            }
            block.record(question, verdict);
        }
        if let Some(loaded) = running {
            self.finish(loaded);
        }
        Ok(())
    }
}

fn launch(
    function: &FunctionLaunch,
    options: ProgramOptions,
    sandbox: Option<&Sandbox>,
) -> Result<Launch, FunctionError> {
    let FunctionLaunch { path, shown_file, interpreter, folder, own_files } = function;
    let unreadable = |error| FunctionError::Unreadable { file: shown_file.clone(), error };
    let real_file = path.file.canonicalize().map_err(unreadable)?;
    if !real_file.is_file() {
        return Err(unreadable(io::Error::other("it is not a plain file")));
    }
    if which::which(interpreter).is_err() {
        let interpreter = path.language.interpreter();
        return Err(FunctionError::NoInterpreter { file: shown_file.clone(), interpreter });
    }
    let measures_memory = if options.memory_limit.is_some() { "memory" } else { "" };
    let mut words = vec![interpreter.clone()];
    words.extend(path.language.driver().iter().map(OsString::from));
    words.extend([real_file.into(), path.name.to_string().into(), measures_memory.into()]);

    let launch = Launch { words, folder: folder.clone(), ..Launch::default() };
    match sandbox {
        Some(sandbox) => {
            let mut readable = path.with_helpers();
            readable.extend(own_files.clone());
            Ok(sandbox.wrap(launch, &Access { readable, writable: None })?)
        }
        None => Ok(launch),
    }
}

/// For a value whose text would only confuse the puzzle's own reader.
fn unfit(value: &str, kind: Kind) -> Failure {
    let cause = match value {
        "undefined" | "None" => format!("`{value}`, as it does when a `return` is missing"),
        "function" => {
            "another function, but it is called only once, with all the arguments".to_owned()
        }
        _ => format!("{}, which is no answer", quoted(value)),
    };
    let message = format!("the function returned {cause}; return {}", kind.puzzle.reply_help);
    Failure::new(Reason::Unreadable, message)
}

fn out_of_turn() -> Failure {
    Failure::new(Reason::Unreadable, "the function printed one of holmgang's own messages")
}

impl Solver for Function {
    fn scope(&self) -> Scope {
        self.options.scope()
    }

    /// In a fresh process.
    fn answer(&self, question: &Question<'_>, control: &Control) -> Result<Verdict, Halted> {
        let call = self.call(question.ticket, &question.request);
        let mut loaded = self.load(question.setup().kind(), [call].into_iter(), control)?;
        let verdict = self.judge(&mut loaded, question, control)?;
        self.finish(loaded);
        Ok(verdict)
    }

    fn wants_one_worklist(&self) -> bool {
        true
    }

    fn prepare(&self, kinds: &[Kind], count: usize) -> usize {
        match kinds {
            [] => count,
            [kind] => {
                let blocks = (count / kind.puzzle.least_block).clamp(1, MAX_BLOCKS);
                count.div_ceil(blocks)
            }
            several => {
                let wanted = several.iter().map(|&kind| self.signature(kind)).collect();
                self.halt(FunctionError::SeveralKinds(wanted));
                count
            }
        }
    }

    fn answer_block<'q>(&self, block: &mut dyn Block<'q>, control: &Control) {
        // What is left of the block is then marked as halted.
        let _ = self.answer_all(block, control);
    }

    fn fatal_error(&self) -> Option<&(dyn Error + 'static)> {
        Some(self.error.get()?)
    }

    fn summary(&self) -> SolverSummary {
        SolverSummary {
            name: Some(format!("{}:{}", self.shown_file, self.name)),
            options: Some(self.options),
            usage: *lock(&self.worst_usage),
            warnings: self.sandbox_warning.into_iter().map(String::from).collect(),
        }
    }
}
