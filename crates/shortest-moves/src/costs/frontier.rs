//! The states that a best-first search has yet to expand.
//!
//! A large search spends most of its time on cache misses. So it takes several states from the open list at
//! once, and fetches what the lookups of all their successors will read. A cheaper state that turns up
//! meanwhile is still expanded before them.

use std::collections::VecDeque;
use std::hint::black_box;
use std::mem::needs_drop;

use super::open_list::OpenList;
use crate::graph::metric::sealed::Node;
use crate::graph::tree::Tree;
use crate::graph::visited::MIN_LARGE_SEARCH;
use crate::{Successor, Visited};

/// The most states that are taken out together.
const MAX_AHEAD: usize = 32;
/// At most one in this many of the open states is taken, so that a successor is seldom cheaper than they are.
const OPEN_PER_AHEAD: usize = 16;
/// The successors that are listed ahead take at most so many bytes.
const MAX_PENDING_BYTES: usize = 1 << 17;

#[derive(Clone)]
pub(crate) struct Frontier<N, C, M> {
    pub(super) open: OpenList,
    /// The states that have left the open list before their turn, in order.
    pub(super) taken: VecDeque<Taken>,
    /// Their successors, in the same order.
    pub(super) pending: VecDeque<Pending<N, C, M>>,
    /// Whether the starts have been put on the open list.
    pub(super) has_begun: bool,
    /// The states that moves have reached at a cost that overflows, and their bytes.
    pub(super) too_costly: (Vec<N>, usize),
    /// Whether a state has been kept off the open list because its estimate overflows.
    pub(super) has_left_out: bool,
    /// In a search for distances: the indices of the expanded states, in order.
    pub(crate) settled: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Taken {
    pub(super) key: u64,
    pub(super) index: u32,
    /// How many successors are pending, or `None` if they have not been listed. Those of a goal never are.
    pub(super) successors: Option<u32>,
}

/// A successor that has yet to be looked up.
#[derive(Clone)]
pub(super) struct Pending<N, C, M> {
    pub(super) state: N,
    pub(super) place: u64,
    pub(super) cost: C,
    pub(super) mv: M,
}

impl<N, C, M> Default for Frontier<N, C, M> {
    fn default() -> Self {
        let (open, taken, pending, too_costly, settled) = Default::default();
        Self { open, taken, pending, has_begun: false, too_costly, has_left_out: false, settled }
    }
}

impl<N, C, M> Frontier<N, C, M> {
    pub(crate) fn clear(&mut self) {
        self.open.clear();
        self.taken.clear();
        self.pending.clear();
        self.too_costly.0.clear();
        self.settled.clear();
        (self.has_begun, self.has_left_out, self.too_costly.1) = (false, false, 0);
    }

    pub(super) fn bytes(&self) -> usize {
        self.open.bytes() + self.too_costly.1 + size_of_val(&self.settled[..])
    }

    #[inline]
    pub(super) fn should_look_ahead(&self, states: usize) -> bool {
        states >= MIN_LARGE_SEARCH
            && self.taken.is_empty()
            && self.open.len() >= 2 * OPEN_PER_AHEAD
            && !self.open.has_overdue()
    }

    /// Takes the next few states from the open list, and lists their successors.
    #[inline(never)]
    pub(super) fn look_ahead<I: IntoIterator<Item: Successor<N, Move = M, Cost = C>>>(
        &mut self,
        tree: &Tree<N, Node<M>>,
        visited: &impl Visited<N>,
        successors: &mut impl FnMut(&N) -> I,
        is_goal: &mut impl FnMut(&N) -> bool,
    ) {
        let (most, mut bytes) = ((self.open.len() / OPEN_PER_AHEAD).min(MAX_AHEAD), 0);
        while self.taken.len() < most
            && bytes < MAX_PENDING_BYTES / 2
            && let Some((key, index)) = self.open.pop()
        {
            if !tree.links[index as usize].is_open {
                continue;
            }
            let (state, before) = (&tree.states[index as usize], self.pending.len());
            let is_listed = !is_goal(state)
                && successors(state).into_iter().all(|successor| {
                    let (mv, state, cost) = successor.into_parts();
                    bytes += size_of::<Pending<N, C, M>>()
                        + if needs_drop::<N>() { visited.heap_bytes(&state) } else { 0 };
                    self.pending.push_back(Pending {
                        place: visited.place(&tree.index, &state),
                        state,
                        cost,
                        mv,
                    });
                    bytes < MAX_PENDING_BYTES
                });
            let successors = is_listed.then_some((self.pending.len() - before) as u32);
            self.taken.push_back(Taken { key, index, successors });
            if !is_listed {
                self.pending.truncate(before);
                break;
            }
        }
        black_box(
            self.pending.iter().fold(0, |all, next| all | visited.touch(&tree.index, next.place)),
        );
    }

    /// The entry whose turn it is. Its state may have been expanded since it was entered.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Taken> {
        match self.taken.front() {
            Some(next) if !self.open.has_below(next.key) => self.taken.pop_front(),
            _ => self.open.pop().map(|(key, index)| Taken { key, index, successors: None }),
        }
    }
}
