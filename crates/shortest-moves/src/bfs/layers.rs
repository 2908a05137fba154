//! The layer expansion that every kind of [`Bfs`](super::Bfs) search uses. The tree's list of states is the queue.

use std::hint::black_box;
use std::mem::needs_drop;
use std::ops::{ControlFlow, Range};

use super::Neighbours;
use crate::budget::{CHECKPOINT_INTERVAL, Monitor};
use crate::graph::metric::sealed::Link;
use crate::graph::visited::MIN_LARGE_SEARCH;
use crate::memory::try_push;
use crate::{Metric, Stop, Visited, Workspace};

/// About the bytes of successors that are looked up together.
const BATCH_BYTES: usize = 1 << 12;
/// A batch also ends once its states own this many bytes on the heap.
const BATCH_HEAP_BYTES: usize = 1 << 14;

#[derive(Clone)]
pub(crate) struct Layers<N, M> {
    /// By depth: the index where that layer starts.
    starts: Vec<usize>,
    /// The index of the next state to expand.
    next: usize,
    batch: Vec<Pending<N, M>>,
    /// Since the last checkpoint.
    generated: usize,
}

/// A successor that has yet to be looked up.
#[derive(Clone)]
struct Pending<N, M> {
    state: N,
    place: u64,
    from: u32,
    mv: M,
}

/// A move into the layer that is being made.
pub(super) struct Edge<'a, N> {
    pub(super) from: usize,
    pub(super) to: usize,
    /// The state at `to`, if this is the first move to reach it.
    pub(super) new_state: Option<&'a N>,
}

impl<N, M> Default for Layers<N, M> {
    fn default() -> Self {
        Self { starts: Vec::new(), next: 0, batch: Vec::new(), generated: 0 }
    }
}

impl<N, M> Layers<N, M> {
    pub(crate) fn clear(&mut self) {
        self.starts.clear();
        self.batch.clear();
        (self.next, self.generated) = (0, 0);
    }

    /// Makes the starts layer 0, and gives whether the search is a new one.
    pub(super) fn begin(&mut self) -> Result<bool, Stop> {
        let is_new = self.starts.is_empty();
        if is_new {
            try_push(&mut self.starts, 0)?;
        }
        Ok(is_new)
    }

    /// The depth of the last layer.
    pub(super) fn depth(&self) -> usize {
        self.starts.len().saturating_sub(1)
    }

    /// The depth of the layer that the next expansion adds to.
    pub(super) fn next_depth(&self) -> usize {
        self.depth() + usize::from(self.starts.last() == Some(&self.next))
    }

    pub(crate) fn depth_of(&self, index: usize) -> usize {
        self.starts.partition_point(|&start| start <= index).saturating_sub(1)
    }

    /// The indices of each layer, in a tree of so many `states`.
    pub(crate) fn iter(&self, states: usize) -> impl Iterator<Item = Range<usize>> {
        let ends = self.starts.iter().copied().skip(1).chain([states]);
        self.starts.iter().zip(ends).map(|(&start, end)| start..end)
    }
}

impl<N, C: Metric, M> Workspace<N, C, M> {
    const BATCH_SIZE: usize = BATCH_BYTES.div_ceil(size_of::<Pending<N, M>>());

    /// The indices of the states that have yet to be expanded.
    pub(super) fn queue(&self) -> Range<usize> {
        self.layers.next..self.tree.states.len()
    }

    pub(super) fn layered_bytes(&self) -> usize {
        self.tree.bytes() + size_of_val(&self.layers.starts[..])
    }

    /// Makes the next layer or the rest of it, calling `on_edge` for every move into it. It ends early if `on_edge` breaks.
    #[inline]
    pub(super) fn expand_layer<S: Neighbours<N, Move = M>, B>(
        &mut self,
        visited: &impl Visited<N>,
        successors: &mut S,
        monitor: &mut Monitor<'_>,
        mut on_edge: impl FnMut(Edge<'_, N>, &mut Monitor<'_>) -> ControlFlow<B>,
    ) -> Result<Option<B>, Stop> {
        if self.layers.next_depth() > self.layers.depth() {
            try_push(&mut self.layers.starts, self.tree.states.len())?;
        }
        let (first, layer_end) = (self.layers.next, self.layers.starts[self.layers.depth()]);
        let (end, mut heap_bytes) = (layer_end.min(first.saturating_add(monitor.states_left())), 0);
        for from in first..end {
            // Internal iteration is faster than a `for` loop for chained and flattened iterators.
            let flow = successors.list(&self.tree.states[from]).try_for_each(|successor| {
                let (mv, state) = S::split(successor);
                heap_bytes += visited.heap_bytes(&state);
                let place = visited.place(&self.tree.index, &state);
                self.layers.batch.push(Pending { state, place, from: from as u32, mv });
                if self.layers.batch.len() < Self::BATCH_SIZE
                    && (!needs_drop::<N>() || heap_bytes < BATCH_HEAP_BYTES)
                {
                    return ControlFlow::Continue(());
                }
                heap_bytes = 0;
                let end = self.add_batch(from, visited, monitor, &mut on_edge).transpose();
                end.map_or(ControlFlow::Continue(()), ControlFlow::Break)
            });
            if let ControlFlow::Break(end) = flow {
                return end.map(Some);
            }
        }
        let found = self.add_batch(end, visited, monitor, &mut on_edge)?;
        if found.is_none() && end < layer_end { Err(Stop::States) } else { Ok(found) }
    }

    /// Looks the successors up together, so that their cache misses overlap. The states before `next` are then
    /// expanded. If the search stops here, it resumes with all the successors of `next`, and finds some known.
    #[inline(never)]
    fn add_batch<B>(
        &mut self,
        next: usize,
        visited: &impl Visited<N>,
        monitor: &mut Monitor<'_>,
        on_edge: &mut impl FnMut(Edge<'_, N>, &mut Monitor<'_>) -> ControlFlow<B>,
    ) -> Result<Option<B>, Stop> {
        let (tree, layers) = (&mut self.tree, &mut self.layers);
        if tree.states.len() >= MIN_LARGE_SEARCH {
            black_box(
                layers
                    .batch
                    .iter()
                    .fold(0, |all, next| all | visited.touch(&tree.index, next.place)),
            );
        }
        let depth = layers.depth();
        let layer_start = layers.starts[depth];
        tree.memory = monitor.room();
        layers.generated += layers.batch.len();
        for Pending { state, place, from, mv } in layers.batch.drain(..) {
            let (to, new_state) = match visited.find(&tree.index, &tree.states, &state, place) {
                Ok(to) if to < layer_start => continue,
                Ok(to) => (to, None),
                Err(vacancy) => {
                    let link = Link::settled(from, depth as u64, Some(mv));
                    (tree.push(visited, (state, place, vacancy), link)?, tree.states.last())
                }
            };
            if let ControlFlow::Break(found) =
                on_edge(Edge { from: from as usize, to, new_state }, monitor)
            {
                return Ok(Some(found));
            }
        }
        monitor.count(next - std::mem::replace(&mut layers.next, next));
        if layers.generated >= CHECKPOINT_INTERVAL {
            layers.generated = 0;
            monitor.report(self.layered_bytes())?;
        }
        Ok(None)
    }
}
