use std::fmt;

use board_geometry::{Hex, Star};

use super::mailbox::{Cell, Mailbox};

/// A set of holes, and the directions in which a piece steps and hops between them.
///
/// ```
/// use shortest_moves::{Board, Star};
///
/// let star = Board::star(Star::STANDARD)?;
/// assert_eq!((star.hole_count(), star.edge_count()), (121, 312));
/// assert_eq!(star.giant_cluster_sizes(), [28, 28, 28, 37]);
///
/// let halma = Board::rhombus(16, Board::EIGHT_DIRECTIONS)?;
/// assert_eq!(halma.hole_count(), 256);
/// # Ok::<(), shortest_moves::BoardError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Board {
    pub(crate) mailbox: Mailbox,
    /// By cell.
    pub(crate) is_hole: Vec<bool>,
    /// What each direction adds to a cell.
    pub(crate) steps: Vec<i32>,
    /// In the order of `steps`.
    directions: Vec<Hex>,
}

const DIRECTIONS: [Hex; 4] = [Hex::new(1, 0), Hex::new(0, 1), Hex::new(1, -1), Hex::new(1, 1)];

impl Board {
    /// Along x and along y.
    pub const FOUR_DIRECTIONS: &[Hex] = DIRECTIONS.split_at(2).0;
    /// Those and ±(1, -1), as in Chinese checkers.
    pub const SIX_DIRECTIONS: &[Hex] = DIRECTIONS.split_at(3).0;
    /// Those and ±(1, 1), as in Halma.
    pub const EIGHT_DIRECTIONS: &[Hex] = &DIRECTIONS;
    /// The most cells that the rectangle round a board may have, with a margin of one hop.
    pub const MAX_CELLS: u64 = 1 << 24;
    /// The largest star.
    pub const MAX_STAR_SIZE: u32 = 1000;

    /// Any holes, with steps in `directions` and in their opposites.
    ///
    /// # Errors
    /// If there is no hole, or the rectangle round them is larger than [`Self::MAX_CELLS`].
    pub fn new(holes: &[Hex], directions: &[Hex]) -> Result<Self, BoardError> {
        if holes.is_empty() {
            return Err(BoardError::NoHoles);
        }
        let (low, high) = super::bounding_box(holes.iter().copied());
        Self::with_bounds(low, high, holes.iter().copied(), directions)
    }

    /// The Chinese-checkers board.
    ///
    /// # Errors
    /// If the star is larger than [`Self::MAX_STAR_SIZE`].
    pub fn star(star: Star) -> Result<Self, BoardError> {
        if star.size() > Self::MAX_STAR_SIZE {
            return Err(BoardError::StarTooLarge { size: star.size() });
        }
        let n = star.size() as i32;
        Self::with_bounds(
            Hex::new(-n, -n),
            Hex::new(3 * n, 3 * n),
            star.holes(),
            Self::SIX_DIRECTIONS,
        )
    }

    /// The holes with x and y from 0 to `side - 1`.
    ///
    /// # Errors
    /// If `side` is 0, or the board is larger than [`Self::MAX_CELLS`].
    pub fn rhombus(side: u32, directions: &[Hex]) -> Result<Self, BoardError> {
        let last = side.checked_sub(1).ok_or(BoardError::NoHoles)?.try_into().unwrap_or(i32::MAX);
        let holes = (0..=last).flat_map(|y| (0..=last).map(move |x| Hex::new(x, y)));
        Self::with_bounds(Hex::new(0, 0), Hex::new(last, last), holes, directions)
    }

    fn with_bounds(
        low: Hex,
        high: Hex,
        holes: impl Iterator<Item = Hex>,
        directions: &[Hex],
    ) -> Result<Self, BoardError> {
        let reach =
            |direction: &Hex| direction.x().unsigned_abs().max(direction.y().unsigned_abs());
        let mailbox = Mailbox::around(
            low,
            high,
            2 * i64::from(directions.iter().map(reach).max().unwrap_or(0)),
        );
        if mailbox.cell_count() > Self::MAX_CELLS {
            return Err(BoardError::TooLarge { cells: mailbox.cell_count() });
        }
        let mut is_hole = vec![false; mailbox.cell_count() as usize];
        holes.filter_map(|hole| mailbox.cell(hole)).for_each(|cell| is_hole[cell as usize] = true);
        let nonzero = directions.iter().filter(|&&direction| direction != Hex::default());
        let mut directions: Vec<Hex> =
            nonzero.flat_map(|&direction| [direction, -direction]).collect();
        directions.sort_unstable_by_key(|&direction| mailbox.step(direction));
        directions.dedup();
        let steps = directions.iter().map(|&direction| mailbox.step(direction)).collect();
        Ok(Self { mailbox, is_hole, steps, directions })
    }

    /// Whether `hex` is a hole.
    pub fn contains(&self, hex: Hex) -> bool {
        self.cell(hex).is_ok()
    }

    /// Every hole, by y and then x.
    pub fn holes(&self) -> impl Iterator<Item = Hex> {
        self.cells().map(|cell| self.mailbox.hex(cell))
    }

    /// What a step can add to a hole. Each direction comes with its opposite.
    pub fn directions(&self) -> impl Iterator<Item = Hex> {
        self.directions.iter().copied()
    }

    /// The holes one step from `hex`. None if it is no hole.
    pub fn neighbours(&self, hex: Hex) -> impl Iterator<Item = Hex> {
        let cells = self.cell(hex).into_iter().flat_map(|cell| self.adjacent(cell));
        cells.map(|cell| self.mailbox.hex(cell))
    }

    /// The number of holes.
    pub fn hole_count(&self) -> usize {
        self.cells().count()
    }

    /// Each pair of adjacent holes, once.
    pub fn edges(&self) -> impl Iterator<Item = (Hex, Hex)> {
        let later = |cell| {
            self.adjacent(cell).filter(move |&next| next > cell).map(move |next| (cell, next))
        };
        self.cells()
            .flat_map(later)
            .map(|(cell, next)| (self.mailbox.hex(cell), self.mailbox.hex(next)))
    }

    /// The number of pairs of adjacent holes.
    pub fn edge_count(&self) -> usize {
        self.cells().map(|cell| self.adjacent(cell).count()).sum::<usize>() / 2
    }

    /// The parity class, or *giant cluster*, of `hex`, from 0 to 3. A hop keeps the parity of x and
    /// of y, so no chain of hops leaves its class.
    #[doc(alias = "parity_class")]
    pub fn giant_cluster_of(hex: Hex) -> usize {
        (2 * (hex.x() & 1) + (hex.y() & 1)) as usize
    }

    /// The holes of each parity class, or giant cluster.
    #[doc(alias = "parity_classes")]
    pub fn giant_clusters(&self) -> [Vec<Hex>; 4] {
        let mut clusters = [const { Vec::new() }; 4];
        self.holes().for_each(|hole| clusters[Self::giant_cluster_of(hole)].push(hole));
        clusters
    }

    /// How many holes the parity classes have, smallest first.
    #[doc(alias = "parity_class_sizes")]
    pub fn giant_cluster_sizes(&self) -> [usize; 4] {
        let mut sizes = [0; 4];
        self.holes().for_each(|hole| sizes[Self::giant_cluster_of(hole)] += 1);
        sizes.sort_unstable();
        sizes
    }

    pub(crate) fn cell(&self, hex: Hex) -> Result<Cell, HoleError> {
        self.mailbox
            .cell(hex)
            .filter(|&cell| self.is_hole[cell as usize])
            .ok_or(HoleError::OffBoard { hole: hex })
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..).zip(&self.is_hole).filter_map(|(cell, &is_hole)| is_hole.then_some(cell))
    }

    pub(crate) fn adjacent(&self, cell: Cell) -> Adjacent<'_> {
        Adjacent { cell, steps: self.steps.iter(), is_hole: &self.is_hole }
    }

    /// How often a chain can hop over one piece without landing on a hole twice. Hops keep parity,
    /// so a second hop needs a second line through the piece whose holes are in the same parity
    /// class, as Halma's two diagonals are.
    pub(crate) fn max_hops_over_one_piece(&self) -> usize {
        let mut directions = [0; 4];
        self.directions().for_each(|direction| directions[Self::giant_cluster_of(direction)] += 1);
        directions.into_iter().max().unwrap_or(0) / 2
    }

    /// By cell: whether it is one of `cells`.
    pub(crate) fn mask_of(&self, cells: &[Cell]) -> Vec<bool> {
        let mut mask = vec![false; self.is_hole.len()];
        cells.iter().for_each(|&cell| mask[cell as usize] = true);
        mask
    }

    pub(crate) fn cells_of(&self, holes: &[Hex]) -> Result<Vec<Cell>, HoleError> {
        holes.iter().map(|&hole| self.cell(hole)).collect()
    }

    /// The cells of `holes`, which must be different holes.
    pub(crate) fn distinct_cells(&self, holes: &[Hex]) -> Result<Vec<Cell>, HoleError> {
        let mut is_taken = vec![false; self.is_hole.len()];
        let mut cells = Vec::new();
        for &hole in holes {
            let cell = self.cell(hole)?;
            if is_taken[cell as usize] {
                return Err(HoleError::Repeated { hole });
            }
            is_taken[cell as usize] = true;
            cells.push(cell);
        }
        Ok(cells)
    }
}

/// The holes one step from a cell.
pub(crate) struct Adjacent<'a> {
    cell: Cell,
    steps: std::slice::Iter<'a, i32>,
    is_hole: &'a [bool],
}

impl Iterator for Adjacent<'_> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        let mut cells = self.steps.by_ref().map(|&step| self.cell.wrapping_add_signed(step));
        cells.find(|&next| self.is_hole[next as usize])
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({} holes, {} directions)", self.hole_count(), self.steps.len())
    }
}

/// Why a [`Board`] cannot be made. A size is refused before anything is allocated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant and its fields are explained by its message")]
pub enum BoardError {
    #[error("a board needs at least one hole")]
    NoHoles,
    #[error(
        "the rectangle round the board has {cells} cells, and the limit is {}",
        Board::MAX_CELLS
    )]
    #[non_exhaustive]
    TooLarge { cells: u64 },
    #[error("a star of size {size} is beyond the limit of {}", Board::MAX_STAR_SIZE)]
    #[non_exhaustive]
    StarTooLarge { size: u32 },
}

impl BoardError {
    /// A stable error code for programs to act on: `bad-board` or `beyond-limit`.
    ///
    /// ```
    /// use shortest_moves::Board;
    ///
    /// assert_eq!(Board::new(&[], Board::SIX_DIRECTIONS).unwrap_err().code(), "bad-board");
    /// assert_eq!(Board::rhombus(5000, Board::SIX_DIRECTIONS).unwrap_err().code(), "beyond-limit");
    /// ```
    pub fn code(&self) -> &'static str {
        match self {
            Self::NoHoles => "bad-board",
            Self::TooLarge { .. } | Self::StarTooLarge { .. } => "beyond-limit",
        }
    }
}

/// Why a hole cannot be used as asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant and its fields are explained by its message")]
pub enum HoleError {
    #[error("{hole} is not a hole of the board")]
    #[non_exhaustive]
    OffBoard { hole: Hex },
    #[error("a fixed piece stands on the start, {hole}")]
    #[non_exhaustive]
    StartOccupied { hole: Hex },
    #[error("{hole} is given two pieces")]
    #[non_exhaustive]
    Repeated { hole: Hex },
}

impl HoleError {
    /// A stable error code for programs to act on: `bad-hole`.
    ///
    /// ```
    /// use shortest_moves::{Board, FixedPieces, Hex};
    ///
    /// let board = Board::rhombus(3, Board::SIX_DIRECTIONS)?;
    /// assert_eq!(FixedPieces::new(&board, [Hex::new(9, 9)]).unwrap_err().code(), "bad-hole");
    /// # Ok::<(), shortest_moves::BoardError>(())
    /// ```
    pub fn code(&self) -> &'static str {
        "bad-hole"
    }

    /// The hole in question.
    pub fn hole(&self) -> Hex {
        let (Self::OffBoard { hole } | Self::StartOccupied { hole } | Self::Repeated { hole }) =
            *self;
        hole
    }
}
