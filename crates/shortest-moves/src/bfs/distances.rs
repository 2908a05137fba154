use std::fmt;

use super::tree::Tree;
use super::{Hashed, Visited};
use crate::Stop;

/// The states that a search has reached, with the fewest moves to each.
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
pub struct Distances<N, V = Hashed> {
    pub(super) tree: Tree<N, V>,
    pub(super) stop: Option<Stop>,
}

impl<N, V: Visited<N>> Distances<N, V> {
    /// The fewest moves to `state`, if it was reached.
    pub fn get(&self, state: &N) -> Option<usize> {
        self.tree.find(state).map(|index| self.tree.depth_of(index))
    }

    /// The states of a shortest path to `state`, the start first, if it was reached.
    pub fn path_to(&self, state: &N) -> Option<Vec<N>>
    where
        N: Clone,
    {
        self.tree.find(state).map(|index| self.tree.path_to(index))
    }
}

impl<N, V> Distances<N, V> {
    /// Every state reached, the nearest first.
    pub fn states(&self) -> &[N] {
        &self.tree.states
    }

    /// Every state reached and its distance, the nearest first.
    pub fn iter(&self) -> impl Iterator<Item = (&N, usize)> {
        let layers = self.layers().enumerate();
        layers.flat_map(|(distance, layer)| layer.iter().map(move |state| (state, distance)))
    }

    /// The states at distance 0, then those at distance 1, and so on.
    pub fn layers(&self) -> impl Iterator<Item = &[N]> {
        let layers = (0..=self.tree.depth()).map(|depth| &self.tree.states[self.tree.layer(depth)]);
        layers.filter(|layer| !layer.is_empty())
    }

    /// How many states lie at each distance.
    pub fn layer_sizes(&self) -> Vec<usize> {
        self.layers().map(<[N]>::len).collect()
    }

    /// What stopped [`distances_until_stopped`](crate::Bfs::distances_until_stopped), if anything did.
    /// The distances are then still right, but the last layer may lack states, and later layers are missing.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }
}

impl<N: fmt::Debug, V> fmt::Debug for Distances<N, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
