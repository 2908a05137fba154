/// Groups of cells whose every pattern is to be a feature: the n-tuples of an n-tuple network.
///
/// Cells are numbered as you like, and each is in one of `states` states, of which 0 is usually
/// empty. A window of n cells has statesⁿ patterns. Some thousands to a window is about right.
/// Windows should overlap, and cover the cells that matter together.
///
/// ```
/// use game_learning::{FeatureSet, Windows};
///
/// // Tic-tac-toe: a side, the middle row and a diagonal stand for all eight lines.
/// let lines = Windows::new(3).square_symmetries(3).window([0, 1, 2]).window([3, 4, 5]).window([0, 4, 8]);
/// let patterns = FeatureSet::new("tic-tac-toe", 0).add_windows(&lines)?;
/// assert_eq!(patterns.window_count(), 8);
/// # Ok::<(), game_learning::FeatureError>(())
/// ```
#[doc(alias("n_tuple", "tuples"))]
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Windows {
    pub(crate) states: usize,
    pub(crate) windows: Vec<Vec<usize>>,
    pub(crate) symmetries: Vec<Vec<usize>>,
}

impl Windows {
    /// Cells are numbered below this.
    pub const MAX_CELLS: usize = 1 << 12;

    /// No windows yet, on cells that have `states` states each.
    pub fn new(states: usize) -> Self {
        Self { states, windows: Vec::new(), symmetries: Vec::new() }
    }

    /// Adds a window, and with it its images under the symmetries.
    pub fn window(mut self, cells: impl IntoIterator<Item = usize>) -> Self {
        // One more than could be right, so that an endless list is refused.
        self.windows.push(cells.into_iter().take(Self::MAX_CELLS + 1).collect());
        self
    }

    /// Adds a symmetry of the rules, as the image of each cell from 0 on. A window and its images
    /// share their weights, so they are learned sooner, and symmetric boards get equal values.
    /// Symmetries combine: a quarter turn gives all four rotations.
    pub fn symmetry(mut self, images: impl IntoIterator<Item = usize>) -> Self {
        self.symmetries.push(images.into_iter().take(Self::MAX_CELLS + 1).collect());
        self
    }

    /// Adds the eight symmetries of a square board whose cells are numbered row by row.
    pub fn square_symmetries(self, size: usize) -> Self {
        let cells = || 0..size.saturating_mul(size);
        self.symmetry(cells().map(|cell| cell / size * size + (size - 1 - cell % size)))
            .symmetry(cells().map(|cell| (cell % size).saturating_mul(size) + cell / size))
    }
}
