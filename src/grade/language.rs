//! How to build and run a source file.

use std::collections::BTreeMap;
use std::path::Path;

/// In a command, `{source}` is the source file, `{program}` the file to build, and `{dir}` the
/// folder that holds both.
#[derive(Clone, Debug)]
pub(crate) struct Language {
    pub(crate) name: String,
    pub(crate) extensions: Vec<String>,
    pub(crate) build: Option<String>,
    pub(crate) run: String,
    /// Arguments with which its first tool only says that it works.
    pub(crate) check: Option<&'static str>,
}

impl Language {
    /// The built-in ones, after `own`, which may replace them.
    pub(crate) fn all(own: &BTreeMap<String, Self>) -> Vec<Self> {
        let built_in = [
            ("python", "py", None, "python3 {source}", "--version"),
            ("javascript", "js mjs cjs", None, "node {source}", "--version"),
            ("c", "c", Some("cc -O2 -o {program} {source} -lm"), "{program}", "--version"),
            (
                "c++",
                "cpp cc cxx c++ C",
                Some("c++ -O2 -std=gnu++20 -o {program} {source}"),
                "{program}",
                "--version",
            ),
            (
                "rust",
                "rs",
                Some("rustc -O --edition 2021 -o {program} {source}"),
                "{program}",
                "--version",
            ),
            (
                "java",
                "java",
                Some("javac -encoding UTF-8 -d {dir} {source}"),
                "java -XX:+UseSerialGC -Xss64m -cp {dir} {class}",
                "-version",
            ),
            ("ruby", "rb", None, "ruby {source}", "--version"),
            ("perl", "pl", None, "perl {source}", "--version"),
            ("shell", "sh bash", None, "bash {source}", "--version"),
        ];
        let built_in = built_in.into_iter().map(|(name, extensions, build, run, check)| Self {
            name: name.to_owned(),
            extensions: extensions.split(' ').map(String::from).collect(),
            build: build.map(String::from),
            run: run.to_owned(),
            check: Some(check),
        });
        own.values().cloned().chain(built_in).collect()
    }

    pub(super) fn executable() -> Self {
        Self {
            name: "executable".to_owned(),
            extensions: Vec::new(),
            build: None,
            run: "{source}".to_owned(),
            check: None,
        }
    }

    /// The command that builds, if there is one, and the command that runs.
    pub(super) fn commands(&self) -> impl Iterator<Item = &String> {
        self.build.iter().chain([&self.run])
    }

    /// Whether its programs are run by the name of a class, as Java's are.
    pub(super) fn runs_a_class(&self) -> bool {
        self.run.contains("{class}")
    }

    /// The language of `path`, and the extension in the letter case that its tools expect.
    pub(super) fn of<'l>(path: &Path, languages: &'l [Self]) -> Option<(&'l Self, &'l str)> {
        let written = path.extension()?.to_str()?;
        let pairs = || {
            languages
                .iter()
                .flat_map(|it| it.extensions.iter().map(move |extension| (it, &**extension)))
        };
        pairs()
            .find(|(_, it)| *it == written)
            .or_else(|| pairs().find(|(_, it)| it.eq_ignore_ascii_case(written)))
    }
}
