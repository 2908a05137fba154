//! The BFS tree, and the layer expansion that every kind of [`Bfs`](super::Bfs) search uses.

use std::hint::black_box;
use std::mem::needs_drop;
use std::ops::{ControlFlow, Range};

use super::Visited;
use super::visited::sealed::Room;
use crate::Stop;
use crate::budget::{CHECKPOINT_INTERVAL, Monitor};
use crate::memory::{make_room, try_push};

/// About the bytes of successors that are looked up together.
const BATCH_BYTES: usize = 1 << 12;
/// A batch also ends once its states own this many bytes on the heap.
const BATCH_HEAP_BYTES: usize = 1 << 14;

/// The visited states. One list serves as the queue and the layers, and a state is known by its
/// index there.
#[derive(Clone)]
pub(super) struct Tree<N, V> {
    pub(super) states: Vec<N>,
    /// By index: the index from which it was first reached.
    parents: Vec<u32>,
    /// By depth: the index where that layer starts.
    layer_starts: Vec<usize>,
    visited: V,
    /// A reused buffer.
    batch: Vec<Pending<N>>,
    successors_since_checkpoint: usize,
    states_since_checkpoint: usize,
}

/// A successor that has yet to be looked up.
#[derive(Clone)]
struct Pending<N> {
    state: N,
    place: u64,
    from: u32,
}

/// A move into the layer that is being made.
pub(super) struct Edge<'a, N> {
    pub(super) from: usize,
    pub(super) to: usize,
    /// The state at `to`, if this is the first move to reach it.
    pub(super) new_state: Option<&'a N>,
}

impl<N, V: Visited<N>> Tree<N, V> {
    const BATCH_SIZE: usize = BATCH_BYTES.div_ceil(size_of::<Pending<N>>());

    /// An empty tree. Call [`add_root`](Self::add_root) next.
    pub(super) fn new(visited: V) -> Self {
        Self {
            states: Vec::new(),
            parents: Vec::new(),
            layer_starts: vec![0],
            visited,
            batch: Vec::new(),
            successors_since_checkpoint: 0,
            states_since_checkpoint: 0,
        }
    }

    pub(super) fn add_root(&mut self, root: N, monitor: &Monitor<'_>) -> Result<(), Stop> {
        let place = self.visited.place(&root);
        make_room(&mut self.parents, 1)?;
        self.visited.find_or_push(&mut self.states, root, place, Self::room(monitor))?;
        self.parents.push(0);
        Ok(())
    }

    fn room(monitor: &Monitor<'_>) -> Room {
        Room { bytes: monitor.room(), bytes_per_state: size_of::<N>() + size_of::<u32>() }
    }

    /// Makes the next layer, calling `on_edge` for every move into it. It stops if `on_edge` breaks.
    #[inline]
    pub(super) fn expand_layer<I: IntoIterator<Item = N>, B>(
        &mut self,
        successors: &mut impl FnMut(&N) -> I,
        monitor: &mut Monitor<'_>,
        mut on_edge: impl FnMut(Edge<'_, N>, &mut Monitor<'_>) -> ControlFlow<B>,
    ) -> Result<Option<B>, Stop> {
        let (frontier, mut batch) = (self.frontier(), std::mem::take(&mut self.batch));
        try_push(&mut self.layer_starts, frontier.end)?;
        let mut heap_bytes = 0;
        for from in frontier {
            self.states_since_checkpoint += 1;
            // Internal iteration is faster than a `for` loop for chained and flattened iterators.
            let flow = successors(&self.states[from]).into_iter().try_for_each(|state| {
                heap_bytes += self.visited.heap_bytes(&state);
                batch.push(Pending { place: self.visited.place(&state), state, from: from as u32 });
                if batch.len() < Self::BATCH_SIZE
                    && (!needs_drop::<N>() || heap_bytes < BATCH_HEAP_BYTES)
                {
                    return ControlFlow::Continue(());
                }
                heap_bytes = 0;
                let end = self.add_batch(&mut batch, monitor, &mut on_edge).transpose();
                end.map_or(ControlFlow::Continue(()), ControlFlow::Break)
            });
            if let ControlFlow::Break(end) = flow {
                return end.map(Some);
            }
        }
        let found = self.add_batch(&mut batch, monitor, &mut on_edge);
        self.batch = batch;
        found
    }

    /// Looks the successors up together, so that their cache misses overlap.
    #[inline(never)]
    fn add_batch<B>(
        &mut self,
        batch: &mut Vec<Pending<N>>,
        monitor: &mut Monitor<'_>,
        on_edge: &mut impl FnMut(Edge<'_, N>, &mut Monitor<'_>) -> ControlFlow<B>,
    ) -> Result<Option<B>, Stop> {
        black_box(batch.iter().fold(0, |all, next| all | self.visited.touch(next.place)));
        let (layer_start, room) = (self.frontier().start, Self::room(monitor));
        self.successors_since_checkpoint += batch.len();
        make_room(&mut self.parents, batch.len())?;
        for Pending { state, place, from } in batch.drain(..) {
            let (to, new_state) =
                match self.visited.find_or_push(&mut self.states, state, place, room)? {
                    Some(to) if (to as usize) < layer_start => continue,
                    Some(to) => (to as usize, None),
                    None => {
                        self.parents.push(from);
                        (self.states.len() - 1, self.states.last())
                    }
                };
            if let ControlFlow::Break(found) =
                on_edge(Edge { from: from as usize, to, new_state }, monitor)
            {
                return Ok(Some(found));
            }
        }
        if self.successors_since_checkpoint >= CHECKPOINT_INTERVAL {
            self.successors_since_checkpoint = 0;
            monitor.checkpoint(std::mem::take(&mut self.states_since_checkpoint), self.bytes())?;
        }
        Ok(None)
    }

    pub(super) fn find(&self, state: &N) -> Option<usize> {
        self.visited.find(&self.states, state).map(|index| index as usize)
    }

    pub(super) fn bytes(&self) -> usize {
        let lists = size_of_val(&self.states[..]) + size_of_val(&self.parents[..]);
        lists + size_of_val(&self.layer_starts[..]) + self.visited.bytes()
    }
}

impl<N, V> Tree<N, V> {
    /// The depth of the last layer.
    pub(super) fn depth(&self) -> usize {
        self.layer_starts.len() - 1
    }

    pub(super) fn layer(&self, depth: usize) -> Range<usize> {
        self.layer_starts[depth]
            ..self.layer_starts.get(depth + 1).copied().unwrap_or(self.states.len())
    }

    pub(super) fn frontier(&self) -> Range<usize> {
        self.layer(self.depth())
    }

    pub(super) fn depth_of(&self, index: usize) -> usize {
        self.layer_starts.partition_point(|&start| start <= index) - 1
    }

    /// The states from `index` back to the root.
    pub(super) fn path_to_root(&self, index: usize) -> impl Iterator<Item = &N> {
        let parent = |&index: &usize| (index != 0).then(|| self.parents[index] as usize);
        std::iter::successors(Some(index), parent).map(|index| &self.states[index])
    }

    /// The states from the root to `index`.
    pub(super) fn path_to(&self, index: usize) -> Vec<N>
    where
        N: Clone,
    {
        let mut path: Vec<N> = self.path_to_root(index).cloned().collect();
        path.reverse();
        path
    }
}
