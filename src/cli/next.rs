//! The command to try after a run in which a solver failed.

use crate::base::paths::STDIN_NAME;
use crate::report::order::reading_order;
use crate::results::{CaseResult, Report};
use crate::settings::Settings;

/// It runs the smallest failure alone, with the working. `None` if that would show nothing new.
pub(super) fn next_command(report: &Report, settings: &Settings) -> Option<String> {
    let has_solver = settings.solver.is_some() || settings.function.is_some();
    if !has_solver || settings.explain {
        return None;
    }
    let is_own_failure = |case: &&CaseResult| case.reason.is_some() && !report.allows(case);
    let smallest = reading_order(report).find(is_own_failure)?;
    if smallest.file() == STDIN_NAME {
        return None;
    }
    let mut words = vec!["holmgang".to_owned(), "run".to_owned()];
    if report.header.keeps_state {
        // One case alone would pass.
        words.push(path_word(smallest.file()));
        words.extend(smallest.kind.iter().flat_map(|kind| ["--kind".to_owned(), kind.to_string()]));
        words.extend(settings.judging_flags());
    } else {
        words.push(format!("{}:{}", path_word(smallest.file()), smallest.line()));
        words.extend(settings.judging_flags());
        words.push("--explain".to_owned());
    }
    // The reports of the whole run stay.
    words.extend(["--report".to_owned(), "none".to_owned()]);
    shlex::try_join(words.iter().map(String::as_str)).ok()
}

fn path_word(file: &str) -> String {
    if file.starts_with('-') { format!("./{file}") } else { file.to_owned() }
}
