use std::borrow::Borrow;
use std::fmt;
use std::marker::PhantomData;

use super::metric::sealed::Link;
use super::{Hashed, Metric, Visited, Workspace};
use crate::Stop;

/// The states that a search has reached, with the fewest moves or the least cost to each.
///
/// `V` is the [`Visited`] set, `C` the [`Metric`], and `M` the move. `W` is a borrowed [`Workspace`] if the search had one.
///
/// ```
/// use shortest_moves::Bfs;
///
/// let distances = Bfs::new(0, |&n| [(n + 1) % 10, (n + 9) % 10]).distances()?;
/// assert_eq!(distances.layer_sizes(), [1, 2, 2, 2, 2, 1]);
/// assert_eq!(distances.path_to(&7), Some(vec![0, 9, 8, 7]));
/// # Ok::<(), shortest_moves::Stop>(())
/// ```
#[derive(Clone)]
#[doc(alias("flow_field", "dijkstra_map", "movement_range"))]
pub struct Distances<N, V = Hashed, C: Metric = (), M = (), W = Workspace<N, C, M>> {
    pub(super) held: W,
    pub(super) visited: V,
    pub(super) stop: Option<Stop>,
    pub(super) types: PhantomData<Workspace<N, C, M>>,
}

impl<N, V: Visited<N>, C: Metric, M, W: Borrow<Workspace<N, C, M>>> Distances<N, V, C, M, W> {
    /// The distance of `state`, if it was reached.
    pub fn get(&self, state: &N) -> Option<C::Distance> {
        self.find(state).map(|index| C::distance(self.workspace().cost(index)))
    }

    /// A shortest path to `state`, the start first, if it was reached.
    pub fn path_to(&self, state: &N) -> Option<C::Path<N, M>>
    where
        N: Clone,
        M: Clone,
    {
        self.find(state).map(|index| self.workspace().path(index))
    }

    /// The state before `state` on its path. `None` at a start, or if `state` was not reached.
    ///
    /// This makes a *flow field*: search backwards from the goals, and this is every unit's next step.
    ///
    /// ```
    /// use shortest_moves::Bfs;
    ///
    /// let ring = |&n: &u8| [(n + 1) % 12, (n + 11) % 12];
    /// let exits = Bfs::new(0, ring).also_from(&[5]).distances()?;
    /// assert_eq!([2, 3, 5].map(|unit| exits.towards_start(&unit)), [Some(&1), Some(&4), None]);
    /// # Ok::<(), shortest_moves::Stop>(())
    /// ```
    #[doc(alias("parent", "next_step"))]
    pub fn towards_start(&self, state: &N) -> Option<&N> {
        let tree = &self.workspace().tree;
        Some(&tree.states[tree.parent(self.find(state)?)?])
    }

    /// The cost of an open state may still fall, so it counts as not reached.
    fn find(&self, state: &N) -> Option<usize> {
        let tree = &self.workspace().tree;
        tree.find(&self.visited, state).filter(|&index| !tree.links[index].is_open())
    }
}

impl<N, V, C: Metric, M, W: Borrow<Workspace<N, C, M>>> Distances<N, V, C, M, W> {
    pub(crate) fn workspace(&self) -> &Workspace<N, C, M> {
        self.held.borrow()
    }

    /// Every state reached and its distance, the nearest first.
    pub fn iter(&self) -> impl Iterator<Item = (&N, C::Distance)> {
        let Workspace { tree, layers, frontier, .. } = self.workspace();
        // Only one of the two kinds of search has run.
        let by_depth = layers
            .iter(tree.states.len())
            .zip(0..)
            .flat_map(|(layer, depth)| layer.map(move |index| (index, depth)));
        let by_cost = frontier
            .settled
            .iter()
            .map(|&index| (index as usize, self.workspace().cost(index as usize)));
        by_depth.chain(by_cost).map(|(index, key)| (&tree.states[index], C::distance(key)))
    }

    /// What stopped `distances_until_stopped`, if anything did. The distances are then still right, but the
    /// furthest states are missing.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    pub(crate) fn unless_stopped(self) -> Result<Self, Stop> {
        self.stop.map_or(Ok(self), Err)
    }
}

impl<N, V, W: Borrow<Workspace<N>>> Distances<N, V, (), (), W> {
    /// Every state reached, the nearest first.
    pub fn states(&self) -> &[N] {
        &self.workspace().tree.states
    }

    /// The states at distance 0, then those at distance 1, and so on.
    pub fn layers(&self) -> impl Iterator<Item = &[N]> {
        let layers = self.workspace().layers.iter(self.states().len());
        layers.filter(|layer| !layer.is_empty()).map(|layer| &self.states()[layer])
    }

    /// How many states lie at each distance.
    pub fn layer_sizes(&self) -> Vec<usize> {
        self.layers().map(<[N]>::len).collect()
    }
}

impl<N: fmt::Debug, V, C, M, W> fmt::Debug for Distances<N, V, C, M, W>
where
    C: Metric<Distance: fmt::Debug>,
    W: Borrow<Workspace<N, C, M>>,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
