use std::fmt::Debug;

/// The cost of a move: any integer type of up to 64 bits. It cannot be implemented elsewhere.
/// Scale and round fractional costs, such as 100 for a step and 141 for a diagonal one.
///
/// ```
/// use shortest_moves::{CostError, Dijkstra};
///
/// let count_to = |goal| Dijkstra::new(0, |&n| [(n + 1, 100u8)]).path(move |&n| n == goal);
/// assert_eq!(count_to(2)?.path().map(|path| path.cost()), Some(200));
/// assert_eq!(count_to(3), Err(CostError::Overflow));
/// # Ok::<(), CostError>(())
/// ```
pub trait Cost: Copy + Ord + Debug + sealed::Integer {}

/// What a successor function gives for each move: `(state, cost)`, or `(move, state, cost)` if the
/// path is to carry its moves. It cannot be implemented elsewhere.
///
/// ```
/// use shortest_moves::Dijkstra;
///
/// let answer = Dijkstra::new(1, |&n| [("add", n + 1, 2), ("double", 2 * n, 3)]).path(|&n| n == 9)?;
/// assert_eq!(answer.path().unwrap().moves(), ["add", "double", "double", "add"]);
/// # Ok::<(), shortest_moves::CostError>(())
/// ```
pub trait Successor<N>: sealed::Tuple {
    /// `()` for a pair.
    type Move;
    /// The type of the cost.
    type Cost: Cost;

    /// The move, the state that it leads to, and its cost.
    fn into_parts(self) -> (Self::Move, N, Self::Cost);
}

impl<N, C: Cost> Successor<N> for (N, C) {
    type Move = ();
    type Cost = C;

    #[inline]
    fn into_parts(self) -> ((), N, C) {
        ((), self.0, self.1)
    }
}

impl<M, N, C: Cost> Successor<N> for (M, N, C) {
    type Move = M;
    type Cost = C;

    #[inline]
    fn into_parts(self) -> Self {
        self
    }
}

pub(super) mod sealed {
    /// The searches add costs as `u64`.
    #[doc(hidden)]
    pub trait Integer: Sized {
        const GREATEST: u64;

        /// `None` if it is negative.
        fn widen(self) -> Option<u64>;

        fn narrow(cost: u64) -> Self;
    }

    #[doc(hidden)]
    pub trait Tuple {}

    impl<N, C> Tuple for (N, C) {}
    impl<M, N, C> Tuple for (M, N, C) {}
}

macro_rules! costs {
    ($($integer:ty),*) => {$(
        impl Cost for $integer {}

        impl sealed::Integer for $integer {
            const GREATEST: u64 = Self::MAX as u64;

            #[inline]
            fn widen(self) -> Option<u64> {
                u64::try_from(self).ok()
            }

            #[inline]
            fn narrow(cost: u64) -> Self {
                cost as Self
            }
        }
    )*};
}

costs!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

/// Why a search with costs has no answer.
///
/// ```
/// use shortest_moves::{CostError, Dijkstra};
///
/// let downhill = Dijkstra::new(0, |&n| [(n + 1, -1)]);
/// assert_eq!(downhill.path(|&n| n == 5), Err(CostError::Negative));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum CostError {
    /// A search leaves out the paths whose cost overflows, and gives this error only if no other path reaches
    /// a goal. It cannot then answer `Unreachable`, since a path that was left out might lead to one.
    #[error("the cost of a path, or that plus the heuristic, overflows its type; use a wider one")]
    Overflow,
    /// The search has met a move with a negative cost. It does not look for such moves beyond the answer.
    #[error("a move has a negative cost")]
    Negative,
    /// The path that was found shows that the heuristic is not admissible, so a cheaper path may exist.
    #[error(
        "the heuristic gives {estimate} for the state {state:.500}, but a goal is reached from there at a cost of {cost}; \
         make it never overestimate, or ask for an unproved path with path_fast"
    )]
    #[non_exhaustive]
    Overestimate {
        /// The state, as `Debug` writes it.
        state: String,
        /// What the heuristic gives for it.
        estimate: u64,
        /// What the rest of the path costs from there.
        cost: u64,
    },
}

/// The cost of a path after one more move, unless that overflows.
#[inline]
pub(super) fn after_move<C: Cost>(so_far: u64, cost: C) -> Result<Option<u64>, CostError> {
    Ok(add::<C>(so_far, cost.widen().ok_or(CostError::Negative)?))
}

/// The least that a path can cost in all, unless that overflows. An estimate below 0 counts as 0.
#[inline]
pub(super) fn with_estimate<C: Cost>(so_far: u64, estimate: C) -> Option<u64> {
    add::<C>(so_far, estimate.widen().unwrap_or(0))
}

#[inline]
fn add<C: Cost>(first: u64, second: u64) -> Option<u64> {
    first.checked_add(second).filter(|&sum| sum <= C::GREATEST)
}
