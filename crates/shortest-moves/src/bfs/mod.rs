//! Breadth-first search over closures.

mod all_paths;
mod bidirectional;
mod count;
mod layers;
mod moves;
mod neighbours;
mod pattern_database;

use std::ops::ControlFlow;

pub use all_paths::{Paths, ShortestPaths};
pub use count::Count;
pub(crate) use layers::Layers;
pub use moves::moves_along;
pub use neighbours::{Neighbours, WithMoves};
pub use pattern_database::PatternDatabase;

use crate::graph::Run;
use crate::graph::setup::{Setup, builder_methods};
use crate::{Answer, Closest, Cost, CostError, Distances, Hashed, Metric, Stop, Storage, Visited};

/// Breadth-first search from a start, over a closure that gives each state's successors.
///
/// ```
/// use shortest_moves::Bfs;
///
/// let answer = Bfs::new(1, |&n| [n + 1, 2 * n]).path(|&n| n == 11);
/// assert_eq!(answer.into_path(), Some(vec![1, 2, 4, 5, 10, 11]));
/// ```
///
/// The states need not be finite: a search that outgrows its [`Budget`](crate::Budget) says so in its answer.
#[must_use]
pub struct Bfs<'a, N, S, V = Hashed, W = ()> {
    setup: Setup<'a, N, V, W>,
    successors: S,
}

type Ending = Result<(), Stop>;

builder_methods!(Bfs { successors: S });

impl<N, S, I> Bfs<'_, N, S>
where
    S: FnMut(&N) -> I,
    I: IntoIterator<Item = N>,
{
    /// A search from `start`, whose paths are a `Vec` of states. States must be `Eq + Hash`, unless they are
    /// [`numbered`](Self::numbered).
    pub fn new(start: N, successors: S) -> Self {
        Self { setup: Setup::new(start), successors }
    }
}

impl<N, M, S, I> Bfs<'_, N, WithMoves<S>>
where
    S: FnMut(&N) -> I,
    I: IntoIterator<Item = (M, N)>,
{
    /// A search whose closure gives `(move, state)`. Each path is a [`CostPath`](crate::CostPath) with its moves, which cost 1 each.
    ///
    /// ```
    /// use shortest_moves::Bfs;
    ///
    /// let answer = Bfs::with_moves(3, |&n| [("add", n + 1), ("double", 2 * n)]).path(|&n| n == 14);
    /// assert_eq!(answer.path().unwrap().moves(), ["double", "add", "double"]);
    /// ```
    pub fn with_moves(start: N, successors: S) -> Self {
        Self { setup: Setup::new(start), successors: WithMoves(successors) }
    }
}

impl<'a, N, C, M, S, V, W> Bfs<'a, N, S, V, W>
where
    S: Neighbours<N, Metric = C, Move = M>,
    C: Metric,
    V: Visited<N>,
    W: Storage<N, C, M>,
{
    /// A shortest path to a goal, the start first.
    pub fn path(self, is_goal: impl FnMut(&N) -> bool) -> Answer<C::Path<N, M>>
    where
        N: Clone,
    {
        let (mut run, result) = self.search(None, is_goal);
        let path = run.workspace().goal.map(|goal| run.path(goal));
        run.monitor.answer(path, result)
    }

    /// A shortest path to a goal. If there is none, or the budget stops the search, the path leads to the nearest of
    /// the reached states with the least `estimate` of the way to a goal. The estimate does not guide the search.
    ///
    /// # Errors
    /// If an estimate is NaN, or not even the start fits the memory.
    pub fn path_or_closest<E: Cost>(
        self,
        is_goal: impl FnMut(&N) -> bool,
        estimate: impl FnMut(&N) -> E,
    ) -> Result<Closest<C::Path<N, M>>, CostError>
    where
        N: Clone,
    {
        let (mut run, result) = self.search(None, is_goal);
        let (end, reaches_goal) = (
            run.read(|run| run.workspace().goal_or_closest(estimate))?,
            run.workspace().goal.is_some(),
        );
        Ok(Closest { path: run.path(end), reaches_goal, stop: result.err() })
    }

    /// Every state that can be reached, with its distance.
    ///
    /// # Errors
    /// If the budget stops the search before it has reached them all.
    pub fn distances(self) -> Result<Distances<N, V, C, M, W::Held>, Stop> {
        self.distances_within(usize::MAX)
    }

    /// Every state that can be reached in at most `moves`, with its distance.
    ///
    /// # Errors
    /// If the budget stops the search before it has reached them all.
    pub fn distances_within(self, moves: usize) -> Result<Distances<N, V, C, M, W::Held>, Stop> {
        self.explore(moves).unless_stopped()
    }

    /// As many states as the budget allows, the nearest first, with their distances.
    /// [`Distances::stop`] tells whether any are missing.
    pub fn distances_until_stopped(self) -> Distances<N, V, C, M, W::Held> {
        self.explore(usize::MAX)
    }

    fn explore(self, moves: usize) -> Distances<N, V, C, M, W::Held> {
        let (run, result) = self.search(Some(moves), |_| false);
        run.into_distances(result.err())
    }

    #[inline]
    fn search(
        mut self,
        within: Option<usize>,
        mut is_goal: impl FnMut(&N) -> bool,
    ) -> (Run<'a, N, C, M, V, W>, Ending) {
        let mut run = Run::new(self.setup, |_| ("Bfs", within), &mut is_goal);
        let result = run.search(|workspace, visited, monitor| {
            if workspace.layers.begin()? {
                workspace.goal = workspace.tree.states.iter().position(&mut is_goal);
            }
            while workspace.goal.is_none()
                && !workspace.queue().is_empty()
                && within.is_none_or(|moves| workspace.layers.next_depth() <= moves)
            {
                monitor.raise_lower_bound(workspace.layers.next_depth());
                workspace.goal =
                    workspace.expand_layer(visited, &mut self.successors, monitor, |edge, _| {
                        match edge.new_state {
                            Some(state) if is_goal(state) => ControlFlow::Break(edge.to),
                            _ => ControlFlow::Continue(()),
                        }
                    })?;
            }
            Ok(())
        });
        (run, result)
    }
}
