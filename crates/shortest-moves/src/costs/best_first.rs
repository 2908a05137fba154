//! Best-first search by cost so far plus estimate, which is both A* and Dijkstra's algorithm.
//!
//! A large search spends most of its time on cache misses. So it takes several states from the open list at
//! once, and looks up all their successors together. If one of those successors is cheaper than a state that
//! is still to be expanded, the remaining states go back to the open list.

use std::hint::black_box;
use std::mem::needs_drop;

use super::cost::{Cost, CostError, Successor, after_move, with_estimate};
use super::open_list::OpenList;
use super::path::{CostPath, Halt};
use super::proof::Aim;
use crate::bfs::visited::sealed::Room;
use crate::budget::{CHECKPOINT_INTERVAL, Monitor};
use crate::memory::{grow_within, is_full, try_push};
use crate::{Answer, Stop, Visited};

/// The most states that are taken out together.
const MAX_AHEAD: usize = 32;
/// At most one in this many of the open states is taken, so that a successor is seldom cheaper than they are.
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
    aim: Aim<N>,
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
    /// As of the last checkpoint.
    open_bytes: usize,
    /// The budget, less what `pending` and `too_costly` have taken.
    memory: usize,
}

impl<N: Clone, C: Cost, M, V: Visited<N>> BestFirst<N, C, M, V> {
    const BYTES_PER_STATE: usize = size_of::<N>() + size_of::<Node<M>>();

    pub(super) fn new(visited: V, aim: Aim<N>, memory: usize) -> Self {
        let (states, nodes, open, taken, pending, too_costly) = Default::default();
        Self {
            aim,
            memory,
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
        &mut self,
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
        self.relax((start, place), node, &mut heuristic, self.room())?;
        while self.take_some(&mut successors, &mut is_goal, monitor)? {
            black_box(
                self.pending.iter().fold(0, |all, next| all | self.visited.touch(next.place)),
            );
            if let Some(goal) = self.expand_taken(&mut heuristic, self.room())? {
                let steps = self.steps_back_from(goal, &mut successors);
                if steps.last().is_some_and(|&(_, total)| total < self.open.floor) {
                    let states = steps.iter().map(|&(index, rest)| (&self.states[index], rest));
                    self.aim.check(states, heuristic)?;
                }
                return Ok(Some(self.take_path(&steps)));
            }
        }
        self.check_none_left_out()?;
        Ok(None)
    }

    pub(super) fn answer<P>(
        &self,
        monitor: &mut Monitor<'_>,
        result: Result<Option<P>, Halt>,
    ) -> Result<Answer<P>, CostError> {
        self.aim.raise_bound(monitor, self.open.floor);
        self.aim.answer(monitor, result)
    }

    /// Running out of states proves nothing if some state was reached only at a cost that overflows.
    fn check_none_left_out(&mut self) -> Result<(), Halt> {
        let room = self.room();
        for (state, place) in self.too_costly.drain(..) {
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
        let mut heap_bytes = 0;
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
                heap_bytes += self.visited.heap_bytes(&state);
                if needs_drop::<N>() && heap_bytes > self.free_bytes() {
                    return Err(Stop::Memory);
                }
                let next = Pending { place: self.visited.place(&state), state, cost, mv };
                if is_full(&self.pending) {
                    return self.grow_pending(next);
                }
                self.pending.push(next);
                Ok(())
            })?;
            self.taken.push(Taken { key, index, successors: Some(self.pending.len() - before) });
        }
        Ok(!self.taken.is_empty())
    }

    /// Expands the taken states for as long as no open state is cheaper. Gives the goal if one of them is a goal.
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
                    self.keep_too_costly(state, place)?;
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
            // With a heuristic that overestimates, reopening would expand many states again and again, for little gain.
            Some(index) if self.aim.is_fast() && !self.nodes[index as usize].is_open => {
                return Ok(());
            }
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

    #[cold]
    fn grow_pending(&mut self, next: Pending<N, C, M>) -> Result<(), Stop> {
        let affordable = self.free_bytes() / size_of_val(&next);
        self.memory -= grow_within(&mut self.pending, affordable)?;
        self.pending.push(next);
        Ok(())
    }

    #[cold]
    fn keep_too_costly(&mut self, state: N, place: u64) -> Result<(), Stop> {
        let heap_bytes = self.visited.heap_bytes(&state);
        let free = self.free_bytes().checked_sub(heap_bytes).ok_or(Stop::Memory)?;
        if is_full(&self.too_costly) {
            self.memory -= grow_within(&mut self.too_costly, free / size_of::<(N, u64)>())?;
        }
        self.memory -= heap_bytes;
        self.too_costly.push((state, place));
        Ok(())
    }

    #[inline]
    fn room(&self) -> Room {
        let bytes = self.memory.saturating_sub(self.open_bytes);
        Room { bytes, bytes_per_state: Self::BYTES_PER_STATE }
    }

    /// The bytes of the visited states and the open list.
    fn bytes(&self) -> usize {
        self.states.len() * Self::BYTES_PER_STATE + self.visited.bytes() + self.open_bytes
    }

    fn free_bytes(&self) -> usize {
        self.memory.saturating_sub(self.bytes())
    }

    #[cold]
    fn checkpoint(&mut self, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        (self.open_bytes, self.generated) = (self.open.bytes(), 0);
        self.aim.raise_bound(monitor, self.open.floor);
        monitor.reserved_bytes = monitor.memory() - self.memory;
        monitor.checkpoint(std::mem::take(&mut self.expanded), self.bytes())
    }

    /// The indices of the path to `goal`, from the goal on, each with the cost of the rest of the path.
    fn steps_back_from<I: IntoIterator<Item: Successor<N, Cost = C>>>(
        &self,
        goal: u32,
        mut successors: impl FnMut(&N) -> I,
    ) -> Vec<(usize, u64)> {
        let (mut child, mut rest) = (goal, 0);
        let mut steps = vec![(goal as usize, 0)];
        while let Node { cost, parent, last_move: Some(_), .. } = self.nodes[child as usize] {
            let (node, state) = (&self.nodes[parent as usize], &self.states[parent as usize]);
            // An overestimate can leave a parent open, at a lower cost than its child was reached from. The
            // difference between the two is then more than the move costs.
            let moves = node.is_open.then(|| successors(state)).into_iter().flatten();
            rest += (moves.map(Successor::into_parts))
                .filter(|(_, next, _)| self.visited.find(&self.states, next) == Some(child))
                .filter_map(|(_, _, cost)| cost.widen())
                .fold(cost - node.cost, u64::min);
            steps.push((parent as usize, rest));
            child = parent;
        }
        steps
    }

    fn take_path(&mut self, steps: &[(usize, u64)]) -> CostPath<N, C, M> {
        let indices = || steps.iter().rev().map(|&(index, _)| index);
        CostPath {
            states: indices().map(|index| self.states[index].clone()).collect(),
            moves: indices().filter_map(|index| self.nodes[index].last_move.take()).collect(),
            cost: C::narrow(steps.last().map_or(0, |&(_, total)| total)),
        }
    }
}
