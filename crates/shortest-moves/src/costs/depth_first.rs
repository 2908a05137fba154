//! One iteration of IDA*. Its stack is on the heap, so a path may be of any length.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;

use crate::budget::{CHECKPOINT_INTERVAL, Monitor};
use crate::graph::cost::{move_key, with_estimate};
use crate::memory::{grow_within, heap_bytes, is_full, try_filled};
use crate::{Cost, CostError, CostPath, Stop, Successor};

/// To find cycles, the path's states are kept in a chained hash table. It starts this large, and doubles as the path grows.
const MIN_CHAINS: usize = 1 << 10;
const NO_STEP: usize = usize::MAX;

pub(super) enum Iteration {
    /// The path has reached a goal at this cost.
    Found(u64),
    /// No goal is within the limit. This holds the least cost plus estimate that was over it, if any was.
    Exceeded(Option<u64>),
}

struct Child<N, M> {
    state: N,
    /// `None` at the start.
    last_move: Option<M>,
    cost: u64,
    /// The steps before it.
    depth: usize,
}

struct Step<N, M> {
    state: N,
    last_move: Option<M>,
    cost: u64,
    chain: usize,
    /// The step before it in its chain.
    earlier: usize,
}

/// The part of the memory budget that the lists and their states have not taken.
struct Free(usize);

impl Free {
    #[inline]
    fn take(&mut self, bytes: usize) -> Result<(), Stop> {
        self.0 = self.0.checked_sub(bytes).ok_or(Stop::Memory)?;
        Ok(())
    }

    #[inline]
    fn give_back(&mut self, state: &impl Hash) {
        self.0 = self.0.saturating_add(heap_bytes(state));
    }

    #[inline(always)]
    fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), Stop> {
        if is_full(list) {
            return self.grow_and_push(list, item);
        }
        list.push(item);
        Ok(())
    }

    #[cold]
    fn grow_and_push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), Stop> {
        self.0 -= grow_within(list, self.0 / size_of::<T>())?;
        list.push(item);
        Ok(())
    }
}

pub(super) struct DepthFirst<N, M> {
    free: Free,
    path: Vec<Step<N, M>>,
    /// The children that are within the limit and have yet to be entered, the next one last.
    waiting: Vec<Child<N, M>>,
    /// By chain: its last step.
    chains: Vec<usize>,
    hasher: RandomState,
    pub(super) has_overflowed: bool,
    /// Since the last checkpoint.
    expanded: usize,
    generated: usize,
}

impl<N: Eq + Hash, M> DepthFirst<N, M> {
    pub(super) fn new(memory: usize) -> Self {
        let (path, waiting, hasher) = Default::default();
        let (free, chains) = (Free(memory), vec![NO_STEP; MIN_CHAINS]);
        Self {
            free,
            path,
            waiting,
            chains,
            hasher,
            has_overflowed: false,
            expanded: 0,
            generated: 0,
        }
    }

    /// Follows every path without a cycle whose cost plus estimate is at most `limit`.
    pub(super) fn run<C: Cost, I: IntoIterator<Item: Successor<N, Move = M, Cost = C>>>(
        &mut self,
        (start, limit): (N, u64),
        successors: &mut impl FnMut(&N) -> I,
        heuristic: &mut impl FnMut(&N) -> C,
        is_goal: &mut impl FnMut(&N) -> bool,
        monitor: &mut Monitor<'_>,
    ) -> Result<Iteration, CostError> {
        // One below the least total that was over the limit, so that `u64::MAX` can mean none.
        let mut below_next_limit = u64::MAX;
        self.free.take(heap_bytes(&start))?;
        self.free
            .push(&mut self.waiting, Child { state: start, last_move: None, cost: 0, depth: 0 })?;
        while let Some(child) = self.waiting.pop() {
            let (so_far, depth) = (child.cost, child.depth);
            if !self.enter(child)? {
                continue;
            }
            let [earlier @ .., Step { state, .. }] = &self.path[..] else { continue };
            let first_child = self.waiting.len();
            if is_goal(state) {
                return Ok(Iteration::Found(so_far));
            }
            self.expanded += 1;
            let parent = earlier.last().map(|step| &step.state);
            for successor in successors(state) {
                self.generated += 1;
                if self.generated == CHECKPOINT_INTERVAL {
                    monitor
                        .checkpoint(self.expanded, monitor.memory().saturating_sub(self.free.0))?;
                    (self.expanded, self.generated) = (0, 0);
                }
                let (mv, state, cost) = successor.into_parts();
                let Some(step) = move_key(cost)? else { continue };
                // Going straight back is the commonest cycle. Skipping it here saves a call of the heuristic.
                if parent == Some(&state) {
                    continue;
                }
                if let Some(cost) = C::sum(so_far, step)
                    && let Some(total) = with_estimate(cost, heuristic(&state))?
                {
                    if total > limit {
                        below_next_limit = below_next_limit.min(total - 1);
                    } else {
                        self.free.take(heap_bytes(&state))?;
                        self.free.push(
                            &mut self.waiting,
                            Child { state, last_move: Some(mv), cost, depth: depth + 1 },
                        )?;
                    }
                } else {
                    self.has_overflowed = true;
                }
            }
            // Most states have one child within the limit, or none.
            if self.waiting.len() > first_child + 1 {
                self.waiting[first_child..].reverse();
            }
        }
        Ok(Iteration::Exceeded(below_next_limit.checked_add(1)))
    }

    /// Goes back to the child's parent, and on to the child unless it is on the path already.
    #[inline]
    fn enter(
        &mut self,
        Child { state, last_move, cost, depth }: Child<N, M>,
    ) -> Result<bool, Stop> {
        while self.path.len() > depth
            && let Some(step) = self.path.pop()
        {
            self.chains[step.chain] = step.earlier;
            self.free.give_back(&step.state);
        }
        if depth > self.chains.len() {
            self.double_chains()?;
        }
        let chain = self.chain_of(&state);
        let last = &mut self.chains[chain];
        let (earlier, mut other) = (*last, *last);
        while let Some(step) = self.path.get(other) {
            if step.state == state {
                self.free.give_back(&state);
                return Ok(false);
            }
            other = step.earlier;
        }
        *last = depth;
        self.free.push(&mut self.path, Step { state, last_move, cost, chain, earlier })?;
        Ok(true)
    }

    #[inline]
    fn chain_of(&self, state: &N) -> usize {
        self.hasher.hash_one(state) as usize & (self.chains.len() - 1)
    }

    #[cold]
    fn double_chains(&mut self) -> Result<(), Stop> {
        self.free.take(size_of_val(&self.chains[..]))?;
        self.chains = try_filled(2 * self.chains.len(), NO_STEP)?;
        for depth in 0..self.path.len() {
            let chain = self.chain_of(&self.path[depth].state);
            let step = &mut self.path[depth];
            (step.chain, step.earlier) = (chain, std::mem::replace(&mut self.chains[chain], depth));
        }
        Ok(())
    }

    /// The cost so far at each state of the path.
    pub(super) fn costs(&self) -> Vec<u64> {
        self.path.iter().map(|step| step.cost).collect()
    }

    pub(super) fn take_path<C>(&mut self, cost: C) -> CostPath<N, C, M> {
        let mut path = std::mem::take(&mut self.path);
        let moves = path.iter_mut().filter_map(|step| step.last_move.take()).collect();
        CostPath { states: path.into_iter().map(|step| step.state).collect(), moves, cost }
    }
}
