//! Parallel layered breadth-first search and beam search, for millions of small packed states.
//!
//! A batch of the frontier is expanded into a bucket for each shard, and then each shard inserts its
//! buckets, dropping duplicates. The order of states does not depend on the number of threads.
//!
//! A state is a slice of words. Its length, the *width*, is chosen at run time, so that all of this is
//! compiled once for every puzzle and every size of board.

mod beam;
mod breadth_first;
mod children;
mod shards;
mod top_k;

use std::ops::Range;

pub(crate) use children::{Children, Expander, NewExpander};
pub(crate) use shards::SHARDS;
use shards::{Shards, hash_state, shard_of};

use crate::Stop;
use crate::memory::try_push;
use crate::puzzles::thread_pool::ThreadPool;

/// The bytes of frontier that are expanded between budget checkpoints.
const BATCH_BYTES: usize = 1 << 19;
/// The states that are copied out of the shards at a time, to be looked through.
const SCAN_STATES: usize = 1 << 10;

/// Calls `work` with `width`, as a constant for the widths of the usual boards. The loops over a state's
/// words then unroll. `work` is compiled three times, so it should be no more than an inner loop.
#[inline(always)]
pub(crate) fn with_width<R>(width: usize, work: impl FnOnce(usize) -> R) -> R {
    match width {
        2 => work(2),
        4 => work(4),
        _ => work(width),
    }
}

/// By shard: the indices of the states that have yet to be expanded.
type Frontier = [Range<u32>; SHARDS];

/// Every visited state, by depth. There are no parent pointers: moves are reversible, so a path is
/// reconstructed by looking for a neighbour in the previous layer.
pub(crate) struct Layers {
    shards: Shards,
    /// By depth and shard: where that layer starts.
    layer_starts: Vec<[u32; SHARDS]>,
}

impl Layers {
    fn empty(width: usize) -> Self {
        Self { shards: Shards::new(width), layer_starts: vec![[0; SHARDS]] }
    }

    pub(crate) fn new(root: &[u64]) -> Result<Self, Stop> {
        let mut layers = Self::empty(root.len());
        layers.shards.reserve(|_| 1, usize::MAX, &ThreadPool::new(1))?;
        layers.shards.add(root, hash_state(root.iter().copied()));
        Ok(layers)
    }

    /// The depth of the last layer.
    pub(crate) fn depth(&self) -> usize {
        self.layer_starts.len() - 1
    }

    fn since(&self, depth: usize) -> Frontier {
        std::array::from_fn(|shard| self.layer_starts[depth][shard]..self.shards.lengths[shard])
    }

    fn state_bytes(&self) -> usize {
        self.shards.width * size_of::<u64>()
    }

    /// The first of `states` that `is_wanted` accepts.
    fn find(
        &self,
        mut states: Frontier,
        mut is_wanted: impl FnMut(&[u64]) -> bool,
    ) -> Option<Vec<u64>> {
        std::iter::from_fn(|| self.take_batch(&mut states, SCAN_STATES)).find_map(|batch| {
            batch.chunks_exact(self.shards.width).find(|state| is_wanted(state)).map(Vec::from)
        })
    }

    /// The first state of the last layer that `is_wanted` accepts.
    pub(crate) fn find_in_frontier(
        &self,
        is_wanted: impl FnMut(&[u64]) -> bool,
    ) -> Option<Vec<u64>> {
        self.find(self.since(self.depth()), is_wanted)
    }

    pub(crate) fn frontier_len(&self) -> usize {
        self.since(self.depth()).iter().map(Range::len).sum()
    }

    /// Folds the states at `depth` and beyond, in parallel parts, and gives each part's result.
    pub(crate) fn fold_parts<R: Default + Send>(
        &self,
        depth: usize,
        pool: &ThreadPool,
        visit: impl Fn(&mut R, &[u64]) + Send + Sync,
    ) -> Vec<R> {
        let ranges = self.since(depth);
        let per_part = SHARDS.div_ceil(pool.parts_for(ranges.iter().map(Range::len).sum()));
        pool.map(0..SHARDS.div_ceil(per_part), |part| {
            let own =
                |shard: usize| if shard / per_part == part { ranges[shard].clone() } else { 0..0 };
            let mut result = R::default();
            self.find(std::array::from_fn(own), |state| {
                visit(&mut result, state);
                false
            });
            result
        })
    }

    pub(crate) fn depth_of(&self, state: &[u64]) -> Option<usize> {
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

    /// Copies the next states of `frontier`, one after another.
    fn take_batch(&self, frontier: &mut Frontier, max_states: usize) -> Option<Vec<u64>> {
        let left = frontier.iter().map(Range::len).sum();
        let mut room = max_states.min(BATCH_BYTES / self.state_bytes()).min(left);
        if room == 0 {
            return None;
        }
        let mut batch = Vec::with_capacity(room * self.shards.width);
        for (shard, indices) in frontier.iter_mut().enumerate() {
            let count = indices.len().min(room);
            let end = indices.start + count as u32;
            self.shards.copy(shard, indices.start..end, &mut batch);
            (indices.start, room) = (end, room - count);
        }
        Some(batch)
    }
}
