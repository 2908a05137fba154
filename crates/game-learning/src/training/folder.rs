//! Where the finished files of a run are kept: in a folder, so that a run can resume, or in memory.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{TrainingError, atomic_file};

/// A file of a run. The numbers are the generation and the shard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Name {
    Shard(u32, u32),
    Match(u32),
    Rates(u32),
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
            Name::Match(generation) => format!("{generation}.match"),
            Name::Rates(generation) => format!("{generation}.rates"),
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
        atomic_file::write(&path, &bytes).map_err(|cause| TrainingError::Io { path, cause })
    }

    /// For a file that only takes up room, so a failure does not matter.
    pub(super) fn remove(&self, name: Name) {
        if let Self::Folder(_) = self {
            _ = fs::remove_file(self.path(name));
        }
    }

    /// Frees the memory of the files that are no longer needed. A folder keeps them all.
    pub(super) fn retain(&mut self, is_needed: impl Fn(Name) -> bool) {
        if let Self::Memory(files) = self {
            files.retain(|&name, _| is_needed(name));
        }
    }

    /// Removes what killed runs left of the files that have since been finished. Any other temporary
    /// file may belong to a command that is still writing it.
    pub(super) fn remove_leftovers(&self) {
        let Self::Folder(folder) = self else { return };
        atomic_file::remove_leftovers(folder, |name| {
            let is_ours =
                [".shard", ".match", ".rates", ".weights"].iter().any(|kind| name.ends_with(kind));
            // In the folders of release 0.1, temporary files have no name before the random part.
            name.is_empty() || (is_ours && folder.join(name).is_file())
        });
    }
}
