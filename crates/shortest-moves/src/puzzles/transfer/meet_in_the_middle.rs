//! Path reconstruction for a bidirectional search: joins the layers from the start to those from
//! the goal.

use super::army::ArmyEncoding;
use crate::puzzles::holes::Cell;
use crate::puzzles::layers::{Layers, Packed};
use crate::puzzles::thread_pool::ThreadPool;

/// Each move's two ends.
pub(super) type Solution = Vec<(Cell, Cell)>;

pub(super) struct MeetInTheMiddle<'a, const W: usize> {
    pub(super) encoding: &'a ArmyEncoding<'a, W>,
    pub(super) from_start: &'a Layers<W>,
    /// `None` in a reversible problem, where the layers from the start serve for both sides.
    pub(super) from_goal: Option<&'a Layers<W>>,
}

impl<const W: usize> MeetInTheMiddle<'_, W> {
    #[inline]
    fn depth_from_start(&self, army: Packed<W>) -> Option<usize> {
        self.from_start.depth_of(&self.encoding.canonical(army))
    }

    #[inline]
    fn depth_from_goal(&self, army: Packed<W>) -> Option<usize> {
        match self.from_goal {
            Some(layers) => layers.depth_of(&self.encoding.canonical(army)),
            None => self.depth_from_start(self.encoding.reversed(army)),
        }
    }

    /// The shortest solution through an army that both sides have visited, among those of one side
    /// from a depth on.
    pub(super) fn shortest_through(
        &self,
        (side, depth): (&Layers<W>, usize),
        pool: &ThreadPool,
    ) -> Option<Solution> {
        let length =
            |army| Some((self.depth_from_goal(army)? + self.depth_from_start(army)?, army));
        let shortest = side.map_parts(depth, pool, |armies| armies.filter_map(length).min());
        let (_, midpoint) = shortest.into_iter().flatten().min()?;
        // Mirrors keep the start and the goal, so a path from any image leads to the real ones.
        let to_start = self.path_to_root(midpoint, |army| self.depth_from_start(army));
        let from_start = to_start.into_iter().rev().map(|(from, to)| (to, from));
        let to_goal = self.path_to_root(midpoint, |army| self.depth_from_goal(army));
        Some(from_start.chain(to_goal).collect())
    }

    /// The moves from `army` to a side's root, each to a neighbour in the previous layer.
    fn path_to_root(
        &self,
        mut army: Packed<W>,
        depth_of: impl Fn(Packed<W>) -> Option<usize>,
    ) -> Solution {
        let depths = 0..depth_of(army).unwrap_or(0);
        let step = |depth| {
            let found = self.encoding.find_move(&army, |next| depth_of(next) == Some(depth));
            let (from, to) = found.expect("each army has a parent");
            army = self.encoding.after(army, from, to);
            (from, to)
        };
        depths.rev().map(step).collect()
    }
}
