//! A layer with every new child.

use super::{Expander, Frontier, Layers, Packed, SHARDS, shard_of};
use crate::Stop;
use crate::budget::Monitor;
use crate::memory::try_push;

/// The bytes of children that are gathered before the shards insert them.
const BUCKET_BYTES: usize = 1 << 23;
/// The buckets also take no more than the memory budget divided by this.
const BUCKET_MEMORY_DIVISOR: usize = 64;
/// A batch is at most this many times as large as the last.
const MAX_BATCH_GROWTH: usize = 8;

impl<const W: usize> Layers<W> {
    /// Adds a layer with every new child whose cost is at most `cutoff`.
    pub(crate) fn expand_layer<E: Expander<W>>(
        &mut self,
        expander: impl Fn() -> E + Sync,
        cutoff: u32,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        let frontier = self.open_layer()?;
        self.add_children((None, frontier), expander, cutoff, monitor)
    }

    /// The children of the last layer, as layers of their own, so that this one can be dropped.
    pub(crate) fn successors<E: Expander<W>>(
        &self,
        expander: impl Fn() -> E + Sync,
        monitor: &mut Monitor<'_>,
    ) -> Result<Self, Stop> {
        let mut next = Self::empty();
        next.add_children((Some(self), self.since(self.depth())), expander, u32::MAX, monitor)?;
        Ok(next)
    }

    /// The frontier is that of `source`, or else of these layers.
    fn add_children<E: Expander<W>>(
        &mut self,
        (source, mut frontier): (Option<&Self>, Frontier),
        expander: impl Fn() -> E + Sync,
        cutoff: u32,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        let bucket_limit = BUCKET_BYTES.min(monitor.memory() / BUCKET_MEMORY_DIVISOR);
        let (mut buckets, mut batch_size) = (Vec::new(), 1);
        while let Some(batch) = source.unwrap_or(self).take_batch(&mut frontier, batch_size) {
            let parts = batch.chunks(batch.len().div_ceil(monitor.pool.parts_for(batch.len())));
            buckets.resize_with(buckets.len().max(parts.len()), || vec![Vec::new(); SHARDS]);
            let results = monitor.pool.map(parts.zip(&mut buckets), |(part, buckets)| {
                let (mut expander, mut result) = (expander(), Ok(()));
                for state in part {
                    expander.expand(state, cutoff, |_, child| {
                        result = result.and(try_push(&mut buckets[shard_of(&child)], child));
                    });
                }
                result
            });
            results.into_iter().collect::<Result<(), Stop>>()?;

            let children = |shard: usize| buckets.iter().map(|buckets| buckets[shard].len()).sum();
            let buffered = (0..SHARDS).map(children).sum::<usize>() * size_of::<Packed<W>>();
            // The buckets keep their capacity, which may be twice what they held.
            let bucket_bytes = 2 * buffered.max(bucket_limit);
            self.shards.reserve(
                children,
                monitor.room().saturating_sub(bucket_bytes),
                &monitor.pool,
            )?;
            self.shards.add_all(&buckets, &monitor.pool);
            buckets.iter_mut().flatten().for_each(Vec::clear);
            monitor.checkpoint(batch.len(), self.bytes() + bucket_bytes)?;

            // A state may have two children or thousands, so the batches grow until their buckets are full.
            let fitting_states = bucket_limit.saturating_mul(batch.len()).div_ceil(buffered + 1);
            batch_size = fitting_states.clamp(1, MAX_BATCH_GROWTH * batch.len());
        }
        Ok(())
    }
}
