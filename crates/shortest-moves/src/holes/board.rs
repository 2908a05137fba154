use std::fmt;

use board_geometry::{Hex, Star};

use super::grid::{Cell, Grid};

/// A set of holes, and the directions in which a piece steps and hops between them.
///
/// ```
/// use shortest_moves::{Board, Star};
///
/// let star = Board::star(Star::STANDARD)?;
/// assert_eq!((star.hole_count(), star.edge_count()), (121, 312));
/// assert_eq!(star.parity_class_sizes(), [28, 28, 28, 37]);
///
/// let halma = Board::rhombus(16, Board::EIGHT_DIRECTIONS)?;
/// assert_eq!(halma.hole_count(), 256);
/// # Ok::<(), shortest_moves::BoardError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Board {
    pub(super) grid: Grid,
    /// By cell.
    pub(super) is_hole: Vec<bool>,
    /// What each direction adds to a cell.
    pub(super) steps: Vec<i32>,
}

const DIRECTIONS: [Hex; 4] = [Hex::new(1, 0), Hex::new(0, 1), Hex::new(1, -1), Hex::new(1, 1)];

impl Board {
    /// Along x and along y.
    pub const FOUR_DIRECTIONS: &[Hex] = DIRECTIONS.split_at(2).0;
    /// Those and ±(1, -1), as in Chinese checkers.
    pub const SIX_DIRECTIONS: &[Hex] = DIRECTIONS.split_at(3).0;
    /// Those and ±(1, 1), as in Halma.
    pub const EIGHT_DIRECTIONS: &[Hex] = &DIRECTIONS;
    /// The most cells that the rectangle round a board may have.
    pub const MAX_CELLS: u64 = 1 << 24;
    /// The largest star.
    pub const MAX_STAR_SIZE: u32 = 1000;

    /// Any holes, with steps in `directions` and in their opposites.
    ///
    /// # Errors
    /// If there is no hole, or the rectangle round them is larger than [`Self::MAX_CELLS`].
    pub fn new(holes: &[Hex], directions: &[Hex]) -> Result<Self, BoardError> {
        let corner = |pick: fn(i32, i32) -> i32| {
            let corner = holes
                .iter()
                .copied()
                .reduce(|a, b| Hex::new(pick(a.x(), b.x()), pick(a.y(), b.y())));
            corner.ok_or(BoardError::NoHoles)
        };
        Self::within(corner(i32::min)?, corner(i32::max)?, holes.iter().copied(), directions)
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
        Self::within(Hex::new(-n, -n), Hex::new(3 * n, 3 * n), star.holes(), Self::SIX_DIRECTIONS)
    }

    /// The holes with x and y from 0 to `side - 1`.
    ///
    /// # Errors
    /// If `side` is 0, or the board is larger than [`Self::MAX_CELLS`].
    pub fn rhombus(side: u32, directions: &[Hex]) -> Result<Self, BoardError> {
        let last = side.checked_sub(1).ok_or(BoardError::NoHoles)?.try_into().unwrap_or(i32::MAX);
        let holes = (0..=last).flat_map(|y| (0..=last).map(move |x| Hex::new(x, y)));
        Self::within(Hex::new(0, 0), Hex::new(last, last), holes, directions)
    }

    fn within(
        low: Hex,
        high: Hex,
        holes: impl Iterator<Item = Hex>,
        directions: &[Hex],
    ) -> Result<Self, BoardError> {
        let reach =
            |direction: &Hex| direction.x().unsigned_abs().max(direction.y().unsigned_abs());
        let grid =
            Grid::around(low, high, 2 * i64::from(directions.iter().map(reach).max().unwrap_or(0)));
        if grid.cell_count() > Self::MAX_CELLS {
            return Err(BoardError::TooLarge { cells: grid.cell_count() });
        }
        let mut is_hole = vec![false; grid.cell_count() as usize];
        holes.filter_map(|hole| grid.cell(hole)).for_each(|cell| is_hole[cell as usize] = true);
        let steps = directions.iter().map(|&direction| grid.step(direction));
        let mut steps: Vec<i32> =
            steps.filter(|&step| step != 0).flat_map(|step| [step, -step]).collect();
        steps.sort_unstable();
        steps.dedup();
        Ok(Self { grid, is_hole, steps })
    }

    /// Whether `hex` is a hole.
    pub fn contains(&self, hex: Hex) -> bool {
        self.cell(hex).is_ok()
    }

    /// Every hole, by y and then x.
    pub fn holes(&self) -> impl Iterator<Item = Hex> {
        self.cells().map(|cell| self.grid.hex(cell))
    }

    /// The holes one step from `hex`. None if it is no hole.
    pub fn neighbours(&self, hex: Hex) -> impl Iterator<Item = Hex> {
        let cells = self.cell(hex).into_iter().flat_map(|cell| self.adjacent(cell));
        cells.map(|cell| self.grid.hex(cell))
    }

    /// The number of holes.
    pub fn hole_count(&self) -> usize {
        self.cells().count()
    }

    /// The number of pairs of adjacent holes.
    pub fn edge_count(&self) -> usize {
        self.cells().map(|cell| self.adjacent(cell).count()).sum::<usize>() / 2
    }

    /// How many holes have each parity of x and y, smallest first. A hop keeps both parities, so
    /// no chain of hops leaves its class. On the star, these are the four *giant clusters*.
    pub fn parity_class_sizes(&self) -> [usize; 4] {
        let mut sizes = [0; 4];
        self.holes().for_each(|hole| sizes[(2 * (hole.x() & 1) + (hole.y() & 1)) as usize] += 1);
        sizes.sort_unstable();
        sizes
    }

    pub(super) fn cell(&self, hex: Hex) -> Result<Cell, HoleError> {
        self.grid
            .cell(hex)
            .filter(|&cell| self.is_hole[cell as usize])
            .ok_or(HoleError::OffBoard { hole: hex })
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..).zip(&self.is_hole).filter_map(|(cell, &is_hole)| is_hole.then_some(cell))
    }

    pub(super) fn adjacent(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let cells = self.steps.iter().map(move |&step| cell.wrapping_add_signed(step));
        cells.filter(|&next| self.is_hole[next as usize])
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
}

impl HoleError {
    /// The hole in question.
    pub fn hole(&self) -> Hex {
        let (Self::OffBoard { hole } | Self::StartOccupied { hole }) = *self;
        hole
    }
}
