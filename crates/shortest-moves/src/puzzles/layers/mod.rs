//! Parallel layered breadth-first search and beam search, for millions of small packed states.
//!
//! A batch of the frontier is expanded into a bucket for each shard, and then each shard inserts its
//! buckets, dropping duplicates. The order of states does not depend on the number of threads.

mod beam;
mod breadth_first;
mod shards;
mod top_k;

use std::ops::Range;

use shards::{SHARDS, Shards, shard_of};

use crate::Stop;
use crate::memory::try_push;
use crate::puzzles::thread_pool::ThreadPool;

/// The bytes of frontier that are expanded between budget checkpoints.
const BATCH_BYTES: usize = 1 << 19;

/// A state, packed into `W` words.
pub(crate) type Packed<const W: usize> = [u64; W];

/// The successor function. Each thread makes its own, so that no two share a cache line.
pub(crate) trait Expander<const W: usize> {
    /// Gives `emit` each child whose cost is at most `cutoff`, with that cost.
    fn expand(&mut self, state: &Packed<W>, cutoff: u32, emit: impl FnMut(u32, Packed<W>));
}

/// By shard: the indices of the states that have yet to be expanded.
type Frontier = [Range<u32>; SHARDS];

/// Every visited state, by depth. There are no parent pointers: moves are reversible, so a path is
/// reconstructed by looking for a neighbour in the previous layer.
pub(crate) struct Layers<const W: usize> {
    shards: Shards<W>,
    /// By depth and shard: where that layer starts.
    layer_starts: Vec<[u32; SHARDS]>,
}

impl<const W: usize> Layers<W> {
    fn empty() -> Self {
        Self { shards: Shards::new(), layer_starts: vec![[0; SHARDS]] }
    }

    pub(crate) fn new(root: Packed<W>) -> Result<Self, Stop> {
        let mut layers = Self::empty();
        layers.shards.reserve(|_| 1, usize::MAX, &ThreadPool::new(1))?;
        layers.shards.add(&root);
        Ok(layers)
    }

    /// The depth of the last layer.
    pub(crate) fn depth(&self) -> usize {
        self.layer_starts.len() - 1
    }

    fn since(&self, depth: usize) -> Frontier {
        std::array::from_fn(|shard| self.layer_starts[depth][shard]..self.shards.lengths[shard])
    }

    fn states_in(&self, shard: usize, indices: Range<u32>) -> impl Iterator<Item = Packed<W>> {
        indices.map(move |index| self.shards.get(shard, index))
    }

    pub(crate) fn frontier(&self) -> impl Iterator<Item = Packed<W>> {
        (0..)
            .zip(self.since(self.depth()))
            .flat_map(|(shard, indices)| self.states_in(shard, indices))
    }

    pub(crate) fn frontier_len(&self) -> usize {
        self.since(self.depth()).iter().map(Range::len).sum()
    }

    /// Runs `work` in parallel on parts of the states at `depth` and beyond, and gives its results.
    pub(crate) fn map_parts<R: Send>(
        &self,
        depth: usize,
        pool: &ThreadPool,
        work: impl Fn(&mut dyn Iterator<Item = Packed<W>>) -> R + Send + Sync,
    ) -> Vec<R> {
        let ranges = self.since(depth);
        let per_part = SHARDS.div_ceil(pool.parts_for(ranges.iter().map(Range::len).sum()));
        pool.map(ranges.chunks(per_part).enumerate(), |(part, ranges)| {
            let shards = (part * per_part..).zip(ranges);
            work(&mut shards.flat_map(|(shard, indices)| self.states_in(shard, indices.clone())))
        })
    }

    #[inline]
    pub(crate) fn depth_of(&self, state: &Packed<W>) -> Option<usize> {
        let (shard, index) = self.shards.find(state)?;
        Some(self.layer_starts.partition_point(|starts| starts[shard] <= index) - 1)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.shards.bytes() + size_of_val(&self.layer_starts[..])
    }

    /// Starts a new layer, and returns the last one.
    fn open_layer(&mut self) -> Result<Frontier, Stop> {
        let frontier = self.since(self.depth());
        try_push(&mut self.layer_starts, self.shards.lengths)?;
        Ok(frontier)
    }

    fn take_batch(&self, frontier: &mut Frontier, max_states: usize) -> Option<Vec<Packed<W>>> {
        let (max_states, mut batch) =
            (max_states.min(BATCH_BYTES / size_of::<Packed<W>>()), Vec::new());
        for (shard, indices) in frontier.iter_mut().enumerate() {
            let end = indices.start + indices.len().min(max_states - batch.len()) as u32;
            batch.extend(self.states_in(shard, indices.start..end));
            indices.start = end;
        }
        (!batch.is_empty()).then_some(batch)
    }
}
