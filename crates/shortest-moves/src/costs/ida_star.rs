use std::fmt;
use std::hash::Hash;

use super::depth_first::{DepthFirst, Iteration};
use super::proof::Aim;
use crate::budget::Monitor;
use crate::graph::cost::sealed::Number;
use crate::graph::cost::with_estimate;
use crate::{Budget, CostAnswer, CostError, Successor};

/// Iterative-deepening A* (Korf, 1985): depth-first searches under a rising limit on the cost so far
/// plus the heuristic, which is checked as in [`AStar`](crate::AStar).
///
/// It keeps only the present path, so it needs almost no memory. But under each limit, it expands a state once for
/// every path that leads there. So it suits puzzles with few transpositions and few
/// different costs, like the 15-puzzle, and not grids or road maps.
///
/// ```
/// use shortest_moves::IdaStar;
///
/// // Pancake sorting. A flip closes at most one gap between neighbours.
/// let flips = |stack: &[u8; 9]| {
///     let stack = *stack;
///     (2..9).map(move |count| {
///         let mut flipped = stack;
///         flipped[..count].reverse();
///         (count, flipped, 1)
///     })
/// };
/// let gaps = |stack: &[u8; 9]| stack.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) > 1).count();
/// let answer = IdaStar::new([3, 2, 1, 8, 7, 6, 5, 4, 9], flips, gaps).path(|stack| stack.is_sorted())?;
/// assert_eq!(answer.path().unwrap().moves(), [3, 8, 5, 8]);
/// # Ok::<(), shortest_moves::CostError>(())
/// ```
#[doc(alias("idastar", "iterative_deepening"))]
#[must_use]
pub struct IdaStar<'a, N, S, H> {
    start: N,
    successors: S,
    heuristic: H,
    budget: Budget<'a>,
}

impl<'a, N, S, I, E, H> IdaStar<'a, N, S, H>
where
    N: Clone + Eq + Hash,
    S: FnMut(&N) -> I,
    I: IntoIterator<Item = E>,
    E: Successor<N>,
    H: FnMut(&N) -> E::Cost,
{
    /// A search from `start`. It never returns to a state on its own path, so the closure need not avoid cycles.
    pub fn new(start: N, successors: S, heuristic: H) -> Self {
        Self { start, successors, heuristic, budget: Budget::new() }
    }

    /// Sets the search's limits and progress callback.
    pub fn budget(self, budget: Budget<'a>) -> Self {
        Self { budget, ..self }
    }

    /// A cheapest path to a goal. A stopped search gives a lower bound on the cost, and no path. If
    /// no goal can be reached, it tries every path before it says so. The budget's callback can stop it sooner.
    ///
    /// # Errors
    /// If a cost is negative or NaN, if no goal is reached before the costs overflow, or if the path shows that the
    /// heuristic overestimates.
    pub fn path(self, is_goal: impl FnMut(&N) -> bool) -> CostAnswer<N, E>
    where
        N: fmt::Debug,
    {
        self.search(&Aim::cheapest(), is_goal)
    }

    /// Some path to a goal, with no proof, as [`AStar::path_fast`](crate::AStar::path_fast) gives.
    ///
    /// # Errors
    /// If a cost is negative or NaN, or no goal is reached before the costs overflow.
    pub fn path_fast(self, is_goal: impl FnMut(&N) -> bool) -> CostAnswer<N, E> {
        self.search(&Aim::Fast, is_goal)
    }

    fn search(mut self, aim: &Aim<N>, mut is_goal: impl FnMut(&N) -> bool) -> CostAnswer<N, E> {
        let mut monitor = Monitor::new(std::mem::take(&mut self.budget));
        let mut search = DepthFirst::new(monitor.memory());
        let mut deepen = || {
            let mut limit = with_estimate(0, (self.heuristic)(&self.start))?;
            while let Some(cost) = limit {
                aim.raise_bound::<E::Cost>(&mut monitor, cost);
                match search.run(
                    (self.start.clone(), cost),
                    &mut self.successors,
                    &mut self.heuristic,
                    &mut is_goal,
                    &mut monitor,
                )? {
                    Iteration::Found(found) => {
                        let (costs, path) =
                            (search.costs(), search.take_path(E::Cost::from_key(found)));
                        if aim.is_suspect::<E::Cost>(found, cost, path.moves.len()) {
                            aim.check(&path.states, &costs, &mut self.heuristic)?;
                        }
                        return Ok(Some(path));
                    }
                    Iteration::Exceeded(next) => limit = next,
                }
            }
            // With paths left out, running out of states proves nothing.
            if search.has_overflowed { Err(CostError::Overflow) } else { Ok(None) }
        };
        match deepen() {
            Ok(path) => Ok(aim.answer(&monitor, path, None)),
            Err(CostError::Stopped(stop)) => Ok(aim.answer(&monitor, None, Some(stop))),
            Err(error) => Err(error),
        }
    }
}

impl<N: fmt::Debug, S, H> fmt::Debug for IdaStar<'_, N, S, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("IdaStar").field("start", &self.start).finish_non_exhaustive()
    }
}
