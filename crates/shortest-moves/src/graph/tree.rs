//! The states that a search has reached, each with a link to the state before it.

use std::mem::needs_drop;

use super::Visited;
use super::metric::sealed::Link;
use super::visited::sealed::{Index, Room};
use crate::Stop;
use crate::index_table::Vacancy;
use crate::memory::{grow_within, is_full, make_room};

/// A state is known by its index in `states` and `links`. The starts come first.
#[derive(Clone)]
pub(crate) struct Tree<N, L> {
    pub(crate) states: Vec<N>,
    pub(crate) links: Vec<L>,
    pub(crate) starts: usize,
    pub(crate) index: Index,
    /// The bytes that the tree may take.
    pub(crate) memory: usize,
}

impl<N, L> Tree<N, L> {
    const BYTES_PER_STATE: usize = size_of::<N>() + size_of::<L>();

    pub(crate) fn new() -> Self {
        let (states, links, index) = Default::default();
        Self { states, links, starts: 0, index, memory: 0 }
    }

    pub(crate) fn clear(&mut self) {
        self.index.clear(self.states.len(), self.memory);
        self.states.clear();
        self.links.clear();
        self.starts = 0;
    }

    pub(crate) fn bytes(&self) -> usize {
        self.states.len() * Self::BYTES_PER_STATE + self.index.bytes()
    }

    pub(crate) fn find(&self, visited: &impl Visited<N>, state: &N) -> Option<usize> {
        visited.find(&self.index, &self.states, state, visited.place(&self.index, state)).ok()
    }

    /// Adds a state that `visited` has just failed to find, and gives its index.
    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        visited: &impl Visited<N>,
        (state, place, vacancy): (N, u64, Vacancy),
        link: L,
    ) -> Result<usize, Stop> {
        let index = self.states.len();
        if is_full(&self.states) || is_full(&self.links) {
            self.grow()?;
        }
        let room = || Room { bytes: self.memory, bytes_per_state: Self::BYTES_PER_STATE };
        if needs_drop::<N>() {
            self.index.heap_bytes += visited.heap_bytes(&state);
            if self.bytes() + Self::BYTES_PER_STATE > self.memory {
                return Err(Stop::Memory);
            }
        }
        visited.insert(&mut self.index, &self.states, place, vacancy, room)?;
        self.states.push(state);
        self.links.push(link);
        Ok(index)
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self) -> Result<(), Stop> {
        if is_full(&self.states) {
            let affordable = self.memory.saturating_sub(self.bytes()) / Self::BYTES_PER_STATE;
            grow_within(&mut self.states, affordable)?;
        }
        make_room(&mut self.links, 1)
    }

    pub(crate) fn add_start<M>(&mut self, visited: &impl Visited<N>, state: N) -> Result<(), Stop>
    where
        L: Link<M>,
    {
        let place = visited.place(&self.index, &state);
        if let Err(vacancy) = visited.find(&self.index, &self.states, &state, place) {
            self.push(visited, (state, place, vacancy), L::settled(0, 0, None))?;
            self.starts += 1;
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn parent<M>(&self, index: usize) -> Option<usize>
    where
        L: Link<M>,
    {
        (index >= self.starts).then(|| self.links[index].parent())
    }

    /// The indices from `index` back to a start.
    #[inline]
    pub(crate) fn ancestry<M>(&self, index: usize) -> impl Iterator<Item = usize>
    where
        L: Link<M>,
    {
        std::iter::successors(Some(index), |&index| self.parent(index))
    }

    /// The states from a start to `end`.
    pub(crate) fn states_to<M>(&self, end: usize) -> Vec<N>
    where
        N: Clone,
        L: Link<M>,
    {
        let mut states = Vec::with_capacity(self.ancestry(end).count());
        states.extend(self.ancestry(end).map(|index| self.states[index].clone()));
        states.reverse();
        states
    }
}
