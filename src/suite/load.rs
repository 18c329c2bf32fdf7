//! A file's text as entries. One bad case never costs its neighbours.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rustc_hash::FxHashSet;

use super::case::{self, is_extension};
use super::entry::{Body, Case, Entry, Located, Tags};
use super::names::{self, Names};
use super::slips::{cut_by_comment, or_odd_space, or_pasted, or_pasted_nearby, warn_of_odd_spaces};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::lines::Lines;
use crate::base::parallel;
use crate::base::source::Source;
use crate::base::text::{closest, grouped, quoted};
use crate::puzzle::KINDS;
use crate::yaml::{MisplacedSpaces, Node, Shape, Tree, is_word};

const FILE_KEYS: [&str; 3] = ["cases", "tags", "description"];

// A document's tags are repeated for each of its cases.
const MAX_TAGS: usize = 50;
const MAX_TAG_BYTES: usize = 2000;

/// Each error holds an excerpt, so a large file of nothing but errors would exhaust memory.
const MAX_BROKEN: usize = 100_000;

/// The documents of a larger text are read on all threads.
const LARGE_TEXT_BYTES: usize = 512 << 10;

/// The entries of a file, in order. There is always at least one.
pub(crate) fn load_source(source: &Source) -> Vec<Entry> {
    load_parsed(&source.text().and_then(Tree::parse), &source.text)
}

/// As [`load_source`], for a caller that goes on to use the tree.
pub(crate) fn load_parsed(parsed: &Result<Tree<'_>, Diagnostic>, text: &str) -> Vec<Entry> {
    let mut entries = match parsed {
        Ok(tree) => ReadTree::new(tree, text).entries,
        Err(error) => {
            let lines = Lines::new(text);
            return vec![broken_file(or_pasted_nearby(error.clone(), text, &lines), &lines)];
        }
    };
    if entries.is_empty() {
        let error =
            Diagnostic::new("this file holds no case").help("add one, or leave the file out");
        entries.push(broken_file(error, &Lines::new("")));
    }
    entries
}

pub(super) fn broken_file(error: Diagnostic, lines: &Lines<'_>) -> Entry {
    let diagnostic = Located::new(error, lines);
    let line = diagnostic.position.map_or(1, |(line, _)| line);
    Entry {
        index: 0,
        line,
        last_line: line,
        name: names::WHOLE_FILE.to_owned(),
        has_default_name: false,
        tags: Arc::default(),
        kind: None,
        body: Body::BrokenFile(diagnostic),
    }
}

/// A tree's entries, with the node that each was read from.
pub(crate) struct ReadTree<'t> {
    pub(crate) entries: Vec<Entry>,
    pub(crate) nodes: Vec<Node<'t>>,
}

impl<'t> ReadTree<'t> {
    pub(crate) fn new(tree: &'t Tree<'t>, text: &'t str) -> Self {
        let (lines, broken) = (&Lines::new(text), &AtomicUsize::new(0));
        let spaces = &MisplacedSpaces::of(text);
        let read = |documents: &[Node<'t>]| {
            let mut reader = Reader {
                text,
                lines,
                spaces,
                broken,
                entries: Vec::with_capacity(128),
                origins: Vec::with_capacity(128),
            };
            documents.iter().for_each(|&document| reader.document(document));
            (reader.entries, reader.origins)
        };
        let documents: Vec<_> = tree.documents().collect();
        let in_parallel = (text.len() > LARGE_TEXT_BYTES).then(|| {
            let groups: Vec<_> = documents.chunks(documents.len().div_ceil(256)).collect();
            let (entries, origins): (Vec<_>, Vec<_>) =
                parallel::map(&groups, |group| read(group)).into_iter().unzip();
            rayon::join(|| concat(entries), || concat(origins))
        });
        // Which errors are listed must not depend on the threads.
        let (mut entries, mut origins) = in_parallel
            .filter(|_| broken.swap(0, Relaxed) <= MAX_BROKEN)
            .unwrap_or_else(|| read(&documents));
        if !entries.is_sorted_by_key(|entry| entry.line) {
            let mut both: Vec<_> = entries.into_iter().zip(origins).collect();
            both.sort_by_key(|(entry, _)| entry.line);
            (entries, origins) = both.into_iter().unzip();
        }
        give_names(&mut entries, &origins, lines);
        warn_of_odd_spaces(&mut entries, spaces, lines);
        Self { entries, nodes: origins.into_iter().map(|origin| origin.case).collect() }
    }
}

fn concat<T>(parts: Vec<Vec<T>>) -> Vec<T> {
    let mut whole = Vec::with_capacity(parts.iter().map(Vec::len).sum());
    parts.into_iter().for_each(|mut part| whole.append(&mut part));
    whole
}

/// The node that an entry was read from, and its name if that was written.
struct Origin<'t> {
    case: Node<'t>,
    name: Option<Node<'t>>,
}

struct Reader<'r, 't> {
    text: &'t str,
    lines: &'r Lines<'t>,
    spaces: &'r MisplacedSpaces<'t>,
    broken: &'r AtomicUsize,
    entries: Vec<Entry>,
    origins: Vec<Origin<'t>>,
}

impl<'t> Reader<'_, 't> {
    fn push(&mut self, entry: Entry, case: Node<'t>, name: Option<Node<'t>>) {
        self.entries.push(entry);
        self.origins.push(Origin { case, name });
    }

    fn document(&mut self, document: Node<'t>) {
        match document.shape() {
            Shape::Blank => {}
            Shape::List(cases) => cases.for_each(|case| self.case(case, &Arc::default(), false)),
            Shape::Map if !is_bare_case(document) => self.mapping_of_cases(document),
            Shape::Map | Shape::Text(_) => self.case(document, &Arc::default(), true),
        }
    }

    fn mapping_of_cases(&mut self, document: Node<'t>) {
        let cases = document.get("cases");
        let checked = check_file_keys(document);
        let tags = case::read_tags(document.get("tags")).and_then(|tags| match cases {
            None if !tags.is_empty() => Err(document
                .error("these tags have no `cases` to go on")
                .help("put `tags` and `cases` in the same document")),
            _ if tags.len() > MAX_TAGS
                || tags.iter().map(String::len).sum::<usize>() > MAX_TAG_BYTES =>
            {
                Err(document
                    .error(format!(
                        "these tags are over the limit of {MAX_TAGS} tags and {} bytes",
                        grouped(MAX_TAG_BYTES)
                    ))
                    .help("put them on the cases that need them"))
            }
            _ => Ok(tags),
        });
        if let Some(error) = checked.err().or_else(|| tags.clone().err()) {
            self.file_error(error, document);
        }
        let tags = with_tags(&Arc::default(), tags.unwrap_or_default());
        match cases.map(|cases| (cases, cases.shape())) {
            None | Some((_, Shape::Blank)) => {}
            Some((_, Shape::List(cases))) => cases.for_each(|case| self.case(case, &tags, false)),
            Some((other, _)) => {
                self.file_error(
                    other.unexpected("a list of cases").help("start each case with `- `"),
                    document,
                );
            }
        }
    }

    fn file_error(&mut self, error: Diagnostic, document: Node<'t>) {
        if self.has_room_for_error(document) {
            let start = Span::point(document.span().start());
            let error = or_pasted_nearby(error, self.text, self.lines);
            let error = or_odd_space(error, start, self.spaces, self.lines);
            self.push(broken_file(error, self.lines), document, None);
        }
    }

    fn has_room_for_error(&mut self, node: Node<'t>) -> bool {
        let earlier = self.broken.fetch_add(1, Relaxed);
        if earlier == MAX_BROKEN {
            let error = node.error(format!(
                "over {} things in this file can't be read, and no more are listed",
                grouped(MAX_BROKEN)
            ));
            self.push(broken_file(error, self.lines), node, None);
        }
        earlier < MAX_BROKEN
    }

    fn case(&mut self, node: Node<'t>, file_tags: &Tags, is_document: bool) {
        let (lines, line) = (self.lines, self.lines.line_of(node.lead()));
        let (name, label, tags, kind, body) = match case::read(node, is_document) {
            Ok(case::Written { name, tags, setup, expect, description, warnings, skip, xfail }) => {
                let missing_expect =
                    expect.is_none().then(|| Located::new(missing_expect(node), lines));
                let warnings = warnings
                    .into_iter()
                    .take(1)
                    .map(|warning| *Located::new(warning, lines))
                    .collect();
                let (label, kind) =
                    (name.is_none().then(|| names::default_name(&*setup)), setup.kind());
                let case =
                    Case { setup, expect, description, skip, xfail, missing_expect, warnings };
                (name, label, tags, Some(kind), Body::Case(case))
            }
            Err(_) if !self.has_room_for_error(node) => return,
            // What can still be read of a broken case helps to find it, and to run it again.
            Err(mut error) => {
                let setup = KINDS.iter().find_map(|&kind| Some((kind, node.get(kind.name())?)));
                let read =
                    setup.and_then(|(kind, setup)| (kind.puzzle.read)(setup, &mut Vec::new()).ok());
                let label = read.map(|setup| names::default_name(&*setup));
                let name = case::read_text(node.get("name"), "").ok().flatten();
                let tags = case::read_tags(node.get("tags")).unwrap_or_default();
                let text = self.text.get(node.written_span().range());
                if label.is_none() {
                    error = or_pasted(error, text.unwrap_or_default());
                }
                let error = or_odd_space(error, node.span(), self.spaces, lines);
                let mut error = Located::new(error, lines);
                if name.is_none() && label.is_none() {
                    error.fingerprint = text.map(names::fingerprint);
                }
                (name, label, tags, setup.map(|(kind, _)| kind), Body::BrokenCase(error))
            }
        };
        let written = name.and_then(Node::as_text).map(|name| name.trim().to_owned());
        let entry = Entry {
            index: 0,
            line,
            last_line: lines.line_of(node.written_span().end()),
            has_default_name: label.is_some() && written.is_none(),
            name: written.or(label).unwrap_or_else(|| names::unreadable_case(line)),
            tags: with_tags(file_tags, tags),
            kind,
            body,
        };
        self.push(entry, node, name);
    }
}

/// Numbers the entries, refuses repeated names, and makes the default ones unique.
fn give_names(entries: &mut [Entry], origins: &[Origin<'_>], lines: &Lines<'_>) {
    // Written names go first, so that a default never takes one that comes later.
    let mut names = Names::with_capacity(entries.len());
    for (entry, origin) in entries.iter_mut().zip(origins) {
        if let Some(name) = origin.name
            && let Err(first) = names.claim(&entry.name, name.span())
            && entry.case().is_some()
        {
            let repeated = format!("the name {} is repeated", quoted(&entry.name));
            let error = match cut_by_comment(name, true) {
                Some(cut) => Diagnostic { cause: format!("{repeated}: {}", cut.cause), ..cut },
                None => Diagnostic::new(repeated).help("give each case in a file its own name").at(
                    if name.span() == first { origin.case.written_span() } else { name.span() },
                ),
            };
            entry.body = Body::BrokenCase(Located::new(error.first_used_at(first), lines));
        }
    }
    for (entry, index) in entries.iter_mut().zip(0..) {
        entry.index = index;
        if entry.has_default_name {
            names.claim_default(&mut entry.name);
        }
    }
}

fn is_bare_case(document: Node<'_>) -> bool {
    let is_case_key = |key: &&&str| !FILE_KEYS.contains(key);
    let is_misspelt_cases =
        |entry: crate::yaml::Pair<'_>| closest(entry.name(), ["cases"]).is_some();
    let has_setup = KINDS.iter().any(|kind| document.get(kind.name()).is_some());
    document.get("cases").is_none()
        && case::KEYS.iter().filter(is_case_key).any(|key| document.get(key).is_some())
        && (has_setup || !document.own_entries().any(is_misspelt_cases))
}

fn check_file_keys(document: Node<'_>) -> Result<(), Diagnostic> {
    let [_, _, description] =
        document.fields_ignoring("the file", &FILE_KEYS, is_extension).map_err(|error| {
            let is_case_key = |stray: &str| case::KEYS.iter().any(|key| is_word(stray, key));
            if error.unknown_key.as_deref().is_some_and(|stray| is_word(stray, "name")) {
                return error.help("a file has a `description`, and only a case has a `name`");
            }
            if error.unknown_key.as_deref().is_some_and(is_case_key) {
                return error.help("it belongs to a case, so indent it under that case's `- `");
            }
            error
        })?;
    case::refuse_repeated_extensions(document)?;
    case::read_text(description, "a description").map(drop)
}

fn missing_expect(case: Node<'_>) -> Diagnostic {
    match case.get("expect") {
        Some(blank) => blank.error("`expect` is blank").help("write the answer"),
        None => case.error("this case has no `expect`").help("add one"),
    }
}

/// `inherited`, then any of `own` that are new.
fn with_tags(inherited: &Tags, own: Vec<String>) -> Tags {
    if own.is_empty() {
        return Arc::clone(inherited);
    }
    let mut seen = FxHashSet::default();
    inherited
        .iter()
        .cloned()
        .chain(own.into_iter().map(Arc::from))
        .filter(|tag| seen.insert(tag.to_lowercase()))
        .collect()
}
