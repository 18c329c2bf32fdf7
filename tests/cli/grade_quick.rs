//! `grade`: the quick ways, against a process for each case.
