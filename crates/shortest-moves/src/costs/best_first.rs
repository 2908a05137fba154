//! Best-first search by cost so far plus estimate, which is both A* and Dijkstra's algorithm.
//!
//! A large search waits mostly for memory. So it lists the successors of several states ahead of their
//! turn, and looks them all up together. If a cheaper state turns up meanwhile, the rest go back.

use std::hint::black_box;

use super::cost::{Cost, CostError, Successor, after_move, with_estimate};
use super::open_list::OpenList;
use super::path::{CostPath, Halt, raise_bound};
use crate::bfs::visited::sealed::Room;
use crate::budget::{CHECKPOINT_INTERVAL, Monitor};
use crate::memory::try_push;
use crate::{Stop, Visited};

/// The most states that are taken out together.
const MAX_AHEAD: usize = 32;
/// No more than the open list divided by this are taken, so few of their successors come before them.
const OPEN_PER_AHEAD: usize = 64;
/// A search with fewer states than this fits the cache, and takes one at a time.
const MIN_STATES_TO_LOOK_AHEAD: usize = 1 << 14;

/// The cheapest known way to a state.
struct Node<M> {
    cost: u64,
    parent: u32,
    /// Whether the state has yet to be expanded at this cost.
    is_open: bool,
    /// `None` at the start.
    last_move: Option<M>,
}

/// A state that has been taken from the open list.
struct Taken {
    key: u64,
    index: u32,
    /// How many successors it has, or `None` for a goal.
    successors: Option<usize>,
}

/// A successor that has yet to be looked up.
struct Pending<N, C, M> {
    state: N,
    place: u64,
    cost: C,
    mv: M,
}

/// A state is known by its index in `states` and `nodes`.
pub(super) struct BestFirst<N, C, M, V> {
    states: Vec<N>,
    nodes: Vec<Node<M>>,
    visited: V,
    open: OpenList,
    taken: Vec<Taken>,
    pending: Vec<Pending<N, C, M>>,
    /// The states that moves have reached at a cost that overflows, with their places.
    too_costly: Vec<(N, u64)>,
    /// Since the last checkpoint.
    expanded: usize,
    generated: usize,
    open_bytes: usize,
}

impl<N: Clone, C: Cost, M, V: Visited<N>> BestFirst<N, C, M, V> {
    const BYTES_PER_STATE: usize = size_of::<N>() + size_of::<Node<M>>();

    pub(super) fn new(visited: V) -> Self {
        let (states, nodes, open, taken, pending, too_costly) = Default::default();
        Self {
            states,
            nodes,
            visited,
            open,
            taken,
            pending,
            too_costly,
            expanded: 0,
            generated: 0,
            open_bytes: 0,
        }
    }

    /// A state is expanded again if a cheaper way to it turns up, so `heuristic` need not be consistent.
    pub(super) fn run<I: IntoIterator<Item: Successor<N, Move = M, Cost = C>>>(
        mut self,
        start: N,
        mut successors: impl FnMut(&N) -> I,
        mut heuristic: impl FnMut(&N) -> C,
        mut is_goal: impl FnMut(&N) -> bool,
        monitor: &mut Monitor<'_>,
    ) -> Result<Option<CostPath<N, C, M>>, Halt> {
        let (place, node) = (
            self.visited.place(&start),
            Node { cost: 0, parent: 0, is_open: true, last_move: None },
        );
        self.relax((start, place), node, &mut heuristic, self.room(monitor))?;
        while self.take_some(&mut successors, &mut is_goal, monitor)? {
            black_box(
                self.pending.iter().fold(0, |all, next| all | self.visited.touch(next.place)),
            );
            if let Some(goal) = self.expand_taken(&mut heuristic, self.room(monitor))? {
                return Ok(Some(self.into_path(goal)));
            }
            raise_bound(monitor, self.open.floor);
        }
        let room = self.room(monitor);
        self.check_none_left_out(room)?;
        Ok(None)
    }

    /// A search that has run out of states proves nothing if an overflow has kept one from it.
    fn check_none_left_out(mut self, room: Room) -> Result<(), Halt> {
        for (state, place) in self.too_costly {
            if self.visited.find_or_push(&mut self.states, state, place, room)?.is_none() {
                return Err(CostError::Overflow.into());
            }
        }
        if self.nodes.iter().any(|node| node.is_open) {
            return Err(CostError::Overflow.into());
        }
        Ok(())
    }

    /// Takes the next states from the open list, and lists their successors. False if there is none.
    #[inline]
    fn take_some<I: IntoIterator<Item: Successor<N, Move = M, Cost = C>>>(
        &mut self,
        successors: &mut impl FnMut(&N) -> I,
        is_goal: &mut impl FnMut(&N) -> bool,
        monitor: &mut Monitor<'_>,
    ) -> Result<bool, Stop> {
        let looks_ahead = self.states.len() >= MIN_STATES_TO_LOOK_AHEAD && !self.open.has_overdue();
        let most =
            if looks_ahead { (self.open.len() / OPEN_PER_AHEAD).clamp(1, MAX_AHEAD) } else { 1 };
        while self.taken.len() < most
            && let Some((key, index)) = self.open.pop()?
        {
            if !self.nodes[index as usize].is_open {
                continue;
            }
            let (state, before) = (&self.states[index as usize], self.pending.len());
            if is_goal(state) {
                self.taken.push(Taken { key, index, successors: None });
                break;
            }
            self.expanded += 1;
            successors(state).into_iter().try_for_each(|successor| {
                self.generated += 1;
                if self.generated == CHECKPOINT_INTERVAL {
                    self.checkpoint(monitor)?;
                }
                let (mv, state, cost) = successor.into_parts();
                try_push(
                    &mut self.pending,
                    Pending { place: self.visited.place(&state), state, cost, mv },
                )
            })?;
            self.taken.push(Taken { key, index, successors: Some(self.pending.len() - before) });
        }
        Ok(!self.taken.is_empty())
    }

    /// Expands the taken states whose turn it still is. Gives a goal if its turn comes.
    #[inline]
    fn expand_taken(
        &mut self,
        heuristic: &mut impl FnMut(&N) -> C,
        room: Room,
    ) -> Result<Option<u32>, Halt> {
        let (mut taken, mut pending) =
            (std::mem::take(&mut self.taken), std::mem::take(&mut self.pending));
        let mut rest = pending.drain(..);
        for Taken { key, index, successors } in taken.drain(..) {
            let own = rest.by_ref().take(successors.unwrap_or(0));
            if self.open.has_below(key) {
                own.for_each(drop);
                self.open.push(key, index)?;
                continue;
            }
            self.open.floor = key;
            if successors.is_none() {
                return Ok(Some(index));
            }
            let node = &mut self.nodes[index as usize];
            if !std::mem::take(&mut node.is_open) {
                own.for_each(drop);
                continue;
            }
            let so_far = node.cost;
            for Pending { state, place, cost, mv } in own {
                if let Some(cost) = after_move(so_far, cost)? {
                    let node = Node { cost, parent: index, is_open: true, last_move: Some(mv) };
                    self.relax((state, place), node, heuristic, room)?;
                } else {
                    try_push(&mut self.too_costly, (state, place))?;
                }
            }
        }
        drop(rest);
        (self.taken, self.pending) = (taken, pending);
        Ok(None)
    }

    /// Takes `node` as the way to `state`, if that is new or cheaper.
    #[inline(always)]
    fn relax(
        &mut self,
        (state, place): (N, u64),
        node: Node<M>,
        heuristic: &mut impl FnMut(&N) -> C,
        room: Room,
    ) -> Result<(), Stop> {
        let cost = node.cost;
        let index = match self.visited.find_or_push(&mut self.states, state, place, room)? {
            Some(index) if self.nodes[index as usize].cost <= cost => return Ok(()),
            Some(index) => {
                self.nodes[index as usize] = node;
                index as usize
            }
            None => try_push(&mut self.nodes, node).map(|()| self.nodes.len() - 1)?,
        };
        match with_estimate(cost, heuristic(&self.states[index])) {
            Some(total) => self.open.push(total, index as u32),
            None => Ok(()),
        }
    }

    fn room(&self, monitor: &Monitor<'_>) -> Room {
        Room {
            bytes: monitor.memory().saturating_sub(self.open_bytes),
            bytes_per_state: Self::BYTES_PER_STATE,
        }
    }

    #[cold]
    fn checkpoint(&mut self, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        self.open_bytes =
            self.open.bytes() + size_of_val(&self.pending[..]) + size_of_val(&self.too_costly[..]);
        self.generated = 0;
        let bytes =
            self.states.len() * Self::BYTES_PER_STATE + self.visited.bytes() + self.open_bytes;
        monitor.checkpoint(std::mem::take(&mut self.expanded), bytes)
    }

    fn into_path(mut self, goal: u32) -> CostPath<N, C, M> {
        let (mut index, mut states, mut moves) = (goal as usize, Vec::new(), Vec::new());
        let cost = C::narrow(self.nodes[index].cost);
        states.push(self.states[index].clone());
        while let Some(mv) = self.nodes[index].last_move.take() {
            index = self.nodes[index].parent as usize;
            moves.push(mv);
            states.push(self.states[index].clone());
        }
        states.reverse();
        moves.reverse();
        CostPath { states, moves, cost }
    }
}
