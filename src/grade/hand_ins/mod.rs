//! From the paths that a user gives to submissions: their files, language and size.

mod archive;
mod build_folder;
mod class_zip;
pub(super) mod contents;
pub(super) mod expected;
pub(super) mod finder;
pub(super) mod flaw;
mod golf;
pub(super) mod handed_file;
pub(super) mod language;
pub(super) mod main_file;
pub(super) mod omission;
pub(super) mod place;
pub(super) mod role;
pub(super) mod source_text;
pub(super) mod submission;
mod zip_name;
