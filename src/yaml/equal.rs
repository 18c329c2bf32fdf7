//! Whether two values mean the same, once aliases and merges are followed.

use rustc_hash::FxHashSet;

use super::fields::Pair;
use super::tree::{Node, Shape};

impl<'t> Node<'t> {
    /// `is_ignored` is asked about this mapping's own keys, not about those further in.
    pub(crate) fn equals(self, new: Node<'t>, is_ignored: impl Fn(&str) -> bool) -> bool {
        // A stack, not recursion: a chain of aliases can be as long as the file.
        let (mut waiting, mut is_top) = (vec![(self, new)], true);
        while let Some((old, new)) = waiting.pop() {
            let [olds, news] = [old, new].map(|node| match node.shape() {
                Shape::Map => node.merged(|key| is_top && is_ignored(key)),
                _ => node.children().collect(),
            });
            let is_alike = match (old.shape(), new.shape()) {
                // A block that ended its file gains the line break that it lacked.
                (Shape::Text(a), Shape::Text(b)) => {
                    a == b || (old.ends_source() && b.strip_suffix('\n') == Some(a))
                }
                (a, b) => {
                    std::mem::discriminant(&a) == std::mem::discriminant(&b)
                        && olds.len() == news.len()
                }
            };
            if !is_alike {
                return false;
            }
            waiting.extend(olds.into_iter().zip(news));
            is_top = false;
        }
        true
    }

    /// This mapping's keys and values by turns, with those that it merges and doesn't override.
    fn merged(self, is_ignored: impl Fn(&str) -> bool) -> Vec<Node<'t>> {
        let (mut nodes, mut seen) = (Vec::new(), FxHashSet::default());
        let merged = self.each_entry(|pair @ Pair { key, value }, layer| {
            if (seen.insert(pair.name()) || layer == 0) && !is_ignored(pair.name()) {
                nodes.extend([key, value]);
            }
            Ok(())
        });
        if merged.is_ok() { nodes } else { self.children().collect() }
    }
}
