//! GitHub Actions' workflow commands: writing annotations, and keeping other text from being one.

use std::borrow::Cow;

use super::Report;
use crate::text::{printable, shorten};

/// One `::error` line for each failure, error and problem.
pub(crate) fn annotations(report: &Report) -> impl Iterator<Item = String> {
    let cases = report.cases().filter(|case| case.status.is_red()).map(|case| {
        let message =
            format!("{}\n{}", printable(case.message().unwrap_or_default()), case.evidence());
        let (file, title) = (property(&case.file), property(&shorten(&case.name, 200)));
        format!(
            "::error file={file},line={},title={title}::{}",
            case.line,
            data(&shorten(message.trim_end(), 4000))
        )
    });
    cases.chain(
        report.problems().iter().map(|problem| format!("::error::{}", data(&printable(problem)))),
    )
}

fn data(text: &str) -> String {
    defused(text).replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(&printable(text)).replace(':', "%3A").replace(',', "%2C")
}

/// `line` such that the runner won't obey it. It obeys `::` at a line's start and `##[` anywhere.
pub(crate) fn defused(line: &str) -> Cow<'_, str> {
    let mut line = Cow::Borrowed(line);
    if line.trim_start().starts_with("::") {
        line = line.replacen("::", "\\::", 1).into();
    }
    if line.contains("##[") {
        line = line.replace("##[", "##\\[").into();
    }
    line
}
