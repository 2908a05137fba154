use super::best_first::BestFirst;
use super::proof::Aim;
use crate::graph::cost::move_key;
use crate::graph::setup::{Setup, builder_methods};
use crate::{
    Closest, Cost, CostAnswer, CostError, CostPath, Distances, Hashed, Storage, Successor, Visited,
};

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
pub struct Dijkstra<'a, N, S, V = Hashed, W = ()> {
    setup: Setup<'a, N, V, W>,
    successors: S,
}

builder_methods!(Dijkstra { successors: S });

impl<N, S, I> Dijkstra<'_, N, S>
where
    S: FnMut(&N) -> I,
    I: IntoIterator<Item: Successor<N>>,
{
    /// A search from `start`. States must be `Eq + Hash`, unless they are
    /// [`numbered`](Self::numbered).
    pub fn new(start: N, successors: S) -> Self {
        Self { setup: Setup::new(start), successors }
    }
}

impl<N, C, M, S, I, E, V, W> Dijkstra<'_, N, S, V, W>
where
    S: FnMut(&N) -> I,
    I: IntoIterator<Item = E>,
    E: Successor<N, Cost = C, Move = M>,
    C: Cost,
    V: Visited<N>,
    W: Storage<N, C, M>,
{
    /// A cheapest path to a goal. A stopped search gives a lower bound on the cost, and no path.
    ///
    /// # Errors
    /// If a cost is negative or NaN, or no goal is reached before the costs overflow.
    pub fn path(self, is_goal: impl FnMut(&N) -> bool) -> CostAnswer<N, E>
    where
        N: Clone,
    {
        unguided(Aim::Unguided, self.successors, is_goal, None).path(self.setup)
    }

    /// A cheapest path to a goal. If there is none, or the budget stops the search, the path leads to the cheapest of
    /// the reached states with the least `estimate` of the way to a goal. The estimate does not guide the search.
    ///
    /// # Errors
    /// As for [`path`](Self::path), and if an estimate is NaN or not even the start fits the memory.
    pub fn path_or_closest<D: Cost>(
        self,
        is_goal: impl FnMut(&N) -> bool,
        mut estimate: impl FnMut(&N) -> D,
    ) -> Result<Closest<CostPath<N, C, M>>, CostError>
    where
        N: Clone,
    {
        unguided(Aim::Unguided, self.successors, is_goal, None)
            .path_or_closest(self.setup, |_, state| estimate(state))
    }

    /// Every state that can be reached, with its least cost.
    ///
    /// # Errors
    /// If a cost is negative or NaN, if the least cost of a state overflows, or if the budget stops the search.
    #[doc(alias = "dijkstra_all")]
    pub fn distances(self) -> Result<Distances<N, V, C, M, W::Held>, CostError> {
        Ok(self.distances_until_stopped()?.unless_stopped()?)
    }

    /// Every state that can be reached for at most `cost`, with its least cost.
    ///
    /// ```
    /// use shortest_moves::Dijkstra;
    ///
    /// // Walking costs 2, and the ferry from 1 to 9 costs 7.
    /// let moves = |&n: &u32| [(n + 1, 2)].into_iter().chain((n == 1).then_some((9, 7)));
    /// let range = Dijkstra::new(0, moves).distances_within(10)?;
    /// assert_eq!([5, 6, 9].map(|n| range.get(&n)), [Some(10), None, Some(9)]);
    /// assert_eq!(range.path_to(&9).unwrap().states(), [0, 1, 9]);
    /// # Ok::<(), shortest_moves::CostError>(())
    /// ```
    ///
    /// # Errors
    /// If `cost` or the cost of a move is negative or NaN, or if the budget stops the search.
    #[doc(alias("dijkstra_reach", "movement_range", "field_of_movement"))]
    pub fn distances_within(self, cost: C) -> Result<Distances<N, V, C, M, W::Held>, CostError> {
        let search = unguided(Aim::Distances, self.successors, |_| false, move_key(cost)?);
        Ok(search.distances(self.setup)?.unless_stopped()?)
    }

    /// As many states as the budget allows, the cheapest first, with their least costs.
    /// [`Distances::stop`] tells whether any are missing.
    ///
    /// # Errors
    /// If a cost is negative or NaN, or the least cost of a state overflows.
    pub fn distances_until_stopped(self) -> Result<Distances<N, V, C, M, W::Held>, CostError> {
        unguided(Aim::Distances, self.successors, |_| false, None).distances(self.setup)
    }
}

fn unguided<N, C: Cost, S, G: FnMut(&N) -> bool>(
    aim: Aim<N>,
    successors: S,
    is_goal: G,
    limit: Option<u64>,
) -> BestFirst<N, S, impl FnMut(&N) -> C, G> {
    BestFirst { aim, successors, heuristic: |_: &N| C::from_key(0), is_goal, limit }
}
