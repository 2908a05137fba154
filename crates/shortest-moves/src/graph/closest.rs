use std::ops::Deref;

use super::{Cost, CostError, Metric, Workspace};
use crate::Stop;
use crate::memory::try_push;

/// A path to a goal, or else to the closest state that was reached. It dereferences to the path.
///
/// ```
/// use shortest_moves::AStar;
///
/// // A wall at 6 cuts the line, and the goal is 9.
/// let steps = |&n: &i32| [n - 1, n + 1].into_iter().filter(|n| (0..6).contains(n)).map(|n| (n, 1));
/// let path = AStar::new(3, steps, |n| (9 - n).abs()).path_or_closest(|&n| n == 9)?;
/// assert_eq!((path.states(), path.cost()), (&[3, 4, 5][..], 2));
/// assert_eq!((path.reaches_goal(), path.stop()), (false, None));
/// # Ok::<(), shortest_moves::CostError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(alias("partial_path", "nearest"))]
pub struct Closest<P> {
    pub(crate) path: P,
    pub(crate) reaches_goal: bool,
    pub(crate) stop: Option<Stop>,
}

impl<P> Closest<P> {
    /// Whether the path ends at a goal.
    pub fn reaches_goal(&self) -> bool {
        self.reaches_goal
    }

    /// What stopped the search, if anything did. There may then be a closer state or a cheaper path.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    /// The path alone.
    pub fn into_path(self) -> P {
        self.path
    }
}

impl<P> Deref for Closest<P> {
    type Target = P;

    fn deref(&self) -> &P {
        &self.path
    }
}

/// The states with the least estimate. They are kept so that each slice estimates only its new states.
/// The cheapest is chosen afresh each time, since costs still fall.
#[derive(Clone, Default)]
pub(super) struct Ties {
    estimated: usize,
    least: i128,
    indices: Vec<u32>,
}

impl Ties {
    pub(super) fn clear(&mut self) {
        self.estimated = 0;
        self.indices.clear();
    }
}

impl<N, C: Metric, M> Workspace<N, C, M> {
    /// The index of the goal, or else of the cheapest of the states with the least estimate.
    pub(crate) fn goal_or_closest<E: Cost>(
        &mut self,
        mut estimate: impl FnMut(&N) -> E,
    ) -> Result<usize, CostError> {
        if let Some(goal) = self.goal {
            return Ok(goal);
        }
        let ties = &mut self.ties;
        for (index, state) in self.tree.states.iter().enumerate().skip(ties.estimated) {
            let key = estimate(state).signed_key()?;
            if index == 0 || key < ties.least {
                ties.least = key;
                ties.indices.clear();
            }
            if key == ties.least {
                try_push(&mut ties.indices, index as u32)?;
            }
            ties.estimated = index + 1;
        }
        let indices = self.ties.indices.iter().map(|&index| index as usize);
        Ok(indices.min_by_key(|&index| self.cost(index)).ok_or(Stop::Memory)?)
    }
}
