//! Joining the layers from the start to those from the goal.

use super::army::Armies;
use crate::holes::Cell;
use crate::layers::{Layers, Packed};

/// Each move's two ends.
pub(super) type Solution = Vec<(Cell, Cell)>;

pub(super) struct Meeting<'a, const W: usize> {
    pub(super) armies: &'a Armies<'a, W>,
    pub(super) from_start: &'a Layers<W>,
    /// A reversible problem can do without: the reversed armies from the start serve as well.
    pub(super) from_goal: Option<&'a Layers<W>>,
}

impl<const W: usize> Meeting<'_, W> {
    #[inline]
    fn after_start(&self, army: Packed<W>) -> Option<usize> {
        self.from_start.depth_of(&self.armies.canonical(army))
    }

    #[inline]
    fn before_goal(&self, army: Packed<W>) -> Option<usize> {
        match self.from_goal {
            Some(layers) => layers.depth_of(&self.armies.canonical(army)),
            None => self.after_start(self.armies.reversed(army)),
        }
    }

    /// The shortest solution through any of `middles` that both sides have met.
    pub(super) fn solution<'m>(
        &self,
        middles: impl Iterator<Item = &'m Packed<W>>,
    ) -> Option<Solution> {
        let (_, middle) = middles
            .filter_map(|&army| Some((self.before_goal(army)? + self.after_start(army)?, army)))
            .min()?;
        // Mirrors keep the start and the goal, so a way from any image leads to the real ones.
        let way_back = self.descend(middle, |army| self.after_start(army));
        let way_there = way_back.into_iter().rev().map(|(from, to)| (to, from));
        Some(way_there.chain(self.descend(middle, |army| self.before_goal(army))).collect())
    }

    fn descend(
        &self,
        mut army: Packed<W>,
        depth_of: impl Fn(Packed<W>) -> Option<usize>,
    ) -> Solution {
        let depths = 0..depth_of(army).unwrap_or(0);
        let step = |depth| {
            let found = self.armies.find_move(&army, |next| depth_of(next) == Some(depth));
            let (from, to) = found.expect("each army has a parent");
            army = self.armies.after(army, from, to);
            (from, to)
        };
        depths.rev().map(step).collect()
    }
}
