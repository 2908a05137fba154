//! Breadth-first search over profiles. Every real move is a move between profiles, so a distance
//! here is a lower bound on the real one.

use super::census::{Census, Numbering};
use crate::Stop;
use crate::budget::Meter;
use crate::holes::Rows;

/// How many profiles are expanded between looks at the budget.
const BATCH: usize = 1 << 14;

pub(super) struct RowTable {
    /// By profile: one more than its distance, or 0. Zeroed memory costs nothing until it is used.
    marks: Vec<u8>,
    /// The profiles reached, the nearest first.
    pub(super) reached: Vec<u32>,
    expanded: usize,
}

impl RowTable {
    /// The greatest depth to which a table can spread.
    pub(super) const MAX_DEPTH: usize = 254;

    pub(super) fn new(census: &Census, sources: impl Iterator<Item = u32>) -> Self {
        let mut marks = vec![0; census.ways()];
        let reached = sources
            .filter(|&profile| std::mem::replace(&mut marks[profile as usize], 1) == 0)
            .collect();
        Self { marks, reached, expanded: 0 }
    }

    /// The moves from the nearest source, or more than `MAX_DEPTH` if it has not been reached.
    #[inline]
    pub(super) fn distance(&self, profile: u32) -> usize {
        self.marks[profile as usize].wrapping_sub(1).into()
    }

    pub(super) fn bytes(&self) -> usize {
        self.marks.len() + size_of_val(&self.reached[..])
    }

    /// Goes on to `depth`, through the profiles that `is_wanted` at their distance.
    pub(super) fn spread(
        &mut self,
        (census, rows): (&Census, &Rows),
        depth: usize,
        is_wanted: impl Fn(u32, usize) -> bool,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let (mut counts, mut numbering, mut targets) =
            (vec![0; rows.len()], Numbering::default(), Vec::new());
        while let Some(&profile) = self.reached.get(self.expanded)
            && self.distance(profile) < depth
        {
            let distance = self.distance(profile) + 1;
            census.unnumber(profile, rows, &mut counts);
            numbering.look_at(census, &counts);
            for from in (0..counts.len()).filter(|&row| counts[row] > 0) {
                rows.destinations(from, |row| counts[row] - usize::from(row == from), &mut targets);
                for next in targets.iter().map(|&to| numbering.after(from, to)) {
                    if self.marks[next as usize] == 0 && is_wanted(next, distance) {
                        self.marks[next as usize] = distance as u8 + 1;
                        self.reached.push(next);
                    }
                }
            }
            self.expanded += 1;
            if self.expanded.is_multiple_of(BATCH) {
                meter.spend(BATCH, self.bytes())?;
            }
        }
        Ok(())
    }
}
