//! Adding one case to the end of a file, in the file's own shape.

use std::path::Path;

use super::NewCase;
use super::edit::{confirm, lock_folder, save, set_expect, unsafe_edit};
use super::schema::schema_comment_for;
use crate::atomic::folder_of;
use crate::diagnostic::Diagnostic;
use crate::lines::Lines;
use crate::source::Source;
use crate::suite::{Entry, Loaded, Located, read_bytes};
use crate::text::quoted;
use crate::yaml::{Patch, Shape, Style, Tree, is_word};

/// Returns the new case as it now loads. After an error the file is as it was.
pub(crate) fn append(path: &Path, case: NewCase) -> Result<Entry, Box<Located>> {
    // The folder must be there to be locked. If it can't be made, saving fails and says why.
    let _ = std::fs::create_dir_all(folder_of(path));
    let _lock = lock_folder(path);
    let is_new = path.try_exists().is_ok_and(|exists| !exists);
    let original = (!is_new).then(|| read_bytes(path)).transpose();
    let source = match &original {
        Ok(Some(bytes)) => Source::decode(bytes),
        Ok(None) => {
            Source { text: schema_comment_for(path).unwrap_or_default(), ..Source::default() }
        }
        Err(error) => Source::of(&Err(error.clone())),
    };
    let edit = || {
        let (text, entry) = with_case(&Tree::parse(source.text()?)?, &source.text, case)?;
        save(path, original?.as_deref(), &text, source.encoding).map(|()| entry)
    };
    edit().map_err(|error| Located::new(error, &Lines::new(&source.text)))
}

pub(crate) fn with_case(
    tree: &Tree<'_>,
    text: &str,
    mut case: NewCase,
) -> Result<(String, Entry), Diagnostic> {
    let loaded = Loaded::new(tree, text);
    let old = &loaded.entries;
    if let Some(taken) = old.iter().find(|entry| Some(&entry.name) == case.name.as_ref()) {
        return Err(Diagnostic::new(format!(
            "the name {} is already used on line {}",
            quoted(&taken.name),
            taken.line
        ))
        .help("choose another `--name`"));
    }
    if !old.is_empty() && old.iter().all(|entry| entry.kind.is_none()) {
        return Err(Diagnostic::new("it doesn't look like a case file")
            .help("`holmgang list` says what is wrong with it"));
    }
    set_expect(&mut *case.task, &case.expect)?;

    let attempt = |patch: Option<Patch<'_>>| {
        let text = patch.ok_or_else(unsafe_edit)?.apply();
        let mut added = confirm(tree, &text, &loaded)?;
        let is_the_case = |entry: &Entry| {
            let is_named = case.name.as_ref().is_none_or(|name| *name == entry.name);
            is_named
                && entry.case().is_some_and(|it| {
                    (it.task.setup(), it.task.expect()) == (case.task.setup(), case.task.expect())
                })
        };
        match added.pop() {
            Some(entry) if added.is_empty() && is_the_case(&entry) => Ok((text, entry)),
            _ => Err(unsafe_edit()),
        }
    };
    attempt(in_last_document(tree, &case)).or_else(|_| attempt(Some(in_new_document(tree, &case))))
}

/// `None` if the last document has no list of its own to add to.
fn in_last_document<'t>(tree: &'t Tree<'t>, case: &NewCase) -> Option<Patch<'t>> {
    let (mut patch, document) = (Patch::new(tree), tree.documents().last()?);
    let cases = document.own_entries().find(|entry| is_word(entry.name(), "cases"));
    match (cases.map_or(document, |cases| cases.value).shape(), cases) {
        (_, Some(cases)) if cases.value.is_shared() => return None,
        (Shape::Blank, None) => patch.append_lines(&format!("cases:\n{}", case.to_yaml(2))),
        (Shape::Blank, Some(cases)) => patch.start_list(document, cases, &case.entries()),
        (Shape::List(items), Some(cases)) if items.clone().next().is_none() => {
            patch.start_list(document, cases, &case.entries())
        }
        (Shape::List(_), _) => {
            patch.push_item(cases.map_or(document, |cases| cases.value), &case.entries())
        }
        // A document of `x-` keys alone, waiting for its cases.
        (Shape::Map, None)
            if document.style() != Style::Flow && document.get("expect").is_none() =>
        {
            patch.append_lines(&format!("cases:\n{}", case.to_yaml(2)));
        }
        _ => return None,
    }
    Some(patch)
}

fn in_new_document<'t>(tree: &'t Tree<'t>, case: &NewCase) -> Patch<'t> {
    let mut patch = Patch::new(tree);
    patch.append_lines(&format!("---\n{}", case.to_yaml(0)));
    patch
}
