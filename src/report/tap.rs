//! The Test Anything Protocol, version 14.

use std::io::{self, Write};

use super::{Report, Status};
use crate::data::Data;
use crate::text::{joined, printable};
use crate::yaml::inline;

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "TAP version 14\n1..{}", report.summary.total)?;
    for (case, number) in report.cases().zip(1_u64..) {
        let message = case.message().unwrap_or_default();
        let (verdict, directive) = match case.status {
            Status::Pass => ("ok", String::new()),
            Status::Fail | Status::Error => ("not ok", String::new()),
            Status::Xfail => ("not ok", format!(" # TODO {}", escaped(message))),
            Status::Skip | Status::Cancelled => ("ok", format!(" # SKIP {}", escaped(message))),
        };
        writeln!(
            out,
            "{verdict} {number} - {}:{} {}{directive}",
            escaped(&case.file),
            case.line,
            escaped(&case.name)
        )?;
        if case.status.is_red() {
            writeln!(out, "  ---")?;
            let fields = [
                ("message", message),
                ("severity", case.status.word()),
                ("details", &case.evidence()),
            ];
            for (key, text) in fields.into_iter().filter(|(_, text)| !text.is_empty()) {
                writeln!(out, "  {key}: {}", inline(&Data::Text(text.to_owned())))?;
            }
            writeln!(out, "  ...")?;
        }
    }
    // Without this, a harness would count a run of nothing, or of cancelled cases, as a pass.
    match joined(report.complaints(), "; ") {
        complaints if complaints.is_empty() => Ok(()),
        complaints => writeln!(out, "Bail out! {}", escaped(&complaints)),
    }
}

fn escaped(text: &str) -> String {
    printable(text).replace('\\', "\\\\").replace('#', "\\#")
}
