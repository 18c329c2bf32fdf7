//! JUnit XML, in the form that Jenkins's `junit-10.xsd` describes.

use std::borrow::Cow;
use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesEnd, BytesStart, BytesText, Event};
use rustc_hash::FxHashSet;

use super::format::stream;
use super::run::Summary;
use super::{CaseResult, Report, Status};
use crate::text::{joined, printable};

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(b"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n")?;
    let mut xml = Writer::new(out);
    xml.write_event(Event::Start(counted_element(
        "testsuites",
        "holmgang",
        report.summary,
        report.header.seconds,
    )))?;
    stream(xml.get_mut(), &report.files, |cases, buffer| suite(cases, &mut Writer::new(buffer)))?;

    let complaints = joined(report.complaints().map(printable), "\n");
    if !complaints.is_empty() {
        indent(&mut xml, 1)?;
        xml.write_event(Event::Start(counted_element(
            "testsuite",
            "holmgang",
            Summary::default(),
            0.0,
        )))?;
        xml.create_element("system-err").write_text_content(BytesText::new(&complaints))?;
        xml.write_event(Event::End(BytesEnd::new("testsuite")))?;
    }
    xml.get_mut().write_all(b"\n</testsuites>\n")
}

fn indent(xml: &mut Writer<impl Write>, depth: usize) -> io::Result<()> {
    xml.get_mut().write_all(&b"\n    "[..=2 * depth])
}

/// The schema allows three decimals at most.
fn time(seconds: f64) -> Cow<'static, str> {
    if seconds < 0.0005 { "0.000".into() } else { format!("{seconds:.3}").into() }
}

fn counted_element(
    element: &'static str,
    name: &str,
    summary: Summary,
    seconds: f64,
) -> BytesStart<'static> {
    BytesStart::new(element).with_attributes([
        ("name", name),
        ("tests", &summary.total.to_string()),
        ("failures", &summary.count(Status::Fail).to_string()),
        ("errors", &summary.count(Status::Error).to_string()),
        ("time", &time(seconds)),
    ])
}

fn suite(cases: &[CaseResult], xml: &mut Writer<&mut Vec<u8>>) -> io::Result<()> {
    let (file, summary) = (printable(&cases[0].file), Summary::of(cases));
    let skipped: usize =
        [Status::Skip, Status::Xfail, Status::Cancelled].map(|it| summary.count(it)).iter().sum();
    let mut suite =
        counted_element("testsuite", &file, summary, cases.iter().map(|case| case.seconds).sum());
    suite.push_attribute(("skipped", skipped.to_string().as_str()));
    indent(xml, 1)?;
    xml.write_event(Event::Start(suite))?;

    let mut names = FxHashSet::with_capacity_and_hasher(cases.len(), Default::default());
    let mut element = BytesStart::new("testcase");
    for (case, number) in cases.iter().zip(1u64..) {
        // GitLab drops all but the first of a repeated name.
        let mut name = printable(&case.name);
        while !names.insert(name.clone()) {
            name = format!("{name} (entry {number})").into();
        }
        element.clear_attributes().extend_attributes([
            ("classname", &*file),
            ("name", &name),
            ("time", &time(case.seconds)),
        ]);
        indent(xml, 2)?;
        if case.status == Status::Pass {
            xml.write_event(Event::Empty(element.borrow()))?;
        } else {
            xml.write_event(Event::Start(element.borrow()))?;
            trouble(case, xml)?;
            xml.write_event(Event::End(element.to_end()))?;
        }
    }
    indent(xml, 1)?;
    xml.write_event(Event::End(BytesEnd::new("testsuite")))
}

fn trouble(case: &CaseResult, xml: &mut Writer<&mut Vec<u8>>) -> io::Result<()> {
    let message = printable(case.message().unwrap_or_default());
    let element = match case.status {
        Status::Fail => "failure",
        Status::Error => "error",
        _ => "skipped",
    };
    let label = case.reason.map_or(case.status.word(), super::Reason::word);
    let body = format!("{}: {message}\n{}", case.place(), case.evidence());
    let element =
        xml.create_element(element).with_attributes([("type", label), ("message", &message)]);
    element.write_text_content(BytesText::new(body.trim_end())).map(drop)
}
