use super::{Cost, CostError, Successor};
use crate::Answer;

/// The result of a search with states `N`, whose successor function gives items `E`.
pub type CostAnswer<N, E> =
    Result<Answer<CostPath<N, <E as Successor<N>>::Cost, <E as Successor<N>>::Move>>, CostError>;

/// A path with its cost, and with its moves if the successor function names them.
///
/// ```
/// use shortest_moves::Dijkstra;
///
/// let answer = Dijkstra::new(0, |&n| [('+', n + 1, 2), ('>', n + 3, 5)]).path(|&n| n == 3)?;
/// let path = answer.into_path().unwrap();
/// assert_eq!((path.states(), path.moves(), path.cost()), (&[0, 3][..], &['>'][..], 5));
/// # Ok::<(), shortest_moves::CostError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CostPath<N, C, M = ()> {
    pub(crate) states: Vec<N>,
    pub(crate) moves: Vec<M>,
    pub(crate) cost: C,
}

impl<N, C: Cost, M> CostPath<N, C, M> {
    /// The start first, and the goal last.
    pub fn states(&self) -> &[N] {
        &self.states
    }

    /// One fewer than the states. Each leads from the state with its index to the next.
    pub fn moves(&self) -> &[M] {
        &self.moves
    }

    /// The sum of the moves' costs.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// The states, the moves and the cost.
    pub fn into_parts(self) -> (Vec<N>, Vec<M>, C) {
        (self.states, self.moves, self.cost)
    }
}
