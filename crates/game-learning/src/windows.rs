/// Groups of cells whose every pattern is to be a feature: the n-tuples of an n-tuple network.
///
/// Cells are numbered as you like, and each is in one of `states` states, of which 0 is usually
/// empty. A window of n cells has statesⁿ patterns. Some thousands to a window suit a
/// game for two, and some millions a game with chance that is quick to play. Windows should overlap, and
/// cover the cells that matter together.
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
    /// The columns and rows over which the windows slide.
    pub(crate) grid: Option<[usize; 2]>,
}

impl Windows {
    /// Cells are numbered below this.
    pub const MAX_CELLS: usize = 1 << 12;

    /// No windows yet, on cells that have `states` states each.
    pub fn new(states: usize) -> Self {
        Self { states, windows: Vec::new(), symmetries: Vec::new(), grid: None }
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

    /// Slides each window over a grid whose cells are numbered row by row. The window is repeated wherever
    /// it fits, with the same weights, so a shape that is learned in one place is known in all. An evaluation
    /// looks only at the windows that differ from the last one's.
    ///
    /// ```
    /// use game_learning::{FeatureSet, Windows};
    ///
    /// // Gomoku: a row and a diagonal stand for every line of six cells.
    /// let lines = Windows::new(3).square_symmetries(15).sliding(15, 15).window(0..6).window((0..6).map(|step| 16 * step));
    /// let mut set = FeatureSet::new("gomoku", 0);
    /// assert_eq!((set.add_windows(&lines)?.window_count(), set.feature_count()), (500, 2 * 729));
    /// # Ok::<(), game_learning::FeatureError>(())
    /// ```
    #[doc(alias("translation", "convolution", "incremental"))]
    pub fn sliding(self, columns: usize, rows: usize) -> Self {
        Self { grid: Some([columns, rows]), ..self }
    }
}
