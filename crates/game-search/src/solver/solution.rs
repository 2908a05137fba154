use std::ops::RangeInclusive;

use crate::Score;

/// What a [`Solver`](crate::Solver) has proved.
///
/// ```
/// # use example_games::sticks::*;
/// use game_search::{Limits, Score, Side, Solver};
///
/// let stopped = Solver::new(Sticks).solve(&(99, Side::FIRST), Limits::new().nodes(100))?;
/// assert_eq!((stopped.score(), stopped.nodes()), (None, 100));
/// assert!(stopped.bounds().contains(&Score::WinIn(49)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Solution<M> {
    pub(super) bounds: RangeInclusive<Score>,
    pub(super) best: Option<M>,
    pub(super) nodes: u64,
}

impl<M> Solution<M> {
    /// The result for the side to move, with the distance under best play. `None` if a limit
    /// stopped the proof.
    pub fn score(&self) -> Option<Score> {
        (self.bounds.start() == self.bounds.end()).then(|| *self.bounds.start())
    }

    /// The worst and the best that the score can be.
    pub fn bounds(&self) -> RangeInclusive<Score> {
        self.bounds.clone()
    }

    /// A move that gets at least the lower bound, unless this is from [`Solver::value`](crate::Solver::value).
    pub fn best(&self) -> Option<&M> {
        self.best.as_ref()
    }

    /// The number of states visited.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}
