//! Finds the pattern in every window at once.
//!
//! A pattern's number has a digit for each cell. So it is a sum over the cells, and one vector
//! addition gives a cell's part in many windows. For bit sets, a table does a byte's cells at once.

use std::fmt;
use std::sync::Arc;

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
    /// For each byte of a bit set and each of its values: the place values of its cells.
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
        let by_cell = used.map(|(cell, place)| (cell, multiples(place))).collect();
        let by_byte = places.chunks(8).take(size_of::<u128>()).map(subset_sums).collect();
        Self { windows: windows.len(), first_features, by_cell, by_byte }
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

/// Windows that have been [added](crate::FeatureSet::add_windows) to a feature set.
/// [`Active::add_cells`](crate::Active::add_cells) and [`add_sets`](crate::Active::add_sets) list
/// their patterns. Clones share their tables.
#[derive(Clone)]
pub struct Patterns {
    pub(crate) states: usize,
    groups: Arc<[Group]>,
}

impl Patterns {
    pub(crate) fn new(states: usize, tables: &[Table], mut first_feature: usize) -> Self {
        let mut windows = Vec::new();
        for table in tables {
            windows.extend(table.windows.iter().map(|cells| (first_feature, cells.as_slice())));
            first_feature += table.pattern_count();
        }
        let groups = windows.chunks(LANES).map(|windows| Group::new(states, windows)).collect();
        Self { states, groups }
    }

    /// How many windows there are, images included. An evaluation looks up one pattern for each.
    pub fn window_count(&self) -> usize {
        self.groups.iter().map(|group| group.windows).sum()
    }

    /// Gives `visit` the active features, some at a time.
    #[inline(always)]
    pub(crate) fn of_cells(
        &self,
        state_of: impl Fn(usize) -> usize,
        mut visit: impl FnMut(&[u32]),
    ) {
        for group in self.groups.iter() {
            let mut features = group.first_features;
            for (cell, by_state) in &group.by_cell {
                features.add(&by_state[state_of(*cell).min(by_state.len() - 1)]);
            }
            visit(&features.0[..group.windows.min(LANES)]);
        }
    }

    /// The same, where the cells of the first set are in state 1, and so on.
    #[inline(always)]
    pub(crate) fn of_sets<const N: usize>(
        &self,
        sets: [u128; N],
        bytes: usize,
        mut visit: impl FnMut(&[u32]),
    ) {
        for group in self.groups.iter() {
            let mut features = group.first_features;
            for (index, sums) in group.by_byte.iter().take(bytes).enumerate() {
                // A running sum from the last set adds the nth one n times, with no multiplication.
                let mut from_here_on = Lanes::default();
                for set in sets.iter().rev() {
                    from_here_on.add(&sums[usize::from(set.to_le_bytes()[index])]);
                    features.add(&from_here_on);
                }
            }
            visit(&features.0[..group.windows.min(LANES)]);
        }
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
            shapes in vec(btree_set(0..128usize, 1..5), 1..40),
            board in vec(0..4usize, 128),
        ) {
            let windows = shapes.iter().cloned().fold(Windows::new(4), Windows::window);
            let patterns = FeatureSet::new("", 7).add_windows(&windows).unwrap();
            let (mut first, mut expected) = (7, Vec::new());
            for cells in &shapes {
                expected.push(first + cells.iter().rev().fold(0, |digits, &cell| 4 * digits + board[cell] as u32));
                first += 4u32.pow(cells.len() as u32);
            }
            let set = |state| (0..128).filter(|&cell| board[cell] == state).map(|cell| 1u128 << cell).sum();
            let (mut of_cells, mut of_sets) = (Vec::<u32>::new(), Vec::<u32>::new());
            patterns.of_cells(|cell| board[cell], |features| of_cells.extend(features));
            patterns.of_sets([1, 2, 3].map(set), 16, |features| of_sets.extend(features));
            prop_assert_eq!((&of_cells, &of_sets), (&expected, &expected));
        }
    }
}
