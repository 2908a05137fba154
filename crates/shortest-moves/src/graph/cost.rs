use std::fmt::Debug;

use crate::Stop;

/// The cost of a move: any integer type of up to 64 bits, `f32` or `f64`. It cannot be implemented elsewhere.
///
/// A path's cost is added up in this type, from its start. A move whose cost is infinite cannot be made.
///
/// ```
/// use shortest_moves::{CostError, Dijkstra};
///
/// let count_to = |goal| Dijkstra::new(0, |&n| [(n + 1, 100u8)]).path(move |&n| n == goal);
/// assert_eq!(count_to(2)?.path().map(|path| path.cost()), Some(200));
/// assert_eq!(count_to(3), Err(CostError::Overflow));
/// # Ok::<(), CostError>(())
/// ```
pub trait Cost: Copy + PartialOrd + Debug + sealed::Number {}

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

pub(crate) mod sealed {
    use super::CostError;

    /// The searches keep each cost as a *key*: a `u64` that sorts as the costs do, and is 0 for no cost.
    #[doc(hidden)]
    pub trait Number: Sized {
        /// How far rounding may move the key of an estimate, beyond what adding up the moves does. 0 for integers.
        const ROUNDING: u64;
        /// The key of infinity, if the type has one.
        const INFINITY: Option<u64>;

        /// `None` if the cost is negative.
        fn key(self) -> Result<Option<u64>, CostError>;

        /// Sorts as the number does, even if that is negative.
        fn signed_key(self) -> Result<i128, CostError>;

        fn from_key(key: u64) -> Self;

        /// `None` if the sum overflows or is infinite.
        fn sum(first: u64, second: u64) -> Option<u64>;

        fn difference(greater: u64, less: u64) -> Self;

        fn rounded_down(key: u64) -> usize;
    }

    #[doc(hidden)]
    pub trait Tuple {}

    impl<N, C> Tuple for (N, C) {}
    impl<M, N, C> Tuple for (M, N, C) {}
}

macro_rules! integer_costs {
    ($($integer:ty),*) => {$(
        impl Cost for $integer {}

        impl sealed::Number for $integer {
            const ROUNDING: u64 = 0;
            const INFINITY: Option<u64> = None;

            #[inline]
            fn key(self) -> Result<Option<u64>, CostError> {
                Ok(u64::try_from(self).ok())
            }

            #[inline]
            fn signed_key(self) -> Result<i128, CostError> {
                Ok(self as i128)
            }

            #[inline]
            fn from_key(key: u64) -> Self {
                key as Self
            }

            #[inline]
            fn sum(first: u64, second: u64) -> Option<u64> {
                first.checked_add(second).filter(|&sum| sum <= Self::MAX as u64)
            }

            fn difference(greater: u64, less: u64) -> Self {
                (greater - less) as Self
            }

            fn rounded_down(key: u64) -> usize {
                usize::try_from(key).unwrap_or(usize::MAX)
            }
        }
    )*};
}

integer_costs!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

/// The bits of a float that is not negative sort as its value does.
macro_rules! float_costs {
    ($($float:ty: $rounding:expr),*) => {$(
        impl Cost for $float {}

        impl sealed::Number for $float {
            const ROUNDING: u64 = $rounding;
            const INFINITY: Option<u64> = Some(<$float>::INFINITY.to_bits() as u64);

            #[inline]
            fn key(self) -> Result<Option<u64>, CostError> {
                if self >= 0.0 {
                    // -0.0 has its sign bit set.
                    Ok(Some(self.abs().to_bits().into()))
                } else if self.is_nan() {
                    Err(CostError::NotANumber)
                } else {
                    Ok(None)
                }
            }

            #[inline]
            fn signed_key(self) -> Result<i128, CostError> {
                let size = i128::from(self.abs().to_bits());
                Ok(if self.key()?.is_some() { size } else { -size })
            }

            #[inline]
            fn from_key(key: u64) -> Self {
                Self::from_bits(key as _)
            }

            #[inline]
            fn sum(first: u64, second: u64) -> Option<u64> {
                let sum = Self::from_key(first) + Self::from_key(second);
                (sum < Self::INFINITY).then_some(sum.to_bits().into())
            }

            fn difference(greater: u64, less: u64) -> Self {
                Self::from_key(greater) - Self::from_key(less)
            }

            fn rounded_down(key: u64) -> usize {
                Self::from_key(key) as usize
            }
        }
    )*};
}

// A heuristic often subtracts two large coordinates, which loses digits. So `f32` gets about a thousandth of the
// path's cost, and `f64` a few parts in a billion.
float_costs!(f32: 1 << 13, f64: 1 << 24);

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
    /// A search does not look for moves with a negative cost beyond its answer.
    #[error("the cost of a move, or a limit on the cost, is negative")]
    Negative,
    /// NaN has no place in the order of costs, so no answer that used it could be trusted.
    #[error("the cost of a move, an estimate or a limit is NaN")]
    NotANumber,
    /// The search has no answer yet. [`Answer::Stopped`](crate::Answer::Stopped) stands for this where there is an `Answer`.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The path that was found shows that the heuristic is not admissible, so a cheaper path may exist.
    #[error(
        "the heuristic gives {estimate} for the state {state:.500}, but a goal is reached from there at a cost of {cost}; \
         make it never overestimate, or ask for an unproved path with path_fast"
    )]
    #[non_exhaustive]
    Overestimate {
        /// The state, as `Debug` writes it.
        state: String,
        /// What the heuristic gives for it, written likewise.
        estimate: String,
        /// What the rest of the path costs from there.
        cost: String,
    },
}

/// The key of a move's cost, or `None` if it is infinite.
#[inline]
pub(crate) fn move_key<C: Cost>(cost: C) -> Result<Option<u64>, CostError> {
    match cost.key()? {
        Some(key) => Ok(Some(key).filter(|&key| C::INFINITY != Some(key))),
        None => Err(CostError::Negative),
    }
}

/// An estimate below 0 counts as 0.
#[inline]
pub(crate) fn estimate_key<C: Cost>(estimate: C) -> Result<u64, CostError> {
    Ok(estimate.key()?.unwrap_or(0))
}

/// The least that a path can cost in all, unless that overflows. An infinite estimate puts a state last.
#[inline]
pub(crate) fn with_estimate<C: Cost>(so_far: u64, estimate: C) -> Result<Option<u64>, CostError> {
    Ok(C::sum(so_far, estimate_key(estimate)?).or(C::INFINITY))
}
