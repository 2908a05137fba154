//! A state's features as a list, for training and for the networks that are too wide to sum as they go.

use std::ops::Range;
use std::sync::Arc;

use crate::fixed_point::HIDDEN_UNIT;
use crate::simd::{by_width, vectorised};
use crate::sliding::{Sliding, Tracker};
use crate::{CellSet, FeatureError, FeatureSet, Patterns};

/// Real inputs are below this in size, so that they fit 16 bits.
pub(crate) const MAX_REAL: f32 = (1 << 15) as f32 / HIDDEN_UNIT as f32;
/// Enough for several networks, sides and sets of windows on one thread.
const MAX_TRACKERS: usize = 16;

/// What a listing is for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shape {
    pub(crate) indexed: usize,
    pub(crate) features: usize,
    pub(crate) width: usize,
}

impl Shape {
    pub(crate) fn of(set: &FeatureSet, width: usize) -> Self {
        Self { indexed: set.indexed, features: set.feature_count(), width }
    }
}

/// The weights with which sliding windows are summed incrementally. Without them, they are listed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Summing<'a> {
    pub(crate) rows: &'a [i16],
    /// The network and the side that is looking. Each side has its own tracker, since "mine" and "theirs"
    /// differ in every cell.
    pub(crate) viewer: (usize, usize),
}

/// Holds only features that are in range. A mistake is left out, and noted in `error`.
#[derive(Debug, Default)]
pub(crate) struct Listing {
    shape: Shape,
    pub(crate) features: Vec<u32>,
    pub(crate) reals: Vec<(u32, f32)>,
    /// In training: the patterns of sliding windows, of which many are equal.
    pub(crate) repeated: Vec<u32>,
    /// In an evaluation: their sums, one whole layer after another.
    pub(crate) sums: Vec<i32>,
    pub(crate) error: Option<FeatureError>,
    cells: Vec<u8>,
    trackers: Vec<((usize, usize), Tracker)>,
}

impl Listing {
    #[inline]
    pub(crate) fn begin(&mut self, shape: Shape) {
        self.shape = shape;
        self.features.clear();
        self.reals.clear();
        self.repeated.clear();
        self.sums.clear();
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, index: usize) {
        if index < self.shape.indexed {
            self.features.push(index as u32);
        } else {
            self.refuse(index, 0.0);
        }
    }

    #[inline(always)]
    pub(crate) fn add_real(&mut self, index: usize, value: f32) {
        if index >= self.shape.indexed || value.abs() >= MAX_REAL || value.is_nan() {
            self.refuse(index, value);
        }
        if index < self.shape.indexed && value.abs() > 0.0 {
            self.reals.push((index as u32, value.clamp(-MAX_REAL, MAX_REAL)));
        }
    }

    #[cold]
    fn refuse(&mut self, index: usize, value: f32) {
        self.error = Some(match self.shape.indexed {
            count if index >= count => FeatureError::NoSuchFeature { index, count },
            _ => FeatureError::BadReal { index, value: value.to_string() },
        });
    }

    #[inline(never)]
    pub(crate) fn add_cells(
        &mut self,
        patterns: &Patterns,
        summing: Summing<'_>,
        state_of: impl Fn(usize) -> usize,
    ) {
        let (cells, last) = (self.blank_cells(patterns), patterns.states - 1);
        for Range { start, end } in patterns.cell_runs.iter().cloned() {
            for (state, cell) in cells[start..end].iter_mut().zip(start..end) {
                *state = state_of(cell).min(last) as u8;
            }
        }
        self.add_board(patterns, summing);
    }

    #[inline(never)]
    pub(crate) fn add_sets<B: CellSet, const N: usize>(
        &mut self,
        patterns: &Patterns,
        summing: Summing<'_>,
        sets: [B; N],
    ) {
        let overlaps = |index| {
            let union = sets.iter().fold(0, |union, set| union | u32::from(set.byte(index)));
            union != sets.iter().map(|set| u32::from(set.byte(index))).sum()
        };
        if N != patterns.states - 1 || (0..size_of::<B>()).any(overlaps) {
            self.error = Some(FeatureError::BadSets { expected: patterns.states - 1 });
        } else if patterns.distinct.sliding.is_none() {
            if self.owns(patterns) {
                let groups = &patterns.finder(self.shape.width).groups;
                vectorised(
                    #[inline(always)]
                    || groups.of_sets(sets, |found| self.features.extend(found)),
                );
            }
        } else {
            let chunks = self.blank_cells(patterns).as_chunks_mut().0;
            for (index, chunk) in chunks.iter_mut().take(size_of::<B>()).enumerate() {
                let states = (1..).zip(&sets).map(|(state, set)| state * spread(set.byte(index)));
                *chunk = states.sum::<u64>().to_le_bytes();
            }
            // The sets may have cells that are in no window.
            self.cells[patterns.cell_count()..].fill(0);
            self.add_board(patterns, summing);
        }
    }

    #[inline]
    fn blank_cells(&mut self, patterns: &Patterns) -> &mut [u8] {
        self.cells.clear();
        self.cells.resize(patterns.cell_count().next_multiple_of(8), 0);
        &mut self.cells
    }

    #[inline]
    fn owns(&mut self, patterns: &Patterns) -> bool {
        let Range { start, end } = patterns.features;
        let is_own = self.shape.indexed <= start && end <= self.shape.features;
        if !is_own {
            self.error = Some(FeatureError::ForeignPatterns);
        }
        is_own
    }

    /// Adds the patterns in `self.cells`.
    fn add_board(&mut self, patterns: &Patterns, summing: Summing<'_>) {
        if !self.owns(patterns) {
            return;
        }
        let finder = patterns.finder(self.shape.width);
        if let Some(sliding) = &finder.sliding {
            return self.slide(sliding, summing);
        }
        let Self { cells, features, .. } = self;
        vectorised(
            #[inline(always)]
            || {
                finder.groups.of_cells(|cell| cells[cell].into(), |found| features.extend(found));
            },
        );
    }

    fn slide(&mut self, sliding: &Arc<Sliding>, Summing { rows, viewer }: Summing<'_>) {
        let Self { trackers, cells, shape: Shape { width, .. }, .. } = self;
        let is_summed = !rows.is_empty();
        let is_own = |(own, tracker): &(_, Tracker)| {
            *own == viewer && Arc::ptr_eq(&tracker.sliding, sliding)
        };
        let index = trackers.iter().position(is_own).unwrap_or_else(|| {
            trackers.truncate(MAX_TRACKERS - 1);
            trackers.insert(0, (viewer, Tracker::new(sliding, if is_summed { *width } else { 0 })));
            0
        });
        let tracker = &mut trackers[index].1;
        if is_summed {
            match *width {
                1 => tracker.update::<1>(cells, rows),
                width => by_width!(width, tracker.update(cells, rows)),
            }
            self.sums.extend_from_slice(&tracker.sum);
        } else {
            tracker.update::<0>(cells, rows);
            self.repeated.extend(tracker.active());
        }
    }
}

/// A byte for each bit.
#[inline(always)]
fn spread(bits: u8) -> u64 {
    const ONES: u64 = u64::MAX / 0xff;
    let own_bits = (u64::from(bits) * ONES) & 0x8040_2010_0804_0201;
    ((own_bits + 0x7f * ONES) >> 7) & ONES
}
