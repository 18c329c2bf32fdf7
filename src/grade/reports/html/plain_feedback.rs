//! A feedback page as a viewer shows it that runs no scripts, as those of many course systems do.

use quick_xml::escape::escape;

use crate::base::text::{counted, printable_lines};
use crate::grade::marks::grades::{Example, Grade};
use crate::grade::reports::notes::{diagnosis_of, hints_for};

pub(super) fn plain_feedback(grade: &Grade) -> String {
    let mut summary = paragraph("Submission", &grade.own_name);
    for note in grade.note.iter().chain(&hints_for(grade)).chain(&diagnosis_of(grade)) {
        summary += &paragraph("Note", note);
    }
    let mut page = section("Summary", &summary);
    if let Some(log) = &grade.build_log {
        page += &section("Build log", &printed("What the build printed", log));
    }
    for one in &grade.examples {
        page += &section(&format!("Where it fails: {}", one.found.reason.word()), &example(one));
    }
    for group in &grade.failures.by_reason {
        let listed = grade.failures.listed.iter().filter(|case| case.reason == group.reason);
        let mut cases: String = listed.map(|case| paragraph(&case.name, &case.message)).collect();
        if cases.is_empty() {
            cases = paragraph(&group.first.name, &group.first.message);
        }
        let title = format!("{}: {}", group.reason.word(), counted(group.count, "case"));
        page += &section(&title, &cases);
    }
    page
}

fn example(Example { found, replay }: &Example) -> String {
    let mut html = paragraph(&found.name, &found.message);
    for (caption, text) in [
        ("Its input", &found.input),
        ("Its standard output", &found.stdout),
        ("Its standard error", &found.stderr),
        ("To see it again", replay),
    ] {
        if let Some(text) = text {
            html += &printed(caption, text);
        }
    }
    html
}

/// `title` is none of a user's text.
fn section(title: &str, html: &str) -> String {
    format!("<h2>{title}</h2>\n<div class=\"card\">\n{html}</div>\n")
}

fn paragraph(label: &str, text: &str) -> String {
    format!("<p class=\"message\"><b>{}:</b> {}</p>\n", escaped(label), escaped(text))
}

fn printed(caption: &str, text: &str) -> String {
    let lines = format!("<div class=\"scroll\"><pre>{}</pre></div>", escaped(text));
    format!("<figure class=\"printed wraps\"><figcaption>{caption}</figcaption>{lines}</figure>\n")
}

fn escaped(text: &str) -> String {
    escape(printable_lines(text)).into_owned()
}
