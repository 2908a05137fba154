//! A pattern database: distances between profiles, found by breadth-first search. Every real move
//! is also a move between profiles, so a distance here is a lower bound on the real one.

use crate::Stop;
use crate::budget::Monitor;
use crate::memory::{make_room, release, try_filled, try_push};
use crate::puzzles::holes::{IncrementalRank, ProfileIndex, Rows};

/// How many profiles are expanded between budget checkpoints.
const BATCH_SIZE: usize = 1 << 13;

/// The distance of each profile from a set of source profiles, up to a depth that can be extended.
pub(super) struct PatternDatabase {
    /// By rank: one more than its distance, or 0.
    entries: Vec<u8>,
    /// The BFS queue: every profile reached, the nearest first.
    pub(super) reached: Vec<u32>,
    /// How many of `reached` have been expanded.
    expanded: usize,
}

impl Drop for PatternDatabase {
    fn drop(&mut self) {
        release(&mut self.entries);
        release(&mut self.reached);
    }
}

impl PatternDatabase {
    /// The greatest distance that an entry can hold.
    pub(super) const MAX_DEPTH: usize = 254;

    pub(super) fn new(
        index: &ProfileIndex,
        sources: impl IntoIterator<Item = u32>,
    ) -> Result<Self, Stop> {
        let mut database = Self {
            entries: try_filled(index.profile_count(), 0)?,
            reached: Vec::new(),
            expanded: 0,
        };
        for profile in sources {
            if std::mem::replace(&mut database.entries[profile as usize], 1) == 0 {
                try_push(&mut database.reached, profile)?;
            }
        }
        Ok(database)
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
    /// distance. The threads only read the entries, and what they find is entered after each batch.
    pub(super) fn extend_to(
        &mut self,
        profiles: (&ProfileIndex, &Rows),
        depth: usize,
        is_wanted: impl Fn(u32, usize) -> bool + Sync,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        while let Some(&first) = self.reached.get(self.expanded)
            && self.distance(first) < depth
        {
            let (rest, distance) = (&self.reached[self.expanded..], self.distance(first) + 1);
            let rest = &rest[..rest.len().min(BATCH_SIZE)];
            let batch = &rest[..rest.partition_point(|&profile| self.distance(profile) < distance)];
            let count = batch.len();
            let parts = batch.chunks(count.div_ceil(monitor.pool.parts_for(count)));
            let is_new = |next: u32| self.entries[next as usize] == 0 && is_wanted(next, distance);
            for found in monitor.pool.map(parts, |part| successors(profiles, part, is_new)) {
                make_room(&mut self.reached, found.len())?;
                for next in found {
                    if std::mem::replace(&mut self.entries[next as usize], distance as u8 + 1) == 0
                    {
                        self.reached.push(next);
                    }
                }
            }
            self.expanded += count;
            monitor.checkpoint(count, self.bytes())?;
        }
        Ok(())
    }
}

/// The profiles one move from any of `parents` that `is_wanted` accepts, some more than once.
fn successors(
    (index, rows): (&ProfileIndex, &Rows),
    parents: &[u32],
    is_wanted: impl Fn(u32) -> bool,
) -> Vec<u32> {
    let (mut counts, mut ranks) = (vec![0; rows.len()], IncrementalRank::default());
    let (mut targets, mut found) = (Vec::new(), Vec::new());
    for &profile in parents {
        index.unrank(profile, rows, &mut counts);
        ranks.set_parent(index, &counts);
        for from in (0..counts.len()).filter(|&row| counts[row] > 0) {
            rows.destinations(from, |row| counts[row] - usize::from(row == from), &mut targets);
            found.extend(
                targets.iter().map(|&to| ranks.after(from, to)).filter(|&next| is_wanted(next)),
            );
        }
    }
    found
}
