//! `index.html`, and what every page shares. A page is one file: the results as JSON, and the script
//! and styles that show them.

mod listing;
mod report;

use std::io::{self, Write};

pub(super) use report::write;
use serde_json::{Value, json};

use crate::base::data::Json;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::{counted, shown};
use crate::puzzle::{KINDS, Setup};
use crate::results::RunOutcome;

const MAX_NOTES: usize = 50;

const SHARED_SCRIPTS: [&str; 4] = [
    include_str!("elements.js"),
    include_str!("drawing.js"),
    include_str!("labels.js"),
    include_str!("page.js"),
];

/// For a page with rows to search and filter.
pub(crate) const FILTERS_SCRIPT: &str =
    concat!(include_str!("search.js"), include_str!("filters.js"));

/// Its texts go into the HTML as they are, so any text of a user's must be escaped.
pub(crate) struct Page<'p> {
    pub(crate) name: &'static str,
    /// A line for the head, by which the file is known again.
    pub(crate) mark: &'p str,
    pub(crate) outcome: RunOutcome,
    pub(crate) headline: &'p str,
    pub(crate) tally: String,
    /// What is shown where no script runs. The script removes it.
    pub(crate) without_script: &'p str,
    pub(crate) main: &'static str,
    /// The JSON of the run as a whole.
    pub(crate) run: &'p [u8],
    /// The JSON of each case or submission.
    pub(crate) rows: &'p [Vec<u8>],
    pub(crate) scripts: &'p [&'static str],
}

impl Page<'_> {
    pub(crate) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(
            out,
            include_str!("page.html"),
            name = self.name,
            outcome = self.outcome.word(),
            mark = self.mark,
            headline = self.headline,
            tally = self.tally,
            without_script = self.without_script,
            main = self.main,
            style = concat!(include_str!("style.css"), include_str!("pictures.css")),
        )?;
        out.write_all(b"<script type=\"application/json\" id=\"run-data\">")?;
        out.write_all(self.run)?;
        out.write_all(b"</script>\n<script type=\"application/json\" id=\"row-data\">[")?;
        out.write_all(&self.rows.join(&b",\n"[..]))?;
        out.write_all(b"]</script>\n<script>\n")?;
        let pictures = KINDS.iter().map(|kind| &kind.puzzle.script);
        for script in SHARED_SCRIPTS.iter().chain(pictures).chain(self.scripts) {
            out.write_all(script.as_bytes())?;
        }
        out.write_all(b"</script>\n</body>\n</html>\n")
    }
}

pub(crate) fn needs_script(json_file: &str) -> String {
    format!(
        "<p class=\"note\">This page needs JavaScript. The same results are in {json_file}.</p>"
    )
}

/// The first of `texts`, and how many more there are.
pub(crate) fn notes(mut texts: impl Iterator<Item = impl AsRef<str>>) -> Vec<String> {
    let mut notes: Vec<_> =
        texts.by_ref().take(MAX_NOTES).map(|text| shown(text.as_ref(), 500)).collect();
    if let more @ 1.. = texts.count() {
        notes.push(format!("the JSON file has {}", counted(more, "more such note")));
    }
    notes
}

/// Drawn from stored JSON alone, so that `merge` draws the same.
pub(crate) fn picture(
    setup: Result<Box<dyn Setup>, Diagnostic>,
    right: Option<&Json>,
    wrong: Option<&Json>,
) -> Value {
    let picture = setup.and_then(|setup| {
        let restore = |json: Option<&Json>| json.map(|json| setup.restore_answer(json)).transpose();
        Ok(setup.picture(restore(right)?.as_deref(), restore(wrong)?.as_deref()))
    });
    picture.unwrap_or_else(|error| json!({"error": shown(&error.to_string(), 500)}))
}

pub(crate) fn to_json(value: &impl serde::Serialize) -> io::Result<Vec<u8>> {
    let mut json = Vec::new();
    super::json::write_value(value, &mut json).map(|()| json)
}
