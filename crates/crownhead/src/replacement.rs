//! Writes a file beside its target and then renames it, so that the target is never half written.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Dropping it leaves the target as it was.
pub(crate) struct Replacement {
    file: NamedTempFile,
    target: PathBuf,
}

impl Replacement {
    pub(crate) fn of(path: &Path) -> io::Result<Self> {
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let old = fs::metadata(&target).ok();
        match &old {
            Some(old) if !old.is_file() => {
                return Err(io::Error::other("it is not an ordinary file"));
            }
            Some(old) if old.permissions().readonly() => {
                return Err(io::Error::other("it is read-only"));
            }
            _ => {}
        }
        let folder = target.parent().unwrap_or(&target);
        let file = tempfile::Builder::new()
            .suffix(".partial")
            .make_in(folder, |path| File::create_new(path))?;
        old.map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
        Ok(Self { file, target })
    }

    pub(crate) fn writer(&mut self) -> impl Write {
        self.file.as_file_mut()
    }

    pub(crate) fn commit(self) -> io::Result<()> {
        self.file.as_file().sync_all()?;
        self.file.persist(&self.target).map(drop).map_err(|failure| failure.error)
    }
}
