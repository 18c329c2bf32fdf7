//! The ways to have one process answer a batch of cases, and how each prints its answers.

use std::ffi::OsString;

use memchr::memmem;

use crate::process::Launch;

const FORK_RUNNER: &str = include_str!("fork.py");

/// It starts its arguments once for each line. A here-document takes no process of its own.
const SHELL_RUNNER: &str = r#"while IFS= read -r holmgang_line; do "$@" <<END
$holmgang_line
END
printf '\0holmgang %d\n' $?; done"#;

/// A runner prints this after each run, and then the exit status on the same line.
const MARK: &[u8] = b"\0holmgang ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    /// The program reads to the end of its input, and answers every line.
    ManyLines,
    /// A Python interpreter is loaded once, and forks for each case.
    Forks,
    /// A shell starts the program for each case, all in one sandbox.
    OneSandbox,
}

impl Way {
    /// The words to put before the program's own, and those.
    pub(crate) fn command(self, mut program: Launch) -> (Vec<OsString>, Launch) {
        let mut runner = Vec::new();
        match self {
            Self::ManyLines => {}
            Self::Forks => {
                program.words.splice(1..1, ["-c", FORK_RUNNER].map(OsString::from));
            }
            Self::OneSandbox => {
                runner.extend(["/bin/sh", "-c", SHELL_RUNNER, "sh"].map(Into::into))
            }
        }
        (runner, program)
    }

    /// What was printed for each of `count` cases, or `None` for one whose run failed. The whole is
    /// `None` if the output can't be shared out among them.
    pub(super) fn split(self, output: &[u8], count: usize) -> Option<Vec<Option<Vec<u8>>>> {
        let parts = match self {
            Self::ManyLines => split_lines(output, count)?,
            Self::Forks | Self::OneSandbox => split_at_marks(output)?,
        };
        (parts.len() == count).then_some(parts)
    }
}

/// Each answer has the same number of lines that are not blank, as a map has its rows.
fn split_lines(output: &[u8], count: usize) -> Option<Vec<Option<Vec<u8>>>> {
    let mut lines: Vec<_> = output.split(|&byte| byte == b'\n').collect();
    lines.retain(|line| !line.trim_ascii().is_empty());
    if lines.is_empty() || !lines.len().is_multiple_of(count) {
        return None;
    }
    Some(lines.chunks(lines.len() / count).map(|answer| Some(answer.join(&b'\n'))).collect())
}

fn split_at_marks(mut output: &[u8]) -> Option<Vec<Option<Vec<u8>>>> {
    let mut parts = Vec::new();
    while !output.is_empty() {
        let mark = memmem::find(output, MARK)?;
        let after_mark = &output[mark + MARK.len()..];
        let line_end = memchr::memchr(b'\n', after_mark)?;
        let has_succeeded = &after_mark[..line_end] == b"0";
        parts.push(has_succeeded.then(|| output[..mark].to_vec()));
        output = &after_mark[line_end + 1..];
    }
    Some(parts)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(way: Way, output: &str, count: usize) -> Option<Vec<Option<String>>> {
        let text = |part: Option<Vec<u8>>| Some(String::from_utf8(part?).unwrap());
        Some(way.split(output.as_bytes(), count)?.into_iter().map(text).collect())
    }

    #[test]
    fn lines_are_shared_out_evenly_or_not_at_all() {
        let pairs = texts(Way::ManyLines, "a\nb\n\nc\nd", 2).unwrap();
        assert_eq!(pairs, [Some("a\nb".into()), Some("c\nd".into())]);
        assert_eq!(texts(Way::ManyLines, "a\nb\nc\n", 2), None);
        assert_eq!(texts(Way::ManyLines, "\n\n", 2), None);
    }

    #[test]
    fn a_run_counts_only_with_its_mark_and_a_status_of_0() {
        let output = "a\0holmgang 0\nb\n\0holmgang 139\n\0holmgang 0\n";
        let parts = texts(Way::Forks, output, 3).unwrap();
        assert_eq!(parts, [Some("a".into()), None, Some(String::new())]);
        assert_eq!(texts(Way::Forks, output, 2), None);
        assert_eq!(texts(Way::Forks, &format!("{output}late"), 3), None);
    }
}
