//! A pattern database: distances between profiles, found by breadth-first search. Every real move
//! is also a move between profiles, so a distance here is a lower bound on the real one.

use super::profile_index::{IncrementalRank, ProfileIndex};
use crate::Stop;
use crate::budget::Monitor;
use crate::holes::Rows;

/// How many profiles are expanded between budget checkpoints.
const CHECKPOINT_INTERVAL: usize = 1 << 14;

/// The distance of each profile from a set of source profiles, up to a depth that can be extended.
pub(super) struct PatternDatabase {
    /// By rank: one more than its distance, or 0. Zeroed memory costs nothing until it is used.
    entries: Vec<u8>,
    /// The BFS queue: every profile reached, the nearest first.
    pub(super) reached: Vec<u32>,
    /// How many of `reached` have been expanded.
    expanded: usize,
}

impl PatternDatabase {
    /// The greatest distance that an entry can hold.
    pub(super) const MAX_DEPTH: usize = 254;

    pub(super) fn new(index: &ProfileIndex, sources: impl Iterator<Item = u32>) -> Self {
        let mut entries = vec![0; index.profile_count()];
        let reached = sources
            .filter(|&profile| std::mem::replace(&mut entries[profile as usize], 1) == 0)
            .collect();
        Self { entries, reached, expanded: 0 }
    }

    /// The moves from the nearest source, or more than `MAX_DEPTH` if it has not been reached.
    #[inline]
    pub(super) fn distance(&self, profile: u32) -> usize {
        self.entries[profile as usize].wrapping_sub(1).into()
    }

    pub(super) fn bytes(&self) -> usize {
        self.entries.len() + size_of_val(&self.reached[..])
    }

    /// Continues the BFS to `depth`, entering only the profiles that `is_wanted` accepts at their
    /// distance.
    pub(super) fn extend_to(
        &mut self,
        (index, rows): (&ProfileIndex, &Rows),
        depth: usize,
        is_wanted: impl Fn(u32, usize) -> bool,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        let (mut counts, mut ranks, mut targets) =
            (vec![0; rows.len()], IncrementalRank::default(), Vec::new());
        while let Some(&profile) = self.reached.get(self.expanded)
            && self.distance(profile) < depth
        {
            let distance = self.distance(profile) + 1;
            index.unrank(profile, rows, &mut counts);
            ranks.set_parent(index, &counts);
            for from in (0..counts.len()).filter(|&row| counts[row] > 0) {
                rows.destinations(from, |row| counts[row] - usize::from(row == from), &mut targets);
                for next in targets.iter().map(|&to| ranks.after(from, to)) {
                    if self.entries[next as usize] == 0 && is_wanted(next, distance) {
                        self.entries[next as usize] = distance as u8 + 1;
                        self.reached.push(next);
                    }
                }
            }
            self.expanded += 1;
            if self.expanded.is_multiple_of(CHECKPOINT_INTERVAL) {
                monitor.checkpoint(CHECKPOINT_INTERVAL, self.bytes())?;
            }
        }
        Ok(())
    }
}
