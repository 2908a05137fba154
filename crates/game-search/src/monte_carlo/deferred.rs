//! Every iteration passes the edges near the root, so threads that wrote to them each time would mostly wait
//! for cache lines. To reduce that contention, each thread buffers its updates to busy edges.

use super::node::Edge;

const SLOTS: usize = 256;
/// A buffer is written out when it holds this fraction of the edge's visits, or `MAX_DEFERRED` results.
const VISITS_PER_DEFERRED: u64 = 32;
const MAX_DEFERRED: u64 = 32;

#[derive(Clone, Copy)]
struct Results<'a> {
    edge: Edge<'a>,
    visits: u64,
    total: i64,
}

impl Results<'_> {
    fn write(self) {
        self.edge.add_visits(self.visits, self.total, true);
    }
}

/// Empty on a single thread. What it holds is written when it is dropped.
#[derive(Default)]
pub(super) struct Deferred<'a>(Vec<Option<Results<'a>>>);

impl<'a> Deferred<'a> {
    #[cfg(feature = "threads")]
    pub(super) fn for_threads() -> Self {
        Self(vec![None; SLOTS])
    }

    /// Whether other threads use the tree.
    #[inline(always)]
    pub(super) fn is_shared(&self) -> bool {
        !self.0.is_empty()
    }

    /// Whether an edge with `visits` is updated through [`add`](Self::add), with no virtual loss.
    #[inline(always)]
    pub(super) fn takes(&self, visits: u64) -> bool {
        self.is_shared() && visits >= 2 * VISITS_PER_DEFERRED
    }

    #[inline]
    pub(super) fn add(&mut self, edge: Edge<'a>, value: i32) {
        let slot = &mut self.0[edge.number() % SLOTS];
        if let Some(other) = slot.take_if(|results| !results.edge.is(edge)) {
            other.write();
        }
        let results = slot.get_or_insert(Results { edge, visits: 0, total: 0 });
        (results.visits, results.total) = (results.visits + 1, results.total + i64::from(value));
        if results.visits >= (edge.visits() / VISITS_PER_DEFERRED).min(MAX_DEFERRED) {
            results.write();
            *slot = None;
        }
    }
}

impl Drop for Deferred<'_> {
    fn drop(&mut self) {
        self.0.iter().flatten().for_each(|results| results.write());
    }
}
