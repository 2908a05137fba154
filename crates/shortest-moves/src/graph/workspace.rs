use std::borrow::BorrowMut;
use std::fmt;

use super::Metric;
use super::closest::Ties;
use super::metric::sealed::Link;
use super::tree::Tree;
use crate::bfs::Layers;
use crate::costs::Frontier;

/// The memory of a search, kept from call to call. With it, a search can [`reuse`](crate::AStar::reuse) the
/// memory of the last one, or [`resume`](crate::AStar::resume) where the last frame's slice stopped.
///
/// It holds no closure, so it can be a field of your game's state while the closures borrow the map. `N` is the
/// state, `C` the cost, and `M` the move. A [`Bfs`](crate::Bfs) over states alone takes a `Workspace<N>`.
///
/// ```
/// use shortest_moves::{Answer, Budget, Dijkstra, Stop, Workspace};
///
/// let mut workspace: Workspace<u32, u32> = Workspace::new();
/// let goal = 500;
/// let mut frames = 0;
/// let path = loop {
///     frames += 1;
///     let search = Dijkstra::new(0, |&n| [(n + 1, 2)]).budget(Budget::new().states(100));
///     match search.resume(&mut workspace, goal).path(|&n| n == goal)? {
///         Answer::Stopped { cause: Stop::States, .. } => continue,
///         answer => break answer.into_path(),
///     }
/// };
/// assert_eq!((frames, path.unwrap().cost()), (5, 1000));
/// # Ok::<(), shortest_moves::CostError>(())
/// ```
#[derive(Clone)]
#[doc(alias("scratch", "cache", "incremental"))]
pub struct Workspace<N, C: Metric = (), M = ()> {
    pub(crate) tree: Tree<N, C::Node<M>>,
    pub(crate) layers: Layers<N, M>,
    pub(crate) frontier: Frontier<N, C, M>,
    pub(crate) goal: Option<usize>,
    pub(super) ties: Ties,
    /// Identifies the search that is held, if it can be resumed.
    pub(super) key: Option<u64>,
}

impl<N, C: Metric, M> Workspace<N, C, M> {
    /// An empty workspace, which has allocated nothing. It keeps what its largest search needed until it is dropped.
    pub fn new() -> Self {
        let (layers, frontier, ties) = Default::default();
        Self { tree: Tree::new(), layers, frontier, goal: None, ties, key: None }
    }

    pub(super) fn clear(&mut self) {
        self.tree.clear();
        self.layers.clear();
        self.frontier.clear();
        self.ties.clear();
        self.goal = None;
    }

    /// The key of the cost of the way to the state at `index`.
    #[inline]
    pub(super) fn cost(&self, index: usize) -> u64 {
        self.tree.links[index].cost().unwrap_or_else(|| self.layers.depth_of(index) as u64)
    }

    pub(super) fn path(&self, end: usize) -> C::Path<N, M>
    where
        N: Clone,
        M: Clone,
    {
        let states = self.tree.states_to(end);
        let mut moves = Vec::with_capacity(states.len() - 1);
        let clone_moves = || {
            let links = self.tree.ancestry(end).map(|index| &self.tree.links[index]);
            moves.extend(links.filter_map(|link| link.last_move().cloned()));
            moves.reverse();
            moves
        };
        C::assemble(states, clone_moves, self.cost(end))
    }
}

impl<N, C: Metric, M> Default for Workspace<N, C, M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<N, C: Metric, M> fmt::Debug for Workspace<N, C, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Workspace({} states)", self.tree.states.len())
    }
}

/// Where a search keeps its states: `()` for memory of its own, or a `&mut` [`Workspace`]. It cannot be
/// implemented elsewhere.
///
/// ```
/// use shortest_moves::{Bfs, Hashed, Storage, Workspace};
///
/// fn moves_to_nine(search: Bfs<'_, u8, fn(&u8) -> [u8; 1], Hashed, impl Storage<u8, (), ()>>) -> Option<usize> {
///     search.path(|&n| n == 9).path().map(|path| path.len() - 1)
/// }
///
/// let search = || Bfs::<_, fn(&u8) -> _>::new(0, |&n| [n + 1]);
/// assert_eq!(moves_to_nine(search()), moves_to_nine(search().reuse(&mut Workspace::new())));
/// ```
pub trait Storage<N, C: Metric, M>: sealed::Sealed {
    /// How the search's [`Distances`](crate::Distances) hold their workspace: owned or borrowed.
    type Held: BorrowMut<Workspace<N, C, M>>;

    #[doc(hidden)]
    fn hold(self) -> Self::Held;

    /// The path to the state at index `end`.
    #[doc(hidden)]
    fn take_path(workspace: &mut Workspace<N, C, M>, end: usize) -> C::Path<N, M>
    where
        N: Clone;
}

impl<N, C: Metric, M> Storage<N, C, M> for () {
    type Held = Workspace<N, C, M>;

    fn hold(self) -> Self::Held {
        Workspace::new()
    }

    /// The search is over, so its moves can be taken, and need not be `Clone`.
    fn take_path(workspace: &mut Workspace<N, C, M>, end: usize) -> C::Path<N, M>
    where
        N: Clone,
    {
        let (states, cost) = (workspace.tree.states_to(end), workspace.cost(end));
        let (tree, count) = (&mut workspace.tree, states.len() - 1);
        let take_moves = || {
            let (mut moves, mut index) = (Vec::with_capacity(count), end);
            while let Some(mv) = tree.links[index].take_move() {
                moves.push(mv);
                index = tree.links[index].parent();
            }
            moves.reverse();
            moves
        };
        C::assemble(states, take_moves, cost)
    }
}

impl<N, C: Metric, M: Clone> Storage<N, C, M> for &mut Workspace<N, C, M> {
    type Held = Self;

    fn hold(self) -> Self {
        self
    }

    fn take_path(workspace: &mut Workspace<N, C, M>, end: usize) -> C::Path<N, M>
    where
        N: Clone,
    {
        workspace.path(end)
    }
}

mod sealed {
    use super::{Metric, Workspace};

    #[doc(hidden)]
    pub trait Sealed {}

    impl Sealed for () {}
    impl<N, C: Metric, M> Sealed for &mut Workspace<N, C, M> {}
}
