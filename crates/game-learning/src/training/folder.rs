//! Where finished shards and weights are kept: in a folder, so that a run can resume, or in memory.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::TrainingError;

/// A file of a run. The numbers are the generation and the shard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Name {
    Shard(u32, u32),
    Weights(u32),
}

pub(super) enum Store {
    Folder(PathBuf),
    Memory(BTreeMap<Name, Vec<u8>>),
}

impl Store {
    pub(super) fn open(folder: Option<&Path>) -> Result<Self, TrainingError> {
        let Some(folder) = folder else { return Ok(Self::Memory(BTreeMap::new())) };
        fs::create_dir_all(folder)
            .map_err(|cause| TrainingError::Io { path: folder.into(), cause })?;
        Ok(Self::Folder(folder.into()))
    }

    pub(super) fn path(&self, name: Name) -> PathBuf {
        let file = match name {
            Name::Shard(generation, shard) => format!("{generation}-{shard}.shard"),
            Name::Weights(generation) => format!("{generation}.weights"),
        };
        match self {
            Self::Folder(folder) => folder.join(file),
            Self::Memory(_) => file.into(),
        }
    }

    pub(super) fn read(&self, name: Name) -> Result<Option<Vec<u8>>, TrainingError> {
        if let Self::Memory(files) = self {
            return Ok(files.get(&name).cloned());
        }
        match fs::read(self.path(name)) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(TrainingError::Io { path: self.path(name), cause }),
        }
    }

    pub(super) fn write(&mut self, name: Name, bytes: Vec<u8>) -> Result<(), TrainingError> {
        if let Self::Memory(files) = self {
            files.insert(name, bytes);
            return Ok(());
        }
        let path = self.path(name);
        write_atomically(&path, &bytes).map_err(|cause| TrainingError::Io { path, cause })
    }

    /// Frees the memory of the generations before `first`. A folder keeps everything.
    pub(super) fn forget_before(&mut self, first: u32) {
        if let Self::Memory(files) = self {
            files.retain(|&(Name::Shard(generation, _) | Name::Weights(generation)), _| {
                generation >= first
            });
        }
    }
}

/// The file appears whole or not at all.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // `tempfile_in` would make the file readable by its owner alone.
    let mut file = tempfile::Builder::new()
        .suffix(".partial")
        .make_in(path.parent().unwrap_or(Path::new(".")), |path| File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}
