//! Sliding windows, updated incrementally.
//!
//! A large board has hundreds of them, but a search evaluates boards that differ in a few cells. So a
//! `Tracker` remembers the last board, and looks only at the windows through the cells that have changed.
//! It needs no word of the moves, so it works in every search.

use std::sync::Arc;

/// The windows of one [`Windows`](crate::Windows) that slides.
#[derive(Debug)]
pub(crate) struct Sliding {
    /// By window: the feature of its empty pattern, which is never active.
    empty: Vec<u32>,
    /// By cell: each window through it, and the cell's place value there.
    through: Vec<Vec<(u32, u32)>>,
}

impl Sliding {
    /// From each window's first feature and its cells.
    pub(crate) fn new(states: usize, windows: &[(usize, &[usize])], cell_count: usize) -> Self {
        let mut through = vec![Vec::new(); cell_count];
        for (window, (_, cells)) in (0..).zip(windows) {
            for (digit, &cell) in (0..).zip(*cells) {
                through[cell].push((window, states.pow(digit) as u32));
            }
        }
        Self { empty: windows.iter().map(|&(first, _)| first as u32).collect(), through }
    }
}

#[derive(Debug)]
pub(crate) struct Tracker {
    pub(crate) sliding: Arc<Sliding>,
    /// The states of eight cells in each.
    board: Vec<u64>,
    /// By window.
    features: Vec<u32>,
    /// The sum of the active features' weights. Hundreds of them can exceed 16 bits.
    pub(crate) sum: Vec<i32>,
}

impl Tracker {
    /// For the empty board, with a sum of this `width`.
    pub(crate) fn new(sliding: &Arc<Sliding>, width: usize) -> Self {
        Self {
            sliding: sliding.clone(),
            board: vec![0; sliding.through.len().div_ceil(8)],
            features: sliding.empty.clone(),
            sum: vec![0; width],
        }
    }

    /// Goes to the board with these `cells`, which are padded with zeros to a multiple of eight. `weights` has
    /// a row for each feature.
    #[inline(always)]
    pub(crate) fn update<const WIDTH: usize>(&mut self, cells: &[u8], weights: &[i16]) {
        let mut sum = [0i32; WIDTH];
        sum.copy_from_slice(&self.sum);
        let row = |feature: u32| &weights[feature as usize * WIDTH..][..WIDTH];
        let (through, features) = (&self.sliding.through[..], &mut self.features[..]);
        for (index, (old, new)) in self.board.iter_mut().zip(cells.as_chunks().0).enumerate() {
            let mut changes = *old ^ u64::from_le_bytes(*new);
            while changes != 0 {
                let byte = changes.trailing_zeros() as usize / 8;
                changes &= !(0xff << (8 * byte));
                let step = u32::from(new[byte]).wrapping_sub(old.to_le_bytes()[byte].into());
                for &(window, place) in &through[8 * index + byte] {
                    let feature = &mut features[window as usize];
                    let before = row(*feature);
                    *feature = feature.wrapping_add(step.wrapping_mul(place));
                    for ((sum, &before), &after) in sum.iter_mut().zip(before).zip(row(*feature)) {
                        *sum = sum.wrapping_add(i32::from(after) - i32::from(before));
                    }
                }
            }
            *old = u64::from_le_bytes(*new);
        }
        self.sum.copy_from_slice(&sum);
    }

    pub(crate) fn active(&self) -> impl Iterator<Item = u32> {
        let pairs = self.features.iter().zip(&self.sliding.empty);
        pairs.filter(|(feature, empty)| feature != empty).map(|(&feature, _)| feature)
    }
}
