//! Finds the pattern in every window at once.
//!
//! A pattern's number has a digit for each cell. So it is a sum over the cells, and one vector
//! addition gives a cell's part in many windows. For bit sets, a table does a byte's cells at once.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::CellSet;
use crate::sliding::Sliding;
use crate::table::Table;

/// How many windows are worked on together.
const LANES: usize = 16;

/// A number for each of [`LANES`] windows.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Lanes([u32; LANES]);

impl Lanes {
    #[inline(always)]
    fn add(&mut self, other: &Self) {
        for (lane, other) in self.0.iter_mut().zip(other.0) {
            *lane = lane.wrapping_add(other);
        }
    }
}

/// Up to [`LANES`] windows.
struct Group {
    windows: usize,
    /// The feature of each window's empty pattern.
    first_features: Lanes,
    /// The cells that are in any of the windows, and what each state adds.
    by_cell: Vec<(usize, Vec<Lanes>)>,
    /// The first byte of a bit set that has one of the cells.
    first_byte: usize,
    /// For each byte from there on and each of its values: the place values of its cells.
    by_byte: Vec<[Lanes; 256]>,
}

impl Group {
    /// From each window's first feature and its cells.
    fn new(states: usize, windows: &[(usize, &[usize])]) -> Self {
        let cell_count =
            windows.iter().flat_map(|(_, cells)| *cells).max().map_or(0, |cell| cell + 1);
        let (mut first_features, mut places) =
            (Lanes::default(), vec![Lanes::default(); cell_count]);
        for (lane, &(first, cells)) in windows.iter().enumerate() {
            first_features.0[lane] = first as u32;
            for (digit, &cell) in (0..).zip(cells) {
                places[cell].0[lane] = states.pow(digit) as u32;
            }
        }
        let multiples = |place: &Lanes| {
            (0..states as u32).map(|state| Lanes(place.0.map(|place| place * state))).collect()
        };
        let used = places.iter().enumerate().filter(|(_, place)| place.0 != [0; LANES]);
        let by_cell: Vec<_> = used.map(|(cell, place)| (cell, multiples(place))).collect();
        let first_byte = by_cell.first().map_or(0, |(cell, _)| cell / 8);
        let by_byte = places.chunks(8).skip(first_byte).map(subset_sums).collect();
        Self { windows: windows.len(), first_features, by_cell, first_byte, by_byte }
    }
}

fn subset_sums(places: &[Lanes]) -> [Lanes; 256] {
    let mut sums = [Lanes::default(); 256];
    for subset in 1..sums.len() {
        sums[subset] = sums[subset & (subset - 1)];
        if let Some(place) = places.get(subset.trailing_zeros() as usize) {
            sums[subset].add(place);
        }
    }
    sums
}

/// Windows that stay in their place.
#[derive(Clone, Default)]
pub(crate) struct Groups(Arc<[Group]>);

impl Groups {
    /// Gives `visit` the active features, some at a time.
    #[inline(always)]
    pub(crate) fn of_cells(
        &self,
        state_of: impl Fn(usize) -> usize,
        mut visit: impl FnMut(&[u32]),
    ) {
        for group in self.0.iter() {
            let mut features = group.first_features;
            for (cell, by_state) in &group.by_cell {
                features.add(&by_state[state_of(*cell).min(by_state.len() - 1)]);
            }
            visit(&features.0[..group.windows.min(LANES)]);
        }
    }

    /// The same, where the cells of the first set are in state 1, and so on.
    #[inline(always)]
    pub(crate) fn of_sets<B: CellSet, const N: usize>(
        &self,
        sets: [B; N],
        mut visit: impl FnMut(&[u32]),
    ) {
        for group in self.0.iter() {
            let mut features = group.first_features;
            for index in 0..size_of::<B>() {
                let Some(sums) = group.by_byte.get(index.wrapping_sub(group.first_byte)) else {
                    continue;
                };
                // A running sum from the last set adds the nth one n times, with no multiplication.
                let mut from_here_on = Lanes::default();
                for set in sets.iter().rev() {
                    from_here_on.add(&sums[usize::from(set.byte(index))]);
                    features.add(&from_here_on);
                }
            }
            visit(&features.0[..group.windows.min(LANES)]);
        }
    }
}

/// Has the windows in one of the two forms.
#[derive(Clone)]
pub(crate) struct Finder {
    pub(crate) groups: Groups,
    pub(crate) sliding: Option<Arc<Sliding>>,
}

/// Windows that have been [added](crate::FeatureSet::add_windows) to a feature set.
/// [`Active::add_cells`](crate::Active::add_cells) and [`add_sets`](crate::Active::add_sets) list
/// their patterns. Clones share their tables.
#[derive(Clone)]
pub struct Patterns {
    pub(crate) states: usize,
    pub(crate) features: Range<usize>,
    /// The cells that are in some window.
    pub(crate) cell_runs: Arc<[Range<usize>]>,
    /// One window for each set of cells. A hidden layer gives equal weights to a pattern and its mirror image.
    pub(crate) distinct: Finder,
    /// Every image, since a plain table is too large for that. It reads a symmetric window both ways.
    all: Finder,
    window_count: usize,
}

impl Patterns {
    pub(crate) fn new(states: usize, tables: &[Table], first: usize) -> Self {
        let (mut distinct, mut all, mut end) = (Vec::new(), Vec::new(), first);
        for table in tables {
            distinct.extend(table.windows.iter().map(|cells| (end, cells.as_slice())));
            all.extend(table.images.iter().map(|cells| (end, cells.as_slice())));
            end += table.pattern_count();
        }
        let mut cells: Vec<_> = distinct.iter().flat_map(|(_, cells)| *cells).copied().collect();
        cells.sort_unstable();
        cells.dedup();
        let runs = cells.chunk_by(|cell, next| cell + 1 == *next);
        let cell_runs = runs.map(|run| run[0]..run[0] + run.len()).collect();

        let finder = |windows: &[(usize, &[usize])]| match cells.last() {
            Some(last) if tables.iter().any(|table| table.slides) => {
                let sliding = Some(Arc::new(Sliding::new(states, windows, last + 1)));
                Finder { groups: Groups::default(), sliding }
            }
            _ => {
                let groups = windows.chunks(LANES).map(|windows| Group::new(states, windows));
                Finder { groups: Groups(groups.collect()), sliding: None }
            }
        };
        let (window_count, distinct) = (distinct.len(), finder(&distinct));
        let all = if all.len() == window_count { distinct.clone() } else { finder(&all) };
        Self { states, features: first..end, cell_runs, distinct, all, window_count }
    }

    /// How many windows there are, images included.
    pub fn window_count(&self) -> usize {
        self.window_count
    }

    /// One more than the last cell.
    #[inline]
    pub(crate) fn cell_count(&self) -> usize {
        self.cell_runs.last().map_or(0, |run| run.end)
    }

    #[inline]
    pub(crate) fn finder(&self, width: usize) -> &Finder {
        if width == 1 { &self.all } else { &self.distinct }
    }
}

impl fmt::Debug for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Patterns")
            .field("states", &self.states)
            .field("windows", &self.window_count())
            .finish()
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::{btree_set, vec};
    use proptest::prelude::*;

    use crate::{FeatureSet, Windows};

    proptest! {
        #[test]
        fn a_pattern_has_a_digit_for_each_cell_of_its_window(
            shapes in vec(btree_set(0..192usize, 1..5), 1..40),
            board in vec(0..4usize, 192),
        ) {
            let windows = shapes.iter().cloned().fold(Windows::new(4), Windows::window);
            let patterns = FeatureSet::new("", 7).add_windows(&windows).unwrap();
            let (mut first, mut expected) = (7, Vec::new());
            for cells in &shapes {
                expected.push(first + cells.iter().rev().fold(0, |digits, &cell| 4 * digits + board[cell] as u32));
                first += 4u32.pow(cells.len() as u32);
            }
            let word = |state, first: usize| (0..64).filter(|bit| board[first + bit] == state).map(|bit| 1u64 << bit).sum();
            let set = |state| [0, 64, 128].map(|first| word(state, first));
            let (mut of_cells, mut of_sets) = (Vec::<u32>::new(), Vec::<u32>::new());
            patterns.distinct.groups.of_cells(|cell| board[cell], |features| of_cells.extend(features));
            patterns.distinct.groups.of_sets::<[u64; 3], 3>([1, 2, 3].map(set), |features| of_sets.extend(features));
            prop_assert_eq!((&of_cells, &of_sets), (&expected, &expected));
        }
    }
}
