//! The folder that a build writes to.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::BuildError;
use crate::format::{FileId, FileProblem};
use crate::load::{LoadError, read_file};

const TEMPORARY_SUFFIX: &str = ".partial";

pub(super) fn create(folder: &Path) -> Result<(), BuildError> {
    // Creating the empty path succeeds, but it is no folder that could be opened afterwards.
    let created = fs::create_dir_all(folder).and_then(|()| fs::read_dir(folder));
    created.map(drop).map_err(|cause| BuildError::Unwritable { path: folder.to_owned(), cause })
}

/// The length of the file `id`, or `None` if it has to be built.
pub(super) fn valid_length(folder: &Path, id: FileId) -> Result<Option<u64>, LoadError> {
    match read_file(folder, id) {
        Err(LoadError::Refused {
            problem: FileProblem::CutOff { .. } | FileProblem::Damaged { .. },
            ..
        }) => Ok(None),
        read => Ok(read?.map(|file| file.bytes().len() as u64)),
    }
}

/// Writes the file `id` atomically, and removes what a killed build left of it.
pub(super) fn write(folder: &Path, id: FileId, bytes: &[u8]) -> Result<(), BuildError> {
    let (path, prefix) = (id.path_in(folder), format!("{id}."));
    match write_atomically(folder, &prefix, &path, bytes) {
        Ok(()) => {}
        // A concurrent build wrote the same table first, and removed our temporary file as a leftover.
        Err(cause) if cause.kind() == io::ErrorKind::NotFound && path.is_file() => {}
        Err(cause) => return Err(BuildError::Unwritable { path, cause }),
    }
    remove_leftovers(folder, &prefix);
    Ok(())
}

fn write_atomically(folder: &Path, prefix: &str, path: &Path, bytes: &[u8]) -> io::Result<()> {
    // `tempfile_in` would make the file readable by its owner alone.
    let mut file = tempfile::Builder::new()
        .prefix(prefix)
        .suffix(TEMPORARY_SUFFIX)
        .make_in(folder, |path| File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Leftovers only waste space, so failing to remove one is no error.
fn remove_leftovers(folder: &Path, prefix: &str) {
    let Ok(entries) = fs::read_dir(folder) else { return };
    let is_leftover = |name: &str| name.starts_with(prefix) && name.ends_with(TEMPORARY_SUFFIX);
    for entry in entries.flatten() {
        if entry.file_name().to_str().is_some_and(is_leftover) {
            let _ = fs::remove_file(entry.path());
        }
    }
}
