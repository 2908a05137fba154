use std::fmt;

use super::{CostAnswer, Dijkstra, Successor};
use crate::{Budget, Hashed, Numbered, Visited};

/// A*: [`Dijkstra`]'s algorithm, led towards the goal by a heuristic.
///
/// The heuristic must be **admissible**: never more than the cheapest way from its state to a goal,
/// and so 0 at a goal. Otherwise a path or a bound may be wrong, and the search cannot tell. If it is also
/// *consistent*, so that no move lowers it by more than the move costs, no state is expanded
/// twice. A large search works a few states ahead, so the closure may be asked twice about some.
///
/// Leave a dead end out of the successors. A huge estimate for it would be an overflow.
///
/// ```
/// use shortest_moves::AStar;
///
/// // A knight on an endless board gains at most three files and ranks a move.
/// let leaps = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];
/// let successors = |&(x, y): &(i32, i32)| leaps.map(|(dx, dy)| ((x + dx, y + dy), 1));
/// let heuristic = |&(x, y): &(i32, i32)| (x.abs() + y.abs()) / 3;
/// let answer = AStar::new((300, 300), successors, heuristic).path(|&at| at == (0, 0))?;
/// assert_eq!(answer.path().unwrap().cost(), 200);
/// # Ok::<(), shortest_moves::CostError>(())
/// ```
#[doc(alias("astar", "best_first"))]
#[must_use]
pub struct AStar<'a, N, S, H, V = Hashed> {
    search: Dijkstra<'a, N, S, V>,
    heuristic: H,
}

impl<N, S, I, E, H> AStar<'_, N, S, H>
where
    S: FnMut(&N) -> I,
    I: IntoIterator<Item = E>,
    E: Successor<N>,
    H: FnMut(&N) -> E::Cost,
{
    /// A search from `start`. States must be `Eq + Hash`, unless they are
    /// [`numbered`](Self::numbered).
    pub fn new(start: N, successors: S, heuristic: H) -> Self {
        Self { search: Dijkstra::new(start, successors), heuristic }
    }
}

impl<'a, N, S, H, V> AStar<'a, N, S, H, V> {
    /// Recognises states by `number` instead of hashing them, as [`Bfs::numbered`](crate::Bfs::numbered) does.
    pub fn numbered<F: Fn(&N) -> usize>(self, number: F) -> AStar<'a, N, S, H, Numbered<F>> {
        AStar { search: self.search.numbered(number), heuristic: self.heuristic }
    }

    /// Sets the search's memory limit and progress callback.
    pub fn budget(self, budget: Budget<'a>) -> Self {
        Self { search: self.search.budget(budget), ..self }
    }
}

impl<N: Clone, S, I, E, H, V> AStar<'_, N, S, H, V>
where
    S: FnMut(&N) -> I,
    I: IntoIterator<Item = E>,
    E: Successor<N>,
    H: FnMut(&N) -> E::Cost,
    V: Visited<N>,
{
    /// A cheapest path to a goal. A stopped search gives a lower bound on the cost, and no path.
    ///
    /// # Errors
    /// If a cost is negative, or no goal is reached before the costs overflow.
    pub fn path(self, is_goal: impl FnMut(&N) -> bool) -> CostAnswer<N, E> {
        self.search.guided_path(self.heuristic, is_goal)
    }
}

impl<N: fmt::Debug, S, H, V> fmt::Debug for AStar<'_, N, S, H, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AStar").field("start", &self.search.start).finish_non_exhaustive()
    }
}
