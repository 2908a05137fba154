use std::borrow::Borrow;
use std::fmt;

use crate::memory::try_filled;
use crate::{Distances, Stop, Workspace};

/// A pattern database: the distances of a simpler puzzle in a byte each, as a heuristic for
/// [`AStar`](crate::AStar) or [`IdaStar`](crate::IdaStar).
///
/// To get the simpler puzzle, forget part of the state, so that every real move is still a move or changes
/// nothing. Then search it backwards from its goal. Its distances are admissible if no real move costs less than 1.
///
/// ```
/// use shortest_moves::{Bfs, IdaStar};
///
/// // Turn one of three dials at a time to 0. The simpler puzzle has one dial.
/// let dial = Bfs::new(0, |&n: &usize| [(n + 1) % 10, (n + 9) % 10]).distances()?;
/// let database = dial.to_pattern_database(|&n| n)?;
/// let turns = |&dials: &[usize; 3]| {
///     (0..6).map(move |turn| {
///         let mut dials = dials;
///         dials[turn / 2] = (dials[turn / 2] + [1, 9][turn % 2]) % 10;
///         (dials, 1)
///     })
/// };
/// // No move turns two dials, so their distances add up.
/// let heuristic = |dials: &[usize; 3]| dials.iter().map(|&n| database.get(n)).sum();
/// let answer = IdaStar::new([5, 8, 3], turns, heuristic).path(|&dials| dials == [0; 3])?;
/// assert_eq!(answer.path().unwrap().cost(), 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct PatternDatabase {
    distances: Vec<u8>,
    /// The lower bound for a state that was not reached.
    beyond: u8,
}

impl PatternDatabase {
    /// A lower bound on the distance of the states with this number, up to 255. If the search
    /// reached none of them, the bound is the distance of the first layer that it had not finished.
    #[inline]
    pub fn get(&self, number: usize) -> usize {
        self.distances.get(number).copied().unwrap_or(self.beyond).into()
    }
}

impl<N, V, W: Borrow<Workspace<N>>> Distances<N, V, (), (), W> {
    /// These distances in an array, with a byte for each number up to the largest. States that share
    /// a number get the least of their distances. The search may have been limited or stopped.
    ///
    /// # Errors
    /// If the system refuses the memory.
    pub fn to_pattern_database(
        &self,
        number: impl Fn(&N) -> usize,
    ) -> Result<PatternDatabase, Stop> {
        let capped = |distance: usize| u8::try_from(distance).unwrap_or(u8::MAX);
        let workspace = self.workspace();
        let is_complete = self.stop().is_none() && workspace.queue().is_empty();
        let beyond = if is_complete { u8::MAX } else { capped(workspace.layers.next_depth()) };
        let length =
            self.states().iter().map(&number).max().map_or(0, |last| last.saturating_add(1));
        let mut distances = try_filled(length, beyond)?;
        for (state, distance) in self.iter() {
            if let Some(entry) = distances.get_mut(number(state)) {
                *entry = capped(distance).min(*entry);
            }
        }
        Ok(PatternDatabase { distances, beyond })
    }
}

impl fmt::Debug for PatternDatabase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PatternDatabase({} bytes)", self.distances.len())
    }
}
