//! Path reconstruction for a bidirectional search: joins the layers from the start to those from
//! the goal.

use super::army::{ArmyEncoding, least};
use crate::puzzles::holes::Cell;
use crate::puzzles::layers::Layers;
use crate::puzzles::thread_pool::ThreadPool;

/// Each move's two ends.
pub(super) type Solution = Vec<(Cell, Cell)>;

pub(super) struct MeetInTheMiddle<'a> {
    pub(super) encoding: &'a ArmyEncoding<'a>,
    pub(super) from_start: &'a Layers,
    /// `None` in a reversible problem, where the layers from the start serve for both sides.
    pub(super) from_goal: Option<&'a Layers>,
}

/// The end of the problem that a side of the search starts from.
#[derive(Clone, Copy)]
enum End {
    Start,
    Goal,
}

/// The moves of a solution, and an army that it passes.
type Meeting = (usize, Vec<u64>);

impl MeetInTheMiddle<'_> {
    /// The moves from `end` to `army`, if that side has visited it. `images` is a reused buffer.
    fn depth_from(&self, end: End, army: &[u64], images: &mut Vec<u64>) -> Option<usize> {
        let (layers, is_reversed) = match (end, self.from_goal) {
            (End::Start, _) => (self.from_start, false),
            (End::Goal, Some(layers)) => (layers, false),
            (End::Goal, None) => (self.from_start, true),
        };
        self.encoding.list_images(army, is_reversed, images);
        layers.depth_of(least(images, army.len()))
    }

    /// The shortest solution through an army that both sides have visited, among those of one side
    /// from a depth on.
    pub(super) fn shortest_through(
        &self,
        (side, depth): (&Layers, usize),
        pool: &ThreadPool,
    ) -> Option<Solution> {
        let parts =
            side.fold_parts(depth, pool, |(best, images): &mut (Option<Meeting>, _), army| {
                if let Some(after) = self.depth_from(End::Goal, army, images)
                    && let Some(before) = self.depth_from(End::Start, army, images)
                    && best
                        .as_ref()
                        .is_none_or(|(moves, other)| (before + after, army) < (*moves, other))
                {
                    *best = Some((before + after, army.into()));
                }
            });
        let (_, midpoint) = parts.into_iter().filter_map(|(best, _)| best).min()?;
        // Mirrors keep the start and the goal, so a path from any image leads to the real ones.
        let to_start = self.path_to(End::Start, midpoint.clone());
        let from_start = to_start.into_iter().rev().map(|(from, to)| (to, from));
        Some(from_start.chain(self.path_to(End::Goal, midpoint)).collect())
    }

    /// The moves from `army` to `end`, each to a neighbour in the previous layer.
    fn path_to(&self, end: End, mut army: Vec<u64>) -> Solution {
        let images = &mut Vec::new();
        let depths = 0..self.depth_from(end, &army, images).unwrap_or(0);
        let step = |depth| {
            let is_parent = &mut |next: &[u64]| self.depth_from(end, next, images) == Some(depth);
            self.encoding.make_move(&mut army, is_parent).expect("each army has a parent")
        };
        depths.rev().map(step).collect()
    }
}
