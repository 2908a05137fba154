//! The one loop behind every kind of breadth-first search.

use std::ops::{ControlFlow, Range};

use super::Visited;
use crate::Stop;
use crate::budget::Meter;

/// How many successors are made between looks at the budget.
const BATCH: usize = 1 << 14;

/// The states met so far. One list is the queue and the layers, and a state's *place* is its index.
#[derive(Clone)]
pub(super) struct Tree<N, V> {
    pub(super) states: Vec<N>,
    /// By place: the place from which it was first reached.
    parents: Vec<u32>,
    /// By depth: the place where that layer starts.
    layer_starts: Vec<usize>,
    visited: V,

    unmetered_successors: usize,
    unmetered_states: usize,
}

/// A move into the layer that is being made.
pub(super) struct Edge<'a, N> {
    pub(super) from: usize,
    pub(super) to: usize,
    /// The state at `to`, if this is the first move to reach it.
    pub(super) new_state: Option<&'a N>,
}

impl<N, V: Visited<N>> Tree<N, V> {
    /// A tree with no state, to be [planted](Self::plant).
    pub(super) fn new(visited: V) -> Self {
        Self {
            states: Vec::new(),
            parents: Vec::new(),
            layer_starts: vec![0],
            visited,

            unmetered_successors: 0,
            unmetered_states: 0,
        }
    }

    pub(super) fn plant(&mut self, root: N, meter: &Meter<'_>) -> Result<(), Stop> {
        self.add(root, 0, meter.memory()).map(drop)
    }

    /// Adds `state` if it is new, and else returns its place.
    #[inline]
    fn add(&mut self, state: N, parent: usize, memory: usize) -> Result<Option<usize>, Stop> {
        let known = self.visited.find_or_add(&self.states, &state, memory)?;
        if known.is_none() {
            self.states.push(state);
            self.parents.push(parent as u32);
        }
        Ok(known.map(|place| place as usize))
    }

    /// Makes the next layer, showing `watch` every move into it. It stops at once if `watch` breaks.
    #[inline]
    pub(super) fn grow<I: IntoIterator<Item = N>, B>(
        &mut self,
        successors: &mut impl FnMut(&N) -> I,
        meter: &mut Meter<'_>,
        mut watch: impl FnMut(Edge<'_, N>, &mut Meter<'_>) -> ControlFlow<B>,
    ) -> Result<Option<B>, Stop> {
        let frontier = self.frontier();
        self.layer_starts.push(frontier.end);
        for from in frontier.clone() {
            self.unmetered_states += 1;
            for state in successors(&self.states[from]) {
                self.unmetered_successors += 1;
                if self.unmetered_successors == BATCH {
                    self.unmetered_successors = 0;
                    let states = std::mem::take(&mut self.unmetered_states);
                    meter.spend(states, self.bytes())?;
                }
                let edge = match self.add(state, from, meter.memory())? {
                    None => Edge { from, to: self.states.len() - 1, new_state: self.states.last() },
                    Some(to) if to >= frontier.end => Edge { from, to, new_state: None },
                    Some(_) => continue,
                };
                if let ControlFlow::Break(found) = watch(edge, meter) {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }

    pub(super) fn find(&self, state: &N) -> Option<usize> {
        self.visited.find(&self.states, state).map(|place| place as usize)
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

    pub(super) fn depth_of(&self, place: usize) -> usize {
        self.layer_starts.partition_point(|&start| start <= place) - 1
    }

    /// The states from `place` back to the root.
    pub(super) fn way_back(&self, place: usize) -> impl Iterator<Item = &N> {
        let parent = |&place: &usize| (place != 0).then(|| self.parents[place] as usize);
        std::iter::successors(Some(place), parent).map(|place| &self.states[place])
    }

    /// The states from the root to `place`.
    pub(super) fn path_to(&self, place: usize) -> Vec<N>
    where
        N: Clone,
    {
        let mut path: Vec<N> = self.way_back(place).cloned().collect();
        path.reverse();
        path
    }
}
