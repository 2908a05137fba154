//! How a successor function hands its children to the layers.

use super::shards::{hash_state, shard_of};
use super::top_k::TopK;
use crate::Stop;
use crate::memory::make_room;

/// The successor function.
pub(crate) trait Expander {
    /// Pushes each child of `state` whose cost is at most `cutoff`.
    fn expand(&mut self, state: &[u64], cutoff: u32, children: &mut Children<'_>);
}

/// Makes an expander. Each thread makes its own, so that no two share a cache line.
pub(crate) type NewExpander<'a> = dyn Fn() -> Box<dyn Expander + 'a> + Sync + 'a;

/// Where one thread collects children.
pub(crate) enum Children<'a> {
    /// A BFS keeps them all, in a bucket for each shard. The result tells if memory ran out.
    All(&'a mut [Vec<u64>], &'a mut Result<(), Stop>),
    /// A beam keeps the cheapest.
    Cheapest(&'a mut TopK),
}

impl Children<'_> {
    /// It is always inlined, so that a caller with a fixed width gets code for that width.
    #[inline(always)]
    pub(crate) fn push(&mut self, cost: u32, child: &[u64]) {
        let hash = hash_state(child.iter().copied());
        match self {
            Self::All(buckets, result) => {
                let bucket = &mut buckets[shard_of(hash)];
                match make_room(bucket, child.len()) {
                    Ok(()) => bucket.extend_from_slice(child),
                    refusal => **result = refusal,
                }
            }
            Self::Cheapest(list) => list.push(cost, hash, child),
        }
    }
}
