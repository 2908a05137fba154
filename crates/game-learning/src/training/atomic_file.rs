//! Writes files that appear whole or not at all, even after a power cut.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// A file is first written as `NAME.RANDOM.partial`.
const TEMPORARY_SUFFIX: &str = ".partial";

/// Writes the file, and removes what killed writers left of it.
pub(crate) fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write(path, bytes)?;
    let own = path.file_name().unwrap_or_default().to_string_lossy();
    remove_leftovers(folder_of(path), |name| name == own);
    Ok(())
}

pub(super) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut prefix = path.file_name().unwrap_or_default().to_owned();
    prefix.push(".");
    // `tempfile_in` would make the file readable by its owner alone.
    let mut file = (tempfile::Builder::new().prefix(&prefix).suffix(TEMPORARY_SUFFIX))
        .make_in(folder_of(path), |path| File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    match file.persist(path) {
        // Another writer finished the same file, and took this one's for a leftover.
        Err(failure) if failure.error.kind() == io::ErrorKind::NotFound && path.is_file() => Ok(()),
        result => Ok(result.map(drop)?),
    }
}

/// Removes the temporary files of those names that `is_finished` accepts. They only waste space, so
/// failing to remove one is no error.
pub(super) fn remove_leftovers(folder: &Path, is_finished: impl Fn(&str) -> bool) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if let Some(stem) = entry.file_name().to_string_lossy().strip_suffix(TEMPORARY_SUFFIX)
            && stem.rsplit_once('.').is_some_and(|(name, _)| is_finished(name))
        {
            _ = fs::remove_file(entry.path());
        }
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
