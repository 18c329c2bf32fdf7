//! GitHub Actions' workflow commands: writing annotations, and keeping other text from being one.

use std::borrow::Cow;
use std::path::Path;

use super::order::reading_order;
use crate::base::paths::{STDIN_NAME, path_shown_as, shown_path};
use crate::base::text::{counted, printable, shorten};
use crate::results::{CaseResult, Change, Report, Status};

/// GitHub keeps only this many error annotations of a step.
pub(crate) const MAX_ERRORS: usize = 10;

/// The run's problems, then new errors, new failures and known ones, as far as there is room.
pub(crate) fn annotations(report: &Report, workspace: Option<&Path>) -> Vec<String> {
    let mut cases: Vec<_> =
        reading_order(report).filter(|case| case.status.is_red() && !report.allows(case)).collect();
    cases.sort_by_key(|case| {
        (case.change == Some(Change::KnownFailure), case.status != Status::Error)
    });
    let total = report.problems().len() + cases.len();
    let problems = report.problems().iter().map(|text| problem(text));
    let errors = problems.chain(cases.into_iter().map(|case| annotation(case, workspace)));

    let left_out = total.checked_sub(MAX_ERRORS).filter(|&count| count > 0).map(|count| {
        format!("::warning::{} left out, as GitHub shows only {MAX_ERRORS}; the job summary and the reports have them", counted(count, "more annotation"))
    });
    let allowed = report
        .header
        .comparison
        .as_ref()
        .and_then(|comparison| comparison.allowance())
        .map(|text| format!("::notice::{text}"));
    errors.take(MAX_ERRORS).chain(left_out).chain(allowed).collect()
}

fn annotation(case: &CaseResult, workspace: Option<&Path>) -> String {
    let message = format!("{}\n{}", printable(case.message().unwrap_or_default()), case.evidence());
    let label = case.change.map_or_else(String::new, |change| format!("{}: ", change.words()));
    let title = format!("{label}{}", shorten(&case.name, 200));
    let place = (case.file() != STDIN_NAME).then_some((case.file(), case.line));
    Annotation { place, title, message }.command(workspace)
}

/// An error that is about no one case.
pub(crate) fn problem(text: &str) -> String {
    format!("::error::{}", data(&printable(text)))
}

pub(crate) struct Annotation<'a> {
    /// A file as reports show it, and a line.
    pub(crate) place: Option<(&'a str, u32)>,
    pub(crate) title: String,
    /// Each of its lines must have been made printable.
    pub(crate) message: String,
}

impl Annotation<'_> {
    pub(crate) fn command(&self, workspace: Option<&Path>) -> String {
        let title = property(&self.title);
        let message = data(&shorten(self.message.trim_end(), 4000));
        let Some((file, line)) = self.place else {
            return format!("::error title={title}::{message}");
        };
        let file = workspace
            .and_then(|workspace| inside(workspace, file))
            .unwrap_or_else(|| file.to_owned());
        format!("::error file={},line={line},title={title}::{message}", property(&file))
    }
}

/// GitHub finds a file by its path from the root of the checkout, wherever the step runs.
fn inside(workspace: &Path, file: &str) -> Option<String> {
    let path = path_shown_as(file);
    let path = path.canonicalize().or_else(|_| std::path::absolute(path)).ok()?;
    Some(shown_path(path.strip_prefix(workspace.canonicalize().ok()?).ok()?))
}

fn data(text: &str) -> String {
    neutralised(text).replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(&printable(text)).replace(':', "%3A").replace(',', "%2C")
}

/// `line` such that the runner won't obey it. It obeys `::` at a line's start and `##[` anywhere.
pub(crate) fn neutralised(line: &str) -> Cow<'_, str> {
    let mut line = Cow::Borrowed(line);
    if line.trim_start().starts_with("::") {
        line = line.replacen("::", "\\::", 1).into();
    }
    if line.contains("##[") {
        line = line.replace("##[", "##\\[").into();
    }
    line
}
