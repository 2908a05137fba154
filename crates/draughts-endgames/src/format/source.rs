//! Where a file's bytes are.

use std::borrow::Cow;
use std::fs;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::PathBuf;

use super::{FileProblem, HEADER_BYTES, Header};
use crate::LoadError;

/// A file on disk is opened for each read, since a folder can have more files than a process may keep open.
pub(crate) struct Source {
    /// For a file in memory, only its name.
    pub(crate) path: PathBuf,
    pub(crate) length: u64,
    pub(crate) in_memory: Option<Cow<'static, [u8]>>,
}

impl Source {
    pub(crate) fn in_memory(name: PathBuf, bytes: Cow<'static, [u8]>) -> Self {
        Self { path: name, length: bytes.len() as u64, in_memory: Some(bytes) }
    }

    /// `None` if there is no such file.
    pub(crate) fn on_disk(path: PathBuf) -> Result<Option<Self>, LoadError> {
        match fs::metadata(&path) {
            Ok(found) if found.is_file() => {
                Ok(Some(Self { path, length: found.len(), in_memory: None }))
            }
            // Reading a pipe or a device might never end.
            Ok(_) => Err(LoadError::refused(&path, FileProblem::NotATable)),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(LoadError::unreadable(&path, cause)),
        }
    }

    /// `range` lies within the file.
    pub(crate) fn read(&self, range: Range<u64>) -> Result<Cow<'_, [u8]>, LoadError> {
        if let Some(bytes) = &self.in_memory {
            return Ok(bytes[range.start as usize..range.end as usize].into());
        }
        let mut bytes = vec![0; (range.end - range.start) as usize];
        let read = fs::File::open(&self.path).and_then(|mut file| {
            file.seek(SeekFrom::Start(range.start))?;
            file.read_exact(&mut bytes)
        });
        read.map(|()| bytes.into()).map_err(|cause| LoadError::unreadable(&self.path, cause))
    }

    pub(crate) fn header(&self) -> Result<Header, LoadError> {
        let start = self.read(0..self.length.min(HEADER_BYTES as u64))?;
        Header::parse(&start, self.length).map_err(|problem| self.refused(problem))
    }

    /// Reads the whole file, and checks it against its header.
    pub(crate) fn verify(&self) -> Result<(), LoadError> {
        const BYTES_PER_READ: u64 = 1 << 20;
        let (header, mut checksum) = (self.header()?, crc32fast::Hasher::new());
        for start in (HEADER_BYTES as u64..self.length).step_by(BYTES_PER_READ as usize) {
            checksum.update(&self.read(start..self.length.min(start + BYTES_PER_READ))?);
        }
        let is_right = checksum.finalize() == header.body_checksum;
        if is_right { Ok(()) } else { Err(self.damaged("the checksum of its tables is wrong")) }
    }

    pub(crate) fn refused(&self, problem: FileProblem) -> LoadError {
        LoadError::refused(&self.path, problem)
    }

    pub(super) fn damaged(&self, reason: &'static str) -> LoadError {
        self.refused(FileProblem::Damaged { reason })
    }
}
