//! The folder that a build writes to.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::BuildError;
use crate::format::{FileId, FileProblem};
use crate::load::{LoadError, read_file};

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

/// Gives the file its name only once all of it is on the disk.
pub(super) fn write(folder: &Path, id: FileId, bytes: &[u8]) -> Result<(), BuildError> {
    let (path, partial) = (id.path_in(folder), folder.join(format!("{id}.partial")));
    write_then_rename(&partial, &path, bytes).map_err(|cause| {
        // The first failure is the one to report.
        let _ = fs::remove_file(&partial);
        BuildError::Unwritable { path, cause }
    })
}

/// The partial file has a fixed name, so that what a killed build left is used up by the next. Two
/// builds at once may then share it. They write the same bytes, which is harmless as long as
/// neither empties it first, and neither minds that the other has renamed it.
fn write_then_rename(partial: &Path, path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).create(true).truncate(false).open(partial)?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()?;
    drop(file);
    match fs::rename(partial, path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound && path.is_file() => Ok(()),
        renamed => renamed,
    }
}
