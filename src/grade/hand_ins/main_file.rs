//! Which of a submission's files is the one to start.

use super::flaw::Flaw;
use super::handed_file::HandedFile;
use super::language::Language;
use super::role::Role;
use super::source_text;
use crate::base::paths::{has_extension, shown_path};
use crate::puzzle::Kind;

/// Files of the languages whose programs start at a function called `main`.
const MAIN_FUNCTION_EXTENSIONS: [&str; 6] = ["c", "c++", "cc", "cpp", "cxx", "rs"];
const WORDS_BEFORE_MAIN: [&str; 7] = ["auto", "fn", "int", "int32_t", "pub", "signed", "void"];

pub(crate) struct Main {
    pub(crate) file: HandedFile,
    pub(crate) language: Language,
    /// If not, it is just the first of some Java sources, and only their classes can tell.
    pub(crate) is_certain: bool,
}

pub(crate) fn choose(files: &[HandedFile], kind: Kind) -> Result<Main, Flaw> {
    let mut candidates: Vec<_> = files.iter().filter(|file| file.role.is_program()).collect();
    // A binary beside source was built from it.
    narrow(&mut candidates, |file| file.role.is_text());
    if candidates.len() > 1 && candidates.iter().any(|file| defines_main(file)) {
        candidates.retain(|file| !starts_at_a_function(file) || defines_main(file));
    }
    keep_best_named(&mut candidates, kind);
    if candidates.iter().any(|file| is_compiled(file)) {
        // A script beside compiled code is there to build or test it.
        narrow(&mut candidates, |file| !is_shell(file));
    }

    let is_java = |file: &&HandedFile| file.role.language().is_some_and(Language::runs_a_class);
    match candidates[..] {
        [] => Err(why_no_program(files)),
        [first, ..] if candidates.len() == 1 || candidates.iter().all(is_java) => Ok(Main {
            file: first.clone(),
            language: first.role.language().cloned().unwrap_or_else(Language::executable),
            is_certain: candidates.len() == 1,
        }),
        _ => Err(Flaw::DoubtfulMain { candidates: names(candidates) }),
    }
}

/// Keeps those that are preferred, if there are any.
fn narrow<T>(candidates: &mut Vec<T>, is_preferred: impl Fn(&T) -> bool) {
    if candidates.iter().any(&is_preferred) {
        candidates.retain(is_preferred);
    }
}

/// Of the files with a main file's name, the nearest to the top win. In one folder, the better
/// name does.
fn keep_best_named(candidates: &mut Vec<&HandedFile>, kind: Kind) {
    let name_rank = |file: &HandedFile| {
        let stem = file.relative.file_stem()?;
        ["main", "__main__", kind.name()].iter().position(|name| stem.eq_ignore_ascii_case(name))
    };
    let depth = |file: &HandedFile| file.relative.iter().count();
    let mut named = candidates.clone();
    named.retain(|file| name_rank(file).is_some());
    let Some(least_depth) = named.iter().map(|file| depth(file)).min() else {
        return;
    };
    named.retain(|file| depth(file) == least_depth);
    if named.iter().all(|file| file.folder() == named[0].folder()) {
        let best_rank = named.iter().filter_map(|file| name_rank(file)).min();
        named.retain(|file| name_rank(file) == best_rank);
    }
    *candidates = named;
}

fn is_shell(file: &HandedFile) -> bool {
    matches!(file.role, Role::Script) || has_extension(&file.relative, &["sh", "bash"])
}

fn is_compiled(file: &HandedFile) -> bool {
    file.role.language().is_some_and(|language| language.build.is_some())
}

fn starts_at_a_function(file: &HandedFile) -> bool {
    has_extension(&file.relative, &MAIN_FUNCTION_EXTENSIONS)
}

/// Whether a line or a statement of this C, C++ or Rust source starts a function called `main`.
pub(crate) fn defines_main(file: &HandedFile) -> bool {
    let starts_main = |line: &str| {
        let Some((head, _)) = line.split_once('(') else {
            return false;
        };
        let mut words = head.split_whitespace().skip_while(|word| WORDS_BEFORE_MAIN.contains(word));
        words.next() == Some("main") && words.next().is_none()
    };
    starts_at_a_function(file)
        && source_text::read(file).split(['\n', '\r', ';', '}']).any(starts_main)
}

fn why_no_program(files: &[HandedFile]) -> Flaw {
    if let Some(archive) = files.iter().find(|file| matches!(file.role, Role::OtherArchive)) {
        return Flaw::OtherArchive { name: archive.place.own_name.clone() };
    }
    if files.is_empty() {
        return Flaw::Empty;
    }
    Flaw::NoProgram { files: names(files) }
}

fn names<'f>(files: impl IntoIterator<Item = &'f HandedFile>) -> Vec<String> {
    files.into_iter().map(|file| shown_path(&file.relative)).collect()
}
