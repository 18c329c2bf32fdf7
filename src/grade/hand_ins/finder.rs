//! From the paths that a user gives to the submissions that they mean.

use std::io;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use thiserror::Error;

use super::archive::unpack;
use super::class_zip::{InDoubt, class_in};
use super::contents::contents_of;
use super::expected::Expected;
use super::flaw::{Flaw, OpenError};
use super::language::Language;
use super::omission::Omission;
use super::place::Place;
use super::role::{Role, is_clutter};
use super::submission::{Submission, Submissions};
use crate::base::paths::is_hidden;
use crate::puzzle::Kind;

/// What a course's download or a problem package has beside the hand-ins.
const CLASS_FILES: [&str; 6] = [
    "index.html",
    "README",
    "README.md",
    "README.txt",
    "submission_metadata.yml",
    "submissions.yaml",
];

const FOLDERS_HINT: &str =
    "each file is graded on its own; if each folder or zip is one student's, give `--folders`";

/// Why a path is not taken as a submission.
#[derive(Debug, Error)]
enum Rejection {
    #[error("its name starts with a dot")]
    Hidden,
    #[error("a tool made it")]
    Clutter,
    #[error("it is about the class, and is no hand-in")]
    ClassFile,
    #[error("it is a link that doesn't lead to a file in the folder")]
    StrayLink,
    #[error("it is not a plain file")]
    NotAFile,
    #[error("no language has its extension, and it is not an executable program")]
    UnknownLanguage,
    #[error(
        "{folder} may be a class or one student's, as it has {main_file} and other programs; for a \
         class, unpack the zip, and for one student, give the folder that holds the zip"
    )]
    StudentOrClass { folder: String, main_file: String },
    #[error("it can't be read: {0}")]
    Unreadable(io::Error),
}

/// With `folders`, each file, folder or zip directly in a path is one submission.
pub(crate) fn find_submissions(
    paths: &[PathBuf],
    languages: &[Language],
    kind: Kind,
    folders: bool,
) -> Submissions {
    let mut finder = Finder {
        languages,
        kind,
        folders,
        seen: FxHashSet::default(),
        files_in_subfolders: Vec::new(),
        submissions: Submissions::default(),
    };
    for place in Place::all_given(paths) {
        finder.add_given(&place);
    }
    let counts = &finder.files_in_subfolders;
    if counts.len() > 1 || counts.iter().any(|&count| count > 1) {
        finder.submissions.hint = Some(FOLDERS_HINT.to_owned());
    }
    finder.submissions
}

struct Finder<'l> {
    languages: &'l [Language],
    kind: Kind,
    folders: bool,
    /// Absolute paths, so that what is reached twice is graded once.
    seen: FxHashSet<PathBuf>,
    /// The number of source files in each folder or zip that could be one student's.
    files_in_subfolders: Vec<usize>,
    submissions: Submissions,
}

/// What is known of a place from the folders between it and the given path.
#[derive(Clone, Copy)]
struct Context<'p> {
    given: &'p Path,
    expected: Option<Expected>,
    /// Whether the way to it leads through no folder that could be one student's.
    is_at_top: bool,
}

impl Finder<'_> {
    fn add_given(&mut self, place: &Place) {
        let mut context = Context { given: &place.path, expected: None, is_at_top: true };
        // So that `wrong_answer/*.py` means the same as `wrong_answer`.
        if place.path.is_file()
            && let Some(folder) = place.path.parent().and_then(Path::file_name)
        {
            context.expected = Expected::of_folder(&folder.to_string_lossy());
        }
        let rejection = match place.path.metadata() {
            Err(cause) => Rejection::Unreadable(cause),
            Ok(metadata) if metadata.is_dir() => return self.add_folder(place, context),
            Ok(metadata) if !metadata.is_file() => Rejection::NotAFile,
            Ok(_) => match Role::of(&place.path, self.languages) {
                Role::Zip => return self.add_zip(place, context),
                Role::Data | Role::Included => Rejection::UnknownLanguage,
                _ => return self.add_hand_in(place, context),
            },
        };
        // A folder may hold other files, but one that the user named was meant to be graded.
        self.submissions.not_graded.push(Omission::new(&place.name, rejection.to_string()));
    }

    fn add_folder(&mut self, folder: &Place, mut context: Context<'_>) {
        context.expected = verdict_of(folder).or(context.expected);
        let children = match folder.children() {
            Ok(children) => children,
            Err(cause) => {
                let reason = Rejection::Unreadable(cause).to_string();
                return self.submissions.not_graded.push(Omission::new(&folder.name, reason));
            }
        };
        for child in &children {
            if is_hidden(&child.path) {
                self.leave_out(child, Rejection::Hidden);
            } else if self.folders {
                self.add_as_one(child, context);
            } else {
                self.add_each_file(child, context);
            }
        }
    }

    fn add_as_one(&mut self, place: &Place, context: Context<'_>) {
        if is_clutter(place.file_name()) {
            self.leave_out(place, Rejection::Clutter);
        } else if place.is_link_out_of(context.given) {
            let flaw = Flaw::StrayLink { name: place.own_name.clone() };
            self.note_failure(place, flaw.into(), context);
        } else if verdict_of(place).is_some() {
            self.add_folder(place, context);
        } else if is_class_file(place) {
            self.leave_out(place, Rejection::ClassFile);
        } else if place.path.is_dir() || place.path.is_file() {
            self.add_hand_in(place, context);
        } else {
            self.leave_out(place, Rejection::NotAFile);
        }
    }

    fn add_each_file(&mut self, place: &Place, context: Context<'_>) {
        if place.is_link_out_of(context.given) {
            return self.leave_out(place, Rejection::StrayLink);
        }
        if verdict_of(place).is_some() {
            return self.add_folder(place, context);
        }
        if place.path.is_dir() {
            return self.add_subfolder(place, context, Self::add_folder);
        }
        if !place.path.is_file() {
            return self.leave_out(place, Rejection::NotAFile);
        }
        let role = Role::of(&place.path, self.languages);
        if role.is_text()
            && !context.is_at_top
            && let Some(count) = self.files_in_subfolders.last_mut()
        {
            *count += 1;
        }
        match role {
            Role::Zip => self.add_subfolder(place, context, Self::add_zip),
            Role::Data | Role::Included => self.leave_out(place, Rejection::UnknownLanguage),
            _ => self.add_hand_in(place, context),
        }
    }

    /// Calls `add` on a folder or zip, and counts its source files if it could be one student's.
    fn add_subfolder(
        &mut self,
        place: &Place,
        context: Context<'_>,
        add: fn(&mut Self, &Place, Context<'_>),
    ) {
        if !context.is_at_top {
            return add(self, place, context);
        }
        self.files_in_subfolders.push(0);
        add(self, place, Context { is_at_top: false, ..context });
        self.files_in_subfolders.pop_if(|count| *count == 0);
    }

    /// A zip that stands for the submissions in it.
    fn add_zip(&mut self, zip: &Place, context: Context<'_>) {
        if !self.is_new(zip) {
            return;
        }
        let folder = match unpack(zip) {
            Ok(folder) => folder,
            Err(error) => return self.note_failure(zip, error, context),
        };
        let class = match class_in(folder, self.languages) {
            Ok(class) => class,
            Err(InDoubt { folder, main_file }) if self.folders => {
                let reason = Rejection::StudentOrClass { folder: folder.name, main_file };
                return self
                    .submissions
                    .not_graded
                    .push(Omission::new(&zip.name, reason.to_string()));
            }
            // Each file is a submission either way.
            Err(InDoubt { folder, .. }) => folder,
        };
        let mentions_before = self.mentions();
        self.add_folder(&class, context);
        if self.mentions() == mentions_before {
            // Taken as one hand-in, it gets a row that says what it has in place of a program.
            self.add_row(zip, context);
        }
    }

    /// The number of rows and errors so far.
    fn mentions(&self) -> usize {
        self.submissions.found.len() + self.submissions.not_graded.len()
    }

    fn add_hand_in(&mut self, place: &Place, context: Context<'_>) {
        if self.is_new(place) {
            self.add_row(place, context);
        }
    }

    fn add_row(&mut self, place: &Place, context: Context<'_>) {
        match contents_of(place, self.languages) {
            Ok(contents) => self.push(Submission::new(place, contents, self.kind), context),
            Err(error) => self.note_failure(place, error, context),
        }
    }

    fn note_failure(&mut self, place: &Place, error: OpenError, context: Context<'_>) {
        match error {
            OpenError::Flaw(flaw) => self.push(Submission::flawed(place, flaw), context),
            OpenError::Host(_) => {
                self.submissions.not_graded.push(Omission::new(&place.name, error.to_string()));
            }
        }
    }

    fn push(&mut self, submission: Submission, context: Context<'_>) {
        self.submissions.found.push(Submission { expected: context.expected, ..submission });
    }

    fn is_new(&mut self, place: &Place) -> bool {
        self.seen.insert(std::path::absolute(&place.path).unwrap_or_else(|_| place.path.clone()))
    }

    fn leave_out(&mut self, place: &Place, rejection: Rejection) {
        if self.is_new(place) {
            self.submissions.left_out.push(Omission::new(&place.name, rejection.to_string()));
        }
    }
}

fn verdict_of(place: &Place) -> Option<Expected> {
    if !place.path.is_dir() {
        return None;
    }
    Expected::of_folder(place.file_name().to_str()?)
}

fn is_class_file(place: &Place) -> bool {
    let name = place.file_name().as_os_str();
    place.path.is_file() && CLASS_FILES.iter().any(|known| name.eq_ignore_ascii_case(known))
}
