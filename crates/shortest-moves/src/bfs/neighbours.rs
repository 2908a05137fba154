/// The successor function of a [`Bfs`](crate::Bfs): a closure that gives states, or one that
/// [`Bfs::with_moves`](crate::Bfs::with_moves) has wrapped. It cannot be implemented elsewhere.
///
/// ```
/// use shortest_moves::{Bfs, Neighbours};
///
/// fn count(search: Bfs<'_, u8, impl Neighbours<u8>>) -> usize {
///     search.distances_until_stopped().iter().count()
/// }
///
/// assert_eq!(count(Bfs::new(9, |&n| [n / 2])), count(Bfs::with_moves(9, |&n| [("halve", n / 2)])));
/// ```
pub trait Neighbours<N>: sealed::Sealed<N> {
    /// `()` for states alone, or `usize`, which makes each path a [`CostPath`](crate::CostPath).
    type Metric: crate::Metric;
    /// `()` for states alone.
    type Move;
    #[doc(hidden)]
    type List: Iterator;

    #[doc(hidden)]
    fn list(&mut self, state: &N) -> Self::List;

    #[doc(hidden)]
    fn split(successor: <Self::List as Iterator>::Item) -> (Self::Move, N);
}

impl<N, I: IntoIterator<Item = N>, F: FnMut(&N) -> I> Neighbours<N> for F {
    type Metric = ();
    type Move = ();
    type List = I::IntoIter;

    #[inline]
    fn list(&mut self, state: &N) -> I::IntoIter {
        self(state).into_iter()
    }

    #[inline]
    fn split(state: N) -> ((), N) {
        ((), state)
    }
}

/// A successor function that gives `(move, state)`. See [`Bfs::with_moves`](crate::Bfs::with_moves).
pub struct WithMoves<F>(pub(super) F);

impl<N, M, I: IntoIterator<Item = (M, N)>, F: FnMut(&N) -> I> Neighbours<N> for WithMoves<F> {
    type Metric = usize;
    type Move = M;
    type List = I::IntoIter;

    #[inline]
    fn list(&mut self, state: &N) -> I::IntoIter {
        (self.0)(state).into_iter()
    }

    #[inline]
    fn split(successor: (M, N)) -> (M, N) {
        successor
    }
}

impl<F> std::fmt::Debug for WithMoves<F> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("WithMoves").finish_non_exhaustive()
    }
}

mod sealed {
    #[doc(hidden)]
    pub trait Sealed<N> {}

    impl<N, I, F: FnMut(&N) -> I> Sealed<N> for F {}
    impl<N, F> Sealed<N> for super::WithMoves<F> {}
}
