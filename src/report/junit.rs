//! JUnit XML, in the form that Jenkins's `junit-10.xsd` describes.

use std::borrow::Cow;
use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesEnd, BytesStart, BytesText, Event};
use rustc_hash::{FxHashMap, FxHashSet};

use super::stream::{CASES_A_PIECE, stream};
use crate::base::parallel;
use crate::base::text::{joined, printable};
use crate::results::{CaseResult, Reason, Report, Status, Summary};

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(b"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n")?;
    let mut xml = Writer::new(out);
    let complaints = joined(report.complaints().map(printable), "\n");
    let run_errors = usize::from(!complaints.is_empty());
    xml.write_event(Event::Start(counted_element(
        "testsuites",
        "holmgang",
        Counts::of(report.summary).plus_errors(run_errors),
        report.header.seconds,
    )))?;
    let suites = parallel::map(&report.files, |cases| FileSuite::new(cases));
    let pieces = suites.iter().flat_map(|suite| {
        (0..suite.cases.len()).step_by(CASES_A_PIECE).map(move |start| (suite, start))
    });
    stream(xml.get_mut(), &pieces.collect::<Vec<_>>(), |&(suite, start), buffer| {
        suite.write_piece(start, report, &mut Writer::new(buffer))
    })?;

    let allowance = report.header.comparison.as_ref().and_then(|comparison| comparison.allowance());
    if !complaints.is_empty() || allowance.is_some() {
        indent(&mut xml, 1)?;
        let counts = Counts::default().plus_errors(run_errors);
        xml.write_event(Event::Start(counted_element("testsuite", "holmgang", counts, 0.0)))?;
        if !complaints.is_empty() {
            write_whole_run_error(&complaints, &mut xml)?;
        }
        if let Some(allowance) = allowance {
            xml.create_element("system-out").write_text_content(BytesText::new(&allowance))?;
        }
        xml.write_event(Event::End(BytesEnd::new("testsuite")))?;
    }
    xml.get_mut().write_all(b"\n</testsuites>\n")
}

/// A CI system shows a report as green unless one of its tests is not.
fn write_whole_run_error(complaints: &str, xml: &mut Writer<impl Write>) -> io::Result<()> {
    let test = [("classname", "holmgang"), ("name", "the whole run"), ("time", "0.000")];
    let first_line = complaints.lines().next().unwrap_or_default();
    xml.create_element("testcase").with_attributes(test).write_inner_content(|xml| {
        let error = [("type", "error"), ("message", first_line)];
        let element = xml.create_element("error").with_attributes(error);
        element.write_text_content(BytesText::new(complaints)).map(drop)
    })?;
    Ok(())
}

fn indent(xml: &mut Writer<impl Write>, depth: usize) -> io::Result<()> {
    xml.get_mut().write_all(&b"\n    "[..=2 * depth])
}

/// The schema allows three decimals at most.
fn time(seconds: f64) -> Cow<'static, str> {
    if seconds < 0.0005 { "0.000".into() } else { format!("{seconds:.3}").into() }
}

/// What a `<testsuite>` says of its tests.
#[derive(Clone, Copy, Default)]
struct Counts {
    tests: usize,
    failures: usize,
    errors: usize,
}

impl Counts {
    fn of(summary: Summary) -> Self {
        Self {
            tests: summary.total,
            failures: summary.count(Status::Fail),
            errors: summary.count(Status::Error),
        }
    }

    fn plus_errors(self, errors: usize) -> Self {
        Self { tests: self.tests + errors, errors: self.errors + errors, ..self }
    }
}

fn counted_element(
    element: &'static str,
    name: &str,
    counts: Counts,
    seconds: f64,
) -> BytesStart<'static> {
    BytesStart::new(element).with_attributes([
        ("name", name),
        ("tests", &counts.tests.to_string()),
        ("failures", &counts.failures.to_string()),
        ("errors", &counts.errors.to_string()),
        ("time", &time(seconds)),
    ])
}

/// One case file.
struct FileSuite<'r> {
    cases: &'r [CaseResult],
    class: String,
    /// New names for repeated ones, by index. GitLab drops all but the first of a repeated name.
    renamed: FxHashMap<usize, String>,
}

impl<'r> FileSuite<'r> {
    fn new(cases: &'r [CaseResult]) -> Self {
        // Jenkins reads a class as Java does: folders are packages, and the last dot ends them.
        let file = printable(&cases[0].file);
        let parts =
            file.strip_suffix(".yaml").unwrap_or(&file).split('/').filter(|part| !part.is_empty());
        let class = joined(parts.map(|part| part.replace('.', "_")), ".");

        let (mut names, mut renamed) = (
            FxHashSet::with_capacity_and_hasher(cases.len(), Default::default()),
            FxHashMap::default(),
        );
        for (index, case) in cases.iter().enumerate() {
            let mut name = printable(&case.name);
            while !names.insert(name.clone()) {
                name = format!("{name} (entry {})", index + 1).into();
                renamed.insert(index, name.to_string());
            }
        }
        Self { cases, class, renamed }
    }

    fn write_piece(
        &self,
        start: usize,
        report: &Report,
        xml: &mut Writer<&mut Vec<u8>>,
    ) -> io::Result<()> {
        if start == 0 {
            let (file, summary) = (printable(&self.cases[0].file), Summary::of(self.cases));
            let skipped: usize = [Status::Skip, Status::Xfail, Status::Cancelled]
                .map(|status| summary.count(status))
                .iter()
                .sum();
            let mut suite = counted_element(
                "testsuite",
                &file,
                Counts::of(summary),
                self.cases.iter().map(|case| case.seconds).sum(),
            );
            suite.push_attribute(("skipped", skipped.to_string().as_str()));
            indent(xml, 1)?;
            xml.write_event(Event::Start(suite))?;
        }
        let mut element = BytesStart::new("testcase");
        for (index, case) in self.cases.iter().enumerate().skip(start).take(CASES_A_PIECE) {
            let name = self.renamed.get(&index).map_or_else(|| printable(&case.name), Into::into);
            element.clear_attributes().extend_attributes([
                ("classname", &*self.class),
                ("name", &name),
                ("time", &time(case.seconds)),
            ]);
            indent(xml, 2)?;
            if case.status == Status::Pass {
                xml.write_event(Event::Empty(element.borrow()))?;
            } else {
                xml.write_event(Event::Start(element.borrow()))?;
                detail(case, report.allows(case), xml)?;
                xml.write_event(Event::End(element.to_end()))?;
            }
        }
        if start + CASES_A_PIECE >= self.cases.len() {
            indent(xml, 1)?;
            xml.write_event(Event::End(BytesEnd::new("testsuite")))?;
        }
        Ok(())
    }
}

fn detail(case: &CaseResult, is_allowed: bool, xml: &mut Writer<&mut Vec<u8>>) -> io::Result<()> {
    let known = if is_allowed { "known failure, allowed by `--allow-known`: " } else { "" };
    let message = format!("{known}{}", printable(case.message().unwrap_or_default()));
    let element = match case.status {
        Status::Fail => "failure",
        Status::Error => "error",
        _ => "skipped",
    };
    let label = case.reason.map_or(case.status.word(), Reason::word);
    let body = format!("{}: {message}\n{}", case.place(), case.evidence());
    let element =
        xml.create_element(element).with_attributes([("type", label), ("message", &message)]);
    element.write_text_content(BytesText::new(body.trim_end())).map(drop)
}
