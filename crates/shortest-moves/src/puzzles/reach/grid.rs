use std::fmt;

use super::Place;

/// A rectangle of squares, some of them obstacles. It prints as rows of `.` and `#`.
///
/// ```
/// use shortest_moves::{Grid, Piece, Place};
///
/// let grid = Grid::parse(b"..#.\n..#.\n....\n")?;
/// let (from, to) = (Place::new(0, 0), Place::new(0, 3));
/// assert_eq!(grid.path(&Piece::rook(), from, to)?.path().map(|path| path.len() - 1), Some(3));
/// assert_eq!(grid.distances(&Piece::knight(), from)?.get(Place::new(2, 1)), Some(1));
/// # Ok::<(), shortest_moves::GridError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    pub(super) columns: usize,
    /// Row by row.
    pub(super) is_free: Vec<bool>,
}

impl Grid {
    /// The most squares, as in 8,192 by 8,192.
    pub const MAX_SQUARES: usize = 1 << 26;
    /// The largest file.
    pub const MAX_BYTES: usize = 1 << 28;

    /// A grid with these obstacles.
    ///
    /// # Errors
    /// If it has no square or too many, or an obstacle is off it.
    pub fn new(
        rows: usize,
        columns: usize,
        obstacles: impl IntoIterator<Item = Place>,
    ) -> Result<Self, GridError> {
        let mut grid = match rows.saturating_mul(columns) {
            0 => return Err(GridError::Empty),
            squares if squares > Self::MAX_SQUARES => return Err(GridError::TooLarge),
            squares => Self { columns, is_free: vec![true; squares] },
        };
        for obstacle in obstacles {
            let index = grid.index(obstacle)?;
            grid.is_free[index] = false;
        }
        Ok(grid)
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.is_free.len() / self.columns
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Whether `place` is on the grid and no obstacle.
    #[inline]
    pub fn is_free(&self, place: Place) -> bool {
        self.index(place).is_ok_and(|index| self.is_free[index])
    }

    #[inline]
    pub(super) fn index(&self, place: Place) -> Result<usize, GridError> {
        let index = place.row().saturating_mul(self.columns).saturating_add(place.column());
        if place.column() < self.columns && index < self.is_free.len() {
            return Ok(index);
        }
        Err(GridError::OffGrid { place, rows: self.rows(), columns: self.columns })
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |&is_free: &bool| if is_free { '.' } else { '#' };
        self.is_free
            .chunks(self.columns)
            .try_for_each(|row| writeln!(f, "{}", String::from_iter(row.iter().map(symbol))))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({} rows, {} columns)", self.rows(), self.columns)
    }
}

/// Why there is no such [`Grid`], or why a place on it cannot be used. A size is refused before
/// anything is allocated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant and its fields are explained by its message")]
pub enum GridError {
    #[error("the grid has no squares: write rows of . and #")]
    Empty,
    #[error("the grid has more squares than the limit of {}", Grid::MAX_SQUARES)]
    TooLarge,
    #[error("the file is larger than the limit of {} MiB", Grid::MAX_BYTES >> 20)]
    TooLong,
    #[error(
        "line {line}, column {column}: {found:?} is neither . for a free square nor # for an obstacle"
    )]
    #[non_exhaustive]
    BadSquare { line: usize, column: usize, found: char },
    #[error("line {line}: cell {cell} is blank; write . for a free square")]
    #[non_exhaustive]
    BlankCell { line: usize, cell: usize },
    #[error("line {line}: this row has {squares} squares, and the first has {columns}")]
    #[non_exhaustive]
    Ragged { line: usize, squares: usize, columns: usize },
    #[error("{place} is off the grid, which ends at row {rows}, column {columns}")]
    #[non_exhaustive]
    OffGrid { place: Place, rows: usize, columns: usize },
    #[error("an obstacle stands on the start, {place}")]
    #[non_exhaustive]
    StartBlocked { place: Place },
}

impl GridError {
    /// A stable error code for programs to act on: `bad-file` for the grid, `bad-square` for a
    /// place on it, or `beyond-limit`.
    ///
    /// ```
    /// use shortest_moves::Grid;
    ///
    /// assert_eq!(Grid::parse("..#\n..").unwrap_err().code(), "bad-file");
    /// ```
    pub fn code(&self) -> &'static str {
        match self {
            Self::Empty | Self::BadSquare { .. } | Self::BlankCell { .. } | Self::Ragged { .. } => {
                "bad-file"
            }
            Self::OffGrid { .. } | Self::StartBlocked { .. } => "bad-square",
            Self::TooLarge | Self::TooLong => "beyond-limit",
        }
    }
}
