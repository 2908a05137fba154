//! Compressing solved tables into the bytes of a file.

use super::BuildError;
use super::memory::{check_room, check_working_room};
use super::progress::ProgressTracker;
use super::thread_pool::ThreadPool;
use crate::format::{EncodedChunk, FileId, TableFile};
use crate::material::Material;
use crate::score::Score;

/// How many chunks a thread compresses between two chances to cancel.
const CHUNKS_PER_THREAD_AND_ROUND: usize = 8;

/// Collects one file's tables, which are solved in another order than the file's.
pub(super) struct FileEncoder {
    id: FileId,
    /// By [`Material::id`].
    tables: Vec<Vec<EncodedChunk>>,
}

impl FileEncoder {
    pub(super) fn new(id: FileId) -> Self {
        Self { id, tables: (0..Material::IDS).map(|_| Vec::new()).collect() }
    }

    /// Compresses the table of `material`. `progress` does not advance, but can cancel.
    pub(super) fn add_table(
        &mut self,
        material: Material,
        scores: &[Score],
        pool: &ThreadPool,
        progress: &mut ProgressTracker<'_>,
    ) -> Result<(), BuildError> {
        let chunks: Vec<_> = scores.chunks(EncodedChunk::SLOTS).collect();
        for round in chunks.chunks(CHUNKS_PER_THREAD_AND_ROUND * pool.threads()) {
            check_working_room(scores.len(), pool.threads())?;
            let encoded = pool.map(round, |_, scores| EncodedChunk::new(self.id.content, scores));
            self.tables[material.id()].extend(encoded);
            progress.advance(0)?;
        }
        Ok(())
    }

    /// The file's bytes, once every material of its matchup has been added.
    pub(super) fn finish(mut self) -> Result<(FileId, Vec<u8>), BuildError> {
        // The file's buffer doubles as it grows.
        check_room(2 * self.tables.iter().flatten().map(EncodedChunk::bytes).sum::<usize>())?;
        let take_table = |material: Material| std::mem::take(&mut self.tables[material.id()]);
        Ok((self.id, TableFile::write(self.id, take_table)))
    }
}
