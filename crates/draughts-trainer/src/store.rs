//! The folder in which finished shards and weights are kept, so that a run can resume.

use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use fnv::FnvHasher;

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

/// Writes atomically: the file appears whole or not at all.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let folder = path.parent().unwrap_or(Path::new("."));
    // `tempfile_in` would make the file readable by its owner alone.
    let mut file = tempfile::Builder::new()
        .prefix("trainer.")
        .suffix(".partial")
        .make_in(folder, |path| File::create_new(path))
        .map_err(error_at(path))?;
    file.as_file_mut().write_all(bytes).map_err(error_at(path))?;
    file.persist(path).map_err(|failure| error_at(path)(failure.error))?;
    Ok(())
}

/// 64-bit FNV-1a. It also seeds self-play, so another hash would give other weights.
pub(crate) fn checksum(bytes: &[u8]) -> u64 {
    let mut hasher = FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn checksums_are_the_published_values_of_fnv_1a() {
        assert_eq!(checksum(b""), 0xcbf2_9ce4_8422_2325);
        assert_eq!(checksum(b"foobar"), 0x8594_4171_f739_67e8);
    }

    #[test]
    fn a_write_replaces_the_file_with_ordinary_permissions_and_leaves_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("weights");
        fs::write(&path, "the earlier weights").unwrap();
        let ordinary = fs::metadata(&path).unwrap().permissions();
        write(&path, b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::metadata(&path).unwrap().permissions(), ordinary);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
