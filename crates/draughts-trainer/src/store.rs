//! The folder in which finished shards and weights are kept, so that a run can resume.

use std::path::{Path, PathBuf};
use std::{fs, io, process};

#[derive(Debug, thiserror::Error)]
#[error("{}: {source}", path.display())]
pub(crate) struct FileError {
    path: PathBuf,
    source: io::Error,
}

fn error_at(path: &Path) -> impl FnOnce(io::Error) -> FileError {
    move |source| FileError { path: path.into(), source }
}

pub(crate) struct Store(PathBuf);

impl Store {
    pub(crate) fn open(folder: &Path) -> Result<Self, FileError> {
        fs::create_dir_all(folder).map_err(error_at(folder))?;
        Ok(Self(folder.into()))
    }

    /// The bytes cached under `name`. They are made again if the file is missing or damaged, or was
    /// made from other inputs: it ends with its checksum XOR `inputs`, which is a hash of those.
    pub(crate) fn get_or_make(
        &self,
        name: &str,
        inputs: u64,
        make: impl FnOnce() -> Result<Vec<u8>, FileError>,
    ) -> Result<Vec<u8>, FileError> {
        let path = self.0.join(name);
        match fs::read(&path) {
            Ok(file) => {
                if let Some((bytes, &stored_checksum)) = file.split_last_chunk()
                    && u64::from_le_bytes(stored_checksum) == checksum(bytes) ^ inputs
                {
                    return Ok(bytes.to_vec());
                }
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error_at(&path)(error)),
        }
        let bytes = make()?;
        write(&path, &[&bytes[..], &(checksum(&bytes) ^ inputs).to_le_bytes()].concat())?;
        Ok(bytes)
    }
}

/// The file appears whole or not at all.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let partial = path.with_added_extension(format!("{}.partial", process::id()));
    fs::write(&partial, bytes).and_then(|()| fs::rename(&partial, path)).map_err(error_at(path))
}

/// FNV-1a.
pub(crate) fn checksum(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |sum, &byte| {
        (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
