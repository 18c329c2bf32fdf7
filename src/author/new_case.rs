//! A case with its expectation worked out, ready to be written.

use std::path::Path;

use crate::data::Data;
use crate::diagnostic::Diagnostic;
use crate::puzzle::Task;
use crate::suite::{CaseFile, Entry, Identity};
use crate::yaml::list_item;

pub(crate) struct NewCase {
    pub(super) name: Option<String>,
    pub(super) task: Box<dyn Task>,
    pub(super) expect: Data,
}

impl NewCase {
    pub(crate) fn new(
        task: Box<dyn Task>,
        name: Option<String>,
        seed: u64,
    ) -> Result<Self, Diagnostic> {
        let identity = match &name {
            Some(name) => Identity::of(name, &*task),
            None => Identity::unnamed(&*task),
        };
        let expect = task.solve()?.expectation(identity.draw(seed));
        Ok(Self { name, task, expect })
    }

    pub(super) fn entries(&self) -> Vec<(&'static str, Data)> {
        let name = self.name.clone().map(|name| ("name", Data::Text(name)));
        name.into_iter()
            .chain([(self.task.kind().name(), self.task.setup()), ("expect", self.expect.clone())])
            .collect()
    }

    /// Whether the file at `path` has a case with this setup.
    pub(crate) fn is_in(&self, path: &Path) -> bool {
        let (file, setup) =
            (CaseFile { path: path.to_owned(), ..CaseFile::default() }, self.task.setup());
        file.load().iter().filter_map(Entry::case).any(|case| case.task.setup() == setup)
    }

    /// As an item of a list whose dashes stand at `column`.
    pub(crate) fn to_yaml(&self, column: usize) -> String {
        list_item(&self.entries(), column)
    }
}
