//! Tests that need a common tool: git, Python or Node.

use std::io::Write;

/// Ends the test if one of the tools is not installed. Where `CI` is set, that is a failure.
macro_rules! needs {
    ($($tool:literal),+) => {
        if $crate::tools::is_one_missing(&[$($tool),+]) {
            return;
        }
    };
}
pub(crate) use needs;

#[track_caller]
pub fn is_one_missing(tools: &[&str]) -> bool {
    let Some(missing) = tools.iter().find(|tool| which::which(tool).is_err()) else { return false };
    assert!(std::env::var_os("CI").is_none(), "CI must have `{missing}` on its PATH");
    let thread = std::thread::current();
    let line =
        format!("LEFT OUT {}: `{missing}` is not on the PATH\n", thread.name().unwrap_or("a test"));
    // `eprintln!` would be hidden, as the test passes.
    std::io::stderr().write_all(line.as_bytes()).unwrap();
    true
}
