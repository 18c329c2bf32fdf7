//! Keeping the wording of messages in snapshots, and out of the tests' own lines.
//!
//! A test starts with `snapshot_messages!()`, and then calls [`record`]. When it ends, all that it
//! recorded is compared with its file in `tests/snapshots`. After a rewording, run
//! `INSTA_UPDATE=always cargo test`, and read the diff.

use std::cell::RefCell;
use std::fmt::Display;

thread_local! {
    /// `None` outside a test that has a snapshot.
    static RECORDED: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// What differs between runs, machines and versions of a tool.
const FILTERS: [(&str, &str); 7] = [
    (r"'[^']*/test-solver'", "test-solver"),
    (r"CPU s +MiB", "CPU s  MiB"),
    (r"/\S*/\.tmp\w{6}", "[folder]"),
    (r"\d+\.\d\d s, seed", "[time], seed"),
    (r"\d+\.\d{3} s of CPU, \d+\.\d MiB", "[usage]"),
    (r" +\d+\.\d{3} +\d+\.\d\b", " [usage]"),
    (r"(SyntaxError|ModuleNotFoundError): [^;\n]*", "$1: [cause]"),
];

pub fn record(text: impl Display) {
    RECORDED.with_borrow_mut(|recorded| {
        let recorded = recorded.as_mut().expect("the test starts with `snapshot_messages!()`");
        recorded.push_str(text.to_string().trim_end());
        recorded.push('\n');
    });
}

/// It compares what was recorded when it is dropped.
pub struct Recording(fn(&str));

impl Recording {
    pub fn start(compare: fn(&str)) -> Self {
        RECORDED.set(Some(String::new()));
        Self(compare)
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        let recorded = RECORDED.take().unwrap_or_default();
        if std::thread::panicking() {
            return;
        }
        assert!(!recorded.is_empty(), "the test recorded nothing");
        let mut settings = insta::Settings::clone_current();
        settings.set_snapshot_path(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/snapshots"));
        settings.set_omit_expression(true);
        for (pattern, replacement) in FILTERS {
            settings.add_filter(pattern, replacement);
        }
        settings.bind(|| self.0(&recorded));
    }
}

/// It is a macro so that the snapshot gets the name of the test.
macro_rules! snapshot_messages {
    () => {
        let _recording = $crate::messages::Recording::start(|text| insta::assert_snapshot!(text));
    };
}
pub(crate) use snapshot_messages;
