//! A scratch folder to run holmgang in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) use crate::messages::{record, snapshot_messages};
pub(crate) use crate::tools::needs;

pub const BINARY: &str = env!("CARGO_BIN_EXE_holmgang");

pub const PASSING: &str = "- {name: good, wall: {vikings: J, saxons: E}, expect: vikings}\n";
pub const FAILING: &str = "- {name: bad, wall: {vikings: B, saxons: W}, expect: vikings}\n";
pub const BROKEN: &str = "- {name: broken, wall: {vikings: K, saxons: E}, expect: vikings}\n";

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Flags that judge `tests/support/solver.rs` in one of its modes.
#[cfg(unix)]
pub fn test_solver(mode: &str) -> String {
    static PROGRAM: std::sync::LazyLock<PathBuf> = std::sync::LazyLock::new(build_test_solver);
    format!("--protocol text --solver \"'{}' {mode}\"", PROGRAM.display())
}

/// The example program for the wall, made to print only a winner: `side` where nobody wins.
pub fn wall_program_that_names(side: &str) -> String {
    let example = fs::read_to_string(repository("examples/solvers/wall.py")).unwrap();
    example
        .replace(r#""draw""#, &format!(r#""{side}""#))
        .replace(r#""stalemate""#, &format!(r#""{side}""#))
        .replace(r#"{"winner": winner, "rounds": rounds}"#, "winner")
}

/// Compiles each version of the source once, however many test processes ask at the same time.
#[cfg(unix)]
fn build_test_solver() -> PathBuf {
    let source = repository("tests/support/solver.rs");
    let hash = xxhash_rust::xxh3::xxh3_64(&fs::read(&source).unwrap());
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("test-solver-{hash:016x}"));
    fs::create_dir_all(&folder).unwrap();
    let lock = fs::File::create(folder.join("lock")).unwrap();
    lock.lock().unwrap();

    let program = folder.join("test-solver");
    if !program.exists() {
        // A build that is cut short must leave nothing under the program's name.
        let draft = folder.join("draft");
        let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.args(["--edition=2024", "-Copt-level=1", "-Cdebug-assertions", "-o"]);
        rustc.arg(&draft).arg(&source);
        Ran::from(rustc.output().expect("rustc is on the PATH")).exited(0);
        fs::rename(&draft, &program).unwrap();
    }
    program
}

/// The deadline only keeps a broken build from hanging the tests.
#[cfg(unix)]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    use std::time::{Duration, Instant};
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(60), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub struct Project(TempDir);

impl Project {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A project whose `cases/a.yaml` holds `yaml`.
    pub fn with(yaml: &str) -> Self {
        let project = Self::new();
        project.write("cases/a.yaml", yaml);
        project
    }

    /// A project with copies of these folders of the repository.
    pub fn copying(folders: &[&str]) -> Self {
        let project = Self::new();
        for entry in
            folders.iter().flat_map(|folder| walkdir::WalkDir::new(repository(folder))).flatten()
        {
            if entry.file_type().is_file() {
                let path = entry.path().strip_prefix(repository("")).unwrap();
                project.write(path.to_str().unwrap(), fs::read(entry.path()).unwrap());
            }
        }
        project
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        for variable in ["GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "NO_COLOR", "CLICOLOR_FORCE"] {
            command.env_remove(variable);
        }
        // It would hide a missing flush in a Python program.
        command.env_remove("PYTHONUNBUFFERED");
        command.current_dir(self.0.path());
        command
    }

    /// `arguments` are split as a shell would split them.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(shlex::split(arguments).unwrap());
        command
    }

    #[track_caller]
    pub fn run(&self, arguments: &str, code: i32) -> Ran {
        self.run_in(".", arguments, code)
    }

    /// As `run`, from a folder inside the project, which is made if need be.
    #[track_caller]
    pub fn run_in(&self, folder: &str, arguments: &str, code: i32) -> Ran {
        fs::create_dir_all(self.path(folder)).unwrap();
        let output = self.command(arguments).current_dir(self.path(folder)).output();
        let command = format!("holmgang {}", arguments.trim_end());
        Ran { command: Some(command), ..Ran::from(output.unwrap()) }.exited(code)
    }

    /// Runs a script that has `holmgang` on its PATH, and stops at the first command that fails.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ran {
        let path = format!(
            "{}:{}",
            Path::new(BINARY).parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        self.program("sh").args(["-ec", script]).env("PATH", path).output().unwrap().into()
    }

    pub fn report(&self) -> Value {
        serde_json::from_str(&self.read("reports/report.json")).unwrap()
    }

    /// The count of one status in the report, or the `total`.
    pub fn count(&self, status: &str) -> u64 {
        self.report()["summary"][status].as_u64().unwrap()
    }

    /// Adds the message of each case in the report to the test's snapshot.
    pub fn record_messages(&self) {
        for case in self.report()["cases"].as_array().unwrap() {
            if let Some(message) = case["message"].as_str() {
                record(message);
            }
        }
    }

    /// One field of every case in the report, separated by commas.
    pub fn column(&self, field: &str) -> String {
        let show = |case: &Value| {
            case[field].as_str().map_or_else(|| case[field].to_string(), String::from)
        };
        self.report()["cases"].as_array().unwrap().iter().map(show).collect::<Vec<_>>().join(", ")
    }
}

/// The report's cases without their times.
pub fn timeless_cases(report: &Value) -> Vec<Value> {
    let mut cases = report["cases"].as_array().unwrap().clone();
    cases.iter_mut().for_each(|case| case["seconds"] = Value::Null);
    cases
}

#[derive(Debug)]
pub struct Ran {
    command: Option<String>,
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { command: None, code: output.status.code(), stdout, stderr }
    }
}

impl Ran {
    #[track_caller]
    pub fn exited(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}{}", self.stdout, self.stderr);
        self
    }

    /// Adds standard error, and any hints, to the test's snapshot.
    pub fn record_notes(self) -> Self {
        self.record(self.stdout.lines().filter(|line| line.starts_with("hint:")).map(String::from));
        self
    }

    /// Adds both streams to the test's snapshot, less the lines that every run has.
    pub fn record_output(self) -> Self {
        let is_routine = |line: &&str| {
            ["wrote reports/", "worst answer", "next:"].iter().any(|start| line.starts_with(start))
        };
        // The widths of a table's columns depend on what was measured.
        let unpadded = |line: &str| {
            if line.starts_with(|first: char| first == '#' || first.is_ascii_digit()) {
                Vec::from_iter(line.split_whitespace()).join(" ")
            } else {
                line.to_owned()
            }
        };
        self.record(self.stdout.lines().filter(|line| !is_routine(line)).map(unpadded));
        self
    }

    /// Adds both streams to the test's snapshot, as they are.
    pub fn record_screen(self) -> Self {
        self.record(self.stdout.lines().map(String::from));
        self
    }

    fn record(&self, stdout: impl Iterator<Item = String>) {
        let code = self.code.map_or("a signal".to_owned(), |code| code.to_string());
        record(format!("$ {}  [exit {code}]", self.command.as_deref().unwrap_or("…")));
        stdout.for_each(record);
        self.stderr.lines().for_each(|line| record(format!("2> {line}")));
    }

    #[track_caller]
    pub fn has_no_stderr(self) -> Self {
        assert_eq!(self.stderr, "");
        self
    }

    /// Standard output has `text`. This and the next two are for what a rewording would keep: a
    /// user's own text, a path, a flag, or the syntax of another tool.
    #[track_caller]
    pub fn stdout_has(self, text: &str) -> Self {
        let Self { stdout, stderr, .. } = &self;
        assert!(stdout.contains(text), "no {text:?} in stdout\nstdout:\n{stdout}stderr:\n{stderr}");
        self
    }

    /// Standard error has `text`.
    #[track_caller]
    pub fn stderr_has(self, text: &str) -> Self {
        let Self { stdout, stderr, .. } = &self;
        assert!(stderr.contains(text), "no {text:?} in stderr\nstdout:\n{stdout}stderr:\n{stderr}");
        self
    }

    /// Neither stream has `text`.
    #[track_caller]
    pub fn output_lacks(self, text: &str) -> Self {
        assert!(
            !self.stdout.contains(text) && !self.stderr.contains(text),
            "{text:?} in\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}
