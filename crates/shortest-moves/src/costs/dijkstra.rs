use std::fmt;

use super::best_first::BestFirst;
use super::cost::sealed::Integer;
use super::proof::Aim;
use super::{CostAnswer, Successor};
use crate::budget::Monitor;
use crate::{Budget, Hashed, Numbered, Visited};

/// Dijkstra's algorithm: the cheapest path from a start, over a closure that gives each state's
/// [successors](Successor) with their [costs](crate::Cost). Moves may cost 0. If the graph has an endless
/// path of such moves, the search can follow it until the budget stops it.
///
/// ```
/// use shortest_moves::Dijkstra;
///
/// // Adding one costs 1, and doubling costs 3.
/// let answer = Dijkstra::new(1, |&n| [(n + 1, 1), (2 * n, 3)]).path(|&n| n == 20)?;
/// let path = answer.into_path().unwrap();
/// assert_eq!((path.states(), path.cost()), (&[1, 2, 3, 4, 5, 10, 20][..], 10));
/// # Ok::<(), shortest_moves::CostError>(())
/// ```
#[doc(alias = "uniform_cost_search")]
#[must_use]
pub struct Dijkstra<'a, N, S, V = Hashed> {
    pub(super) start: N,
    pub(super) successors: S,
    pub(super) visited: V,
    pub(super) budget: Budget<'a>,
}

impl<N, S, I> Dijkstra<'_, N, S>
where
    S: FnMut(&N) -> I,
    I: IntoIterator<Item: Successor<N>>,
{
    /// A search from `start`. States must be `Eq + Hash`, unless they are
    /// [`numbered`](Self::numbered).
    pub fn new(start: N, successors: S) -> Self {
        Self { start, successors, visited: Hashed::default(), budget: Budget::new() }
    }
}

impl<'a, N, S, V> Dijkstra<'a, N, S, V> {
    /// Recognises states by `number` instead of hashing them, as [`Bfs::numbered`](crate::Bfs::numbered) does.
    pub fn numbered<F: Fn(&N) -> usize>(self, number: F) -> Dijkstra<'a, N, S, Numbered<F>> {
        let Self { start, successors, budget, .. } = self;
        Dijkstra { start, successors, visited: Numbered::new(number), budget }
    }

    /// Sets the search's memory limit and progress callback.
    pub fn budget(self, budget: Budget<'a>) -> Self {
        Self { budget, ..self }
    }
}

impl<N: Clone, S, I, E, V> Dijkstra<'_, N, S, V>
where
    S: FnMut(&N) -> I,
    I: IntoIterator<Item = E>,
    E: Successor<N>,
    V: Visited<N>,
{
    /// A cheapest path to a goal. A stopped search gives a lower bound on the cost, and no path.
    ///
    /// # Errors
    /// If a cost is negative, or no goal is reached before the costs overflow.
    pub fn path(self, is_goal: impl FnMut(&N) -> bool) -> CostAnswer<N, E> {
        // No path can refute an estimate of 0, so no state has to be printed.
        self.guided_path(Aim::Cheapest(|_| String::new()), |_| E::Cost::narrow(0), is_goal)
    }

    pub(super) fn guided_path(
        self,
        aim: Aim<N>,
        heuristic: impl FnMut(&N) -> E::Cost,
        is_goal: impl FnMut(&N) -> bool,
    ) -> CostAnswer<N, E> {
        let mut monitor = Monitor::new(self.budget);
        let mut search = BestFirst::new(self.visited, aim, monitor.memory());
        let result = search.run(self.start, self.successors, heuristic, is_goal, &mut monitor);
        search.answer(&mut monitor, result)
    }
}

impl<N: fmt::Debug, S, V> fmt::Debug for Dijkstra<'_, N, S, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dijkstra").field("start", &self.start).finish_non_exhaustive()
    }
}
