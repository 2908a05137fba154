use std::fmt;

use super::best_first::BestFirst;
use super::proof::Aim;
use crate::graph::setup::{Setup, builder_methods};
use crate::{Closest, Cost, CostAnswer, CostError, CostPath, Hashed, Storage, Successor, Visited};

/// A*: [`Dijkstra`](crate::Dijkstra)'s algorithm, led towards the goal by a heuristic.
///
/// A proof needs an **admissible** heuristic, which is never more than the cheapest cost from its state to a
/// goal, and so is 0 at a goal. [`path`](Self::path) checks that along the path that it finds, though it cannot
/// check the states that it passed over. [`path_fast`](Self::path_fast) takes any heuristic.
///
/// If the heuristic is also *consistent*, so that no move lowers it by more than the move costs, no state is
/// expanded twice. A large search works a few states ahead, so the closure may still be called twice for a state.
///
/// To rule out a dead end, leave it out of the successors. A huge estimate for it would be an overflow.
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
pub struct AStar<'a, N, S, H, V = Hashed, W = ()> {
    setup: Setup<'a, N, V, W>,
    successors: S,
    heuristic: H,
}

builder_methods!(AStar { successors: S, heuristic: H });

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
        Self { setup: Setup::new(start), successors, heuristic }
    }
}

impl<N: Clone, C, M, S, I, E, H, V, W> AStar<'_, N, S, H, V, W>
where
    S: FnMut(&N) -> I,
    I: IntoIterator<Item = E>,
    E: Successor<N, Cost = C, Move = M>,
    C: Cost,
    H: FnMut(&N) -> C,
    V: Visited<N>,
    W: Storage<N, C, M>,
{
    /// A cheapest path to a goal. A stopped search gives a lower bound on the cost, and no path.
    ///
    /// # Errors
    /// If a cost is negative or NaN, if no goal is reached before the costs overflow, or if the path shows that the
    /// heuristic overestimates.
    pub fn path(self, is_goal: impl FnMut(&N) -> bool) -> CostAnswer<N, E>
    where
        N: fmt::Debug,
    {
        let Self { setup, successors, heuristic } = self;
        BestFirst { aim: Aim::cheapest(), successors, heuristic, is_goal, limit: None }.path(setup)
    }

    /// A cheapest path to a goal. If there is none, or the budget stops the search, the path leads to the cheapest of
    /// the reached states with the least heuristic. See [`Closest`] for an example.
    ///
    /// # Errors
    /// As for [`path`](Self::path), and if not even the start fits the memory.
    pub fn path_or_closest(
        self,
        is_goal: impl FnMut(&N) -> bool,
    ) -> Result<Closest<CostPath<N, C, M>>, CostError>
    where
        N: fmt::Debug,
    {
        let Self { setup, successors, heuristic } = self;
        let search =
            BestFirst { aim: Aim::cheapest(), successors, heuristic, is_goal, limit: None };
        search.path_or_closest(setup, |heuristic, state| heuristic(state))
    }

    /// Some path to a goal, with no proof that it is cheapest, so the heuristic may overestimate. The answer
    /// is [`Stopped`](crate::Answer::Stopped) with [`NoProofAsked`](crate::Stop::NoProofAsked) and a lower bound of 0.
    ///
    /// Multiply a consistent heuristic by w, and this is weighted A*: it usually expands far fewer
    /// states, and its path costs at most w times the cheapest.
    ///
    /// ```
    /// use shortest_moves::AStar;
    ///
    /// // The Manhattan distance overestimates where a step can be diagonal.
    /// let steps = |&(x, y): &(i32, i32)| [(x - 1, y), (x, y - 1), (x - 1, y - 1)].map(|to| (to, 1));
    /// let search = || AStar::new((5, 3), steps, |&(x, y)| x.abs() + y.abs());
    /// assert!(search().path(|&at| at == (0, 0)).is_err());
    ///
    /// let answer = search().path_fast(|&at| at == (0, 0))?;
    /// assert_eq!((answer.is_proved(), answer.path().unwrap().cost()), (false, 5));
    /// # Ok::<(), shortest_moves::CostError>(())
    /// ```
    ///
    /// # Errors
    /// If a cost is negative or NaN, or no goal is reached before the costs overflow.
    #[doc(alias("weighted", "greedy", "inadmissible"))]
    pub fn path_fast(self, is_goal: impl FnMut(&N) -> bool) -> CostAnswer<N, E> {
        let Self { setup, successors, heuristic } = self;
        BestFirst { aim: Aim::Fast, successors, heuristic, is_goal, limit: None }.path(setup)
    }
}
