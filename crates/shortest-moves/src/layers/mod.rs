//! Breadth-first layers of millions of small states, made on several threads.
//!
//! States are split into shards by their hash. A batch of the frontier is expanded into a bucket for
//! each shard, and then each shard takes in its buckets. No lock is needed, a shard's table stays in
//! the cache while it is filled, and the order of states does not depend on the number of threads.

mod shortlist;
mod threads;

use std::ops::Range;

use shortlist::Shortlist;
use threads::{side_by_side, threads_for};

use crate::bfs::visited::sealed::Places;
use crate::budget::Meter;
use crate::{Hashed, Stop};

const SHARDS: usize = 64;
/// The bytes of frontier that are expanded between looks at the budget.
const BATCH_BYTES: usize = 1 << 19;
/// The bytes of children that are gathered before the shards take them in.
const BUCKET_BYTES: usize = 1 << 23;

/// A state, packed into `W` words.
pub(crate) type Packed<const W: usize> = [u64; W];

/// Makes the children of a state. Each thread makes its own, so that no two share a cache line.
pub(crate) trait Expander<const W: usize> {
    /// Gives `emit` each child whose cost is at most `cutoff`, with that cost.
    fn expand(&mut self, state: &Packed<W>, cutoff: u32, emit: impl FnMut(u32, Packed<W>));
}

#[inline]
fn mix<const W: usize>(state: &Packed<W>) -> u32 {
    let absorb =
        |hash: u64, word: &u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (absorb(state.iter().fold(0, absorb), &0) >> 32) as u32
}

#[inline]
fn shard_of<const W: usize>(state: &Packed<W>) -> usize {
    mix(state) as usize % SHARDS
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
        let is_new = self.visited.find_or_add(&self.states, &state, 0)?.is_none();
        if is_new {
            self.states.push(state);
        }
        Ok(is_new)
    }

    fn frontier(&self) -> Range<usize> {
        self.layer_starts.last().map_or(0, |&start| start as usize)..self.states.len()
    }
}

/// Every state met so far, by depth. A state keeps no parent: a path is traced by looking for a
/// neighbour in the layer before.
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
        let place = shard.visited.find(&shard.states, state)?;
        Some(shard.layer_starts.partition_point(|&start| start <= place) - 1)
    }

    pub(crate) fn bytes(&self) -> usize {
        let bytes = |shard: &Shard<W>| {
            let lists = size_of_val(&shard.states[..]) + size_of_val(&shard.layer_starts[..]);
            lists + Places::<Packed<W>>::bytes(&shard.visited)
        };
        self.shards.iter().map(bytes).sum()
    }

    /// Adds a layer with every new child whose cost is at most `cutoff`.
    pub(crate) fn grow<E: Expander<W>>(
        &mut self,
        expander: impl Fn() -> E + Sync,
        cutoff: u32,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let mut buckets = vec![vec![Vec::new(); SHARDS]; meter.threads()];
        let (mut frontier, mut batch_size) = (self.open_layer(), 1);
        while let Some(batch) = self.take_batch(&mut frontier, batch_size) {
            let threads = threads_for(batch.len(), meter.threads());
            let parts = batch.chunks(batch.len().div_ceil(threads));
            side_by_side(parts.zip(&mut buckets), |(part, buckets)| {
                let mut expander = expander();
                for state in part {
                    expander
                        .expand(state, cutoff, |_, child| buckets[shard_of(&child)].push(child));
                }
            });
            let share = SHARDS.div_ceil(threads);
            let filled =
                side_by_side(self.shards.chunks_mut(share).enumerate(), |(part, shards)| {
                    (part * share..).zip(shards).try_for_each(|(index, shard)| {
                        let mut children = buckets.iter().flat_map(|buckets| &buckets[index]);
                        children.try_for_each(|&child| shard.add(child).map(drop))
                    })
                });
            filled.into_iter().collect::<Result<(), Stop>>()?;
            let buffered: usize =
                buckets.iter().flatten().map(|bucket| size_of_val(&bucket[..])).sum();
            buckets.iter_mut().flatten().for_each(Vec::clear);
            meter.spend(batch.len(), self.bytes() + buffered)?;
            // A state may have two children or thousands, so the batches grow until their buckets are full.
            let room = BUCKET_BYTES.min(meter.memory() / 16);
            batch_size =
                room.saturating_mul(batch.len()).div_ceil(buffered + 1).clamp(1, 8 * batch.len());
        }
        Ok(())
    }

    /// The width at which a beam of `depth` layers takes about half of the budget.
    pub(crate) fn widest_beam(depth: usize, meter: &Meter<'_>) -> usize {
        // The shortlists count as some layers more.
        meter.memory() / 2 / (size_of::<Packed<W>>() + 12) / depth.saturating_add(24)
    }

    /// Adds a layer with about the `width` cheapest new children. Returns whether any were left out.
    pub(crate) fn grow_beam<E: Expander<W>>(
        &mut self,
        expander: impl Fn() -> E + Sync,
        width: usize,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Stop> {
        // Many children are the same state, or an old one.
        let mut shortlists = vec![Shortlist::new(4 * width); meter.threads()];
        let listed = (meter.threads() + 1) * 8 * width * size_of::<(u64, Packed<W>)>();
        let mut frontier = self.open_layer();
        while let Some(batch) = self.take_batch(&mut frontier, usize::MAX) {
            meter.spend(batch.len(), self.bytes() + listed)?;
            let parts =
                batch.chunks(batch.len().div_ceil(threads_for(batch.len(), meter.threads())));
            side_by_side(parts.zip(&mut shortlists), |(part, list)| {
                let mut expander = expander();
                for state in part {
                    expander.expand(state, list.cutoff, |cost, child| list.push(cost, child));
                }
            });
        }
        let (children, is_cut) = Shortlist::merge(shortlists);
        let mut room = width;
        for (_, child) in children {
            if room == 0 {
                return Ok(true);
            }
            room -= usize::from(self.shards[shard_of(&child)].add(child)?);
        }
        Ok(is_cut)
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

    fn take_batch(&self, frontier: &mut [Range<usize>], most: usize) -> Option<Vec<Packed<W>>> {
        let states = self
            .shards
            .iter()
            .zip(frontier)
            .flat_map(|(shard, places)| places.map(|place| shard.states[place]));
        let batch: Vec<Packed<W>> =
            states.take(most.min(BATCH_BYTES / size_of::<Packed<W>>())).collect();
        (!batch.is_empty()).then_some(batch)
    }
}
