//! Best-first search by cost so far plus estimate, which is both A* and Dijkstra's algorithm.

use super::cost::{Cost, Successor, Sums};
use super::path::{CostPath, Halt, raise_bound};
use super::radix_heap::RadixHeap;
use crate::bfs::visited::sealed::Room;
use crate::budget::{CHECKPOINT_INTERVAL, Monitor};
use crate::memory::try_push;
use crate::{Stop, Visited};

/// The cheapest known way to a state.
struct Node<M> {
    cost: u64,
    parent: u32,
    /// Whether the state has yet to be expanded at this cost.
    is_open: bool,
    /// `None` at the start.
    last_move: Option<M>,
}

/// A state is known by its index in `states` and `nodes`.
pub(super) struct BestFirst<N, M, V> {
    states: Vec<N>,
    nodes: Vec<Node<M>>,
    visited: V,
    open: RadixHeap,
    sums: Sums,
}

impl<N: Clone, M, V: Visited<N>> BestFirst<N, M, V> {
    const BYTES_PER_STATE: usize = size_of::<N>() + size_of::<Node<M>>();

    pub(super) fn new(visited: V) -> Self {
        let (open, sums) = Default::default();
        Self { states: Vec::new(), nodes: Vec::new(), visited, open, sums }
    }

    /// A state is expanded again if a cheaper way to it turns up, so `heuristic` need not be consistent.
    pub(super) fn run<C: Cost, I: IntoIterator<Item: Successor<N, Move = M, Cost = C>>>(
        mut self,
        start: N,
        mut successors: impl FnMut(&N) -> I,
        mut heuristic: impl FnMut(&N) -> C,
        mut is_goal: impl FnMut(&N) -> bool,
        monitor: &mut Monitor<'_>,
    ) -> Result<Option<CostPath<N, C, M>>, Halt> {
        let mut room = Room { bytes: monitor.memory(), bytes_per_state: Self::BYTES_PER_STATE };
        self.relax(
            start,
            Node { cost: 0, parent: 0, is_open: true, last_move: None },
            &mut heuristic,
            room,
        )?;
        let (mut expanded, mut generated) = (0, 0);
        while let Some(parent) = self.open.pop()? {
            let node = &mut self.nodes[parent as usize];
            if !std::mem::take(&mut node.is_open) {
                continue;
            }
            let (state, so_far) = (&self.states[parent as usize], node.cost);
            if is_goal(state) {
                return Ok(Some(self.into_path(parent)));
            }
            raise_bound(monitor, self.open.last_key());
            expanded += 1;
            for successor in successors(state) {
                generated += 1;
                if generated == CHECKPOINT_INTERVAL {
                    room.bytes = monitor.memory().saturating_sub(self.open.bytes());
                    monitor.checkpoint(expanded, self.bytes())?;
                    (expanded, generated) = (0, 0);
                }
                let (mv, state, cost) = successor.into_parts();
                if let Some(cost) = self.sums.after_move(so_far, cost)? {
                    let node = Node { cost, parent, is_open: true, last_move: Some(mv) };
                    self.relax(state, node, &mut heuristic, room)?;
                }
            }
        }
        self.sums.check_none_left_out()?;
        Ok(None)
    }

    /// Takes `node` as the way to `state`, if that is new or cheaper.
    #[inline(always)]
    fn relax<C: Cost>(
        &mut self,
        state: N,
        node: Node<M>,
        heuristic: &mut impl FnMut(&N) -> C,
        room: Room,
    ) -> Result<(), Stop> {
        let (place, cost) = (self.visited.place(&state), node.cost);
        let index = match self.visited.find_or_push(&mut self.states, state, place, room)? {
            Some(index) if self.nodes[index as usize].cost <= cost => return Ok(()),
            Some(index) => {
                self.nodes[index as usize] = node;
                index as usize
            }
            None => try_push(&mut self.nodes, node).map(|()| self.nodes.len() - 1)?,
        };
        match self.sums.with_estimate(cost, heuristic(&self.states[index])) {
            Some(total) => self.open.push(total, index as u32),
            None => Ok(()),
        }
    }

    fn bytes(&self) -> usize {
        self.states.len() * Self::BYTES_PER_STATE + self.visited.bytes() + self.open.bytes()
    }

    fn into_path<C: Cost>(mut self, goal: u32) -> CostPath<N, C, M> {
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
