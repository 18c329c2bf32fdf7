//! `audit --fill`: a new case for each missed fault.

use rustc_hash::FxHashSet;

use super::unique_name;
use crate::base::paths::shown_path;
use crate::base::text::counted;
use crate::cli::Error;
use crate::cli::case_files::add_to_file;
use crate::cli::console::Console;
use crate::judge::Finding;
use crate::puzzle::Setup;
use crate::settings::Settings;
use crate::suite::{CaseFile, Entry, NewCase, Selection, SuiteCase, default_name, discover};

const FILL_TAG: &str = "audit";

/// Adds to `file` the suggestions that it lacks. Returns its cases that the audit would select.
pub(super) fn fill(
    file: &CaseFile,
    findings: &[Finding<'_>],
    settings: &Settings,
    console: &mut Console,
) -> Result<Vec<Entry>, Error> {
    if findings.iter().all(|finding| finding.suggestion.is_none()) {
        return Ok(Vec::new());
    }
    let selection = settings.selection(&settings.paths());
    let cases = new_cases(file, findings, &selection, settings.seed)?;
    if !cases.is_empty() {
        add_to_file(&file.path, &cases, console)?;
    }

    let real_path = file.path.canonicalize().unwrap_or_default();
    let audited = discover(&settings.paths()).files;
    if !audited.iter().any(|audited| audited.real_path == real_path) {
        console.warn(&format!(
            "{} is outside the paths that were audited, so give it as a path from now on",
            shown_path(&file.path)
        ));
    }

    let mut entries = file.load();
    entries.retain(|entry| {
        let is_skipped = entry.case().is_some_and(|case| case.skip.is_some());
        !is_skipped && selection.holds(entry.kind.map(|kind| kind.name()), &entry.name, &entry.tags)
    });
    Ok(entries)
}

/// Marks each missed fault as caught by the one of `entries` that has its suggestion.
pub(super) fn credit<'a>(
    findings: &mut [Finding<'a>],
    file: &'a CaseFile,
    entries: &'a [Entry],
    console: &mut Console,
) {
    let mut left_out = 0;
    for finding in findings {
        let Some(suggestion) = &finding.suggestion else { continue };
        match entries.iter().find(|entry| has_setup(entry, &**suggestion)) {
            Some(entry) => {
                finding.caught_by = SuiteCase::of(file, entry);
                finding.suggestion = None;
            }
            None => left_out += 1,
        }
    }
    if left_out > 0 {
        console.warn(&format!(
            "{} has cases for {}, but they are skipped or have an excluded tag; fill another file",
            shown_path(&file.path),
            counted(left_out, "missed fault"),
        ));
    }
}

fn new_cases(
    file: &CaseFile,
    findings: &[Finding<'_>],
    selection: &Selection,
    seed: u64,
) -> Result<Vec<NewCase>, Error> {
    let tags = tags_for(selection);
    let mut earlier = file.load();
    let mut names: FxHashSet<_> = earlier.iter().map(|entry| entry.name.clone()).collect();
    // A new case would do no better than one of these with the same setup.
    earlier.retain(|entry| {
        selection.passes_filters(&entry.name) && tags.iter().all(|tag| entry.has_tag(tag))
    });

    let mut cases = Vec::<NewCase>::new();
    for Finding { fault, suggestion, .. } in findings {
        let Some(setup) = suggestion else { continue };
        if earlier.iter().any(|entry| has_setup(entry, &**setup)) {
            continue;
        }
        // A failure shows the name, so an id there would read as a diagnosis.
        let purpose =
            format!("It was added to catch `{}`, a program that {}.", fault.id, fault.summary);
        // One case may be the smallest for several faults.
        if let Some(same) = cases.iter_mut().find(|case| case.setup.write() == setup.write()) {
            same.description.get_or_insert_default().push_str(&format!(" {purpose}"));
            continue;
        }
        let label = default_name(&**setup);
        let name = if selection.passes_filters(&label) {
            None
        } else {
            Some(unique_name(&format!("{}: {label}", selection.filters[0]), &mut names))
        };
        let mut case = NewCase::new(setup.duplicate(), name, seed)?;
        case.description = Some(purpose);
        case.tags = tags.clone();
        cases.push(case);
    }
    Ok(cases)
}

/// The tags that get a new case selected.
fn tags_for(selection: &Selection) -> Vec<String> {
    let mut tags: Vec<_> = selection.tags.iter().map(|tag| tag.trim().to_owned()).collect();
    tags.retain(|tag| !selection.excludes(tag));
    if !selection.all_tags {
        tags.truncate(1);
    }
    let has_fill_tag = tags.iter().any(|tag| tag.eq_ignore_ascii_case(FILL_TAG));
    if !has_fill_tag && !selection.excludes(FILL_TAG) {
        tags.insert(0, FILL_TAG.to_owned());
    }
    tags
}

fn has_setup(entry: &Entry, setup: &dyn Setup) -> bool {
    entry.case().is_some_and(|case| {
        case.setup.kind() == setup.kind() && case.setup.write() == setup.write()
    })
}
