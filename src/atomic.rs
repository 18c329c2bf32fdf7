//! Writing a file so that it is never seen half-written.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// New content, written beside the file that it is to become. Dropping it leaves no trace.
pub(crate) struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    pub(crate) fn write(
        path: &Path,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Self> {
        let target = follow_links(path);
        let old = fs::metadata(&target).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is not a plain file"));
        }
        // Opening it here gives a new file the usual mode, where tempfile's own would be private.
        let create = |path: &Path| File::options().write(true).create_new(true).open(path);
        let file =
            tempfile::Builder::new().prefix(".holmgang-").make_in(folder_of(&target), create)?;
        if let Some(old) = old {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only root may give a file away; anyone else's edit is rightly their own.
                let _ = fchown(file.as_file(), Some(old.uid()), Some(old.gid()));
            }
            file.as_file().set_permissions(old.permissions())?;
        }
        let mut buffered = BufWriter::with_capacity(1 << 16, file.as_file());
        content(&mut buffered)?;
        buffered.flush()?;
        drop(buffered);
        Ok(Self { file, target })
    }

    /// Waits for the disk, so that a power cut can't leave an empty file in place of the old one.
    pub(crate) fn synced(self) -> io::Result<Self> {
        self.file.as_file().sync_all().map(|()| self)
    }

    pub(crate) fn replace(self) -> io::Result<()> {
        self.file.persist(self.target).map(drop).map_err(|failure| failure.error)
    }

    /// Fails with `AlreadyExists` in place of overwriting.
    pub(crate) fn create(self) -> io::Result<()> {
        self.file.persist_noclobber(self.target).map(drop).map_err(|failure| failure.error)
    }
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where `path` leads, even if nothing is there yet, so that a link stays a link.
pub(crate) fn follow_links(path: &Path) -> PathBuf {
    const MAX_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(next) = fs::read_link(&path) else { break };
        path = folder_of(&path).join(next);
    }
    path
}
