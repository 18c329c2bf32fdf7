//! Filling in missing expectations, and replacing wrong ones.

use super::edit::{confirm, reaches_through_alias, save, unsafe_edit};
use crate::base::data::Data;
use crate::base::diagnostic::Diagnostic;
use crate::base::lines::Lines;
use crate::base::parallel;
use crate::base::source::Source;
use crate::puzzle::{Author, Expect};
use crate::results::CaseResult;
use crate::suite::{Body, CaseFile, Entry, Identity, Located, ReadTree, Selector, load_parsed};
use crate::yaml::{Patch, Tree};

pub(crate) struct Bless<'b> {
    pub(crate) selector: &'b Selector<'b>,
    pub(crate) seed: u64,
    pub(crate) overwrite: bool,
    pub(crate) dry_run: bool,
}

/// What blessing did to one file, or would have done.
#[derive(Default)]
pub(crate) struct Blessing {
    pub(crate) changes: Vec<Blessed>,
    /// Only for a dry run.
    pub(crate) diff: Vec<String>,
    pub(crate) selected: usize,
    /// Cases that fail, and were left so for lack of `overwrite`.
    pub(crate) failing: usize,
    pub(crate) errors: Vec<CaseResult>,
    /// Why the file was left alone although it needed changes.
    pub(crate) refusal: Option<Diagnostic>,
}

pub(crate) struct Blessed {
    pub(crate) line: u32,
    pub(crate) name: String,
    pub(crate) expect: Data,
    /// The one that it replaces.
    pub(crate) old: Option<Data>,
}

enum Need {
    Nothing,
    Failing,
    Expect(Expect),
}

impl Bless<'_> {
    /// The caller holds the folder's lock.
    pub(crate) fn file(&self, file: &CaseFile) -> Blessing {
        let original = file.read();
        let source = Source::of(&original);
        let mut blessing = Blessing::default();
        let edited = self.text(file, &source, &mut blessing);
        let saved = edited.and_then(|text| match text {
            Some(text) if !self.dry_run => {
                save(&file.path, Some(&original?), &text, source.encoding)
            }
            _ => Ok(()),
        });
        match saved {
            Ok(()) => blessing,
            Err(error) => {
                Blessing { changes: Vec::new(), diff: Vec::new(), refusal: Some(error), ..blessing }
            }
        }
    }

    /// The new text, if anything is to change.
    pub(crate) fn text(
        &self,
        file: &CaseFile,
        source: &Source,
        blessing: &mut Blessing,
    ) -> Result<Option<String>, Diagnostic> {
        let parsed = source.text().and_then(Tree::parse);
        let mut chosen = file.narrow(load_parsed(&parsed, &source.text));
        chosen.retain(|entry| self.selector.admits(entry));
        let needs = parallel::map(&chosen, |entry| self.need(entry));

        let mut edits = Vec::new();
        for (entry, need) in chosen.iter().zip(needs) {
            blessing.selected += 1;
            match need {
                Ok(Need::Nothing) => {}
                Ok(Need::Failing) => blessing.failing += 1,
                Ok(Need::Expect(expect)) => edits.push((entry.index as usize, expect)),
                Err(diagnostic) => {
                    blessing.errors.push(CaseResult::of_error(file, entry, &diagnostic))
                }
            }
        }
        if edits.is_empty() {
            return Ok(None);
        }
        self.edited(&parsed?, &source.text, edits, blessing).map(Some)
    }

    fn need(&self, entry: &Entry) -> Result<Need, Box<Located>> {
        let case = match &entry.body {
            Body::Case(case) if case.skip.is_some() || case.xfail.is_some() => {
                return Ok(Need::Nothing);
            }
            Body::Case(case) => case,
            Body::BrokenCase(diagnostic) | Body::BrokenFile(diagnostic) => {
                return Err(diagnostic.clone());
            }
        };
        let solution =
            case.setup.solve().map_err(|undecided| Located::new(undecided, &Lines::new("")))?;
        Ok(match case.expect.as_ref().map(|expect| solution.check(&*expect.answer, Author::Case)) {
            Some(Ok(())) => Need::Nothing,
            Some(Err(_)) if !self.overwrite => Need::Failing,
            _ => {
                let rng = Identity::of(&entry.name, &*case.setup).rng(self.seed);
                Need::Expect(solution.expectation(rng, case.expect.as_ref()))
            }
        })
    }

    fn edited(
        &self,
        tree: &Tree<'_>,
        old_text: &str,
        edits: Vec<(usize, Expect)>,
        blessing: &mut Blessing,
    ) -> Result<String, Diagnostic> {
        let (before, mut patch) = (ReadTree::new(tree, old_text), Patch::new(tree));
        let mut new_expects = vec![None; before.entries.len()];
        for (index, expect) in edits {
            let (entry, node) = (&before.entries[index], before.nodes[index]);
            if node.is_shared() {
                return Err(reaches_through_alias(entry));
            }
            let old = entry.case().and_then(|case| case.expect.as_ref()).map(Expect::spelling);
            new_expects[index] = Some(expect.answer.write());
            let expect = expect.spelling();
            patch.set(node, "expect", &expect);
            blessing.changes.push(Blessed {
                line: entry.line,
                name: entry.name.clone(),
                expect,
                old,
            });
        }
        let text = patch.apply();
        if !confirm(tree, &before, &text, &new_expects)?.is_empty() {
            return Err(unsafe_edit());
        }
        if self.dry_run {
            let diff = similar::TextDiff::from_lines(old_text, &text);
            let hunks = diff.unified_diff().missing_newline_hint(false).to_string();
            blessing.diff = hunks
                .split_terminator(['\r', '\n'])
                .filter(|line| !line.is_empty())
                .map(String::from)
                .collect();
        }
        Ok(text)
    }
}
