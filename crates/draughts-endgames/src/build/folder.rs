//! The folder that a build writes to.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use draughts_rules::Variant;

use super::BuildError;
use crate::format::{self, AnyId, FileId, FileProblem};
use crate::load::{AnyFile, LoadError, files_in, open_file};

const TEMPORARY_SUFFIX: &str = ".partial";

pub(super) fn create(folder: &Path) -> Result<(), BuildError> {
    // Creating the empty path succeeds, but it is no folder that could be opened afterwards.
    let created = fs::create_dir_all(folder).and_then(|()| fs::read_dir(folder));
    created.map(drop).map_err(|cause| BuildError::Unwritable { path: folder.to_owned(), cause })
}

/// Refuses a folder with another variant's tables, since it could not be opened afterwards.
pub(super) fn check_variant(folder: &Path, variant: Variant) -> Result<(), BuildError> {
    let Some(other) = files_in(folder)?.into_iter().find(|id| id.variant() != variant) else {
        return Ok(());
    };
    Err(BuildError::OtherVariant {
        path: folder.to_owned(),
        found: other.variant(),
        wanted: variant,
    })
}

/// Refuses a build whose files might not fit.
#[cfg_attr(not(any(unix, windows)), expect(unused_variables))]
pub(super) fn check_room(folder: &Path, bytes: u64) -> Result<(), BuildError> {
    #[cfg(any(unix, windows))]
    if let Some(free) = fs4::available_space(folder).ok().filter(|&free| free < bytes) {
        let (needed, free) = (bytes.div_ceil(1_000_000), free / 1_000_000);
        return Err(BuildError::OutOfDisk { path: folder.to_owned(), needed, free });
    }
    Ok(())
}

/// The file `id`, or `None` if it has to be built.
pub(super) fn valid_file(folder: &Path, id: FileId) -> Result<Option<format::File>, LoadError> {
    let verified = open_file(folder, AnyId::Current(id)).and_then(|file| match file {
        Some(AnyFile::Current(file)) => file.source.verify().map(|()| Some(file)),
        _ => Ok(None),
    });
    match verified {
        Err(LoadError::Refused {
            problem: FileProblem::CutOff { .. } | FileProblem::Damaged { .. },
            ..
        }) => Ok(None),
        verified => verified,
    }
}

/// Writes the file `id` atomically, and removes what a killed build left of it.
pub(super) fn write(folder: &Path, id: FileId, bytes: &[u8]) -> Result<(), BuildError> {
    let (path, prefix) = (folder.join(id.to_string()), format!("{id}."));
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
