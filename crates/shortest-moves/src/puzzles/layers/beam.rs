//! A layer with only the cheapest new children.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::top_k::TopK;
use super::{Children, Layers, NewExpander, SHARDS, hash_state, shard_of, with_width};
use crate::Stop;
use crate::budget::Monitor;
use crate::index_table::Capacity;

/// The children gathered for each slot in a beam, since many are duplicates or already visited.
const CANDIDATES_PER_SLOT: usize = 4;
/// A beam's candidates take about as much memory as this many layers.
const CANDIDATE_LAYERS: usize = 24;
/// A thread takes this many states of a batch at a time.
const STATES_PER_TURN: usize = 64;

impl Layers {
    /// The states in each layer at which a beam of `depth` layers takes about half of the budget.
    pub(crate) fn max_beam_width(state_words: usize, depth: usize, monitor: &Monitor<'_>) -> usize {
        // A table that has just grown is half empty.
        let bytes_per_state = state_words * size_of::<u64>() + 2 * Capacity::BYTES_PER_STATE;
        monitor.memory() / 2 / bytes_per_state / depth.saturating_add(CANDIDATE_LAYERS)
    }

    /// Adds a layer with about the `width` cheapest new children. Returns whether any were left out.
    pub(crate) fn expand_beam_layer(
        &mut self,
        expander: &NewExpander<'_>,
        width: usize,
        monitor: &mut Monitor<'_>,
    ) -> Result<bool, Stop> {
        let (length, words) = (CANDIDATES_PER_SLOT * width, self.shards.width);
        // Each thread needs a list of its own, so only as many work as have lists in a quarter of the budget.
        let affordable = monitor.memory() / 4 / TopK::bytes(length, words).max(1);
        let threads = monitor
            .pool
            .parts_for(self.frontier_len())
            .min(monitor.threads())
            .min(affordable)
            .max(1);
        let candidate_bytes = threads * TopK::bytes(length, words);
        let mut lists: Vec<TopK> =
            (0..threads).map(|_| TopK::new(length, words)).collect::<Result<_, _>>()?;

        let mut frontier = self.open_layer()?;
        while let Some(batch) = self.take_batch(&mut frontier, usize::MAX) {
            monitor.checkpoint(batch.len() / words, self.bytes() + candidate_bytes)?;
            let turns = AtomicUsize::new(0);
            monitor.pool.map(lists.iter_mut(), |list| {
                let mut expander = expander();
                while let Some(states) =
                    batch.chunks(STATES_PER_TURN * words).nth(turns.fetch_add(1, Relaxed))
                {
                    for state in states.chunks_exact(words) {
                        expander.expand(state, list.cutoff, &mut Children::Cheapest(list));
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
            let hash = with_width(
                words,
                #[inline(always)]
                |words| hash_state(child[..words].iter().copied()),
            );
            let shard = shard_of(hash);
            if spare[shard] == 0 {
                spare = [free_slots.div_ceil(SHARDS).min(self.shards.lengths[shard] as usize + 1);
                    SHARDS];
                self.shards.reserve(|shard| spare[shard], room, &monitor.pool)?;
            }
            let is_new = usize::from(with_width(
                words,
                #[inline(always)]
                |words| self.shards.add(&child[..words], hash),
            ));
            (free_slots, spare[shard]) = (free_slots - is_new, spare[shard] - is_new);
        }
        Ok(TopK::has_left_out(&lists))
    }
}
