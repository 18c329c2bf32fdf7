//! `index.html`: what it says of the run as a whole.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde_json::{Value, json};

use super::{FILTERS_SCRIPT, Page, listing, needs_script, notes, to_json};
use crate::base::text::{counted, shown};
use crate::puzzle::Kind;
use crate::report::hints::{self, Conclusion};
use crate::results::{Comparison, Report, Status, Summary};

const FILE_BYTES: usize = 500_000;
/// How many added cases are named, and how many removed ones.
const MAX_NAMED: usize = 100;

pub(in crate::report) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let header = &report.header;
    let selection = serde_json::to_value(&header.selection)?;
    let run = json!({
        "summary": report.summary,
        "seconds": header.seconds,
        // As text, since JavaScript would round a large one.
        "seed": header.seed.to_string(),
        "selection": if selection.to_string().len() < 10_000 { selection } else { Value::Null },
        "notSelected": header.what_was_not_selected().map(|text| shown(&text, 600)),
        "shard": header.shard,
        "solver": header.solver.as_deref().map(|solver| shown(solver, 500)),
        "usage": header.usage,
        "comparison": header.comparison.as_ref().map(changes),
        "problems": notes(report.complaints()),
        "warnings": notes(header.warnings.iter()),
        "diagnosis": diagnosis(report),
        "reasons": reason_counts(report),
        "hints": hints::run_advice(report),
        "files": listed_files(report),
        "fileCount": report.files.len(),
    });
    let mut tally = report.summary.tally(|_, part| part);
    if let allowed @ 1.. = header.comparison.as_ref().map_or(0, Comparison::allowed) {
        tally += &format!("; {} allowed", counted(allowed, "known failure"));
    }
    let page = Page {
        name: "report",
        mark: "",
        outcome: report.outcome(),
        headline: report.outcome().word(),
        tally,
        without_script: &needs_script("report.json"),
        main: include_str!("report.html"),
        run: &to_json(&run)?,
        rows: &listing::rows(report)?,
        scripts: &[
            include_str!("cases.js"),
            FILTERS_SCRIPT,
            include_str!("case_filters.js"),
            include_str!("report.js"),
        ],
    };
    page.write(out)
}

fn diagnosis(report: &Report) -> Vec<Value> {
    let conclusions = hints::conclusions(&report.header.diagnosis(), hints::reasons(report));
    let as_json = |Conclusion { text, fault_in }| json!({"text": shown(&text, 2000), "faultIn": fault_in.map(Kind::name)});
    conclusions.into_iter().map(as_json).collect()
}

fn reason_counts(report: &Report) -> BTreeMap<&'static str, usize> {
    let mut counts = BTreeMap::new();
    for reason in hints::reasons(report) {
        *counts.entry(reason.word()).or_default() += 1;
    }
    counts
}

fn changes(comparison: &Comparison) -> Value {
    let [removed, added] = [&comparison.removed, &comparison.added].map(|cases| {
        let named = cases.iter().take(MAX_NAMED);
        let named = named
            .map(|case| json!({"file": shown(&case.file, 300), "name": shown(&case.name, 300)}));
        json!({"count": cases.len(), "cases": named.collect::<Value>()})
    });
    json!({
        "baseline": shown(&comparison.baseline, 300),
        "tally": comparison.tally(),
        "allowance": comparison.allowance(),
        "counts": {
            "new_failure": comparison.new_failures.len(),
            "newly_skipped": comparison.newly_skipped.len(),
            "fixed": comparison.fixed.len(),
            "known_failure": comparison.known_failures.len(),
        },
        "removed": removed,
        "added": added,
    })
}

/// Files with failures get the room first.
fn listed_files(report: &Report) -> Vec<Value> {
    let mut files: Vec<_> =
        report.files.iter().map(|cases| (&cases[0].file, Summary::of(cases))).collect();
    files.sort_by_key(|(_, summary)| {
        summary.count(Status::Fail) + summary.count(Status::Error) == 0
    });
    let mut bytes = 0;
    let rows = files.into_iter().map(|(file, summary)| (shown(file, 300), summary));
    rows.take_while(|(file, _)| {
        // An escape takes six bytes, and the counts some more.
        bytes += 6 * file.len() + 150;
        bytes < FILE_BYTES
    })
    .map(|(file, summary)| json!({"file": file, "summary": summary}))
    .collect()
}
