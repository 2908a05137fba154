use super::{Cost, CostPath};

/// How a search measures a path. It is `()` for a [`Bfs`](crate::Bfs) over states alone, which only counts
/// moves, and otherwise the type of the [`Cost`]. It cannot be implemented elsewhere.
///
/// ```
/// use shortest_moves::{Bfs, Dijkstra, Distances, Hashed};
///
/// let counted: Distances<u8, Hashed, ()> = Bfs::new(0, |&n| [n + 1]).distances_within(3)?;
/// let costed: Distances<u8, Hashed, f32> = Dijkstra::new(0, |&n| [(n + 1, 0.5)]).distances_within(3.0)?;
/// assert_eq!((counted.get(&2), costed.get(&2)), (Some(2), Some(1.0)));
/// # Ok::<(), shortest_moves::CostError>(())
/// ```
pub trait Metric: Sized + sealed::Sealed {
    /// A number of moves, or a cost.
    type Distance: Copy;
    /// The states in a `Vec`, or a [`CostPath`].
    type Path<N, M>;
    #[doc(hidden)]
    type Node<M>: sealed::Link<M>;

    #[doc(hidden)]
    fn distance(key: u64) -> Self::Distance;

    #[doc(hidden)]
    fn assemble<N, M>(states: Vec<N>, moves: impl FnOnce() -> Vec<M>, key: u64)
    -> Self::Path<N, M>;
}

impl Metric for () {
    type Distance = usize;
    type Path<N, M> = Vec<N>;
    type Node<M> = u32;

    fn distance(key: u64) -> usize {
        key as usize
    }

    fn assemble<N, M>(states: Vec<N>, _: impl FnOnce() -> Vec<M>, _: u64) -> Vec<N> {
        states
    }
}

impl<C: Cost> Metric for C {
    type Distance = C;
    type Path<N, M> = CostPath<N, C, M>;
    type Node<M> = sealed::Node<M>;

    fn distance(key: u64) -> C {
        C::from_key(key)
    }

    fn assemble<N, M>(
        states: Vec<N>,
        moves: impl FnOnce() -> Vec<M>,
        key: u64,
    ) -> CostPath<N, C, M> {
        CostPath { states, moves: moves(), cost: C::from_key(key) }
    }
}

pub(crate) mod sealed {
    #[doc(hidden)]
    pub trait Sealed {}

    impl Sealed for () {}
    impl<C: super::Cost> Sealed for C {}

    /// What a search tree keeps beside each state.
    #[doc(hidden)]
    pub trait Link<M> {
        /// A link whose cost is final. A start has no last move.
        fn settled(parent: u32, cost: u64, last_move: Option<M>) -> Self;

        fn parent(&self) -> usize;

        /// `None` if the cost is not kept, since it is the state's depth.
        fn cost(&self) -> Option<u64> {
            None
        }

        fn is_open(&self) -> bool {
            false
        }

        fn last_move(&self) -> Option<&M> {
            None
        }

        fn take_move(&mut self) -> Option<M> {
            None
        }
    }

    /// The parent's index alone, which lets a large breadth-first search fit the memory.
    impl<M> Link<M> for u32 {
        #[inline]
        fn settled(parent: u32, _: u64, _: Option<M>) -> Self {
            parent
        }

        #[inline]
        fn parent(&self) -> usize {
            *self as usize
        }
    }

    /// The cheapest known way to a state.
    #[doc(hidden)]
    #[derive(Clone, Debug)]
    pub struct Node<M> {
        pub(crate) cost: u64,
        pub(crate) parent: u32,
        /// Whether the state has yet to be expanded at this cost.
        pub(crate) is_open: bool,
        pub(crate) last_move: Option<M>,
    }

    impl<M> Link<M> for Node<M> {
        #[inline]
        fn settled(parent: u32, cost: u64, last_move: Option<M>) -> Self {
            Self { cost, parent, is_open: false, last_move }
        }

        #[inline]
        fn parent(&self) -> usize {
            self.parent as usize
        }

        #[inline]
        fn cost(&self) -> Option<u64> {
            Some(self.cost)
        }

        #[inline]
        fn is_open(&self) -> bool {
            self.is_open
        }

        fn last_move(&self) -> Option<&M> {
            self.last_move.as_ref()
        }

        fn take_move(&mut self) -> Option<M> {
            self.last_move.take()
        }
    }
}
