//! A layer with every new child.

use super::{Children, Frontier, Layers, NewExpander, SHARDS};
use crate::Stop;
use crate::budget::Monitor;

/// The bytes of children that are gathered before the shards insert them.
const BUCKET_BYTES: usize = 1 << 23;
/// The buckets also take no more than the memory budget divided by this.
const BUCKET_MEMORY_DIVISOR: usize = 64;
/// A batch is at most this many times as large as the last.
const MAX_BATCH_GROWTH: usize = 8;

impl Layers {
    /// Adds a layer with every new child whose cost is at most `cutoff`.
    pub(crate) fn expand_layer(
        &mut self,
        expander: &NewExpander<'_>,
        cutoff: u32,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        let frontier = self.open_layer()?;
        self.add_children((None, frontier), expander, cutoff, monitor)
    }

    /// The children of the last layer, as layers of their own, so that this one can be dropped.
    pub(crate) fn successors(
        &self,
        expander: &NewExpander<'_>,
        monitor: &mut Monitor<'_>,
    ) -> Result<Self, Stop> {
        let mut next = Self::empty(self.shards.width);
        next.add_children((Some(self), self.since(self.depth())), expander, u32::MAX, monitor)?;
        Ok(next)
    }

    /// The frontier is that of `source`, or else of these layers.
    fn add_children(
        &mut self,
        (source, mut frontier): (Option<&Self>, Frontier),
        expander: &NewExpander<'_>,
        cutoff: u32,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        let bucket_limit = BUCKET_BYTES.min(monitor.memory() / BUCKET_MEMORY_DIVISOR);
        let (width, mut buckets, mut batch_size) = (self.shards.width, Vec::new(), 1);
        while let Some(batch) = source.unwrap_or(self).take_batch(&mut frontier, batch_size) {
            let states = batch.len() / width;
            let parts = batch.chunks(states.div_ceil(monitor.pool.parts_for(states)) * width);
            buckets.resize_with(buckets.len().max(parts.len()), || vec![Vec::new(); SHARDS]);
            let results = monitor.pool.map(parts.zip(&mut buckets), |(part, buckets)| {
                let (mut expander, mut result) = (expander(), Ok(()));
                for state in part.chunks_exact(width) {
                    expander.expand(state, cutoff, &mut Children::All(buckets, &mut result));
                }
                result
            });
            results.into_iter().collect::<Result<(), Stop>>()?;

            let children = |shard: usize| {
                buckets.iter().map(|buckets| buckets[shard].len()).sum::<usize>() / width
            };
            let buffered = (0..SHARDS).map(children).sum::<usize>() * self.state_bytes();
            // The buckets keep their capacity, which may be twice what they held.
            let bucket_bytes = 2 * buffered.max(bucket_limit);
            self.shards.reserve(
                children,
                monitor.room().saturating_sub(bucket_bytes),
                &monitor.pool,
            )?;
            self.shards.add_all(&buckets, &monitor.pool);
            buckets.iter_mut().flatten().for_each(Vec::clear);
            monitor.checkpoint(states, self.bytes() + bucket_bytes)?;

            // A state may have two children or thousands, so the batches grow until their buckets are full.
            let fitting_states = bucket_limit.saturating_mul(states).div_ceil(buffered + 1);
            batch_size = fitting_states.clamp(1, MAX_BATCH_GROWTH * states);
        }
        Ok(())
    }
}
