//! Parallel layered breadth-first search and beam search, for millions of small packed states.
//!
//! States are split into shards by their hash. A batch of the frontier is expanded into a bucket
//! for each shard, and then each shard inserts its buckets, dropping duplicates. No lock is needed,
//! a shard's table stays in the cache while it is filled, and the order of states does not depend
//! on the number of threads.

mod top_k;

use std::ops::Range;

use top_k::TopK;

use crate::bfs::visited::sealed::StateIndex;
use crate::budget::Monitor;
use crate::{Hashed, Stop};

const SHARDS: usize = 64;
/// The bytes of frontier that are expanded between budget checkpoints.
const BATCH_BYTES: usize = 1 << 19;
/// The bytes of children that are gathered before the shards insert them.
const BUCKET_BYTES: usize = 1 << 23;
/// The buckets also take no more than the memory budget divided by this.
const BUCKET_MEMORY_DIVISOR: usize = 16;
/// A batch is at most this many times as large as the last.
const MAX_BATCH_GROWTH: usize = 8;
/// The children gathered for each slot in a beam, since many are duplicates or already visited.
const CANDIDATES_PER_SLOT: usize = 4;
/// About what the hash table adds to each stored state.
const TABLE_BYTES_PER_STATE: usize = 12;
/// A beam's candidates take about as much memory as this many layers.
const CANDIDATE_LAYERS: usize = 24;

/// A state, packed into `W` words.
pub(crate) type Packed<const W: usize> = [u64; W];

/// The successor function. Each thread makes its own, so that no two share a cache line.
pub(crate) trait Expander<const W: usize> {
    /// Gives `emit` each child whose cost is at most `cutoff`, with that cost.
    fn expand(&mut self, state: &Packed<W>, cutoff: u32, emit: impl FnMut(u32, Packed<W>));
}

/// A multiplicative hash with no random seed, so that shards and tie-breaks are reproducible.
#[inline]
fn hash_state<const W: usize>(state: &Packed<W>) -> u32 {
    let combine =
        |hash: u64, word: &u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (combine(state.iter().fold(0, combine), &0) >> 32) as u32
}

#[inline]
fn shard_of<const W: usize>(state: &Packed<W>) -> usize {
    hash_state(state) as usize % SHARDS
}

#[derive(Clone, Default)]
struct Shard<const W: usize> {
    states: Vec<Packed<W>>,
    visited: Hashed,
    /// By depth: where that layer starts in `states`.
    layer_starts: Vec<u32>,
}

impl<const W: usize> Shard<W> {
    #[inline]
    fn add(&mut self, state: Packed<W>) -> Result<bool, Stop> {
        let place = self.visited.place(&state);
        Ok(self
            .visited
            .find_or_push(
                &mut self.states,
                state,
                place,
                crate::bfs::visited::sealed::Room { bytes: usize::MAX, bytes_per_state: 0 },
            )?
            .is_none())
    }

    fn frontier(&self) -> Range<usize> {
        self.layer_starts.last().map_or(0, |&start| start as usize)..self.states.len()
    }
}

/// Every visited state, by depth. There are no parent pointers: moves are reversible, so a path is
/// reconstructed by looking for a neighbour in the previous layer.
pub(crate) struct Layers<const W: usize> {
    shards: Vec<Shard<W>>,
}

impl<const W: usize> Layers<W> {
    pub(crate) fn new(root: Packed<W>) -> Result<Self, Stop> {
        let mut shards = vec![Shard { layer_starts: vec![0], ..Shard::default() }; SHARDS];
        shards[shard_of(&root)].add(root)?;
        Ok(Self { shards })
    }

    /// The depth of the last layer.
    pub(crate) fn depth(&self) -> usize {
        self.shards[0].layer_starts.len() - 1
    }

    pub(crate) fn states(&self) -> impl Iterator<Item = &Packed<W>> {
        self.shards.iter().flat_map(|shard| &shard.states)
    }

    pub(crate) fn frontier(&self) -> impl Iterator<Item = &Packed<W>> {
        self.shards.iter().flat_map(|shard| &shard.states[shard.frontier()])
    }

    pub(crate) fn frontier_len(&self) -> usize {
        self.shards.iter().map(|shard| shard.frontier().len()).sum()
    }

    #[inline]
    pub(crate) fn depth_of(&self, state: &Packed<W>) -> Option<usize> {
        let shard = &self.shards[shard_of(state)];
        let index = shard.visited.find(&shard.states, state)?;
        Some(shard.layer_starts.partition_point(|&start| start <= index) - 1)
    }

    pub(crate) fn bytes(&self) -> usize {
        let bytes = |shard: &Shard<W>| {
            let lists = size_of_val(&shard.states[..]) + size_of_val(&shard.layer_starts[..]);
            lists + StateIndex::<Packed<W>>::bytes(&shard.visited)
        };
        self.shards.iter().map(bytes).sum()
    }

    /// Adds a layer with every new child whose cost is at most `cutoff`.
    pub(crate) fn expand_layer<E: Expander<W>>(
        &mut self,
        expander: impl Fn() -> E + Sync,
        cutoff: u32,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        let mut buckets = vec![vec![Vec::new(); SHARDS]; monitor.threads()];
        let (mut frontier, mut batch_size) = (self.open_layer(), 1);
        while let Some(batch) = self.take_batch(&mut frontier, batch_size) {
            let threads = monitor.pool.parts_for(batch.len());
            let parts = batch.chunks(batch.len().div_ceil(threads));
            monitor.pool.map(parts.zip(&mut buckets), |(part, buckets)| {
                let mut expander = expander();
                for state in part {
                    expander
                        .expand(state, cutoff, |_, child| buckets[shard_of(&child)].push(child));
                }
            });
            let shards_per_thread = SHARDS.div_ceil(threads);
            let filled = monitor.pool.map(
                self.shards.chunks_mut(shards_per_thread).enumerate(),
                |(part, shards)| {
                    (part * shards_per_thread..).zip(shards).try_for_each(|(index, shard)| {
                        let mut children = buckets.iter().flat_map(|buckets| &buckets[index]);
                        children.try_for_each(|&child| shard.add(child).map(drop))
                    })
                },
            );
            filled.into_iter().collect::<Result<(), Stop>>()?;
            let buffered: usize =
                buckets.iter().flatten().map(|bucket| size_of_val(&bucket[..])).sum();
            buckets.iter_mut().flatten().for_each(Vec::clear);
            monitor.checkpoint(batch.len(), self.bytes() + buffered)?;
            // A state may have two children or thousands, so the batches grow until their buckets are full.
            let bucket_limit = BUCKET_BYTES.min(monitor.memory() / BUCKET_MEMORY_DIVISOR);
            let fitting_states = bucket_limit.saturating_mul(batch.len()).div_ceil(buffered + 1);
            batch_size = fitting_states.clamp(1, MAX_BATCH_GROWTH * batch.len());
        }
        Ok(())
    }

    /// The width at which a beam of `depth` layers takes about half of the budget.
    pub(crate) fn max_beam_width(depth: usize, monitor: &Monitor<'_>) -> usize {
        let bytes_per_state = size_of::<Packed<W>>() + TABLE_BYTES_PER_STATE;
        monitor.memory() / 2 / bytes_per_state / depth.saturating_add(CANDIDATE_LAYERS)
    }

    /// Adds a layer with about the `width` cheapest new children. Returns whether any were left out.
    pub(crate) fn expand_beam_layer<E: Expander<W>>(
        &mut self,
        expander: impl Fn() -> E + Sync,
        width: usize,
        monitor: &mut Monitor<'_>,
    ) -> Result<bool, Stop> {
        let list_length = CANDIDATES_PER_SLOT * width;
        let mut candidates = vec![TopK::new(list_length); monitor.threads()];
        // A list for each thread and the merged one, each up to twice its length between trims.
        let candidate_bytes =
            (monitor.threads() + 1) * 2 * list_length * size_of::<(u64, Packed<W>)>();
        let mut frontier = self.open_layer();
        while let Some(batch) = self.take_batch(&mut frontier, usize::MAX) {
            monitor.checkpoint(batch.len(), self.bytes() + candidate_bytes)?;
            let parts = batch.chunks(batch.len().div_ceil(monitor.pool.parts_for(batch.len())));
            monitor.pool.map(parts.zip(&mut candidates), |(part, list)| {
                let mut expander = expander();
                for state in part {
                    expander.expand(state, list.cutoff, |cost, child| list.push(cost, child));
                }
            });
        }
        let (children, is_truncated) = TopK::merge(candidates);
        let mut free_slots = width;
        for (_, child) in children {
            if free_slots == 0 {
                return Ok(true);
            }
            free_slots -= usize::from(self.shards[shard_of(&child)].add(child)?);
        }
        Ok(is_truncated)
    }

    /// Starts a new layer, and returns where the last one lies in each shard.
    fn open_layer(&mut self) -> Vec<Range<usize>> {
        let open = |shard: &mut Shard<W>| {
            let frontier = shard.frontier();
            shard.layer_starts.push(frontier.end as u32);
            frontier
        };
        self.shards.iter_mut().map(open).collect()
    }

    fn take_batch(
        &self,
        frontier: &mut [Range<usize>],
        max_states: usize,
    ) -> Option<Vec<Packed<W>>> {
        let states = self
            .shards
            .iter()
            .zip(frontier)
            .flat_map(|(shard, indices)| indices.map(|index| shard.states[index]));
        let batch: Vec<Packed<W>> =
            states.take(max_states.min(BATCH_BYTES / size_of::<Packed<W>>())).collect();
        (!batch.is_empty()).then_some(batch)
    }
}
