//! The report files, and writing them side by side.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{Report, html, json, junit, markdown, tap};
use crate::atomic::{Draft, follow_links};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Json,
    Junit,
    Html,
    Markdown,
    Tap,
}

impl Format {
    pub(crate) const ALL: [Self; 5] =
        [Self::Json, Self::Junit, Self::Html, Self::Markdown, Self::Tap];

    pub(crate) fn name(self) -> &'static str {
        self.names().0
    }

    pub(crate) fn file_name(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Json => ("json", "report.json"),
            Self::Junit => ("junit", "junit.xml"),
            Self::Html => ("html", "index.html"),
            Self::Markdown => ("markdown", "summary.md"),
            Self::Tap => ("tap", "report.tap"),
        }
    }

    pub(crate) fn write(self, report: &Report, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Json => json::write(report, out),
            Self::Junit => junit::write(report, out),
            Self::Html => html::write(report, out),
            Self::Markdown => markdown::write(report, out),
            Self::Tap => tap::write(report, out),
        }
    }
}

/// Writes each format into `folder`, and says how each went.
pub(crate) fn write_all(
    report: &Report,
    formats: &[Format],
    folder: &Path,
) -> Vec<(PathBuf, io::Result<()>)> {
    let write = |&format: &Format| {
        let path = folder.join(format.file_name());
        let written = fs::create_dir_all(folder)
            .and_then(|()| Draft::write(&path, |out| format.write(report, out)))
            .and_then(Draft::replace);
        if written.is_err() && path.is_file() {
            // An earlier run's report would pass for this one's. If it can't go, the exit code tells.
            let _ = fs::remove_file(follow_links(&path));
        }
        (path, written)
    };
    formats.par_iter().map(write).collect()
}

/// Renders `pieces` on all threads and writes them in order, holding only a few at a time.
pub(super) fn stream<T: Sync>(
    out: &mut dyn Write,
    pieces: &[T],
    render: impl Fn(&T, &mut Vec<u8>) -> io::Result<()> + Sync,
) -> io::Result<()> {
    let mut buffers = vec![Vec::new(); 8 * rayon::current_num_threads()];
    for batch in pieces.chunks(buffers.len()) {
        batch.par_iter().zip(&mut buffers).try_for_each(|(piece, buffer)| {
            buffer.clear();
            render(piece, buffer)
        })?;
        buffers[..batch.len()].iter().try_for_each(|buffer| out.write_all(buffer))?;
    }
    Ok(())
}
