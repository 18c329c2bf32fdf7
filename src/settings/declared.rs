//! Every setting, declared once. A declaration gives a field of [`Settings`], a flag of each
//! command that it names with its `--no-` form, a key of the settings file, and its part of "to
//! repeat this". After its default, it must say whether it can loosen a gate, for `diff`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::flag::CommandName::{
    self, Add, Audit, Bless, Diff, Every, Fuzz, Gen, Grade, List, Merge, Run, Solve,
};
use super::flag::Section::{self, Comparing, General, Judging, Reporting, Selecting};
use super::flag::{Flag, Help, InFile, Spec};
use super::loosening::Loosens::{BySelecting, IfHigher, IfLower, IfNew, IfOff, IfOn, Never};
use super::values::{Colour, Count, Field, Jobs, Output, Percent, ReportChoice, Seconds, Value};
use super::{DEFAULT_FUZZ_COUNT, DEFAULT_PATH, DEFAULT_TIMEOUT, Origin, OwnLanguage, Weight};
use crate::puzzle::Kind;
use crate::report::Format;
use crate::report::folder::DEFAULT_REPORT_DIR;
use crate::results::RequestFormat;
use crate::solver::{DEFAULT_NAME, FunctionName, FunctionPath};
use crate::suite::Shard;

const SELECTING: &[CommandName] = &[Run, List, Bless, Audit];
const NARROWING: &[CommandName] = &[Run, List, Bless, Audit, Grade];
const REPORTING: &[CommandName] = &[Run, Merge];
const JUDGING: &[CommandName] = &[Run, Fuzz, Grade];

const fn help(commands: &'static [CommandName], section: Section, text: &'static str) -> Help {
    Help { commands, section, text, undo_text: None }
}

macro_rules! settings {
    ($($name:ident: $type:ty = $default:expr, $loosens:expr => [$($help:expr),+ $(,)?] $(.$method:ident($($argument:expr)?))*;)*) => {
        /// The defaults, then the file's top level, then its profile, then the flags.
        #[derive(Clone, Debug)]
        pub(crate) struct Settings {
            $(pub(crate) $name: $type,)*
            pub(crate) languages: BTreeMap<String, OwnLanguage>,
            /// The settings file that was used.
            pub(crate) file: Option<PathBuf>,
            /// The names of the profiles of that file.
            pub(crate) profiles: Vec<String>,
            /// Where the cases are if no path is given.
            pub(super) default_path: PathBuf,
            /// Where each setting was last given, if it was.
            pub(super) origins: BTreeMap<Key, Origin>,
            pub(super) lines: BTreeMap<Key, u32>,
        }

        impl Default for Settings {
            fn default() -> Self {
                Self {
                    $($name: $default,)*
                    languages: BTreeMap::new(),
                    file: None,
                    profiles: Vec::new(),
                    lines: BTreeMap::new(),
                    default_path: DEFAULT_PATH.into(),
                    origins: BTreeMap::new(),
                }
            }
        }

        /// The name of a setting.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[expect(non_camel_case_types, reason = "each is spelt as its field is")]
        pub(crate) enum Key {
            $($name,)*
        }

        /// In the order of [`Key`], which is also that of the help.
        pub(crate) static FLAGS: &[Flag] = &[$(
            Flag {
                key: Key::$name,
                id: stringify!($name),
                spec: Spec::new(&[$($help),+])$(.$method($($argument)?))*,
                loosens: $loosens,
                arity: <$type as Field>::ARITY,
                can_be_empty: <$type as Field>::CAN_BE_EMPTY,
                is_path: <<$type as Field>::Item as Value>::IS_PATH,
                choices: <<$type as Field>::Item as Value>::choices,
                assign: |settings, texts| Field::assign(&mut settings.$name, texts),
                reset: |settings| settings.$name = $default,
                copy: |from, to| to.$name.clone_from(&from.$name),
                texts: |settings| Field::texts(&settings.$name),
            },
        )*];
    };
}

impl Key {
    pub(crate) fn flag(self) -> &'static Flag {
        &FLAGS[self as usize]
    }
}

settings! {
    paths: Vec<PathBuf> = Vec::new(), BySelecting => [
        help(&[Run, List, Audit], General, "Files, directories, FILE:LINE for one case, or - for standard input [default: cases]"),
        help(&[Bless], General, "Files, directories, or FILE:LINE for one case [default: cases]"),
        help(&[Diff], General, "Files and directories, the same on both sides [default: those of each side's settings, or cases]"),
    ].value("PATH").positional();

    solver: Option<String> = None, Never => [
        help(&[Run, Fuzz], Judging, "The program to judge. It is started without a shell"),
    ].value("CMD").in_file(InFile::Refused);

    function: Option<FunctionPath> = None, Never => [
        help(&[Run, Fuzz], Judging, "The Python or JavaScript function to judge; NAME is `solve` by default"),
    ].value("FILE[:NAME]").rival(Key::solver).in_file(InFile::Refused);

    functions: Option<FunctionName> = None, Never => [
        help(&[Grade], Judging, "Judge Python and JavaScript as functions of this name [default: solve]"),
    ].value("NAME").implied(DEFAULT_NAME).in_file(InFile::Refused);

    folders: bool = false, Never => [
        help(&[Grade], General, "Take each file, folder or zip directly in SUBMISSION as one submission"),
    ];

    cases: Vec<PathBuf> = Vec::new(), IfNew => [
        help(&[Grade], General, "The cases; repeat for several [default: the shipped suite]"),
    ].value("PATH");

    fuzz: u32 = 500, IfLower(0.0) => [
        help(&[Grade], General, "How many more setups to try on a program that passes the cases; 0 for none [default: 500]"),
    ].value("N");

    points: Vec<Weight> = Vec::new(), Never => [
        help(&[Grade], General, "What each tag's cases are worth [default: every case alike]"),
    ].value("TAG=N,…").commas();

    all_or_nothing: bool = false, Never => [
        help(&[Grade], General, "Give a tag's points only if all its cases pass; fuzzing counts as one more tag"),
    ];

    seed: u64 = 0, Never => [
        help(&[Run], General, "Picks among right answers; no verdict depends on it [default: 0]"),
        help(&[Solve, Add, Bless], General, "Picks among right answers [default: 0]"),
        help(&[Gen], General, "The same seed gives the same cases [default: 0]"),
        help(&[Audit], General, "Picks among right answers for new cases; the result doesn't depend on it"),
        help(&[Fuzz], General, "The same seed tries the same setups [default: 0]"),
        help(&[Grade], General, "The same seed asks the same questions [default: 0]"),
    ].value("N");

    count: Option<Count> = None, IfLower(DEFAULT_FUZZ_COUNT as f64) => [
        help(&[Gen], General, "How many cases to write [default: 100]"),
        help(&[Fuzz], General, "How many setups to try at most [default: 5000]"),
    ].value("N");

    strict: bool = false, IfOff => [
        help(&[Fuzz], General, "Fail a grid program that never varies its choice on a tie"),
    ];

    overwrite: bool = false, Never => [
        help(&[Bless], General, "Also replace failing expectations, keeping to the fields that they assert"),
    ];

    dry_run: bool = false, IfOff => [
        help(&[Bless], General, "Change nothing, but show the diff, and exit 1 if there is one"),
    ];

    all_rounds: bool = false, Never => [
        help(&[Solve], General, "Show every round of a long battle; in JSON, add them as `trace`"),
    ];

    min_score: Percent = Percent(100.0), IfLower(100.0) => [
        help(&[Audit], General, "Exit 0 at or above this score [default: 100]"),
    ].value("PERCENT");

    jobs: Option<Jobs> = None, Never => [
        help(&[Run, List, Bless, Gen, Audit, Diff, Fuzz, Grade, Merge], General, "How many threads to use [default: one for each core]"),
    ].value("N").short('j').cosmetic();

    explain: bool = false, Never => [
        help(&[Run], General, "Show each case's working"),
    ];

    max_fail: Option<Count> = None, Never => [
        help(&[Run], General, "Stop after this many failures and errors"),
    ].value("N");

    fail_fast: bool = false, Never => [
        help(&[Run], General, "The same as --max-fail 1"),
    ].rival(Key::max_fail);

    watch: bool = false, Never => [
        help(&[Run], General, "Run again whenever a case file changes"),
    ];

    kind: Vec<Kind> = Vec::new(), BySelecting => [
        help(SELECTING, Selecting, "Only this puzzle; repeat for any of several"),
    ].value("KIND");

    tag: Vec<String> = Vec::new(), BySelecting => [
        help(NARROWING, Selecting, "Only cases with this tag; repeat for any of several"),
    ].value("TAG");

    all_tags: bool = false, BySelecting => [
        help(NARROWING, Selecting, "Make repeats of --tag mean all of them"),
    ];

    exclude_tag: Vec<String> = Vec::new(), BySelecting => [
        help(NARROWING, Selecting, "Leave out cases with this tag"),
    ].value("TAG");

    filter: Vec<String> = Vec::new(), BySelecting => [
        help(NARROWING, Selecting, "Only cases whose name holds this text; repeat for any of several"),
    ].value("TEXT");

    include_skipped: bool = false, IfOff => [
        help(&[Run, Grade], Selecting, "Also evaluate the cases that are marked `skip`"),
    ];

    rerun_failed: bool = false, IfOn => [
        help(&[Run], Selecting, "Only the cases whose latest status is fail, error or cancelled"),
    ];

    shard: Option<Shard> = None, IfNew => [
        help(&[Run], Selecting, "Only part I of N; `holmgang merge` joins the parts' reports"),
        help(&[Grade], Selecting, "Only part I of N of the cases"),
    ].value("I/N");

    report: Vec<ReportChoice> = Format::USUAL.map(ReportChoice::Format).into(), Never => [
        help(REPORTING, Reporting, "Which reports to write, separated by commas [default: json,junit,html]"),
    ].value("LIST").commas();

    report_dir: PathBuf = DEFAULT_REPORT_DIR.into(), Never => [
        help(REPORTING, Reporting, "Where to write them [default: reports]"),
        help(&[Grade], General, "Where to write grades.json, .csv, .md and .html [default: reports]"),
    ].value("DIR");

    format: Output = Output::Human, Never => [
        help(REPORTING, Reporting, "With `json`, standard output holds JSON alone [default: human]"),
        help(&[List, Solve, Audit, Fuzz, Grade], General, "With `json`, standard output holds JSON alone [default: human]"),
    ].value("FORMAT").cosmetic();

    verbose: bool = false, Never => [
        help(REPORTING, Reporting, "Show a line for each case, and every failure in full"),
    ].short('v').rival(Key::quiet);

    quiet: bool = false, Never => [
        help(REPORTING, Reporting, "Show the summary alone"),
    ].short('q').rival(Key::verbose);

    baseline: Option<PathBuf> = None, IfNew => [
        help(REPORTING, Comparing, "Say what changed since this earlier report"),
    ].value("REPORT.json");

    allow_known: bool = false, IfOn => [
        help(REPORTING, Comparing, "Keep the baseline's failures out of the exit code"),
    ];

    min_cases: Option<u64> = None, IfLower(0.0) => [
        help(REPORTING, Comparing, "Exit 2 if fewer cases than this are evaluated"),
    ].value("N");

    protocol: RequestFormat = RequestFormat::Json, Never => [
        help(JUDGING, Judging, "How the line that the program reads is written [default: json]"),
    ].value("PROTOCOL");

    keep_alive: bool = false, IfOn => [
        help(JUDGING, Judging, "Keep one process for each thread, which answers each line with one line"),
    ];

    process_per_case: bool = false, IfOff => [
        help(&[Grade], Judging, "Start a new process for every case, and use no quicker way to the same verdicts"),
    ];

    sandbox: bool = false, IfOff => [
        help(&[Run, Fuzz], Judging, "Run it under bubblewrap, with no network and none of your files"),
        help(&[Grade], Judging, "Run them under bubblewrap, which is the default")
            .listing_undo("Run the programs as you, with your files and your network"),
    ].in_file(InFile::OnlyOn);

    timeout: Option<Seconds> = None, IfHigher(DEFAULT_TIMEOUT) => [
        help(JUDGING, Judging, "How long an answer may take by the wall clock [default: 10, or 4 times --cpu-limit if more]"),
    ].value("SECONDS");

    cpu_limit: Option<Seconds> = None, IfHigher(f64::INFINITY) => [
        help(&[Run, Fuzz], Judging, "How much CPU time an answer may take, children included"),
        help(&[Grade], Judging, "How much CPU time an answer may take, children included [default: 2, or --timeout if more]"),
    ].value("SECONDS");

    memory_limit: Option<Count> = None, IfHigher(f64::INFINITY) => [
        help(&[Run, Fuzz], Judging, "How much memory the program may hold, children included"),
        help(&[Grade], Judging, "How much memory the program may hold, children included [default: 512]"),
    ].value("MIB");

    extended: bool = false, IfOff => [
        help(JUDGING, Judging, "Include setups that lie beyond the published puzzles"),
        help(&[Gen], General, "Make more setups beyond the published puzzle: open ranks, big maps, more heads"),
        help(&[Audit], General, "Count the faults and cases that lie beyond the published puzzles"),
        help(&[Diff], General, "Also compare the faults that are caught beyond the published puzzles"),
    ];

    variants: bool = false, IfOff => [
        help(JUDGING, Judging, "Include setups with their own fighters, other swords, or wounds"),
        help(&[Gen], General, "Make setups with their own fighters, other swords, and wounds"),
    ];

    color: Colour = Colour::Auto, Never => [
        help(&[Every], Section::Settings, "When to use colour; `auto`, the default, follows the terminal and NO_COLOR"),
    ].value("WHEN").cosmetic();
}
