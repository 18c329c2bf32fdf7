//! Finding case files, reading their cases, and choosing among them. Nothing here evaluates.

mod case;
mod discover;
mod entry;
mod file;
mod load;
mod names;
mod select;
mod shown;
#[cfg(test)]
mod tests;

pub(crate) use discover::{Discovery, discover, is_case_file};
pub(crate) use entry::{Body, Case, Entry, Identity, Located, Tags};
pub(crate) use file::{CaseFile, read_bytes};
#[cfg(any(test, fuzzing))]
pub(crate) use load::load_source;
pub(crate) use load::{Loaded, load_parsed};
pub(crate) use names::{default_name, is_stand_in};
pub(crate) use select::{Selection, Selector, Shard};
pub(crate) use shown::{path_shown_as, shown_path};
