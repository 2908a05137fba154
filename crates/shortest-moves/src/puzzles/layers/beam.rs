//! A layer with only the cheapest new children.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::top_k::TopK;
use super::{Expander, Layers, Packed, SHARDS, shard_of};
use crate::Stop;
use crate::budget::Monitor;
use crate::index_table::Capacity;

/// The children gathered for each slot in a beam, since many are duplicates or already visited.
const CANDIDATES_PER_SLOT: usize = 4;
/// A beam's candidates take about as much memory as this many layers.
const CANDIDATE_LAYERS: usize = 24;
/// The threads take the states of a batch so many at a time.
const STATES_PER_TURN: usize = 64;

impl<const W: usize> Layers<W> {
    /// The width at which a beam of `depth` layers takes about half of the budget.
    pub(crate) fn max_beam_width(depth: usize, monitor: &Monitor<'_>) -> usize {
        // A table that has just grown is half empty.
        let bytes_per_state = size_of::<Packed<W>>() + 2 * Capacity::BYTES_PER_STATE;
        monitor.memory() / 2 / bytes_per_state / depth.saturating_add(CANDIDATE_LAYERS)
    }

    /// Adds a layer with about the `width` cheapest new children. Returns whether any were left out.
    pub(crate) fn expand_beam_layer<E: Expander<W>>(
        &mut self,
        expander: impl Fn() -> E + Sync,
        width: usize,
        monitor: &mut Monitor<'_>,
    ) -> Result<bool, Stop> {
        let length = CANDIDATES_PER_SLOT * width;
        // Each thread has a list of its own, as far as a quarter of the budget goes.
        let affordable = monitor.memory() / 4 / TopK::<W>::bytes(length).max(1);
        let threads = monitor
            .pool
            .parts_for(self.frontier_len())
            .min(monitor.threads())
            .min(affordable)
            .max(1);
        let candidate_bytes = threads * TopK::<W>::bytes(length);
        let mut lists: Vec<TopK<W>> =
            (0..threads).map(|_| TopK::new(length)).collect::<Result<_, _>>()?;

        let mut frontier = self.open_layer()?;
        while let Some(batch) = self.take_batch(&mut frontier, usize::MAX) {
            monitor.checkpoint(batch.len(), self.bytes() + candidate_bytes)?;
            let turns = AtomicUsize::new(0);
            monitor.pool.map(lists.iter_mut(), |list| {
                let mut expander = expander();
                while let Some(states) =
                    batch.chunks(STATES_PER_TURN).nth(turns.fetch_add(1, Relaxed))
                {
                    for state in states {
                        expander.expand(state, list.cutoff, |cost, child| list.push(cost, child));
                    }
                }
            });
        }
        monitor.pool.map(lists.iter_mut(), TopK::sort);

        let (mut free_slots, room) = (width, monitor.room().saturating_sub(candidate_bytes));
        let mut spare = [0; SHARDS];
        for child in TopK::merged(&lists) {
            if free_slots == 0 {
                return Ok(true);
            }
            let shard = shard_of(child);
            if spare[shard] == 0 {
                spare = [free_slots.div_ceil(SHARDS).min(self.shards.lengths[shard] as usize + 1);
                    SHARDS];
                self.shards.reserve(|shard| spare[shard], room, &monitor.pool)?;
            }
            let is_new = usize::from(self.shards.add(child));
            (free_slots, spare[shard]) = (free_slots - is_new, spare[shard] - is_new);
        }
        Ok(TopK::has_left_out(&lists))
    }
}
