//! Parallel work that may stop early, with the same result on any number of threads.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

struct Line<T> {
    next: usize,
    is_over: bool,
    done: Vec<T>,
    /// Results that wait for an earlier one.
    ahead: BTreeMap<usize, Option<T>>,
}

/// The results of `work` on 0, 1, 2 and so on: up to `count`, up to the first `None`, or until
/// `is_enough` says so of the results so far.
pub(crate) fn in_order<T: Send>(
    count: usize,
    work: impl Fn(usize) -> Option<T> + Sync,
    is_enough: impl Fn(&[T]) -> bool + Sync,
) -> Vec<T> {
    let line =
        Mutex::new(Line { next: 0, is_over: false, done: Vec::new(), ahead: BTreeMap::new() });
    let take_turn = |finished: Option<(usize, Option<T>)>| {
        let line = &mut *line.lock().unwrap_or_else(PoisonError::into_inner);
        line.ahead.extend(finished);
        while !line.is_over
            && let Some(result) = line.ahead.remove(&line.done.len())
        {
            line.is_over =
                result.map(|result| line.done.push(result)).is_none() || is_enough(&line.done);
        }
        line.next += 1;
        (!line.is_over && line.next <= count).then_some(line.next - 1)
    };
    (0..rayon::current_num_threads()).into_par_iter().for_each(|_| {
        let mut finished = None;
        while let Some(index) = take_turn(finished.take()) {
            finished = Some((index, work(index)));
        }
    });
    line.into_inner().unwrap_or_else(PoisonError::into_inner).done
}
