//! Best-first search by cost so far plus estimate, which is both A* and Dijkstra's algorithm.

use super::frontier::{Pending, Taken};
use super::proof::Aim;
use crate::budget::{CHECKPOINT_INTERVAL, Monitor};
use crate::graph::cost::{move_key, with_estimate};
use crate::graph::metric::sealed::Node;
use crate::memory::try_push;
use crate::{Cost, CostError, Stop, Successor, Visited, Workspace};

/// A search's closures and limits. All else is in its [`Workspace`].
pub(super) struct BestFirst<N, S, H, G> {
    pub(super) aim: Aim<N>,
    pub(super) successors: S,
    pub(super) heuristic: H,
    pub(super) is_goal: G,
    /// The key of the greatest cost that is of interest.
    pub(super) limit: Option<u64>,
}

impl<N, C, M, S, I, H, G> BestFirst<N, S, H, G>
where
    C: Cost,
    S: FnMut(&N) -> I,
    I: IntoIterator<Item: Successor<N, Move = M, Cost = C>>,
    H: FnMut(&N) -> C,
    G: FnMut(&N) -> bool,
{
    /// Expands states until a goal's turn comes, or none is left. A state is expanded again if a cheaper
    /// way to it turns up, so the heuristic need not be consistent.
    #[inline(always)]
    pub(super) fn run(
        &mut self,
        workspace: &mut Workspace<N, C, M>,
        visited: &impl Visited<N>,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), CostError> {
        if workspace.goal.is_some() {
            return Ok(());
        }
        if !std::mem::replace(&mut workspace.frontier.has_begun, true) {
            // Of equal keys the newest comes first.
            for index in (0..workspace.tree.starts).rev() {
                workspace.tree.links[index].is_open = true;
                self.enqueue(workspace, index, 0)?;
            }
        }
        let mut generated = 0;
        loop {
            let Workspace { tree, frontier, .. } = workspace;
            if frontier.should_look_ahead(tree.states.len()) {
                frontier.look_ahead(tree, visited, &mut self.successors, &mut self.is_goal);
            }
            let Some(next @ Taken { key, index, successors }) = frontier.pop() else {
                return workspace.check_none_left_out(visited);
            };
            if !tree.links[index as usize].is_open {
                if let Some(count) = successors {
                    frontier.pending.drain(..count as usize);
                }
                continue;
            }
            frontier.open.floor = key;
            if successors.is_none() && (self.is_goal)(&tree.states[index as usize]) {
                workspace.goal = Some(index as usize);
                return Ok(());
            }
            if let Err(error) = self.expand(workspace, next, visited, monitor, &mut generated) {
                workspace.frontier.taken.push_front(next);
                return Err(error);
            }
        }
    }

    /// If the budget stops this, the state can be expanded again from its first successor.
    #[inline(always)]
    fn expand(
        &mut self,
        workspace: &mut Workspace<N, C, M>,
        Taken { index, successors, .. }: Taken,
        visited: &impl Visited<N>,
        monitor: &mut Monitor<'_>,
        generated: &mut usize,
    ) -> Result<(), CostError> {
        if *generated >= CHECKPOINT_INTERVAL || monitor.states_left() == 0 {
            *generated = 0;
            workspace.checkpoint(&self.aim, monitor)?;
        }
        let from = (index, workspace.tree.links[index as usize].cost);
        if let Some(count) = successors {
            *generated += count as usize;
            for _ in 0..count {
                let Some(next) = workspace.frontier.pending.pop_front() else { break };
                self.relax(workspace, visited, from, next)?;
            }
        } else {
            (self.successors)(&workspace.tree.states[index as usize]).into_iter().try_for_each(
                |successor| {
                    // One state may have endless successors.
                    *generated += 1;
                    if *generated == 2 * CHECKPOINT_INTERVAL {
                        *generated = 0;
                        workspace.checkpoint(&self.aim, monitor)?;
                    }
                    let (mv, state, cost) = successor.into_parts();
                    let place = visited.place(&workspace.tree.index, &state);
                    self.relax(workspace, visited, from, Pending { state, place, cost, mv })
                },
            )?;
        }
        if matches!(self.aim, Aim::Distances) {
            try_push(&mut workspace.frontier.settled, index)?;
        }
        workspace.tree.links[index as usize].is_open = false;
        monitor.count(1);
        Ok(())
    }

    /// Takes the move as the way to its state, if that is new or cheaper.
    #[inline(always)]
    fn relax(
        &mut self,
        workspace: &mut Workspace<N, C, M>,
        visited: &impl Visited<N>,
        (parent, so_far): (u32, u64),
        Pending { state, place, cost, mv }: Pending<N, C, M>,
    ) -> Result<(), CostError> {
        let Some(step) = move_key(cost)? else { return Ok(()) };
        let cost = match (C::sum(so_far, step), self.limit) {
            (Some(cost), limit) if limit.is_none_or(|limit| cost <= limit) => cost,
            (None, None) => return Ok(workspace.keep_too_costly(visited, state)?),
            _ => return Ok(()),
        };
        let (tree, node) =
            (&mut workspace.tree, Node { cost, parent, is_open: true, last_move: Some(mv) });
        let index = match visited.find(&tree.index, &tree.states, &state, place) {
            Ok(index) => {
                let known = &mut tree.links[index];
                // With a heuristic that overestimates, reopening would expand many states again and again, for little gain.
                if known.cost <= cost || (self.aim.is_fast() && !known.is_open) {
                    return Ok(());
                }
                *known = node;
                index
            }
            Err(vacancy) => tree.push(visited, (state, place, vacancy), node)?,
        };
        self.enqueue(workspace, index, cost)
    }

    #[inline(always)]
    fn enqueue(
        &mut self,
        workspace: &mut Workspace<N, C, M>,
        index: usize,
        cost: u64,
    ) -> Result<(), CostError> {
        match with_estimate(cost, (self.heuristic)(&workspace.tree.states[index]))? {
            Some(total) => workspace.frontier.open.push(total, index as u32)?,
            None => workspace.frontier.has_left_out = true,
        }
        Ok(())
    }
}

impl<N, C: Cost, M> Workspace<N, C, M> {
    #[cold]
    fn checkpoint(&mut self, aim: &Aim<N>, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        aim.raise_bound::<C>(monitor, self.frontier.open.floor);
        self.tree.memory = monitor.memory().saturating_sub(self.frontier.bytes());
        monitor.checkpoint(0, self.tree.bytes() + self.frontier.bytes())
    }

    #[cold]
    fn keep_too_costly(&mut self, visited: &impl Visited<N>, state: N) -> Result<(), Stop> {
        let bytes = size_of::<N>() + visited.heap_bytes(&state);
        if self.tree.bytes() + bytes > self.tree.memory {
            return Err(Stop::Memory);
        }
        self.tree.memory -= bytes;
        self.frontier.too_costly.1 += bytes;
        try_push(&mut self.frontier.too_costly.0, state)
    }

    /// Running out of states proves nothing if some state was reached only at a cost that overflows.
    fn check_none_left_out(&self, visited: &impl Visited<N>) -> Result<(), CostError> {
        let is_unreached = |state| self.tree.find(visited, state).is_none();
        if self.frontier.too_costly.0.iter().any(is_unreached)
            || (self.frontier.has_left_out && self.tree.links.iter().any(|node| node.is_open))
        {
            return Err(CostError::Overflow);
        }
        Ok(())
    }
}
