//! The BFS tree, and the layer expansion that every kind of [`Bfs`](super::Bfs) search uses.

use std::ops::{ControlFlow, Range};

use super::Visited;
use crate::Stop;
use crate::budget::Monitor;

/// How many successors are made between budget checkpoints.
const CHECKPOINT_INTERVAL: usize = 1 << 14;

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
    successors_since_checkpoint: usize,
    states_since_checkpoint: usize,
}

/// A move into the layer that is being made.
pub(super) struct Edge<'a, N> {
    pub(super) from: usize,
    pub(super) to: usize,
    /// The state at `to`, if this is the first move to reach it.
    pub(super) new_state: Option<&'a N>,
}

impl<N, V: Visited<N>> Tree<N, V> {
    /// An empty tree. Call [`add_root`](Self::add_root) next.
    pub(super) fn new(visited: V) -> Self {
        Self {
            states: Vec::new(),
            parents: Vec::new(),
            layer_starts: vec![0],
            visited,
            successors_since_checkpoint: 0,
            states_since_checkpoint: 0,
        }
    }

    pub(super) fn add_root(&mut self, root: N, monitor: &Monitor<'_>) -> Result<(), Stop> {
        self.add(root, 0, monitor.memory()).map(drop)
    }

    /// Adds `state` if it is new, and else returns its index.
    #[inline]
    fn add(&mut self, state: N, parent: usize, memory: usize) -> Result<Option<usize>, Stop> {
        let known = self.visited.find_or_add(&self.states, &state, memory)?;
        if known.is_none() {
            self.states.push(state);
            self.parents.push(parent as u32);
        }
        Ok(known.map(|index| index as usize))
    }

    /// Makes the next layer, calling `on_edge` for every move into it. It stops at once if
    /// `on_edge` breaks.
    #[inline]
    pub(super) fn expand_layer<I: IntoIterator<Item = N>, B>(
        &mut self,
        successors: &mut impl FnMut(&N) -> I,
        monitor: &mut Monitor<'_>,
        mut on_edge: impl FnMut(Edge<'_, N>, &mut Monitor<'_>) -> ControlFlow<B>,
    ) -> Result<Option<B>, Stop> {
        let frontier = self.frontier();
        self.layer_starts.push(frontier.end);
        for from in frontier.clone() {
            self.states_since_checkpoint += 1;
            for state in successors(&self.states[from]) {
                self.successors_since_checkpoint += 1;
                if self.successors_since_checkpoint == CHECKPOINT_INTERVAL {
                    self.successors_since_checkpoint = 0;
                    let states = std::mem::take(&mut self.states_since_checkpoint);
                    monitor.checkpoint(states, self.bytes())?;
                }
                let edge = match self.add(state, from, monitor.memory())? {
                    None => Edge { from, to: self.states.len() - 1, new_state: self.states.last() },
                    Some(to) if to >= frontier.end => Edge { from, to, new_state: None },
                    Some(_) => continue,
                };
                if let ControlFlow::Break(found) = on_edge(edge, monitor) {
                    return Ok(Some(found));
                }
            }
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
