//! Breadth-first search over closures.

mod all_paths;
mod bidirectional;
mod count;
mod distances;
mod moves;
mod pattern_database;
mod tree;
pub(crate) mod visited;

use std::fmt;
use std::ops::ControlFlow;

pub use all_paths::{Paths, ShortestPaths};
pub use count::Count;
pub use distances::Distances;
pub use moves::moves_along;
pub use pattern_database::PatternDatabase;
use tree::Tree;
pub use visited::{Hashed, Numbered, Visited};

use crate::budget::Monitor;
use crate::{Answer, Budget, Stop};

/// Breadth-first search from a start, over a closure that gives each state's successors.
///
/// ```
/// use shortest_moves::Bfs;
///
/// let answer = Bfs::new(1, |&n| [n + 1, 2 * n]).path(|&n| n == 11);
/// assert_eq!(answer.into_path(), Some(vec![1, 2, 4, 5, 10, 11]));
/// ```
///
/// The states need not be finite: a search that outgrows its [`Budget`] says so in its answer.
#[must_use]
pub struct Bfs<'a, N, S, V = Hashed> {
    start: N,
    successors: S,
    visited: V,
    budget: Budget<'a>,
}

impl<N, S, I> Bfs<'_, N, S>
where
    S: FnMut(&N) -> I,
    I: IntoIterator<Item = N>,
{
    /// A search from `start`. States must be `Eq + Hash`, unless they are
    /// [`numbered`](Self::numbered).
    pub fn new(start: N, successors: S) -> Self {
        Self { start, successors, visited: Hashed::default(), budget: Budget::new() }
    }
}

impl<'a, N, S, V> Bfs<'a, N, S, V> {
    /// Recognises states by `number` instead of hashing them, which is about twice as fast.
    /// States that have the same number count as the same state. Each number up to the largest takes four bytes.
    ///
    /// ```
    /// use shortest_moves::Bfs;
    ///
    /// let neighbours = |&(x, y): &(usize, usize)| [((x + 1) % 8, y), (x, (y + 1) % 8)];
    /// let distances = Bfs::new((0, 0), neighbours).numbered(|&(x, y)| 8 * y + x).distances()?;
    /// assert_eq!(distances.get(&(7, 7)), Some(14));
    /// # Ok::<(), shortest_moves::Stop>(())
    /// ```
    #[doc(alias = "perfect_hash")]
    pub fn numbered<F: Fn(&N) -> usize>(self, number: F) -> Bfs<'a, N, S, Numbered<F>> {
        let Self { start, successors, budget, .. } = self;
        Bfs { start, successors, visited: Numbered::new(number), budget }
    }

    /// Sets the search's memory limit and progress callback.
    pub fn budget(self, budget: Budget<'a>) -> Self {
        Self { budget, ..self }
    }
}

impl<N, S, I, V> Bfs<'_, N, S, V>
where
    S: FnMut(&N) -> I,
    I: IntoIterator<Item = N>,
    V: Visited<N>,
{
    /// The states of a shortest path to a goal, the start first.
    pub fn path(mut self, mut is_goal: impl FnMut(&N) -> bool) -> Answer<Vec<N>>
    where
        N: Clone,
    {
        if is_goal(&self.start) {
            return Answer::Shortest(vec![self.start]);
        }
        let (mut tree, mut monitor, mut goal) =
            (Tree::new(self.visited), Monitor::new(self.budget), None);
        let result = tree.add_root(self.start, &monitor).and_then(|()| {
            while goal.is_none() && !tree.frontier().is_empty() {
                monitor.raise_lower_bound(tree.depth() + 1);
                goal =
                    tree.expand_layer(&mut self.successors, &mut monitor, |edge, _| {
                        match edge.new_state {
                            Some(state) if is_goal(state) => ControlFlow::Break(edge.to),
                            _ => ControlFlow::Continue(()),
                        }
                    })?;
            }
            Ok(())
        });
        monitor.answer(goal.map(|goal| tree.path_to(goal)), result)
    }

    /// Every state that can be reached, with its distance.
    ///
    /// # Errors
    /// If the budget stops the search before it has reached them all.
    pub fn distances(self) -> Result<Distances<N, V>, Stop> {
        self.distances_within(usize::MAX)
    }

    /// Every state that can be reached in at most `moves`, with its distance.
    ///
    /// # Errors
    /// If the budget stops the search before it has reached them all.
    pub fn distances_within(self, moves: usize) -> Result<Distances<N, V>, Stop> {
        let distances = self.explore(moves);
        distances.stop.map_or(Ok(distances), Err)
    }

    /// As many states as the budget allows, the nearest first, with their distances.
    /// [`Distances::stop`] tells whether any are missing.
    pub fn distances_until_stopped(self) -> Distances<N, V> {
        self.explore(usize::MAX)
    }

    fn explore(mut self, moves: usize) -> Distances<N, V> {
        let (mut tree, mut monitor) = (Tree::new(self.visited), Monitor::new(self.budget));
        let result = tree.add_root(self.start, &monitor).and_then(|()| {
            while tree.depth() < moves && !tree.frontier().is_empty() {
                tree.expand_layer(&mut self.successors, &mut monitor, |_, _| {
                    ControlFlow::<()>::Continue(())
                })?;
            }
            Ok::<(), Stop>(())
        });
        Distances { tree, stop: result.err() }
    }
}

impl<N: fmt::Debug, S, V> fmt::Debug for Bfs<'_, N, S, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bfs").field("start", &self.start).finish_non_exhaustive()
    }
}
