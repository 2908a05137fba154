//! Compressing solved tables into the bytes of a file.

use super::progress::ProgressTracker;
use super::{BuildError, parallel};
use crate::format::{EncodedChunk, FileId, TableFile};
use crate::material::Material;
use crate::score::Score;

/// Collects one file's tables, which are solved in another order than the file's.
pub(super) struct FileEncoder {
    id: FileId,
    threads: usize,
    /// By [`Material::id`].
    tables: Vec<Vec<EncodedChunk>>,
}

impl FileEncoder {
    pub(super) fn new(id: FileId, threads: usize) -> Self {
        Self { id, threads, tables: (0..Material::IDS).map(|_| Vec::new()).collect() }
    }

    /// Compresses the table of `material`. `progress` does not advance, but can cancel.
    pub(super) fn add_table(
        &mut self,
        material: Material,
        scores: &[Score],
        progress: &mut ProgressTracker<'_>,
    ) -> Result<(), BuildError> {
        let chunks: Vec<_> = scores.chunks(EncodedChunk::SLOTS).collect();
        let encode = |_: &mut (), scores: &&[Score]| EncodedChunk::new(self.id.content, scores);
        let stateless_workers = &mut vec![(); self.threads];
        self.tables[material.id()] =
            parallel::map(&chunks, stateless_workers, encode, |_| progress.advance(0))?;
        Ok(())
    }

    /// The file's bytes, once every material of its matchup has been added.
    pub(super) fn finish(mut self) -> (FileId, Vec<u8>) {
        let take_table = |material: Material| std::mem::take(&mut self.tables[material.id()]);
        (self.id, TableFile::write(self.id, take_table))
    }
}
