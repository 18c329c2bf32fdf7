//! Choosing among cases. An entry that couldn't be read is always chosen.

use std::str::FromStr;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde::{Deserialize, Serialize};

use super::entry::{Entry, Identity};
use crate::text::quoted;

/// Within one list, any may match. An empty list lets everything through.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Selection {
    pub(crate) paths: Vec<String>,
    pub(crate) kinds: Vec<String>,
    pub(crate) tags: Vec<String>,
    pub(crate) exclude_tags: Vec<String>,
    pub(crate) filters: Vec<String>,
    pub(crate) rerun_failed: bool,
}

impl Selection {
    /// Whether anything but the paths leaves cases out.
    pub(crate) fn is_narrowed(&self) -> bool {
        let lists = [&self.kinds, &self.tags, &self.exclude_tags, &self.filters];
        self.rerun_failed || lists.iter().any(|list| !list.is_empty())
    }
}

/// Applies a selection from many threads, and remembers which of its tags it has met.
pub(crate) struct Selector<'s> {
    selection: &'s Selection,
    tags_met: Vec<AtomicBool>,
}

impl<'s> Selector<'s> {
    pub(crate) fn new(selection: &'s Selection) -> Self {
        Self {
            selection,
            tags_met: selection.tags.iter().map(|_| AtomicBool::new(false)).collect(),
        }
    }

    pub(crate) fn admits(&self, entry: &Entry) -> bool {
        let Selection { kinds, tags, exclude_tags, filters, .. } = self.selection;
        let has_tag = |tag: &String| entry.tags.iter().any(|own| same_tag(own, tag));
        let mut is_tagged = tags.is_empty();
        for (_, met) in tags.iter().zip(&self.tags_met).filter(|(tag, _)| has_tag(tag)) {
            met.store(true, Relaxed);
            is_tagged = true;
        }
        let any = |list: &[String], matches: &dyn Fn(&str) -> bool| {
            list.is_empty() || list.iter().any(|item| matches(item))
        };
        entry.breakage().is_some()
            || (is_tagged
                && !exclude_tags.iter().any(has_tag)
                && any(kinds, &|name| entry.kind.is_some_and(|kind| kind.name() == name))
                && any(filters, &|text| entry.name.contains(text)))
    }

    /// A misspelt `--tag` would otherwise drop its cases without a word.
    pub(crate) fn problems(&self) -> Vec<String> {
        let unmet =
            self.selection.tags.iter().zip(&self.tags_met).filter(|(_, met)| !met.load(Relaxed));
        unmet
            .map(|(tag, _)| {
                format!(
                    "no case has the tag {}; `holmgang list` shows the tags in use",
                    quoted(tag)
                )
            })
            .collect()
    }
}

fn same_tag(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.trim().chars().flat_map(char::to_lowercase))
}

/// Part `index` (from 1) of `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    pub(crate) index: u32,
    pub(crate) count: u32,
}

impl Shard {
    pub(crate) fn holds(self, identity: Identity) -> bool {
        identity.0 % u128::from(self.count) + 1 == self.index.into()
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text
            .split_once('/')
            .and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
        match parts {
            Some((index, count)) if (1..=count).contains(&index) => Ok(Self { index, count }),
            _ => Err("write it as I/N with I from 1 to N, such as 2/4"),
        }
    }
}
