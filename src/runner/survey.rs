//! Loading and selecting cases without evaluating them.

use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;

use super::entry_error;
use crate::report::CaseResult;
use crate::suite::{CaseFile, Selection, Selector, Tags};

#[derive(Serialize)]
pub(crate) struct Listed {
    pub(crate) file: Arc<str>,
    pub(crate) line: u32,
    pub(crate) name: String,
    pub(crate) kind: &'static str,
    pub(crate) tags: Tags,
}

pub(crate) struct Survey {
    pub(crate) cases: Vec<Listed>,
    /// What a run would report as an error before evaluating anything.
    pub(crate) errors: Vec<CaseResult>,
    pub(crate) problems: Vec<String>,
}

impl Survey {
    pub(crate) fn take(files: &[CaseFile], selection: &Selection) -> Self {
        let selector = Selector::new(selection);
        let survey_file = |file: &CaseFile| {
            let (mut cases, mut errors) = (Vec::new(), Vec::new());
            for entry in file.load().into_iter().filter(|entry| selector.admits(entry)) {
                let missing_expect = entry
                    .case()
                    .filter(|case| case.skip.is_none())
                    .and_then(|case| case.missing_expect.as_deref());
                errors.extend(
                    entry
                        .breakage()
                        .or(missing_expect)
                        .map(|diagnostic| entry_error(file, &entry, diagnostic)),
                );
                if let Some(kind) = entry.case().map(|case| case.task.kind().name()) {
                    cases.push(Listed {
                        file: Arc::clone(&file.shown),
                        line: entry.line,
                        name: entry.name,
                        kind,
                        tags: entry.tags,
                    });
                }
            }
            (cases, errors)
        };
        let (cases, errors): (Vec<_>, Vec<_>) = files.par_iter().map(survey_file).unzip();
        Self {
            cases: cases.into_iter().flatten().collect(),
            errors: errors.into_iter().flatten().collect(),
            problems: selector.problems(),
        }
    }
}
